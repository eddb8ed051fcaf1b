"""The list, the cart and what has been spent."""

from functools import partial
from itertools import groupby

from pantrypilot.app import lookup
from pantrypilot.domain.amounts import need_text
from pantrypilot.domain.cart import cart_cost, cart_is_stale, cart_lines, cart_weeks
from pantrypilot.domain.dates import Week
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import to_freeze
from pantrypilot.domain.shopping import Line, budget, orders_for, shopping_list
from pantrypilot.domain.substitution import savings
from pantrypilot.domain.words import counted
from pantrypilot.views.labels import pack_label
from pantrypilot.views.page import Page
from pantrypilot.views.screens import Screen

_CHART_WEEKS = 8


def shopping(page: Page) -> Screen:
    kitchen = page.kitchen
    week = lookup.week(kitchen, page.route.query.get("week"))
    listed, status = shopping_list(kitchen, week), budget(kitchen, week)
    wanted = [line for line in listed.lines if not line.skipped]
    context = {
        "week": week,
        "list": listed,
        "aisles": [(aisle, list(rows)) for aisle, rows in groupby(listed.lines, lambda x: x.aisle)],
        "describe": partial(describe, kitchen),
        "enough": _enough,
        "budget": status,
        "ticked": sum(line.checked for line in wanted),
        "wanted": len(wanted),
        "in_cart": cart_cost(kitchen, [week]),
        "savings": savings(kitchen, week) if status.over else [],
        "stale_cart": cart_is_stale(kitchen),
        "to_freeze": to_freeze(kitchen),
    }
    return Screen("shopping", "Shopping", "shopping", context, awake=bool(listed.lines))


def describe(kitchen: Kitchen, line: Line) -> str:
    """ "2 × 15 oz · need 22 oz · Mon, Thu"."""
    need, packs = need_text(line, kitchen.settings.units), max(line.packs, line.in_cart)
    if line.food is None:
        parts = [need]
    elif line.food.pack.unit is None and line.food.pack.value == 1:
        parts = [f"Buy {packs}", "" if need in ("", str(packs)) else f"need {need}"]
    else:
        pack = pack_label(kitchen, line.food)
        parts = [pack if packs == 1 else f"{packs} × {pack}", f"need {need}" if need else ""]
    days = dict.fromkeys(f"{meal.slot.date:%a}" for meal in line.meals)
    meals = ", ".join(days) if len(days) <= 3 else counted(len(line.meals), "meal")
    return " · ".join(filter(None, [*parts, meals, "for a gift" if line.gifts else ""]))


def _enough(line: Line) -> str | None:
    """What "I have it" stocks: the packs that were to be bought, or for a staple just enough."""
    return str(line.food.pack.times(line.packs)) if line.food and line.food.perishable else None


def cart(page: Page) -> Screen:
    kitchen = page.kitchen
    weeks = cart_weeks(kitchen)
    context = {
        "weeks": {week: cart_lines(kitchen, week) for week in weeks},
        "total": cart_cost(kitchen, weeks),
        "open": [
            line
            for week in weeks or [kitchen.this_week]
            for line in shopping_list(kitchen, week).lines
            if line.open_packs
        ],
        "pack": partial(pack_label, kitchen),
        "attempt": page.last_call("plan-dinners"),
    }
    return Screen("cart", "Cart", "shopping", context)


def orders(page: Page) -> Screen:
    kitchen = page.kitchen
    last = lookup.week(kitchen, page.route.query.get("week"))
    weeks: list[Week] = [last.later(-back) for back in reversed(range(_CHART_WEEKS))]
    spent = {week: sum(order.meal_cost for order in orders_for(kitchen, week)) for week in weeks}
    listed = [*weeks, last.later(1)]
    context = {
        "week": last,
        "spent": spent,
        "top": max(*spent.values(), kitchen.settings.weekly_budget or 0, 1),
        "orders": [(week, order) for week in listed for order in orders_for(kitchen, week)][::-1],
    }
    return Screen("orders", "Spending", "shopping", context)
