"""The pantry, and stocking it."""

from itertools import groupby
from typing import Any

from pantrypilot.app.actions.pantry import GetExpiringSoon, GetPantry
from pantrypilot.app.explain import validated
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import expired, expiring, lots_matching, new_lot, promises, to_freeze
from pantrypilot.domain.shop import foods_called
from pantrypilot.domain.words import counted
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.paging import paging
from pantrypilot.views.screens import Screen

_PREVIEW_LINES = 12


def pantry(page: Page) -> Screen:
    kitchen, route = page.kitchen, page.route
    try:
        args = validated("get-pantry", GetPantry, route.picked("query", "limit", "offset"))
        soon = validated("get-expiring-soon", GetExpiringSoon, route.picked("withinDays"))
        error = None
    except Refusal as refusal:
        args, soon, error = (
            GetPantry.model_construct(),
            GetExpiringSoon.model_construct(),
            str(refusal),
        )
    order = kitchen.settings.aisle_order
    lots = lots_matching(kitchen, args.query)
    lots.sort(key=lambda lot: order.index(kitchen.foods[lot.food].aisle))
    shown = paging(lots, args, 50)
    aisles = groupby(shown.entries, lambda lot: kitchen.foods[lot.food].aisle)
    context = {
        "shown": shown,
        "aisles": [(aisle, list(on_shelf)) for aisle, on_shelf in aisles],
        "error": error,
        "expiring": expiring(kitchen, soon.within_days),
        "expired": expired(kitchen),
        "to_freeze": to_freeze(kitchen),
        "promised": {lot.id: meal for lot, meal in reversed(promises(kitchen))},
        **_preview(kitchen, page.drafts.get("stock", {}).get("lines", "")),
    }
    return Screen("pantry", "Pantry", "pantry", context)


def _preview(kitchen: Kitchen, typed: str) -> dict[str, Any]:
    """How the last lines were read, and endings for the one being typed."""
    if not typed.strip():
        return {"lots": [], "unknown": [], "endings": {}}
    from pantrypilot.formats.ingredients import read_line
    from pantrypilot.formats.stock_list import ending, read_stock

    found, unknown = read_stock(ending(typed.splitlines(), _PREVIEW_LINES), kitchen.foods)
    name = read_line(typed.rpartition("\n")[2].rpartition(", ")[2]).name
    foods = foods_called(kitchen.foods, name)[:4] if name and typed.endswith(name) else []
    return {
        "lots": [new_lot(kitchen, *stocked) for stocked in found],
        "unknown": unknown,
        "endings": {food.name: f"{typed.removesuffix(name)}{food.name}\n" for food in foods},
    }


def stock_lines(page: Page, arguments: dict[str, Any]) -> Effects:
    """Stocks what it can, and leaves the rest in the field to be put right."""
    reply = page.run("stock-pantry", arguments, "human")
    if "error" in reply.result:
        return {"failed": True}
    left = reply.result["unrecognised"]
    page.drafts.pop("stock", None)
    if left:
        stocked = counted(len(reply.result["stocked"]), "food")
        page.say(f"Stocked {stocked}. The lines still in the box name no food we know.")
    elif not reply.summary:
        page.say("That is in the pantry already.")
    return {"fill": {"id": "stock-lines", "value": "\n".join(left)}}
