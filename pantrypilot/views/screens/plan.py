"""The week."""

from datetime import date
from typing import Any, NamedTuple

from pantrypilot.app import lookup
from pantrypilot.domain.cart import cart_is_stale
from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import flagged, recipe_of
from pantrypilot.domain.nutrition import week_nutrition
from pantrypilot.domain.pantry import expiring, to_thaw
from pantrypilot.domain.planner.why import why
from pantrypilot.domain.recipe import MEALTIMES
from pantrypilot.domain.shopping import budget, shopping_list
from pantrypilot.domain.stock import unsettled
from pantrypilot.views.page import Page
from pantrypilot.views.screens import Screen, handler

_BACK_UP_AFTER = 5 * DAY


class Place(NamedTuple):
    """A slot as the week shows it."""

    slot: Slot
    meal: Meal | None
    minutes: int | None
    #: Why this meal, or why the planner left the slot empty.
    reason: str
    problems: list[str]


def week(page: Page) -> Screen:
    kitchen = page.kitchen
    if not kitchen.settings.welcomed and not kitchen.home.plan and not page.route.query:
        welcome: Screen = handler("settings.welcome")(page)
        return welcome
    shown = lookup.week(kitchen, page.route.query.get("week"))
    attempt = _attempt(page, shown)
    days = _places(kitchen, shown, attempt)
    ahead = [place for day, places in days.items() if day >= kitchen.today for place in places]
    status = budget(kitchen, shown)
    typical = _at_random(kitchen, shown) if attempt and attempt["planned"] else None
    since = page.session.store.root.unsaved_since
    context = {
        "week": shown,
        "days": days,
        "empty": sum(place.meal is None for place in ahead),
        "replaceable": any(place.meal and place.meal.status == "planned" for place in ahead),
        "attempt": attempt,
        "budget": status,
        "unpriced": shopping_list(kitchen, shown).unpriced,
        "typical": typical if typical and typical > status.cost else None,
        "nutrition": week_nutrition(kitchen, shown),
        "unsettled": unsettled(kitchen),
        "thaw": to_thaw(kitchen),
        "expiring": list(dict.fromkeys(kitchen.foods[lot.food].name for lot in expiring(kitchen))),
        "stale_cart": cart_is_stale(kitchen),
        "back_up": since and kitchen.today - since >= _BACK_UP_AFTER,
    }
    return Screen("plan", "Plan", "plan", context)


def _attempt(page: Page, shown: Week) -> dict[str, Any] | None:
    """What the planner last said about this week, for as long as nothing else has changed."""
    call = page.last_call("plan-week", "copy-week", "plan-dinners")
    if call and call.result["weekStart"] == str(shown.first):
        return call.result | {"arguments": call.arguments}
    return None


def _at_random(kitchen: Kitchen, shown: Week) -> int | None:
    """It weighs every recipe, so it is loaded and worked out only as the answer to planning."""
    from pantrypilot.domain.planner.comparing import typical_bill

    return typical_bill(kitchen, shown)


def _places(
    kitchen: Kitchen, shown: Week, attempt: dict[str, Any] | None
) -> dict[date, list[Place]]:
    problems = {meal.id: found for meal, found in flagged(kitchen)}
    skipped = attempt["skipped"] if attempt and not attempt.get("preview") else ()
    excuses = {f"{entry['date']}/{entry['meal']}": entry["reason"] for entry in skipped}

    def place(slot: Slot) -> Place:
        meal = kitchen.meal(slot)
        if meal is None:
            return Place(slot, None, None, excuses.get(slot.key, ""), [])
        recipe = recipe_of(kitchen, meal) if meal.to_cook else None
        minutes = recipe.minutes if recipe else None
        to_come = meal.status == "planned" and slot.date >= kitchen.today
        reason = why(kitchen, meal) if to_come else ""
        return Place(slot, meal, minutes, reason, problems.get(meal.id, []))

    days = {day: [place(Slot(day, mealtime)) for mealtime in MEALTIMES] for day in shown.days}
    usual = kitchen.settings.meals
    return {
        day: [p for p in places if p.meal or p.reason or p.slot.mealtime in usual]
        for day, places in days.items()
    }
