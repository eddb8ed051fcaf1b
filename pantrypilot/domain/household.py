"""Everything a household has told the app, as one immutable value.

These records are the stored format. A new field needs a default, and any other change to them
needs a migration (docs/storage.md).
"""

from dataclasses import dataclass, fields
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pantrypilot.domain.dates import Weekday
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.food import AISLES, Aisle, Content, Nutrients
from pantrypilot.domain.quantity import Quantity, Units
from pantrypilot.domain.recipe import MEALTIMES, Mealtime, Recipe, WrittenRecipe
from pantrypilot.domain.table import Table, by_hash, by_month

Actor = Literal["human", "agent"]
Status = Literal["planned", "cooked", "skipped", "out"]


@dataclass(frozen=True)
class Settings:
    week_start: Weekday = "monday"
    servings: int = 2
    #: None shows amounts in the units they were written in.
    units: Units | None = None
    currency: str = "USD"
    #: Turns the built-in US prices into local ones. Without it they hold only for US dollars.
    price_factor: float | None = None
    meals: tuple[Mealtime, ...] = ("dinner",)
    aisle_order: tuple[Aisle, ...] = AISLES
    weekly_budget: int | None = None
    #: Whether the first-visit questions have been answered or skipped.
    welcomed: bool = False
    #: The origin of the grocer that a person let read the list. It holds for no other grocer.
    partner: str | None = None


@dataclass(frozen=True)
class Lot:
    """Some of one food, with one expiry."""

    id: str
    food: str
    #: None means "enough": a staple.
    quantity: Quantity | None = None
    #: Nobody gave the amount, so one pack was assumed.
    guessed: bool = False
    expires: date | None = None
    #: The expiry comes from the food's shelf life, not from its label.
    estimated: bool = False
    frozen: bool = False
    #: The first day of the week it was bought for.
    bought_for: date | None = None
    #: The day it went into the cart; None if it was entered by hand.
    picked: date | None = None


class Slot(NamedTuple):
    date: date
    mealtime: Mealtime = "dinner"

    @property
    def key(self) -> str:
        return f"{self.date}/{self.mealtime}"

    @property
    def order(self) -> tuple[int, int]:
        return self.date.toordinal(), MEALTIMES.index(self.mealtime)


class Swap(NamedTuple):
    #: A `Use.item`.
    ingredient: str
    food: str
    #: Weight of the replacement for each weight of the original.
    ratio: Fraction = Fraction(1)


class Served(NamedTuple):
    """One serving as it was, kept once the recipe or its prices can no longer be trusted to."""

    nutrients: Nutrients
    cost: int
    partial: bool


@dataclass(frozen=True)
class Meal:
    id: str
    slot: Slot
    #: None for a night out.
    recipe_id: str | None
    name: str
    #: For those who eat in this slot. Leftovers planned from it are cooked on top.
    servings: int
    status: Status = "planned"
    #: The id of the meal that these are the leftovers of.
    leftovers_of: str | None = None
    swaps: tuple[Swap, ...] = ()
    #: The diet problems that a person accepted for this one meal.
    accepted: tuple[str, ...] = ()
    #: Its unrecognised ingredients that were checked out; the pantry cannot hold those.
    bought: tuple[str, ...] = ()
    served: Served | None = None
    #: What cooking took, so that it can go back if the meal was not cooked after all.
    took: tuple[Lot, ...] = ()

    @property
    def to_cook(self) -> bool:
        return self.status == "planned" and self.leftovers_of is None


@dataclass(frozen=True)
class CartLine:
    id: str
    #: A day of the week it is for, so that moving the week's start loses nothing.
    anchor: date
    #: A food's id, or `text_key` of free text.
    item: str
    name: str
    packs: int
    picked: date
    added_by: Actor = "human"
    #: How many of its packs were cooked before checkout.
    used: Fraction = Fraction(0)


@dataclass(frozen=True)
class Extra:
    """Something on the list that no meal asked for."""

    id: str
    anchor: date
    item: str
    name: str
    quantity: Quantity | None = None


@dataclass(frozen=True)
class Skip:
    id: str
    anchor: date
    item: str


class Bought(NamedTuple):
    #: The cart line's id, which the lot that it became shares.
    id: str
    name: str
    packs: int
    cost: int | None


@dataclass(frozen=True)
class Order:
    id: str
    anchor: date
    placed: date
    lines: tuple[Bought, ...]
    #: The receipt's total.
    paid: int | None = None
    #: How much of the lines' cost was for gifts.
    gifts: int = 0

    @property
    def key(self) -> str:
        return f"{self.anchor}/{self.id}"

    @property
    def cost(self) -> int:
        return sum(line.cost or 0 for line in self.lines) if self.paid is None else self.paid

    @property
    def meal_cost(self) -> int:
        """What counts against the budget. Gifts take their share of a receipt's total."""
        listed = sum(line.cost or 0 for line in self.lines)
        return self.cost - self.cost * self.gifts // listed if listed else self.cost


@dataclass(frozen=True)
class Product:
    """What the household says about a food: a new one, or corrections (None keeps ours)."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    aisle: Aisle | None = None
    contains: tuple[Content, ...] | None = None
    pack: Quantity | None = None
    price: int | None = None
    grams_per_cup: float | None = None
    grams_each: float | None = None
    keeps_days: int | None = None


@dataclass(frozen=True)
class Opinion:
    rating: int | None = None
    favorite: bool = False
    note: str = ""
    #: A built-in recipe cannot be deleted, so it is hidden.
    hidden: bool = False


class Part(NamedTuple):
    """So much of one product, in a gift."""

    food: str
    quantity: Quantity


@dataclass(frozen=True)
class Present:
    """A gift that was chosen. It keeps its own contents, so meals never need the gift catalogue."""

    id: str
    gift_id: str
    name: str
    parts: tuple[Part, ...]
    #: The day it was held, and then the day it was confirmed.
    chosen: date
    #: The first day on which it is worth shopping for and making.
    start: date
    #: In epoch seconds, which a change of time zone leaves alone.
    held_until: int
    status: Literal["held", "confirmed", "made"] = "held"
    held_by: Actor = "human"
    recipient: str = ""
    give_on: date | None = None
    #: For the card.
    message: str = ""


#: A version vector: by device id, the save in which that device last changed a record.
History = tuple[tuple[str, int], ...]


class Mark(NamedTuple):
    """A record as it was when it last went to, or came from, another device."""

    history: History
    #: Empty once the record is gone.
    digest: str
    noted: date
    #: Whether another device may still hold an earlier version.
    revised: bool = False
    #: The name of the device that it first came from; empty if it was made here.
    device: str = ""
    #: Whether this very version was in a hand-over that came here.
    received: bool = False


@dataclass(frozen=True)
class Household:
    settings: Settings = Settings()
    diet: Diet = Diet()
    pantry: Table[Lot] = Table(by_hash(8))
    #: By `Slot.key`.
    plan: Table[Meal] = Table(by_month)
    cart: Table[CartLine] = Table(by_hash(1))
    extras: Table[Extra] = Table(by_hash(1))
    skips: Table[Skip] = Table(by_hash(1))
    #: By `Order.key`.
    orders: Table[Order] = Table(by_month)
    products: Table[Product] = Table(by_hash(4))
    #: Own recipes as written, and under the same ids their index.
    texts: Table[WrittenRecipe] = Table(by_hash(64))
    recipes: Table[Recipe] = Table(by_hash(64))
    #: By recipe id.
    opinions: Table[Opinion] = Table(by_hash(4))
    #: By a table's name and a record's id: "cart/9f2c41d07a".
    marks: Table[Mark] = Table(by_hash(4))
    presents: Table[Present] = Table(by_hash(1))
    #: By gift id.
    gift_opinions: Table[Opinion] = Table(by_hash(1))

    def tables(self) -> dict[str, Table[Any]]:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: part for name, part in parts.items() if isinstance(part, Table)}
