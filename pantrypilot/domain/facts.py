"""What follows from a recipe's ingredients: nutrition, cost and what is in it.

Search and the planner read these for thousands of recipes, so they are floats, and cached.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pantrypilot.domain.food import Food, Foods, Nutrients
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Recipe


@dataclass(frozen=True)
class Facts:
    recipe: Recipe
    #: Of one serving.
    nutrients: Nutrients
    #: The value of the food in one serving, in minor units.
    cost: float
    #: Packs to buy of each food for a serving; 0 if the amount is unstated or will not convert.
    packs: dict[str, float]
    #: Every food that it names, in any role.
    foods: frozenset[str]
    #: The names, as written, that were not recognised.
    unrecognised: tuple[str, ...]
    #: Some ingredient could not be counted, so nutrition or cost is understated.
    partial_nutrition: bool
    partial_cost: bool
    #: The food that gives most of its protein.
    main: str | None


class _PerPart(NamedTuple):
    """One part of one unit of a food. None is "cannot be told"."""

    packs: float | None
    nutrients: tuple[float, ...] | None


class FactFinder:
    """Works out facts against one set of foods, and remembers them."""

    def __init__(self, foods: Foods) -> None:
        self._foods = foods
        self._known: dict[str, Facts] = {}
        self._parts: dict[tuple[str, str | None], tuple[Food, _PerPart]] = {}

    def __call__(self, recipe: Recipe) -> Facts:
        facts = self._known.get(recipe.id)
        if facts is None or facts.recipe is not recipe:
            facts = self._known[recipe.id] = self._work_out(recipe)
        return facts

    def _work_out(self, recipe: Recipe) -> Facts:
        calories = protein = carbs = fat = fibre = sodium = cost = most_protein = 0.0
        packs: dict[str, float] = {}
        main = None
        partial_nutrition = partial_cost = False
        for _, _, food_id, parts, unit, role in recipe.uses:
            if role != "needed":
                continue
            if food_id is None:
                partial_nutrition = partial_cost = True
                continue
            food, part = self._parts.get((food_id, unit)) or self._measure(food_id, unit)
            if not food.bought:
                continue
            share = parts / recipe.servings
            used = share * (part.packs or 0)
            packs[food.id] = packs.get(food.id, 0) + used
            cost += used * (food.price or 0)
            partial_cost |= food.price is None or (parts > 0 and part.packs is None)
            if (each := part.nutrients) is None:
                partial_nutrition |= parts > 0
                continue
            calories += share * each[0]
            protein += share * each[1]
            carbs += share * each[2]
            fat += share * each[3]
            fibre += share * each[4]
            sodium += share * each[5]
            if share * each[1] > most_protein:
                main, most_protein = food_id, share * each[1]
        return Facts(
            recipe,
            Nutrients(calories, protein, carbs, fat, fibre, sodium),
            cost,
            packs,
            frozenset([use.food for use in recipe.uses if use.food]),
            tuple(dict.fromkeys([use.name for use in recipe.uses if not use.food])),
            partial_nutrition,
            partial_cost,
            main,
        )

    def _measure(self, food_id: str, unit: str | None) -> tuple[Food, _PerPart]:
        """The food that is bought for it, and its figures."""
        food, part = self._foods[food_id], Quantity(Fraction(1, PARTS), unit)
        bought, amount = self._foods.to_buy(food_id, part)
        packs = bought.packs_in(amount)
        grams, measure = food.measure(part)
        nutrients = None
        if measure == "gram" and food.nutrients:
            eaten = float(grams) * (1 - food.refuse / 100)
            nutrients = tuple(eaten * value / 100 for value in food.nutrients)
        known = bought, _PerPart(None if packs is None else float(packs), nutrients)
        self._parts[food_id, unit] = known
        return known


@lru_cache(maxsize=2)
def fact_finder(foods: Foods) -> FactFinder:
    return FactFinder(foods)
