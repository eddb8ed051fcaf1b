import pytest

from pantrypilot.formats.importing.labels import MOST_TAGS, meals_of, tags_of
from pantrypilot.formats.importing.numbers import minutes_in, servings_in


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("PT1H30M", 90),
        ("P0Y0M1DT0H5M0.000S", 1445),
        ("PT-476070H19M32S", 0),
        ("1½ hours", 90),
        ("1,5 Std.", 90),
        ("1h30", 90),
        ("1:30", 90),
        ("45", 45),
        ("10-15 Minutes", 15),
        ("45 min to 1 hour", 60),
        ("20 min + 2 hours resting", 140),
        ("90 min (1.5 hours)", 90),
        ("overnight", 0),
    ],
)
def test_times_are_read_as_people_write_them(text, minutes):
    assert minutes_in(text) == minutes


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        ("Serves four", 4),
        ("4-6 people", 4),
        ("1 loaf (8 servings)", 8),
        ("12 muffins", 12),
        ("2 dozen", 24),
        ("1,000 servings", 1000),
        ("1 pie", None),
        ("2 cups", None),
        ("120 cookies", None),
        ("0", None),
    ],
)
def test_only_a_yield_that_counts_portions_gives_servings(text, servings):
    assert servings_in(text) == servings


@pytest.mark.parametrize(
    ("title", "categories", "meals"),
    [
        ("Carrot cake", [], ()),
        ("Carrot cake", ["Dinner party"], ()),
        ("Apple pie", [], ()),
        ("Pizza dough", [], ()),
        ("Peanut butter", [], ()),
        ("Green beans", ["Side Dishes"], ()),
        ("Bran muffins", ["Breakfast"], ("breakfast",)),
        ("Banana pancakes", [], ("breakfast",)),
        ("Breakfast burrito", [], ("breakfast",)),
        ("Dal", ["Lunch", "Main course"], ("lunch", "dinner")),
        ("Dal", ["Sweet potato"], ("dinner",)),
        ("Chicken pie", [], ("dinner",)),
        ("Crab cakes", [], ("dinner",)),
        ("Butter chicken", [], ("dinner",)),
        ("Coffee braised brisket", [], ("dinner",)),
        ("Salmon with dill sauce", [], ("dinner",)),
    ],
)
def test_meals_follow_the_categories_and_the_title(title, categories, meals):
    assert meals_of(title, categories, [], []) == meals


def test_an_unknown_dish_of_sugar_and_nothing_savoury_is_no_meal():
    assert meals_of("Mazurek", [], [], ["flour", "sugar"]) == ()
    assert meals_of("Bulgogi", [], [], ["beef", "sugar"]) == ("dinner",)


def test_tags_are_lower_case_distinct_and_few():
    assert tags_of(["Thai", "Course: Main", "thai", "Recipes", "21"]) == ("thai", "main")
    assert len(tags_of("abcdefghijkl")) == MOST_TAGS
