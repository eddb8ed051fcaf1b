"""What a hand-over carries: a week, whatever its list depends on, and recent corrections."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.hand_over.marks import (
    LIBRARY,
    Device,
    HandOver,
    Key,
    Version,
    current_marks,
    record_at,
    with_marks,
)
from pantrypilot.domain.household import Mark, Meal
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import leftovers_from, source_of
from pantrypilot.domain.pantry import FIRST_LOTS
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.domain.shopping import cart_for, extras_for, orders_for
from pantrypilot.domain.stock import bought_ahead, claims

# A revision is repeated for this long, in case the link that first had it was never opened.
_REPEATED_FOR = 14 * DAY
_PLANNED_AHEAD = 2 * DAY
_ON_THE_LIST = ("cart", "orders", "extras", "skips")


def hand_over(kitchen: Kitchen, week: Week, device: Device) -> tuple[Kitchen, HandOver]:
    """The hand-over, and the kitchen with a note of what went.

    Records of any week that went before, and have been revised, go too. Otherwise last week's
    meals would still claim their food on the other device.
    """
    revised = _revised(current_marks(kitchen, device), since=kitchen.today - _REPEATED_FOR)
    keys = _with_their_needs(kitchen, week, revised)
    marks = current_marks(kitchen, device, keys)
    versions = {}
    for key in sorted(keys & marks.keys()):
        record = record_at(kitchen, key)
        if isinstance(record, Meal) and not week.holds(record.slot.date):
            record = replace(record, took=())
        versions[key] = Version(marks[key].history, record)
    settings = replace(kitchen.settings, partner=None)
    made = HandOver(device.name, kitchen.today, week, settings, kitchen.home.diet, versions)
    return with_marks(kitchen, marks), made


def ever_shorter(kitchen: Kitchen, whole: HandOver, device: Device) -> Iterator[HandOver]:
    """For a QR code, which has little room. Each still gives the same list and warnings."""
    week, marks = whole.week, current_marks(kitchen, device)
    versions = {k: v._replace(record=_abridged(v.record, week)) for k, v in whole.versions.items()}
    yield replace(whole, versions=versions)

    # Less the revisions that went with earlier weeks, and stock that this week has no use for.
    since = min(kitchen.today, week.first - _PLANNED_AHEAD)
    revised = {k for k in _revised(marks, since) if k.kind != "pantry" or not marks[k].digest}
    keys = _with_their_needs(kitchen, week, revised)
    versions = {key: version for key, version in versions.items() if key in keys}
    yield replace(whole, versions=versions)

    # Less what the other device has shown that it holds. The list's own entries stay, or that
    # device would take new ones for doubles of them.
    versions = {
        key: version
        for key, version in versions.items()
        if not marks[key].received or (version.record and key.kind in _ON_THE_LIST)
    }
    yield replace(whole, versions=versions, partial=True)


def _revised(marks: Mapping[Key, Mark], since: date) -> set[Key]:
    recent = (key for key, mark in marks.items() if mark.revised and mark.noted >= since)
    return {key for key in recent if key.kind not in LIBRARY}


def _abridged(record: Any, week: Week) -> Any:
    """Of a recipe, only what the list is made from. Of a cooked meal, little but that it was."""
    if isinstance(record, WrittenRecipe):
        return replace(record, steps=(), tags=(), source="")
    if isinstance(record, Meal) and record.status == "cooked":
        return replace(
            record, took=(), served=record.served if week.holds(record.slot.date) else None
        )
    return record


def _of_the_week(kitchen: Kitchen, week: Week) -> Iterator[Key]:
    home, orders = kitchen.home, orders_for(kitchen, week)
    meals = kitchen.meals(week.first, week.last) + _rivals(kitchen, week)
    yield from (Key("plan", meal.id) for meal in meals)
    yield from (Key("cart", line.id) for line in cart_for(kitchen, week))
    yield from (Key("orders", order.id) for order in orders)
    yield from (Key("pantry", line.id) for order in orders for line in order.lines)
    yield from (Key("extras", extra.id) for extra in extras_for(kitchen, week))
    yield from (Key("skips", skip.id) for skip in home.skips.records() if week.holds(skip.anchor))
    yield from (Key("presents", p.id) for p in home.presents.records() if p.status == "confirmed")


def _rivals(kitchen: Kitchen, week: Week) -> list[Meal]:
    """Meals of other weeks that are served first from stock which this week wants too."""
    return [
        claim.need.meal
        for made in claims(kitchen).values()
        if any(week.holds(claim.need.meal.slot.date) for claim in made)
        for claim in made
        for lot, amount in claim.taken
        if amount and (claim.need.meal.slot.date < week.first or bought_ahead(lot, week.first))
    ]


def _with_their_needs(kitchen: Kitchen, week: Week, revised: set[Key]) -> set[Key]:
    """Those and the week, with each meal's batch and recipe, and each food's stock and product."""
    keys = {*revised, *_of_the_week(kitchen, week)}
    records = {key: record for key in keys if (record := record_at(kitchen, key))}
    meals = {meal for key, meal in records.items() if key.kind == "plan"}
    meals |= {source for meal in meals if (source := source_of(kitchen, meal))}
    meals |= {later for meal in meals for later in leftovers_from(kitchen, meal)}
    shown = [meal for meal in meals if not meal.served or week.holds(meal.slot.date)]
    recipes = {recipe for meal in shown if (recipe := kitchen.recipe(meal.recipe_id))}

    foods = {use.item for recipe in recipes for use in recipe.uses}
    foods |= {swap.food for meal in meals for swap in meal.swaps}
    foods |= {food.part_of for food in map(kitchen.foods.get, foods) if food and food.part_of}
    foods |= {each.item for key, each in records.items() if key.kind in ("cart", "extras")}
    foods |= {p.food for key, each in records.items() if key.kind == "presents" for p in each.parts}
    lots = {lot.id for lot in kitchen.home.pantry.records() if lot.food in foods}
    lots |= foods & FIRST_LOTS.keys()
    foods |= {lot.food for key, lot in records.items() if key.kind == "pantry"}
    foods |= {lot.food for meal in shown for lot in meal.took}
    return {
        *keys,
        *(Key("plan", meal.id) for meal in meals),
        *(Key("pantry", lot_id) for lot_id in lots),
        *(Key("texts", recipe.id) for recipe in recipes if recipe.id in kitchen.home.texts),
        *(Key("products", food) for food in foods if food in kitchen.home.products),
    }
