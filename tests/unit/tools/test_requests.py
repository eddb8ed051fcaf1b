"""Twenty requests, with the calls that a model made on seeing only the tools (docs/agents.md).

What it copied from one result into the next call, the tests copy too. Where a request turned on a
particular meal, they plan that meal first.
"""

import pytest


def dinners(home, week="this"):
    return {meal["date"][-2:]: meal for meal in home.call("get-meal-plan", week=week)["meals"]}


@pytest.fixture
def family(home):
    """After the first three requests, on Monday 1 March."""
    # There are four of us, my son is allergic to nuts, and we spend about $110 a week.
    home.call("set-household", servings=4)
    home.call("set-dietary-preferences", nutFree=True)
    home.call("set-weekly-budget", amount=110)
    # I have a bag of spinach that goes off in two days, 6 eggs and a pound of chicken thighs.
    # We always have rice and olive oil.
    home.call("stock-pantry", lines=["6 eggs", "1 lb chicken thighs", "rice", "olive oil"])
    home.call("update-pantry-item", name="spinach", amount="1 bag", expiresOn="in 2 days")
    # Plan dinners for this week and use up the spinach.
    home.call("plan-week", prioritizeExpiring=True)
    return home


@pytest.fixture
def lemon_pasta(family):
    """Save my lemon pasta, and put it on next Monday."""
    lines = ["400 g spaghetti", "2 lemons", "60 g parmesan", "3 tbsp butter"]
    steps = ["Boil the pasta.", "Toss with the rest."]
    family.call(
        "save-recipe", name="Lemon pasta", servings=4, minutes=20, ingredients=lines, steps=steps
    )
    family.call("add-recipe-to-plan", day="next Monday", recipeId="Lemon pasta")


def test_plan_dinners_and_use_up_the_spinach(family):
    assert [meal["servings"] for meal in dinners(family).values()] == [4] * 7
    assert not family.call("get-budget-status")["overBudget"]
    spinach = next(x for x in family.call("get-expiring-soon")["items"] if "spinach" in x["name"])
    assert spinach["plannedFor"] <= spinach["expiresOn"] == "2027-03-03"


def test_guests_on_friday_six_of_us(family):
    meal = family.call("update-meal", day="Friday", servings=6)
    assert (meal["date"], meal["servings"]) == ("2027-03-05", 6)


def test_we_are_out_of_eggs(family):
    family.plan("Sunday", "4 eggs")
    result = family.call("update-pantry-item", name="eggs", have=False)
    assert "2027-03-07" in result["onShoppingListFor"]
    assert "eggs" in family.lines()


def test_we_are_eating_out_on_saturday(family):
    family.call("update-meal", day="Saturday", status="out")
    assert dinners(family)["06"]["status"] == "out"


def test_wednesday_needs_to_be_quick(family):
    wednesday = dinners(family)["03"]
    assert wednesday["minutes"] == family.call("get-recipe", recipeId=wednesday["name"])["minutes"]


def test_swap_thursday_and_sunday(family):
    before = dinners(family)
    family.call("update-meal", day="Thursday", moveTo="Sunday")
    after = dinners(family)
    assert (after["04"]["name"], after["07"]["name"]) == (
        before["07"]["name"],
        before["04"]["name"],
    )


def test_my_daughter_has_gone_off_mushrooms(family):
    family.call("plan-week", onlyEmptyDays=False, without="mushrooms")
    family.call("add-recipe-to-plan", day="Tuesday", recipeId="vegetable-bibimbap")
    (conflict,) = family.call("set-dietary-preferences", alsoAvoid=["mushrooms"])["conflicts"]
    swaps = family.call(
        "suggest-substitutions", ingredient="mushrooms", recipeId=conflict["recipeId"]
    )
    swap = {"ingredient": "mushrooms", "with": swaps["substitutions"][0]["name"]}
    assert "conflicts" not in family.call("update-meal", day=conflict["date"], swap=swap)


def test_what_do_i_need_and_will_it_fit(family):
    listed, budget = family.call("get-shopping-list"), family.call("get-budget-status")
    assert len(listed["items"]) >= min(34, listed["total"])
    assert listed["cost"] == budget["cost"] <= 110


def test_add_bin_bags_and_two_cartons_of_milk(family):
    assert family.call("update-shopping-item", name="bin bags")["extra"]
    milk = family.call("update-shopping-item", name="milk", amount="2 cartons", week="next")
    assert milk["packs"] == 2


def test_the_onions_are_in_my_basket_and_cost_more_here(family):
    family.call("toggle-shopping-item", name="onions", checked=True)
    family.call("save-product", name="onions", price=2.5)
    onions = family.lines()["onions"]
    assert (onions["checked"], onions["cost"]) == (True, 2.5 * onions["packs"])


def test_done_shopping_then_we_cooked_and_loved_it(family):
    assert family.call("checkout", paid=96.4, includeOpen=True)["stillOpen"] == []
    assert family.call("get-budget-status")["spent"] == 96.4
    meal = family.call("update-meal", day="today", status="cooked")
    family.call("rate-recipe", recipeId=meal["recipeId"], rating=5)
    assert family.call("search-recipes", sortBy="rating")["recipes"][0]["id"] == meal["recipeId"]


def test_what_is_about_to_go_off_and_what_could_i_make(family):
    expiring = {item["name"] for item in family.call("get-expiring-soon")["items"]}
    for recipe in family.call("search-recipes", sortBy="expiringSoon", limit=5)["recipes"]:
        assert expiring >= set(recipe["usesExpiring"]) != set()


@pytest.mark.usefixtures("lemon_pasta")
def test_undo_that_and_make_it_next_tuesday(family):
    assert list(dinners(family, "next")) == ["08"]
    family.call("undo-last-action")
    family.call("add-recipe-to-plan", day="2027-03-09", recipeId="Lemon pasta")
    assert list(dinners(family, "next")) == ["09"]


@pytest.mark.usefixtures("lemon_pasta")
def test_i_have_no_butter_for_that(family):
    swaps = family.call("suggest-substitutions", ingredient="butter", recipeId="Lemon pasta")
    assert "olive oil" in [each["name"] for each in swaps["substitutions"] if each["inPantry"]]
    family.call("update-meal", day="2027-03-08", swap={"ingredient": "butter", "with": "olive oil"})
    assert "butter" not in family.lines("next")


@pytest.mark.usefixtures("lemon_pasta")
def test_fill_next_week_cheaply_and_tell_me_the_protein(family):
    planned = family.call("plan-week", week="next", tags=["vegetarian"], goal="cheapest")["planned"]
    days = family.call("get-week-nutrition-summary", week="next")["days"]
    assert len(planned) == 6
    assert all(day["protein"] > 10 for day in days)
