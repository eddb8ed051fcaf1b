"""Exact amounts, and how a cook writes them."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

Units = Literal["metric", "us"]

_OUNCE = Fraction("28.349523125")
CUP = Fraction("236.5882365")

GRAMS = {
    "milligram": Fraction(1, 1000),
    "gram": Fraction(1),
    "kilogram": Fraction(1000),
    "ounce": _OUNCE,
    "pound": 16 * _OUNCE,
}
MILLILITRES = {
    "millilitre": Fraction(1),
    "centilitre": Fraction(10),
    "decilitre": Fraction(100),
    "litre": Fraction(1000),
    "drop": CUP / 4608,
    "pinch": CUP / 768,
    "dash": CUP / 384,
    "teaspoon": CUP / 48,
    "tablespoon": CUP / 16,
    "fluid ounce": CUP / 8,
    "cup": CUP,
    "pint": 2 * CUP,
    "quart": 4 * CUP,
    "gallon": 16 * CUP,
}
# One of these is one pack of a food, unless the food knows better.
CONTAINERS = frozenset({"bag", "bottle", "box", "can", "carton", "container", "jar", "package"})

_SYMBOLS = {
    "milligram": "mg",
    "gram": "g",
    "kilogram": "kg",
    "ounce": "oz",
    "pound": "lb",
    "millilitre": "ml",
    "centilitre": "cl",
    "decilitre": "dl",
    "litre": "l",
    "teaspoon": "tsp",
    "tablespoon": "tbsp",
    "fluid ounce": "fl oz",
}
METRIC = {"milligram", "gram", "kilogram", "millilitre", "centilitre", "decilitre", "litre"}
_SPOONS = {"drop", "pinch", "dash", "teaspoon", "tablespoon"}
# Labels give these in tenths: "16.9 fl oz".
_ON_LABELS = {"ounce", "fluid ounce", "pound"}
_COOKS_FRACTIONS = [Fraction(n, 24) for n in (0, 3, 6, 8, 9, 12, 15, 16, 18, 21, 24)]


class Quantity(NamedTuple):
    """So many of a unit: a weight, a volume, a named piece ("clove"), or None for a count."""

    value: Fraction
    unit: str | None = None

    def times(self, factor: Fraction | int) -> "Quantity":
        return Quantity(self.value * factor, self.unit)

    def base(self) -> "Quantity":
        """A weight in grams, a volume in millilitres, and anything else as it is."""
        if self.unit in GRAMS:
            return Quantity(self.value * GRAMS[self.unit], "gram")
        if self.unit in MILLILITRES:
            return Quantity(self.value * MILLILITRES[self.unit], "millilitre")
        return self

    def in_units(self, units: Units) -> "Quantity":
        """The same amount in the unit that a metric or a US kitchen would pick for its size."""
        value, kind = self.base()
        if kind == "gram" and units == "metric":
            unit = "kilogram" if value >= 1000 else "gram"
        elif kind == "gram":
            unit = "pound" if value >= GRAMS["pound"] else "ounce"
        elif kind != "millilitre":
            return self
        elif value < MILLILITRES["tablespoon"]:
            unit = "teaspoon" if value > MILLILITRES["pinch"] * 3 / 2 else "pinch"
        elif value < CUP / 4 and (units == "us" or self.unit in _SPOONS):
            unit = "tablespoon"
        elif units == "metric":
            unit = "litre" if value >= 1000 else "millilitre"
        else:
            unit = "gallon" if value >= MILLILITRES["gallon"] else "cup"
        return Quantity(value / (GRAMS | MILLILITRES)[unit], unit)

    def localised(self, units: Units) -> "Quantity":
        """As written, unless it was written in the other system. Spoons belong to both."""
        if self.unit in _SPOONS or (self.unit in METRIC) == (units == "metric"):
            return self
        return self.in_units(units)

    def rounded(self) -> "Quantity":
        """What sums leave, as a cook would measure it: 0.13 lb is 2 oz, and 5.9 tbsp is 6."""
        if self.unit in METRIC:
            value, unit = self if self.unit == "millilitre" else self.in_units("metric")
            small = unit in ("gram", "millilitre")
            return Quantity(_nearest(value, [2] if value < 20 else [1]) if small else value, unit)
        if self.value.denominator <= 4 or (self._in_tenths and self.value > 1):
            return self
        value, unit = self.in_units("us")
        if unit == "ounce" and value < Fraction(1, 4):
            return self.base().rounded()
        if value >= 10 or unit == "pinch":
            shares = [1]
        elif value >= 2 or unit in ("ounce", "tablespoon"):
            shares = [2 if value >= 3 else 4]
        else:
            shares = [3, 8 if unit in GRAMS | MILLILITRES or value < Fraction(1, 4) else 4]
        return Quantity(_nearest(value, shares), unit).in_units("us")

    @property
    def _in_tenths(self) -> bool:
        return self.unit in _ON_LABELS and self.value.denominator in (5, 10)

    def __str__(self) -> str:
        decimal = self.unit in METRIC or self._in_tenths
        number = _decimal(self.value) if decimal else _cooks_number(self.value)
        if self.unit is None:
            return number
        many = " " in number or float(Fraction(number)) > 1
        return f"{number} {_SYMBOLS.get(self.unit) or (plural(self.unit) if many else self.unit)}"


def plural(noun: str) -> str:
    if noun.endswith(("leaf", "loaf", "half")):
        return noun[:-1] + "ves"
    return noun + ("es" if noun.endswith(("ch", "sh", "s", "x")) else "s")


@lru_cache(maxsize=2_048)
def said(quantity: Quantity, units: Units | None) -> str:
    return str((quantity.localised(units) if units else quantity).rounded())


def _nearest(value: Fraction, shares: list[int]) -> Fraction:
    """In halves, thirds or whichever shares come closest. Something never rounds to nothing."""
    options = [Fraction(max(1, round(value * share)), share) for share in shares]
    return min(options, key=lambda option: abs(option - value))


def _decimal(value: Fraction) -> str:
    return str(round(value)) if value >= 20 else f"{float(value):.3g}"


def _cooks_number(value: Fraction) -> str:
    """ "4 1/2" or "2/3" where a cook's fraction is within a few percent, else a decimal."""
    whole, rest = divmod(value, 1)
    if not rest:
        return str(whole)
    nearest = min(_COOKS_FRACTIONS, key=lambda fraction: abs(fraction - rest))
    if abs(nearest - rest) > min(value / 25, Fraction(1, 24)):
        return f"{float(value):.2g}" if value < 1 else f"{float(value):.1f}".removesuffix(".0")
    if nearest.denominator == 1:
        return str(whole + nearest)
    return f"{whole} {nearest}" if whole else str(nearest)
