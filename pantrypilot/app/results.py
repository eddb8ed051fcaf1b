"""The shapes that several tools' results share."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from pantrypilot.app.action import Result
from pantrypilot.app.arguments import Paged
from pantrypilot.domain.dates import Week
from pantrypilot.domain.food import Nutrients
from pantrypilot.domain.household import Meal, Order
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import flagged, source_of, verdict_on
from pantrypilot.domain.recipe import text_of
from pantrypilot.domain.shopping import budget, shopping_list

T = TypeVar("T")

SHORT_CHARS = 1_500
LONG_CHARS = 4_000


def major(cents: float | None) -> float | None:
    return None if cents is None else round(cents) / 100


def paged(
    name: str,
    entries: Sequence[T],
    shape: Callable[[T], Result],
    args: Paged,
    rest: Result | None = None,
    chars: int = SHORT_CHARS,
) -> Result:
    """One page of a list, beside the rest of a result. With no limit, as much as fits `chars`."""
    shown: list[Result] = []
    result = {name: shown, **(rest or {}), "total": len(entries)}
    room = chars - _size({**result, "nextOffset": len(entries)})
    for entry in entries[args.offset : args.limit and args.offset + args.limit]:
        shaped = shape(entry)
        room -= _size(shaped) + len(", ")
        if room < 0 and shown and "limit" not in args.model_fields_set:
            break
        shown.append(shaped)
    following = args.offset + len(shown)
    return result | ({"nextOffset": following} if following < len(entries) else {})


def _size(result: Result) -> int:
    return len(json.dumps(result))


def when(**fields: object) -> Result:
    """Those of the fields that say something, so that the usual result stays short."""
    return {name: value for name, value in fields.items() if value}


def week_result(week: Week) -> Result:
    return {"weekStart": str(week.first), "weekEnd": str(week.last)}


def budget_result(kitchen: Kitchen, week: Week) -> Result:
    status = budget(kitchen, week)
    return {
        "weeklyBudget": major(status.limit),
        "spent": major(status.spent),
        "cost": major(status.cost),
        "remaining": major(status.remaining),
        "overBudget": status.over,
        **week_result(week),
        **unpriced_result(shopping_list(kitchen, week).unpriced),
    }


def unpriced_result(names: list[str]) -> Result:
    """The first few by name. The list's own lines name them all."""
    return when(unpriced=names[:8], moreUnpriced=len(names[8:]))


def slot_result(meal: Meal) -> Result:
    return {
        "date": str(meal.slot.date),
        "meal": meal.slot.mealtime,
        "recipeId": meal.recipe_id,
        "name": meal.name,
    }


def meal_result(kitchen: Kitchen, meal: Meal) -> Result:
    source = source_of(kitchen, meal) if meal.leftovers_of else None
    swaps = [
        {"ingredient": item_name(kitchen, swap.ingredient), "with": item_name(kitchen, swap.food)}
        for swap in meal.swaps
    ]
    recipe = kitchen.recipe(meal.recipe_id) if meal.to_cook else None
    ahead = meal.slot.date >= kitchen.today
    return {
        **slot_result(meal),
        "servings": meal.servings,
        "status": meal.status,
        **when(
            minutes=recipe and recipe.minutes,
            leftoversOf=source and str(source.slot.date),
            swaps=swaps,
            conflicts=ahead and list(verdict_on(kitchen, meal).problems),
        ),
    }


def conflicts_result(kitchen: Kitchen) -> list[Result]:
    return [{**slot_result(meal), "reasons": problems} for meal, problems in flagged(kitchen)]


def item_name(kitchen: Kitchen, item: str) -> str:
    return food.name if (food := kitchen.foods.get(item)) else text_of(item)


def nutrients_result(nutrients: Nutrients) -> Result:
    grams = {name: round(getattr(nutrients, name), 1) for name in ("protein", "carbs", "fat")}
    return {"calories": round(nutrients.calories), **grams}


def order_result(kitchen: Kitchen, order: Order) -> Result:
    week = kitchen.week_of(order.anchor)
    gifts = when(giftCost=major(order.cost - order.meal_cost))
    return {"id": order.id, "week": str(week.first), "cost": major(order.cost), **gifts}
