import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from pantrypilot.domain.cart import check_out, tick_open
from pantrypilot.domain.household import Slot
from pantrypilot.domain.plan import new_leftovers, replan
from pantrypilot.domain.planner.comparing import alternatives, typical_bill
from pantrypilot.domain.planner.why import why
from tests.unit.planner.kitchens import cooking, day, dinners, kitchen_of, lot, recipe, thinking

SAAG, SALSA = recipe("saag", spinach=200, coriander=100), recipe("salsa", coriander=100)


def monday(kitchen):
    return why(kitchen, kitchen.meal(Slot(day(0))))


def test_why_names_the_rescue_and_the_shared_pack():
    kitchen = kitchen_of(SAAG, SALSA, lots=[lot("spinach", 200, 2)])
    kitchen = cooking(kitchen, dinners(0, 3), ["saag", "salsa"])
    assert (
        monday(kitchen) == "uses the spinach expiring Wednesday; shares the coriander with Thursday"
    )


def test_why_follows_the_present_state():
    kitchen = cooking(kitchen_of(SAAG, SALSA), dinners(0, 3), ["saag", "salsa"])
    assert monday(replan(kitchen, clear=dinners(3)).kitchen) == "needs 2 things from the shop"


def test_meals_that_need_a_pack_each_do_not_share():
    kitchen = kitchen_of(recipe("a", rice=200), recipe("b", rice=200))
    assert monday(cooking(kitchen, dinners(0, 1), "ab")) == "needs 1 thing from the shop"


def test_the_weeks_own_shopping_is_not_called_a_rescue():
    kitchen = cooking(kitchen_of(SAAG), dinners(0), ["saag"])
    shopped = check_out(tick_open(kitchen, kitchen.this_week), [kitchen.this_week]).kitchen
    assert monday(shopped) == "needs nothing from the shop; uses the spinach and coriander you have"


def test_leftovers_and_their_dinner_name_each_other():
    kitchen = thinking(cooking(kitchen_of(SALSA), dinners(0), ["salsa"]), "salsa", rating=5)
    lunch = new_leftovers(Slot(day(1), "lunch"), kitchen.meal(Slot(day(0))), 2)
    kitchen = replan(kitchen, [lunch]).kitchen
    assert monday(kitchen) == "also makes Tuesday’s lunch; you rated it 5 of 5"
    assert why(kitchen, lunch) == "leftovers of Monday’s dinner"


def test_alternatives_come_best_first_and_not_for_the_past():
    kitchen = kitchen_of(SAAG, SALSA, recipe("roast", chicken=900), recipe("dal", beans=300))
    found = alternatives(cooking(kitchen, dinners(0), ["saag"]), Slot(day(0)), 2)
    assert [(other.name, change) for other, change in found] == [("dal", -310), ("salsa", -300)]
    assert alternatives(kitchen, Slot(day(-1)), 2) == []


def planned_week(*more):
    recipes = [recipe(f"pilaf{n}", rice=300) for n in range(5)]
    names = [chosen.id for chosen in (*more, *recipes)]
    return cooking(kitchen_of(*recipes, *more), dinners(0, 1, 2), names[:3])


def test_the_typical_bill_is_that_of_the_same_slots_whatever_is_ticked():
    kitchen = planned_week()
    week = kitchen.this_week
    assert typical_bill(kitchen, week) == typical_bill(tick_open(kitchen, week), week) == 600


def test_there_is_no_typical_bill_where_it_would_mislead():
    kitchen = planned_week()
    week, first = kitchen.this_week, kitchen.meal(Slot(day(0)))
    for other in (
        planned_week(recipe("shaved", truffle=10)),
        planned_week(recipe("odd", moonbeams=10)),
        replan(kitchen, clear=dinners(0)).kitchen,
        replan(kitchen, [replace(first, slot=Slot(day(4)), status="cooked")]).kitchen,
        check_out(tick_open(kitchen, week), [week]).kitchen,
    ):
        assert typical_bill(other, week) is None


def test_why_loads_without_the_search():
    script = "import sys, pantrypilot.domain.planner.why; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3])
    assert [name for name in loaded.split() if b".planner." in name] == [
        b"pantrypilot.domain.planner.why"
    ]
