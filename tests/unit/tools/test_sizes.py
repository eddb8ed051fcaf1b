"""Reads stay short in a large household, and past a limit there is a refusal."""

import json

import pytest

from pantrypilot.app.actions import actions
from pantrypilot.domain import limits

# The list that each read pages through, and its bound in characters.
PAGED = {
    "search-recipes": ("recipes", 1_500),
    "search-products": ("products", 1_500),
    "get-budget-status": ("orders", 1_500),
    "get-recent-activity": ("entries", 1_500),
    "get-meal-plan": ("meals", 4_000),
    "get-pantry": ("items", 4_000),
    "get-expiring-soon": ("items", 4_000),
    "get-shopping-list": ("items", 4_000),
    "get-cart": ("items", 4_000),
}


@pytest.fixture(scope="module")
def large(new_home, catalog):
    home = new_home()
    names = [food.name for food in catalog.foods.values() if food.bought]
    for _ in range(30):
        home.call("add-to-cart", productId="rice")
        home.call("checkout")
    home.call("stock-pantry", lines=[f"5 kg {name}" for name in names[:400]])
    home.call("stock-pantry", lines=["100 g cod"] * 60)
    for name in names[400:460]:
        home.call("add-to-cart", productId=name)
    for place, meal in enumerate(["breakfast", "lunch", "dinner"]):
        lines = [f"10 g {name}" for name in names[place * 170 :][:170]]
        recipe = home.recipe(*lines, name=f"A {meal} {'with everything ' * 10}")
        for day in home.kitchen.this_week.days:
            home.call("add-recipe-to-plan", day=str(day), meal=meal, recipeId=recipe)
    return home


@pytest.mark.parametrize("name", PAGED)
def test_pages_stay_within_their_bound_and_add_up_to_the_whole(large, name):
    key, bound = PAGED[name]
    whole = large.call(name, limit=500)
    seen, page = [], {"nextOffset": 0}
    while "nextOffset" in page and len(seen) < len(whole[key]):
        page = large.call(name, offset=page["nextOffset"])
        assert len(json.dumps(page)) <= bound
        assert (page["total"], page.get("cost")) == (whole["total"], whole.get("cost"))
        assert len(page[key]) < page["total"]
        seen += page[key]
    assert seen[: len(whole[key])] == whole[key]
    assert ("nextOffset" in page) == (len(seen) < page["total"])


@pytest.mark.parametrize("name", [a.name for a in actions() if a.page == "main" and a.read_only])
def test_every_read_but_a_recipe_is_short(large, examples, name):
    arguments = {
        "get-recipe": {"recipeId": large.kitchen.recipes[0].id},
        "compare-products": {"productIds": ["pesto", "hoisin sauce", "tahini", "naan", "kimchi"]},
    }.get(name, examples[name])
    result = large.call(name, **arguments)
    bound = PAGED.get(name, ("", 1_500))[1]
    assert len(json.dumps(result)) <= bound or name == "get-recipe"


def test_a_long_already_have_is_cut_openly_and_comes_whole_on_request(large):
    short, whole = large.call("get-shopping-list"), large.call("get-shopping-list", limit=1)
    assert len(short["covered"]) + short["moreCovered"] == len(whole["covered"])


def test_a_recipe_and_all_that_a_write_changed_come_whole(large, new_home):
    home = new_home(storage=dict(large.storage))
    recipe = home.call("get-meal-plan")["meals"][0]["recipeId"]
    assert len(home.call("get-recipe", recipeId=recipe)["ingredients"]) == 170
    afresh = home.call("regenerate-shopping-list")
    assert len(afresh["items"]) == afresh["total"] > 60


def test_an_offset_past_the_end_gives_an_empty_last_page(home):
    assert home.call("get-pantry", offset=99) == {"items": [], "total": 3}


def test_a_recipe_has_at_most_two_hundred_ingredients(home):
    home.recipe(*["1 egg"] * 200)
    assert "at most 200" in home.refusal("save-recipe", name="Eggs", ingredients=["1 egg"] * 201)


def test_a_meal_has_at_most_a_hundred_servings(home):
    home.plan("today", "1 egg", servings=100)
    assert "at most 100" in home.refusal("update-meal", day="today", servings=101)


def test_the_pantry_holds_a_thousand_lots_and_can_still_be_corrected_when_full(home):
    home.call("stock-pantry", lines=["1 kg rice"] * 997)
    assert "1,000 lots" in home.refusal("update-pantry-item", name="eggs")
    home.call("add-to-cart", productId="eggs")
    assert "1,000 lots" in home.refusal("checkout")
    assert home.stock("rice", "1 kg")["amount"] == "1 kg"


def test_there_are_at_most_two_thousand_own_recipes(home):
    recipes = [
        {"@type": "Recipe", "name": f"Egg {n}", "recipeIngredient": ["1 egg"]} for n in range(2_000)
    ]
    imported = home.call("import-recipes", text=json.dumps(recipes))["imported"]
    assert "2,000" in home.refusal("save-recipe", name="One more", ingredients=["1 egg"])
    home.recipe("2 eggs", recipeId=imported[0]["id"])


@pytest.mark.parametrize("letter", ["a", "é"])
def test_a_call_takes_five_megabytes_of_text(home, letter):
    text = letter * (limits.TEXT_BYTES // len(letter.encode()) + 1)
    error = home.refusal("import-recipes", text=text)
    assert "5,000,000" in error or "5 MB" in error


def test_the_avoid_list_cannot_grow_without_end(home):
    home.call("set-dietary-preferences", avoidIngredients=[f"spice {n}" for n in range(100)])
    assert "at most 100" in home.refusal("set-dietary-preferences", alsoAvoid="pork")


def test_the_log_keeps_five_hundred_entries_and_undo_fifty_steps(home):
    for amount in range(510):
        home.call("set-weekly-budget", amount=amount)
    assert home.call("get-recent-activity")["total"] == 500
    for _ in range(50):
        home.call("undo-last-action")
    assert home.refusal("undo-last-action") == "There is nothing to undo."
    assert home.call("get-budget-status")["weeklyBudget"] == 459
