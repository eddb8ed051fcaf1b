"""Only a person can make an allergen disappear: no tool can, and no link."""

from typing import NamedTuple

from pantrypilot.domain.food import Food
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.words import listed


class Hidden(NamedTuple):
    #: The food that a name meant.
    food: Food
    what: str


def hidden_by(name: str, food: Food, before: Kitchen, after: Kitchen) -> Hidden | None:
    """What would go unnoticed if a name came to mean this food."""
    from pantrypilot.formats.matching import uses_of

    if food.contains is None:
        return None
    # The catalogue is asked as well, since the name may by now mean only the product itself.
    uses = uses_of([name], before.foods) + uses_of([name], before.catalog.foods)
    for other in (before.foods[use.food] for use in uses if use.food):
        if lost := [str(c) for c in other.contains or () if c not in food.contains]:
            return Hidden(other, listed(lost))
        if other.id in after.diet.barred and after.diet.allows_food(food.id):
            return Hidden(other, "something on the avoid list")
    return None
