"""Keys that are damaged, missing, untrue or from a later release."""

import json
from dataclasses import replace

import pytest

from pantrypilot.app.storage.root import ROOT_KEY, SPARE_ROOT_KEY
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Household
from pantrypilot.views.screens import SCREENS
from tests.unit.storage.pages import shown
from tests.unit.storage.stores import CHUNK, Browser, history, key_of, stored_root

SUBJECTS = {"meal": "/2027-03-02/dinner", "recipe": "/Dish 2", "product": "/rice"}


def tear(storage, key):
    storage[key] = storage[key][:-5]
    return storage[key]


def lose(storage, key):
    del storage[key]
    return ""


def pages(home):
    household = home.kitchen.home
    found = {"settings": household.settings, "diet": household.diet}
    for name, table in household.tables().items():
        for number, page in table.pages.items():
            found[f"{name}/{number}"] = {key: record for key, (record, _) in page.items()}
    return found


@pytest.mark.parametrize("harm", [tear, lose])
def test_whichever_chunk_is_harmed_it_is_set_aside_and_the_rest_opens(opened, lived_in, harm):
    whole, root = pages(opened(lived_in)), stored_root(lived_in)
    for key, part in root.chunks().items():
        storage = Browser(lived_in)
        left = harm(storage, CHUNK + key)
        home = opened(storage)
        changed = {name for name, page in whole.items() if pages(home).get(name) != page}
        # An index is derived from the texts and the products.
        derived = {name for name in changed if name.startswith("recipes/")}
        if part.startswith(("texts/", "products/")):
            changed -= derived
        lost = key == root.parts.get(part) and not part.startswith("recipes/")
        assert changed == ({part} if lost else set())
        home.call("set-weekly-budget", amount=99)
        store = opened(storage).session.store
        assert list(store.disk.damaged().values()) == [left]
        assert store.losses() or part.startswith("recipes/")
        while "error" not in home.attempt("undo-last-action"):
            home.call("get-shopping-list")


def test_whichever_part_is_lost_every_screen_shows_and_says_so(opened, lived_in):
    for key in stored_root(lived_in).parts.values():
        storage = Browser(lived_in)
        tear(storage, CHUNK + key)
        home = opened(storage)
        for screen in SCREENS["main"]:
            assert 'id="damage"' in shown(home, f"#/{screen}{SUBJECTS.get(screen, '')}")


@pytest.mark.parametrize("key", [ROOT_KEY, SPARE_ROOT_KEY])
@pytest.mark.parametrize("harm", [tear, lose])
def test_one_copy_of_the_root_is_enough(opened, lived_in, harm, key):
    whole = opened(lived_in)
    left = harm(lived_in, key)
    home = opened(lived_in)
    assert (home.kitchen.home, history(home)) == (whole.kitchen.home, history(whole))
    home.stock("tofu")
    store = opened(lived_in).session.store
    assert list(store.disk.damaged().values()) == ([left] if left else [])
    assert store.losses() == []
    assert lived_in[ROOT_KEY] == lived_in[SPARE_ROOT_KEY]


@pytest.mark.parametrize("harm", [tear, lose])
def test_without_any_root_every_chunk_is_set_aside(opened, lived_in, harm):
    chunks = {text for key, text in lived_in.items() if key.startswith(CHUNK)}
    harm(lived_in, ROOT_KEY), harm(lived_in, SPARE_ROOT_KEY)
    opened(lived_in).press("welcome")
    home = opened(lived_in)
    assert chunks <= set(home.session.store.disk.damaged().values())
    assert "Lost: everything." in shown(home)


def test_a_lost_diet_becomes_the_strictest_and_the_page_says_so(opened, lived_in):
    lose(lived_in, key_of(lived_in, "diet"))
    opened(lived_in).stock("tofu")
    home = opened(lived_in)
    assert "Lost: your diet. Every restriction was switched on" in shown(home)
    allowed = [
        food for food in home.kitchen.foods.values() if home.kitchen.diet.allows_food(food.id)
    ]
    assert {food.contains for food in allowed} == {()}


def test_a_lost_product_leaves_its_recipes_unverified_and_the_page_says_so(opened, lived_in):
    for part, key in stored_root(lived_in).parts.items():
        if part.startswith("products/"):
            lose(lived_in, CHUNK + key)
    home = opened(lived_in)
    assert "Lost: some of your products and allergen corrections." in shown(home)
    assert "cannot be checked" in home.refusal(
        "add-recipe-to-plan", day="friday", recipeId="Dish 2"
    )


def test_history_ends_at_a_damaged_step(opened, lived_in):
    undo, _ = history(opened(lived_in))
    checkout = next(step for step in stored_root(lived_in).undo if "orders/2027-03" in step.parts)
    tear(lived_in, CHUNK + checkout.parts["cart/0"])
    assert history(opened(lived_in))[0] == undo[undo.index(checkout.summary) + 1 :]


def test_discarded_damage_stays_gone(opened, lived_in):
    tear(lived_in, key_of(lived_in, "pantry"))
    store = opened(lived_in).session.store
    store.keep()
    store.disk.discard_damaged()
    assert not opened(lived_in).session.store.disk.has_damage


LIES = {
    "no parts": lambda root: {"format": 1, "revision": root["revision"]},
    "no diet": lambda root: root | {"parts": {"settings": root["parts"]["settings"]}},
    "other revision": lambda root: root | {"revision": 10**30},
    "older format": lambda root: root | {"format": 0},
    "format in words": lambda root: root | {"format": "one"},
    "parts in a list": lambda root: root | {"parts": list(root["parts"])},
    "a list": lambda root: [root],
    "null": lambda root: None,
}


@pytest.mark.parametrize("lie", LIES)
def test_a_root_that_parses_but_was_altered_gives_way_to_its_spare(opened, lived_in, lie):
    whole = opened(lived_in).kitchen.home
    lived_in[ROOT_KEY] = json.dumps(LIES[lie](json.loads(lived_in[ROOT_KEY])), separators=",:")
    home = opened(lived_in)
    assert home.kitchen.home == whole
    assert "Nothing was lost." in shown(home)


def test_a_root_that_names_another_parts_chunk_is_not_believed(opened, lived_in):
    root = stored_root(lived_in)
    parts = {**root.parts, "diet": root.parts["settings"], "settings": root.parts["diet"]}
    lived_in[ROOT_KEY] = replace(root, parts=parts | {"attic/0": "0123456789ab"}).text()
    assert opened(lived_in).session.store.losses() == ["your diet", "your settings", "attic"]


def test_parts_with_the_same_text_are_told_apart(home):
    home.stock("milk")
    home.reload()
    assert (home.kitchen.settings, home.kitchen.home.diet) == (Household.settings, Household.diet)


def test_what_could_not_be_read_back_is_never_written(home):
    home.stock("milk")
    before = dict(home.storage)
    unreadable = replace(home.kitchen.settings, week_start="someday")
    with pytest.raises(ValueError, match="week_start"):
        home.session.store.commit(home.kitchen.changed(settings=unreadable).home, "human", "Oops")
    assert home.storage == before


@pytest.mark.parametrize("already_open", [False, True])
def test_a_newer_format_is_left_untouched(opened, lived_in, already_open):
    home = opened(lived_in)
    lived_in[ROOT_KEY] = '{"format":2,"revision":99,"shelves":[]}'
    before = dict(lived_in)
    home = home if already_open else opened(lived_in)
    assert "newer PantryPilot" in home.refusal("update-pantry-item", name="milk")
    assert "newer PantryPilot" in home.refusal("get-dietary-preferences")
    for write in (home.session.store.keep, home.session.store.erase):
        with pytest.raises(Refusal, match="newer PantryPilot"):
            write()
    assert "saved by a newer PantryPilot" in shown(home)
    assert "<form" not in shown(home)
    assert lived_in == before
