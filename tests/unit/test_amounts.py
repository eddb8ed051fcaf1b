from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.quantity import CONTAINERS, GRAMS, MILLILITRES, Quantity
from pantrypilot.formats.amounts import read_amount


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("500 g", 500, "gram"),
        ("  500G ", 500, "gram"),
        ("500\u00a0grams", 500, "gram"),
        ("3", 3, None),
        ("1 1/2 cups", "3/2", "cup"),
        ("1-1/2 lbs.", "3/2", "pound"),
        ("11/2 cups", "3/2", "cup"),
        ("1½ T", "3/2", "tablespoon"),
        ("1 ½ t", "3/2", "teaspoon"),
        ("1⁄3 cup", "1/3", "cup"),
        ("0.33333334 cup", "1/3", "cup"),
        ("0,75 l", "3/4", "litre"),
        ("0,750 l", "3/4", "litre"),
        (".5 kg", "1/2", "kilogram"),
        ("1.125 cups", "9/8", "cup"),
        ("1,000 g", 1000, "gram"),
        ("1 500 ml", 1500, "millilitre"),
        ("12 fl. oz.", 12, "fluid ounce"),
        ("2 x 400g", 800, "gram"),
        ("2×400 g", 800, "gram"),
        ("2 dessertspoons", 4, "teaspoon"),
        ("a dozen", 12, None),
        ("half a dozen", 6, None),
        ("one and a half cups", "3/2", "cup"),
        ("1 large bunch", 1, "bunch"),
        ("2 Cans", 2, "can"),
        ("2 tins", 2, "can"),
        ("1 packet", 1, "package"),
        ("2 loaves", 2, "loaf"),
    ],
)
def test_an_amount_is_read_as_people_write_it(text, value, unit):
    assert read_amount(text) == Quantity(Fraction(value), unit)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "not an amount") for text in ("", "lots", "g", "0", "0 g", "-1", "1/0", "1e3")],
        *[(text, "not an amount") for text in ("nan", "2 g flour", "1.2.3", "3 parsecs")],
        ("2-3", "range"),
        ("1,500 kg", "1500 or 1.5"),
        ("1.500 g", "1500 or 1.5"),
        ("5000 kg", "more than a kitchen holds"),
        ("9" * 5_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(text)


@given(st.integers(1, 79), st.sampled_from([None, *GRAMS, *MILLILITRES, *sorted(CONTAINERS)]))
def test_what_is_printed_is_read_back(quarters, unit):
    printed = str(Quantity(Fraction(quarters, 4), unit))
    assert str(read_amount(printed)) == printed


@given(st.text() | st.text("0123456789½ ,./x-gl٣²", max_size=12))
def test_any_text_is_an_amount_above_zero_or_a_refusal(text):
    with suppress(Refusal):
        assert read_amount(text).value > 0
