"""Cooking, and settling the past, keep the pantry true."""

import pytest


def cook(home, day="today"):
    took = home.call("update-meal", day=day, status="cooked")["took"]
    return {part["name"]: part["amount"] for part in took}


def test_the_earliest_expiry_is_used_first(home):
    home.stock("tofu", "400 g", expiresOn="Sat")
    home.stock("tofu", "100 g", expiresOn="Tue", add=True)
    home.plan("Mon", "250 g tofu", "1 tsp salt")
    assert cook(home) == {"firm tofu": "250 g"}
    assert (home.amounts("tofu"), home.amounts("salt")) == (["250 g"], [None])


def test_ten_tenths_leave_nothing(home):
    home.stock("olive oil", "1 l")
    recipe = home.recipe("0.1 l olive oil")
    for _ in range(10):
        assert home.amounts("olive oil")
        home.call("add-recipe-to-plan", day="today", recipeId=recipe)
        cook(home)
        home.clock.advance(days=1)
    assert home.amounts("olive oil") == []


def test_stock_that_was_wrong_is_tolerated_and_cooking_twice_takes_once(home):
    home.stock("tofu", "100 g")
    home.stock("rice", "300 g")
    home.plan("Mon", "250 g tofu", "100 g rice", "2 leeks")
    cook(home)
    assert cook(home) == {"firm tofu": "100 g", "white rice": "100 g"}
    assert (home.amounts("tofu"), home.amounts("rice")) == ([], ["200 g"])


def test_a_cart_never_checked_out_is_cooked_from_after_the_pantry(home):
    home.call("save-product", name="tofu", pack="400 g", price=2)
    home.stock("tofu", "100 g")
    home.plan("Mon", "250 g tofu")
    home.call("toggle-shopping-item", name="tofu", checked=True)
    assert cook(home) == {"firm tofu": "250 g"}
    assert "must keep" in home.refusal("remove-from-cart", productId="tofu")
    assert home.call("checkout")["orders"][0]["cost"] == 2
    assert home.amounts("tofu") == ["250 g"]


def test_a_forgotten_cart_does_not_feed_a_meal_weeks_later(home):
    home.call("add-to-cart", productId="salmon")
    home.clock.advance(days=15)
    home.plan("today", "200 g salmon")
    assert cook(home) == {}


@pytest.mark.parametrize("status", ["planned", "skipped", "out"])
def test_a_meal_not_cooked_after_all_gives_its_food_back(home, status):
    home.stock("tofu", "250 g", expiresOn="Fri")
    pantry = home.call("get-pantry")
    home.plan("Mon", "250 g tofu")
    cook(home)
    home.call("update-meal", day="Mon", status=status)
    assert home.call("get-pantry") == pantry


@pytest.mark.parametrize(("cooked", "needs"), [(True, {"firm tofu": "100 g"}), (False, {})])
def test_a_past_meal_holds_its_food_until_it_is_settled(home, cooked, needs):
    home.stock("tofu", "300 g")
    home.plan("Mon", "200 g tofu")
    home.plan("Thu", "200 g tofu")
    home.clock.advance(days=1)
    assert home.needs() == {"firm tofu": "100 g"}
    home.press("settle-meals", cooked=cooked)
    assert home.needs() == needs


@pytest.mark.parametrize("checked_out", [True, False])
def test_the_pantry_ends_the_same_when_yesterday_is_settled_after_today(home, checked_out):
    home.call("save-product", name="tofu", pack="200 g")
    for day in ("Mon", "Tue"):
        home.clock.advance(days=day == "Tue")
        home.plan(day, "200 g tofu")
        home.call("toggle-shopping-item", name="tofu", checked=True)
        if checked_out:
            home.call("checkout")
    cook(home, "Tue")
    cook(home, "Mon")
    home.attempt("checkout")
    assert home.amounts("tofu") == []


def test_a_meal_takes_what_a_past_one_holds_if_there_is_no_other(home):
    home.stock("tofu", "300 g")
    home.plan("Mon", "200 g tofu")
    home.plan("Tue", "200 g tofu")
    home.clock.advance(days=1)
    assert cook(home) == {"firm tofu": "200 g"}
    assert home.amounts("tofu") == ["100 g"]


def test_a_past_meal_cannot_have_used_what_was_bought_since(home):
    home.plan("Mon", "14 oz tofu")
    home.plan("Thu", "14 oz tofu")
    home.clock.advance(days=1)
    home.call("checkout", includeOpen=True)
    home.press("settle-meals", cooked=True)
    assert (home.lines(), home.amounts("tofu")) == ({}, ["14 oz"])


def test_a_meal_cooked_early_takes_what_is_good_today(home):
    home.stock("tofu", "200 g", expiresOn="Tue")
    home.plan("Fri", "200 g tofu")
    assert cook(home, "2027-03-05") == {"firm tofu": "200 g"}


@pytest.mark.parametrize("change", ["edit", "delete"])
def test_what_was_eaten_keeps_its_name_and_nutrition(home, change):
    recipe = home.plan("Mon", "200 g tofu")
    home.call("add-recipe-to-plan", day="Tue", recipeId=recipe)
    cook(home)
    home.clock.advance(days=2)
    past = home.call("get-meal-plan"), home.call("get-week-nutrition-summary")
    if change == "edit":
        home.recipe("1 kg butter", name="Butter", recipeId=recipe)
    else:
        home.call("delete-recipe", recipeId=recipe)
    assert (home.call("get-meal-plan"), home.call("get-week-nutrition-summary")) == past


def test_leftovers_are_what_was_cooked_whatever_the_recipe_becomes(home):
    recipe = home.plan("Mon", "200 g tofu")
    home.call("add-recipe-to-plan", day="Wed", recipeId=recipe, leftoversOf="Mon")
    cook(home)
    home.recipe("1 kg butter", recipeId=recipe)
    monday, _, wednesday, *_ = home.call("get-week-nutrition-summary")["days"]
    assert wednesday["calories"] == monday["calories"]


def test_correcting_a_pack_does_not_change_what_was_cooked_from_the_cart(home):
    home.plan("Mon", "200 g rice")
    home.call("toggle-shopping-item", name="rice", checked=True)
    cook(home)
    home.call("save-product", name="rice", pack="5 kg")
    home.call("checkout")
    assert home.amounts("rice") == ["4.8 kg"]
