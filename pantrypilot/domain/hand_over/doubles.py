"""What was entered on both devices is counted once.

These are ordinary edits, made after a merge, so they travel back like any other. Which of two
entries stays depends on the entries alone, so two devices that do this at once agree.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from pantrypilot.domain.hand_over.marks import HandOver, Key, Kind, by_id, with_records
from pantrypilot.domain.household import CartLine, Order
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.shopping import extras_for
from pantrypilot.domain.words import phrase


class Purchase(NamedTuple):
    """Packs of one thing. They keep one id from the cart to the order and the pantry."""

    id: str
    name: str
    packs: int
    #: None while they are in the cart.
    order: Order | None = None


class Double(NamedTuple):
    """One device's record of buying something, and the other's."""

    kept: list[Purchase]
    dropped: list[Purchase]


def same_purchases(merged: Kitchen) -> list[Double]:
    """Cart lines that both devices checked out, or that one did while the other changed them."""
    found = _grouped(_purchases(merged), lambda purchase: purchase.id)
    ranked = [sorted(([p] for p in each), key=_merit) for each in found.values() if len(each) > 1]
    return [Double(accounts[-1], other) for accounts in ranked for other in accounts[:-1]]


def like_purchases(before: Kitchen, merged: Kitchen, incoming: HandOver) -> list[Double]:
    """Things that each device ticked for the week, without knowing that the other had."""
    ours = {purchase.id for purchase in _purchases(before)}
    sent = _listed(incoming.records("cart").values(), incoming.records("orders").values())
    theirs = {purchase.id for purchase in sent}
    cart = [line for line in merged.home.cart.records() if incoming.week.holds(line.anchor)]
    orders = [order for order in merged.home.orders.records() if incoming.week.holds(order.anchor)]
    doubles = []
    for each in _grouped(_listed(cart, orders), lambda p: phrase(p.name) or p.name).values():
        here = [p for p in each if p.id in ours and p.id not in theirs]
        there = [p for p in each if p.id in theirs and p.id not in ours]
        if here and there:
            doubles.append(Double(*sorted((here, there), key=_merit, reverse=True)))
    return doubles


def like_entries(before: Kitchen, merged: Kitchen, incoming: HandOver) -> dict[Key, Any]:
    """Of each extra, skip and lot that was typed in on both devices, the one to drop."""
    week, home = incoming.week, merged.home
    typed: dict[Kind, dict[Hashable, list[Any]]] = {
        "extras": _grouped(extras_for(merged, week), lambda extra: extra.item),
        "skips": _grouped(
            (s for s in home.skips.records() if week.holds(s.anchor)), lambda s: s.item
        ),
        "pantry": _grouped(
            (lot for lot in home.pantry.records() if not lot.picked),
            lambda lot: (lot.food, lot.quantity and merged.foods[lot.food].measure(lot.quantity)),
        ),
    }

    def unknown_there(key: Key) -> bool:
        left_out = incoming.partial and key.kind == "pantry" and str(key) in before.home.marks
        return key not in incoming.versions and not left_out

    spare = {}
    for kind, groups in typed.items():
        for each in groups.values():
            here = [x for x in each if unknown_there(Key(kind, x.id))]
            there = [x for x in each if x.id not in by_id(before, kind)]
            for pair in zip(here, there, strict=False):
                second = max(pair, key=lambda record: record.id)
                spare[Key(kind, second.id)] = second
    return spare


def counted_once(kitchen: Kitchen, doubles: list[Double]) -> Kitchen:
    for kept, dropped in doubles:
        eaten = max(_eaten(kitchen, kept), _eaten(kitchen, dropped))
        for purchase in dropped:
            kitchen = _without(kitchen, purchase, lot_too=purchase.id not in {p.id for p in kept})
        for purchase in kept:
            kitchen = _eat(kitchen, purchase, eaten - _eaten(kitchen, kept))
    return kitchen


def _purchases(kitchen: Kitchen) -> list[Purchase]:
    return _listed(kitchen.home.cart.records(), kitchen.home.orders.records())


def _listed(cart: Iterable[CartLine], orders: Iterable[Order]) -> list[Purchase]:
    picked = [Purchase(line.id, line.name, line.packs) for line in cart]
    return picked + [Purchase(x.id, x.name, x.packs, each) for each in orders for x in each.lines]


def _grouped(entries: Iterable[Any], key: Callable[[Any], Hashable]) -> dict[Hashable, list[Any]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _merit(account: list[Purchase]) -> tuple[Any, ...]:
    """An order with a receipt, a larger order, any order, more packs. Ids break a tie."""
    orders = [
        (order.paid is not None, sum(line.packs for line in order.lines), order.id)
        for purchase in account
        if (order := purchase.order)
    ]
    return max(orders, default=()), sum(p.packs for p in account), min(p.id for p in account)


def _left(kitchen: Kitchen, purchase: Purchase) -> Fraction:
    """How many of its packs have not been eaten."""
    if purchase.order is None:
        return purchase.packs - kitchen.home.cart[purchase.id].used
    if (lot := kitchen.home.pantry.get(purchase.id)) is None:
        return Fraction(0)
    packs = lot.quantity and kitchen.foods[lot.food].packs_in(lot.quantity)
    return packs or Fraction(purchase.packs)


def _eaten(kitchen: Kitchen, account: list[Purchase]) -> Fraction:
    return Fraction(sum(purchase.packs - _left(kitchen, purchase) for purchase in account))


def _eat(kitchen: Kitchen, purchase: Purchase, packs: Fraction) -> Kitchen:
    """What was cooked from the entry that goes is taken from the one that stays."""
    left = _left(kitchen, purchase)
    if (packs := min(packs, left)) <= 0:
        return kitchen
    if purchase.order is None:
        line = kitchen.home.cart[purchase.id]
        return with_records(kitchen, {Key("cart", line.id): replace(line, used=line.used + packs)})
    lot = kitchen.home.pantry[purchase.id]
    rest = replace(lot, quantity=lot.quantity and lot.quantity.times(1 - packs / left))
    return with_records(kitchen, {Key("pantry", lot.id): rest if packs < left else None})


def _without(kitchen: Kitchen, purchase: Purchase, lot_too: bool) -> Kitchen:
    if purchase.order is None:
        return with_records(kitchen, {Key("cart", purchase.id): None})
    order = kitchen.home.orders[purchase.order.key]
    rest = replace(order, lines=tuple(x for x in order.lines if x.id != purchase.id), paid=None)
    listed = replace(order, paid=None).cost
    # A receipt's total shrinks with the lines that it covers.
    paid = order.paid * rest.cost // listed if order.paid and listed else order.paid
    rest = replace(rest, paid=paid, gifts=min(order.gifts, rest.cost))
    edits = {Key("orders", order.id): rest if rest.lines else None}
    return with_records(kitchen, edits | ({Key("pantry", purchase.id): None} if lot_too else {}))
