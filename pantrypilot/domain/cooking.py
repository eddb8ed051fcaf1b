"""Cooking a meal draws down the pantry, so that nobody has to keep its books."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pantrypilot.domain.amounts import in_unit, sum_text
from pantrypilot.domain.cart import as_lot
from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.household import Lot, Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import serving_of
from pantrypilot.domain.pantry import restock
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.shopping import cart_for
from pantrypilot.domain.stock import Claim, Need, claims_for, last_day, needs_of, unsettled

# How long a cooked meal remembers what it took. Five years of that would fill the storage.
_TAKE_BACK_DAYS = 7


def cook(kitchen: Kitchen, meal: Meal) -> Kitchen:
    """Takes from the pantry, then from the cart. What neither has was evidently there anyway."""
    needs = needs_of(kitchen, meal) if meal.to_cook else []
    # What an unsettled meal holds is taken last, as that meal cannot use what was bought since.
    _, spare, lacking = _draw(_draw(kitchen, _held_before(kitchen, meal, needs)).kitchen, needs)
    kitchen, held, _ = _draw(_shift_all(kitchen, spare, -1), lacking)
    took: dict[str, Lot] = {}
    for part in spare + held:
        took[part.id] = _plus(kitchen, took[part.id], part, 1) if part.id in took else part
    served = serving_of(kitchen, meal)
    cooked = replace(meal, status="cooked", served=served, took=tuple(took.values()))
    older = kitchen.meals(kitchen.today - 62 * DAY, kitchen.today - _TAKE_BACK_DAYS * DAY)
    forgetful = {old.slot.key: replace(old, took=()) for old in older if old.took}
    return kitchen.changed(plan=kitchen.home.plan.edit(forgetful | {meal.slot.key: cooked}))


def use_up(kitchen: Kitchen, claims: list[Claim]) -> Kitchen:
    """Takes from the pantry what it had set aside for these."""
    return _shift_all(kitchen, [p for claim in claims for p in _from_pantry(kitchen, claim)], -1)


def uncook(kitchen: Kitchen, meal: Meal) -> tuple[Kitchen, Meal]:
    """Puts back what a meal took, when it turns out not to have been cooked."""
    kitchen = _shift_all(kitchen, meal.took, 1)
    served = None if kitchen.recipe(meal.recipe_id) else meal.served
    return kitchen, replace(meal, status="planned", served=served, took=())


def taken(kitchen: Kitchen, meal: Meal) -> dict[str, str]:
    """What a meal took, by the food's name, in the recipe's measures rather than the pack's."""
    written = {need.use.food: need.quantity for need in needs_of(kitchen, meal) if need.quantity}
    amounts = defaultdict(list)
    for lot in meal.took:
        if lot.quantity:
            measured = kitchen.foods[lot.food].measure(lot.quantity)
            amounts[lot.food].append((written.get(lot.food, lot.quantity), measured))
    return {
        kitchen.foods[key].name: sum_text(kitchen.foods[key], parts, kitchen.settings.units)
        for key, parts in amounts.items()
    }


class _Drawn(NamedTuple):
    kitchen: Kitchen
    #: What left each lot or cart line, under its id.
    parts: list[Lot]
    lacking: list[Need]


def _held_before(kitchen: Kitchen, meal: Meal, needs: list[Need]) -> list[Need]:
    """What earlier meals that are still unsettled need of the same foods."""
    foods = {need.use.food for need in needs}
    earlier = [other for other in unsettled(kitchen) if other.slot.order < meal.slot.order]
    return [n for other in earlier for n in needs_of(kitchen, other) if n.use.food in foods]


def _draw(kitchen: Kitchen, needs: list[Need]) -> _Drawn:
    """Meets needs that are in date order. A meal cooked early takes what is good today."""
    meals = {need.meal.id: need.meal for need in needs}
    days = {key: Slot(min(meal.slot.date, kitchen.today)) for key, meal in meals.items()}
    dated = [need._replace(meal=replace(need.meal, slot=days[need.meal.id])) for need in needs]
    parts, lacking = [], []
    for food_id, food_claims in claims_for(kitchen, dated).items():
        food = kitchen.foods[food_id]
        for claim in food_claims:
            meal = meals[claim.need.meal.id]
            picked = _from_cart(kitchen, claim, kitchen.week_of(meal.slot.date))
            short = claim.short.value - sum(
                food.measure(p.quantity).value for p in picked if p.quantity
            )
            if short:
                lacking.append(Need(meal, claim.need.use, Quantity(short, claim.short.unit)))
            drawn = _from_pantry(kitchen, claim) + picked
            kitchen = _shift_all(kitchen, drawn, -1)
            parts += drawn
    return _Drawn(kitchen, parts, lacking)


def _from_pantry(kitchen: Kitchen, claim: Claim) -> list[Lot]:
    return [
        replace(lot, quantity=in_unit(kitchen.foods[lot.food], amount, lot.quantity.unit))
        for lot, amount in claim.taken
        if amount and lot.quantity
    ]


def _from_cart(kitchen: Kitchen, claim: Claim, its_week: Week) -> list[Lot]:
    food = kitchen.foods[claim.need.use.food or ""]
    short = food.packs_in(claim.short) or 0
    day, parts = claim.need.meal.slot.date, []
    for line in sorted(cart_for(kitchen), key=lambda line: not its_week.holds(line.anchor)):
        lot = as_lot(kitchen, line) if short and line.item == food.id else None
        if lot and line.picked <= day <= last_day(lot):
            packs = min(short, line.packs - line.used)
            parts.append(replace(lot, quantity=food.pack.times(packs)))
            short -= packs
    return parts


def _shift_all(kitchen: Kitchen, parts: Iterable[Lot], sign: int) -> Kitchen:
    for part in parts:
        kitchen = _shift(kitchen, part, sign)
    return kitchen


def _shift(kitchen: Kitchen, part: Lot, sign: int) -> Kitchen:
    """Takes a part from, or gives it back to, the cart line or lot with its id."""
    if (line := kitchen.home.cart.get(part.id)) and part.quantity:
        packs = kitchen.foods[part.food].packs_in(part.quantity) or Fraction(0)
        used = replace(line, used=max(Fraction(0), line.used - sign * packs))
        return kitchen.changed(cart=kitchen.home.cart.edit({line.id: used}))
    lot = kitchen.home.pantry.get(part.id)
    changed = _plus(kitchen, lot, part, sign) if lot else part
    gone = changed.quantity and changed.quantity.value <= 0
    return restock(kitchen, drop=[changed]) if gone else restock(kitchen, [changed])


def _plus(kitchen: Kitchen, lot: Lot, part: Lot, sign: int) -> Lot:
    if not (lot.quantity and part.quantity):
        return lot
    food = kitchen.foods[lot.food]
    have, change = food.measure(lot.quantity), food.measure(part.quantity)
    if have.unit != change.unit:
        return lot
    total = have._replace(value=have.value + sign * change.value)
    return replace(lot, quantity=in_unit(food, total, lot.quantity.unit))
