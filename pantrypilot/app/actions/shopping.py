"""The shopping list."""

from dataclasses import replace
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import InWeek, Name, Paged, TextLine
from pantrypilot.app.explain import did_you_mean, quoted
from pantrypilot.app.results import LONG_CHARS, SHORT_CHARS, major, paged, week_result, when
from pantrypilot.domain.amounts import need_text
from pantrypilot.domain.cart import set_packs, tick
from pantrypilot.domain.dates import Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Extra, Skip
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import text_key
from pantrypilot.domain.shopping import Line, shopping_list
from pantrypilot.domain.table import new_id
from pantrypilot.domain.words import mentions
from pantrypilot.formats.amounts import read_amount


def line_result(kitchen: Kitchen, line: Line) -> Result:
    return {
        "name": line.name,
        "need": need_text(line, kitchen.settings.units),
        "packs": max(line.packs, line.in_cart),
        "cost": None if line.price is None else major(line.cost),
        "aisle": line.aisle,
        "checked": line.checked,
        **when(
            open=line.in_cart and line.open_packs,
            skipped=line.skipped,
            extra=bool(line.extras),
            gift=bool(line.gifts),
        ),
    }


def _list_result(kitchen: Kitchen, week: Week, args: Paged) -> Result:
    shopping = shopping_list(kitchen, week)
    covered = [food.name for food in shopping.covered]
    fitting = sum(chars <= SHORT_CHARS for chars in accumulate(len(repr(x)) for x in covered))
    shown = covered if "limit" in args.model_fields_set else covered[:fitting]
    rest = {
        "covered": shown,
        "cost": major(shopping.cost),
        **when(giftCost=major(shopping.gift_cost)),
        **when(unpricedLines=len(shopping.unpriced), moreCovered=len(covered) - len(shown)),
        **week_result(week),
    }
    return paged("items", shopping.lines, lambda x: line_result(kitchen, x), args, rest, LONG_CHARS)


class GetShoppingList(Paged, InWeek):
    pass


@reads()
def get_shopping_list(kitchen: Kitchen, args: GetShoppingList) -> Result:
    """Gives a week's shopping list by aisle: what its meals need, less the pantry, plus extras, in
    whole packs. It is always up to date with the plan. `covered` is what the pantry already has
    (if there is `moreCovered`, give a limit to get it all); a checked line is in the cart."""
    return _list_result(kitchen, lookup.week(kitchen, args.week), args)


@writes()
def regenerate_shopping_list(kitchen: Kitchen, args: InWeek) -> Change:
    """Starts a week's list afresh: drops its ticks (which empties that week's cart) and its skip
    marks, and keeps its extras. It is never needed after changing the plan."""
    week = lookup.week(kitchen, args.week)
    for line in shopping_list(kitchen, week).lines:
        if line.cart:
            kitchen = set_packs(kitchen, week, line.item, line.name, 0)
    skips = [skip.id for skip in kitchen.home.skips.records() if week.holds(skip.anchor)]
    after = kitchen.changed(skips=kitchen.home.skips.edit(drop=skips))
    whole = Paged.model_construct({"limit"}, limit=None)
    return Change(after, f"Started the list for {week} afresh", _list_result(after, week, whole))


def find_line(kitchen: Kitchen, week: Week, name: str) -> Line:
    shopping = shopping_list(kitchen, week)
    if line := shopping.line(name) or shopping.line(text_key(name)):
        return line
    food = lookup.known_food(kitchen, name)
    if food and (line := shopping.line(food.id)):
        return line
    if food in shopping.covered:
        raise Refusal(f"The pantry covers {name}; to buy it, mark it as out or add it as an extra.")
    # "Chicken" will do where the list has one kind. "Butter" is a food, and not peanut butter.
    loose = [line for line in shopping.lines if mentions(line.name, name)]
    if len(loose) == 1 and food is None:
        return loose[0]
    hint = did_you_mean(name, (line.name for line in shopping.lines), "add it as an extra")
    raise Refusal(f"{quoted(name)} is not on the list for {week}; {hint}")


def _line_change(after: Kitchen, week: Week, line: Line, summary: str) -> Change:
    now = shopping_list(after, week).line(line.item)
    gone = {"name": line.name, "checked": False, "removed": True}
    return Change(after, summary, (line_result(after, now) if now else gone) | week_result(week))


class OnList(InWeek):
    name: Annotated[TextLine, Field(min_length=1)] = Field(description="The line's name.")


class ToggleShoppingItem(OnList):
    checked: bool = Field(description="true puts its packs in the cart; false takes them out.")


@writes()
def toggle_shopping_item(kitchen: Kitchen, args: ToggleShoppingItem) -> Change:
    """Ticks or unticks one line of the shopping list. A tick puts the packs it needs in the cart;
    checkout then moves them into the pantry."""
    week = lookup.week(kitchen, args.week)
    line = find_line(kitchen, week, args.name)
    if args.checked:
        after = _with_skip(tick(kitchen, week, [line]), week, line, False)
    else:
        after = set_packs(kitchen, week, line.item, line.name, 0)
    return _line_change(
        after, week, line, f"{'Ticked' if args.checked else 'Unticked'} {line.name}"
    )


class UpdateShoppingItem(OnList):
    amount: Name | None = Field(
        None, description='Of an extra: "2", "500 g". One pack if left out.'
    )
    skip: bool | None = Field(None, description="true leaves a line unbought this week.")
    remove: bool = Field(False, description="Takes an extra off the list.")


@writes()
def update_shopping_item(kitchen: Kitchen, args: UpdateShoppingItem) -> Change:
    """Adds an extra of any kind to the shopping list ("bin bags", "milk"), changes or removes one,
    or skips a line for this week. Use it for things to buy; add-to-cart is for things picked."""
    week = lookup.week(kitchen, args.week)
    if args.amount and (args.remove or args.skip):
        raise Refusal("amount adds an extra, so it cannot go with skip or remove; leave one out.")
    if args.remove:
        line = find_line(kitchen, week, args.name)
        if line.gifts and not line.extras:
            raise Refusal(f"A gift needs {line.name}; skip the line, or cancel the gift.")
        if line.needs and not line.extras:
            raise Refusal(f"A planned meal needs {line.name}; skip the line instead.")
        after = kitchen.changed(extras=kitchen.home.extras.edit(drop=[e.id for e in line.extras]))
        if not line.needs and not line.gifts:
            after = _with_skip(set_packs(after, week, line.item, line.name, 0), week, line, False)
        return _line_change(after, week, line, f"Removed {line.name} from the list")
    if args.skip is not None and not args.amount:
        line = find_line(kitchen, week, args.name)
        after = _with_skip(kitchen, week, line, args.skip)
        return _line_change(
            after, week, line, f"{'Skipped' if args.skip else 'Put back'} {line.name}"
        )
    return _add_extra(kitchen, week, *_name_and_amount(kitchen, args))


def _name_and_amount(kitchen: Kitchen, args: UpdateShoppingItem) -> tuple[str, Quantity | None]:
    if args.amount or kitchen.foods.named(args.name):
        return args.name, read_amount(args.amount) if args.amount else None
    from pantrypilot.formats.ingredients import read_line

    # "2 lb apples" is split up. "9 volt battery" is not ours to take apart.
    line = read_line(args.name)
    if line.amounts and lookup.known_food(kitchen, line.name):
        return line.name, line.amounts[0]
    return args.name, None


def _add_extra(kitchen: Kitchen, week: Week, name: str, quantity: Quantity | None) -> Change:
    if week.last < kitchen.today:
        raise Refusal(f"The week of {week} is over; add it to this week or a later one.")
    food = lookup.known_food(kitchen, name)
    food = food if food and food.for_sale else None
    item, name = (food.id, food.name) if food else (text_key(name), name)
    line = shopping_list(kitchen, week).line(item) or Line(item, name, food)
    old = line.extras[0] if line.extras else Extra(new_id(), kitchen.anchor(week), item, name)
    extra = replace(old, quantity=quantity or old.quantity)
    extras = kitchen.home.extras.edit({extra.id: extra}, drop=[e.id for e in line.extras])
    after = _with_skip(kitchen.changed(extras=extras), week, line, False)
    change = _line_change(after, week, line, f"Added {name} to the list")
    conflicts = list(kitchen.diet.verdict_on_foods([food.id]).problems) if food else []
    return change._replace(result=change.result | when(conflicts=conflicts))


def _with_skip(kitchen: Kitchen, week: Week, line: Line, skipped: bool) -> Kitchen:
    skips = kitchen.home.skips
    marks = [s.id for s in skips.records() if s.item == line.item and week.holds(s.anchor)]
    if bool(marks) == skipped:
        return kitchen
    mark = Skip(new_id(), kitchen.anchor(week), line.item)
    return kitchen.changed(skips=skips.edit({mark.id: mark} if skipped else {}, drop=marks))
