"""What can stand in for an ingredient, pantry first and never against the diet."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from pantrypilot.domain.amounts import as_measured
from pantrypilot.domain.catalog import Substitute
from pantrypilot.domain.dates import Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Meal, Swap
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import recipe_of, substituted
from pantrypilot.domain.plan import replan
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Recipe, Use
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.domain.stock import free_lots, last_day
from pantrypilot.domain.words import mentions


class Suggestion(NamedTuple):
    food: Food
    quantity: Quantity | None
    in_pantry: bool
    #: In the value of the food used; None if either has no price.
    cost_change: float | None
    note: str


def suggestions(kitchen: Kitchen, use: Use, recipe: Recipe | None) -> list[Suggestion]:
    found = []
    for rule in _rules(kitchen, use, recipe):
        if not kitchen.diet.allows_food(rule.food):
            continue
        new = substituted(use, Swap(use.item, rule.food, rule.ratio), kitchen.foods)
        before, after = _value(kitchen, use), _value(kitchen, new)
        change = None if before is None or after is None else after - before
        food = kitchen.foods[rule.food]
        lots = free_lots(kitchen).get(food.part_of or food.id, ())
        stocked = any(last_day(lot) >= kitchen.today for lot in lots)
        amount = new.quantity and as_measured(food, new.quantity, kitchen.settings.units)
        found.append(Suggestion(food, amount, stocked, change, rule.note))
    return sorted(found, key=lambda suggestion: not suggestion.in_pantry)


def reference_use(food: Food) -> Use:
    """An amount to quote substitutes against, when no recipe gives one."""
    return Use(0, food.name, food.id, 100 * PARTS, "gram")


def with_swap(kitchen: Kitchen, meal: Meal, recipe: Recipe, use: Use, food: Food) -> Meal:
    """At the known ratio, or weight for weight when the cook knows better than we do."""
    if food.id == use.food:
        raise Refusal(f"That would swap {food.name} for itself; name a different food.")
    for earlier in meal.swaps:
        if (earlier.ingredient, earlier.food) == (food.id, use.item):
            return replace(meal, swaps=tuple(swap for swap in meal.swaps if swap is not earlier))
    ratios = (rule.ratio for rule in _rules(kitchen, use, recipe) if rule.food == food.id)
    return replace(meal, swaps=(*meal.swaps, Swap(use.item, food.id, next(ratios, Fraction(1)))))


class Saving(NamedTuple):
    meal: Meal
    use: Use
    food: Food
    #: At the till.
    cents: int


def savings(kitchen: Kitchen, week: Week, most: int = 3) -> list[Saving]:
    """Swaps that would lower a week's bill, among its dearest lines that one meal alone needs."""
    shopping = shopping_list(kitchen, week)
    lone = [
        line for line in shopping.lines if len(line.needs) == 1 and not (line.cart or line.gifts)
    ]
    found = []
    for line in sorted(lone, key=lambda line: -line.cost):
        meal, use, _ = line.needs[0]
        recipe = recipe_of(kitchen, meal)
        options = suggestions(kitchen, use, recipe) if use.food else []
        best = min(options, key=lambda s: 0 if s.in_pantry else s.food.price or inf, default=None)
        if recipe and best and (best.in_pantry or (best.food.price or inf) < line.cost):
            after = replan(kitchen, [with_swap(kitchen, meal, recipe, use, best.food)]).kitchen
            found.append(
                Saving(meal, use, best.food, shopping.cost - shopping_list(after, week).cost)
            )
        if len(found) == most:
            break
    return sorted((saving for saving in found if saving.cents > 0), key=lambda s: -s.cents)


def _rules(kitchen: Kitchen, use: Use, recipe: Recipe | None) -> list[Substitute]:
    """Those that work in this dish; the first for each food."""
    dish = " ".join((recipe.name, *recipe.tags)) if recipe else ""
    working: dict[str, Substitute] = {}
    for rule in kitchen.catalog.substitutes.get(use.food or "", ()):
        fits = not recipe or not rule.only or any(mentions(dish, word) for word in rule.only)
        if fits and not any(mentions(dish, word) for word in rule.unless):
            working.setdefault(rule.food, rule)
    return list(working.values())


def _value(kitchen: Kitchen, use: Use) -> float | None:
    food = kitchen.foods[use.food or ""]
    packs = food.packs_in(use.quantity) if use.quantity else Fraction(0)
    return None if packs is None or food.price is None else float(packs) * food.price
