"""Plans the meals asked for, and says what stood in the way of any that are left empty."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import new_leftovers, new_meal, replan
from pantrypilot.domain.planner.choosing import choose
from pantrypilot.domain.planner.ledger import Choice
from pantrypilot.domain.planner.request import Menu, Request, eaten_in, sittings_for
from pantrypilot.domain.recipe import Mealtime
from pantrypilot.domain.search import all_facts, passing
from pantrypilot.domain.shopping import budget
from pantrypilot.domain.words import counted, listed


class Unfilled(NamedTuple):
    slot: Slot
    reason: str


class Plan(NamedTuple):
    kitchen: Kitchen
    planned: list[Meal]
    skipped: list[Unfilled]
    #: How many recipes were left out because they cannot be checked against the diet.
    unverified: int
    #: How much more the cheapest full plan found would need, when money is what binds.
    shortfall: int | None


class _Attempt(NamedTuple):
    meals: list[Meal]
    #: The cheapest meals found, where the money did not stretch to them.
    unaffordable: list[Meal]


def plan(kitchen: Kitchen, request: Request) -> Plan:
    if not request.slots:
        return Plan(kitchen, [], [], 0, None)
    week = kitchen.week_of(request.slots[0].date)
    room = _room(kitchen, week, request)
    # A meal that adds nothing always fits.
    limit = None if room is None else max(0, room)
    meals, unaffordable = _attempt(kitchen, request, limit)
    if request.leftovers and len(meals) < len(request.slots):
        meals = max([meals, *_other_batches(kitchen, request, limit)], key=len)
    after = replan(kitchen, meals).kitchen
    if limit is not None:
        # The list has the last word on amounts that the search only estimates.
        after = within(limit, after, meals, lambda other: _added(kitchen, other, week))
    meals = sorted((meal for meal in meals if after.meal(meal.slot)), key=lambda m: m.slot.order)

    shortfall, too_dear = None, "no more meals were found within the budget"
    if room is not None and len(unaffordable) > len(meals):
        cost = _added(kitchen, replan(kitchen, unaffordable).kitchen, week)
        if cost > max(0, room):
            shortfall, too_dear = cost - room, _too_dear(kitchen, request, unaffordable, cost, room)
    empty = sorted({s for s in request.slots if not after.meal(s)}, key=lambda slot: slot.order)
    reasons = {m: _no_recipe(after, week, request, m) for m in {slot.mealtime for slot in empty}}
    skipped = [Unfilled(slot, reasons[slot.mealtime] or too_dear) for slot in empty]
    return Plan(after, meals, skipped, _unverified(kitchen, request), shortfall)


def _meals_of(menu: Menu, choice: Choice, servings: int) -> list[Meal]:
    meals = []
    for sitting, dish in zip(menu.sittings, choice, strict=True):
        if dish is not None:
            meals.append(new_meal(sitting.slot, menu.dishes[dish].facts.recipe, servings))
            if sitting.leftovers:
                meals.append(new_leftovers(sitting.leftovers, meals[-1], servings))
    return meals


def _attempt(kitchen: Kitchen, request: Request, limit: int | None) -> _Attempt:
    sittings = sittings_for(request.slots, request.servings, request.leftovers)
    menu = Menu(kitchen, sittings, request.filters)
    choice, unaffordable = choose(menu, request, limit)
    dear = _meals_of(menu, unaffordable, request.servings) if unaffordable else []
    return _Attempt(_meals_of(menu, choice, request.servings), dear)


def _other_batches(kitchen: Kitchen, request: Request, limit: int | None) -> Iterator[list[Meal]]:
    """Money may go further on double batches first and single ones after, or on singles alone."""
    sittings = sittings_for(request.slots, request.servings, leftovers=True)
    paired = tuple(slot for s in sittings if s.leftovers for slot in (s.slot, s.leftovers))
    if paired:
        singly = request._replace(leftovers=False)
        doubles = _attempt(kitchen, request._replace(slots=paired), limit).meals
        after, week = replan(kitchen, doubles).kitchen, kitchen.week_of(paired[0].date)
        empty = tuple(slot for slot in request.slots if not after.meal(slot))
        left = None if limit is None else max(0, limit - _added(kitchen, after, week))
        yield doubles + (_attempt(after, singly._replace(slots=empty), left).meals if empty else [])
        yield _attempt(kitchen, singly, limit).meals


def within(
    limit: int, kitchen: Kitchen, meals: list[Meal], added: Callable[[Kitchen], int]
) -> Kitchen:
    """Drops of those meals the one that saves most, until no more than the limit is added."""
    while added(kitchen) > limit:
        fewer = [replan(kitchen, clear=[m.slot]).kitchen for m in meals if kitchen.meal(m.slot)]
        kitchen = min(reversed(fewer), key=added)
    return kitchen


def _added(before: Kitchen, after: Kitchen, week: Week) -> int:
    return budget(after, week).cost - budget(before, week).cost


def _room(kitchen: Kitchen, week: Week, request: Request) -> int | None:
    """What may still be added to the bill; negative when it is already over."""
    remaining = budget(kitchen, week).remaining if request.respect_budget else None
    return min((cents for cents in (remaining, request.cap) if cents is not None), default=None)


def _too_dear(kitchen: Kitchen, request: Request, meals: list[Meal], cost: int, room: int) -> str:
    mealtimes = {meal.slot.mealtime for meal in meals}
    noun = "dinner" if mealtimes == {"dinner"} else "meal"
    found = f"{counted(len(meals), noun)} found cost" if meals[1:] else f"{noun} found costs"
    if room == request.cap:
        money = f"at most {kitchen.money(room)} may be added"
    elif room < 0:
        money = f"the week is already {kitchen.money(-room)} over budget"
    else:
        money = f"the budget leaves {kitchen.money(room)}"
    return f"the cheapest {found} {kitchen.money(cost)}, and {money}"


def _no_recipe(kitchen: Kitchen, week: Week, request: Request, mealtime: Mealtime) -> str | None:
    """The first constraint that leaves no recipe for a mealtime, if one does."""
    every = [facts for facts in all_facts(kitchen) if mealtime in facts.recipe.meals]
    if not every:
        return f"there is no {mealtime} recipe; add one"
    suitable = list(filter(kitchen.diet.allows, every))
    if not suitable:
        diet = listed(kitchen.home.diet.labels)
        return f"no {mealtime} recipe is known to fit the diet ({diet}); add one that does"
    fitting = passing(kitchen, request.filters, suitable)
    if not fitting:
        return f"no {mealtime} recipe passes the filters; {len(suitable):,} would do without them"
    if {f.recipe.id for f in fitting} <= {meal.recipe_id for meal in eaten_in(kitchen, week)}:
        remedy = "loosen the filters" if len(fitting) < len(suitable) else "add more recipes"
        used_up = f"every {mealtime} recipe that fits ({len(fitting)}) is already in the week"
        return f"{used_up}; {remedy}"
    return None


def _unverified(kitchen: Kitchen, request: Request) -> int:
    mealtimes, diet = {slot.mealtime for slot in request.slots}, kitchen.diet
    doubtful = [
        facts
        for facts in all_facts(kitchen)
        if not diet.allows(facts)
        and diet.barred.keys().isdisjoint(facts.foods)
        and mealtimes.intersection(facts.recipe.meals)
        and not diet.verdict(facts).conflicts
    ]
    return len(passing(kitchen, request.filters, doubtful))
