"""The shopping list: what the week's meals need, less the pantry, in whole packs."""

from datetime import timedelta

import pytest


def test_two_meals_make_one_line(home):
    home.plan("Mon", "2 leeks")
    home.plan("Tue", "3 leeks")
    assert home.needs() == {"leeks": "5"}


def test_weight_and_volume_add_up_through_the_foods_density(home):
    home.call("save-product", name="honey", gramsPerCup=1.4 * 236.588)
    home.plan("Mon", "70 g honey")
    home.plan("Tue", "50 ml honey")
    assert home.needs() == {"honey": "140 g"}


def test_amounts_that_will_not_convert_are_both_shown(home):
    home.plan("Mon", "2 yoghurts")
    home.plan("Tue", "150 g yoghurt")
    assert home.needs() == {"plain yogurt": "2 + 150 g"}


def test_a_need_follows_the_meals_servings(home):
    recipe = home.recipe("6 carrots", servings=4)
    home.call("add-recipe-to-plan", day="Mon", recipeId=recipe, servings=4)
    assert home.needs() == {"carrots": "6"}
    home.call("update-meal", day="Mon", servings=2)
    assert home.needs() == {"carrots": "3"}


@pytest.mark.parametrize(("servings", "need"), [(4, "4 1/2 cups"), (6, "6 3/4 cups")])
def test_a_scaled_need_keeps_a_cooks_fractions(home, servings, need):
    home.plan("Mon", "2 1/4 cups oats", servings=servings)
    assert home.needs() == {"rolled oats": need}


def test_a_staple_covers_any_amount_and_stays_in_sight_until_it_runs_out(home):
    home.stock("cumin")
    home.plan("Mon", "1 tbsp cumin", "2 cups water", servings=4)
    shopping = home.call("get-shopping-list")
    assert (shopping["items"], shopping["covered"]) == ([], ["ground cumin"])
    home.stock("cumin", have=False)
    assert home.needs() == {"ground cumin": "2 tbsp"}


@pytest.mark.parametrize(
    ("food", "pack", "lines", "packs"),
    [
        ("tortillas", "8", ["5 tortillas"], 1),
        ("vegetable broth", "500 ml", ["1.3 l vegetable broth"], 3),
        ("vegetable broth", "500 ml", ["1.5 l vegetable broth"], 3),
        ("cabbage", None, ["half a cabbage"], 1),
        ("milk", "1 cup", ["1/3 cup milk"] * 3, 1),
        ("chickpeas", "4 cans", ["3 cans chickpeas", "15 oz chickpeas"], 1),
        ("chickpeas", "4 cans", ["5 cans chickpeas"], 2),
        ("fizzle", "6 bottles", ["4 bottles fizzle"], 1),
    ],
)
def test_packs_are_rounded_up_once_and_bought_food_covers_them(home, food, pack, lines, packs):
    home.call("save-product", name=food, pack=pack)
    for day, line in zip(["Mon", "Tue", "Wed"], lines, strict=False):
        home.plan(day, line)
    assert [line["packs"] for line in home.lines().values()] == [packs]
    home.call("checkout", includeOpen=True)
    assert home.lines() == {}


def test_a_range_is_shopped_for_at_its_top(home):
    recipe = home.plan("Mon", "40 - 60 g walnuts, toasted")
    assert home.call("get-recipe", recipeId=recipe)["ingredients"][0]["quantity"] == 40
    assert home.needs() == {"walnuts": "60 g"}


def test_the_till_charges_for_the_bag_and_a_serving_for_what_it_uses(home):
    home.call("save-product", name="rice", pack="2 kg", price=3)
    recipe = home.recipe("100 g rice", servings=1)
    planned = home.call("add-recipe-to-plan", day="Mon", recipeId=recipe, servings=1)
    assert planned["budget"]["cost"] == 3
    assert home.call("get-recipe", recipeId=recipe)["costPerServing"] == 0.15


def test_a_tick_outlives_a_reload_and_only_growth_opens_again(home):
    home.plan("Mon", "1 bunch celery")
    home.call("toggle-shopping-item", name="celery", checked=True)
    home.reload()
    assert home.lines()["celery"]["checked"]
    home.plan("Tue", "2 bunches celery")
    line = home.lines()["celery"]
    assert (line["checked"], line["packs"], line["open"]) == (False, 3, 2)


def test_a_tick_belongs_to_its_week(home):
    home.plan("Mon", "2 onions")
    home.plan("2027-03-08", "2 onions")
    price = home.call("toggle-shopping-item", name="onions", week="next", checked=True)["cost"]
    assert not home.lines()["onions"]["checked"]
    home.call("remove-recipe-from-plan", day="Mon")
    home.call("remove-recipe-from-plan", day="2027-03-08")
    costs = [home.call("get-budget-status", week=week)["cost"] for week in ("this", "next")]
    assert costs == [0, price]


def test_extras_that_were_checked_out_do_not_come_back(home):
    for name in ("Eggs", "bin bags"):
        home.call("update-shopping-item", name=name)
        home.call("toggle-shopping-item", name=name, checked=True)
    assert [lot["name"] for lot in home.call("checkout")["stocked"]] == ["eggs"]
    assert home.lines() == {}
    home.clock.advance(days=7)
    assert home.lines() == {}


@pytest.mark.parametrize("name", ["shaving cream", "baby oil", "dog food", "9 volt battery"])
def test_an_extra_that_is_no_food_stays_as_it_was_typed(home, name):
    assert home.call("update-shopping-item", name=name)["name"] == name


@pytest.mark.parametrize(
    ("name", "amount", "packs"),
    [("milk", "2", 2), ("3 chickpeas", None, 3), ("eggs", "6", 1), ("bin bags", "2", 2)],
)
def test_a_count_of_what_is_not_sold_by_the_piece_is_of_packs(home, name, amount, packs):
    assert home.call("update-shopping-item", name=name, amount=amount)["packs"] == packs


def test_an_extra_that_nobody_bought_is_still_wanted_next_week(home):
    home.call("update-shopping-item", name="bin bags")
    home.clock.advance(days=7)
    assert (list(home.lines("last")), list(home.lines())) == ([], ["bin bags"])


def test_of_an_extra_bought_in_part_the_rest_stays(home):
    home.call("update-shopping-item", name="5 lemons")
    home.call("add-to-cart", productId="lemons", quantity=2)
    assert home.call("checkout")["stillOpen"] == ["lemons"]
    assert home.needs() == {"lemons": "3"}


def test_free_text_takes_its_price_once_it_is_a_product(home):
    home.call("update-shopping-item", name="bin bags")
    home.call("toggle-shopping-item", name="bin bags", checked=True)
    assert home.call("get-budget-status")["unpriced"] == ["bin bags"]
    home.call("save-product", name="Bin bags", price=4)
    assert [(x["cost"], x["checked"]) for x in home.lines().values()] == [(4, True)]


def test_an_unrecognised_ingredient_is_bought_once_for_each_meal(home):
    home.plan("Mon", "1 tsp moon dust")
    home.call("toggle-shopping-item", name="moon dust", checked=True)
    home.plan("Tue", "2 tsp moon dust")
    home.call("checkout")
    assert home.needs() == {"moon dust": "2 tsp"}


def test_linking_an_ingredient_that_was_bought_does_not_ask_for_it_again(home):
    home.plan("Mon", "1 tsp moon dust")
    home.call("checkout", includeOpen=True)
    home.call("save-product", name="nutmeg", aliases="moon dust")
    assert home.lines() == {}


def test_a_skipped_line_costs_nothing_for_that_week_alone(home):
    home.plan("Mon", "2 leeks")
    home.plan("2027-03-08", "2 leeks")
    home.call("update-shopping-item", name="leeks", skip=True)
    assert home.call("get-budget-status")["cost"] == 0
    assert home.call("get-budget-status", week="next")["cost"] == 3.49


def test_starting_afresh_drops_ticks_and_skips_but_keeps_extras(home):
    home.plan("Mon", "2 leeks", "1 lemon")
    home.call("update-shopping-item", name="bin bags")
    untouched = home.lines()
    home.call("toggle-shopping-item", name="lemon", checked=True)
    home.call("update-shopping-item", name="leeks", skip=True)
    home.call("regenerate-shopping-list")
    assert home.lines() == untouched


def test_lines_follow_the_households_aisles_and_a_tick_moves_none(home):
    home.plan("Mon", "2 leeks", "1 lemon", "1 cup milk", "1 cup rice")
    home.call("set-household", aisleOrder=["grains", "dairy"])
    home.call("toggle-shopping-item", name="leeks", checked=True)
    assert list(home.lines()) == ["white rice", "milk", "leeks", "lemons"]


@pytest.mark.parametrize(("units", "need"), [("metric", "454 g"), ("us", "1 lb")])
def test_needs_are_in_the_households_units(home, units, need):
    home.call("set-household", units=units)
    home.plan("Mon", "8 oz pasta")
    home.plan("Tue", "8 oz pasta")
    assert home.needs() == {"pasta": need}


def test_the_list_holds_only_uncooked_meals_from_today_on(home):
    for day, food in enumerate(["leek", "lemon", "lime", "carrot", "onion"]):
        home.plan(str(home.kitchen.today + timedelta(day)), f"1 {food}")
    home.clock.advance(days=1)
    for day, status in [("2027-03-02", "cooked"), ("2027-03-03", "skipped"), ("Thu", "out")]:
        home.call("update-meal", day=day, status=status)
    assert list(home.lines()) == ["onions"]


def test_a_rounded_need_never_hides_why_another_pack_is_bought(home):
    home.plan("today", "2 zucchini", "5 g zucchini")
    line = home.lines()["zucchini"]
    assert (line["need"], line["packs"]) == ("just over 2", 3)


def test_ice_and_water_are_bought_only_as_extras_and_never_for_nothing(home):
    home.plan("Mon", "1 cup ice", "4 ice cubes", "1 cup water")
    assert home.needs() == {}
    assert "as an extra" in home.refusal("add-to-cart", productId="ice")
    home.call("update-shopping-item", name="ice")
    home.call("update-shopping-item", name="water", amount="6 bottles")
    home.call("save-product", name="water", price=0.5)
    assert {name: line["cost"] for name, line in home.lines().items()} == {"water": 3, "ice": None}


@pytest.mark.parametrize("line", ["1 tsp zorp", "1 tsp organic zorp"])
def test_a_ticked_ingredient_that_is_linked_stays_ticked_in_the_packs_it_needs(home, line):
    for day in ("Mon", "Tue", "Wed"):
        home.plan(day, line)
    home.call("toggle-shopping-item", name="zorp", checked=True)
    home.call("save-product", name="cumin", aliases="zorp")
    assert [(x["name"], x["packs"], x["checked"]) for x in home.lines().values()] == [
        ("ground cumin", 1, True)
    ]


def test_pricing_free_text_keeps_the_packs_that_were_picked(home):
    home.call("update-shopping-item", name="bin bags")
    home.call("toggle-shopping-item", name="bin bags", checked=True)
    home.call("update-quantity", productId="bin bags", quantity=3)
    home.call("save-product", name="bin bags", price=2)
    assert home.call("get-cart")["cost"] == 6


def test_yolks_whites_and_zest_are_taken_from_eggs_and_lemons(home):
    recipe = home.plan("Mon", "2 egg yolks", "66 g egg white", "1 egg", "1 tbsp lemon zest")
    assert home.needs() == {"eggs": "5", "lemons": "1"}
    home.stock("eggs", "12")
    home.stock("lemons", "4")
    assert home.needs() == {}
    [found] = home.call("search-recipes", query="yolks")["recipes"]
    assert (found["id"], found["missing"]) == (recipe, 0)
    home.call("update-meal", day="today", status="cooked")
    assert (home.amounts("eggs"), home.amounts("lemons")) == (["7"], ["3"])


def test_a_part_keeps_its_own_nutrition_and_can_be_given_its_own_pack(home):
    recipe = home.plan("Mon", "200 g egg whites")
    assert home.call("get-recipe", recipeId=recipe)["nutrition"]["calories"] == 52
    home.call("save-product", name="egg whites", pack="500 g")
    assert home.needs() == {"egg whites": "200 g"}


@pytest.mark.parametrize(
    ("typed", "line"),
    [("2 milk", ("milk", 2)), ("2% milk", ("low-fat milk", 1)), ("baby milk", ("baby milk", 1))],
)
def test_an_extra_is_not_taken_for_a_food_with_a_like_name(home, typed, line):
    added = home.call("update-shopping-item", name=typed)
    assert (added["name"], added["packs"]) == line
