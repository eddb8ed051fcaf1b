"""The activity feed, and the console through which a person can play the agent."""

import json
from typing import Any

from pantrypilot.app.actions import actions, find_action
from pantrypilot.app.arguments import Paged
from pantrypilot.app.explain import validated
from pantrypilot.app.tools import definition
from pantrypilot.domain.errors import Refusal
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.paging import paging
from pantrypilot.views.screens import Screen


def activity(page: Page) -> Screen:
    store = page.session.store
    args = validated("the feed", Paged, page.route.picked("limit", "offset"))
    context = {
        "shown": paging(list(store.activity()), args, 40),
        "undo": next(reversed(store.root.undo), None),
        "redo": next(reversed(store.root.redo), None),
    }
    return Screen("activity", "Activity", "activity", context)


def console(page: Page) -> Screen:
    return Screen("console", "Agent console", "activity", console_context(page))


def console_context(page: Page) -> dict[str, Any]:
    names = sorted(action.name for action in actions() if action.page == page.name)
    chosen = page.route.query.get(
        "tool", "search-gifts" if page.name == "gifts" else "get-meal-plan"
    )
    action = find_action(chosen if chosen in names else names[0])
    assert action
    tool = definition(action)
    ran, result = page.scratch.get("console", (None, None))
    return {
        "names": names,
        "tool": tool,
        "schema": _pretty(tool["inputSchema"]),
        "example": _pretty(_example(page, tool["inputSchema"])),
        "result": _pretty(result) if ran == action.name else None,
    }


def _example(page: Page, schema: dict[str, Any]) -> dict[str, Any]:
    """Arguments to start from: the required ones, with values that work, and the defaults."""
    recipes = (r for r in page.kitchen.catalog.recipes.values() if "dinner" in r.meals)
    recipe = next((r.id for r in recipes if page.kitchen.diet.allows(page.kitchen.facts(r))), "")
    likely = {
        "amount": 80,
        "day": "tomorrow",
        "days": 3,
        "giftId": next(iter(page.kitchen.catalog.gifts)) if page.name == "gifts" else "",
        "ingredient": "butter",
        "ingredients": ["2 cups rice", "1 onion, chopped"],
        "interests": ["gardening"],
        "lines": ["2 lb potatoes", "6 eggs"],
        "name": "spinach",
        "productId": "eggs",
        "productIds": ["butter", "olive oil"],
        "recipeId": recipe,
        "text": "Tomato toast\n\nIngredients\n2 tomatoes\n4 slices bread\n\nMethod\nToast and top.",
    }
    by_type = {"array": [], "boolean": True, "integer": 1, "number": 50, "string": ""}
    required = schema.get("required", ())
    return {
        name: field["default"]
        if "default" in field
        else likely.get(name, by_type.get(str(field["type"])))
        for name, field in schema["properties"].items()
        if name in required or ("default" in field and name != "offset")
    }


def _pretty(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def run_tool(page: Page, arguments: dict[str, Any]) -> Effects:
    try:
        given = json.loads(arguments.get("arguments", "{}"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The arguments are not JSON: {error}.") from None
    page.scratch["console"] = arguments["tool"], page.call(arguments["tool"], given)
    return {}


def dismiss(page: Page, arguments: dict[str, Any]) -> Effects:
    page.toast = None
    return {}
