"""The cart is what has been picked. Checkout moves it into the pantry and records an order."""

from collections import Counter
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from pantrypilot.domain import limits
from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Bought, CartLine, Extra, Lot, Meal, Order
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.money import share_out
from pantrypilot.domain.pantry import restock
from pantrypilot.domain.shopping import Line, cart_for, shopping_list
from pantrypilot.domain.table import new_id


def packs_in_cart(kitchen: Kitchen, week: Week, item: str) -> int:
    return sum(line.packs for line in cart_for(kitchen, week) if line.item == item)


def set_packs(kitchen: Kitchen, week: Week, item: str, name: str, packs: int) -> Kitchen:
    """Packs are added as today's, and the newest go back first. What was cooked cannot go back."""
    if packs > limits.PACKS:
        raise Refusal(f"The cart takes at most {limits.PACKS} packs of {name}; ask for less.")
    lines = [line for line in cart_for(kitchen, week) if line.item == item]
    more = packs - sum(line.packs for line in lines)
    edited = []
    if more > 0:
        fresh = CartLine(
            new_id(), kitchen.anchor(week), item, name, 0, kitchen.today, kitchen.actor
        )
        same = (x for x in lines if (x.picked, x.added_by) == (fresh.picked, fresh.added_by))
        line = next(same, fresh)
        edited.append(replace(line, packs=line.packs + more))
    for line in reversed(lines):
        if (back := min(-more, line.packs - ceil(line.used))) > 0:
            edited.append(replace(line, packs=line.packs - back))
            more += back
    kept = {line.id: line for line in edited if line.packs}
    return kitchen.changed(cart=kitchen.home.cart.edit(kept, [line.id for line in edited]))


def tick(kitchen: Kitchen, week: Week, lines: list[Line]) -> Kitchen:
    """Puts in the cart what each line still lacks."""
    for line in lines:
        kitchen = set_packs(kitchen, week, line.item, line.name, max(line.packs, line.in_cart))
    return kitchen


def tick_open(kitchen: Kitchen, week: Week) -> Kitchen:
    return tick(kitchen, week, [x for x in shopping_list(kitchen, week).lines if x.open_packs])


def add_growth(kitchen: Kitchen, before: Kitchen, week: Week) -> Kitchen:
    """Puts in the cart just the packs that a week's list has gained since `before`."""
    were_open = {line.item: line.open_packs for line in shopping_list(before, week).lines}
    for line in shopping_list(kitchen, week).lines:
        if (more := line.open_packs - were_open.get(line.item, 0)) > 0:
            kitchen = set_packs(kitchen, week, line.item, line.name, line.in_cart + more)
    return kitchen


def follow_meals(kitchen: Kitchen, before: Kitchen) -> Kitchen:
    """A new start of the week can part meals from their cart. The packs for those go with them."""
    by_choice: Counter[tuple[Week, str]] = Counter()
    for week in cart_weeks(before):
        for line in cart_lines(before, week):
            by_choice[kitchen.week_of(line.cart[-1].anchor), line.item] += _spare(line)
    # A line is anchored no later than its meals, so they can only have moved to the next week.
    for week in cart_weeks(kitchen):
        for line in cart_lines(kitchen, week):
            parted = _spare(line) - by_choice[week, line.item]
            kitchen = _moved(kitchen, line.cart, parted, week.later(1).first)
    return kitchen


def _spare(line: Line) -> int:
    return max(0, line.in_cart - max(line.packs, ceil(line.spoken_for)))


def _moved(kitchen: Kitchen, lines: list[CartLine], packs: int, anchor: date) -> Kitchen:
    """The newest go first. A line that goes whole keeps its id, by which other devices know it."""
    edited = []
    for line in reversed(lines):
        if (going := min(packs, line.packs - ceil(line.used))) == line.packs:
            edited.append(replace(line, anchor=anchor))
        elif going > 0:
            edited.append(replace(line, packs=line.packs - going))
            edited.append(replace(line, id=new_id(), anchor=anchor, packs=going, used=Fraction(0)))
        packs -= going
    if not edited:
        return kitchen
    return kitchen.changed(cart=kitchen.home.cart.edit({line.id: line for line in edited}))


def repacked(kitchen: Kitchen, was: Food) -> Kitchen:
    """What was cooked from the cart is counted in packs, so a new pack size changes the count."""
    share = kitchen.foods[was.id].packs_in(was.pack) or 1
    lines = [line for line in cart_for(kitchen) if line.item == was.id]
    edited = {x.id: replace(x, used=min(x.used * share, Fraction(x.packs))) for x in lines}
    return kitchen.changed(cart=kitchen.home.cart.edit(edited))


def cart_lines(kitchen: Kitchen, week: Week) -> list[Line]:
    return [line for line in shopping_list(kitchen, week).lines if line.cart]


def cart_cost(kitchen: Kitchen, weeks: list[Week]) -> int:
    return sum((x.price or 0) * x.in_cart for week in weeks for x in cart_lines(kitchen, week))


def cart_is_stale(kitchen: Kitchen) -> bool:
    """Whether something picked on an earlier day has still not been checked out."""
    return any(line.picked < kitchen.today for line in cart_for(kitchen))


def cart_weeks(kitchen: Kitchen) -> list[Week]:
    return sorted({kitchen.week_of(line.anchor) for line in kitchen.home.cart.records()})


class Checkout(NamedTuple):
    kitchen: Kitchen
    orders: list[Order]
    stocked: list[Lot]


def check_out(kitchen: Kitchen, weeks: list[Week], paid: int | None = None) -> Checkout:
    """One order for each week. A receipt for several weeks is shared by what each came to."""
    orders, lots, extras = [], [], []
    meals: dict[str, Meal] = {}
    still_wanted: dict[str, Extra] = {}
    for week in weeks:
        picked = cart_lines(kitchen, week)
        bought = tuple(
            Bought(part.id, line.name, part.packs, line.price and line.price * part.packs)
            for line in picked
            for part in line.cart
        )
        gifts = sum(line.gifts_in_cart * (line.price or 0) for line in picked)
        orders.append(Order(new_id(), kitchen.anchor(week), kitchen.today, bought, gifts=gifts))
        for line in picked:
            lots += [lot for part in line.cart if (lot := as_lot(kitchen, part))]
            extras += [extra.id for extra in line.extras]
            still_wanted |= _extras_left(line)
            for meal, _, _ in line.needs[: line.in_cart] if line.food is None else ():
                latest = meals.get(meal.slot.key, meal)
                meals[meal.slot.key] = replace(latest, bought=(*latest.bought, line.item))
    if paid is not None:
        shares = share_out(paid, [order.cost for order in orders])
        orders = [replace(order, paid=share) for order, share in zip(orders, shares, strict=True)]
    home = kitchen.home
    after = restock(kitchen, lots).changed(
        cart=home.cart.edit(drop=[line.id for order in orders for line in order.lines]),
        extras=home.extras.edit(still_wanted, drop=extras),
        plan=home.plan.edit(meals),
        orders=home.orders.edit({order.key: order for order in orders}),
    )
    return Checkout(after, orders, lots)


def _extras_left(line: Line) -> dict[str, Extra]:
    """Of three bags of flour asked for and two bought, one is left. The meals are served first."""
    left = line.exact_packs + line.spoken_for - line.in_cart
    if line.checked or left >= line.extra_packs:
        return {} if line.checked else {extra.id: extra for extra in line.extras}
    return {e.id: replace(e, quantity=line.product.pack.times(left)) for e in line.extras[:1]}


def as_lot(kitchen: Kitchen, line: CartLine) -> Lot | None:
    """What is left of a cart line, as the pantry would hold it. Free text is not stocked."""
    food = kitchen.foods.get(line.item)
    if food is None or line.used >= line.packs:
        return None
    return Lot(
        line.id,
        food.id,
        food.pack.times(line.packs - line.used),
        expires=line.picked + food.keeps_days * DAY if food.keeps_days else None,
        estimated=bool(food.keeps_days),
        frozen=food.aisle == "frozen",
        bought_for=kitchen.week_of(line.anchor).first,
        picked=line.picked,
    )
