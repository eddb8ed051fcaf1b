import pytest

from pantrypilot.app.backup import read_backup, write_backup
from pantrypilot.domain import limits
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.presents import confirm
from pantrypilot.domain.table import new_id
from tests.unit.hand_over.devices import (
    hand,
    links,
    page_of,
    preview,
    records,
    shown,
    take,
    tick,
)


def test_a_preview_changes_nothing_and_one_undo_takes_the_week_back(laptop, phone):
    phone.stock("honey")
    link, before, stored = links(laptop).whole, records(phone), dict(phone.storage)
    assert "Meals: 2 new" in preview(phone, link)
    assert phone.storage == stored
    take(phone, link)
    assert phone.call("undo-last-action")["undone"] == "Took in 1 Mar to 7 Mar from Laptop"
    assert records(phone) == before
    take(phone, link)
    assert shown(phone) == shown(laptop)


def test_making_a_link_is_no_undo_step(laptop):
    links(laptop)
    assert "Dish 2" in laptop.call("undo-last-action")["undone"]


def test_a_link_opened_again_or_at_home_has_nothing_new(laptop, phone):
    link = hand(laptop, phone)
    for home in (phone, laptop):
        before = records(home), home.session.store.root.undo
        assert "Nothing new" in preview(home, link)
        take(home, link)
        assert (records(home), home.session.store.root.undo) == before


def test_the_same_change_on_both_devices_is_no_clash_then_or_later(laptop, phone):
    hand(laptop, phone)
    for home in (laptop, phone):
        home.call("update-meal", day="today", servings=3)
    link = hand(phone, laptop)
    laptop.call("update-meal", day="today", servings=4)
    assert "Nothing new" in preview(laptop, link)


def test_a_link_carries_only_what_the_week_needs(laptop, phone):
    laptop.plan("2027-03-20", "3 carrots")
    laptop.stock("honey", "1 jar")
    laptop.call("save-product", name="coffee", price=9)
    hand(laptop, phone)
    home = phone.kitchen.home
    assert (len(home.plan), len(home.texts), len(home.products)) == (2, 2, 0)
    assert phone.amounts("honey") == []


def test_the_rest_of_a_device_is_left_alone(laptop, phone):
    phone.press("welcome", budget=30, servings=5)
    phone.plan("Fri", "3 carrots")
    phone.stock("rice", "1 kg")
    phone.call("update-shopping-item", name="bin bags")
    before, settings = records(phone), phone.kitchen.settings
    link = links(laptop).whole
    assert "differ from the link’s in: bin bags, carrots and white rice" in preview(phone, link)
    take(phone, link)
    assert all(before[name].items() <= table.items() for name, table in records(phone).items())
    assert phone.kitchen.settings == settings
    take(phone, link, settings=True)
    assert phone.kitchen.settings.servings == 2


def test_a_price_corrected_only_here_is_named_as_a_difference(laptop, phone):
    phone.call("save-product", name="salmon", price=7)
    assert "differ from the link’s in: salmon." in preview(phone, links(laptop).whole)


def test_a_new_device_learns_the_settings_and_that_the_oil_has_run_out(laptop, phone):
    laptop.call("set-household", weekStart="saturday", units="metric", currency="EUR")
    laptop.call("set-weekly-budget", amount=5)
    laptop.plan("Wed", "2 tbsp vegetable oil")
    laptop.call("update-pantry-item", name="vegetable oil", have=False)
    hand(laptop, phone)
    assert "vegetable oil" in phone.lines()
    assert shown(phone) == shown(laptop)


def test_a_confirmed_gift_is_on_the_other_list_too(laptop, phone):
    laptop.call("reserve-gift", giftId=next(iter(laptop.catalog.gifts)))
    [present] = laptop.kitchen.home.presents.records()
    gift = laptop.catalog.gifts[present.gift_id]
    day = laptop.kitchen.today + gift.lead_days * DAY
    laptop.session.store.keep(confirm(laptop.kitchen, present, gift, day).home)
    hand(laptop, phone)
    assert any(line.get("gift") for line in phone.lines().values())
    assert shown(phone) == shown(laptop)


def test_ticks_and_orders_come_back_labelled_with_their_device(laptop, phone):
    hand(laptop, phone)
    tick(phone, "leek")
    phone.press("checkout", paid=4)
    tick(phone, "salmon")
    hand(phone, laptop, "Sam’s phone")
    assert shown(laptop) == shown(phone)
    for route in ("#/shopping", "#/cart", "#/orders"):
        assert preview(laptop, route).count("Sam’s phone") == 1, route
        assert "Sam’s phone" not in preview(phone, route)


def test_an_untick_travels_and_an_older_link_does_not_undo_it(laptop, phone):
    tick(laptop, "leek")
    older = hand(laptop, phone)
    tick(phone, "leek", checked=False)
    take(phone, older)
    hand(phone, laptop)
    assert not phone.kitchen.home.cart
    assert not laptop.kitchen.home.cart


def test_an_undo_travels_like_any_other_change(laptop, phone):
    hand(laptop, phone)
    laptop.call("update-meal", day="today", servings=6)
    hand(laptop, phone)
    laptop.call("undo-last-action")
    hand(laptop, phone)
    assert phone.needs()["leeks"] == "2"


def test_a_meal_moved_to_another_week_is_moved_and_not_lost(laptop, phone):
    hand(laptop, phone)
    phone.call("update-meal", day="tomorrow", moveTo="2027-03-10")
    hand(phone, laptop)
    assert [str(meal.slot.date) for meal in laptop.kitchen.home.plan.records()] == [
        "2027-03-01",
        "2027-03-10",
    ]


@pytest.mark.parametrize(("side", "servings"), [(None, 5), ("here", 3), ("there", 5)])
def test_a_meal_changed_on_both_devices_is_shown_both_ways_and_a_person_chooses(
    laptop, phone, side, servings
):
    hand(laptop, phone)
    meal = laptop.kitchen.meals(laptop.kitchen.today)[0]
    laptop.call("update-meal", day="today", servings=3)
    phone.call("update-meal", day="today", servings=5)
    link = links(phone, "Phone").whole
    clashes = preview(laptop, link).partition("Changed on both devices")[2]
    assert "for 3" in clashes
    assert "for 5" in clashes
    take(laptop, link, sides={f"plan/{meal.id}": side} if side else {})
    back = links(laptop).whole
    assert "Changed on both devices" not in preview(phone, back)
    take(phone, back)
    assert laptop.needs()["leeks"] == phone.needs()["leeks"] == str(servings)


def test_two_meals_for_one_slot_are_a_clash(laptop, phone):
    phone.call("add-recipe-to-plan", day="today", recipeId=phone.recipe("2 eggs", name="Omelette"))
    link = links(laptop).whole
    assert "Omelette" in preview(phone, link).partition("Changed on both devices")[2]
    assert "Meals: 2 new, 1 removed" in preview(phone, link)
    take(phone, link, sides={"slot/2027-03-01/dinner": "here"})
    assert [meal[1] for meal in shown(phone)["meals"]] == ["Omelette", "Dish 2"]


def test_corrections_to_different_facts_of_a_product_are_both_kept(laptop, phone):
    hand(laptop, phone)
    laptop.call("save-product", name="leek", aisle="other")
    phone.call("save-product", name="leek", price=7)
    assert "Changed on both devices" not in preview(laptop, hand(phone, laptop))
    leek = laptop.kitchen.foods["leek"]
    assert (leek.aisle, leek.price) == ("other", 700)


def test_a_line_ticked_on_both_devices_counts_once_unless_a_person_says_otherwise(laptop, phone):
    hand(laptop, phone)
    for home in (laptop, phone):
        tick(home, "salmon")
        home.call("update-shopping-item", name="bin bags")
    link = links(phone).whole
    assert "counted once: salmon and bin bags" in preview(laptop, link)
    take(laptop, link)
    assert shown(laptop) == shown(phone)
    laptop.call("undo-last-action")
    take(laptop, link, countBoth=True)
    hand(laptop, phone)
    assert laptop.lines()["salmon"]["packs"] == phone.lines()["salmon"]["packs"] == 2


def test_of_two_receipts_for_one_cart_the_one_that_goes_is_named(laptop, phone):
    tick(laptop)
    hand(laptop, phone)
    laptop.press("checkout", paid=11)
    phone.press("checkout", paid=12)
    link = links(phone).whole
    told = preview(laptop, link)
    take(laptop, link)
    other = {11: 12, 12: 11}[shown(laptop)["spent"]]
    assert f"The second order, of ${other}.00 on Mon 1 Mar, is left out." in told


def test_what_only_one_of_two_orders_holds_is_still_bought(laptop, phone):
    tick(laptop, "leek")
    hand(laptop, phone)
    tick(laptop, "salmon")
    laptop.press("checkout")
    tick(phone, "rice")
    phone.press("checkout")
    hand(phone, laptop)
    lines = [line for order in laptop.kitchen.home.orders.records() for line in order.lines]
    assert sorted(line.name for line in lines) == ["leeks", "salmon", "white rice"]
    assert laptop.lines() == {}


@pytest.mark.parametrize("ticked_first", [True, False])
@pytest.mark.parametrize("laptop_checks_out", [True, False])
def test_what_was_eaten_meanwhile_does_not_come_back(
    laptop, phone, ticked_first, laptop_checks_out
):
    if ticked_first:
        tick(laptop)
    hand(laptop, phone)
    tick(laptop)
    if laptop_checks_out:
        laptop.press("checkout")
    laptop.press("update-meal", day="today", status="cooked")
    phone.press("checkout", includeOpen=True, paid=20)
    hand(phone, laptop)
    assert laptop.amounts("leek") == ["1/3 bunch"]
    assert len(laptop.amounts("rice")) == 1
    assert laptop.amounts("rice") != phone.amounts("rice")
    assert (shown(laptop)["spent"], len(laptop.kitchen.home.cart)) == (20, 0)


def test_a_lot_bought_and_finished_between_two_links_does_not_come_back(laptop, phone):
    tick(laptop, "salmon")
    hand(laptop, phone)
    for home in (laptop, phone):
        home.press("checkout")
    laptop.press("update-meal", day="tomorrow", status="cooked")
    hand(phone, laptop)
    assert laptop.amounts("salmon") == []


def test_a_browser_restored_from_a_backup_is_a_device_of_its_own(laptop, phone):
    links(laptop)
    backup = read_backup(phone.kitchen, write_backup(laptop.kitchen).encode())
    phone.press("restore-backup", home=backup.home, saved=backup.saved)
    laptop.call("update-meal", day="today", servings=3)
    links(laptop)
    phone.call("update-meal", day="today", servings=5)
    assert "Changed on both devices" in preview(laptop, links(phone).whole)


def test_a_code_leaves_out_the_method_which_a_link_adds_and_no_code_takes_away(laptop, phone):
    recipe = laptop.recipe("3 eggs", steps=["Whisk.", "Fry."])
    laptop.call("add-recipe-to-plan", day="Wed", recipeId=recipe)
    both = links(laptop)
    take(phone, both.short)
    assert shown(phone) == shown(laptop)
    assert phone.kitchen.home.texts[recipe].steps == ()
    phone.call("save-recipe", recipeId=recipe, name="Eggs", ingredients=["4 eggs"])
    hand(phone, laptop)
    assert laptop.call("get-recipe", recipeId="Eggs")["steps"] == ["Whisk.", "Fry."]
    hand(laptop, phone)
    assert phone.call("get-recipe", recipeId="Eggs")["steps"] == ["Whisk.", "Fry."]


def test_a_month_of_weeks_goes_there_and_back_by_qr_code(home, phone):
    for week in range(4):
        for meal in home.call("plan-week", variation=week)["planned"][:3]:
            text = home.catalog.texts[meal["recipeId"]]
            own = home.recipe(*text.ingredients, name=f"Our {text.name}", steps=text.steps)
            home.call("add-recipe-to-plan", day=meal["date"], recipeId=own)
        for sender, receiver in ((home, phone), (phone, home)):
            code = links(sender).short
            assert len(code.encode()) <= limits.QR_BYTES
            take(receiver, code)
            assert shown(receiver) == shown(sender)
            receiver.attempt("checkout", includeOpen=True)
        home.clock.advance(days=7)
        home.press("settle-meals", cooked=True)


def test_a_week_too_large_for_a_code_still_has_a_link(laptop):
    laptop.plan("Wed", *(f"1 {new_id()}{new_id()}{new_id()}" for _ in range(200)))
    page = page_of(laptop)
    page.visit("#/hand-over")
    page.act("make-link", {"device": "Laptop"})
    assert "too much for a QR code" in page.render()
    assert "#/take/" in page.act("copy-link", {})["copy"]


def test_a_link_is_no_longer_offered_once_the_week_has_changed(laptop):
    page = page_of(laptop)
    page.visit("#/hand-over")
    page.act("make-link", {"device": "Laptop"})
    assert 'id="qr"' in page.render()
    tick(laptop, "leek")
    assert 'id="qr"' not in page.render()


def test_an_old_link_is_refused_before_the_marks_that_guard_against_it_go(laptop, phone):
    link = hand(laptop, phone)
    laptop.clock.advance(days=91)
    assert "over 90 days ago" in phone.refusal("take-hand-over", "human", link=link)
    laptop.clock.advance(days=91)
    links(laptop)
    assert not [name for name in laptop.kitchen.home.marks if name.startswith("plan/")]


def test_an_agent_cannot_take_a_link_in(laptop, phone):
    assert "no tool" in phone.refusal("take-hand-over", link=links(laptop).whole)


@pytest.mark.parametrize("ticked_on_both", [False, True])
def test_a_tick_follows_an_ingredient_that_the_other_device_linked(home, phone, ticked_on_both):
    home.plan("today", "1 tsp zorp")
    hand(home, phone)
    tick(phone)
    home.press("save-product", name="cumin", aliases="zorp")
    if ticked_on_both:
        tick(home)
    hand(phone, home, "Phone")
    hand(home, phone)
    assert [(x["name"], x["packs"], x["checked"]) for x in phone.lines().values()] == [
        ("ground cumin", 1, True)
    ]
    assert shown(home) == shown(phone)


def test_a_product_that_both_devices_added_is_one_product(home, phone):
    home.plan("today", "1 cup zorp")
    hand(home, phone)
    home.press("save-product", name="zorp", price=3)
    phone.press("save-product", name="Zorps", price=4)
    tick(phone)
    hand(phone, home, "Phone")
    assert len(home.kitchen.home.products) == 1
    assert home.call("get-budget-status")["cost"] == home.call("get-cart")["cost"] == 4


def test_the_preview_warns_that_another_currency_is_not_converted(laptop, phone):
    phone.plan("Fri", "1 lime")
    assert "converted" not in preview(phone, links(laptop).whole)
    laptop.press("set-household", currency="JPY", priceFactor=150)
    assert "are in JPY, and would count as USD" in preview(phone, links(laptop).whole)
