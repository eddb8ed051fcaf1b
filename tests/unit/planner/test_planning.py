import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from pantrypilot.domain.diet import Diet
from pantrypilot.domain.household import Lot, Slot
from pantrypilot.domain.planner.planning import plan
from pantrypilot.domain.planner.request import Goal, Request
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Use
from pantrypilot.domain.search import Filters
from tests.unit.planner.kitchens import (
    bill,
    cooking,
    day,
    dinners,
    grams,
    kitchen_of,
    lot,
    recipe,
    thinking,
)

every_goal = pytest.mark.parametrize("goal", get_args(Goal))
PLAIN = [recipe(f"plain{n}", pasta=40) for n in range(7)]


def chosen(kitchen, slots, **asked):
    return [meal.name for meal in plan(kitchen, Request(slots, 2, **asked)).planned]


def reasons(kitchen, slots, **asked):
    return {left.reason for left in plan(kitchen, Request(slots, 2, **asked)).skipped}


def test_two_dinners_that_share_a_pack_beat_two_that_are_cheaper_alone():
    kitchen = kitchen_of(
        recipe("a", pasta=300), recipe("b", beans=300), recipe("c", rice=150), recipe("d", rice=150)
    )
    assert sorted(chosen(kitchen, dinners(0, 1), goal="cheapest")) == ["c", "d"]


def test_three_thirds_and_a_pinch_are_one_pack():
    kitchen = kitchen_of(*(recipe(name, rice=100) for name in "abc"), recipe("d", rice=0))
    assert len(chosen(kitchen, dinners(0, 1, 2, 3), cap=200)) == 4


@every_goal
def test_a_lot_is_used_before_it_expires(goal):
    kitchen = kitchen_of(*PLAIN[:3], recipe("saag", spinach=300), lots=[lot("spinach", 300, 0)])
    assert chosen(kitchen, dinners(0, 3, 4, 5), goal=goal)[0] == "saag"


@every_goal
def test_an_estimated_expiry_is_kept_to_as_well(goal):
    spinach = replace(lot("spinach", 300, 1), estimated=True, bought_for=day(0))
    kitchen = kitchen_of(*PLAIN[:3], recipe("saag", spinach=300), lots=[spinach])
    assert chosen(kitchen, dinners(1, 3, 4, 5), goal=goal)[0] == "saag"


@every_goal
def test_fresh_fish_is_cooked_early(goal):
    kitchen = kitchen_of(*PLAIN[:6], recipe("baked cod", cod=300))
    assert "baked cod" in chosen(kitchen, dinners(*range(7)), goal=goal)[:3]


def test_a_favourite_fish_is_not_planned_for_day_six():
    kitchen = thinking(kitchen_of(PLAIN[0], recipe("fish", cod=300)), "fish", favorite=True)
    assert chosen(kitchen, dinners(1)) == ["fish"]
    assert chosen(kitchen, dinners(5)) == ["plain0"]


@every_goal
def test_prioritizing_puts_a_rescue_first_but_not_of_what_has_expired(goal):
    recipes = PLAIN[0], recipe("feast", coriander=50, chicken=400, cumin=5)
    for expires, wanted in ((2, "feast"), (-30, "plain0")):
        kitchen = kitchen_of(*recipes, lots=[lot("coriander", 50, expires)])
        assert chosen(kitchen, dinners(0), goal=goal) == ["plain0"]
        assert chosen(kitchen, dinners(0), goal=goal, prioritize_expiring=True) == [wanted]


def test_least_waste_pays_more_to_finish_a_fresh_pack():
    kitchen = kitchen_of(recipe("sprig", coriander=30), recipe("roast", chicken=300))
    assert chosen(kitchen, dinners(0), goal="cheapest") == ["sprig"]
    assert chosen(kitchen, dinners(0), goal="leastWaste") == ["roast"]


def test_balanced_varies_the_main_ingredient_and_counts_kept_meals():
    kitchen = kitchen_of(recipe("a", beans=100), recipe("b", beans=100), recipe("c", rice=100))
    assert chosen(cooking(kitchen, dinners(0), ["a"]), dinners(1)) == ["c"]


def test_balanced_varies_the_cuisine():
    thai = [recipe("a", cuisine="thai", rice=50), recipe("b", cuisine="thai", beans=50)]
    kitchen = cooking(kitchen_of(*thai, recipe("c", pasta=50)), dinners(0), ["a"])
    assert chosen(kitchen, dinners(1)) == ["c"]


def test_balanced_avoids_the_disliked_and_the_recent_unless_nothing_else_is_left():
    kitchen = kitchen_of(recipe("a", beans=50), recipe("b", pasta=50), recipe("c", chicken=300))
    kitchen = cooking(thinking(kitchen, "a", rating=2, favorite=True), dinners(-10), ["b"])
    assert chosen(kitchen, dinners(0)) == ["c"]
    assert len(chosen(kitchen, dinners(0, 1, 2))) == 3


def test_a_hidden_recipe_is_never_planned():
    assert chosen(thinking(kitchen_of(PLAIN[0]), "plain0", hidden=True), dinners(0)) == []


@every_goal
def test_what_has_no_price_is_not_taken_to_be_cheap(goal):
    unknown = recipe("shaved", truffle=300), recipe("odd", moonbeams=300)
    kitchen = kitchen_of(*unknown, recipe("roast", chicken=300))
    assert chosen(kitchen, dinners(0), goal=goal) == ["roast"]


def test_a_household_with_no_prices_gets_the_week_that_one_with_prices_does():
    recipes = *PLAIN[:2], recipe("roast", chicken=400), recipe("dal", beans=100)
    without = kitchen_of(*recipes, currency="EUR", weekly_budget=100)
    assert chosen(without, dinners(0, 1)) == chosen(kitchen_of(*recipes), dinners(0, 1))


def test_a_meal_that_adds_nothing_fits_a_week_that_is_over_budget():
    recipes = recipe("roast", chicken=300), recipe("pilaf", rice=100), PLAIN[0]
    kitchen = kitchen_of(*recipes, lots=[lot("rice")], weekly_budget=100)
    made = plan(cooking(kitchen, dinners(0), ["roast"]), Request(dinners(1, 2), 2))
    assert [meal.name for meal in made.planned] == ["pilaf"]
    assert made.shortfall == 550
    assert made.skipped[0].reason == (
        "the cheapest 2 dinners found cost $1.50, and the week is already $4.00 over budget"
    )


@every_goal
def test_a_short_budget_fills_the_first_days_and_says_what_would_do(goal):
    kitchen = kitchen_of(*(recipe(name, rice=300) for name in "abc"), weekly_budget=450)
    made = plan(kitchen, Request(dinners(0, 1, 2), 2, goal=goal))
    reason = "the cheapest 3 dinners found cost $6.00, and the budget leaves $4.50"
    assert (made.skipped, made.shortfall) == ([(Slot(day(2)), reason)], 150)
    assert len(chosen(kitchen, dinners(0, 1, 2), goal=goal, respect_budget=False)) == 3


def test_the_list_has_the_last_word_on_amounts_that_do_not_convert():
    two_leaves = replace(recipe("wrap"), uses=(Use(0, "spinach", "spinach", 2 * PARTS, "leaf"),))
    kitchen = kitchen_of(two_leaves, lots=[Lot("one", "spinach", Quantity(1, "leaf"))])
    made = plan(kitchen, Request(dinners(0), 2, cap=0))
    assert (made.planned, bill(made.kitchen), len(made.skipped)) == ([], 0, 1)


def test_food_bought_for_next_week_is_not_counted_as_free():
    ahead = Lot("ahead", "rice", grams(300), bought_for=day(7), picked=day(0))
    kitchen = kitchen_of(recipe("pilaf", rice=300), PLAIN[0], lots=[ahead])
    assert chosen(kitchen, dinners(0), goal="cheapest") == ["pilaf"]
    assert chosen(cooking(kitchen, dinners(8), ["pilaf"]), dinners(0), goal="cheapest") == [
        "plain0"
    ]


def test_an_empty_slot_names_the_constraint_that_binds():
    kitchen = kitchen_of(recipe("roast", chicken=300), recipe("slow", minutes=90, cod=100))
    vegan, quick = kitchen.changed(diet=Diet(vegan=True)), Filters(max_minutes=30)
    assert reasons(kitchen, (Slot(day(0), "lunch"),)) == {"there is no lunch recipe; add one"}
    assert reasons(vegan, dinners(0)) == {
        "no dinner recipe is known to fit the diet (vegan); add one that does"
    }
    assert reasons(kitchen, dinners(0), filters=Filters(max_minutes=5)) == {
        "no dinner recipe passes the filters; 2 would do without them"
    }
    assert reasons(kitchen, dinners(0, 1), filters=quick) == {
        "every dinner recipe that fits (1) is already in the week; loosen the filters"
    }


def test_only_recipes_that_might_fit_the_diet_count_as_unverified():
    kitchen = kitchen_of(PLAIN[0], recipe("odd", moonbeams=1), recipe("x", chicken=1, moonbeams=1))
    made = plan(kitchen.changed(diet=Diet(vegan=True)), Request(dinners(0, 1), 2))
    assert ([meal.name for meal in made.planned], made.unverified) == (["plain0"], 1)


def test_a_recipe_that_suits_two_mealtimes_goes_where_it_is_needed():
    kitchen = kitchen_of(
        recipe("either", ("lunch", "dinner"), beans=1), recipe("roll", ("lunch",), cod=1)
    )
    assert chosen(kitchen, (Slot(day(0), "lunch"), Slot(day(0)))) == ["roll", "either"]


def test_leftovers_fill_the_next_lunch_and_are_bought_once():
    kitchen = kitchen_of(recipe("pilaf", rice=150))
    made = plan(kitchen, Request((Slot(day(0)), Slot(day(1), "lunch")), 2, leftovers=True))
    dinner, lunch = made.planned
    assert (lunch.leftovers_of, bill(made.kitchen)) == (dinner.id, 200)


def test_leftovers_skip_a_day_between_dinners():
    names = chosen(kitchen_of(*PLAIN), dinners(*range(7)), leftovers=True)
    assert [names.index(name) for name in names] == [0, 1, 0, 1, 4, 5, 4]


def test_short_money_goes_to_the_batches_that_fill_the_most_slots():
    kitchen = kitchen_of(recipe("pilaf", rice=150), recipe("dal", beans=200))
    assert chosen(kitchen, dinners(0, 1, 2), leftovers=True, cap=200) == ["pilaf", "pilaf"]


def test_a_single_batch_is_cooked_where_a_double_is_too_dear():
    kitchen = kitchen_of(recipe("pilaf", rice=300))
    assert chosen(kitchen, dinners(0, 2), leftovers=True, cap=200) == ["pilaf"]


@every_goal
@pytest.mark.parametrize("days", [1, 3])
def test_a_variation_is_another_plan(goal, days):
    dearer = [recipe(f"pilaf{n}", rice=100) for n in range(3)]
    kitchen, slots = kitchen_of(*PLAIN[:3], *dearer), dinners(*range(days))
    usual, *others = (frozenset(chosen(kitchen, slots, goal=goal, variation=n)) for n in range(6))
    assert usual not in others
    assert len(set(others)) > 1


def test_the_plan_does_not_depend_on_the_hash_seed():
    script = """
from pantrypilot.domain.planner.request import Request
from pantrypilot.domain.planner.planning import plan
from tests.unit.planner.kitchens import lived_in
for seed in range(20):
    kitchen, slots = lived_in(seed)
    print([meal.name for meal in plan(kitchen, Request(slots, 2, variation=seed % 2)).planned])
"""
    root, command = Path(__file__).parents[3], [sys.executable, "-c", script]
    first, second = (
        subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
