"""What can stand in for an ingredient, pantry first and never against the diet."""

from fractions import Fraction
from typing import NamedTuple

from pantrypilot.domain.catalog import Substitute
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Swap
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import substituted
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Recipe, Use
from pantrypilot.domain.stock import last_day, lots_by_food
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
        lots = lots_by_food(kitchen).get(rule.food, ())
        stocked = any(last_day(lot) >= kitchen.today for lot in lots)
        found.append(Suggestion(kitchen.foods[rule.food], new.quantity, stocked, change, rule.note))
    return sorted(found, key=lambda suggestion: not suggestion.in_pantry)


def reference_use(food: Food) -> Use:
    """An amount to quote substitutes against, when no recipe gives one."""
    return Use(0, food.name, food.id, 100 * PARTS, "gram")


def swap_for(kitchen: Kitchen, recipe: Recipe, use: Use, food: Food) -> Swap:
    """At the known ratio, or weight for weight when the cook knows better than we do."""
    if food.id == use.food:
        raise Refusal(f"That would swap {food.name} for itself; name a different food.")
    ratios = (rule.ratio for rule in _rules(kitchen, use, recipe) if rule.food == food.id)
    return Swap(use.item, food.id, next(ratios, Fraction(1)))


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
