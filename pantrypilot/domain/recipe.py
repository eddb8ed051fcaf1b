"""A recipe as it was written, and the index of it that search, lists and the planner read."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.words import phrase

Mealtime = Literal["breakfast", "lunch", "dinner"]
MEALTIMES: tuple[Mealtime, ...] = get_args(Mealtime)

# Only "needed" is bought. All three are checked against the diet: "mentioned" is the oil in
# "butter or oil", and any other food that the line names beside the one it asks for.
Role = Literal["needed", "optional", "mentioned"]

# Thirds, sixteenths and thousandths are all whole numbers of these, so the index is exact.
PARTS = 6_000


def text_key(name: str) -> str:
    """Stands in for a food's id where there is only free text, such as "bin bags"."""
    return f"text:{phrase(name) or name}"


def text_of(key: str) -> str:
    return key.removeprefix("text:")


@dataclass(frozen=True)
class WrittenRecipe:
    name: str
    #: Lines of text, headings among them.
    ingredients: tuple[str, ...]
    steps: tuple[str, ...] = ()
    servings: int | None = None
    #: From start to table.
    minutes: int | None = None
    tags: tuple[str, ...] = ()
    #: Empty for what is no meal by itself, such as a cake or a dressing.
    meals: tuple[Mealtime, ...] = ("dinner",)
    source: str = ""


class Use(NamedTuple):
    """One food that one ingredient line calls for."""

    #: The line's place in `WrittenRecipe.ingredients`.
    line: int
    #: The food as the line wrote it.
    name: str
    #: None when the name was not recognised.
    food: str | None
    #: How many `PARTS` of the unit to shop for; 0 when the line gives no amount.
    parts: int = 0
    unit: str | None = None
    role: Role = "needed"

    @property
    def quantity(self) -> Quantity | None:
        return Quantity(Fraction(self.parts, PARTS), self.unit) if self.parts else None

    @property
    def item(self) -> str:
        """What it is called on a list or in a cart."""
        return self.food or text_key(self.name)

    def is_called(self, item: str) -> bool:
        """Whether that is its `item`, or was before its name was linked to a food."""
        return item in (self.food, text_key(self.name))


@dataclass(frozen=True)
class Recipe:
    id: str
    name: str
    servings: int
    minutes: int | None
    tags: tuple[str, ...]
    meals: tuple[Mealtime, ...]
    uses: tuple[Use, ...]

    def __hash__(self) -> int:
        return hash(self.id)

    @classmethod
    def of(cls, recipe_id: str, written: WrittenRecipe, uses: tuple[Use, ...]) -> "Recipe":
        """A recipe that does not say how many it serves is taken to serve four."""
        return cls(
            recipe_id,
            written.name,
            written.servings or 4,
            written.minutes,
            written.tags,
            written.meals,
            uses,
        )
