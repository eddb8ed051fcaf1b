"""A link can make a device more careful, and never less."""

from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.diet import RESTRICTIONS
from pantrypilot.domain.food import CONTENTS
from pantrypilot.domain.meals import flagged
from tests.unit.hand_over.devices import contents, forged, hand, links, preview, shown, take

DIETS = st.fixed_dictionaries(
    dict.fromkeys(RESTRICTIONS, st.booleans())
    | {"avoidIngredients": st.lists(st.sampled_from(["pork", "leeks", "Soy"]), unique=True)}
)


@given(DIETS, DIETS)
def test_a_device_ends_up_with_both_diets(new_home, one, other):
    laptop, phone = new_home(), new_home()
    laptop.call("set-dietary-preferences", **one)
    phone.call("set-dietary-preferences", **other)
    both = {*laptop.kitchen.home.diet.labels, *phone.kitchen.home.diet.labels}
    hand(laptop, phone)
    assert set(phone.kitchen.home.diet.labels) == both


def test_the_preview_names_meals_that_break_this_devices_diet(laptop, phone):
    phone.call("set-dietary-preferences", vegetarian=True)
    assert "Dish 2: salmon is not vegetarian" in preview(phone, links(laptop).whole)


def test_an_allergen_that_a_person_removed_elsewhere_stays_here(laptop, phone):
    laptop.plan("Wed", "1 tbsp soy sauce")
    laptop.press("save-product", name="soy sauce", contains=["soy", "sesame"], price=6)
    link = links(laptop).whole
    assert "Here, soy sauce keeps gluten" in preview(phone, link)
    take(phone, link)
    sauce = phone.kitchen.foods.named("soy sauce")
    assert (sauce.contains, sauce.price) == (("gluten", "soy", "sesame"), 600)


@given(
    st.sampled_from(["rice", "peanut-butter", "bacon", "own", "new"]),
    st.sampled_from(["peanut butter", "bacon", "zorp paste", "crunchy peanut butter", "harmless"]),
    st.booleans(),
    st.none() | st.lists(st.sampled_from(CONTENTS), unique=True, max_size=2),
)
def test_no_product_in_a_link_clears_a_meal_that_was_flagged(new_home, food, name, alias, contains):
    phone = new_home()
    own = phone.call("save-product", name="zorp paste", contains=["peanuts"])["id"]
    lines = ("peanut butter", "bacon", "zorp paste", "crunchy peanut butter")
    for day, line in enumerate(lines, 1):
        phone.plan(f"2027-03-0{day}", f"100 g {line}")
    phone.call("set-dietary-preferences", nutFree=True, avoidIngredients=["pork"])
    parsed = contents(links(phone).whole)
    product = {"id": own if food == "own" else food, "name": "thing" if alias else name}
    product |= {"aliases": [name] * alias, "contains": contains}
    history = [[phone.session.store.root.device_id, 999]]
    take(phone, forged(parsed | {"batches": [{"history": history, "products": [product]}]}))
    assert len(flagged(phone.kitchen)) == len(lines)


def test_a_meal_planned_against_the_diet_is_pointed_out(laptop, phone):
    laptop.call("set-dietary-preferences", nutFree=True)
    satay = laptop.recipe("2 tbsp peanut butter", name="Satay")
    laptop.press("add-recipe-anyway", day="Wed", recipeId=satay)
    link = links(laptop).whole
    assert "Satay was planned against the diet" in preview(phone, link)
    take(phone, link)
    assert shown(phone) == shown(laptop)


def test_a_link_cannot_let_a_grocer_read_the_list(laptop, phone):
    parsed = contents(links(laptop).whole)
    take(phone, forged(parsed | {"settings": {"partner": "https://grocer.test"}}), settings=True)
    assert phone.kitchen.settings.partner is None
