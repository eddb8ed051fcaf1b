import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.app.tools import definitions
from pantrypilot.domain.diet import RESTRICTIONS
from pantrypilot.domain.words import mentions
from pantrypilot.formats.matching import uses_of

INTERESTS = ["gardening", "baking", "cooking", "sweets", "comfort", "coffee", "outdoors", "golf"]


def search(home, *interests, **more):
    return home.call("search-gifts", interests=interests, **{"budgetMax": 50} | more)


def ids(result):
    return [gift["id"] for gift in result["gifts"]]


def test_the_gift_page_has_only_its_own_tools():
    names = [tool["name"] for tool in definitions("gifts")]
    assert names == ["search-gifts", "get-gift-details", "reserve-gift"]


def test_every_built_in_gift_is_complete_and_none_comes_with_a_review(home, catalog):
    assert len(catalog.gifts) >= 24
    for gift in catalog.gifts:
        found = home.call("get-gift-details", giftId=gift)
        assert found["notKnown"] == ["shippingDays", "specifications", "reviews"]
        assert found["suits"]
        assert found["price"] == pytest.approx(sum(part["cost"] for part in found["contents"]))


def test_fresh_food_in_oil_is_never_a_gift_for_the_cupboard(catalog):
    for gift in catalog.gifts.values():
        foods = [catalog.foods[part.food] for part in gift.parts]
        if any(mentions(f.name, "oil") for f in foods) and any(f.aisle == "produce" for f in foods):
            assert "fridge" in gift.storage, gift.id


def test_supplies_are_sold_but_never_taken_for_ingredients(home):
    home.call("save-product", name="terracotta pot", price=3)
    assert home.call("search-products", query="terracotta")["products"][0]["price"] == 3
    foods = home.kitchen.foods
    lines = tuple(f"1 {food.name}" for food in foods.values() if food.supply)
    assert not any(use.food and foods[use.food].supply for use in uses_of(lines, foods))


@pytest.mark.parametrize("said", ["gardening", "Gardener", "plants", "he loves his allotment"])
def test_an_interest_is_understood_as_people_say_it(home, said):
    found = search(home, said, relationship="my dad")
    assert ids(found)[0] == "herb-growing-kit"
    assert found["gifts"][0]["why"].startswith(f"Matches {said}; suits a parent")


def test_meeting_more_interests_ranks_higher(home):
    assert ids(search(home, "plants", "chillies"))[0] == "grow-your-own-chillies"


def test_the_relationship_decides_between_equal_matches(home):
    assert ids(search(home, "gardening", relationship="niece"))[0] == "wildflower-pot"


@given(
    st.lists(st.sampled_from(INTERESTS), min_size=1, max_size=3),
    st.floats(0, 60),
    st.lists(st.sampled_from(list(RESTRICTIONS)), max_size=2),
)
def test_no_result_breaks_the_budget_or_the_diet(new_home, interests, most, tags):
    home = new_home()
    found = search(home, *interests, budgetMax=most, tags=tags, limit=500)
    assert found["gifts"] or found["suggestion"]
    barred = {content for tag in tags for content in RESTRICTIONS[tag].excludes}
    for gift in found["gifts"]:
        assert gift["price"] <= most
        assert barred.isdisjoint(home.call("get-gift-details", giftId=gift["id"])["contains"])


def test_the_budget_that_is_suggested_is_the_least_that_works(home):
    least = float(search(home, "plants", budgetMax=5)["suggestion"].split("$")[2].split()[0])
    assert search(home, "plants", budgetMax=least)["total"] == 1
    assert search(home, "plants", budgetMax=least - 0.001)["total"] == 0


def test_an_empty_result_names_its_cause(home):
    assert "try cooking" in search(home, "golf")["suggestion"]
    assert "not vegan" in search(home, "cheese", tags="vegan")["suggestion"]
    home.call("set-household", currency="EUR")
    assert "no prices" in search(home, "plants")["suggestion"]


def test_a_restriction_that_is_not_understood_is_refused(home):
    wish = {"interests": "baking", "budgetMax": 50}
    assert "nutFree" in home.refusal("search-gifts", **wish, tags=["halal"])
    assert "spelling" in home.refusal("search-gifts", **wish, avoid=["seasmee"])


def test_only_the_household_writes_a_review(home):
    home.refusal("rate-gift", giftId="chilli-oil", rating=5)
    home.press("rate-gift", giftId="chilli-oil", rating=4)
    home.press("rate-gift", giftId="Chili oil", note="Gone in a week")
    reviews = home.call("get-gift-details", giftId="chilli-oil")["reviews"]
    assert reviews == [{"by": "This household", "rating": 4, "text": "Gone in a week"}]
