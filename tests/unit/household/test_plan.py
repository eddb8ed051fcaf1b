"""Slots: leftovers, moves, nights out, and filling many at once."""

from random import Random

import pytest

from pantrypilot.domain.dates import WEEKDAYS


def plan_of(home, week="this"):
    """Each meal's name, by its day of the month."""
    meals = home.call("get-meal-plan", week=week)["meals"]
    return {int(meal["date"][-2:]): meal["name"] for meal in meals}


@pytest.fixture
def stew(home):
    """On Monday, with its leftovers on Wednesday."""
    home.recipe("2 leeks", name="Stew")
    home.call("add-recipe-to-plan", day="Mon", recipeId="Stew")
    home.call("add-recipe-to-plan", day="Wed", recipeId="Stew", leftoversOf="Mon")


@pytest.mark.usefixtures("stew")
class TestLeftovers:
    def test_they_are_bought_and_cooked_with_their_meal(self, home):
        assert home.needs() == {"leeks": "4"}
        home.stock("leeks", "9")
        home.call("update-meal", day="Mon", status="cooked")
        home.clock.advance(days=2)
        home.call("update-meal", day="Wed", status="cooked")
        assert home.amounts("leeks") == ["5"]

    @pytest.mark.parametrize(
        ("tool", "arguments"),
        [
            ("remove-recipe-from-plan", {}),
            ("add-recipe-to-plan", {"recipeId": "Stew"}),
            ("update-meal", {"status": "skipped"}),
            ("update-meal", {"status": "out"}),
            ("update-meal", {"moveTo": "Thu"}),
        ],
    )
    def test_they_are_emptied_and_reported_when_their_meal_goes(self, home, tool, arguments):
        result = home.call(tool, day="Mon", **arguments)
        assert [meal["date"] for meal in result["emptied"]] == ["2027-03-03"]
        assert 3 not in plan_of(home)

    def test_settling_their_meal_as_skipped_reports_them_too(self, home):
        home.clock.advance(days=1)
        home.press("settle-meals", cooked=False)
        said = home.call("get-recent-activity")["entries"][0]["summary"]
        assert said == "Marked 1 past meal skipped, which emptied dinner on Wed 3 Mar"

    def test_they_stay_with_a_meal_that_moves_but_still_comes_first(self, home):
        home.call("update-meal", day="Mon", moveTo="Tue")
        assert home.call("get-meal-plan")["meals"][1]["leftoversOf"] == "2027-03-02"

    def test_they_keep_four_days(self, home):
        assert "4 days" in home.refusal("update-meal", day="Wed", moveTo="Sat")
        arguments = {"recipeId": "Stew", "leftoversOf": "Mon"}
        assert "4 days" in home.refusal("add-recipe-to-plan", day="Sat", **arguments)

    def test_they_are_copied_with_their_meal(self, home):
        home.call("copy-week", fromWeek="this", toWeek="next")
        assert home.call("get-meal-plan", week="next")["meals"][1]["leftoversOf"] == "2027-03-08"
        assert home.needs("next") == {"leeks": "4"}


def test_moving_onto_a_full_slot_swaps(home):
    home.plan("Mon", "1 leek")
    home.plan("2027-03-09", "1 lemon")
    home.call("update-meal", day="Mon", moveTo="2027-03-09")
    assert (plan_of(home), plan_of(home, "next")) == ({1: "Dish 2"}, {9: "Dish 1"})
    assert (list(home.lines()), list(home.lines("next"))) == (["lemons"], ["leeks"])


def test_a_weekday_looks_ahead_to_plan_and_back_to_mark(home):
    home.plan("Mon", "1 leek")
    home.clock.advance(days=2)
    home.plan("Mon", "1 lemon")
    assert home.call("update-meal", day="Mon", status="cooked")["date"] == "2027-03-01"
    assert plan_of(home, "next") == {8: "Dish 2"}


def test_the_planner_leaves_the_past_a_night_out_and_a_cooked_meal(home):
    home.call("update-meal", day="Sat", status="out")
    home.plan("Thu", "1 leek")
    home.clock.advance(days=3)
    home.call("update-meal", day="today", status="cooked")
    planned = home.call("plan-week", onlyEmptyDays=False)["planned"]
    assert [meal["date"] for meal in planned] == ["2027-03-05", "2027-03-07"]


def test_a_budget_that_just_covers_seven_dinners_gets_seven_and_again_on_replanning(home):
    least = home.call("plan-week", goal="cheapest", preview=True)["budget"]["cost"]
    home.call("set-weekly-budget", amount=round(least * 60 / 55.6, 2))
    for _ in range(2):
        week = home.call("plan-week", onlyEmptyDays=False)
        assert (len(week["planned"]), week["budget"]["overBudget"]) == (7, False)


def test_a_copy_fills_only_empty_slots_to_come_and_checks_the_diet_again(home):
    for day, food in [("Mon", "leek"), ("Wed", "salmon"), ("Thu", "lemon"), ("Fri", "lime")]:
        home.plan(day, f"1 {food}", servings=3)
    home.clock.advance(days=8)
    home.call("update-meal", day="Thu", status="out")
    home.call("set-dietary-preferences", vegetarian=True)
    copy = home.call("copy-week")
    assert [slot["reason"] for slot in copy["skipped"]] == [
        "That day is past.",
        "Dish 2 does not fit the diet: salmon is not vegetarian.",
        "It is already marked out.",
    ]
    assert plan_of(home) == {11: "Eating out", 12: "Dish 4"}
    assert home.needs() == {"limes": "1 1/2"}


def test_dinners_are_planned_across_weeks_into_the_cart_as_one_step(home):
    home.call("set-household", weekStart="thursday")
    result = home.call("plan-dinners", days=7, diet="vegetarian", budget=60)
    assert [meal["date"][-1] for meal in result["planned"]] == list("1234567")
    assert home.call("get-cart")["cost"] == result["cost"] <= 60
    assert all(x["checked"] for week in ("this", "next") for x in home.lines(week).values())
    assert home.call("set-dietary-preferences", vegetarian=True)["conflicts"] == []
    for _ in range(2):
        home.call("undo-last-action")
    assert (plan_of(home), plan_of(home, "next"), home.call("get-cart")["total"]) == ({}, {}, 0)


def test_the_shortfall_of_planned_dinners_is_enough_to_plan_them_all(home):
    short = home.call("plan-dinners", days=7, budget=10)
    assert len(short["planned"]) + len(short["skipped"]) == short["requested"]
    assert short["skipped"]
    assert short["cost"] <= 10
    home.call("undo-last-action")
    assert not home.call("plan-dinners", days=7, budget=10 + short["shortfall"])["skipped"]


def test_planned_dinners_do_not_meet_their_budget_at_a_later_weeks_expense(home):
    home.call("stock-pantry", lines=["Freezer:", "1 lb ground beef", "2 lb chicken thighs"])
    home.plan("2027-03-09", "1 lb ground beef", "2 lb chicken thighs")
    pantry = home.call("get-pantry")
    assert home.call("plan-dinners", days=3, budget=15)["planned"]
    assert sum(home.call("get-budget-status", week=w)["cost"] for w in ("this", "next")) <= 15
    assert home.call("get-pantry") == pantry


def test_planned_dinners_leave_the_rest_of_the_list_unticked(home):
    home.call("update-shopping-item", name="bin bags")
    home.call("plan-dinners", days=1)
    assert [name for name, line in home.lines().items() if not line["checked"]] == ["bin bags"]


def test_a_search_finds_its_words_in_any_order(home):
    both = home.recipe("1 lime", "2 chicken breasts", name="Lime-soaked supper")
    home.recipe("2 chicken breasts")
    found = [
        {recipe["id"] for recipe in home.call("search-recipes", query=q, limit=500)["recipes"]}
        for q in ("chicken lime", "lime chicken", "chicken", "lime")
    ]
    assert both in found[0]
    assert found[0] == found[1] == found[2] & found[3]


def test_a_rating_a_favourite_and_a_note_are_kept_apart(home):
    recipe = home.recipe("1 leek")
    for opinion in ({"rating": 5}, {"note": "More salt"}, {"favorite": True}):
        home.call("rate-recipe", recipeId=recipe, **opinion)
    home.reload()
    kept = home.call("get-recipe", recipeId=recipe)
    assert (kept["rating"], kept["note"], kept["favorite"]) == (5, "More salt", True)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("in 2 days", "2027-03-03"),
        ("next Monday", "2027-03-08"),
        ("this Fri", "2027-03-05"),
        ("last Sunday", "2027-02-28"),
    ],
)
def test_a_day_may_be_given_from_today(home, said, meant):
    home.plan(said, "2 leeks")
    assert [str(meal.slot.date) for meal in home.kitchen.home.plan.records()] == [meant]


def test_a_next_weekday_with_two_readings_is_refused_with_both(home):
    error = home.refusal("update-meal", day="next Friday", status="out")
    assert "2027-03-05 or 2027-03-12" in error


@pytest.mark.parametrize("seed", [61, 68, 69, 126, 132, 135, 138, 161, 169])
def test_plan_dinners_keeps_to_its_budget_across_every_week(home, seed):
    chance = Random(seed)
    home.call("set-household", servings=chance.choice([1, 2, 4]))
    if chance.random() < 0.5:
        home.call("plan-week", variation=seed, days=["Mon", "Tue"])
        home.call("checkout", includeOpen=True)
    days = chance.sample(WEEKDAYS, chance.randint(2, 7))
    home.call("plan-week", week="next", variation=seed + 1, days=days)
    if chance.random() < 0.6:
        home.call("checkout", includeOpen=True, week="next")

    def bills():
        weeks = ("this", "next", "2027-03-15")
        return sum(home.call("get-budget-status", week=week)["cost"] for week in weeks)

    before, cap = bills(), chance.choice([5, 15, 25, 40])
    result = home.call("plan-dinners", days=chance.randint(2, 10), budget=cap)
    assert round(bills() - before, 2) == result["cost"] <= cap
    assert len(result["planned"]) + len(result["skipped"]) == result["requested"]
