"""The backup file: writing it, previewing it, restoring it, and refusing what is not one."""

import codecs
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.domain import limits
from pantrypilot.domain.household import Household, Product
from pantrypilot.views.page import Upload
from tests.unit.storage.every_record import live_a_week
from tests.unit.storage.pages import backup_of, page_of, previewing, restore, shown
from tests.unit.storage.stores import Browser, activity, history, key_of


@pytest.fixture(scope="module")
def original(new_home):
    home = new_home()
    live_a_week(home, phone=new_home(home.clock))
    home.press("allow-grocer", origin="https://grocer.example", checked=False)
    return home


@pytest.fixture(scope="module")
def file(original):
    return backup_of(original)


def refusal_of(home, data):
    before = dict(home.storage)
    page = previewing(home, data)
    assert (page.toast.error, page.scratch, dict(home.storage)) == (True, {}, before)
    return page.toast.text


def edited(file, path, value):
    """The file with one value replaced. In a path, "*" is whichever key comes first."""
    whole = inner = json.loads(file)
    for step in path:
        holder, key = inner, next(iter(inner)) if step == "*" else step
        inner = holder[key] if isinstance(holder, list) or key in holder else None
    holder[key] = value
    return json.dumps(whole).encode()


def call(tool, **arguments):
    return st.tuples(st.just(tool), st.fixed_dictionaries(arguments))


def any_of(*values):
    return st.sampled_from(values)


TEXT = st.text(max_size=12) | any_of("=1+1", "İß🥕", "\x00", "İ" * 200, '"\\')
FOOD = any_of("spinach", "eggs", "zorp paste", "butter", "rice", "moon dust")
AMOUNT = any_of("1/3 cup", "7", "0.001 g", "999999 kg", "3 cans", "1 2/7 lb", "0")
DAY = any_of("yesterday", "today", "tomorrow", "friday", "2000-01-01", "2099-12-31")
NUMBER = any_of(0, 0.001, 1 / 3, 1_000_000)
SERVINGS = any_of(1, 7, limits.SERVINGS)
RECIPE = any_of("Zorp bowl à la Zoë 🥕", "Moon soup")
LINES = st.lists(st.builds("{} {}".format, AMOUNT, FOOD) | TEXT, min_size=1, max_size=3)
ACTIONS = st.one_of(
    call("update-pantry-item", name=FOOD, amount=AMOUNT, expiresOn=DAY, frozen=st.booleans()),
    call("save-product", name=FOOD | TEXT, pack=AMOUNT, price=NUMBER, gramsPerCup=NUMBER),
    call("save-recipe", name=TEXT, ingredients=LINES, steps=st.lists(TEXT, max_size=2)),
    call("save-recipe", recipeId=RECIPE, name=RECIPE, ingredients=LINES, servings=SERVINGS),
    call("delete-recipe", recipeId=RECIPE),
    call("add-recipe-anyway", day=DAY, recipeId=RECIPE, servings=SERVINGS),
    call("update-meal", day=DAY, status=any_of("planned", "cooked", "skipped", "out")),
    call("update-meal", day=DAY, moveTo=DAY),
    call("update-shopping-item", name=FOOD | TEXT, amount=AMOUNT, week=DAY),
    call("update-quantity", productId=FOOD, quantity=any_of(0, 1, limits.PACKS)),
    call("checkout", includeOpen=st.booleans(), paid=NUMBER),
    call("set-dietary-preferences", alsoAvoid=TEXT),
    call("set-household", priceFactor=NUMBER, currency=any_of("eur", "USD")),
    call("undo-last-action"),
)


@given(st.lists(ACTIONS, max_size=10))
def test_whatever_a_household_did_its_backup_restores_it_equal(new_home, original, actions):
    home = new_home(storage=dict(original.storage))
    for tool, arguments in actions:
        home.attempt(tool, "human", **arguments)
    other = new_home()
    restore(other, backup_of(home))
    other.reload()
    no_grocer = replace(home.kitchen.settings, partner=None)
    assert other.kitchen.home == replace(home.kitchen.home, settings=no_grocer)


def test_restoring_keeps_the_order_of_records_and_the_time_of_each_edit(home, file, original):
    restore(home, file)
    assert home.kitchen.home.cart.records() == original.kitchen.home.cart.records()
    assert json.loads(backup_of(home)) | {"saved": None} == json.loads(file) | {"saved": None}


def test_the_manuals_example_restores_and_its_table_names_every_part(home, file):
    manual = (Path(__file__).parents[3] / "docs/backup.md").read_text("utf-8")
    restore(home, re.search("```json(.*?)```", manual, re.DOTALL)[1].encode())
    assert home.call("get-budget-status")["weeklyBudget"] == 75.5
    assert home.amounts("spinach") == ["250 g"]
    assert [name for name in json.loads(file) if not re.search(f'[`"]{name}[`"]', manual)] == []


def test_a_preview_compares_and_warns_and_changes_nothing(home, file):
    home.call("set-dietary-preferences", vegan=True, nutFree=True)
    before = dict(home.storage)
    page = previewing(home, file)
    preview = " ".join(re.sub("<[^>]+>", " ", page.render()).split())
    for words in ("Mon 1 Mar 2027, 09:05", "Own recipes 0 2", "takes this off your diet: vegan."):
        assert words in preview
    page.act("drop-backup", {})
    assert "restore-preview" not in page.render()
    assert page.act("keep-backup", {}) == {"failed": True}
    assert home.storage == before


def test_a_restore_is_one_step_that_undo_takes_back_after_a_reload(opened, lived_in, file):
    home = opened(lived_in)
    before, undo = home.kitchen.home, history(home)[0]
    assert restore(home, file).toast.step
    home.reload()
    assert history(home)[0] == [*undo, "Restored the backup of Mon 1 Mar 2027"]
    home.call("undo-last-action")
    assert home.kitchen.home == before


def test_restoring_what_is_already_there_says_so(home, file):
    restore(home, file)
    assert "already" in restore(home, file).toast.text
    assert len(activity(home)) == 1


def test_restored_recipes_are_read_against_the_backups_products(home):
    recipe = home.recipe("100 g zorp")
    unlinked = backup_of(home)
    home.call("save-product", name="zorp", contains=["peanuts"])
    linked = backup_of(home)
    for data, unrecognised in ((unlinked, ["zorp"]), (linked, None)):
        restore(home, data)
        assert home.call("get-recipe", recipeId=recipe).get("unrecognised") == unrecognised


def test_a_backup_brings_back_what_damage_took(opened, lived_in):
    whole = opened(lived_in)
    file = backup_of(whole)
    for part in ("diet", "texts", "products"):
        lived_in[key_of(lived_in, part)] = "torn"
    restore(opened(lived_in), file)
    assert opened(lived_in).kitchen.home == whole.kitchen.home


def test_neither_a_file_nor_an_agent_decides_for_the_person(home, file):
    restore(home, edited(file, ("settings", "partner"), "https://grocer.example"))
    assert home.kitchen.settings.partner is None
    assert "no tool called" in home.refusal("restore-backup", home=Household(), saved="today")


def test_the_reminder_comes_five_days_after_work_that_is_in_no_backup(home, clock, file):
    def reminded_after(days):
        clock.advance(days=days)
        return 'id="back-up"' in shown(home)

    home.press("welcome")
    assert (reminded_after(4), reminded_after(1)) == (False, True)
    backup_of(home)
    assert not reminded_after(30)
    restore(home, file)
    assert not reminded_after(30)
    home.stock("tofu")
    assert reminded_after(5)


def test_a_restore_that_does_not_fit_says_what_would_and_that_works(opened, lived_in, file):
    home = opened(lived_in)
    home.session.store.keep(undo=(), redo=())
    lived_in.fill(but=3_000)
    before, page = home.kitchen.home, previewing(home, file)
    page.act("keep-backup", {})
    assert "erase everything, then restore" in page.toast.text
    assert opened(lived_in).kitchen.home == before
    lived_in.capacity += 3_000
    page.act("erase", {"confirm": "erase"})
    restore(home, file)


@pytest.mark.parametrize(("typed", "erased"), [("", False), ("yes", False), (" Erase ", True)])
def test_erasing_needs_the_word_and_leaves_nothing_to_read_or_undo(opened, lived_in, typed, erased):
    home, other_tab = opened(lived_in), opened(lived_in)
    before = dict(lived_in)
    page_of(home).act("erase", {"confirm": typed})
    if erased:
        assert list(lived_in) == ["pantrypilot:root"]
        assert other_tab.refusal("undo-last-action") == "There is nothing to undo."
        assert (activity(other_tab), len(other_tab.kitchen.home.texts)) == ([], 0)
    else:
        assert lived_in == before


RESAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "sorted, escaped and on one line": lambda t: json.dumps(json.loads(t), sort_keys=True).encode(),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_backup_that_an_editor_saved_again_restores_the_same(home, file, original, way):
    restore(home, RESAVED[way](file.decode()))
    assert home.kitchen.home == original.kitchen.home


def test_a_backup_that_is_cut_anywhere_is_refused(home, file):
    for length in range(0, len(file) - 2, 97):
        assert re.search("not whole JSON|not JSON in UTF-8", refusal_of(home, file[:length]))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"Aisle,Item\r\n", "not whole JSON (line 1)"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON in UTF-8"),
        (b"[" * 200_000, "not JSON in UTF-8"),
        (b'[{"@type": "Recipe"}]', "import it under Recipes"),
        (b'{"app": "Another", "format": 1}', "not a backup"),
        (b'{"app": "PantryPilot", "format": 2, "shelves": []}', "from a newer PantryPilot"),
        (b'{"app": "PantryPilot", "format": 1, "saved": "2027-03-01T09:00:00"}', "“settings”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_newer_file_is_refused_with_the_reason(home, data, reason):
    assert reason in refusal_of(home, data)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("format", 0, "“format”"),
        ("recipes", {}, "“recipes”"),
        ("diet nut_fre", True, "“diet/nut_fre”"),
        ("settings servings", 0, "1 to 100 servings"),
        ("settings week_start", "someday", "“settings/week_start”"),
        ("pantry * record food", "unobtainium", "“unobtainium”, that is not known"),
        ("pantry * record quantity", ["1e999999999", "gram"], "written as 3 or 3/4"),
        ("pantry * record quantity", ["300", "Grams"], "a known unit"),
        ("pantry * record expires", "9999-12-31", "2199-12-31"),
        ("pantry * record id", "another", "holds another record"),
        ("cart * record packs", 1_000, "1 to 999 packs"),
        ("texts * record ingredients", ["1 egg"] * 201, "limits on a recipe"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_backup_is_refused_and_the_place_is_named(home, file, path, value, reason):
    assert reason in refusal_of(home, edited(file, path.split(), value))


def paths_in(value):
    inner = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [(key, *path) for key in inner for path in [(), *paths_in(value[key])]]


WRONG = any_of(None, "", "x", "0", "\ud800", 0, -1, 10**15, 0.5, True, [], {}, "2199-12-31")
SCREENS = ("plan", "pantry", "shopping", "cart", "orders", "settings", "recipe/Moon soup")


@settings(max_examples=200)
@given(data=st.data())
def test_a_backup_with_any_one_value_wrong_is_refused_or_works(new_home, file, data):
    path = data.draw(st.sampled_from(paths_in(json.loads(file))))
    home = new_home()
    page = previewing(home, edited(file, path, data.draw(WRONG)))
    if page.toast:
        assert (page.toast.error, home.storage) == (True, {})
        return
    assert "restore-preview" in page.render()
    assert page.act("keep-backup", {}) == {}, page.toast.text
    for screen in SCREENS:
        shown(home, f"#/{screen}")
    home.attempt("update-meal", day="today", status="planned")
    home.attempt("checkout", includeOpen=True)


def test_an_oversized_file_or_several_are_refused_unread(home):
    page, huge = page_of(home), Upload("film.json", limits.BACKUP_BYTES + 1, b"")
    for files, reason in (([huge], "film.json is over 50 MB"), ([huge, huge], "just one")):
        assert page.act("open-backup", {"files": files}) == {"failed": True}
        assert reason in page.toast.text


def test_a_backup_past_a_limit_is_refused(home, file):
    lots = {
        f"{n}": {"record": {"id": f"{n}", "food": "salt"}, "edited": 1}
        for n in range(limits.LOTS + 1)
    }
    assert "1,001 entries in “pantry”" in refusal_of(home, edited(file, ["pantry"], lots))


def test_the_most_products_and_a_correction_on_top_can_be_restored(home, opened):
    own = {f"p{n}": Product(f"p{n}", f"product {n}") for n in range(limits.PRODUCTS)}
    home.session.store.keep(replace(home.kitchen.home, products=Household.products.edit(own)))
    home.call("save-product", name="rice", contains=["gluten"])
    restore(other := opened(Browser()), backup_of(home))
    assert other.kitchen.home == home.kitchen.home
