"""The manual stays true."""

import re
from pathlib import Path

import pytest

from pantrypilot.site.reference import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_tool_reference_is_the_generated_one():
    assert (ROOT / "docs/tools.md").read_text("utf-8") == reference()


def test_the_plain_python_example_plans_seven_dinners_within_its_budget(capsys):
    section = (
        (ROOT / "docs/architecture.md").read_text("utf-8").partition("## From plain Python")[2]
    )
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], {})
    *meals, cost = capsys.readouterr().out.splitlines()
    assert len(meals) == 7
    assert 0 < float(cost) <= 50


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_between_pages_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
