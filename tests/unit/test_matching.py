from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.catalog.files import read_foods
from pantrypilot.domain import limits
from pantrypilot.domain.food import Food, Foods
from pantrypilot.formats.ingredients import scale_line
from pantrypilot.formats.matching import find_food, uses_of
from pantrypilot.formats.vocabulary import NOTE_WORDS

FOODS = read_foods()


def read(text, role="needed", foods=FOODS):
    return [use.food for use in uses_of([text], foods) if use.role == role]


def contents(text):
    """Everything the diet check would find, with None for what it could not verify."""
    uses = uses_of([text], FOODS)
    return {each for use in uses for each in (FOODS[use.food].contains if use.food else [None])}


@pytest.mark.parametrize(
    ("text", "amount", "food"),
    [
        ("40 - 60 g walnuts, toasted", "60 g", "walnut"),
        ("750 ml to 1 litre milk", "1000 ml", "milk"),
        ("2 (14 oz) cans tomatoes", "28 oz", "canned-tomato"),
        ("1 can chickpeas, drained", "1 can", "chickpea"),
        ("half a tin (200g) of baked beans", "200 g", "baked-bean"),
        ("1 cup plus 2 tbsp sugar", "1 1/8 cups", "sugar"),
        ("1 cup sugar, plus 2 tbsp for dusting", "1 1/8 cups", "sugar"),
        ("1 cup (120 g) flour", "120 g", "flour"),
        ("4 salmon fillets (6 oz each)", "24 oz", "salmon"),
        ("1 chicken (about 4 lb)", "4 lb", "whole-chicken"),
        ("juice of 1 lemon", "1", "lemon"),
        ("4 lemon wedges", "4 wedges", "lemon"),
        ("3 garlic cloves", "3 cloves", "garlic"),
        ("2 bay leaves", "2", "bay-leaf"),
        ("Pinch of nutmeg", "1 pinch", "nutmeg"),
    ],
)
def test_a_use_holds_what_to_shop_for(text, amount, food):
    [use] = uses_of([text], FOODS)
    assert (str(use.quantity), use.food, use.role) == (amount, food, "needed")


def test_of_two_measures_the_one_the_food_can_weigh_is_used():
    foods = Foods([Food("kale", "kale", grams_per_cup=20)])
    [use] = uses_of(["1 bunch kale (about 6 cups)"], foods)
    assert str(use.quantity) == "6 cups"


def test_an_addition_in_another_kind_of_unit_is_bought_too():
    uses = uses_of(["200 g plus 1 tbsp butter"], FOODS)
    assert [f"{use.quantity} {use.food}" for use in uses] == ["200 g butter", "1 tbsp butter"]


def test_uses_point_at_their_lines_and_a_heading_gives_none():
    uses = uses_of(["For the sauce:", "salt and pepper to taste", "capers (optional)"], FOODS)
    assert [(use.line, use.food, use.role) for use in uses] == [
        (1, "salt", "needed"),
        (1, "black-pepper", "needed"),
        (2, "caper", "optional"),
    ]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [("2 cups peas and carrots", "1 cup"), ("1 tsp each cumin and paprika", "1 tsp")],
)
def test_foods_share_an_amount_unless_it_is_for_each(text, amounts):
    assert [str(use.quantity) for use in uses_of([text], FOODS)] == [amounts] * 2


@pytest.mark.parametrize(
    ("text", "bought"),
    [
        ("1 onion and 2 carrots", {"onion": "1", "carrot": "2"}),
        ("2 eggs + ½ cup milk", {"egg": "2", "milk": "1/2 cup"}),
        ("1 tsp salt & 1/2 tsp pepper", {"salt": "1 tsp", "black-pepper": "1/2 tsp"}),
        ("1 and 1/2 cups milk", {"milk": "1 1/2 cups"}),
    ],
)
def test_foods_on_one_line_keep_their_own_amounts(text, bought):
    assert {use.food: str(use.quantity) for use in uses_of([text], FOODS)} == bought


@pytest.mark.parametrize(
    ("text", "needed", "mentioned"),
    [
        ("2 tbsp butter or oil", "butter", ["vegetable-oil"]),
        ("2 tbsp butter or olive oil", "butter", ["olive-oil"]),
        ("2 tbsp walnut or olive oil", "walnut-oil", ["olive-oil"]),
        ("100 g milk or dark chocolate", "milk-chocolate", ["dark-chocolate"]),
        ("1 cup flour, plus butter for the pan", "flour", ["butter"]),
        ("1 l chicken or vegetable stock", "chicken-stock", ["vegetable-stock"]),
        ("1 l chicken, beef or fish stock", "chicken-stock", ["beef-stock", "fish-stock"]),
        ("4 chicken wings or drumsticks", "chicken-wing", ["chicken-drumstick"]),
        ("1 can tuna in olive oil", "canned-tuna", ["olive-oil"]),
        ("1 cup almonds (or use cashews)", "almond", ["cashew"]),
        ("1 egg, beaten with 1 tbsp milk", "egg", ["milk"]),
        ("6 oysters or button mushrooms", "oyster", ["mushroom"]),
        ("1 lb shrimp, shells removed", "shrimp", []),
        ("1 cup white wine or dry vermouth", "white-wine", ["dry-vermouth"]),
        ("1 cup fresh cream or melted butter", "heavy-cream", ["butter"]),
        ("1 cup rice (or zorbleberries)", "white-rice", [None]),
        ("1 cup rice or zorbleberries", "white-rice", [None]),
        ("1 cup zorbleberries or rice", "white-rice", [None]),
        ("2 apples, with topping", "apple", [None]),
        ("2 tbsp soy sauce (gluten-free if needed)", "soy-sauce", []),
        ("2 onions, peeled and cut into 1-inch pieces", "onion", []),
    ],
)
def test_other_foods_in_a_line_are_mentioned(text, needed, mentioned):
    assert (read(text), read(text, "mentioned")) == ([needed], mentioned)


@pytest.mark.parametrize(
    ("text", "lookalike"),
    [
        ("peanut butter", "butter"),
        ("almond milk", "milk"),
        ("milk (almond)", "milk"),
        ("vegan butter", "butter"),
        ("vegan sour cream", "sour-cream"),
        ("gluten-free pasta", "pasta"),
        ("pasta, gluten-free", "pasta"),
        ("egg-free noodles", "egg-noodle"),
        ("dried basil", "basil"),
        ("basil, dried", "basil"),
        ("1 tsp thyme", "thyme"),
        ("fresh oregano", "oregano"),
        ("1 bunch coriander", "ground-coriander"),
        ("2 cups cooked rice", "white-rice"),
        ("dried chickpeas", "chickpea"),
        ("1 can tomatoes", "tomato"),
        ("2 tomatoes, diced", "canned-tomato"),
        ("2 diced tomatoes", "canned-tomato"),
        ("2 peppers", "black-pepper"),
        ("1/4 tsp red pepper", "red-bell-pepper"),
        ("Chinese cabbage", "cabbage"),
        ("lime leaves", "lime"),
        ("1 tsp oregano (or 1 tbsp fresh)", "fresh-oregano"),
        ("Italian dry bread crumbs", "breadcrumb"),
    ],
)
def test_a_food_is_not_taken_for_one_with_a_like_name(text, lookalike):
    assert lookalike not in [use.food for use in uses_of([text], FOODS)]


@pytest.mark.parametrize(
    "text",
    [
        "potato salad",
        "banana loaf",
        "onion rings",
        "2 cups cooked millet",
        "clove oil",
        "mashed potatoes",
        "soft taco shells",
    ],
)
def test_a_dish_is_not_the_food_it_is_made_from(text):
    assert read(text) == [None]


def test_an_unmatched_line_keeps_its_name_and_mentions_the_foods_in_it():
    first, *others = uses_of(["2 slices Walnut pesto bread, toasted"], FOODS)
    assert (first.name, first.food, str(first.quantity)) == ("Walnut pesto bread", None, "2 slices")
    assert [use.food for use in others] == ["walnut", "pesto", "white-bread"]


@pytest.mark.parametrize(
    "text",
    [
        "2 tbsp finely chopped zorbleberries, divided",
        "1 can Zorble™ berries",
        "walnut pesto bread",
        "1 cup zorble or florp",
        "1 cup rice (or use dried zorble nuts instead)",
        "2 tbsp zorble or olive oil",
        "zorbleberries, dried",
        "2 cups cooked millet",
        "3 zorble stalks",
    ],
)
def test_linking_the_unknown_name_makes_the_line_match(text):
    [name] = [use.name for use in uses_of([text], FOODS) if use.food is None]
    linked = Foods([*FOODS.values(), Food("mine", "my product", aliases=(name,))])
    found = [use.food for use in uses_of([text], linked)]
    assert "mine" in found
    assert None not in found


@pytest.mark.parametrize(
    "name",
    [
        "Salt and Vinegar Crisps",
        "3 Bean Salad",
        "Sauce (extra hot)",
        "Large Zorble Wraps",
        "Food for Life bread",
        "Zorble sticks",
        "Zorble slices",
    ],
)
@pytest.mark.parametrize("form", ["{}", "2 {}", "200 g {}", "200 g {}, chopped"])
def test_a_products_own_name_always_matches(name, form):
    foods = Foods([*FOODS.values(), Food("mine", name)])
    assert [use.food for use in uses_of([form.format(name)], foods)] == ["mine"]


def test_every_name_in_the_catalogue_matches_its_food():
    missed = [
        name
        for food in FOODS.values()
        for name in (food.name, *food.aliases)
        if read(f"100 g {name}") != [food.id]
    ]
    assert missed == []


@pytest.mark.parametrize(
    ("name", "food"),
    [("Tomatoes", "tomato"), ("spring onion", "scallion"), ("large eggs", "egg"), ("", None)],
)
def test_a_bare_name_finds_its_food(name, food):
    assert find_food(name, FOODS) is FOODS.get(food)


def test_a_harmless_word_that_is_also_a_food_counts_when_it_is_offered():
    foods = {word: food for word in NOTE_WORDS if (food := FOODS.named(word))}
    foods = {word: food for word, food in foods.items() if food.contains}
    assert {word: read(f"2 leeks (or {word})", "mentioned") for word in foods} == {
        word: [food.id] for word, food in foods.items()
    }


PLACES = [
    "1 cup {1} {0}",
    "1 cup {0} {1}",
    "1 cup {0} or {1}",
    "1 cup {1} or {0}",
    "{0} and {1}",
    "1 cup {0}, {1}",
    "1 cup {0} ({1})",
    "1 cup ({1}) {0}",
    "1 cup {0} with {1}",
    "1 cup {0}, tossed in {1}",
    "1 cup {0}, plus 2 tbsp {1} to serve",
    "1 cup {0} (such as {1})",
    "{0} 200 g, or {1}",
    "For the {1}: 1 cup {0}",
    "For the top - {1}",
    "{1} and juice of 1 {0}",
]


@settings(max_examples=600)
@given(
    st.sampled_from(PLACES),
    st.sampled_from(sorted(food.name for food in FOODS.values())),
    st.sampled_from(["walnuts", "peanuts", "shrimp", "tahini", "anchovies", "feta", "zorble"]),
)
def test_an_allergen_anywhere_in_a_line_is_found_or_leaves_it_unverified(place, name, allergen):
    found = contents(place.format(name, allergen))
    assert None in found or contents(allergen) <= found


PIECES = """1 2 0 1/2 ½ 1,5 1.000 999999999 1/0 - – x ( ) [ ] , ; : / . % " a half dozen g kg oz lb
cup can tbsp inch cm each plus minus or and of to with in for about optional dried fresh large
juice salt pepper butter stock cloves ™ İ ſ ٣ ² \x00"""


@settings(max_examples=400)
@given(
    st.text(max_size=40)
    | st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES.split()))),
    st.sampled_from([None, "metric", "us"]),
)
def test_any_text_is_read_and_scaled(text, units):
    for line in (text, scale_line(text, Fraction(7, 3), units)):
        for use in uses_of([line], FOODS):
            assert use.name
            assert use.parts >= 0


def test_a_line_past_the_limit_is_left_unread():
    assert read("salt " * limits.LINE_CHARS) == [None]
