"""What happens to a meal once it is planned: cooked, skipped, moved or changed."""

from dataclasses import replace
from functools import reduce
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, writes
from pantrypilot.app.actions.plan import InSlot, SwapArguments, emptied_text, meal_change, swapped
from pantrypilot.app.arguments import (
    Arguments,
    MealName,
    Name,
    Servings,
    any_case,
)
from pantrypilot.app.results import (
    slot_result,
    when,
)
from pantrypilot.domain.cooking import cook, taken, uncook
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Meal, Slot, Status
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import flagged, verdict_on
from pantrypilot.domain.plan import (
    Replanned,
    check_diet,
    move,
    night_out,
    replan,
    slot_text,
)
from pantrypilot.domain.stock import unsettled
from pantrypilot.domain.words import counted, listed


class UpdateMeal(InSlot):
    status: Annotated[Status, any_case(Status)] | None = Field(
        None, description="cooked takes its food from the pantry; out is a meal eaten elsewhere."
    )
    move_to: Name | None = Field(None, description="The day to move it to. A meal there swaps.")
    move_to_meal: MealName | None = Field(None, description="The meal of the day to move it to.")
    servings: Servings | None = Field(None, description="How many eat it, as when guests come.")
    swap: SwapArguments | None = Field(None, description="Changes one ingredient, this time only.")


@writes()
def update_meal(kitchen: Kitchen, args: UpdateMeal) -> Change:
    """Changes a planned meal: marks it cooked (which draws down the pantry) or skipped, moves it,
    changes its servings or swaps an ingredient. Status out marks a night out, in an empty slot
    too. With cooked or skipped, a weekday means the latest such day."""
    if not args.given("status", "move_to", "move_to_meal", "servings", "swap"):
        raise Refusal("Nothing to change; give a status, moveTo, servings or swap.")
    looking_back = args.status in ("cooked", "skipped")
    first = kitchen.today - 6 * DAY if looking_back else None
    slot = Slot(lookup.day(kitchen, args.day, first), args.meal)
    old = kitchen.meal(slot) if args.status == "out" else lookup.meal(kitchen, slot)
    before, meal = kitchen, old
    done: list[str] = []
    if old and old.status == "cooked" and args.status not in (None, "cooked"):
        kitchen, meal = uncook(kitchen, old)
    if meal is None or args.status == "out":
        meal = old if old and old.status == "out" else night_out(slot)
    meal = _edited(kitchen, meal, args, done)
    kitchen, emptied = replan(kitchen, [meal])
    swapped_with = None
    if args.move_to or args.move_to_meal:
        day = lookup.day(kitchen, args.move_to) if args.move_to else slot.date
        to = Slot(day, args.move_to_meal or slot.mealtime)
        kitchen, lost = move(kitchen, meal, to)
        emptied += lost
        swapped_with = kitchen.meal(slot) if to != slot else None
        meal = replace(meal, slot=to)
        done.append(f"moved to {slot_text(to)}")
    if args.status == "cooked" and meal.status != "cooked":
        kitchen = cook(kitchen, meal)
        meal = lookup.meal(kitchen, meal.slot)
    _check_revived(before, kitchen)
    took = [{"name": name, "amount": amount} for name, amount in taken(kitchen, meal).items()]
    more = when(
        swappedWith=swapped_with and slot_result(swapped_with),
        replaced=old and old.id != meal.id and slot_result(old),
    )
    summary = f"{meal.name}, {slot_text(slot)}: {listed(done)}"
    return meal_change(Replanned(kitchen, emptied), meal, summary, took=took, **more)


def _check_revived(before: Kitchen, after: Kitchen) -> None:
    """A past, skipped or cooked meal that is to be eaten after all meets the diet as it is now."""
    known = {meal.id for meal, _ in flagged(before)}
    for meal, _ in flagged(after) if after.actor == "agent" else ():
        if meal.id not in known:
            check_diet(after, meal)


def _edited(kitchen: Kitchen, meal: Meal, args: UpdateMeal, done: list[str]) -> Meal:
    """The meal with its new servings, swap and status. Cooking comes later, once it has moved."""
    if meal.status == "out" and (args.servings or args.swap or args.status not in (None, "out")):
        raise Refusal(f"The {slot_text(meal.slot)} is marked out; plan a recipe there instead.")
    if meal.status == "cooked" and (args.servings or args.swap):
        raise Refusal(f"{meal.name} is already cooked; set its status to planned to change it.")
    if args.servings:
        meal = replace(meal, servings=args.servings)
        done.append(f"for {args.servings}")
    if args.swap:
        already = verdict_on(kitchen, replace(meal, status="planned")).problems
        meal = swapped(kitchen, meal, args.swap)
        check_diet(kitchen, replace(meal, status="planned"), already)
        done.append(f"{args.swap.with_} instead of {args.swap.ingredient}")
    if args.status:
        done.append(f"marked {args.status}")
    if args.status and meal.status != "cooked":
        meal = replace(meal, status="planned" if args.status == "cooked" else args.status)
    return meal


class SettleMeals(Arguments):
    cooked: bool


@writes(page=None)
def settle_meals(kitchen: Kitchen, args: SettleMeals) -> Change:
    """Marks every past meal that is still open as cooked, or as skipped."""
    meals = unsettled(kitchen)
    marked = f"Marked {counted(len(meals), 'past meal')}"
    if args.cooked:
        return Change(reduce(cook, meals, kitchen), f"{marked} cooked", {})
    after, emptied = replan(kitchen, [replace(meal, status="skipped") for meal in meals])
    return Change(after, f"{marked} skipped{emptied_text(emptied)}", {})
