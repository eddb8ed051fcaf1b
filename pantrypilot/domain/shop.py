"""Finding and comparing products."""

from fractions import Fraction
from functools import lru_cache

from pantrypilot.domain.diet import Diet, diet_check
from pantrypilot.domain.food import Aisle, Food, Foods
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.quantity import Quantity, Units
from pantrypilot.domain.words import phrase, words


def find_products(
    kitchen: Kitchen, query: str, aisle: Aisle | None, tags: list[str], most: int | None
) -> list[Food]:
    check = diet_check(Diet().tightened(tags), kitchen.foods)
    return [
        food
        for food in foods_called(kitchen.foods, query)
        if food.for_sale
        and aisle in (None, food.aisle)
        and check.allows_food(food.id)
        and (most is None or (food.price is not None and food.price <= most))
    ]


def foods_called(foods: Foods, query: str) -> list[Food]:
    """Those with a name in which each word of the query starts a word. The closest come first."""
    terms = [f" {word}" for word in words(query)]
    if not terms:
        return _by_name(foods)
    hits = _by_initial(foods).get(terms[0][1], [])
    for term in terms:
        hits = [name for name in hits if term in f" {name}"]
    exact = foods.named(query)

    def closeness(food: Food) -> tuple[bool, int, int, str]:
        name = f" {phrase(food.name)} "
        matched = sum((term in name) + (f"{term} " in name) for term in terms)
        return food is not exact, -matched, len(name), name

    return sorted((foods[key] for key in {foods.all_phrases[name] for name in hits}), key=closeness)


@lru_cache(maxsize=2)
def _by_initial(foods: Foods) -> dict[str, list[str]]:
    """Every name, under the first letter of each of its words."""
    names: dict[str, list[str]] = {}
    for name in foods.all_phrases:
        for initial in {word[0] for word in name.split()}:
            names.setdefault(initial, []).append(name)
    return names


@lru_cache(maxsize=2)
def _by_name(foods: Foods) -> list[Food]:
    return sorted(foods.values(), key=lambda food: food.name.casefold())


def unit_price(food: Food, units: Units | None) -> tuple[float | None, str]:
    """In minor units, and what it is the price of."""
    size = food.pack_size
    weight = Quantity(Fraction(1), "pound") if units == "us" else Quantity(Fraction(100), "gram")
    per = {"gram": weight, "millilitre": Quantity(Fraction(100), "millilitre")}.get(
        size.unit or "", Quantity(Fraction(1), size.unit)
    )
    price = None if food.price is None else float(food.price * per.base().value / size.value)
    return price, str(per)
