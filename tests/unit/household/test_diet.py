"""Diet is derived from ingredients and fails closed, and no substitution gets round it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.domain.diet import IN_NAME_ONLY
from pantrypilot.domain.substitution import savings

FORBIDS = {
    "vegetarian": {"meat", "fish", "shellfish"},
    "vegan": {"meat", "fish", "shellfish", "animal", "dairy", "egg"},
    "glutenFree": {"gluten"},
    "dairyFree": {"dairy"},
    "nutFree": {"treeNuts", "peanuts"},
}
DIETS = st.sets(st.sampled_from(sorted(FORBIDS)), min_size=1, max_size=2).map(sorted)


def breaks(food, diet):
    return food.contains is None or any(FORBIDS[tag].intersection(food.contains) for tag in diet)


def fits(home, *lines):
    result = home.attempt("add-recipe-to-plan", day="today", recipeId=home.recipe(*lines))
    return "error" not in result


@given(data=st.data(), diet=DIETS, doubt=st.sampled_from([None, None, "moon dust", "satay paste"]))
def test_a_recipe_passes_only_if_every_ingredient_is_known_to(new_home, data, diet, doubt):
    home = new_home()
    known = st.sampled_from([food for food in home.catalog.foods.values() if not food.supply])
    foods = data.draw(st.lists(known, min_size=1, max_size=3))
    if doubt == "satay paste":
        home.call("save-product", name=doubt, price=3)
    lines = [food.name for food in foods] + ([f"1 tsp {doubt} (optional)"] if doubt else [])
    recipe = home.recipe(*lines, name="Zork", tags=diet)
    home.call("set-dietary-preferences", **dict.fromkeys(diet, True))

    safe = not doubt and not any(breaks(food, diet) for food in foods)
    assert home.call("search-recipes", query="zork")["total"] == safe
    assert ("error" not in home.attempt("add-recipe-to-plan", day="Mon", recipeId=recipe)) == safe


@settings(max_examples=40)
@given(data=st.data(), diet=DIETS)
def test_no_substitution_breaks_the_diet_and_each_one_offered_can_be_made(new_home, data, diet):
    home = new_home()
    foods = home.catalog.foods
    recipe = home.catalog.recipes[data.draw(st.sampled_from(sorted(home.catalog.recipes)))]
    home.call("add-recipe-to-plan", day="Mon", recipeId=recipe.id)
    home.call("set-dietary-preferences", **dict.fromkeys(diet, True))
    for food in sorted({use.food for use in recipe.uses}):
        asked = {"ingredient": food, "recipeId": recipe.id}
        offered = home.call("suggest-substitutions", **asked)["substitutions"]
        assert not any(breaks(foods.named(offer["name"]), diet) for offer in offered)
        for offer in offered[:1] if breaks(foods[food], diet) else ():
            swap = {"ingredient": food, "with": offer["name"]}
            swapped = home.call("update-meal", day="Mon", swap=swap)
            assert not any(x.startswith(foods[food].name) for x in swapped.get("conflicts", ()))


@pytest.mark.parametrize(
    ("term", "line", "allowed"),
    [
        ("tomatoes", "1 tomato", False),
        ("tomatoes", "1 tbsp tomato paste", False),
        ("pork", "2 slices bacon", False),
        ("prawns", "200 g shrimp", False),
        ("Egg", "1 tbsp mayonnaise", False),
        ("egg", "1 eggplant", True),
        ("", "1 tomato", True),
    ],
)
def test_the_avoid_list_knows_groups_plurals_and_synonyms_by_whole_words(home, term, line, allowed):
    home.call("set-dietary-preferences", avoidIngredients=[term])
    assert fits(home, line) == allowed


def test_asking_for_protein_does_not_bring_back_what_is_avoided(home):
    def names():
        found = home.call("search-recipes", minProteinPerServing=25, limit=500)["recipes"]
        return " ".join(recipe["name"] for recipe in found).casefold()

    assert "shrimp" in names()
    home.call("set-dietary-preferences", avoidIngredients="shellfish")
    assert "shrimp" not in names()


def test_a_product_with_only_a_price_is_unverified_until_its_contents_are_stated(home):
    assert home.call("set-dietary-preferences", nutFree="true")["nutFree"] is True
    home.call("save-product", name="satay paste", price=3)
    recipe = home.recipe("2 tbsp satay paste")
    assert home.call("get-recipe", recipeId=recipe)["unverified"] == ["satay paste"]
    assert "satay paste" in home.refusal("add-recipe-to-plan", day="Mon", recipeId=recipe)
    assert home.call("plan-week", days="Mon")["unverifiedRecipes"] == 1
    home.call("save-product", name="satay paste", contains="peanuts")
    assert home.call("get-recipe", recipeId=recipe)["conflicts"] == ["satay paste is not nut-free"]


def test_a_new_diet_flags_the_meals_to_come(home):
    home.plan("Mon", "200 g cod")
    home.plan("Tue", "200 g salmon")
    home.clock.advance(days=1)
    [conflict] = home.call("set-dietary-preferences", vegan=True)["conflicts"]
    assert (conflict["date"], conflict["reasons"]) == ("2027-03-02", ["salmon is not vegan"])
    assert "cod is not vegan" in home.refusal("update-meal", day="yesterday", moveTo="Fri")


def test_only_a_person_overrides_the_diet_or_removes_an_allergen(home):
    home.call("set-dietary-preferences", nutFree=True)
    recipe = home.recipe("50 g walnuts")
    assert "Only a person" in home.refusal("save-product", name="walnuts", contains=[])
    home.press("add-recipe-anyway", day="Mon", recipeId=recipe)
    assert home.call("set-dietary-preferences", vegan=True)["conflicts"] == []
    assert home.call("copy-week", fromWeek="this", toWeek="next")["planned"] == []


def test_a_swap_changes_the_list_the_cost_the_nutrition_and_the_flags_of_one_meal(home):
    recipe = home.plan("Mon", "1 lb chicken breasts")
    home.call("set-dietary-preferences", vegetarian=True)
    calories = home.call("get-week-nutrition-summary")["totals"]["calories"]
    meal = home.call("update-meal", day="Mon", swap={"ingredient": "chicken", "with": "tofu"})
    assert (home.needs(), meal["budget"]["cost"]) == ({"firm tofu": "1 lb"}, 4.98)
    assert "conflicts" not in meal
    assert home.call("get-week-nutrition-summary")["totals"]["calories"] != calories
    assert home.call("get-recipe", recipeId=recipe)["conflicts"]


@pytest.mark.parametrize("actor", ["agent", "human"])
def test_a_swap_against_the_diet_is_refused(home, actor):
    home.call("set-dietary-preferences", vegan=True)
    home.plan("Mon", "200 g tofu")
    swap = {"ingredient": "tofu", "with": "paneer"}
    assert "not vegan" in home.refusal("update-meal", actor, day="Mon", swap=swap)


@pytest.mark.parametrize("cans", [1, 2, 3, 5])
def test_swapping_can_for_can_buys_no_more_and_leaves_no_crumb(home, cans):
    swap = {"ingredient": "chickpeas", "with": "black beans"}
    home.plan("Mon", f"{cans} cans chickpeas", swap=swap)
    assert [line["packs"] for line in home.lines().values()] == [cans]
    home.call("checkout", includeOpen=True)
    home.call("update-meal", day="Mon", status="cooked")
    assert home.amounts("beans") == []


def test_a_swap_outlives_the_linking_of_what_it_replaced(home):
    home.plan("Mon", "1 tsp moon dust", swap={"ingredient": "moon dust", "with": "cumin"})
    home.call("save-product", name="moon dust", contains="peanuts")
    assert list(home.lines()) == ["ground cumin"]


def test_what_is_in_the_pantry_is_suggested_first_with_its_amount(home):
    home.stock("oat milk")
    asked = {"ingredient": "milk", "recipeId": home.recipe("2 cups milk")}
    first = home.call("suggest-substitutions", **asked)["substitutions"][0]
    assert (first["name"], first["amount"], first["inPantry"]) == ("oat milk", "2 cups", True)


def test_a_saving_lowers_the_bill_by_what_it_says(home):
    home.plan("Mon", "300 g salmon")
    before = home.call("get-budget-status")["cost"]
    [saving] = savings(home.kitchen, home.kitchen.this_week)
    swap = {"ingredient": saving.use.food, "with": saving.food.id}
    after = home.call("update-meal", day="Mon", swap=swap)["budget"]["cost"]
    assert round(100 * (before - after)) == saving.cents


@pytest.mark.parametrize(
    ("term", "harmless", "harmful"),
    [
        ("mushrooms", "soy sauce", "mushroom soy sauce"),
        ("turkey", "chicken stock", "turkey stock"),
        ("beef", "tomatoes", "beef stock"),
        ("bananas", "shallots", "bananas"),
        ("grapes", "vegetable oil", "raisins"),
        ("cloves", "garlic", "ground cloves"),
        ("cherries", "cherry tomatoes", "cherries"),
        ("pasta", "water", "spaghetti"),
        ("cherry tomatoes", "cherries", "cherry tomatoes"),
    ],
)
def test_avoiding_a_food_spares_what_only_borrows_its_name(home, term, harmless, harmful):
    home.call("set-dietary-preferences", avoidIngredients=[term])
    assert fits(home, f"100 g {harmless}")
    assert not fits(home, f"100 g {harmful}")


def test_every_food_that_borrows_a_name_exists(catalog):
    assert {food for foods in IN_NAME_ONLY.values() for food in foods} <= catalog.foods.keys()


def test_without_leaves_a_food_out_of_one_plan_only(home):
    planned = home.call("plan-week", without="onions")["planned"]
    assert len(planned) == 7
    assert not [name for name in home.lines() if "onion" in name]
    assert home.call("get-dietary-preferences")["avoidIngredients"] == []
    assert "spelling" in home.refusal("search-recipes", without="onoins")


def test_leftovers_keep_an_allergen_that_was_edited_out_of_their_recipe(home):
    home.stock("peanuts", "1 lb")
    recipe = home.plan("Mon", "50 g peanuts", "1 cup rice")
    home.call("add-recipe-to-plan", day="Tue", recipeId=recipe, leftoversOf="Mon")
    home.call("add-recipe-to-plan", day="Sat", recipeId=recipe)
    home.call("update-meal", day="today", status="cooked")
    home.call("save-recipe", recipeId=recipe, name="Plain rice", ingredients=["1 cup rice"])
    [conflict] = home.call("set-dietary-preferences", nutFree=True)["conflicts"]
    assert conflict["date"] == "2027-03-02"
    assert conflict["reasons"] == ["roasted peanuts are not nut-free"]


@pytest.mark.parametrize(
    ("line", "safe"),
    [
        ("For the topping (crushed peanuts)", False),
        ("For the top chopped peanuts", False),
        ("For the topping (optional)", True),
        ("For the chopped salad", True),
    ],
)
def test_a_line_that_starts_like_a_heading_hides_no_food(home, line, safe):
    home.call("set-dietary-preferences", nutFree=True)
    assert fits(home, line, "1 cup rice") == safe
