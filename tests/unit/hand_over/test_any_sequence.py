"""Whatever two devices do between hand-overs."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.app.hand_over.contents import hand_over_in, link_to
from pantrypilot.app.hand_over.making import this_device
from pantrypilot.domain.hand_over.sending import ever_shorter
from tests.unit.conftest import Clock
from tests.unit.hand_over.devices import ADDRESS, hand, links, preview, records, shown, take, tick

FOODS = st.sampled_from(["rice", "leek", "egg", "salmon", "salt", "zorp paste"])
DAYS = st.sampled_from(["today", "tomorrow", "Thu", "Sun", "2027-03-08", "2027-03-10"])
WEEKS = st.sampled_from(["this", "this", "next"])
DISHES = {
    "Risotto": ("300 g rice", "2 leeks", "salt"),
    "Bake": ("1 lb salmon", "3 eggs", "1 leek", "50 g zorp paste"),
    "Mystery": ("2 quuxberries", "5 eggs", "100 g rice", "1 tbsp peanut butter (optional)"),
}
RECIPES = st.sampled_from(list(DISHES))


def call(tool, **arguments):
    strategies = {
        name: value if isinstance(value, st.SearchStrategy) else st.just(value)
        for name, value in arguments.items()
    }
    return st.tuples(st.just(tool), st.fixed_dictionaries(strategies))


PLANNING = st.one_of(
    call("add-recipe-to-plan", day=DAYS, recipeId=RECIPES, servings=st.integers(1, 6)),
    call("add-recipe-to-plan", day=DAYS, recipeId=RECIPES, leftoversOf=DAYS),
    call("remove-recipe-from-plan", day=DAYS),
    call("update-meal", day=DAYS, moveTo=DAYS),
    call("update-meal", day=DAYS, swap={"ingredient": "leek", "with": "onion"}),
    call("update-meal", day="today", status=st.sampled_from(["cooked", "skipped", "planned"])),
    call("update-pantry-item", name=FOODS, amount=st.sampled_from(["200 g", "1 kg"]), add=True),
    call("update-pantry-item", name=FOODS, have=st.booleans()),
    call("update-shopping-item", name=FOODS | st.just("bin bags"), week=WEEKS),
    call("update-shopping-item", name=FOODS, skip=st.booleans(), week=WEEKS),
    call("save-product", name=FOODS, price=st.integers(1, 9)),
    call("set-dietary-preferences", avoidIngredients=st.lists(FOODS, max_size=1)),
)
SHOPPING = st.one_of(
    call("toggle-shopping-item", name=FOODS, checked=st.booleans(), week=WEEKS),
    call("add-to-cart", productId=FOODS, week=WEEKS),
    call("checkout", includeOpen=st.booleans(), week=WEEKS, paid=st.none() | st.integers(1, 90)),
)
ACTS = st.lists(PLANNING | SHOPPING | call("wait"), max_size=8)


def two_devices(new_home):
    clock = Clock()
    laptop, phone = new_home(clock), new_home(clock)
    laptop.call("save-product", name="zorp paste", contains=["sesame"], pack="200 g", price=3)
    for (name, lines), day in zip(DISHES.items(), ("today", "Wed", "Fri"), strict=True):
        laptop.call("add-recipe-to-plan", day=day, recipeId=laptop.recipe(*lines, name=name))
    return laptop, phone


def do(home, acts):
    for tool, arguments in acts:
        if tool == "wait":
            home.clock.advance(days=2)
        else:
            home.attempt(tool, "human", **arguments)


@given(ACTS, ACTS, WEEKS, st.integers(0, 2))
def test_a_new_device_shows_the_same_list_and_warnings(new_home, first, more, week, form):
    laptop, phone = two_devices(new_home)
    do(laptop, first + more)
    whole = links(laptop, week=week).whole
    assert 'id="differing"' not in preview(phone, whole)
    codes = ever_shorter(laptop.kitchen, hand_over_in(whole), this_device(laptop.session.store))
    take(phone, [whole, *(link_to(ADDRESS, code) for code in codes)][form])
    assert shown(phone, week) == shown(laptop, week)


@given(st.lists(ACTS, min_size=2, max_size=4), st.integers(0, 3))
def test_devices_that_take_turns_show_the_same_or_say_where_they_differ(new_home, turns, form):
    sender, receiver = two_devices(new_home)
    for acts in turns:
        # A looser diet stays where it was chosen, and another week waits for a link of its own.
        do(sender, [act for act in acts if act[0] != "set-dietary-preferences"])
        for week in ("last", "next", "this"):
            whole = links(sender, week=week).whole
            device = this_device(sender.session.store)
            codes = ever_shorter(sender.kitchen, hand_over_in(whole), device)
            take(receiver, [whole, *(link_to(ADDRESS, code) for code in codes)][form])
        # A price or a lot that no week has needed yet is still on one device only.
        assert shown(receiver) == shown(sender) or 'id="differing"' in preview(receiver, whole)
        sender, receiver = receiver, sender


@settings(max_examples=40)
@given(ACTS, ACTS, ACTS)
def test_a_link_is_applied_once_whatever_happens_before_it_is_opened_again(
    new_home, before, away, after
):
    laptop, phone = two_devices(new_home)
    do(laptop, before)
    out = hand(laptop, phone)
    do(phone, away)
    do(laptop, after)
    back = hand(phone, laptop, "Phone")
    do(laptop, away)
    for home in (laptop, phone):
        expected = records(home)
        for link in (back, out):
            take(home, link)
            assert records(home) == expected


@given(ACTS, st.booleans(), st.booleans(), st.none() | st.integers(1, 90))
def test_checking_out_one_cart_on_both_devices_doubles_nothing(
    new_home, before, ticked_first, links_cross, paid
):
    laptop, phone = two_devices(new_home)
    do(laptop, before)
    laptop.press("update-shopping-item", name="milk")
    if ticked_first:
        tick(laptop)
    hand(laptop, phone)
    phone.press("checkout", week="this", includeOpen=True, paid=paid)
    laptop.press("checkout", week="this", includeOpen=True)
    once, stock = shown(phone), laptop.call("get-pantry", limit=500)["total"]
    crossing = links(laptop).whole
    hand(phone, laptop, "Phone")
    if links_cross:
        take(phone, crossing)
    for _ in range(2):
        assert shown(laptop) == shown(phone) == once
        assert laptop.call("get-pantry", limit=500)["total"] == stock
        hand(laptop, phone)
        hand(phone, laptop, "Phone")


@given(ACTS, ACTS, ACTS, st.booleans())
def test_devices_that_both_made_changes_end_up_agreeing(new_home, before, here, there, links_cross):
    laptop, phone = two_devices(new_home)
    do(laptop, before)
    weeks = ("last", "this", "next")
    for week in weeks:
        hand(laptop, phone, week=week)
    do(laptop, here)
    do(phone, there)
    if links_cross:
        crossing = links(laptop).whole
        hand(phone, laptop, "Phone")
        take(phone, crossing)
    for sender, receiver in ((phone, laptop), (laptop, phone)) * 2:
        for week in weeks:
            hand(sender, receiver, week=week)
    assert shown(laptop) == shown(phone)
    for home in (laptop.kitchen.home, phone.kitchen.home):
        bought = [line.id for order in home.orders.records() for line in order.lines]
        meals = [meal.id for meal in home.plan.records()]
        assert set(Counter([*bought, *home.cart, *meals]).values()) <= {1}
