"""Why a meal is a good one for its week. Read from the present state, so it is always true."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice

from pantrypilot.domain.dates import DAY, Week, spoken
from pantrypilot.domain.household import Meal
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.meals import leftovers_from, recipe_of, source_of
from pantrypilot.domain.pantry import EXPIRING_DAYS
from pantrypilot.domain.shopping import Line, shopping_list
from pantrypilot.domain.stock import Claim, claims
from pantrypilot.domain.words import counted, listed

MOST_CLAUSES = 2


def rescue_by(kitchen: Kitchen, week: Week) -> date:
    """Food that expires by this day is lost unless the week's meals use it."""
    return max(week.last, kitchen.today + EXPIRING_DAYS * DAY)


def why(kitchen: Kitchen, meal: Meal) -> str:
    """Empty for a meal that is cooked, skipped or out."""
    if meal.status != "planned":
        return ""
    if meal.leftovers_of:
        source = source_of(kitchen, meal)
        return f"leftovers of {_named(kitchen, source, meal)}" if source else "leftovers"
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
    yield _rescue(kitchen, meal, stocked)
    if later := [other for other in leftovers_from(kitchen, meal) if other.status != "skipped"]:
        yield f"also makes {listed([_named(kitchen, other, meal) for other in later])}"
    opinion = kitchen.opinion(meal.recipe_id or "")
    if opinion.favorite:
        yield "a favourite"
    elif opinion.rating and opinion.rating > 3:
        yield f"you rated it {opinion.rating} of 5"
    if not lines:
        yield "needs nothing from the shop"
    yield _shared_pack(kitchen, meal, lines)
    yield _from_pantry(kitchen, stocked)


def _rescue(kitchen: Kitchen, meal: Meal, stocked: list[Claim]) -> str | None:
    last = rescue_by(kitchen, kitchen.week_of(meal.slot.date))
    at_risk = [
        (lot.expires, kitchen.foods[lot.food].name)
        for claim in stocked
        for lot, _ in claim.taken
        if lot.expires and meal.slot.date <= lot.expires <= last
    ]
    if not at_risk:
        return None
    expires, name = min(at_risk)
    return f"uses the {name} expiring {spoken(expires, kitchen.today)}"


def _shared_pack(kitchen: Kitchen, meal: Meal, lines: list[Line]) -> str | None:
    """Only where sharing saves a pack. A fresh one matters most, as the rest would spoil."""
    shared = [
        (line.food.perishable, line.price or 0, line.name, line)
        for line in lines
        if line.food and not line.skipped and len(line.needs) > 1
    ]
    for *_, line in sorted(shared, key=lambda entry: entry[:3], reverse=True):
        others = [other for other in line.meals if other.id != meal.id]
        if others and _saves_a_pack(line):
            names = [_named(kitchen, other, meal, briefly=True) for other in others]
            whom = listed(names) if len(names) < 3 else counted(len(names), "other meal")
            return f"shares the {line.name} with {whom}"
    return None


def _saves_a_pack(line: Line) -> bool:
    return line.packs <= len(line.meals) - 1 or any(
        line.food and claim.short.value % line.food.pack_size.value for claim in line.claims
    )


def _from_pantry(kitchen: Kitchen, stocked: list[Claim]) -> str | None:
    """Staples go without saying."""
    foods = {lot.food for claim in stocked for lot, amount in claim.taken if amount}
    dearest = sorted((-(kitchen.foods[f].price or 0), kitchen.foods[f].name) for f in foods)
    return f"uses the {listed([name for _, name in dearest[:2]])} you have" if foods else None


def _named(kitchen: Kitchen, other: Meal, beside: Meal, briefly: bool = False) -> str:
    day = spoken(other.slot.date, kitchen.today)
    alike = other.slot.mealtime == beside.slot.mealtime
    return day if briefly and alike else f"{day}’s {other.slot.mealtime}"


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
