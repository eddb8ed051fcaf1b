"""Stocking the pantry, and what needs attention in it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from pantrypilot.domain import limits
from pantrypilot.domain.amounts import in_unit
from pantrypilot.domain.dates import DAY, WEEKDAYS
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Household, Lot, Meal, Settings
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.shop import foods_called
from pantrypilot.domain.stock import claims, lots_by_food
from pantrypilot.domain.table import new_id

EXPIRING_DAYS = 3
# USDA FoodKeeper's freezer times run from one month to a year; most are at least this.
FROZEN_DAYS = 90
THAWED_DAYS = 2
USUAL_STAPLES = ("salt", "black-pepper", "vegetable-oil")
# The same ids on every device, so that a hand-over can say "we are out of oil" to a new one.
FIRST_LOTS = {food: Lot(food, food) for food in USUAL_STAPLES}


def new_household(today: date) -> Household:
    """Its week starts today, so that a first plan covers seven days."""
    settings = Settings(week_start=WEEKDAYS[today.weekday()])
    return Household(settings, pantry=Household().pantry.edit(FIRST_LOTS))


def new_lot(
    kitchen: Kitchen, food: Food, quantity: Quantity | None = None, in_freezer: bool = False
) -> Lot:
    """A lot entered by hand. A perishable gets an expiry, and one pack if no amount is given."""
    lot = Lot(new_id(), food.id, quantity and _countable(food, quantity))
    if food.perishable and food.keeps_days:
        lot = replace(
            lot,
            quantity=lot.quantity or food.pack,
            guessed=quantity is None,
            expires=kitchen.today + food.keeps_days * DAY,
            estimated=True,
            bought_for=kitchen.this_week.first,
        )
    return frozen(lot, kitchen.today) if in_freezer else lot


def _countable(food: Food, quantity: Quantity) -> Quantity:
    """On a shelf, unlike in a recipe, "6 pcs" of eggs is six eggs and "3" of beans three cans."""
    if quantity.unit in (None, "piece") and food.packs_in(quantity) is None:
        return Quantity(quantity.value, "can" if food.aisle == "canned" else None)
    return quantity


def recounted(food: Food, lots: list[Lot], quantity: Quantity) -> list[Lot]:
    """Lots, earliest expiry first, made to total an amount. What is gone was the oldest."""
    kept: list[Lot] = []
    quantity = _countable(food, quantity)
    left = food.measure(quantity)
    while len(lots) > 1 and (newest := lots[-1].quantity):
        size = food.measure(newest)
        if size.unit != left.unit or size.value >= left.value:
            break
        kept.insert(0, lots[-1])
        lots, left = lots[:-1], Quantity(left.value - size.value, left.unit)
    rest = in_unit(food, left, quantity.unit)
    return [replace(lots[-1], quantity=rest, guessed=False), *kept]


def frozen(lot: Lot, today: date) -> Lot:
    """Freezing extends a lot's life, but does not bring back one that has already expired."""
    if lot.frozen or lot.expires is None or lot.expires < today:
        return replace(lot, frozen=True)
    expires = max(lot.expires, today + FROZEN_DAYS * DAY)
    return replace(lot, frozen=True, expires=expires, estimated=True)


def thawed(food: Food, lot: Lot, today: date) -> Lot:
    """It keeps as it would have fresh. What is sold frozen is soon to be eaten."""
    if not lot.frozen or lot.expires is None:
        return replace(lot, frozen=False)
    days = food.keeps_days if food.keeps_days and food.aisle != "frozen" else THAWED_DAYS
    expires = min(lot.expires, today + days * DAY)
    return replace(lot, frozen=False, expires=expires, estimated=True, bought_for=None)


def restock(kitchen: Kitchen, put: Iterable[Lot] = (), drop: Iterable[Lot] = ()) -> Kitchen:
    """Every change to the pantry goes through here."""
    before = kitchen.home.pantry
    pantry = before.edit({lot.id: lot for lot in put}, [lot.id for lot in drop])
    if len(pantry) > max(limits.LOTS, len(before)):
        raise Refusal(f"The pantry holds at most {limits.LOTS:,} lots; remove some first.")
    return kitchen.changed(pantry=pantry)


def lots_matching(kitchen: Kitchen, query: str) -> list[Lot]:
    """By name, and of one food the earliest expiry first."""
    lots = lots_by_food(kitchen)
    return [lot for food in foods_called(kitchen.foods, query) for lot in lots.get(food.id, ())]


def days_left(kitchen: Kitchen, lot: Lot) -> int | None:
    return (lot.expires - kitchen.today).days if lot.expires else None


def expiring(kitchen: Kitchen, within_days: int = EXPIRING_DAYS) -> list[Lot]:
    """Soonest first."""
    return _dated(kitchen, kitchen.today, kitchen.today + within_days * DAY)


def expired(kitchen: Kitchen) -> list[Lot]:
    return _dated(kitchen, date.min, kitchen.today - DAY)


def _dated(kitchen: Kitchen, first: date, last: date) -> list[Lot]:
    lots = [x for x in kitchen.home.pantry.records() if x.expires and first <= x.expires <= last]
    return sorted(lots, key=lambda lot: (lot.expires, lot.food))


class Promise(NamedTuple):
    """A lot, and a meal still to come that counts on it."""

    lot: Lot
    meal: Meal


@derived
def promises(kitchen: Kitchen) -> list[Promise]:
    made = {
        (lot.id, claim.need.meal.id): Promise(lot, claim.need.meal)
        for food_claims in claims(kitchen).values()
        for claim in food_claims
        for lot, _ in claim.taken
        if claim.need.meal.slot.date >= kitchen.today
    }
    return sorted(made.values(), key=lambda promise: (promise.meal.slot.order, promise.lot.food))


def at_risk(kitchen: Kitchen) -> list[Promise]:
    """Lots whose estimated expiry comes before the meal they were bought for."""
    return [p for p in promises(kitchen) if p.lot.expires and p.lot.expires < p.meal.slot.date]


def to_freeze(kitchen: Kitchen) -> list[Promise]:
    """Those at risk that freezing would still save, each with its first meal."""
    first: dict[str, Promise] = {}
    for promise in at_risk(kitchen):
        lot = promise.lot
        if (
            kitchen.foods[lot.food].freezes
            and not lot.frozen
            and (days_left(kitchen, lot) or 0) >= 0
        ):
            first.setdefault(lot.id, promise)
    return list(first.values())


def to_thaw(kitchen: Kitchen) -> list[Promise]:
    """What is in the freezer, or was marked to go there, for today's and tomorrow's meals."""
    marked = set(at_risk(kitchen))
    return [
        promise
        for promise in promises(kitchen)
        if promise.meal.slot.date <= kitchen.today + DAY
        and (food := kitchen.foods[promise.lot.food]).perishable
        and (promise.lot.frozen or (promise in marked and food.freezes))
    ]
