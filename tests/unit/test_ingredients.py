from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.quantity import Quantity
from pantrypilot.formats.ingredients import read_line, scale_line


@pytest.mark.parametrize(
    ("text", "quantity", "unit", "name"),
    [
        ("cider 0.75 l", "3/4", "litre", "cider"),
        ("cider 0,75 l", "3/4", "litre", "cider"),
        ("cider 3/4 l", "3/4", "litre", "cider"),
        ("Minced ginger (1 tablespoon)", 1, "tablespoon", "Minced ginger"),
        ("Eggs x 12", 12, None, "Eggs"),
        ("eggs x12", 12, None, "eggs"),
        ("eggs: 3", 3, None, "eggs"),
        ("2x onions", 2, None, "onions"),
        ("250g smoked tofu", 250, "gram", "smoked tofu"),
        ("¾ tsp nutmeg", "3/4", "teaspoon", "nutmeg"),
        ("1½ cups barley", "3/2", "cup", "barley"),
        ("About 2 heaped tbsp. of cocoa", 2, "tablespoon", "cocoa"),
        ("200g/7oz flour, sifted", 200, "gram", "flour"),
        ("1 lb 4 oz leeks", 20, "ounce", "leeks"),
        ("1 cup plus 2 tbsp sugar", "9/8", "cup", "sugar"),
        ("9 tbsp (1 stick plus 1 tbsp) butter", 9, "tablespoon", "butter"),
        ("2 (14 oz) cans tomatoes", 2, "can", "tomatoes"),
        ("2 x 400g tins chopped tomatoes", 2, "can", "chopped tomatoes"),
        ("4 6-inch tortillas", 4, None, "tortillas"),
        ("juice of 1 lemon", 1, None, "lemon"),
        ("half an onion", "1/2", None, "onion"),
        ("3 garlic cloves", 3, "clove", "garlic"),
        ("4 whole cloves", 4, None, "cloves"),
        ("2 pork ribs", 2, None, "pork ribs"),
        ("2 rib eye steaks", 2, None, "rib eye steaks"),
        ("2 T-bone steaks", 2, None, "T-bone steaks"),
        ("2 mixed peppers", 2, None, "mixed peppers"),
        ("2 large onions, finely chopped", 2, None, "onions"),
        ("1 lb boneless, skinless thighs, cubed", 1, "pound", "boneless, skinless thighs"),
        ("4 roma (plum) tomatoes", 4, None, "roma tomatoes"),
        ("Pinch of salt", None, "pinch", "salt"),
        ("2-inch piece ginger", None, "piece", "ginger"),
        ("a few olives", None, None, "olives"),
        ("salt and pepper to taste", None, None, "salt and pepper"),
        ("For serving: rice", None, None, "rice"),
    ],
)
def test_a_line_gives_its_amount_and_name(text, quantity, unit, name):
    line = read_line(text)
    assert (line.quantity, line.unit, line.name) == (quantity and Fraction(quantity), unit, name)


@pytest.mark.parametrize(
    "text",
    ["rice", "2% milk", "00 flour", "five-spice powder", "half-and-half", "gram flour", "7 Up"],
)
def test_a_name_may_look_like_an_amount(text):
    line = read_line(text)
    assert (line.quantity, line.unit, line.name) == (None, None, text)


def test_a_number_that_can_be_read_two_ways_stays_as_written():
    line = read_line("1,500 kg flour")
    assert (line.quantity, line.name) == (None, "1,500 kg flour")


@pytest.mark.parametrize("amount", ["40 - 60 g", "40–60g", "40 to 60 g", "40g-60g", "40 or 60 g"])
def test_a_range_keeps_both_ends(amount):
    line = read_line(f"{amount} walnuts, toasted")
    assert (line.quantity, line.high, line.unit, line.name) == (40, 60, "gram", "walnuts")


@pytest.mark.parametrize(
    "text",
    ["2 (14 oz) cans beans", "2 14-ounce cans beans", "2 cans (14 oz) beans", "2 cod, 14 oz each"],
)
def test_the_size_of_each_is_told_from_the_count(text):
    line = read_line(text)
    assert (line.quantity, line.each) == (2, Quantity(Fraction(14), "ounce"))


@pytest.mark.parametrize("mark", ["- ", "* ", "• ", "▢", "- [ ] ", "[x] ", "\ufeff", "-", "1. "])
def test_bullets_and_check_boxes_are_dropped(mark):
    line = read_line(f"{mark}2 leeks")
    assert (line.quantity, line.name) == (2, "leeks")


@pytest.mark.parametrize(
    "text", ["For the sauce", "Sauce:", "## Dough", "[Topping]", "**Filling:**", "DRESSING", ""]
)
def test_a_heading_is_no_ingredient(text):
    assert read_line(text).heading


@pytest.mark.parametrize("label", ["For the topping -", "To serve –", "For the garnish:"])
def test_a_food_after_a_label_is_an_ingredient(label):
    line = read_line(f"{label} walnuts")
    assert (line.name, line.heading) == ("walnuts", False)


@pytest.mark.parametrize("text", ["For the topping: walnuts", "SOY SAUCE", "For garnish, peanuts"])
def test_a_line_that_names_a_food_is_no_heading(text):
    assert not read_line(text).heading


@pytest.mark.parametrize(
    ("text", "optional"),
    [
        ("olives (optional)", True),
        ("Optional: 2 olives", True),
        ("1 chili, if desired", True),
        ("2 apples, peeled if desired", False),
        ("1 cup flour, plus more if desired", False),
    ],
)
def test_only_the_food_itself_is_optional(text, optional):
    assert read_line(text).optional == optional


@pytest.mark.parametrize(
    ("text", "factor", "scaled"),
    [
        ("2 1/4 cups oats", 2, "4 1/2 cups oats"),
        ("2 1/4 cups oats", 3, "6 3/4 cups oats"),
        ("1/3 cup milk", 3, "1 cup milk"),
        ("40 - 60 g walnuts", 2, "80 - 120 g walnuts"),
        ("200g/7oz flour", 2, "400g/14oz flour"),
        ("1 cup (120 g) flour", 2, "2 cups (240 g) flour"),
        ("1 (14 oz) can tomatoes", 2, "2 (14 oz) cans tomatoes"),
        ("1 can beans (400 g)", 2, "2 cans beans (400 g)"),
        ("400g tin beans", 2, "2 x 400g tin beans"),
        ("2 steaks, 8 oz each", 2, "4 steaks, 8 oz each"),
        ("1 tbsp thyme or 1 tsp dried", 2, "2 tbsp thyme or 2 tsp dried"),
        ("1 lb beef, cut into 2 cm cubes", 2, "2 lb beef, cut into 2 cm cubes"),
        ("1 cup rice, soaked for 30 minutes", 2, "2 cups rice, soaked for 30 minutes"),
        ("1 lemon, cut in 4", 2, "2 lemons, cut in 4"),
        ("juice of 1 lemon", 2, "juice of 2 lemons"),
        ("1 lb ground beef (80/20)", 2, "2 lb ground beef (80/20)"),
        ("cider 0,75 l", 2, "cider 1.5 l"),
        ("1 onion", 2, "2 onions"),
        ("1 tomato", 2, "2 tomatoes"),
        ("1 garlic clove", 2, "2 garlic cloves"),
        ("2 bay leaves", "1/2", "1 bay leaf"),
        ("2 green chillies", "1/2", "1 green chilli"),
        ("1 pak choi", 2, "2 pak choi"),
        ("600 g potatoes", 2, "1.2 kg potatoes"),
        ("2 tsp cumin", 6, "1/4 cup cumin"),
        ("1/4 cup oil", "1/4", "1 tbsp oil"),
        ("salt,  to taste", 2, "salt,  to taste"),
        ("For 2 crusts:", 2, "For 2 crusts:"),
    ],
)
def test_a_scaled_line_reads_as_a_cook_would_write_it(text, factor, scaled):
    assert scale_line(text, Fraction(factor)) == scaled


@pytest.mark.parametrize(
    ("text", "units", "converted"),
    [
        ("1 lb beef", "metric", "454 g beef"),
        ("1-2 cups stock", "metric", "237–473 ml stock"),
        ("500 ml milk", "us", "2 1/8 cups milk"),
        ("2 tbsp oil", "metric", "2 tbsp oil"),
        ("200g/7oz flour", "us", "200g/7oz flour"),
        ("1½ cups barley", "us", "1½ cups barley"),
    ],
)
def test_only_amounts_in_the_other_system_are_converted(text, units, converted):
    assert scale_line(text, Fraction(1), units) == converted


@given(
    st.integers(1, 40),
    st.sampled_from(["", "g", "ml", "oz", "lb", "tsp", "tbsp", "cups", "cloves", "(14 oz) cans"]),
    st.integers(1, 24),
)
def test_a_scaled_line_is_read_as_the_scaled_amount(halves, unit, quarters):
    text, factor = f"{Quantity(Fraction(halves, 2))} {unit} tomatoes, sliced", Fraction(quarters, 4)
    wanted = read_line(text).amounts[0].times(factor).base()
    scaled = read_line(scale_line(text, factor)).amounts[0].base()
    assert scaled.unit == wanted.unit
    assert float(scaled.value) == pytest.approx(float(wanted.value), rel=0.05)
