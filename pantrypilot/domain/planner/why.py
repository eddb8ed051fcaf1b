"""Why a meal is a good one for its week. Read from the present state, so it is always true."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice
from math import ceil

from pantrypilot.domain.dates import DAY, Week, spoken, weekday
from pantrypilot.domain.household import Lot, Meal
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.meals import leftovers_from, recipe_of, source_of
from pantrypilot.domain.pantry import EXPIRING_DAYS
from pantrypilot.domain.shopping import Line, shopping_list
from pantrypilot.domain.stock import Claim, claims
from pantrypilot.domain.words import counted, listed

MOST_CLAUSES = 2
FEW_MEALS = 3


def rescue_by(kitchen: Kitchen, week: Week) -> date:
    """Food that expires by this day is lost unless the week's meals use it."""
    return max(week.last, kitchen.today + EXPIRING_DAYS * DAY)


def why(kitchen: Kitchen, meal: Meal) -> str:
    """Empty for a meal that is cooked, skipped or out."""
    if meal.status != "planned":
        return ""
    if meal.leftovers_of:
        source = source_of(kitchen, meal)
        return f"leftovers of {_named(source)}" if source else "leftovers"
    if recipe_of(kitchen, meal) is None:
        return "its recipe was deleted"
    if meal.slot.date < kitchen.today:
        return "not yet marked as cooked or skipped"
    lines = _lines_by_meal(kitchen, kitchen.week_of(meal.slot.date)).get(meal.id, [])
    reasons = islice(filter(None, _reasons(kitchen, meal, lines)), MOST_CLAUSES)
    return "; ".join(reasons) or f"needs {counted(len(lines), 'thing')} from the shop"


def _reasons(kitchen: Kitchen, meal: Meal, lines: list[Line]) -> Iterator[str | None]:
    """The most telling first."""
    stocked = _stocked_by_meal(kitchen).get(meal.id, [])
    rescue = _rescue(kitchen, meal, stocked)
    yield rescue
    if later := [other for other in leftovers_from(kitchen, meal) if other.status != "skipped"]:
        yield f"also makes {listed(list(map(_named, later)))}"
    opinion = kitchen.opinion(meal.recipe_id or "")
    if opinion.favorite:
        yield "a favourite"
    elif opinion.rating and opinion.rating > 3:
        yield f"you rated it {opinion.rating} of 5"
    if not lines:
        yield "needs nothing from the shop"
    yield _shared_pack(kitchen, meal, lines)
    if not rescue:
        yield _from_pantry(kitchen, stocked)


def _rescue(kitchen: Kitchen, meal: Meal, stocked: list[Claim]) -> str | None:
    last = rescue_by(kitchen, kitchen.week_of(meal.slot.date))
    at_risk = [
        (lot.expires, kitchen.foods[lot.food].name)
        for claim in stocked
        for lot, _ in claim.taken
        # What was bought for this very week is not being rescued.
        if lot.expires and meal.slot.date <= lot.expires <= last and not _bought_for(lot, meal)
    ]
    if not at_risk:
        return None
    expires, name = min(at_risk)
    return f"uses the {name} expiring {spoken(expires, kitchen.today)}"


def _bought_for(lot: Lot, meal: Meal) -> bool:
    return bool(lot.picked and lot.bought_for and Week(lot.bought_for).holds(meal.slot.date))


def _shared_pack(kitchen: Kitchen, meal: Meal, lines: list[Line]) -> str | None:
    """The dearest share of a pack that it is spared. A fresh one first: the rest would spoil."""
    savings = _saved_by_sharing(kitchen, kitchen.week_of(meal.slot.date))
    shared = [line for line in lines if line.item in savings]
    if not shared:
        return None
    line = max(shared, key=lambda line: savings[line.item])
    others = [other for other in line.meals if other.id != meal.id]
    alike = all(other.slot.mealtime == meal.slot.mealtime for other in others)
    names = [weekday(other.slot.date) if alike else _named(other) for other in others]
    whom = listed(names) if len(names) < FEW_MEALS else counted(len(names), "other meal")
    return f"shares the {line.name} with {whom}"


@derived
def _saved_by_sharing(kitchen: Kitchen, week: Week) -> dict[str, tuple[bool, bool, float]]:
    """The foods that take fewer packs than their meals would apart, each with how telling it is."""
    found = {}
    for line in shopping_list(kitchen, week).lines:
        if line.food and not line.skipped and len(line.needs) > 1:
            size, apart = float(line.food.pack_size.value), defaultdict[str, float](float)
            for claim in line.claims:
                counts = claim.short.unit == line.food.pack_size.unit
                apart[claim.need.meal.id] += float(claim.short.value) / size * counts
            if sum(max(1, ceil(packs - 1e-9)) for packs in apart.values()) > line.packs:
                # Nobody needs telling that seven dinners share a bag of onions.
                few = len(apart) <= FEW_MEALS
                found[line.item] = few, line.food.perishable, (line.price or 1) / len(apart)
    return found


def _from_pantry(kitchen: Kitchen, stocked: list[Claim]) -> str | None:
    """Staples go without saying."""
    foods = {lot.food for claim in stocked for lot, amount in claim.taken if amount}
    dearest = sorted((-(kitchen.foods[f].price or 0), kitchen.foods[f].name) for f in foods)
    return f"uses the {listed([name for _, name in dearest[:2]])} you have" if foods else None


def _named(meal: Meal) -> str:
    return f"{weekday(meal.slot.date)}’s {meal.slot.mealtime}"


@derived
def _lines_by_meal(kitchen: Kitchen, week: Week) -> dict[str, list[Line]]:
    found = defaultdict(list)
    for line in shopping_list(kitchen, week).lines:
        for meal in line.meals:
            found[meal.id].append(line)
    return found


@derived
def _stocked_by_meal(kitchen: Kitchen) -> dict[str, list[Claim]]:
    found = defaultdict(list)
    for made in claims(kitchen).values():
        for claim in made:
            if claim.taken:
                found[claim.need.meal.id].append(claim)
    return found
