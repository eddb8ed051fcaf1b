"""What a browser stored in format 1 opens for good. When a test here fails, the code is wrong.

storage.json is what `live_a_week` left in storage, less the reserve, and backup.json its backup.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from pantrypilot.domain.household import Household
from tests.unit.storage.pages import backup_of, restore, shown
from tests.unit.storage.stores import Browser, activity, history

FOLDER = Path(__file__).with_name("format-1")
BACKUP = (FOLDER / "backup.json").read_bytes()


@pytest.fixture
def home(opened, clock):
    clock.advance(minutes=5)
    return opened(Browser(json.loads((FOLDER / "storage.json").read_bytes())))


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        inner = value.items() if isinstance(value, dict) else enumerate(value)
        return {place: leaf for key, x in inner for place, leaf in leaves(x, (*path, key)).items()}
    return {path: value}


def test_it_opens_whole(home):
    expected, found = leaves(json.loads(BACKUP)), leaves(json.loads(backup_of(home)))
    # A field that has been added since is no loss.
    assert {place: found.get(place, "gone") for place in expected} == expected
    assert home.kitchen.home.recipes.keys() == home.kitchen.home.texts.keys()
    assert not home.session.store.disk.has_damage
    assert activity(home)[-1] == "Set up the household"


def test_it_holds_a_record_in_every_table(home):
    assert [name for name in Household().tables() if not getattr(home.kitchen.home, name)] == []


def test_it_shows_its_plan_and_list(home):
    assert "Zorp bowl à la Zoë 🥕" in shown(home, "#/plan")
    assert "bin bags" in shown(home, "#/shopping").lower()


@pytest.mark.parametrize("new_foods", [False, True])
def test_its_undo_and_redo_work_whatever_foods_have_come_since(home, new_foods):
    if new_foods:
        home.catalog = replace(home.catalog, edition="later")
        home.reload()
    before = home.kitchen.home
    assert history(home)[0][-1] == "Set a $75.00 weekly budget"
    home.call("redo-last-action")
    assert ("butter", 2) in [(line.item, line.packs) for line in home.kitchen.home.cart.records()]
    home.call("undo-last-action")
    assert home.kitchen.home == before
    while home.kitchen.home.orders:
        home.press("undo-last-action")
    home.reload()
    assert home.kitchen.settings.weekly_budget == 9_000
    assert home.kitchen.home.plan["2027-03-01/dinner"].status == "planned"


def test_its_backup_restores_the_same_household(home, new_home):
    restore(other := new_home(), BACKUP)
    other.press("allow-grocer", origin="https://grocer.example", checked=True)
    assert other.kitchen.home == home.kitchen.home


def test_no_built_in_id_is_ever_renamed_or_removed(catalog):
    kinds = {"food": catalog.foods, "recipe": catalog.recipes, "gift": catalog.gifts}
    built_in = {f"{kind} {key}" for kind, keys in kinds.items() for key in keys}
    listed = set((FOLDER / "ids.txt").read_text("utf-8").splitlines())
    assert listed - built_in == set(), "households refer to these; put them back"
    assert built_in - listed == set(), "add these lines to format-1/ids.txt"
