import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import MEALTIMES, WrittenRecipe
from pantrypilot.formats.importing import Skipped, read_file, read_text
from pantrypilot.formats.schema_org import write_recipes

NODE = {"@type": "Recipe", "name": "Dal", "recipeIngredient": ["1 cup lentils"]}
DAL = WrittenRecipe("Dal", ("1 cup lentils",))


def page(*scripts):
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in scripts)


def read(**fields):
    [recipe] = read_text(json.dumps(NODE | fields))
    return recipe


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(NODE),
        json.dumps([NODE]),
        json.dumps({"recipes": [NODE]}),
        json.dumps({"@graph": [{"@type": "Person", "name": "Kim"}, {"mainEntity": NODE}]}),
        json.dumps(NODE).replace('"]', '",],'),
        page("{broken", json.dumps(NODE)),
        page(json.dumps(NODE), json.dumps(NODE), '{"@type": "Recipe", "name": "See also"}'),
        page(f"//<![CDATA[\n{json.dumps(NODE)};\n//]]>"),
    ],
)
def test_a_recipe_is_found_wherever_the_json_keeps_it(text):
    assert list(read_text(text)) == [DAL]


def test_steps_of_mixed_kinds_all_arrive_in_order():
    section = {"@type": "HowToSection", "name": "Tarka", "itemListElement": [{"text": "Fry."}]}
    steps = ["1. Rinse.", {"@type": "HowToStep", "name": "Boil", "text": "Boil it."}, section]
    assert read(recipeInstructions=steps).steps == ("Rinse.", "Boil it.", "Tarka:", "Fry.")


def test_a_raw_line_break_parts_a_lone_text_but_not_an_item_of_a_list():
    lines = ("1 cup lentils", "salt")
    [listed] = read_text(page('{"recipeIngredient": ["1 cup\n\tlentils", "salt"]}'))
    assert listed.ingredients == read(recipeIngredient="\n".join(lines)).ingredients == lines


def test_a_bracketed_line_is_a_heading():
    assert read(recipeIngredient=["[Tarka]", "ghee"]).ingredients == ("Tarka:", "ghee")


def test_markup_is_removed_from_a_page_and_kept_in_a_file():
    name = "<b>Mac</b> &amp;amp; cheese &lt; 5 &frac12;"
    [on_page] = read_text(page(json.dumps(NODE | {"name": name})))
    assert on_page.name == "Mac & cheese < 5 ½"
    assert read(name=name).name == name


def test_a_page_without_recipe_data_is_read_by_its_headings():
    html = """<html><nav>Home</nav><h1>Dal</h1><h2>Ingredients</h2><ul><li><p>1 cup
        <a href="/">lentils</a></p></li></ul><h2>Method</h2><p>Boil.</p><h2>Comments</h2>Yum"""
    assert list(read_text(html)) == [WrittenRecipe("Dal", ("1 cup lentils",), ("Boil.",))]


def test_the_source_is_the_link_or_else_the_credit():
    assert read(url="https://example.org/dal", author="Kim").source == "https://example.org/dal"
    assert read(author={"name": "Kim"}).source == "Kim"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "x" * (limits.NAME_CHARS + 1)}, "in its name"),
        ({"recipeIngredient": []}, "no ingredients"),
        ({"recipeIngredient": ["x" * (limits.LINE_CHARS + 1)]}, "one ingredient line"),
        ({"recipeInstructions": ["Stir."] * (limits.STEPS + 1)}, "201 steps"),
        ({"recipeInstructions": "x" * (limits.STEP_CHARS + 1)}, "one step"),
        ({"recipeYield": limits.SERVINGS + 1}, "101 servings"),
    ],
)
def test_a_bad_entry_is_skipped_with_its_cause_and_the_rest_arrive(fields, cause):
    bad, good = read_text(json.dumps([NODE | fields, NODE]))
    assert isinstance(bad, Skipped)
    assert cause in bad.reason
    assert good == DAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(NODE)[:-9], "cut short"),
        ("// saved today\n" + json.dumps(NODE), "broken at line 1"),
        ('{"name": "Kim"}', "holds no recipe"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps([NODE] * (limits.RECIPES + 1)), "over 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_json_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        list(read_text(text))


AWKWARD = ["<b>", "&amp;", "1. ", "[a]", "## ", ",]", '"', "\\", ":", "ld+json", "@a{}", "https://"]
any_text = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=1, max_size=4).map(
    "".join
)
steps = any_text.map(str.strip).filter(bool)
lines = any_text.map(lambda text: " ".join(text.splitlines()).strip()).filter(bool)
recipes = st.builds(
    WrittenRecipe,
    name=lines,
    ingredients=st.lists(lines, max_size=4).map(tuple),
    steps=st.lists(steps | steps.map("{0}\n\n{0}".format), max_size=3).map(tuple),
    servings=st.none() | st.integers(1, limits.SERVINGS),
    minutes=st.none() | st.integers(0, 10**6),
    tags=st.lists(lines, max_size=10).map(tuple),
    meals=st.lists(st.sampled_from(MEALTIMES), unique=True).map(tuple),
    source=st.just("") | lines,
)


@given(st.lists(recipes, min_size=1, max_size=2))
def test_what_is_written_reads_back_exactly(written):
    text = write_recipes(written)
    assert list(read_text(text)) == written
    assert list(read_file("recipes.json", text.encode())) == written
