"""What each route shows, and what the controls that are not actions do.

Functions are named as "module.function" and imported on first use, which keeps the start short.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Screen(NamedTuple):
    template: str
    title: str
    #: The entry of the menu that it belongs to.
    tab: str
    context: dict[str, Any]
    #: Whether the display should stay on, as in a shop or at the stove.
    awake: bool = False


#: By page, then by the first part of the route.
SCREENS = {
    "main": {
        "": "plan.week",
        "plan": "plan.week",
        "meal": "meal.meal",
        "recipes": "recipes.search",
        "recipe": "recipes.recipe",
        "edit": "own_recipes.editor",
        "import": "own_recipes.importer",
        "review": "own_recipes.review",
        "pantry": "pantry.pantry",
        "shopping": "shopping.shopping",
        "cart": "shopping.cart",
        "orders": "shopping.orders",
        "shop": "shop.shop",
        "compare": "shop.compare",
        "product": "shop.product",
        "activity": "activity.activity",
        "console": "activity.console",
        "settings": "settings.settings",
        "data": "data.data",
        "hand-over": "hand_over.hand_over",
        "take": "arrival.arrival",
    },
    "gifts": {"": "gifts.gifts"},
}

#: By page, what hears of every call that is made on it.
LISTENERS = {"gifts": "gifts.follow"}

#: Controls that work the page itself. Each takes the page and the control's arguments.
COMMANDS = {
    "dismiss": "activity.dismiss",
    "run-tool": "activity.run_tool",
    "print": "recipes.print_page",
    "stock-lines": "pantry.stock_lines",
    "move-aisle": "settings.move_aisle",
    "link-ingredient": "own_recipes.link_ingredient",
    "read-recipes": "own_recipes.read_recipes",
    "read-more": "own_recipes.read_more",
    "keep-import": "own_recipes.keep_import",
    "drop-import": "own_recipes.drop_import",
    "submit-gift": "gifts.confirm",
    "close-gift": "gifts.close_gift",
    "all-gifts": "gifts.all_gifts",
    "download-backup": "data.download_backup",
    "open-backup": "data.open_backup",
    "keep-backup": "data.keep_backup",
    "drop-backup": "data.drop_backup",
    "download-damaged": "data.download_damaged",
    "discard-damaged": "data.discard_damaged",
    "erase": "data.erase",
    "make-link": "hand_over.make_link",
    "copy-link": "hand_over.copy_link",
    "share-link": "hand_over.share_link",
    "paste-link": "arrival.paste_link",
    "copy-list": "exports.copy_list",
    "share-list": "exports.share_list",
    "download-list": "exports.download_list",
    "download-calendar": "exports.download_calendar",
    "download-recipes": "exports.download_recipes",
}

#: Links that carry something: the command that takes it, and the route that then shows it.
LINKS = {"clip": ("read-recipes", "#/import")}


def handler(where: str) -> Any:
    module, _, function = where.partition(".")
    return getattr(import_module(f"{__name__}.{module}"), function)
