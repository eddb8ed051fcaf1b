"""The planner against the shopping list and against brute force, on seeded small kitchens."""

from dataclasses import replace
from itertools import product
from random import Random
from typing import get_args

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pantrypilot.domain.diet import Diet
from pantrypilot.domain.planner.board import Board
from pantrypilot.domain.planner.comparing import alternatives
from pantrypilot.domain.planner.draft import Draft
from pantrypilot.domain.planner.goals import scoring
from pantrypilot.domain.planner.lanes import Lanes
from pantrypilot.domain.planner.larder import Larder
from pantrypilot.domain.planner.planning import plan
from pantrypilot.domain.planner.request import Goal, Menu, Request, eaten_in, sittings_for
from pantrypilot.domain.planner.why import why
from pantrypilot.domain.search import Filters
from tests.unit.planner.kitchens import bill, cooking, lived_in, recipe

seeds = st.integers(0, 10**6)
goals = st.sampled_from(get_args(Goal))
caps = st.none() | st.integers(0, 2_000)


def every_week(kitchen, slots):
    """Each way to fill the slots, or leave some empty, with no recipe twice."""
    taken = {meal.recipe_id for meal in eaten_in(kitchen, kitchen.this_week)}
    free = [r for r in kitchen.recipes if r.id not in taken]
    pools = [[None, *(r.id for r in free if slot.mealtime in r.meals)] for slot in slots]
    for names in product(*pools):
        if len(set(names) - {None}) == len(names) - names.count(None):
            yield names


@settings(max_examples=150)
@given(seeds, goals, st.integers(1, 5))
def test_the_search_prices_any_week_as_the_shopping_list_does(seed, goal, servings):
    kitchen, slots = lived_in(seed)
    menu = Menu(kitchen, sittings_for(slots, servings, leftovers=False), Filters())
    board = Board(menu, scoring(menu, Larder(menu), goal))
    places = {dish.facts.recipe.id: n for n, dish in enumerate(menu.dishes)}
    draft = Draft(board)
    for names in Random(seed).choices(list(every_week(kitchen, slots)), k=3):
        draft = draft.changed({sitting: places.get(name) for sitting, name in enumerate(names)})
        assert draft.cents == bill(cooking(kitchen, slots, names, servings)) - bill(kitchen)


@settings(max_examples=30)
@given(seeds, caps, goals)
def test_it_fills_as_many_as_brute_force_and_cheapest_pays_as_little(seed, cap, goal):
    kitchen, slots = lived_in(seed)
    weeks = [
        (names.count(None), bill(cooking(kitchen, slots, names)) - bill(kitchen))
        for names in every_week(kitchen, slots)
    ]
    empty, least = min(week for week in weeks if cap is None or week[1] <= cap)
    cheapest = plan(kitchen, Request(slots, 2, goal="cheapest", cap=cap))
    assert (len(cheapest.skipped), bill(cheapest.kitchen) - bill(kitchen)) == (empty, least)
    fullest, needed = min(weeks)
    assert cheapest.shortfall == (needed - cap if fullest < empty else None)
    assert len(plan(kitchen, Request(slots, 2, goal=goal, cap=cap)).skipped) == empty


@settings(max_examples=30)
@given(seeds)
def test_hundreds_of_dear_recipes_do_not_change_the_cheapest_bill(seed):
    kitchen, slots = lived_in(seed)
    usual = plan(kitchen, Request(slots, 2, goal="cheapest"))
    assume(not usual.skipped)
    feasts = [recipe(f"feast{n}", ("lunch", "dinner"), truffle=30_000 + n) for n in range(250)]
    recipes = {**kitchen.catalog.recipes, **{feast.id: feast for feast in feasts}}
    larger = replace(kitchen, catalog=replace(kitchen.catalog, recipes=recipes))
    assert bill(plan(larger, Request(slots, 2, goal="cheapest")).kitchen) == bill(usual.kitchen)


@given(st.lists(st.integers(0, 999), max_size=40), st.integers(0, 5_000))
def test_a_row_tells_which_dishes_are_within_a_cost(costs, most):
    lanes = Lanes(len(costs), 999, 0)
    within = lanes.members(lanes.within(lanes.row(costs), most))
    assert within == [dish for dish, cost in enumerate(costs) if cost <= most]


@given(seeds, goals, caps, caps, st.booleans(), st.booleans(), st.booleans(), st.integers(0, 2))
def test_no_constraint_is_ever_traded(seed, goal, cap, weekly, veggie, rescue, twice, variation):
    kitchen, slots = lived_in(seed)
    kitchen = kitchen.changed(
        diet=Diet(vegetarian=veggie), settings=replace(kitchen.settings, weekly_budget=weekly)
    )
    request = Request(slots, 2, Filters(), goal, rescue, twice, variation, cap=cap)
    made = plan(kitchen, request)

    added = bill(made.kitchen) - bill(kitchen)
    assert cap is None or added <= cap
    assert weekly is None or added == 0 or bill(made.kitchen) <= weekly
    assert sorted(x.slot for x in [*made.planned, *made.skipped]) == sorted(slots)
    assert dict(made.kitchen.home.plan) == dict(kitchen.home.plan) | {
        meal.slot.key: meal for meal in made.planned
    }
    week = [meal.recipe_id for meal in eaten_in(made.kitchen, kitchen.this_week)]
    for meal in made.planned:
        cooked = kitchen.recipe(meal.recipe_id)
        assert kitchen.diet.allows(kitchen.facts(cooked))
        assert week.count(cooked.id) == 1
        assert meal.leftovers_of or meal.slot.mealtime in cooked.meals
        assert why(made.kitchen, meal)
    again = plan(kitchen.changed(), request)
    assert [(m.slot, m.name) for m in again.planned] == [(m.slot, m.name) for m in made.planned]


@settings(max_examples=30)
@given(seeds)
def test_an_alternative_states_the_change_in_the_bill(seed):
    kitchen, slots = lived_in(seed)
    kitchen = plan(kitchen, Request(slots[:2], 2)).kitchen
    week = {meal.recipe_id for meal in eaten_in(kitchen, kitchen.this_week)}
    for slot in slots:
        found = alternatives(kitchen, slot, 9)
        suiting = {dish.id for dish in kitchen.recipes if slot.mealtime in dish.meals}
        assert sorted(other.recipe.id for other in found) == sorted(suiting - week)
        for dish, change in found:
            assert bill(cooking(kitchen, [slot], [dish.id])) == bill(kitchen) + change


@given(
    st.lists(st.tuples(st.integers(-255, 255), st.integers(0, 63), st.booleans()), min_size=1),
    st.integers(-40_000, 40_000),
    st.integers(0, 100),
)
def test_a_row_answers_as_a_list_of_its_costs_would(dishes, under, cents):
    lanes = Lanes(len(dishes), 255, 63)
    costs = [points * lanes.point + price for points, price, _ in dishes]
    row, among = lanes.row(costs), [n for n, (*_, wanted) in enumerate(dishes) if wanted]
    assert [lanes.read(row, n) for n in range(len(costs))] == costs
    cheap = (n for n, (_, price, _) in enumerate(dishes) if price <= cents)
    assert lanes.affordable(row, cents) == lanes.flagged(cheap)
    best = max((n for n in among if costs[n] < under), key=lambda n: (-costs[n], n), default=None)
    found = lanes.least(row, lanes.flagged(among), under)
    assert found == (None if best is None else (best, costs[best]))
