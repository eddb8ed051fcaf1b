"""Finding and ranking recipes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Literal

from pantrypilot.domain.diet import RESTRICTIONS, Diet, diet_check
from pantrypilot.domain.facts import Facts
from pantrypilot.domain.food import Foods
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.pantry import EXPIRING_DAYS, days_left
from pantrypilot.domain.stock import free_lots, last_day
from pantrypilot.domain.words import phrase, words

Order = Literal[
    "relevance", "pantryMatch", "expiringSoon", "cost", "prepTime", "calories", "protein", "rating"
]

QUICK_MINUTES = 30
# Of one serving, at US prices.
BUDGET_CENTS = 200
COMPUTED_TAGS = (*RESTRICTIONS, "quick", "budget")


@dataclass(frozen=True)
class Filters:
    tags: tuple[str, ...] = ()
    max_minutes: float | None = None
    max_calories: float | None = None
    min_protein: float | None = None
    max_protein: float | None = None
    #: Read as the avoid list is.
    without: tuple[str, ...] = ()


def passing(kitchen: Kitchen, filters: Filters, found: list[Facts]) -> list[Facts]:
    """Those that are known to meet every filter: an unknown time is not a short one."""
    diets = [tag for tag in filters.tags if tag in RESTRICTIONS]
    if diets or filters.without:
        check = diet_check(Diet().tightened(diets, filters.without), kitchen.foods)
        found = list(filter(check.allows, found))
    for tag in set(filters.tags).difference(COMPUTED_TAGS):
        found = [f for f in found if phrase(tag) in map(phrase, f.recipe.tags)]
    if "budget" in filters.tags:
        most = BUDGET_CENTS * (kitchen.price_factor or 1)
        found = [f for f in found if f.cost <= most and not f.partial_cost]
    for minutes in (filters.max_minutes, QUICK_MINUTES if "quick" in filters.tags else None):
        if minutes is not None:
            found = [f for f in found if (f.recipe.minutes or inf) <= minutes]
    if (calories := filters.max_calories) is not None:
        found = [f for f in found if f.nutrients.calories <= calories and not f.partial_nutrition]
    if (least := filters.min_protein) is not None:
        found = [f for f in found if f.nutrients.protein >= least]
    if (protein := filters.max_protein) is not None:
        found = [f for f in found if f.nutrients.protein <= protein and not f.partial_nutrition]
    return found


def tags_of(kitchen: Kitchen, facts: Facts) -> list[str]:
    """The computed tags that hold, then its own. A recipe's own diet labels are not believed."""
    computed = [tag for tag in COMPUTED_TAGS if passing(kitchen, Filters((tag,)), [facts])]
    return computed + [tag for tag in facts.recipe.tags if not computed_tag(tag)]


def computed_tag(text: str) -> str | None:
    """The computed tag that a text spells, as "Gluten-free" spells glutenFree."""
    squashed = "".join(words(text))
    return next((tag for tag in COMPUTED_TAGS if tag.lower() == squashed), None)


@derived
def all_facts(kitchen: Kitchen) -> list[Facts]:
    return list(map(kitchen.facts, kitchen.recipes))


def search(
    kitchen: Kitchen, query: str, filters: Filters, respect_diet: bool, order: Order
) -> list[Facts]:
    found = all_facts(kitchen)
    if respect_diet:
        found = list(filter(kitchen.diet.allows, found))
    found = passing(kitchen, filters, found)
    terms = re.sub(r"\b(gluten|dairy|nut) free\b", r"\1free", phrase(query)).split()
    for term in terms:
        found = _mentioning(kitchen, term, found)
    if order == "relevance":
        # The best matches first; among equals, what the household likes.
        return sorted(
            found, key=lambda f: (-_in_name(f, terms), -liking(kitchen, f), f.recipe.name)
        )
    return sorted(sorted(found, key=lambda f: f.recipe.name), key=_ranking(kitchen, order))


def _mentioning(kitchen: Kitchen, term: str, found: list[Facts]) -> list[Facts]:
    """A word of the query starts a word of the name or tags, or is a word of an ingredient."""
    if tag := computed_tag(term):
        return passing(kitchen, Filters((tag,)), found)
    foods = _foods_called(kitchen.foods, term)
    parts = {food for food in foods if kitchen.foods[food].part_of}
    # A finished word is not taken for the start of another: "egg" does not find eggplant.
    start = f" {term} " if foods else f" {term}"
    return [
        f
        for f in found
        if not foods.isdisjoint(f.packs)
        or not parts.isdisjoint(f.foods)
        or start in _searchable(f.recipe.name, f.recipe.tags, f.unrecognised)
    ]


@lru_cache(maxsize=32)
def _foods_called(foods: Foods, term: str) -> frozenset[str]:
    exact = foods.phrases.get(term)
    named = {food.id for food in foods.values() if f" {term} " in f" {phrase(food.name)} "}
    return frozenset(named | {exact} if exact else named)


@lru_cache(maxsize=4_096)
def _searchable(name: str, tags: tuple[str, ...], unrecognised: tuple[str, ...]) -> str:
    return f" {' '.join(map(phrase, (name, *tags, *unrecognised)))} "


def _in_name(facts: Facts, terms: list[str]) -> int:
    return sum([f" {term}" in f" {phrase(facts.recipe.name)}" for term in terms]) if terms else 0


def _ranking(kitchen: Kitchen, order: Order) -> Callable[[Facts], tuple[float, ...]]:
    """Smallest first. A figure that is only partly known never ranks as a low one."""
    rankings: dict[Order, Callable[[Facts], tuple[float, ...]]] = {
        "pantryMatch": lambda f: (len(missing(kitchen, f)), -len(f.packs)),
        "expiringSoon": lambda f: (-rescued(kitchen, f), len(missing(kitchen, f))),
        "cost": lambda f: (f.partial_cost, f.cost),
        "prepTime": lambda f: (f.recipe.minutes or inf,),
        "calories": lambda f: (f.partial_nutrition, f.nutrients.calories),
        "protein": lambda f: (-f.nutrients.protein,),
        "rating": lambda f: (-(kitchen.opinion(f.recipe.id).rating or 0), -liking(kitchen, f)),
    }
    return rankings[order]


def liking(kitchen: Kitchen, facts: Facts) -> int:
    """From -2 to 4; 0 for a recipe that nobody has an opinion of."""
    opinion = kitchen.opinions.get(facts.recipe.id)
    return (opinion.rating or 3) - 3 + 2 * opinion.favorite if opinion else 0


def missing(kitchen: Kitchen, facts: Facts) -> list[str]:
    """The foods and unrecognised names that the pantry lacks, to cook it today."""
    have, servings = _packs_in_stock(kitchen), kitchen.settings.servings - 1e-9
    lacking = [food for food, packs in facts.packs.items() if have.get(food, -1) < packs * servings]
    return [*lacking, *facts.unrecognised]


def expiring_in(kitchen: Kitchen, facts: Facts) -> list[str]:
    """The foods about to expire that it calls for."""
    expiring = _packs_in_stock(kitchen, EXPIRING_DAYS)
    return [food for food in facts.packs if food in expiring]


def rescued(kitchen: Kitchen, facts: Facts) -> float:
    """The value of the food about to expire that cooking it would use."""
    expiring, servings = _packs_in_stock(kitchen, EXPIRING_DAYS), kitchen.settings.servings
    return sum(
        min(expiring[food], facts.packs[food] * servings) * (kitchen.foods[food].price or 100)
        for food in expiring.keys() & facts.packs.keys()
    )


@derived
def _packs_in_stock(kitchen: Kitchen, expiring_within: int | None = None) -> dict[str, float]:
    have: dict[str, float] = {}
    for food_id, lots in free_lots(kitchen).items():
        for lot in lots:
            left = days_left(kitchen, lot)
            if expiring_within is not None and (left is None or not 0 <= left <= expiring_within):
                continue
            if last_day(lot) >= kitchen.today:
                packs = (
                    (kitchen.foods[food_id].packs_in(lot.quantity) or 0) if lot.quantity else inf
                )
                have[food_id] = have.get(food_id, 0) + float(packs)
    return have
