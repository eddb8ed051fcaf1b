"""The shopping list and the budget. Both are derived, from one definition of cost."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.food import Aisle, Food
from pantrypilot.domain.household import CartLine, Extra, Meal, Order
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.stock import Claim, Need, claims, open_needs


@dataclass
class Line:
    """One food, or one piece of free text, on one week's list."""

    item: str
    name: str
    food: Food | None
    #: What the pantry leaves open. For free text, every need is open.
    claims: list[Claim] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    cart: list[CartLine] = field(default_factory=list)
    #: Packs in the cart that were cooked, or that belong to a past meal not yet settled.
    spoken_for: Fraction = Fraction(0)
    skipped: bool = False

    @cached_property
    def exact_packs(self) -> Fraction:
        """What is needed, in packs, before rounding up. Amounts that will not convert add none."""
        if self.food is None:
            whole = [
                e.quantity.value if e.quantity and not e.quantity.unit else 1 for e in self.extras
            ]
            return Fraction(len(self.needs) + sum(whole))
        size = self.food.pack_size
        short = sum(claim.short.value for claim in self.claims if claim.short.unit == size.unit)
        return short / size.value + self.extra_packs

    @property
    def extra_packs(self) -> Fraction:
        """What the extras ask for. One that has no amount, or will not convert, is one pack."""
        stated = [self.food and e.quantity and self.food.packs_in(e.quantity) for e in self.extras]
        return Fraction(sum(packs or 1 for packs in stated))

    @cached_property
    def packs(self) -> int:
        """Whole packs that the week needs, rounded up once."""
        if not self.needs and not self.extras:
            return 0
        if not self.exact_packs:
            return int(self.spoken_for) + 1
        return ceil(self.exact_packs + self.spoken_for)

    @property
    def in_cart(self) -> int:
        return sum(line.packs for line in self.cart)

    @property
    def checked(self) -> bool:
        return self.in_cart >= self.packs

    @property
    def open_packs(self) -> int:
        return 0 if self.skipped else max(0, self.packs - self.in_cart)

    @property
    def price(self) -> int | None:
        return self.food.price if self.food else None

    @property
    def cost(self) -> int:
        """At the till: what is in the cart and what is still open."""
        return (self.in_cart + self.open_packs) * (self.price or 0)

    @property
    def aisle(self) -> Aisle:
        return self.food.aisle if self.food else "other"

    @property
    def meals(self) -> list[Meal]:
        return list({need.meal.id: need.meal for need in self.needs}.values())


class ShoppingList(NamedTuple):
    week: Week
    #: In the household's aisle order, then by name, so that a tick never moves a row.
    lines: list[Line]
    #: Needed this week, and wholly in the pantry.
    covered: list[Food]
    #: Names of optional ingredients that are neither in stock nor on the list.
    optional: list[str]

    @property
    def cost(self) -> int:
        return sum(line.cost for line in self.lines)

    @property
    def unpriced(self) -> list[str]:
        return [line.name for line in self.lines if line.price is None and not line.skipped]

    def line(self, item: str) -> Line | None:
        return next((line for line in self.lines if line.item == item), None)


@derived
def shopping_list(kitchen: Kitchen, week: Week) -> ShoppingList:
    lines: dict[str, Line] = {}

    def line_for(item: str, name: str) -> Line:
        if item not in lines:
            food = kitchen.foods.get(item)
            lines[item] = Line(item, food.name if food else name, food)
        return lines[item]

    def ahead(need: Need) -> bool:
        return max(week.first, kitchen.today) <= need.meal.slot.date <= week.last

    needed = []
    for food_id, made in claims(kitchen).items():
        for claim in made:
            if ahead(claim.need):
                needed.append(food_id)
                if not claim.covered:
                    line = line_for(food_id, "")
                    line.claims.append(claim)
                    line.needs.append(claim.need)
    optional = {}
    for need in filter(ahead, open_needs(kitchen)):
        if need.use.role == "optional":
            optional[need.use.item] = need.use.name
        elif need.use.food is None and need.use.item not in need.meal.bought:
            line_for(need.use.item, need.use.name).needs.append(need)
    for extra in extras_for(kitchen, week):
        line_for(extra.item, extra.name).extras.append(extra)
    for picked in cart_for(kitchen, week):
        line_for(picked.item, picked.name).cart.append(picked)
    skipped = {skip.item for skip in kitchen.home.skips.records() if week.holds(skip.anchor)}
    for line in lines.values():
        line.skipped = line.item in skipped
        line.spoken_for = _spoken_for(kitchen, week, line)

    order = kitchen.settings.aisle_order
    stocked = {lot.food for lot in kitchen.home.pantry.records()} if optional else set()
    return ShoppingList(
        week,
        sorted(lines.values(), key=lambda line: (order.index(line.aisle), line.name.casefold())),
        sorted((kitchen.foods[i] for i in set(needed) - lines.keys()), key=lambda food: food.name),
        sorted(
            name for item, name in optional.items() if item not in lines and item not in stocked
        ),
    )


def extras_for(kitchen: Kitchen, week: Week) -> list[Extra]:
    """Bin bags that were not bought last week are still wanted this week."""
    extras = kitchen.home.extras.records()
    return [extra for extra in extras if week.holds(max(extra.anchor, kitchen.today))]


def cart_for(kitchen: Kitchen, week: Week | None = None) -> list[CartLine]:
    """One week's cart lines or all of them, oldest first."""
    lines = [line for line in kitchen.home.cart.records() if not week or week.holds(line.anchor)]
    return sorted(lines, key=lambda line: line.picked)


def _spoken_for(kitchen: Kitchen, week: Week, line: Line) -> Fraction:
    unsettled = Fraction(0)
    if line.cart and line.food:
        for claim in claims(kitchen).get(line.item, ()):
            day = claim.need.meal.slot.date
            if week.first <= day < kitchen.today:
                there = sum(p.packs - p.used for p in line.cart if p.picked <= day)
                unsettled = min(unsettled + (line.food.packs_in(claim.short) or 0), Fraction(there))
    return unsettled + sum(picked.used for picked in line.cart)


class Budget(NamedTuple):
    """What the till will say for a week, against what the household means to spend."""

    week: Week
    limit: int | None
    spent: int
    #: Includes `spent`.
    cost: int

    @property
    def remaining(self) -> int | None:
        return None if self.limit is None else self.limit - self.cost

    @property
    def over(self) -> bool:
        return self.limit is not None and self.cost > self.limit


def budget(kitchen: Kitchen, week: Week) -> Budget:
    spent = sum(order.cost for order in orders_for(kitchen, week))
    cost = spent + shopping_list(kitchen, week).cost
    return Budget(week, kitchen.settings.weekly_budget, spent, cost)


def orders_for(kitchen: Kitchen, week: Week) -> list[Order]:
    months = kitchen.home.orders.records(str(week.first)[:7], str(week.last)[:7])
    return [order for order in months if week.holds(order.anchor)]
