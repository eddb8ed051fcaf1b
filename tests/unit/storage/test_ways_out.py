"""The list as text and CSV, the plan as iCalendar, and recipes as schema.org JSON."""

import csv
import io
import json
import re
import time
from datetime import UTC, date, datetime

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from icalendar import Calendar

from pantrypilot.domain import limits
from pantrypilot.domain.recipe import MEALTIMES
from pantrypilot.formats.importing import read_file, read_text
from pantrypilot.formats.schema_org import write_recipes
from pantrypilot.formats.spreadsheet import write_csv
from tests.unit.storage.pages import downloaded, page_of

SYNTAX = st.lists(
    st.sampled_from(
        [*"\\;,:\"'=+-@\t\r\n\x00é🥕 x", "\\n", "<b>", "&amp;", "</script>", "END:VEVENT", "1. "]
    ),
    max_size=40,
).map("".join)
TEXT = SYNTAX | st.text(max_size=30)


@pytest.fixture
def shopping(home):
    home.call("save-product", name="jalapeño relish", pack="200 g", price=2.5, aisle="condiments")
    home.call("save-product", name="cabbage", pack="1", price=2)
    home.plan("today", "300 g jalapeño relish", "1/2 cabbage", "1 leek", "1 tsp salt")
    home.call("update-shopping-item", name="bin bags")
    home.call("update-shopping-item", name="leek", skip=True)
    home.call("toggle-shopping-item", name="cabbage", checked=True)
    home.call("add-to-cart", productId="jalapeño relish")
    return home


def rows_of(text, **dialect):
    assert text.startswith("\N{ZERO WIDTH NO-BREAK SPACE}")
    return list(csv.reader(io.StringIO(text[1:], newline=""), **dialect))


def test_the_list_as_text_goes_by_aisle_with_its_ticks_and_without_what_is_skipped(shopping):
    page = page_of(shopping)
    text = page.act("copy-list", {})["copy"]
    assert text.splitlines() == [
        "Shopping for 1 Mar to 7 Mar",
        *["", "Produce", "☑ cabbage: Buy 1 · need 1/2 · Mon"],
        *["", "Condiments", "☐ jalapeño relish: 1 more · 2 × 200 g · need 300 g · Mon"],
        *["", "Other", "☐ bin bags"],
    ]
    assert page.act("share-list", {}) == {"share": text}
    assert page.act("copy-list", {"week": "next"})["copy"] == "Shopping for 8 Mar to 14 Mar\n"


def test_the_list_as_csv_has_a_row_for_each_line_and_adds_up_as_the_tool_does(shopping):
    heading, *rows = rows_of(downloaded(shopping, "download-list"))
    assert heading == ["Aisle", "Item", "Packs", "Pack", "Need", "Cost (USD)", "Status"]
    assert [row[1] for row in rows] == list(shopping.lines())
    assert [row[-1] for row in rows] == ["ticked", "skipped", "open", "open"]
    assert rows[0][2:6] == ["1", "sold singly", "1/2 whole", "2.00"]
    assert rows[2][1:6] == ["jalapeño relish", "2", "200 g", "300 g", "5.00"]
    assert sum(float(row[5] or 0) for row in rows) == shopping.call("get-shopping-list")["cost"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('=HYPERLINK("https://example.org")', '\'=HYPERLINK("https://example.org")'),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("tape;=A1", "tape;'=A1"),
        ("-5", "'-5"),
        ("007", "'007"),
        ("7-11", "'7-11"),
        ("March 5", "'March 5"),
        ("TRUE", "'TRUE"),
        ("2 markers", "2 markers"),
        ('foil, "extra" wide - 2 rolls', 'foil, "extra" wide - 2 rolls'),
    ],
)
def test_a_name_on_the_list_is_never_a_formula_number_or_date(home, name, cell):
    home.call("update-shopping-item", name=name)
    assert rows_of(downloaded(home, "download-list"))[1][1] == cell


@given(st.lists(SYNTAX, min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_assumes(cells, separator):
    text = write_csv([["aisle", *cells]])
    for row in rows_of(text, delimiter=separator):
        assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))]
    assert [c.replace("'", "") for c in rows_of(text)[0][1:]] == [c.replace("'", "") for c in cells]


def events_of(home, **arguments):
    text = downloaded(home, "download-calendar", **arguments)
    assert re.fullmatch(rb"([^\r\n]{1,75}\r\n)+", text.encode())
    calendar = Calendar.from_ical(text)
    assert (calendar["VERSION"], "PantryPilot" in calendar["PRODID"]) == ("2.0", True)
    assert [part.errors for part in calendar.walk() if part.errors] == []
    return calendar.walk("VEVENT")


def test_the_calendar_tells_meals_leftovers_nights_out_and_skipped_meals_apart(home):
    recipe = home.plan("monday", "2 eggs")
    home.call("add-recipe-to-plan", day="tue", meal="lunch", recipeId=recipe, leftoversOf="mon")
    home.call("update-meal", day="wednesday", status="out")
    home.plan("thursday", "1 leek")
    home.call("update-meal", day="2027-03-04", status="skipped")
    home.plan("2027-03-08", "1 carrot")
    assert [(e.start.day, e["SUMMARY"], e["STATUS"]) for e in events_of(home)] == [
        (1, "Dinner: Dish 1", "CONFIRMED"),
        (2, "Lunch: Dish 1 (leftovers)", "CONFIRMED"),
        (3, "Dinner: Eating out", "CONFIRMED"),
        (4, "Dinner: Dish 2", "CANCELLED"),
    ]


def test_uids_are_unique_across_households_and_outlast_a_reload_and_a_move(home, new_home, clock):
    homes = [home, new_home()]
    for each in homes:
        each.call("plan-week", days=["Mon", "Tue", "Wed"])
    first, other = ({e["UID"]: e["SUMMARY"] for e in events_of(each)} for each in homes)
    assert len(first | other) == 6
    clock.advance(hours=3)
    home.reload()
    home.call("update-meal", day="tuesday", moveTo="friday")
    assert {e["UID"]: e["SUMMARY"] for e in events_of(home)} == first


@pytest.fixture
def hours_from_utc(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"LOCAL{-request.param:+}")
        time.tzset()
        yield request.param
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone")
@pytest.mark.parametrize("hours_from_utc", [-8, 13], indirect=True)
def test_a_dinner_is_on_its_own_day_in_every_time_zone(home, clock, hours_from_utc):
    clock.now = datetime(2027, 3, 1, 15)
    home.plan("2027-03-10", "2 eggs")
    (event,) = events_of(home, week="next")
    assert (event.start, event.end) == (date(2027, 3, 10), date(2027, 3, 11))
    assert event["DTSTAMP"].dt == datetime(2027, 3, 1, 15 - hours_from_utc, tzinfo=UTC)


@given(TEXT)
def test_a_meals_name_stays_text_in_the_calendar(new_home, name):
    home = new_home()
    saved = home.attempt("save-recipe", name=f"{name} {name}", ingredients=["1 egg"])
    assume("id" in saved)
    home.call("add-recipe-to-plan", day="today", recipeId=saved["id"])
    (event,) = events_of(home)
    assert event["SUMMARY"] == "Dinner: " + re.sub("[\x00-\x1f\x7f]", " ", saved["name"])


@pytest.mark.parametrize(
    ("control", "reason"),
    [("download-calendar", "Nothing is planned"), ("download-recipes", "no recipes of your own")],
)
def test_an_export_of_nothing_says_so(home, control, reason):
    page = page_of(home)
    assert page.act(control, {}) == {"failed": True}
    assert reason in page.toast.text


def test_every_built_in_recipe_reads_back_equal(catalog):
    texts = list(catalog.texts.values())
    assert list(read_file("recipes.json", write_recipes(texts).encode())) == texts


RECIPES = st.fixed_dictionaries(
    {"name": TEXT, "ingredients": st.lists(TEXT, max_size=3).map(lambda x: [*x, "1 egg"])},
    optional={
        "steps": st.lists(TEXT, max_size=3),
        "servings": st.integers(1, limits.SERVINGS),
        "minutes": st.integers(1, 100_000),
        "tags": st.lists(TEXT, max_size=3),
        "meals": st.lists(st.sampled_from(MEALTIMES)),
        "source": TEXT | TEXT.map("https://example.org/{}".format),
    },
)


@given(RECIPES)
@example({"name": "Egg", "ingredients": ["1 egg"], "steps": ["Boil.\x1f"]})
def test_any_recipe_that_can_be_saved_reads_back_equal(new_home, recipe):
    home, other = new_home(), new_home()
    assume("id" in home.attempt("save-recipe", **recipe))
    file, texts = downloaded(home, "download-recipes"), home.kitchen.home.texts.records()
    assert list(read_file("recipes.json", file.encode())) == list(read_text(file)) == texts
    other.call("import-recipes", text=file)
    assert other.kitchen.home.texts.records() == texts


def test_one_recipe_is_plain_schema_org_in_a_file_named_after_it(home):
    more = {"minutes": 90, "steps": ["Boil."], "tags": ["french"], "source": "Gran"}
    recipe = home.recipe("2 eggs", name="../Eggs: soft?", **more)
    file = page_of(home).act("download-recipes", {"recipe": recipe})["download"]
    assert file["name"] == "eggs-soft.json"
    assert json.loads(file["text"]) == [
        {
            "@context": "https://schema.org",
            "@type": "Recipe",
            "name": "../Eggs: soft?",
            "recipeYield": 2,
            "totalTime": "PT90M",
            "recipeCategory": ["dinner"],
            "keywords": ["french"],
            "recipeIngredient": ["2 eggs"],
            "recipeInstructions": [{"@type": "HowToStep", "text": "Boil."}],
            "creditText": "Gran",
            "sdPublisher": {"@type": "Organization", "name": "PantryPilot"},
        }
    ]
