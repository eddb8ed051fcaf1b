"""Seeded households and catalogues. They need only the domain, so the browser makes the same."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.household import Household, Lot, Settings, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import USUAL_STAPLES, restock
from pantrypilot.domain.planner.planning import plan
from pantrypilot.domain.planner.request import Goal, Request
from pantrypilot.domain.recipe import Mealtime, Recipe, Use
from pantrypilot.domain.search import all_facts

T = TypeVar("T")

MONDAY = datetime(2027, 1, 4, 9)
DIETS = [
    *[Diet()] * 5,
    Diet(vegetarian=True),
    Diet(vegan=True),
    Diet(gluten_free=True),
    Diet(dairy_free=True, nut_free=True),
    Diet(avoid=("pork", "shellfish", "mushrooms")),
]


class Dice(Random):
    """Only `random()` is promised to give the same numbers in every version of Python."""

    def pick(self, things: Sequence[T]) -> T:
        return things[int(self.random() * len(things))]


class Case(NamedTuple):
    kitchen: Kitchen
    slots: tuple[Slot, ...]

    def request(self, goal: Goal) -> Request:
        return Request(self.slots, self.kitchen.settings.servings, goal=goal)


def generated(real: Catalog, size: int) -> Catalog:
    """Real dinners, with a third of their lines redrawn from the same aisle of other recipes."""
    dice = Dice(size)
    dinners = [recipe for _, recipe in sorted(real.recipes.items()) if "dinner" in recipe.meals]
    by_aisle = defaultdict(list)
    for use in (use for recipe in dinners for use in recipe.uses if use.food):
        by_aisle[real.foods[use.food].aisle].append(use)

    def varied(use: Use) -> Use:
        if use.food and dice.random() < 1 / 3:
            use = dice.pick(by_aisle[real.foods[use.food].aisle])
        return use._replace(parts=use.parts * dice.pick((3, 4, 4, 4, 5, 6)) // 4)

    recipes: dict[str, Recipe] = {}
    for number in range(size):
        model, key = dice.pick(dinners), f"dinner-{number:04}"
        recipes[key] = replace(model, id=key, name=key, uses=tuple(map(varied, model.uses)))
    return replace(real, recipes=recipes, texts={})


@lru_cache(maxsize=1)
def catalogue(real: Catalog, size: int) -> Catalog:
    """Size 0 is the real one."""
    return generated(real, size) if size else real


def household(catalog: Catalog, seed: int, meals: tuple[Mealtime, ...] = ("dinner",)) -> Case:
    """One to six people, with up to 15 staples and 12 measured lots. Four in ten have a budget."""
    dice = Dice(seed)
    servings = dice.pick((1, 2, 2, 2, 3, 4, 4, 6))
    allowance = round((2_500 + 900 * servings) * (0.6 + dice.random()))
    budget = allowance if dice.random() < 0.4 else None
    settings = Settings(servings=servings, weekly_budget=budget)
    kitchen = Kitchen(Household(settings, dice.pick(DIETS)), catalog, MONDAY)
    # A food is in the pantry as often as it is in a recipe.
    named = [use.food for recipe in kitchen.recipes for use in recipe.uses if use.food]
    foods = [catalog.foods[key] for key in named if kitchen.diet.allows_food(key)]
    keeping = [food for food in foods if not food.perishable]
    staples = [*USUAL_STAPLES, *(dice.pick(keeping).id for _ in range(dice.pick((0, 4, 8, 15))))]
    lots = [Lot(f"staple-{food_id}", food_id) for food_id in staples]
    for number in range(dice.pick((0, 3, 6, 12))):
        food = dice.pick(foods)
        amount = food.pack.times(Fraction(dice.pick((1, 2, 3, 4, 4, 8)), 4))
        days = dice.pick(range(1, min(food.keeps_days or 1, 12) + 1))
        expires = kitchen.today + days * DAY if food.perishable else None
        lots.append(Lot(f"lot-{number}", food.id, amount, expires=expires))
    slots = tuple(Slot(day, meal) for day in kitchen.this_week.days for meal in meals)
    return Case(restock(kitchen, lots), slots)


def warm(case: Case) -> None:
    """Works out the facts about recipes, which the app does once and keeps between actions."""
    all_facts(case.kitchen)


def chosen(case: Case, goal: Goal) -> str:
    """From a fresh kitchen, which has derived nothing yet."""
    made = plan(case.kitchen.changed(), case.request(goal))
    return " ".join(f"{meal.slot.key}:{meal.recipe_id}" for meal in made.planned)
