"""The household's settings, and the few questions that a first visit asks."""

from typing import Any

from pantrypilot.domain.meals import flagged
from pantrypilot.domain.pantry import USUAL_STAPLES
from pantrypilot.domain.stock import lots_by_food
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.screens import Screen
from pantrypilot.views.screens.data import percent_used

_OTHER_STAPLES = (
    "olive oil",
    "flour",
    "sugar",
    "rice",
    "pasta",
    "soy sauce",
    "cumin",
    "paprika",
    "oregano",
    "chili powder",
    "cinnamon",
    "red wine vinegar",
)


def welcome(page: Page) -> Screen:
    kitchen = page.kitchen
    foods = [food for name in USUAL_STAPLES + _OTHER_STAPLES if (food := kitchen.foods.named(name))]
    context = {"staples": {food.name: food.id in lots_by_food(kitchen) for food in foods}}
    return Screen("welcome", "Welcome", "plan", context)


def settings(page: Page) -> Screen:
    kitchen = page.kitchen
    hidden = [kitchen.recipe(key) for key, opinion in kitchen.opinions.items() if opinion.hidden]
    context = {
        "flagged": flagged(kitchen),
        "used": percent_used(page),
        "hidden": list(filter(None, hidden)),
        "unknown": [term for term in kitchen.home.diet.avoid if not kitchen.diet.meant_by(term)],
    }
    return Screen("settings", "Settings", "settings", context)


def move_aisle(page: Page, arguments: dict[str, Any]) -> Effects:
    order = list(page.kitchen.settings.aisle_order)
    place = order.index(arguments["aisle"])
    order.insert(max(0, place + arguments["by"]), order.pop(place))
    return page.act("set-household", {"aisleOrder": order})
