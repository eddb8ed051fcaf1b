"""What a planned meal comes to, once its swaps and leftovers are taken into account."""

from dataclasses import replace
from fractions import Fraction
from math import floor

from pantrypilot.domain.dates import DAY
from pantrypilot.domain.diet import Verdict
from pantrypilot.domain.food import Foods, Nutrients
from pantrypilot.domain.household import Meal, Served, Swap
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.quantity import CONTAINERS, Quantity
from pantrypilot.domain.recipe import PARTS, Recipe, Use

# USDA FSIS gives cooked leftovers three to four days in the fridge.
LEFTOVER_DAYS = 4
_SPOONFUL_GRAMS = 15


def source_of(kitchen: Kitchen, meal: Meal) -> Meal | None:
    """The meal that is cooked for this one: itself, or the one it is the leftovers of."""
    if meal.leftovers_of is None:
        return meal
    for earlier in kitchen.meals(meal.slot.date - LEFTOVER_DAYS * DAY, meal.slot.date):
        if earlier.id == meal.leftovers_of and earlier.slot.order < meal.slot.order:
            return earlier if earlier.status in ("planned", "cooked") else None
    return None


def leftovers_from(kitchen: Kitchen, meal: Meal) -> list[Meal]:
    later = kitchen.meals(meal.slot.date, meal.slot.date + LEFTOVER_DAYS * DAY)
    return [other for other in later if other.leftovers_of == meal.id]


def batch(kitchen: Kitchen, meal: Meal) -> int:
    """How many servings to cook."""
    later = leftovers_from(kitchen, meal)
    return meal.servings + sum(other.servings for other in later if other.status != "skipped")


def recipe_of(kitchen: Kitchen, meal: Meal) -> Recipe | None:
    """The recipe as it is cooked for this meal. None for a night out or a deleted recipe."""
    source = source_of(kitchen, meal) or meal
    return _with_swaps(kitchen, source.recipe_id, source.swaps)


@derived
def _with_swaps(kitchen: Kitchen, recipe_id: str | None, swaps: tuple[Swap, ...]) -> Recipe | None:
    recipe = kitchen.recipe(recipe_id)
    return swapped(recipe, swaps, kitchen.foods) if recipe and swaps else recipe


def swapped(recipe: Recipe, swaps: tuple[Swap, ...], foods: Foods) -> Recipe:
    uses = recipe.uses
    for swap in swaps:
        uses = tuple(
            substituted(use, swap, foods) if use.is_called(swap.ingredient) else use for use in uses
        )
    return replace(recipe, id=f"{recipe.id}+swaps", uses=uses)


def substituted(use: Use, swap: Swap, foods: Foods) -> Use:
    """The same role for another food, by weight, in a measure that suits the new one."""
    new = foods[swap.food]
    amount = use.quantity or Quantity(Fraction(0))
    if use.food and (weight := foods[use.food].measure(amount)).unit == "gram":
        # A clove of garlic becomes a spoonful of powder, and an onion a red onion.
        spoonful = weight.value * swap.ratio < _SPOONFUL_GRAMS
        kept = foods[use.food].pack.unit if use.unit in CONTAINERS else use.unit
        for unit in [kept, "teaspoon" if spoonful else "gram", "gram"]:
            one = new.measure(Quantity(Fraction(1), unit))
            if one.unit == "gram" and unit not in CONTAINERS:
                amount = Quantity(weight.value / one.value, unit)
                break
    # Down, or a pack's worth could come to a pack and a crumb.
    parts = floor(amount.value * swap.ratio * PARTS)
    return use._replace(name=new.name, food=new.id, parts=parts, unit=amount.unit)


def serving_of(kitchen: Kitchen, meal: Meal) -> Served | None:
    """Leftovers are what their meal was when it was cooked."""
    if served := meal.served or (source_of(kitchen, meal) or meal).served:
        return served
    recipe = recipe_of(kitchen, meal)
    if recipe is None:
        return None
    facts = kitchen.facts(recipe)
    nutrients = Nutrients(*(round(value, 1) for value in facts.nutrients))
    return Served(nutrients, round(facts.cost), facts.partial_nutrition)


def verdict_on(kitchen: Kitchen, meal: Meal) -> Verdict:
    recipe = recipe_of(kitchen, meal) if meal.status == "planned" else None
    if recipe is None:
        return Verdict()
    facts = kitchen.facts(recipe)
    # Leftovers hold what went into the pot, even if the recipe has been edited since.
    if cooked_with := {lot.food for lot in (source_of(kitchen, meal) or meal).took}:
        parts = {kitchen.foods[food].part_of for food in facts.foods}
        facts = replace(facts, foods=facts.foods | (cooked_with - parts))
    return kitchen.diet.verdict(facts)


def flagged(kitchen: Kitchen) -> list[tuple[Meal, list[str]]]:
    """The meals still to come that do not fit the diet, unless a person accepted just that."""
    checked = [
        (meal, [p for p in verdict_on(kitchen, meal).problems if p not in meal.accepted])
        for meal in kitchen.meals(kitchen.today)
    ]
    return [(meal, problems) for meal, problems in checked if problems]
