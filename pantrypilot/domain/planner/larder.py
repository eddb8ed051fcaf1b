"""The shopping list's arithmetic, restated as supplies that a search can add dishes to.

The list is exact but slow. Here amounts are whole billionths of a pack, and every rounding leans
the same way, so that three thirds of a pack still buy one.
"""

from collections import defaultdict
from datetime import date
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Lot
from pantrypilot.domain.planner.ledger import Ledger, Supply
from pantrypilot.domain.planner.request import Menu
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.domain.stock import bought_ahead, claims, free_lots, last_day

PACK = 10**9
# "To taste" is a need of 1. Every other need is shaved and every lot padded by this much, so that
# a week of pinches opens a pack only where there is none at all.
_PINCHES = 32
_PLENTY = PACK * PACK


class Stock(NamedTuple):
    """What a lot has left for the week."""

    lot: Lot
    amount: int
    until: date


def need_of(packs: float | Fraction) -> int:
    return max(1, int(packs * PACK) - 2 * _PINCHES)


class Larder:
    """What a menu's dishes need of each food, and what the household has for them."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._claims = claims(menu.kitchen)
        self._lots = free_lots(menu.kitchen)
        self._lines = {line.item: line for line in shopping_list(menu.kitchen, menu.week).lines}
        self._bare = Supply.of(0, menu.days)
        skips = menu.kitchen.home.skips.records()
        self._skipped = {skip.item for skip in skips if menu.week.holds(skip.anchor)}
        #: By food, and then by dish.
        self.needs: dict[str, dict[int, int]] = defaultdict(dict)
        for dish, (facts, batch) in enumerate(menu.dishes):
            for food_id, packs in facts.packs.items():
                self.needs[food_id][dish] = need_of(packs * batch)

    def till(self) -> dict[str, Ledger]:
        """By food, the packs that would be paid for. They have no points until a goal is set."""
        ledgers = {}
        for food_id, needs in self.needs.items():
            food = self._menu.kitchen.foods[food_id]
            supply = self.supply(food, self.stock(food), self._spare_in_cart(food))
            if food_id not in self._skipped and supply.gaps[-1] > -_PLENTY // 2:
                ledgers[food_id] = Ledger(needs, supply, PACK, 0, food.price or 0)
        return ledgers

    def stock(self, food: Food) -> list[Stock]:
        if not (lots := self._lots.get(food.id)):
            return []
        stock = [Stock(lot, self._left(food, lot), last_day(lot)) for lot in lots]
        return [held for held in stock if held.until >= self._menu.start]

    def supply(self, food: Food, stock: list[Stock], in_cart: int = 0) -> Supply:
        """Some lots of a food, against the meals that the week already has."""
        menu, made = self._menu, self._claims.get(food.id, ())
        if not stock and not in_cart and not made:
            return self._bare
        # One day more than a week, for the extras: no lot covers those.
        changes = [0] * 7 + [-in_cart]
        for _, amount, until in stock:
            changes[min(6, (until - menu.start).days)] -= amount
        for meal, _, quantity in (claim.need for claim in made):
            if self._in_week(meal.slot.date):
                packs = food.packs_in(quantity) if quantity else None
                changes[(meal.slot.date - menu.start).days] += need_of(packs or 0)
        for day in reversed(range(7)):
            changes[day] += changes[day + 1]
        return Supply.by_day(changes, menu.days)

    def _in_week(self, day: date) -> bool:
        return self._menu.start <= day <= self._menu.week.last

    def _left(self, food: Food, lot: Lot) -> int:
        """After the meals of other weeks that are served from it first."""
        if lot.quantity is None:
            return _PLENTY
        packs = food.packs_in(lot.quantity) or 0
        turn = bought_ahead(lot, self._menu.start), self._menu.start
        for claim in self._claims.get(food.id, ()):
            day = claim.need.meal.slot.date
            if not self._in_week(day) and (bought_ahead(lot, day), day) < turn:
                packs -= sum(food.packs_in(q) or 0 for x, q in claim.taken if q and x is lot)
        return int(packs * PACK) + _PINCHES

    def _spare_in_cart(self, food: Food) -> int:
        """What is picked and not yet cooked, less what gifts and the extras ask for."""
        line = self._lines.get(food.id)
        if line is None:
            return 0
        extras = need_of(line.extra_packs) if line.extras else 0
        return (
            max(0, line.in_cart - ceil(line.exact_gift_packs)) * PACK
            - int(line.spoken_for * PACK)
            - extras
        )
