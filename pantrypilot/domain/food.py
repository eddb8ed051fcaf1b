"""Foods: what they contain, how they are measured, and the packs they are sold in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

from pantrypilot.domain.quantity import CONTAINERS, CUP, Quantity
from pantrypilot.domain.words import phrase

Aisle = Literal[
    "produce",
    "bakery",
    "meat",
    "seafood",
    "dairy",
    "grains",
    "canned",
    "international",
    "condiments",
    "spices",
    "baking",
    "snacks",
    "drinks",
    "frozen",
    "other",
]
AISLES: tuple[Aisle, ...] = get_args(Aisle)

# "animal" is any other animal product that vegetarians eat and vegans do not, such as honey.
Content = Literal[
    "meat",
    "fish",
    "shellfish",
    "animal",
    "dairy",
    "egg",
    "gluten",
    "treeNuts",
    "peanuts",
    "soy",
    "sesame",
]
CONTENTS: tuple[Content, ...] = get_args(Content)

LONG_KEEPING_DAYS = 60


class Nutrients(NamedTuple):
    """Energy in kcal, sodium in mg, the rest in grams."""

    calories: float = 0
    protein: float = 0
    carbs: float = 0
    fat: float = 0
    fibre: float = 0
    sodium: float = 0


@dataclass(frozen=True)
class Food:
    id: str
    name: str
    aisle: Aisle = "other"
    aliases: tuple[str, ...] = ()
    #: None when nobody has said, which is not the same as containing nothing.
    contains: tuple[Content, ...] | None = None
    #: What it is a kind of or made from ("pork", "tomato"), for the avoid list.
    groups: tuple[str, ...] = ()
    #: Per 100 g of the edible part.
    nutrients: Nutrients | None = None
    usda: str | None = None
    #: The percentage of its weight as bought that is not eaten: bone, peel, stone.
    refuse: int = 0
    grams_per_cup: float | None = None
    #: Grams as bought, by unit. "each" is one whole one.
    pieces: Mapping[str, float] = field(default_factory=dict)
    keeps_days: int | None = None
    freezes: bool = False
    #: The food that is bought for it, one for one: an egg for a yolk, a lemon for its zest.
    part_of: str | None = None
    pack: Quantity = Quantity(Fraction(1))
    #: Of one pack, in minor units.
    price: int | None = None
    #: No recipe puts water or ice on the list.
    bought: bool = True
    #: A jar, a seed packet or something ready-made, for gifts. No recipe is taken to mean it.
    supply: bool = False
    #: The fields that are estimates rather than looked-up figures.
    estimated: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def perishable(self) -> bool:
        return self.keeps_days is not None and self.keeps_days < LONG_KEEPING_DAYS

    @property
    def for_sale(self) -> bool:
        """Water is not, until a household prices it. A bottle would otherwise cost nothing."""
        return self.bought or bool(self.price)

    @cached_property
    def pack_size(self) -> Quantity:
        """One pack, in the measure that stock of this food is counted in."""
        return _weighed(self, self.pack)

    def measure(self, quantity: Quantity) -> Quantity:
        """An amount in grams where this food's own figures allow, else in its base unit."""
        return _one(self, quantity.unit).times(quantity.value)

    def packs_in(self, quantity: Quantity) -> Fraction | None:
        """An amount as a number of packs, or None where no conversion is known."""
        value, unit = self.measure(quantity)
        return value / self.pack_size.value if unit == self.pack_size.unit else None


def _weighed(food: Food, quantity: Quantity) -> Quantity:
    value, unit = base = quantity.base()
    if unit == "millilitre" and food.grams_per_cup:
        # A cupful has lost its peel and bones, which have to be bought all the same.
        edible = value * Fraction(str(food.grams_per_cup)) / CUP
        return Quantity(edible * 100 / (100 - food.refuse), "gram")
    if grams := food.pieces.get(unit or "each"):
        return Quantity(value * Fraction(str(grams)), "gram")
    return base


@lru_cache(maxsize=4_096)
def _one(food: Food, unit: str | None) -> Quantity:
    weighed = _weighed(food, Quantity(Fraction(1), unit))
    if weighed.unit in CONTAINERS and weighed.unit != food.pack_size.unit:
        return food.pack_size.times(weighed.value)
    return weighed


class Foods(Mapping[str, Food]):
    """Foods by id, and by any name they go by."""

    def __init__(self, foods: Iterable[Food], phrases: Mapping[str, str] | None = None) -> None:
        self._by_id = {food.id: food for food in foods}
        #: Every name and alias, as a `phrase`, to its food's id.
        self.phrases = phrases_of(self.values()) if phrases is None else phrases

    # By identity, so that what is derived from a set of foods can be cached by it.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __getitem__(self, food_id: str) -> Food:
        return self._by_id[food_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def named(self, name: str) -> Food | None:
        """The food with just this id, name or alias."""
        return self._by_id.get(name) or self._by_id.get(self.all_phrases.get(phrase(name), ""))

    def to_buy(self, food_id: str, quantity: Quantity) -> tuple[Food, Quantity]:
        """What a recipe's amount takes from the pantry or the shop: two yolks take two eggs."""
        food = self[food_id]
        if food.part_of is None:
            return food, quantity
        amount, one = food.measure(quantity), food.measure(Quantity(Fraction(1)))
        counted = Quantity(amount.value / one.value) if amount.unit == one.unit else quantity
        return self[food.part_of], counted

    @cached_property
    def all_phrases(self) -> dict[str, str]:
        """`phrases`, and the names of supplies, which a pantry or a shop may hold too."""
        return {phrase(f.name): f.id for f in self._by_id.values() if f.supply} | {**self.phrases}


def phrases_of(foods: Iterable[Food]) -> dict[str, str]:
    return {phrase(name): f.id for f in foods if not f.supply for name in (f.name, *f.aliases)}
