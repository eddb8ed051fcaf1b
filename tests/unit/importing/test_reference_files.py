"""The importers' targets, on public test files."""

from statistics import mean

import pytest

from benchmarks import importers


def test_99_in_100_pages_give_their_title_and_every_ingredient_line(reference_data):
    pages = importers.page_results(reference_data)
    assert mean(title and lines for _, title, lines in pages if lines is not None) >= 0.99


def test_every_cooklang_conformance_case_passes(reference_data):
    assert [passed for _, passed in importers.cooklang_results(reference_data)] == [True] * 60


def test_every_sample_export_arrives_whole(reference_data):
    assert dict(importers.export_results(reference_data)) == dict.fromkeys(importers.EXPORTS, True)


@pytest.mark.parametrize("rendering", importers.RENDERINGS)
def test_95_in_100_held_out_recipes_read_right_when_pasted(reference_data, rendering):
    _, held_out = importers.pasted_halves(reference_data)
    render = importers.RENDERINGS[rendering]
    assert mean(not importers.pasted_faults(recipe, render) for recipe in held_out) >= 0.95
