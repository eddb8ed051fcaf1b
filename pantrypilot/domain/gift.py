"""Gifts to make or put together. Price and allergens are worked out from their contents."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple, get_args

from pantrypilot.domain.food import CONTENTS, Content, Food, Foods
from pantrypilot.domain.household import Part
from pantrypilot.domain.quantity import Quantity

Relationship = Literal[
    "parent",
    "grandparent",
    "partner",
    "sibling",
    "child",
    "friend",
    "colleague",
    "neighbour",
    "host",
    "teacher",
]
RELATIONSHIPS: tuple[Relationship, ...] = get_args(Relationship)


class Review(NamedTuple):
    by: str
    rating: int | None
    text: str


@dataclass(frozen=True)
class Gift:
    """None stands for a fact that the catalogue does not give."""

    id: str
    name: str
    #: The first is what it is mainly about.
    interests: tuple[str, ...]
    #: Each product once, in an amount that converts to its packs.
    parts: tuple[Part, ...]
    summary: str = ""
    suits: tuple[Relationship, ...] = ()
    instructions: tuple[str, ...] = ()
    ready_in_days: int | None = None
    #: From the day it is ready.
    keeps_days: int | None = None
    storage: str | None = None
    shipping_days: int | None = None
    specifications: tuple[tuple[str, str], ...] = ()
    reviews: tuple[Review, ...] = ()

    @property
    def lead_days(self) -> int:
        """From ordering to giving, as far as is known."""
        return (self.shipping_days or 0) + (self.ready_in_days or 0)


def packs_for(food: Food, quantity: Quantity) -> int:
    """One pack, if a household's correction has left the amount with no conversion."""
    return ceil(food.packs_in(quantity) or 1)


def price_of(parts: Iterable[Part], foods: Foods) -> int | None:
    """In whole packs from an empty pantry, which is the most it can come to. None if unpriced."""
    total = 0
    for part in parts:
        food = foods[part.food]
        if food.price is None:
            return None
        total += food.price * packs_for(food, part.quantity)
    return total


def contents_of(gift: Gift, foods: Foods) -> tuple[list[Content], list[str]]:
    """What it is known to contain, and the products whose contents nobody has stated."""
    products = [foods[part.food] for part in gift.parts]
    known = {content for food in products for content in food.contains or ()}
    return [c for c in CONTENTS if c in known], [f.name for f in products if f.contains is None]
