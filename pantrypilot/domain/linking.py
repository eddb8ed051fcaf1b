"""Free text on a list can come to name a product. Its ticks, extras and skips then follow it."""

from dataclasses import replace
from typing import TypeVar

from pantrypilot.domain.cart import cart_lines, set_packs
from pantrypilot.domain.dates import Week
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import CartLine, Extra, Skip
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.recipe import text_key, text_of
from pantrypilot.domain.stock import open_needs
from pantrypilot.domain.table import Table

Listed = TypeVar("Listed", CartLine, Extra, Skip)


def link_free_text(kitchen: Kitchen) -> Kitchen:
    """The recipes must have been read again first."""
    home, meant = kitchen.home, _products_meant(kitchen)
    if not meant:
        return kitchen
    after = kitchen.changed(
        cart=_linked(home.cart, meant),
        extras=_linked(home.extras, meant),
        skips=_linked(home.skips, meant),
    )
    ticked = {(kitchen.week_of(x.anchor), x.item) for x in home.cart.records() if x.item in meant}
    for week, text in sorted(ticked):
        after = _recounted(after, week, text, meant[text])
    return after


def _products_meant(kitchen: Kitchen) -> dict[str, Food]:
    """By `text_key`. A recipe may mean a product by more words than its name: "fresh sumac"."""
    home, foods = kitchen.home, kitchen.foods
    listed: list[Table[CartLine] | Table[Extra] | Table[Skip]] = [
        home.cart,
        home.extras,
        home.skips,
    ]
    texts = {each.item for table in listed for each in table.records()} - foods.keys()
    read = {text_key(n.use.name): n.use.food for n in open_needs(kitchen)} if texts else {}
    named = {text: foods.named(read.get(text) or text_of(text)) for text in texts}
    return {text: food for text, food in named.items() if food and food.for_sale}


def _linked(table: Table[Listed], meant: dict[str, Food]) -> Table[Listed]:
    def linked(entry: Listed, food: Food) -> Listed:
        if isinstance(entry, Skip):
            return replace(entry, item=food.id)
        return replace(entry, item=food.id, name=food.name)

    return table.edit({x.id: linked(x, meant[x.item]) for x in table.records() if x.item in meant})


def _recounted(kitchen: Kitchen, week: Week, text: str, food: Food) -> Kitchen:
    """Free text is ticked once for each meal, but three meals can share one jar."""
    [line] = [line for line in cart_lines(kitchen, week) if line.item == food.id]
    meals = sum(week.holds(n.meal.slot.date) and n.use.is_called(text) for n in open_needs(kitchen))
    spare = min(meals - 1, line.in_cart - max(1, line.packs))
    return set_packs(kitchen, week, food.id, food.name, line.in_cart - max(0, spare))
