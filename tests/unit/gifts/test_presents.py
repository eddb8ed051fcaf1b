from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.domain import limits

# 300 g of flour, 200 g of unsalted butter, 100 g of sugar, salt and a tin.
SHORTBREAD = "shortbread-tin"
GIFTS = [SHORTBREAD, "freezer-dal", "chocolate-truffles", "get-well-soup", "herb-growing-kit"]


def hold(home, gift=SHORTBREAD):
    home.call("reserve-gift", giftId=gift)
    presents = home.kitchen.home.presents.records()
    return next(p.id for p in presents if (p.gift_id, p.status) == (gift, "held"))


def confirm(home, gift=SHORTBREAD, date="2027-03-03"):
    present = hold(home, gift)
    home.press("confirm-gift", presentId=present, date=date)
    return present


def bill(home):
    status = home.call("get-budget-status")
    return status["spent"], status["cost"]


def flour(home):
    return home.kitchen.foods["flour"].name


def test_a_hold_takes_stock_before_meals_until_its_very_second(home, clock):
    home.stock("flour", "400 g")
    home.plan("today", "250 g flour")
    clock.advance(seconds=20)
    until = datetime.fromisoformat(home.call("reserve-gift", giftId=SHORTBREAD)["heldUntil"])
    assert until == (clock.now + timedelta(minutes=15)).astimezone()
    saved = dict(home.storage)
    home.reload()
    clock.advance(minutes=14, seconds=59)
    assert home.needs() == {flour(home): "150 g"}
    clock.advance(seconds=1)
    assert home.needs() == {}
    assert home.call("get-gift-details", giftId=SHORTBREAD)["heldUntil"] is None
    assert home.storage == saved


def test_holding_twice_holds_one_for_longer(home, clock):
    first = home.call("reserve-gift", giftId=SHORTBREAD, recipient="Gran")
    clock.advance(minutes=5)
    second = home.call("reserve-gift", giftId="tin of shortbread")
    assert second["heldUntil"] > first["heldUntil"]
    assert [present.recipient for present in home.kitchen.home.presents.records()] == ["Gran"]


def test_holds_are_limited_and_lapsed_ones_do_not_count(home, clock, catalog):
    *first, last = list(catalog.gifts)[: limits.HOLDS + 1]
    for gift in first:
        hold(home, gift)
    assert "release one" in home.refusal("reserve-gift", giftId=last)
    clock.advance(minutes=15)
    hold(home, last)
    assert len(home.kitchen.home.presents) == 1


def test_cooking_leaves_what_a_gift_has_set_aside(home):
    home.stock("flour", "400 g")
    home.plan("today", "250 g flour")
    hold(home)
    home.call("update-meal", day="today", status="cooked")
    assert home.amounts("flour") == ["300 g"]


def test_the_planner_does_not_count_on_held_stock(home):
    home.stock("unsalted butter", "200 g")
    home.recipe("150 g unsalted butter", tags=["ours"])
    home.call("set-weekly-budget", amount=1)
    present = hold(home)
    assert not home.attempt("plan-week", tags=["ours"]).get("planned")
    home.press("drop-gift", presentId=present)
    assert home.call("plan-week", tags=["ours"])["planned"]


def test_no_call_by_an_agent_confirms_a_gift(home):
    present = hold(home)
    assert "no tool" in home.refusal("confirm-gift", presentId=present, date="friday")
    home.press("confirm-gift", presentId=present, date="friday")
    home.press("drop-gift", presentId=present)
    assert "would confirm" in home.refusal("undo-last-action")
    home.press("undo-last-action")
    home.press("undo-last-action")
    assert "would confirm" in home.refusal("redo-last-action")


def test_confirming_needs_a_live_hold_and_time_to_make_it(home, clock):
    present = hold(home, "vanilla-extract")
    assert "2027-04-26" in home.refusal("confirm-gift", "human", presentId=present, date="friday")
    clock.advance(minutes=15)
    late = home.refusal("confirm-gift", "human", presentId=present, date="2027-06-01")
    assert "no longer held" in late


def test_a_confirmed_gift_lists_what_the_pantry_lacks(home):
    home.stock("flour", "100 g")
    home.stock("sugar")
    confirm(home)
    expected = {flour(home): "200 g", "unsalted butter": "200 g", "lidded gift tin": "1"}
    assert home.needs() == expected
    assert all(line["gift"] for line in home.lines().values())


def test_a_perishable_gift_is_shopped_for_in_its_own_week(home):
    confirm(home, "get-well-soup", "2027-03-19")
    assert not home.lines()
    assert "freezer tub" in home.lines("2027-03-19")


@settings(max_examples=25)
@given(st.lists(st.sampled_from(GIFTS), min_size=1, max_size=3), st.integers(1, 3_000), st.data())
def test_gifts_never_touch_the_meal_budget_and_stay_bought(new_home, gifts, grams, data):
    home = new_home()
    home.plan("friday", f"{grams} g flour", "2 onions", "100 g sugar")
    _, meals = bill(home)
    for gift in gifts:
        confirm(home, gift, data.draw(st.sampled_from(["tomorrow", "sunday", "2027-03-25"])))
    assert bill(home) == (0, meals)
    for name in data.draw(st.sets(st.sampled_from(sorted(home.lines())))):
        home.call("toggle-shopping-item", name=name, checked=True)
    assert bill(home) == (0, meals)
    assert home.call("checkout", includeOpen=True)["stillOpen"] == []
    assert bill(home) == (meals, meals)
    assert not home.lines()


def test_a_bought_gift_does_not_come_back_when_its_estimates_run_out(home, clock):
    confirm(home, "lasagne-for-new-parents", "2027-03-25")
    home.call("checkout", includeOpen=True)
    clock.advance(days=20)
    assert not home.lines()


def test_a_cart_checked_out_the_week_after_still_keeps_gifts_apart(home, clock):
    confirm(home, date="today")
    home.call("toggle-shopping-item", name="lidded gift tin", checked=True)
    clock.advance(days=8)
    assert "lidded gift tin" not in home.lines()
    assert flour(home) in home.lines()
    home.call("checkout")
    assert home.call("get-budget-status", week="last")["spent"] == 0
    assert "lidded gift tin" not in home.lines()


def test_a_receipt_is_shared_between_meals_and_gifts(home):
    home.plan("friday", "2 lemons")
    _, meals = bill(home)
    confirm(home, "herb-growing-kit")
    till = home.call("get-shopping-list")["cost"]
    [order] = home.call("checkout", includeOpen=True, paid=2 * till)["orders"]
    assert order["giftCost"] == pytest.approx(2 * (till - meals))
    assert bill(home) == (2 * meals, 2 * meals)


def test_cancelling_puts_back_only_the_packs_picked_for_the_gift(home):
    home.plan("friday", "100 g flour")
    present = confirm(home)
    for name in home.lines():
        home.call("toggle-shopping-item", name=name, checked=True)
    home.press("drop-gift", presentId=present)
    assert [line["name"] for line in home.call("get-cart")["items"]] == [flour(home)]


def test_making_a_gift_draws_down_the_pantry_once(home):
    home.stock("flour", "1 kg")
    present = confirm(home)
    home.call("toggle-shopping-item", name="lidded gift tin", checked=True)
    assert "check out first" in home.refusal("make-gift", "human", presentId=present)
    home.call("checkout")
    home.press("make-gift", presentId=present)
    home.refusal("make-gift", "human", presentId=present)
    assert (home.amounts("flour"), home.amounts("gift tin"), home.lines()) == (["700 g"], [], {})
