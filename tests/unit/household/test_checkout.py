"""The cart, orders and the budget."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.domain.dates import WEEKDAYS


def spent(home, week="this"):
    return home.call("get-budget-status", week=week)["spent"]


@settings(max_examples=20)
@given(data=st.data(), week=st.sampled_from(["this", "next"]), waited=st.integers(0, 4))
def test_buying_a_full_list_leaves_nothing_to_buy_at_the_same_cost(new_home, data, week, waited):
    home = new_home()
    recipes = st.sampled_from(sorted(home.catalog.recipes))
    for day, recipe in data.draw(st.dictionaries(st.integers(1, 14), recipes, min_size=5)).items():
        servings = data.draw(st.integers(1, 7))
        home.call("add-recipe-to-plan", day=f"2027-03-{day}", recipeId=recipe, servings=servings)
    for name in list(home.lines(week))[::3]:
        home.stock(name, data.draw(st.sampled_from([None, "2", "100 g", "1 cup", "1 jar"])))
    for name in list(home.lines(week))[::4]:
        home.call("toggle-shopping-item", name=name, week=week, checked=True)
    home.call("update-shopping-item", name="2 lb onions", week=week)
    home.clock.advance(days=waited)
    cost = home.call("get-budget-status", week=week)["cost"]

    assert home.call("checkout", week=week, includeOpen=True)["stillOpen"] == []
    assert home.lines(week) == {}
    assert home.call("get-budget-status", week=week)["cost"] == cost == spent(home, week)


def test_a_week_bought_whole_asks_for_nothing_more_as_it_is_cooked(home):
    home.call("plan-week", meals=["lunch", "dinner"], leftovers=True, servings=3)
    home.call("checkout", includeOpen=True)
    for _ in range(6):
        home.call("update-meal", day="today", status="cooked")
        home.clock.advance(days=1)
        assert home.lines() == {}


def test_each_line_says_who_added_it_and_a_break_of_the_diet_is_named(home):
    home.call("set-dietary-preferences", vegan=True)
    home.press("add-to-cart", productId="lemons")
    assert home.call("add-to-cart", productId="butter")["conflicts"] == ["butter is not vegan"]
    added_by = {line["name"]: line["addedBy"] for line in home.call("get-cart")["items"]}
    assert added_by == {"lemons": "human", "butter": "agent"}


def test_shelf_life_runs_from_the_day_of_picking_not_of_checking_out(home):
    home.call("add-to-cart", productId="spinach")
    home.clock.advance(days=2)
    assert home.call("checkout")["stocked"][0]["expiresOn"] == "2027-03-06"


def test_one_receipt_for_two_weeks_is_shared_to_the_cent(home):
    home.call("add-to-cart", productId="lemons")
    home.call("add-to-cart", productId="lemons", quantity=2, week="next")
    home.call("checkout", paid=10)
    assert (spent(home), spent(home, "next"), home.call("get-cart")["total"]) == (3.33, 6.67, 0)


def test_an_order_keeps_its_prices_while_the_list_follows_a_correction(home):
    home.plan("Mon", "3 lemons")
    home.call("add-to-cart", productId="lemons")
    home.call("checkout")
    home.call("save-product", name="lemons", price=1)
    status = home.call("get-budget-status")
    assert (status["spent"], status["cost"]) == (0.69, 2.69)


def test_an_order_can_be_corrected_moved_and_deleted_without_touching_the_pantry(home):
    home.call("add-to-cart", productId="lemons")
    order = home.call("checkout")["orders"][0]["id"]
    home.call("update-order", orderId=order, paid=5)
    home.call("update-order", orderId=order, week="last")
    assert (spent(home, "last"), spent(home)) == (5, 0)
    home.call("update-order", orderId=order, remove=True)
    assert (spent(home, "last"), home.amounts("lemons")) == (0, ["1"])


def test_a_week_is_over_budget_only_beyond_the_last_cent(home):
    home.plan("Mon", "1 lemon")
    over = [home.call("set-weekly-budget", amount=x)["overBudget"] for x in (0.68, 0.69, None)]
    assert over == [True, False, False]


@pytest.mark.parametrize("first", WEEKDAYS)
def test_changing_the_weeks_start_loses_no_order_extra_or_cart_line(home, first):
    home.call("add-to-cart", productId="lemons")
    home.call("checkout")
    home.clock.advance(days=2)
    home.call("add-to-cart", productId="eggs", week="next")
    home.call("update-shopping-item", name="bin bags")
    home.call("set-household", weekStart=first)
    weeks = ("last", "this", "next")
    assert sorted(name for week in weeks for name in home.lines(week)) == ["bin bags", "eggs"]
    assert sum(spent(home, week) for week in weeks) == 0.69


@pytest.mark.parametrize("waited", [0, 2])
@pytest.mark.parametrize("first", WEEKDAYS)
def test_a_full_cart_stays_full_when_the_week_gets_a_new_start(home, first, waited):
    for day in range(1, 15):
        home.plan(f"2027-03-{day:02}", f"{day} lemons")
    for week in ("this", "next"):
        home.call("toggle-shopping-item", name="lemons", checked=True, week=week)
    home.call("add-to-cart", productId="limes")
    cost = home.call("get-cart")["cost"]
    home.clock.advance(days=waited)
    home.call("set-household", weekStart=first)
    days = ("2027-03-01", "2027-03-08", "2027-03-15")
    assert all(line["checked"] for day in days for line in home.lines(day).values())
    assert sum(home.call("get-budget-status", week=day)["cost"] for day in days) == pytest.approx(
        cost
    )
    assert "limes" in home.lines("2027-03-01")


def test_dollar_prices_never_pass_for_another_currency(home):
    home.plan("Mon", "1 lemon", "1 lime")
    home.call("set-household", currency="EUR")
    home.call("save-product", name="limes", price=0.5)
    status = home.call("get-budget-status")
    assert (status["cost"], status["unpriced"]) == (0.5, ["lemons"])
    home.call("set-household", priceFactor=2)
    assert home.call("get-budget-status")["cost"] == 1.88
    assert home.call("set-household", currency="GBP")["priceFactor"] is None


def test_a_currency_without_cents_is_priced_and_shown_in_whole_coins(home):
    home.plan("Mon", "1 lemon", "1 lime")
    home.call("set-household", currency="JPY", priceFactor=150)
    assert [line["cost"] for line in home.lines().values()] == [104, 58]
    assert home.call("set-weekly-budget", amount="¥8000")["remaining"] == 7838
    summary = home.call("get-recent-activity")["entries"][0]["summary"]
    assert summary == "Set a JPY\N{NO-BREAK SPACE}8,000 weekly budget"


def test_products_are_found_by_text_aisle_diet_and_price(home):
    found = home.call("search-products", query="milk", tags="vegan", maxPrice=4, limit=500)
    foods = [home.kitchen.foods[product["id"]] for product in found["products"]]
    assert "soy milk" in [food.name for food in foods]
    assert all(food.price <= 400 and "dairy" not in food.contains for food in foods)
    assert home.call("search-products", query="salmon", category="dairy")["total"] == 0
