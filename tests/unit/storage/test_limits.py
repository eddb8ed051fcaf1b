"""A household at every limit at once."""

import pytest

from benchmarks.households import largest
from pantrypilot.app.storage.disk import CAPACITY_CHARS
from pantrypilot.domain import limits
from tests.unit.conftest import MONDAY_MORNING
from tests.unit.storage.pages import backup_of, restore
from tests.unit.storage.stores import Browser, activity, history


@pytest.fixture(scope="module")
def stored(catalog):
    return largest(MONDAY_MORNING.date(), catalog)


@pytest.fixture
def home(opened, stored):
    return opened(Browser(stored, CAPACITY_CHARS))


def test_the_limits_fit_together_with_all_the_history(home):
    household = home.kitchen.home
    assert (len(household.texts), len(household.pantry)) == (limits.RECIPES, limits.LOTS)
    assert len(household.plan) > 5 * 365 * 3
    assert len(household.orders) >= 5 * 52
    assert len(history(home)[0]) == limits.UNDO_STEPS
    assert len(activity(home)) == limits.ACTIVITY_ENTRIES
    assert home.session.store.disk.chars_used() == home.storage.used < CAPACITY_CHARS


def test_a_tick_rewrites_under_a_hundredth_of_it(home):
    name = next(name for name, line in home.lines().items() if line["packs"])
    home.call("toggle-shopping-item", name=name, checked=True)
    assert 0 < home.storage.written < home.storage.used / 100


def test_its_backup_restores_in_an_empty_browser(home, opened):
    file = backup_of(home)
    assert len(file) < limits.BACKUP_BYTES / 2
    restore(other := opened(Browser(capacity=CAPACITY_CHARS)), file)
    assert backup_of(other) == file
    assert len(other.kitchen.home.recipes) == limits.RECIPES


def test_its_backup_restores_over_it_without_a_second_copy(home):
    file, before = backup_of(home), home.kitchen.home
    home.call("delete-recipe", recipeId=next(iter(before.texts)))
    restore(home, file)
    assert home.kitchen.home == before
    assert len(history(home)[0]) == limits.UNDO_STEPS
    assert home.storage.written < home.storage.used / 10


def test_the_reserve_is_enough_to_delete_a_recipe_from_it(home):
    home.session.store.keep(undo=(), redo=())
    home.storage.fill()
    for key in list(home.kitchen.home.texts)[::400]:
        home.call("delete-recipe", recipeId=key)
    assert len(home.kitchen.home.texts) == limits.RECIPES - 5
