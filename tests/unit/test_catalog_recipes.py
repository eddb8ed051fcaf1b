import re
import tomllib
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from pantrypilot import catalog
from pantrypilot.catalog.files import read_foods, read_recipes
from pantrypilot.domain.diet import RESTRICTIONS, Diet, DietCheck
from pantrypilot.domain.facts import FactFinder
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.words import mentions, phrase, words
from pantrypilot.formats.matching import uses_of
from pantrypilot.formats.vocabulary import DESCRIPTIONS

FOLDER = Path(catalog.__file__).parent / "recipes"
WRITTEN = read_recipes()
DIETS = [
    Diet().tightened(list(tags))
    for size in range(len(RESTRICTIONS) + 1)
    for tags in combinations(RESTRICTIONS, size)
]
CALORIES = {"breakfast": (200, 750), "lunch": (250, 950), "dinner": (350, 1_000)}

# Cured or cooked before they are sold, or, like bacon, too thin to take a thermometer.
NO_THERMOMETER = re.compile("cooked|smoked|deli|bacon|pancetta|prosciutto|salami|pepperoni|^ham$")
TEMPERATURE = re.compile(r"(\d+)°F/(\d+)°C")

every_recipe = pytest.mark.parametrize("recipe_id", WRITTEN)


@pytest.fixture(scope="module")
def foods():
    return read_foods()


@pytest.fixture(scope="module")
def facts(foods):
    find = FactFinder(foods)
    return {
        key: find(Recipe.of(key, written, uses_of(written.ingredients, foods)))
        for key, written in WRITTEN.items()
    }


def safe_fahrenheit(food):
    """The USDA's safe minimum internal temperature, or 0 for a food that needs none stated."""
    if food.aisle not in ("meat", "seafood") or NO_THERMOMETER.search(food.id):
        return 0
    if "poultry" in food.groups:
        return 165
    if "ground" in words(food.name) or "sausage" in food.groups:
        return 160
    return 145 if "pork" in food.groups or "fish" in food.contains else 0


def is_named(name, steps, among):
    """Steps may say "the oil" for olive oil, but "the rice vinegar" does not name the rice."""
    said = f" {phrase(steps)} "
    for other in among:
        if len(words(other)) > 1 and not mentions(name, other):
            said = said.replace(f" {phrase(other)} ", " ")
    return not (set(words(name)) - DESCRIPTIONS).isdisjoint(said.split())


def temperatures(recipe_id):
    return [(int(f), int(c)) for f, c in TEMPERATURE.findall(" ".join(WRITTEN[recipe_id].steps))]


def test_there_are_150_recipes_and_120_are_dinners():
    assert len(WRITTEN) >= 150
    assert sum("dinner" in written.meals for written in WRITTEN.values()) >= 120


def test_no_id_is_used_in_two_files():
    files = FOLDER.glob("*.toml")
    ids = Counter(key for file in files for key in tomllib.loads(file.read_text("utf-8")))
    assert [key for key, times in ids.items() if times > 1] == []


def test_no_two_recipes_share_a_name():
    names = Counter(phrase(written.name) for written in WRITTEN.values())
    assert [name for name, times in names.items() if times > 1] == []


@every_recipe
def test_a_recipe_states_its_servings_time_meal_and_cuisine(recipe_id):
    written = WRITTEN[recipe_id]
    assert written.servings
    assert written.minutes
    assert written.meals
    assert re.fullmatch("[a-z-]+", written.tags[0])


@every_recipe
def test_every_line_is_one_known_food_that_can_be_weighed(recipe_id, facts, foods):
    lines, uses = WRITTEN[recipe_id].ingredients, facts[recipe_id].recipe.uses
    assert facts[recipe_id].unrecognised == ()
    assert [lines[use.line] for use in uses] == list(lines)
    unweighed = [
        lines[use.line]
        for use in uses
        if not use.quantity or foods[use.food].measure(use.quantity).unit != "gram"
    ]
    assert unweighed == []


@every_recipe
def test_every_ingredient_appears_in_the_steps(recipe_id, facts):
    steps = " ".join(WRITTEN[recipe_id].steps)
    names = [use.name for use in facts[recipe_id].recipe.uses]
    assert [name for name in names if not is_named(name, steps, among=names)] == []


@every_recipe
def test_energy_per_serving_is_plausible(recipe_id, facts):
    assert not facts[recipe_id].partial_nutrition
    for meal in WRITTEN[recipe_id].meals:
        least, most = CALORIES[meal]
        assert least <= facts[recipe_id].nutrients.calories <= most


@every_recipe
def test_raw_poultry_pork_ground_meat_and_fish_have_a_safe_temperature(recipe_id, facts, foods):
    safe = max(safe_fahrenheit(foods[food]) for food in facts[recipe_id].foods)
    # Anything above boiling is the oven or the oil, not the inside of the food.
    inside = [fahrenheit for fahrenheit, _ in temperatures(recipe_id) if fahrenheit < 212]
    assert max(inside, default=0) >= safe


@every_recipe
def test_every_temperature_is_the_same_in_both_scales(recipe_id):
    both = temperatures(recipe_id)
    assert " ".join(WRITTEN[recipe_id].steps).count("°") == 2 * len(both)
    for fahrenheit, celsius in both:
        # Oven dials go in tens.
        assert celsius == pytest.approx((fahrenheit - 32) / 1.8, abs=1 if fahrenheit < 212 else 5)


@pytest.mark.parametrize("diet", DIETS, ids=lambda diet: "+".join(diet.tags) or "none")
def test_every_diet_leaves_21_dinners_7_of_them_quick_and_5_breakfasts(diet, facts, foods):
    allowed = [each.recipe for each in filter(DietCheck(diet, foods).allows, facts.values())]
    dinners = [recipe for recipe in allowed if "dinner" in recipe.meals]
    assert len(dinners) >= 21
    assert sum(recipe.minutes <= 30 for recipe in dinners) >= 7
    assert sum("breakfast" in recipe.meals for recipe in allowed) >= 5


@pytest.mark.parametrize("tag", ["vegan", "vegetarian"])
def test_dinners_filed_under_a_diet_suit_it(tag, facts, foods):
    file = FOLDER / f"{tag}-dinners.toml"
    check = DietCheck(Diet().tightened([tag]), foods)
    filed = tomllib.loads(file.read_text("utf-8"))
    assert [key for key in filed if not check.allows(facts[key])] == []
