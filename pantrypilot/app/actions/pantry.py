"""Reading and correcting the pantry."""

import re
from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import LINES, NUMERIC, Arguments, FoodName, Name, Paged, TextLine
from pantrypilot.app.explain import quoted
from pantrypilot.app.results import LONG_CHARS, paged, when
from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Lot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import (
    EXPIRING_DAYS,
    days_left,
    expired,
    expiring,
    frozen,
    lots_matching,
    new_lot,
    promises,
    recounted,
    restock,
    thawed,
    to_freeze,
)
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.domain.stock import last_day, lots_by_food
from pantrypilot.domain.words import counted, listed
from pantrypilot.formats.amounts import read_amount


def lot_result(kitchen: Kitchen, lot: Lot) -> Result:
    return {
        "name": kitchen.foods[lot.food].name,
        "amount": kitchen.said(lot.quantity) if lot.quantity else None,
        "expiresOn": str(lot.expires) if lot.expires else None,
        "daysUntilExpiry": days_left(kitchen, lot),
        **when(
            staple=lot.quantity is None,
            amountGuessed=lot.guessed,
            expiryEstimated=lot.estimated,
            frozen=lot.frozen,
            lot=len(lots_by_food(kitchen)[lot.food]) > 1 and lot.id,
        ),
    }


class GetPantry(Paged):
    query: TextLine = Field("", description="Only foods with these words in a name.")


@reads()
def get_pantry(kitchen: Kitchen, args: GetPantry) -> Result:
    """Lists what is in the pantry, fridge and freezer, one entry for each lot. A staple has no
    amount: there is simply enough."""
    lots = lots_matching(kitchen, args.query)
    return paged("items", lots, lambda lot: lot_result(kitchen, lot), args, chars=LONG_CHARS)


class GetExpiringSoon(Paged):
    within_days: Annotated[int, Field(ge=0, le=3_650), NUMERIC] = Field(
        EXPIRING_DAYS, description="How many days to look ahead."
    )


@reads()
def get_expiring_soon(kitchen: Kitchen, args: GetExpiringSoon) -> Result:
    """Lists the food that expires within a few days, soonest first, and apart from it what has
    already expired. `plannedFor` is the day of a meal that counts on it, and `freeze` says that it
    will not last until then. To cook with the rest, use plan-week with prioritizeExpiring."""
    lots = expiring(kitchen, args.within_days) + expired(kitchen)
    days = {lot.id: str(meal.slot.date) for lot, meal in reversed(promises(kitchen))}
    at_risk = {lot.id for lot, _ in to_freeze(kitchen)}

    def shape(lot: Lot) -> Result:
        plans = when(plannedFor=days.get(lot.id), freeze=lot.id in at_risk)
        return lot_result(kitchen, lot) | plans

    page = paged("items", lots, shape, args, {"expired": []}, LONG_CHARS)
    return page | {
        "items": [item for item in page["items"] if item["daysUntilExpiry"] >= 0],
        "expired": [item for item in page["items"] if item["daysUntilExpiry"] < 0],
    }


class UpdatePantryItem(Arguments):
    name: FoodName
    have: bool = Field(True, description="false removes it: it is used up or thrown out.")
    amount: Name | None = Field(None, description='How much there is: "500 g", "1 1/2 cups", "3".')
    expires_on: Name | None = Field(
        None, description='A date, a day, "in 3 days", or none. If left out, it is estimated.'
    )
    frozen: bool | None = Field(None, description="In the freezer, which extends its expiry.")
    add: bool = Field(
        False, description="true adds a further lot; otherwise amount sets the stock."
    )
    lot: Name | None = Field(None, description="One lot's id, where get-pantry lists several.")


@writes()
def update_pantry_item(kitchen: Kitchen, args: UpdatePantryItem) -> Change:
    """Stocks one food, corrects its amount or expiry, freezes it or removes it ("we're out of
    eggs": have false). What is left out stays. Checkout and cooking keep the pantry true by
    themselves; for several foods at once, use stock-pantry."""
    food = lookup.food(kitchen, args.name)
    old = [] if args.add else _chosen_lots(kitchen, food, args.lot)
    if not args.have or re.fullmatch(r"0+([.,]0+)?( ?[a-zA-Z]+)?", args.amount or ""):
        if args.add:
            raise Refusal("add cannot go with have false or an amount of 0; leave one out.")
        after = restock(kitchen, drop=old)
        line = shopping_list(after, after.this_week).line(food.id)
        listed_for = [str(meal.slot.date) for meal in line.meals] if line else []
        result = {"name": food.name, "have": False, "removed": bool(old)}
        summary = f"Removed {food.name} from the pantry"
        return Change(after, summary, result | when(onShoppingListFor=listed_for))
    lots = _updated(kitchen, food, old, args)
    after = restock(kitchen, lots, drop=old)
    shown = [lot_result(after, lot) for lot in lots]
    amounts = " + ".join(filter(None, (item["amount"] for item in shown)))
    summary = f"{'Updated' if old else 'Stocked'} {food.name}{f' ({amounts})' if amounts else ''}"
    return Change(after, summary, shown[0] | when(otherLots=shown[1:]))


def _chosen_lots(kitchen: Kitchen, food: Food, lot_id: str | None) -> list[Lot]:
    lots = lots_by_food(kitchen).get(food.id, [])
    chosen = [lot for lot in lots if lot_id in (None, lot.id)]
    if lot_id and not chosen:
        raise Refusal(f"There is no lot {quoted(lot_id)} of {food.name}; leave out lot.")
    return chosen


def _updated(kitchen: Kitchen, food: Food, old: list[Lot], args: UpdatePantryItem) -> list[Lot]:
    """The lots that take the place of the old ones, earliest expiry first."""
    quantity = read_amount(args.amount) if args.amount else None
    fresh = [lot for lot in old if (lot.expires or date.max) >= kitchen.today]
    # Saying only that there is some, when all of it has expired, means that more was bought.
    if not old or not (fresh or args.given("amount", "expires_on", "frozen")):
        lots = [*old, new_lot(kitchen, food, quantity)][::-1]
    elif quantity and not args.expires_on and all(_long_gone(kitchen, lot) for lot in old):
        lots = [new_lot(kitchen, food, quantity)]
    elif quantity:
        lots = recounted(food, (fresh or old)[-1:] if args.expires_on else fresh or old, quantity)
    else:
        lots = fresh + [lot for lot in old if lot not in fresh]
    if args.frozen is not None:
        today = kitchen.today
        lots = [frozen(lot, today) if args.frozen else thawed(food, lot, today) for lot in lots]
    if args.expires_on:
        never = args.expires_on.casefold() in ("none", "never")
        expires = None if never else lookup.day(kitchen, args.expires_on)
        # A form sends back the date that it showed, which is no news.
        if (lots[0].id, expires) not in [(lot.id, lot.expires) for lot in old]:
            lots[0] = replace(lots[0], expires=expires, estimated=False)
    return lots


def _long_gone(kitchen: Kitchen, lot: Lot) -> bool:
    """Nobody gave its date and no meal may use it, so an amount stated now is of newer food."""
    return lot.estimated and last_day(lot) < kitchen.today


# Unlike a TextLine it keeps its tabs, which part a spreadsheet's cells.
Row = Annotated[str, Field(max_length=limits.LINE_CHARS)]


class StockPantry(Arguments):
    lines: Annotated[tuple[Row, ...], Field(min_length=1, max_length=limits.LOTS), LINES] = Field(
        description='One food a line, with or without an amount: "2 lb chicken", "rice".'
    )


@writes()
def stock_pantry(kitchen: Kitchen, args: StockPantry) -> Change:
    """Adds several foods to the pantry in one step, on top of what is there, with expiry dates
    estimated from shelf life. Lines that name no known food come back in `unrecognised`. Leave out
    a food whose date is known, and add it with update-pantry-item."""
    from pantrypilot.formats.stock_list import read_stock

    found, unrecognised = read_stock(args.lines, kitchen.foods)
    if not found:
        # Under a spreadsheet's header, the line with a figure is the one to explain.
        first = min(unrecognised or args.lines, key=lambda line: not re.search(r"\d", line))
        lookup.food(kitchen, first)
        raise Refusal(f'{quoted(first)} is not clear; write an amount and a food: "2 kg rice".')
    gone = expired(kitchen)
    have = {lot.food for lot in kitchen.home.pantry.records()} - {lot.food for lot in gone}
    lots = []
    for food, quantity, in_freezer in found:
        if quantity or food.id not in have or (in_freezer and food.perishable):
            lots.append(new_lot(kitchen, food, quantity, in_freezer))
            have.add(food.id)
    after = restock(kitchen, lots)
    names = [kitchen.foods[lot.food].name for lot in lots]
    summary = f"Stocked {listed(names) if len(names) <= 3 else counted(len(names), 'food')}"
    stocked = [lot_result(after, lot) for lot in lots]
    return Change(after, summary, {"stocked": stocked, "unrecognised": unrecognised})


@writes(page=None)
def throw_out_expired(kitchen: Kitchen, args: Arguments) -> Change:
    """Removes every lot that has expired."""
    lots = expired(kitchen)
    return Change(
        restock(kitchen, drop=lots), f"Threw out {counted(len(lots), 'expired item')}", {}
    )
