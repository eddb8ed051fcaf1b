"""The cart, checkout and orders."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.actions.pantry import lot_result
from pantrypilot.app.arguments import (
    NUMERIC,
    Arguments,
    InWeek,
    Name,
    Number,
    Paged,
    ProductId,
    cents_or_none,
)
from pantrypilot.app.explain import did_you_mean, quoted
from pantrypilot.app.results import LONG_CHARS, budget_result, major, order_result, paged, when
from pantrypilot.domain import limits
from pantrypilot.domain.cart import (
    cart_cost,
    cart_lines,
    cart_weeks,
    check_out,
    packs_in_cart,
    set_packs,
    tick_open,
)
from pantrypilot.domain.dates import Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import to_freeze
from pantrypilot.domain.recipe import text_key
from pantrypilot.domain.shopping import Line, shopping_list
from pantrypilot.domain.words import counted


def _line_result(week: Week, line: Line) -> Result:
    return {
        "productId": line.food.id if line.food else None,
        "name": line.name,
        "packs": line.in_cart,
        "cost": None if line.price is None else major(line.price * line.in_cart),
        "addedBy": line.cart[-1].added_by if line.cart else None,
        "week": str(week.first),
    }


class InWeeks(Arguments):
    week: Name | None = Field(None, description="Only this, next, last, or the week of a date.")

    def weeks(self, kitchen: Kitchen) -> list[Week]:
        return [lookup.week(kitchen, self.week)] if self.week else cart_weeks(kitchen)


class GetCart(Paged, InWeeks):
    pass


@reads()
def get_cart(kitchen: Kitchen, args: GetCart) -> Result:
    """Lists what has been picked but not checked out, for every week, and who added each line."""
    weeks = args.weeks(kitchen)
    lines = [(week, line) for week in weeks for line in cart_lines(kitchen, week)]
    rest = {"cost": major(cart_cost(kitchen, weeks))}
    return paged("items", lines, lambda pair: _line_result(*pair), args, rest, LONG_CHARS)


class InCart(InWeek):
    product_id: ProductId


class AddToCart(InCart):
    quantity: Annotated[int, Field(ge=1, le=limits.PACKS), NUMERIC] = Field(
        1, description="How many packs to add."
    )


@writes()
def add_to_cart(kitchen: Kitchen, args: AddToCart) -> Change:
    """Puts packs of a product in the cart, on top of any there. `conflicts` says if it breaks the
    household's diet. To note something to buy later, use update-shopping-item."""
    food, week = lookup.food(kitchen, args.product_id), lookup.week(kitchen, args.week)
    if not food.for_sale:
        raise Refusal(f"The shop has no {food.name}; add it to the list as an extra, and tick it.")
    packs = packs_in_cart(kitchen, week, food.id) + args.quantity
    summary = f"Added {counted(args.quantity, 'pack')} of {food.name} to the cart"
    return _set(kitchen, week, Line(food.id, food.name, food), packs, summary)


class UpdateQuantity(InCart):
    quantity: Annotated[int, Field(ge=0, le=limits.PACKS), NUMERIC] = Field(
        description="How many packs there should be. 0 removes the line."
    )


@writes()
def update_quantity(kitchen: Kitchen, args: UpdateQuantity) -> Change:
    """Sets how many packs of a product that is already in the cart there are."""
    week, line = _find(kitchen, args)
    summary = f"Set {line.name} to {counted(args.quantity, 'pack')} in the cart"
    return _set(kitchen, week, line, args.quantity, summary)


@writes()
def remove_from_cart(kitchen: Kitchen, args: InCart) -> Change:
    """Takes a product out of the cart. If a meal needs it, it is open on the list again."""
    week, line = _find(kitchen, args)
    return _set(kitchen, week, line, 0, f"Took {line.name} out of the cart")


def _find(kitchen: Kitchen, args: InCart) -> tuple[Week, Line]:
    """In the week that was named; failing that this week, and then any other."""
    named = lookup.week(kitchen, args.week)
    weeks = [named] if args.week else [named, *cart_weeks(kitchen)]
    food = lookup.known_food(kitchen, args.product_id)
    items = (args.product_id, text_key(args.product_id), food and food.id)
    lines = [(week, line) for week in weeks for line in cart_lines(kitchen, week)]
    for week, line in lines:
        if line.item in items:
            return week, line
    hint = did_you_mean(args.product_id, (line.name for _, line in lines), "add it first")
    raise Refusal(f"{quoted(args.product_id)} is not in the cart; {hint}")


def _set(kitchen: Kitchen, week: Week, line: Line, packs: int, summary: str) -> Change:
    after = set_packs(kitchen, week, line.item, line.name, packs)
    now = shopping_list(after, week).line(line.item) or Line(line.item, line.name, line.food)
    if now.in_cart > packs:
        used = counted(now.in_cart, "pack")
        raise Refusal(f"Cooking has opened {used} of {line.name}, so the cart must keep that many.")
    problems = list(kitchen.diet.verdict_on_foods([line.item]).problems) if line.food else []
    shown = _line_result(week, now)
    result = shown | {
        "lineCost": shown["cost"],
        "cost": major(cart_cost(after, cart_weeks(after))),
        **when(conflicts=packs and problems),
    }
    return Change(after, summary + (f" ({problems[0]})" if packs and problems else ""), result)


class Checkout(InWeeks):
    paid: Number | None = Field(None, description="The receipt's total, which counts as spent.")
    include_open: bool = Field(False, description="The unticked lines were bought too.")


@writes(consequential=True)
def checkout(kitchen: Kitchen, args: Checkout) -> Change:
    """Records that the shopping was done: the cart becomes pantry stock with estimated expiry
    dates, and an order counts against its week's budget. Nothing is ordered or paid online. Use it
    only when the person says that they have bought the food."""
    weeks = args.weeks(kitchen) or [kitchen.this_week]
    for week in weeks if args.include_open else ():
        kitchen = tick_open(kitchen, week)
    weeks = [week for week in weeks if cart_lines(kitchen, week)]
    if not weeks:
        raise Refusal("The cart is empty; tick what was bought, or include the unticked lines.")
    after, orders, lots = check_out(kitchen, weeks, cents_or_none(args.paid))
    still_open = [x.name for w in weeks for x in shopping_list(after, w).lines if x.open_packs]
    freeze = [
        {"name": after.foods[lot.food].name, "for": str(meal.slot.date)}
        for lot, meal in to_freeze(after)
    ]
    result = {
        "orders": [order_result(after, order) for order in orders],
        **when(toFreeze=freeze),
        "stillOpen": still_open,
        "stocked": [lot_result(after, lot) for lot in lots],
    }
    items, total = sum(len(o.lines) for o in orders), sum(order.cost for order in orders)
    return Change(after, f"Checked out {counted(items, 'item')} ({kitchen.money(total)})", result)


class UpdateOrder(Arguments):
    order_id: Name = Field(description="From checkout or get-budget-status.")
    paid: Number | None = Field(None, description="The receipt's true total.")
    week: Name | None = Field(None, description="The week it should count against.")
    remove: bool = Field(False, description="Deletes the record. The pantry stays as it is.")


@writes()
def update_order(kitchen: Kitchen, args: UpdateOrder) -> Change:
    """Corrects a past order: what was paid, or which week it was for. Or deletes it."""
    orders = kitchen.home.orders
    old = next((order for order in orders.records() if order.id == args.order_id), None)
    if old is None:
        raise Refusal(f"No order has the id {quoted(args.order_id)}; get-budget-status lists them.")
    order = old if args.paid is None else replace(old, paid=cents_or_none(args.paid))
    week = lookup.week(kitchen, args.week or str(old.anchor))
    if not week.holds(old.anchor):
        order = replace(order, anchor=kitchen.anchor(week))
    after = kitchen.changed(
        orders=orders.edit({} if args.remove else {order.key: order}, [old.key])
    )
    summary = f"{'Deleted' if args.remove else 'Corrected'} an order for {week}"
    result = order_result(after, order) | when(removed=args.remove)
    return Change(after, summary, result | {"budget": budget_result(after, week)})
