"""Work that start-up put off, done in idle moments so that no first tap has to wait for it."""

from collections.abc import Iterator
from importlib import import_module

from pantrypilot.app.actions import actions
from pantrypilot.app.library import by_name
from pantrypilot.app.storage.chunks import adapter
from pantrypilot.app.storage.parts import kind_of
from pantrypilot.domain.amounts import need_text
from pantrypilot.domain.shop import foods_called
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.views.page import Page
from pantrypilot.views.screens import SCREENS, handler

_TEMPLATES = ("plan", "plan_form", "shopping", "pantry", "recipes", "meal", "recipe", "cart")
# Taking in a link is rare, and its screen brings the merge and every importer with it.
_ON_FIRST_USE = ("take",)


def warm_up(page: Page) -> Iterator[object]:
    """Yields between steps, each short enough not to be felt. Changes nothing."""
    for action in actions():
        yield action.model.model_rebuild()
    for name in page.kitchen.home.tables():
        yield adapter(kind_of(name))
    for route, where in SCREENS[page.name].items():
        if route not in _ON_FIRST_USE:
            yield handler(where)
    for template in _TEMPLATES:
        yield page.templates.get_template(f"{template}.html")
    yield import_module("pantrypilot.formats.stock_list").read_stock(["1 egg"], page.kitchen.foods)
    for table in (page.kitchen.home.plan, page.kitchen.home.orders):
        yield from map(len, table.pages.values())
    for shelf in page.kitchen.home.recipes.pages.values():
        yield [page.kitchen.facts(recipe) for recipe, _ in shelf.values()]
    yield [page.kitchen.facts(recipe) for recipe in page.kitchen.catalog.recipes.values()]
    yield by_name(page.kitchen)
    yield foods_called(page.kitchen.foods, "egg")
    for line in shopping_list(page.kitchen, page.kitchen.this_week).lines:
        yield need_text(line, page.kitchen.settings.units)
