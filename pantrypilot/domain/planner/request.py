"""What the planner is asked for, and the choice of dishes that this leaves it."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import Literal, NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.facts import Facts
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import LEFTOVER_DAYS
from pantrypilot.domain.search import Filters, all_facts, passing

Goal = Literal["balanced", "cheapest", "leastWaste"]


class Request(NamedTuple):
    #: Empty, today or later, and in one week.
    slots: tuple[Slot, ...]
    servings: int
    filters: Filters = Filters()
    goal: Goal = "balanced"
    prioritize_expiring: bool = False
    leftovers: bool = False
    variation: int = 0
    respect_budget: bool = True
    #: The most that may be added to the bill, whatever the weekly budget leaves.
    cap: int | None = None


class Sitting(NamedTuple):
    """One turn at the stove."""

    slot: Slot
    #: How many servings are cooked.
    batch: int
    leftovers: Slot | None = None


class Dish(NamedTuple):
    facts: Facts
    batch: int

    def suits(self, sitting: Sitting) -> bool:
        return self.batch == sitting.batch and sitting.slot.mealtime in self.facts.recipe.meals


class Menu:
    """The sittings to fill, in the order they are eaten, and every dish allowed in one of them."""

    def __init__(self, kitchen: Kitchen, sittings: list[Sitting], filters: Filters) -> None:
        self.kitchen = kitchen
        self.sittings = sittings
        self.week = kitchen.week_of(sittings[0].slot.date)
        #: The first day that the week's shopping can be done for.
        self.start = max(kitchen.today, self.week.first)
        self.days = [(sitting.slot.date - self.start).days for sitting in sittings]
        self.kept = eaten_in(kitchen, self.week)
        taken = {meal.recipe_id for meal in self.kept}
        allowed = [f for f in all_facts(kitchen) if f.recipe.id not in taken]
        allowed = passing(kitchen, filters, list(filter(kitchen.diet.allows, allowed)))
        # The search starts from the last dish, and is quickest if that is a cheap one.
        allowed.sort(key=lambda facts: -facts.cost)
        self.dishes: list[Dish] = []
        for batch in sorted({sitting.batch for sitting in sittings}):
            mealtimes = {s.slot.mealtime for s in sittings if s.batch == batch}
            self.dishes += [
                Dish(facts, batch)
                for facts in allowed
                if mealtimes.intersection(facts.recipe.meals)
            ]
        kinds = defaultdict(list)
        for n, sitting in enumerate(sittings):
            kinds[sitting.slot.mealtime, sitting.batch].append(n)
        #: The sittings, grouped by the dishes that suit them.
        self.kinds = list(kinds.values())
        pools = {
            kind: [n for n, dish in enumerate(self.dishes) if dish.suits(sittings[alike[0]])]
            for kind, alike in kinds.items()
        }
        #: By sitting, the dishes that suit it.
        self.pools = [pools[sitting.slot.mealtime, sitting.batch] for sitting in sittings]

    def only(self, places: dict[int, int]) -> "Menu":
        """With just some of the dishes, in the same order, each given with its new place."""
        menu = copy(self)
        menu.dishes = [self.dishes[dish] for dish in places]
        menu.pools = [[places[dish] for dish in pool if dish in places] for pool in self.pools]
        return menu


def eaten_in(kitchen: Kitchen, week: Week) -> list[Meal]:
    """The week's meals that were or will be cooked, leftovers aside."""
    meals = kitchen.meals(week.first, week.last)
    return [m for m in meals if m.status in ("planned", "cooked") and not m.leftovers_of]


def sittings_for(slots: Iterable[Slot], servings: int, leftovers: bool) -> list[Sitting]:
    waiting = sorted(set(slots), key=lambda slot: slot.order)
    sittings = []
    while waiting:
        slot = waiting.pop(0)
        again = _second_helping(slot, waiting) if leftovers and slot.mealtime == "dinner" else None
        if again:
            waiting.remove(again)
        sittings.append(Sitting(slot, servings * (2 if again else 1), again))
    return sittings


def _second_helping(dinner: Slot, later: list[Slot]) -> Slot | None:
    """The next lunch, or else a dinner: not the very next one, if there is a choice."""

    def wait(slot: Slot) -> int:
        return (slot.date - dinner.date).days

    return min(
        (slot for slot in later if slot.mealtime != "breakfast" and wait(slot) <= LEFTOVER_DAYS),
        key=lambda slot: (slot.mealtime == "dinner", slot.mealtime == "dinner" and wait(slot) == 1),
        default=None,
    )
