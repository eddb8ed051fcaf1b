"""One slot: cooking what is in it, changing it, or choosing something for it."""

from fractions import Fraction
from typing import Any, NamedTuple

from pantrypilot.app import lookup
from pantrypilot.domain.dates import DAY, long_date
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import LEFTOVER_DAYS, batch, recipe_of, serving_of, verdict_on
from pantrypilot.domain.planner.comparing import alternatives
from pantrypilot.domain.planner.why import why
from pantrypilot.domain.recipe import MEALTIMES, Recipe, Use
from pantrypilot.domain.stock import claims
from pantrypilot.domain.substitution import Suggestion, suggestions
from pantrypilot.views.page import Page
from pantrypilot.views.screens import Screen
from pantrypilot.views.screens.recipes import ingredient_rows


class Offer(NamedTuple):
    """What could stand in for one ingredient."""

    use: Use
    suggestions: list[Suggestion]


def meal(page: Page) -> Screen:
    kitchen = page.kitchen
    day, _, mealtime = page.route.subject.partition("/")
    if mealtime not in MEALTIMES:
        raise Refusal("There is no such meal; choose one from the plan.")
    slot = Slot(lookup.day(kitchen, day), mealtime)
    planned = kitchen.meal(slot)
    recipe = recipe_of(kitchen, planned) if planned else None
    choosing = recipe is None or "swap" in page.route.query
    open_to_change = slot.date >= kitchen.today and not (planned and planned.status == "cooked")
    earlier = kitchen.meals(slot.date - LEFTOVER_DAYS * DAY, slot.date)
    context: dict[str, Any] = {
        "slot": slot,
        "meal": planned,
        "here": {"day": slot.date, "meal": slot.mealtime},
        "choosing": choosing,
        "alternatives": alternatives(kitchen, slot, 8) if choosing and open_to_change else [],
        "sources": [
            other
            for other in earlier
            if other.slot.order < slot.order
            and other.status in ("planned", "cooked")
            and not other.leftovers_of
        ],
        "why": why(kitchen, planned) if planned and recipe and planned.status == "planned" else "",
        "served": planned and serving_of(kitchen, planned),
    }
    if planned and recipe and not choosing:
        context |= _cook_view(page, planned, recipe)
    title = planned.name if planned else f"{mealtime.title()}, {long_date(slot.date)}"
    return Screen("meal", title, "plan", context, awake=not choosing)


def _cook_view(page: Page, planned: Meal, recipe: Recipe) -> dict[str, Any]:
    kitchen = page.kitchen
    original = lookup.recipe(kitchen, planned.recipe_id or "")
    servings = batch(kitchen, planned)
    short = {
        claim.need.use.line
        for made in claims(kitchen).values()
        for claim in made
        if claim.need.meal.id == planned.id and not claim.covered
    }
    factor = Fraction(servings, recipe.servings)
    return {
        "recipe": original,
        "cooks": servings,
        "rows": ingredient_rows(kitchen, original, factor, recipe),
        "short": short,
        "steps": kitchen.text(original).steps,
        "problems": verdict_on(kitchen, planned).problems,
        "offers": _offers(kitchen, recipe, factor, page.route.query.get("instead")),
        "swappable": list(dict.fromkeys(use.name for use in recipe.uses)),
    }


def _offers(kitchen: Kitchen, recipe: Recipe, factor: Fraction, asked: str | None) -> list[Offer]:
    """For each ingredient that breaks the diet, and for the one that was asked about."""
    uses = {
        use.item: use._replace(parts=round(use.parts * factor))
        for use in reversed(recipe.uses)
        if use.food in kitchen.diet.barred or use.name == asked
    }
    return [Offer(use, suggestions(kitchen, use, recipe)[:5]) for use in uses.values()]
