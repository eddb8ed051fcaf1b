"""Putting meals into slots, moving them and taking them out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pantrypilot.domain.dates import DAY, long_date
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import LEFTOVER_DAYS, source_of, verdict_on
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.table import new_id
from pantrypilot.domain.words import listed


class Replanned(NamedTuple):
    kitchen: Kitchen
    #: Leftovers that were emptied because nothing is cooked for them any more.
    emptied: list[Meal]


def slot_text(slot: Slot) -> str:
    return f"{slot.mealtime} on {long_date(slot.date)}"


def new_meal(slot: Slot, recipe: Recipe, servings: int) -> Meal:
    return Meal(new_id(), slot, recipe.id, recipe.name, servings)


def night_out(slot: Slot) -> Meal:
    return Meal(new_id(), slot, None, "Eating out", 0, "out")


def new_leftovers(slot: Slot, source: Meal, servings: int) -> Meal:
    if source.leftovers_of or source.status not in ("planned", "cooked"):
        raise Refusal(f"Nothing is cooked for {slot_text(source.slot)}, so it has no leftovers.")
    if not source.slot.order < slot.order or (slot.date - source.slot.date).days > LEFTOVER_DAYS:
        raise Refusal(
            f"Leftovers of {slot_text(source.slot)} must be eaten after it, "
            f"within {LEFTOVER_DAYS} days."
        )
    return Meal(new_id(), slot, source.recipe_id, source.name, servings, leftovers_of=source.id)


def replan(kitchen: Kitchen, put: Iterable[Meal] = (), clear: Iterable[Slot] = ()) -> Replanned:
    """Empties some slots and fills others. Every change to the plan goes through here."""
    meals, cleared = list(put), list(clear)
    plan = kitchen.home.plan.edit({m.slot.key: m for m in meals}, [slot.key for slot in cleared])
    kitchen = kitchen.changed(plan=plan)
    days = {slot.date for slot in cleared} | {meal.slot.date for meal in meals}
    nearby = {
        m.id: m for day in sorted(days) for m in kitchen.meals(day, day + LEFTOVER_DAYS * DAY)
    }
    emptied = [
        meal for meal in nearby.values() if meal.status != "cooked" and not source_of(kitchen, meal)
    ]
    if emptied:
        kitchen = kitchen.changed(plan=plan.edit(drop=[meal.slot.key for meal in emptied]))
    return Replanned(kitchen, emptied)


def move(kitchen: Kitchen, meal: Meal, to: Slot) -> Replanned:
    """Moving onto a full slot swaps the two."""
    moved = [_moved(kitchen, meal, to)]
    if (other := kitchen.meal(to)) and other.id != meal.id:
        moved.append(_moved(kitchen, other, meal.slot))
    replanned = replan(kitchen, moved, [meal.slot])
    if moved[0] in replanned.emptied:
        raise Refusal(f"Leftovers must follow their meal within {LEFTOVER_DAYS} days; move it too.")
    return replanned


def _moved(kitchen: Kitchen, meal: Meal, to: Slot) -> Meal:
    """A meal that leaves the past uncooked is made from its recipe as that is today."""
    if meal.status == "cooked" or not meal.served or to.date < kitchen.today:
        return replace(meal, slot=to)
    if kitchen.recipe(meal.recipe_id) is None:
        raise Refusal(f"The recipe for {meal.name} has been deleted; plan another instead.")
    return replace(meal, slot=to, served=None)


def check_diet(kitchen: Kitchen, meal: Meal, already: tuple[str, ...] = ()) -> None:
    """Refuses a meal with a problem that nobody accepted and that it did not have `already`."""
    problems = [p for p in verdict_on(kitchen, meal).problems if p not in meal.accepted + already]
    if problems:
        raise Refusal(
            f"{meal.name} does not fit the household's diet: {listed(problems)}; choose another "
            "recipe, swap the ingredient, or link an unchecked one to a product."
        )
