"""Who gets a lot: gifts first, then meals in date order, earliest expiry first, each gram once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from pantrypilot.domain.dates import DAY
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Lot, Meal, Present, Slot
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.meals import batch, recipe_of
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Use

# A meal that nobody marked cooked or skipped keeps its food this long, and is then let go.
UNSETTLED_DAYS = 28


class Need(NamedTuple):
    """One ingredient of one meal, scaled to what is cooked."""

    meal: Meal
    use: Use
    #: None for "to taste".
    quantity: Quantity | None


@dataclass
class Claim:
    """How the pantry meets a need."""

    need: Need
    #: What is still lacking, in `Food.measure`. Zero of it, when only "some" is needed.
    short: Quantity
    covered: bool = False
    #: The lots it draws on, each with how much; None where that cannot be counted.
    taken: list[tuple[Lot, Quantity | None]] = field(default_factory=list)


def last_day(lot: Lot) -> date:
    """The last day a meal may count on a lot. An estimate only warns in the week it is for."""
    if lot.expires and lot.estimated and lot.bought_for:
        return max(lot.expires, lot.bought_for + 6 * DAY)
    return lot.expires or date.max


@derived
def lots_by_food(kitchen: Kitchen) -> dict[str, list[Lot]]:
    """Each food's lots, earliest expiry first."""
    found: dict[str, list[Lot]] = {}
    for lot in kitchen.home.pantry.records():
        found.setdefault(lot.food, []).append(lot)
    for lots in found.values():
        if len(lots) > 1:
            lots.sort(key=lambda lot: (last_day(lot), lot.expires or date.max, lot.id))
    return found


def is_held(kitchen: Kitchen, present: Present) -> bool:
    return present.status == "held" and kitchen.now.timestamp() < present.held_until


def gift_claims(kitchen: Kitchen) -> dict[str, list[Claim]]:
    """By the present's id. A gift claims stock as a meal would, with that same id."""
    return _set_aside(kitchen)[0]


def free_lots(kitchen: Kitchen) -> dict[str, list[Lot]]:
    """`lots_by_food`, less what gifts have set aside. This is all that meals may count on."""
    return _set_aside(kitchen)[1]


@derived
def _set_aside(kitchen: Kitchen) -> tuple[dict[str, list[Claim]], dict[str, list[Lot]]]:
    oldest = kitchen.today - UNSETTLED_DAYS * DAY
    presents = [
        p
        for p in kitchen.home.presents.records()
        if is_held(kitchen, p) or (p.status == "confirmed" and (p.give_on or oldest) >= oldest)
    ]
    made: dict[str, list[Claim]] = {}
    free = dict(lots_by_food(kitchen))
    for present in sorted(presents, key=lambda p: (p.status == "held", p.start)):
        making = Meal(present.id, Slot(present.start), None, present.name, 1)
        made[present.id] = []
        for food_id, quantity in present.parts:
            # A site may have withdrawn one of its own products since.
            if food := kitchen.foods.get(food_id):
                lots = free.pop(food_id, [])
                usable = [lot for lot in lots if _serves_gift(lot, present, kitchen.today)]
                need = Need(making, Use(0, food.name, food_id), quantity)
                [claim] = allot(food, usable, [need], present.start)
                made[present.id].append(claim)
                if left := _without(food, lots, claim):
                    free[food_id] = left
    return made, free


def _serves_gift(lot: Lot, present: Present, today: date) -> bool:
    day = max(present.start, today)
    if present.status == "confirmed" and lot.picked and lot.picked >= present.chosen:
        # Bought from a list that had the gift on it, or else for meals alone. Either way a
        # finished list must not open again.
        return not lot.bought_for or present.start - 6 * DAY <= lot.bought_for <= day
    return day <= last_day(lot)


def _without(food: Food, lots: list[Lot], claim: Claim) -> list[Lot]:
    taken = {lot.id: amount.value for lot, amount in claim.taken if amount}
    left = []
    for lot in lots:
        if lot.quantity is None or lot.id not in taken:
            left.append(lot)
        elif share := 1 - taken[lot.id] / food.measure(lot.quantity).value:
            left.append(replace(lot, quantity=lot.quantity.times(share)))
    return left


def needs_of(kitchen: Kitchen, meal: Meal) -> list[Need]:
    recipe = recipe_of(kitchen, meal)
    if recipe is None:
        return []
    servings, per = batch(kitchen, meal), recipe.servings * PARTS
    needs = []
    for use in recipe.uses:
        quantity = Quantity(Fraction(use.parts * servings, per), use.unit)
        food = kitchen.foods[use.food] if use.food else None
        if food and food.part_of:
            food, quantity = kitchen.foods.to_buy(food.id, quantity)
            use = use._replace(food=food.id)
        if use.role != "mentioned" and (food is None or food.bought):
            needs.append(Need(meal, use, quantity if use.parts else None))
    return needs


@derived
def open_needs(kitchen: Kitchen) -> list[Need]:
    """What every meal still to be cooked or settled calls for, in date order."""
    meals = kitchen.meals(kitchen.today - UNSETTLED_DAYS * DAY)
    return [need for meal in meals if meal.to_cook for need in needs_of(kitchen, meal)]


def unsettled(kitchen: Kitchen) -> list[Meal]:
    """Past meals that were never marked cooked or skipped."""
    past = kitchen.meals(kitchen.today - UNSETTLED_DAYS * DAY, kitchen.today - DAY)
    return [meal for meal in past if meal.to_cook]


@derived
def claims(kitchen: Kitchen) -> dict[str, list[Claim]]:
    """By food, across all planned weeks."""
    return claims_for(kitchen, open_needs(kitchen))


def claims_for(kitchen: Kitchen, needs: Iterable[Need]) -> dict[str, list[Claim]]:
    by_food = defaultdict(list)
    for need in needs:
        bought = any(map(need.use.is_called, need.meal.bought))
        if need.use.food and need.use.role == "needed" and not bought:
            by_food[need.use.food].append(need)
    lots = free_lots(kitchen)
    return {
        food_id: allot(kitchen.foods[food_id], lots.get(food_id, []), wanted, kitchen.today)
        for food_id, wanted in by_food.items()
    }


def allot(food: Food, lots: list[Lot], needs: list[Need], today: date) -> list[Claim]:
    """Shares one food's lots, earliest expiry first, among its needs, which are in date order."""
    some = Quantity(Fraction(0), food.pack_size.unit)
    made = [Claim(need, food.measure(need.quantity) if need.quantity else some) for need in needs]
    left = {lot.id: food.measure(lot.quantity) for lot in lots if lot.quantity}
    # What was bought ahead serves its own week first, or a finished list would open again.
    for borrowing in (False, True):
        for claim in made:
            day = claim.need.meal.slot.date
            for lot in lots:
                if claim.covered:
                    break
                if bought_ahead(lot, day) == borrowing and _at_hand(lot, day, today):
                    _take(claim, lot, left)
    for claim in made:
        if not claim.covered:
            _take_on_trust(claim, food, lots, left, today)
    return made


def bought_ahead(lot: Lot, day: date) -> bool:
    return bool(lot.picked and lot.bought_for and day < lot.bought_for)


def _at_hand(lot: Lot, day: date, today: date) -> bool:
    return day <= last_day(lot) and not (day < today and lot.picked and day < lot.picked)


def _take(claim: Claim, lot: Lot, left: dict[str, Quantity]) -> None:
    stock, short = left.get(lot.id), claim.short
    if stock is None or not short.value:
        claim.taken.append((lot, None))
        claim.short, claim.covered = short.times(0), True
    elif stock.value and stock.unit == short.unit:
        amount = min(stock.value, short.value)
        left[lot.id] = Quantity(stock.value - amount, stock.unit)
        claim.taken.append((lot, Quantity(amount, stock.unit)))
        claim.short, claim.covered = (
            Quantity(short.value - amount, short.unit),
            amount == short.value,
        )


def _take_on_trust(
    claim: Claim, food: Food, lots: list[Lot], left: dict[str, Quantity], today: date
) -> None:
    """Two yoghurts against a 500 g tub, with no piece weight: we only know there is some."""
    if claim.short.unit == food.pack_size.unit:
        return
    for lot in lots:
        other_measure = lot.id in left and left[lot.id].unit != claim.short.unit
        if other_measure and _at_hand(lot, claim.need.meal.slot.date, today):
            claim.taken.append((lot, None))
            claim.short, claim.covered = claim.short.times(0), True
            return
