"""The shopping list and the budget. Both are derived, from one definition of cost."""

from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.food import Aisle, Food
from pantrypilot.domain.household import CartLine, Extra, Meal, Order, Present
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.stock import Claim, Need, claims, gift_claims, open_needs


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
    #: What the pantry leaves open for confirmed gifts.
    gifts: list[Claim] = field(default_factory=list)
    cart: list[CartLine] = field(default_factory=list)
    #: Packs in the cart that were cooked, or that belong to a past meal not yet settled.
    spoken_for: Fraction = Fraction(0)
    skipped: bool = False

    @cached_property
    def exact_packs(self) -> Fraction:
        """What is needed, in packs, before rounding up. Amounts that will not convert add none."""
        if self.food is None:
            return len(self.needs) + self.extra_packs
        size = self.food.pack_size
        short = sum(claim.short.value for claim in self.claims if claim.short.unit == size.unit)
        return short / size.value + self.extra_packs

    @property
    def extra_packs(self) -> Fraction:
        return Fraction(sum(self._packs_asked(extra.quantity) for extra in self.extras))

    def _packs_asked(self, quantity: Quantity | None) -> Fraction | int:
        """ "2 milk" is two packs. No amount, or another that will not convert, is one."""
        if quantity is None:
            return 1
        return self.product.packs_in(quantity) or (1 if quantity.unit else quantity.value)

    @property
    def product(self) -> Food:
        """Free text is taken to be sold singly."""
        return self.food or Food(self.item, self.name)

    @cached_property
    def exact_gift_packs(self) -> Fraction:
        stated = [self.food and self.food.packs_in(claim.short) for claim in self.gifts]
        return Fraction(sum(packs or 1 for packs in stated))

    @cached_property
    def packs(self) -> int:
        """Whole packs that the week needs, rounded up once."""
        if not self.gifts:
            return self._own_packs
        together = self.exact_packs + self.exact_gift_packs + self.spoken_for
        return max(self._own_packs, ceil(together))

    @property
    def _own_packs(self) -> int:
        """What the household would need if there were no gifts."""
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
    def gift_packs(self) -> int:
        """Those at the till that only gifts call for. Meals pay for a pack that both share."""
        beyond = self.in_cart + self.open_packs - self._own_packs
        return max(0, min(beyond, ceil(self.exact_gift_packs))) if self.gifts else 0

    @property
    def gifts_in_cart(self) -> int:
        """Gifts are served first, so the first packs picked are theirs."""
        return min(self.in_cart, self.gift_packs)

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
    def gift_cost(self) -> int:
        """The part of `cost` that is outside the meal budget."""
        return sum(line.gift_packs * (line.price or 0) for line in self.lines)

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
    for claim in _gifts_to_shop_for(kitchen, week):
        needed.append(claim.need.use.item)
        if not claim.covered:
            line_for(claim.need.use.item, "").gifts.append(claim)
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


def _gifts_to_shop_for(kitchen: Kitchen, week: Week) -> list[Claim]:
    return [
        claim
        for present in kitchen.home.presents.records()
        if present.status == "confirmed"
        for claim in gift_claims(kitchen).get(present.id, ())
        if gift_week(kitchen, present, claim.need.use.item) == week
    ]


def gift_week(kitchen: Kitchen, present: Present, item: str | None = None) -> Week:
    """A gift moves on with the weeks until it is bought. What was picked stays with its cart."""
    first = kitchen.week_of(present.start).first
    picked = [x.anchor for x in cart_for(kitchen) if x.item == item and x.anchor >= first]
    return kitchen.week_of(min([*picked, max(present.start, kitchen.today)]))


def extras_for(kitchen: Kitchen, week: Week) -> list[Extra]:
    """Bin bags that were not picked last week are still wanted this week."""
    picked: dict[str, list[date]] = {}
    for line in kitchen.home.cart.records():
        picked.setdefault(line.item, []).append(line.anchor)

    def day(extra: Extra) -> date:
        since = kitchen.week_of(extra.anchor).first
        ticked = [anchor for anchor in picked.get(extra.item, ()) if anchor >= since]
        return min([max(extra.anchor, kitchen.today), *ticked])

    return [extra for extra in kitchen.home.extras.records() if week.holds(day(extra))]


def cart_for(kitchen: Kitchen, week: Week | None = None) -> list[CartLine]:
    """One week's cart lines or all of them, oldest first."""
    lines = [line for line in kitchen.home.cart.records() if not week or week.holds(line.anchor)]
    return sorted(lines, key=lambda line: line.picked)


def _spoken_for(kitchen: Kitchen, week: Week, line: Line) -> Fraction:
    unsettled = Fraction(0)
    if line.cart and line.food:
        for claim in claims(kitchen).get(line.item, ()):
            day = claim.need.meal.slot.date
            if week.holds(day) and day < kitchen.today:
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
    spent = sum(order.meal_cost for order in orders_for(kitchen, week))
    shopping = shopping_list(kitchen, week)
    cost = spent + shopping.cost - shopping.gift_cost
    return Budget(week, kitchen.settings.weekly_budget, spent, cost)


def orders_for(kitchen: Kitchen, week: Week) -> list[Order]:
    months = kitchen.home.orders.records(str(week.first)[:7], str(week.last)[:7])
    return [order for order in months if week.holds(order.anchor)]
