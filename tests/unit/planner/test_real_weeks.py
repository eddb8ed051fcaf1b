"""Weeks from the built-in recipes, as a household that keeps coming back would find them."""

from collections import Counter
from dataclasses import replace

import pytest

from pantrypilot.catalog.files import read_catalog
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.household import Household, Lot, Settings, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import USUAL_STAPLES, restock
from pantrypilot.domain.planner.planning import plan
from pantrypilot.domain.planner.request import Request
from tests.unit.planner.kitchens import NOW, bill


@pytest.fixture(scope="module")
def new_kitchen():
    catalog = read_catalog()

    def new(diet=Diet(), **settings):
        kitchen = Kitchen(Household(Settings(**settings), diet), catalog, NOW)
        return restock(kitchen, [Lot(food, food) for food in USUAL_STAPLES])

    return new


def weeks(kitchen, count):
    """The kitchen after each week is planned, and the facts of its dinners."""
    for _ in range(count):
        slots = tuple(map(Slot, kitchen.this_week.days))
        made = plan(kitchen, Request(slots, kitchen.settings.servings))
        yield made.kitchen, [kitchen.facts(kitchen.recipe(m.recipe_id)) for m in made.planned]
        kitchen = replace(made.kitchen, now=kitchen.now + 7 * DAY)


@pytest.mark.parametrize(
    ("servings", "budget", "diet"),
    [(1, 3_000, Diet()), (2, 3_000, Diet()), (4, 9_000, Diet(nut_free=True))],
)
def test_a_small_budget_fills_week_after_week(new_kitchen, servings, budget, diet):
    for kitchen, dinners in weeks(new_kitchen(diet, servings=servings, weekly_budget=budget), 2):
        assert len(dinners) == 7
        assert bill(kitchen) <= budget


@pytest.mark.parametrize("servings", [1, 2, 6])
def test_an_omnivore_gets_some_meat_or_fish_and_some_dinners_without(new_kitchen, servings):
    for kitchen, dinners in weeks(new_kitchen(servings=servings), 3):
        contents = [kitchen.foods[facts.main].contains for facts in dinners]
        assert 2 <= sum(not {"meat", "fish", "shellfish"}.isdisjoint(c) for c in contents) <= 5


@pytest.mark.parametrize("diet", [Diet(), Diet(vegan=True)], ids=["omnivore", "vegan"])
def test_each_week_is_varied_and_repeats_nothing_from_the_last_two(new_kitchen, diet):
    eaten = []
    for _, dinners in weeks(new_kitchen(diet), 4):
        assert max(Counter(facts.main for facts in dinners).values()) <= 2
        assert len({facts.recipe.tags[0] for facts in dinners}) >= 5
        names = [facts.recipe.id for facts in dinners]
        assert set(names).isdisjoint(eaten[-14:])
        eaten += names
    # The fourth week is not simply the first again.
    assert len(set(eaten[:7]) & set(eaten[-7:])) <= 3
