"""What is built in, and how a household's own products are laid over it."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pantrypilot.domain.food import Food, Foods, phrases_of
from pantrypilot.domain.household import Product
from pantrypilot.domain.quantity import CONTAINERS, Quantity
from pantrypilot.domain.recipe import Recipe, WrittenRecipe
from pantrypilot.domain.table import Table

if TYPE_CHECKING:
    from pantrypilot.domain.gift import Gift


class Substitute(NamedTuple):
    food: str
    ratio: Fraction = Fraction(1)
    note: str = ""
    #: Words of a recipe's name or tags where it does not work, and where alone it does.
    unless: tuple[str, ...] = ()
    only: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Catalog:
    foods: Foods
    texts: Mapping[str, WrittenRecipe]
    recipes: Mapping[str, Recipe]
    #: By the id of the food that they stand in for.
    substitutes: Mapping[str, tuple[Substitute, ...]]
    #: Changes when a line could be read differently, so that own recipes are read again.
    edition: str = ""
    #: Kept packed until first use, so that the main page's start never pays for them.
    pickled_gifts: bytes = pickle.dumps({})

    @cached_property
    def gifts(self) -> "Mapping[str, Gift]":
        gifts: Mapping[str, Gift] = pickle.loads(self.pickled_gifts)
        return gifts


@lru_cache(maxsize=2)
def household_foods(
    built_in: Foods, products: Table[Product], factor: float | None, coin: int
) -> Foods:
    """The built-in foods at the household's prices, with its corrections and additions."""
    if factor == coin == 1 and not products:
        return built_in
    foods = dict(_repriced(built_in, factor, coin))
    own = [_corrected(foods.get(product.id), product) for product in products.records()]
    foods.update((food.id, food) for food in own)
    return Foods(foods.values(), {**built_in.phrases, **phrases_of(own)})


@lru_cache(maxsize=2)
def _repriced(built_in: Foods, factor: float | None, coin: int) -> dict[str, Food]:
    """In whole coins, so that the lines of a list add up to its total as they are shown."""

    def local(food: Food) -> Food:
        if factor == coin == 1 or not food.price:
            return food
        price = coin * max(1, round(food.price * factor / coin)) if factor else None
        return replace(food, price=price)

    return {food.id: local(food) for food in built_in.values()}


def _corrected(food: Food | None, product: Product) -> Food:
    food = food or Food(product.id, product.name)
    names = ("aisle", "contains", "pack", "price", "grams_per_cup", "keeps_days")
    stated: dict[str, Any] = {n: v for n in names if (v := getattr(product, n)) is not None}
    if product.grams_each:
        stated["pieces"] = {**food.pieces, "each": product.grams_each}
    if product.pack:
        # Egg whites that come in a carton are no longer taken from eggs.
        stated["part_of"] = None
    if product.pack and (unit := product.pack.unit) in CONTAINERS:
        # Sold as "4 cans", each can weighs what one did before.
        grams, measure = food.measure(Quantity(Fraction(1), unit))
        if measure == "gram":
            stated["pieces"] = {**stated.get("pieces", food.pieces), unit: float(grams)}
    estimated = tuple(name for name in food.estimated if name not in stated)
    return replace(food, aliases=food.aliases + product.aliases, estimated=estimated, **stated)
