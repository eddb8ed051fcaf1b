"""Lots: who gets them, when they expire, and how they are entered and corrected."""

import pytest

from pantrypilot.domain.pantry import to_thaw
from pantrypilot.formats.stock_list import ending, read_stock


def test_a_new_household_serves_two_has_three_staples_and_starts_its_week_today(new_home, clock):
    clock.advance(days=3)
    home = new_home(clock)
    settings = home.call("get-dietary-preferences")
    assert (settings["servings"], settings["weekStart"]) == (2, "thursday")
    staples = [lot["name"] for lot in home.call("get-pantry")["items"]]
    assert staples == ["black pepper", "salt", "vegetable oil"]


@pytest.mark.parametrize(("later", "week"), [("Thu", "this"), ("2027-03-08", "next")])
def test_each_gram_goes_to_one_meal_in_date_order(home, later, week):
    home.stock("tofu", "300 g")
    home.plan(later, "200 g tofu")
    home.plan("Mon", "200 g tofu")
    assert home.needs(week) == {"firm tofu": "100 g"}


def test_stock_is_matched_however_the_recipe_words_it(home):
    home.stock("chickpeas")
    home.plan("Mon", "1 can chickpeas, drained")
    assert home.call("get-shopping-list")["covered"] == ["canned chickpeas"]


def test_a_perishable_with_no_amount_is_one_pack_and_a_guess(home):
    lot = home.stock("spinach")
    assert (lot["amount"], lot["amountGuessed"], lot["daysUntilExpiry"]) == ("10 oz", True, 5)


@pytest.mark.parametrize(("expiry", "listed"), [("2027-02-01", 1), ("Tue", 1), ("Wed", 0)])
def test_a_lot_serves_no_meal_after_the_date_on_its_label(home, expiry, listed):
    home.stock("shrimp", "1 lb", expiresOn=expiry)
    home.plan("Wed", "200 g shrimp")
    assert len(home.lines()) == listed


def test_an_estimated_expiry_only_warns_in_the_week_it_was_bought_for(home):
    home.plan("Sun", "200 g salmon")
    home.plan("2027-03-08", "200 g salmon")
    home.plan("2027-03-16", "200 g salmon")
    bought = home.call("checkout", includeOpen=True)
    assert bought["toFreeze"] == [{"name": "salmon", "for": "2027-03-07"}]
    assert [len(home.lines(week)) for week in ("this", "next", "2027-03-16")] == [0, 1, 1]


def test_frozen_food_covers_a_later_week_and_is_thawed_the_day_before(home):
    home.stock("salmon", "1 lb")
    home.plan("2027-03-16", "200 g salmon")
    home.stock("salmon", frozen=True)
    assert home.lines("2027-03-16") == {}
    reminded = []
    for _ in range(17):
        reminded += [home.kitchen.today.day for _ in to_thaw(home.kitchen)]
        home.clock.advance(days=1)
    assert reminded == [15, 16]


def test_freezing_does_not_bring_back_what_has_expired(home):
    home.stock("salmon", "1 lb", expiresOn="yesterday")
    assert home.stock("salmon", frozen=True)["daysUntilExpiry"] == -1


@pytest.mark.parametrize(("food", "days"), [("salmon", 2), ("tortillas", 21)])
def test_thawed_food_keeps_as_it_would_have_fresh(home, food, days):
    home.stock(food, frozen=True)
    home.clock.advance(days=30)
    assert home.stock(food, frozen=False)["daysUntilExpiry"] == days


def test_what_an_edit_leaves_out_stays(home):
    home.stock("spinach", "200 g")
    assert home.stock("spinach", expiresOn="Wed")["amount"] == "200 g"
    assert home.stock("spinach", "50 g")["expiresOn"] == "2027-03-03"


def test_an_amount_stated_weeks_after_an_estimate_ran_out_is_of_new_food(home):
    home.stock("salmon", "1 lb")
    home.clock.advance(days=20)
    assert home.stock("salmon", "500 g")["daysUntilExpiry"] == 2
    assert home.amounts("salmon") == ["500 g"]


def test_a_count_of_canned_food_is_of_cans(home):
    home.stock("chickpeas", "3")
    home.plan("Mon", "4 cans chickpeas")
    assert home.needs() == {"canned chickpeas": "1 can"}


def test_a_recount_takes_what_is_gone_from_the_oldest_lot(home):
    home.stock("tofu", "300 g", expiresOn="Tue")
    home.stock("tofu", "400 g", expiresOn="Sat", add=True)
    home.stock("tofu", "500 g")
    assert home.amounts("tofu") == ["100 g", "400 g"]


def test_what_has_expired_is_listed_apart_and_thrown_out_in_one_step(home):
    for food, day in [("tofu", "Wed"), ("milk", "today"), ("cod", "yesterday"), ("eggs", "Sun")]:
        home.stock(food, expiresOn=day)
    soon = home.call("get-expiring-soon")
    assert [lot["name"] for lot in soon["items"]] == ["milk", "firm tofu"]
    assert [lot["name"] for lot in soon["expired"]] == ["cod"]
    home.press("throw-out-expired")
    assert home.call("get-expiring-soon") == soon | {"expired": [], "total": 2}


@pytest.mark.parametrize(
    "text",
    [
        "1500 g rice\r\n6 eggs\r\n",
        "1500 g rice and 6 eggs",
        "rice, about 1500 g, eggs, 6",
        "\ufeffrice,1500,g\neggs,6,pcs",
        "rice;1 500;g\neggs;6;",
        "rice\t1\N{NO-BREAK SPACE}500\tg\neggs\t6",
        "1,5;kg;rice\n\N{FULLWIDTH DIGIT SIX};eggs",
        "Item,Quantity,Unit\nrice,1.5,kg\neggs,6,",
        "Food\tCategory\tAmount\tPrice\nrice\tGrains\t1.5 kg\t3.20\neggs\tDairy\t6\t2",
        'Name,Location,Qty\nrice,"Pantry, top shelf",1.5 kg\neggs,Fridge,6',
        "| Item | Qty |\n|---|---|\n| rice | 1.5 kg |\n| eggs | 6 |",
        "1.5 kg rice, and in the fridge:\n6 eggs",
        "**Pantry:**\n1.5 kg rice\n6 eggs",
        "Pantry\n1.5 kg rice\nFridge\n6 eggs",
        "Cupboard:\n- rice: 1.5kg\n\n- eggs x6",
    ],
)
def test_a_stock_list_reads_the_same_however_it_was_typed_or_saved(home, text):
    result = home.call("stock-pantry", lines=text)
    assert [(lot["name"], lot["amount"]) for lot in result["stocked"]] == [
        ("white rice", "1.5 kg"),
        ("eggs", "6"),
    ]
    assert result["unrecognised"] == []


@pytest.mark.parametrize("line", ["0 eggs", "no eggs", "rice;1.500;g", "2 zorps"])
def test_a_doubtful_line_is_handed_back_rather_than_guessed_at(home, line):
    result = home.call("stock-pantry", lines=["pasta", line])
    assert (len(result["stocked"]), len(result["unrecognised"])) == (1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Freezer\n1 lb cod\nFridge\n1 lb trout",
        "Freezer: 1 lb cod\n1 lb trout",
        "**Freezer:**\n1 lb cod\n**Fridge:**\n1 lb trout",
        "Where;Item;Qty\nFreezer;cod;1 lb\n;trout;1 lb",
    ],
)
def test_the_freezer_can_be_a_bare_heading_a_label_or_a_column(home, text):
    stocked = home.call("stock-pantry", lines=text)["stocked"]
    assert [lot["daysUntilExpiry"] for lot in stocked] == [90, 2]


@pytest.mark.parametrize(
    ("top", "row"), [("Freezer:", "1 lb cod"), ("Item,Category,Qty", "chicken,Meat,2 lb")]
)
def test_the_preview_of_a_long_list_reads_its_end_as_the_whole_is_read(catalog, top, row):
    lines = [top, *[row] * 20]
    found, _ = read_stock(lines, catalog.foods)
    assert read_stock(ending(lines, 3), catalog.foods) == (found[-3:], [])


def test_a_stock_list_can_say_what_is_in_the_freezer(home):
    lines = ["1 lb frozen salmon", "1 lb cod", "Freezer:", "1 lb shrimp", "Fridge:", "1 lb trout"]
    stocked = home.call("stock-pantry", lines=lines)["stocked"]
    assert [lot["daysUntilExpiry"] for lot in stocked] == [90, 2, 90, 2]
