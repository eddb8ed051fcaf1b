"""Filling many slots at once."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, writes
from pantrypilot.app.actions.recipes import Filtered, known_tag
from pantrypilot.app.arguments import (
    COMMAS,
    NUMERIC,
    Arguments,
    Count,
    InWeek,
    MealNames,
    Name,
    Names,
    Number,
    Servings,
    any_case,
    cents_or_none,
)
from pantrypilot.app.explain import quoted
from pantrypilot.app.results import budget_result, major, slot_result, week_result, when
from pantrypilot.domain.cart import add_growth
from pantrypilot.domain.cooking import use_up
from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import leftovers_from, verdict_on
from pantrypilot.domain.plan import new_leftovers, new_meal, replan
from pantrypilot.domain.planner.planning import Plan, Unfilled, plan, within
from pantrypilot.domain.planner.request import Goal, Request
from pantrypilot.domain.planner.why import why
from pantrypilot.domain.recipe import MEALTIMES
from pantrypilot.domain.search import Filters
from pantrypilot.domain.shopping import budget
from pantrypilot.domain.stock import claims
from pantrypilot.domain.words import counted, listed


@dataclass
class _Progress:
    """What a call has planned and passed over so far, week by week."""

    kitchen: Kitchen
    planned: list[Meal] = field(default_factory=list)
    skipped: list[tuple[Slot, str]] = field(default_factory=list)
    unverified: int = 0
    shortfall: int = 0

    def add(self, outcome: Plan) -> None:
        self.kitchen = outcome.kitchen
        self.planned += outcome.planned
        self.skipped += outcome.skipped
        self.unverified = max(self.unverified, outcome.unverified)
        self.shortfall += outcome.shortfall or 0

    def result(self, week: Week) -> Result:
        planned = sorted(self.planned, key=lambda meal: meal.slot.order)
        return {
            **week_result(week),
            "planned": [{**slot_result(m), "why": why(self.kitchen, m)} for m in planned],
            "skipped": [
                {"date": str(slot.date), "meal": slot.mealtime, "reason": reason}
                for slot, reason in sorted(self.skipped, key=lambda pair: pair[0].order)
            ],
            **when(unverifiedRecipes=self.unverified, shortfall=major(self.shortfall)),
            "budget": budget_result(self.kitchen, week),
        }


def _by_week(kitchen: Kitchen, slots: list[Slot]) -> dict[Week, tuple[Slot, ...]]:
    weeks = defaultdict(list)
    for slot in sorted(slots, key=lambda slot: slot.order):
        weeks[kitchen.week_of(slot.date)].append(slot)
    return {week: tuple(found) for week, found in weeks.items()}


class PlanWeek(Filtered, InWeek):
    days: Annotated[tuple[Name, ...], Field(max_length=14), COMMAS] = Field(
        (), description="The days to plan, such as Mon or 2027-03-01. By default, all from today."
    )
    meals: MealNames = Field((), description="By default the household's, usually just dinner.")
    servings: Servings | None = Field(None, description="By default, the household's size.")
    only_empty_days: bool = Field(True, description="false replaces meals not yet cooked.")
    keep: Names = Field(
        (), description='Not to be replaced: a day, or a day and meal: "Tue lunch".'
    )
    respect_budget: bool = Field(True, description="Stay within the weekly budget at the till.")
    prioritize_expiring: bool = Field(False, description="Put using up expiring food first.")
    goal: Annotated[Goal, any_case(Goal)] = Field(
        "balanced", description="balanced: varied, liked and cheap. Or the lowest bill or waste."
    )
    leftovers: bool = Field(False, description="Cook some dinners larger, to fill a later slot.")
    variation: Count = Field(0, description="Another number gives another good plan.")
    preview: bool = Field(False, description="Only show the plan, and change nothing.")


@writes()
def plan_week(kitchen: Kitchen, args: PlanWeek) -> Change:
    """Plans a week's meals, or some days of it, choosing recipes that share packs and use up the
    pantry. It always obeys the diet, the filters and the budget, repeats no recipe, and says why
    it chose each meal or left a slot empty. The shopping list follows by itself."""
    week, wanted = _wanted(kitchen, args)
    kept = {slot for text in args.keep for slot in _slots_called(kitchen, text, week)}
    reasons = {slot: _why_not(kitchen, slot, args.only_empty_days, kept) for slot in wanted}
    slots = [slot for slot, reason in reasons.items() if not reason]
    cleared = replan(kitchen, clear=slots)
    progress = _Progress(cleared.kitchen, skipped=[(s, r) for s, r in reasons.items() if r])
    request = Request(
        (),
        args.servings or kitchen.settings.servings,
        args.filters(kitchen),
        args.goal,
        prioritize_expiring=args.prioritize_expiring,
        leftovers=args.leftovers,
        variation=args.variation,
        respect_budget=args.respect_budget,
    )
    for week_slots in _by_week(kitchen, slots).values():
        progress.add(plan(progress.kitchen, request._replace(slots=week_slots)))
    gone = [meal for slot in slots if (meal := kitchen.meal(slot))] + cleared.emptied
    if not progress.planned:
        # Replanning that finds nothing must not cost the meals that were there.
        progress.kitchen, gone = kitchen, []
    result = progress.result(week) | when(
        replaced=list(map(slot_result, gone)), preview=args.preview
    )
    summary = f"Planned {counted(len(progress.planned), 'meal')} for {week}"
    return Change(kitchen if args.preview else progress.kitchen, summary, result)


def _wanted(kitchen: Kitchen, args: PlanWeek) -> tuple[Week, list[Slot]]:
    week = lookup.week(kitchen, args.week)
    days = sorted(
        {lookup.day(kitchen, day, week.first if args.week else None) for day in args.days}
    )
    if args.week and (outside := [str(day) for day in days if not week.holds(day)]):
        raise Refusal(f"The week of {week} does not hold {listed(outside)}; leave out week.")
    if not days and week.last < kitchen.today:
        raise Refusal(f"The week of {week} is over; plan this week or a later one.")
    days = days or [day for day in week.days if day >= kitchen.today]
    meals = args.meals or kitchen.settings.meals
    return kitchen.week_of(days[0]), [Slot(day, meal) for day in days for meal in meals]


def _slots_called(kitchen: Kitchen, text: str, week: Week) -> list[Slot]:
    day, _, last = text.rpartition(" ")
    named = [meal for meal in MEALTIMES if meal == last.casefold()]
    date = lookup.day(kitchen, day if named else text, max(week.first, kitchen.today))
    return [Slot(date, meal) for meal in named or MEALTIMES]


def _why_not(kitchen: Kitchen, slot: Slot, only_empty: bool, kept: set[Slot]) -> str | None:
    meal = kitchen.meal(slot)
    if slot.date < kitchen.today:
        return "That day is past."
    if meal is None:
        return None
    if meal.status in ("cooked", "out"):
        return f"It is already marked {meal.status}."
    feeds_kept = any(later.slot in kept for later in leftovers_from(kitchen, meal))
    if only_empty and meal.status == "skipped":
        return "It is already marked skipped."
    if only_empty or slot in kept or feeds_kept:
        return f"{meal.name} is already planned."
    return None


class CopyWeek(Arguments):
    from_week: Name = Field("last", description="this, next, last, or a date in the week.")
    to_week: Name = Field("this", description="this, next, or a date in the week.")


@writes()
def copy_week(kitchen: Kitchen, args: CopyWeek) -> Change:
    """Copies one week's meals into the empty slots of another, day for day. Meals that no longer
    fit the diet are left out, with the reason. Check `budget` afterwards."""
    source, target = lookup.week(kitchen, args.from_week), lookup.week(kitchen, args.to_week)
    meals = [meal for meal in kitchen.meals(source.first, source.last) if meal.recipe_id]
    if source == target:
        raise Refusal(f"{quoted(args.from_week)} and {quoted(args.to_week)} are the same week.")
    if not meals:
        raise Refusal(f"Nothing was planned for {source}; copy a week that has meals.")
    progress = _Progress(kitchen)
    copies: dict[str | None, Meal] = {}
    for meal in meals:
        slot = meal.slot._replace(date=meal.slot.date + (target.first - source.first))
        copy = _why_not(kitchen, slot, True, set()) or _copied(kitchen, meal, slot, copies)
        if isinstance(copy, str):
            progress.skipped.append((slot, copy))
        else:
            copies[meal.id] = copy
    progress.planned = list(copies.values())
    progress.kitchen = replan(kitchen, progress.planned).kitchen
    summary = f"Copied {counted(len(copies), 'meal')} from {source} to {target}"
    return Change(progress.kitchen, summary, progress.result(target))


def _copied(kitchen: Kitchen, meal: Meal, slot: Slot, copies: dict[str | None, Meal]) -> Meal | str:
    """The meal in its new slot, or why it cannot go there."""
    if source := copies.get(meal.leftovers_of):
        return new_leftovers(slot, source, meal.servings)
    recipe = kitchen.recipe(meal.recipe_id)
    if meal.leftovers_of:
        return f"The {meal.name} that these were the leftovers of was not copied."
    if recipe is None or kitchen.opinion(recipe.id).hidden:
        return f"{meal.name} has been deleted."
    week = kitchen.week_of(slot.date)
    if any(other.recipe_id == recipe.id for other in kitchen.meals(week.first, week.last)):
        return f"{recipe.name} is already planned that week."
    copy = replace(new_meal(slot, recipe, meal.servings), swaps=meal.swaps)
    if problems := verdict_on(kitchen, copy).problems:
        return f"{recipe.name} does not fit the diet: {listed(list(problems))}."
    return copy


class PlanDinners(InWeek):
    days: Annotated[int, Field(ge=1, le=28), NUMERIC] = Field(description="How many dinners.")
    diet: Names = Field((), description="For these dinners, beside the household's: vegetarian…")
    budget: Number | None = Field(None, description="The most that these dinners may add.")


@writes()
def plan_dinners(kitchen: Kitchen, args: PlanDinners) -> Change:
    """Plans the next empty dinners and puts what they need in the cart, as one step. Use it for
    "seven vegetarian dinners under $40". `cost` is what it added; when money runs short,
    `shortfall` is how much more all of them would need."""
    first = max(kitchen.today, lookup.week(kitchen, args.week).first)
    dinners = (Slot(first + ahead * DAY) for ahead in count())
    weeks = _by_week(kitchen, list(islice((s for s in dinners if not kitchen.meal(s)), args.days)))
    filters = Filters(tuple(known_tag(kitchen, tag) for tag in args.diet))
    cap, progress = cents_or_none(args.budget), _Progress(kitchen)
    # Money spent on variety in one week would be missed in the next.
    goal: Goal = "cheapest" if cap is not None and len(weeks) > 1 else "balanced"

    # A dinner can raise the bill of any later week, by the stock that it takes.
    billed = {*weeks, *(kitchen.week_of(meal.slot.date) for meal in kitchen.meals(kitchen.today))}

    def added(after: Kitchen) -> int:
        return sum(budget(after, week).cost - budget(kitchen, week).cost for week in billed)

    for slots in weeks.values():
        request = Request(slots, kitchen.settings.servings, filters, goal)
        if cap is None:
            progress.add(plan(progress.kitchen, request))
        else:
            request = request._replace(cap=max(0, cap - added(progress.kitchen)))
            progress.add(_trimmed(_plan_sparing_later_weeks(progress.kitchen, request), added, cap))
    for week in weeks:
        progress.kitchen = add_growth(progress.kitchen, kitchen, week)
    cost = added(progress.kitchen)
    result = {"requested": args.days, **progress.result(min(weeks)), "cost": major(cost)}
    summary = f"Planned {counted(len(progress.planned), 'dinner')} and filled the cart"
    return Change(progress.kitchen, f"{summary} ({kitchen.money(cost)})", result)


def _trimmed(outcome: Plan, added: Callable[[Kitchen], int], cap: int) -> Plan:
    """Drops dinners until all the weeks' lists together, in whole packs, keep to the cap."""
    after = within(cap, outcome.kitchen, outcome.planned, added)
    if after is outcome.kitchen:
        return outcome
    reason = "it would have raised a later week's bill beyond the budget"
    dropped = [Unfilled(meal.slot, reason) for meal in outcome.planned if not after.meal(meal.slot)]
    return outcome._replace(
        kitchen=after,
        planned=[meal for meal in outcome.planned if after.meal(meal.slot)],
        skipped=outcome.skipped + dropped,
        shortfall=outcome.shortfall or added(outcome.kitchen) - cap,
    )


def _plan_sparing_later_weeks(kitchen: Kitchen, request: Request) -> Plan:
    """Stock that a later week counts on is not free: that week would have to buy it again."""
    last = kitchen.week_of(request.slots[0].date).last
    later = [c for made in claims(kitchen).values() for c in made if c.need.meal.slot.date > last]
    outcome = plan(use_up(kitchen, later), request)
    return outcome._replace(kitchen=outcome.kitchen.changed(pantry=kitchen.home.pantry))
