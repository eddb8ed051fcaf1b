import csv
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from pantrypilot import catalog
from pantrypilot.catalog.files import read_foods
from pantrypilot.domain.words import phrase

FOODS = read_foods()
ENTRIES = [
    entry
    for path in (Path(catalog.__file__).parent / "foods").glob("*.toml")
    for entry in tomllib.loads(path.read_text("utf-8")).items()
]
FIELDS = {
    "name",
    "aisle",
    "contains",
    "nutrients",
    "usda",
    "keeps_days",
    "freezes",
    "pack",
    "price",
    "estimated",
}
USDA_COLUMNS = ["kcal", "protein_g", "carbs_g", "fat_g", "fibre_g", "sodium_mg"]
ALLERGEN_COLUMNS = {
    "gluten": "gluten",
    "milk": "dairy",
    "nuts": "treeNuts",
    "peanuts": "peanuts",
    "eggs": "egg",
    "soy": "soy",
    "fish": "fish",
    "shellfish": "shellfish",
    "sesame": "sesame",
}
FLESH = {"meat", "fish", "shellfish"}
FROM_ANIMALS = FLESH | {"animal", "dairy", "egg"}


def foods_where(condition):
    return [food.id for food in FOODS.values() if condition(food)]


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_there_are_at_least_500_foods():
    assert len(FOODS) >= 500


def test_no_id_is_used_twice():
    assert [key for key, uses in Counter(key for key, _ in ENTRIES).items() if uses > 1] == []


def test_no_phrase_names_two_foods():
    named = defaultdict(set)
    for food in FOODS.values():
        for name in (food.name, *food.aliases):
            named[phrase(name)].add(food.id)
    assert {name: ids for name, ids in named.items() if len(ids) > 1} == {}


def test_no_id_is_the_name_of_another_food():
    assert foods_where(lambda food: FOODS.phrases.get(phrase(food.id), food.id) != food.id) == []


def test_every_field_is_stated():
    assert {key: FIELDS - set(entry) for key, entry in ENTRIES if FIELDS - set(entry)} == {}


def test_only_stated_fields_are_marked_as_estimates():
    assert [key for key, entry in ENTRIES if not set(entry["estimated"]) <= set(entry)] == []


def test_every_bought_food_has_a_price_that_is_marked_as_an_estimate():
    priced = foods_where(lambda food: food.price > 0 and "price" in food.estimated)
    assert set(foods_where(lambda food: food.bought)) - set(priced) == set()


def test_every_pack_converts_to_grams():
    assert (
        foods_where(lambda food: food.pack_size.unit != "gram" or food.pack_size.value <= 0) == []
    )


def test_a_part_and_its_whole_can_both_be_counted():
    parts = [food for food in FOODS.values() if food.part_of]
    assert parts
    assert [p.id for p in parts if "each" not in p.pieces.keys() & FOODS[p.part_of].pieces] == []


def test_weights_are_plausible():
    assert foods_where(lambda food: not 0 <= food.refuse < 90) == []
    assert foods_where(lambda food: food.grams_per_cup and not 2 < food.grams_per_cup < 400) == []
    assert foods_where(lambda food: any(grams <= 0 for grams in food.pieces.values())) == []


def test_energy_agrees_roughly_with_macronutrients():
    def disagrees(food):
        calories, protein, carbs, fat, fibre, sodium = food.nutrients
        most = 4 * (protein + carbs) + 9 * fat
        least = most - 4 * fibre
        # Alcohol has energy of its own, and mineral salts upset carbohydrate "by difference".
        if "alcohol" in food.groups or sodium > 5000:
            return False
        return not 0.75 * least - 20 <= calories <= 1.15 * most + 20

    assert foods_where(disagrees) == []


def test_everything_at_the_meat_and_fish_counters_is_flesh():
    counters = foods_where(lambda food: food.aisle in {"meat", "seafood"})
    assert [key for key in counters if FLESH.isdisjoint(FOODS[key].contains)] == []


@pytest.mark.parametrize(
    ("group", "content"),
    [
        ("pork", "meat"),
        ("beef", "meat"),
        ("lamb", "meat"),
        ("chicken", "meat"),
        ("cheese", "dairy"),
        ("wheat", "gluten"),
    ],
)
def test_what_a_food_is_made_from_shows_in_its_contents(group, content):
    assert foods_where(lambda food: group in food.groups and content not in food.contains) == []


@pytest.mark.parametrize(
    ("name", "hidden"),
    [
        ("soy sauce", {"soy", "gluten"}),
        ("Worcestershire sauce", {"fish"}),
        ("pesto", {"treeNuts", "dairy"}),
        ("gelatin", {"meat"}),
        ("honey", {"animal"}),
        ("chicken stock", {"meat"}),
        ("beef stock", {"meat"}),
        ("oyster sauce", {"shellfish"}),
        ("mayonnaise", {"egg"}),
        ("tahini", {"sesame"}),
        ("ghee", {"dairy"}),
        ("sausages", {"meat", "gluten"}),
        ("imitation crab", {"fish", "egg", "gluten"}),
        ("mussels", {"shellfish"}),
        ("naan", {"gluten", "dairy"}),
        ("oat milk", {"gluten"}),
        ("seitan", {"gluten"}),
        ("edamame", {"soy"}),
    ],
)
def test_hidden_contents_are_stated(name, hidden):
    assert hidden <= set(FOODS.named(name).contains)


@pytest.mark.parametrize(
    "name", ["eggplant", "butternut squash", "oyster mushrooms", "coconut milk"]
)
def test_a_name_that_only_sounds_like_an_allergen_contains_none(name):
    assert FOODS.named(name).contains == ()


def test_nutrients_are_the_usdas_unless_marked_as_estimates(reference_data):
    usda = {row["ndb"]: row for row in rows(reference_data / "usda" / "usda_foods.csv")}

    def differs(food):
        reported = [float(usda[food.usda][column] or 0) for column in USDA_COLUMNS]
        return food.nutrients != pytest.approx(reported, abs=0.051)

    assert foods_where(lambda food: "nutrients" not in food.estimated and differs(food)) == []


def test_foods_contain_what_open_food_facts_says_they_do(reference_data):
    known = [
        (row, set(food.contains))
        for row in rows(reference_data / "allergen_positives.csv")
        if (food := FOODS.named(row["name"]))
    ]
    missed = [
        (row["name"], content)
        for row, contents in known
        for column, content in ALLERGEN_COLUMNS.items()
        if row[column] == "yes" and content not in contents
    ] + [
        (row["name"], diet)
        for row, contents in known
        for diet, ruled_out in {"vegetarian": FLESH, "vegan": FROM_ANIMALS}.items()
        if row[diet] == "no" and ruled_out.isdisjoint(contents)
    ]
    assert len(known) >= 300
    assert missed == []
