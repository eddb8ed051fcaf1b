"""What holds after any sequence of actions, however the clock moves and the page reloads."""

from datetime import timedelta

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.unit.household.naive import PACKS, RECIPES, grams, naive_list

FOODS = st.sampled_from(list(PACKS))
DISHES = st.sampled_from(list(RECIPES))
DAYS = st.integers(-2, 9)
WEEKS = st.sampled_from(["this", "this", "next"])
AMOUNTS = st.sampled_from([None, "50 g", "200 g", "450 g", "1 kg"])
# Stands for one of the planned meals, whichever there are by then.
MEALS = st.integers(0, 11)


@pytest.fixture(scope="module")
def start(new_home):
    home = new_home()
    for food, (size, cents) in PACKS.items():
        home.call("save-product", name=food, pack=f"{size} g", price=cents / 100)
    for name, foods in RECIPES.items():
        lines = [f"{amount} g {home.kitchen.foods[food].name}" for food, amount in foods.items()]
        home.recipe(*lines, name=name, servings=1)
    return home.storage


class Life(RuleBasedStateMachine):
    def __init__(self, home):
        super().__init__()
        self.home = home
        #: The household before each step that can be undone.
        self.earlier = []
        self.first = self.records()

    @property
    def household(self):
        return self.home.kitchen.home

    def records(self):
        tables = {name: dict(table) for name, table in self.household.tables().items()}
        return self.household.settings, self.household.diet, tables

    def food_in_the_house(self):
        held = dict.fromkeys(PACKS, 0)
        for lot in self.household.pantry.values():
            if lot.quantity:
                held[lot.food] += grams(lot.quantity)
        for line in self.household.cart.values():
            held[line.item] += (line.packs - line.used) * PACKS[line.item][0]
        return held

    def day(self, ahead):
        return str(self.home.kitchen.today + timedelta(ahead))

    def meal(self, which):
        days = sorted(str(meal.slot.date) for meal in self.household.plan.values())
        return days[which % len(days)] if days else self.day(0)

    def do(self, action, /, **arguments):
        before = self.records()
        result = self.home.attempt(action, "human", **arguments)
        if self.records() != before:
            self.earlier.append(before)
        return result

    @initialize(dishes=st.lists(DISHES, min_size=4, max_size=4))
    def plan_some_days(self, dishes):
        for ahead, dish in zip((0, 1, 3, 7), dishes, strict=True):
            self.plan(ahead, dish, 2)

    @rule(ahead=DAYS, dish=DISHES, servings=st.integers(1, 4))
    def plan(self, ahead, dish, servings):
        self.do("add-recipe-to-plan", day=self.day(ahead), recipeId=dish, servings=servings)

    @rule(which=MEALS, later=st.integers(1, 4))
    def plan_leftovers(self, which, later):
        if source := self.household.plan.get(f"{self.meal(which)}/dinner"):
            day, of = str(source.slot.date + timedelta(later)), str(source.slot.date)
            self.do("add-recipe-to-plan", day=day, recipeId=source.name, leftoversOf=of)

    @rule(which=MEALS)
    def remove(self, which):
        self.do("remove-recipe-from-plan", day=self.meal(which))

    @rule(which=MEALS, ahead=DAYS)
    def move(self, which, ahead):
        self.do("update-meal", day=self.meal(which), moveTo=self.day(ahead))

    @rule(which=MEALS)
    def swap(self, which):
        self.do("update-meal", day=self.meal(which), swap={"ingredient": "salmon", "with": "tofu"})

    @rule(which=MEALS, status=st.sampled_from(["planned", "skipped", "out"]))
    def mark(self, which, status):
        self.do("update-meal", day=self.meal(which), status=status)

    @rule(which=MEALS, by_mistake=st.booleans())
    def cook(self, which, by_mistake):
        before, day = self.food_in_the_house(), self.meal(which)
        meal = self.household.plan.get(f"{day}/dinner")
        self.do("update-meal", day=day, status="cooked")
        assert all(left <= before[food] for food, left in self.food_in_the_house().items())
        if by_mistake and meal and meal.status == "planned":
            self.do("update-meal", day=day, status="planned")
            assert self.food_in_the_house() == before

    @rule(cooked=st.booleans())
    def settle(self, cooked):
        self.do("settle-meals", cooked=cooked)

    @rule(source=st.sampled_from(["last", "this"]), to=WEEKS)
    def copy(self, source, to):
        self.do("copy-week", fromWeek=source, toWeek=to)

    @rule(food=FOODS, amount=AMOUNTS, add=st.booleans(), expiry=st.none() | DAYS)
    def stock(self, food, amount, add, expiry):
        expires = None if expiry is None else self.day(expiry)
        self.do("update-pantry-item", name=food, amount=amount, add=add, expiresOn=expires)

    @rule(
        food=FOODS, change=st.sampled_from([{"frozen": True}, {"frozen": False}, {"have": False}])
    )
    def freeze_thaw_or_run_out(self, food, change):
        self.do("update-pantry-item", name=food, **change)

    @rule()
    def throw_out(self):
        self.do("throw-out-expired")

    @rule(
        foods=st.sets(FOODS, min_size=1), week=WEEKS, checked=st.sampled_from([True, True, False])
    )
    def tick(self, foods, week, checked):
        for food in sorted(foods)[:2]:
            self.do("toggle-shopping-item", name=food, week=week, checked=checked)

    @rule(food=FOODS, week=WEEKS)
    def pick(self, food, week):
        self.do("add-to-cart", productId=food, week=week)

    @rule(food=FOODS, week=WEEKS, amount=AMOUNTS)
    def add_an_extra(self, food, week, amount):
        self.do("update-shopping-item", name=food, week=week, amount=amount)

    @rule(food=FOODS, week=WEEKS, skip=st.booleans())
    def skip(self, food, week, skip):
        self.do("update-shopping-item", name=food, week=week, skip=skip)

    @rule(week=WEEKS)
    def start_afresh(self, week):
        self.do("regenerate-shopping-list", week=week)

    @rule(paid=st.sampled_from([None, 12.34]))
    def check_out_the_cart(self, paid):
        before = self.food_in_the_house()
        self.do("checkout", paid=paid)
        assert not self.household.cart
        assert self.food_in_the_house() == before

    @rule(week=WEEKS)
    def buy_the_whole_list(self, week):
        cost = self.home.call("get-budget-status", week=week)["cost"]
        self.do("checkout", week=week, includeOpen=True)
        status = self.home.call("get-budget-status", week=week)
        assert status["spent"] == status["cost"] == cost
        assert all(line.get("skipped") for line in self.home.lines(week).values())

    @rule(first=st.sampled_from(["mon", "thu", "sat"]))
    def change_the_weeks_start(self, first):
        self.do("set-household", weekStart=first)

    @rule(days=st.sampled_from([1, 1, 2, 6]), reload=st.booleans())
    def wait(self, days, reload):
        self.home.clock.advance(days=days)
        if reload:
            before = self.records()
            self.home.reload()
            assert self.records() == before

    @rule(redo=st.booleans())
    def undo(self, redo):
        if self.earlier:
            latest = self.records()
            self.home.call("undo-last-action")
            assert self.records() == self.earlier[-1]
            if redo:
                self.home.call("redo-last-action")
                assert self.records() == latest
            else:
                self.earlier.pop()

    @invariant()
    def stock_is_never_negative(self):
        assert all(lot.quantity.value > 0 for lot in self.household.pantry.values() if lot.quantity)
        assert all(0 <= line.used <= line.packs > 0 for line in self.household.cart.values())

    @invariant()
    def the_list_equals_a_naive_recomputation(self):
        kitchen = self.home.kitchen
        for first in (kitchen.this_week.later(n).first for n in (-1, 0, 1)):
            expected = {
                kitchen.foods[food].name: (picked + open_) * PACKS[food][1] / 100
                for food, (picked, open_) in naive_list(kitchen.home, kitchen.today, first).items()
            }
            lines = self.home.lines(str(first))
            assert {name: line["cost"] for name, line in lines.items()} == expected

    def teardown(self):
        for _ in self.earlier:
            self.home.call("undo-last-action")
        self.home.reload()
        assert self.records() == self.first


def test_stock_stays_true_the_list_is_the_naive_one_and_undo_restores_the_start(new_home, start):
    # Few enough steps that all of them can be undone.
    budget = settings(max_examples=40, stateful_step_count=22)
    run_state_machine_as_test(lambda: Life(new_home(storage=dict(start))), settings=budget)
