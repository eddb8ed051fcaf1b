"""Amounts as people write them: "500 g", "1 1/2 cups", "0,75 l", "2 x 400g", "a dozen"."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.quantity import GRAMS, MILLILITRES, Quantity, plural

LARGEST = 1_000_000

_SPELLINGS = {
    "milligram": "mg",
    "gram": "g gr gm grm gramme",
    "kilogram": "kg kilo kilogramme",
    "ounce": "oz",
    "pound": "lb",
    "millilitre": "ml milliliter cc",
    "centilitre": "cl centiliter",
    "decilitre": "dl deciliter",
    "litre": "l lt ltr liter",
    "teaspoon": "t ts tsp tspn teasp teaspoonful",
    "tablespoon": "tb tbl tbs tbsp tblsp tbspn tablespoonful",
    "dessertspoon": "dsp dstspn dessertspoonful",
    "fluid ounce": "floz",
    "cup": "c cupful",
    "pint": "pt",
    "quart": "qt",
    "gallon": "gal",
    "can": "tin",
    "package": "packet pack pkg pkt pk envelope sachet pouch",
    "container": "tub punnet pot",
    "piece": "pc",
    "slice": "rasher",
    "stalk": "rib",
}
_PIECES = """bag ball bar block bottle box branch bulb bunch bundle carton chunk clove cube dash
    dollop drop ear fillet glass glug grind handful head jar jigger knob leaf link loaf
    pinch pod portion rack scoop shake sheet shot spear splash sprig square stem stick strip tube
    twist wedge"""
_UNITS = {
    form: unit
    for unit, others in (_SPELLINGS | dict.fromkeys(_PIECES.split(), "")).items()
    for spelling in (unit, *others.split())
    for form in (spelling, plural(spelling))
} | {"T": "tablespoon"}

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: Fraction(n) for n, word in enumerate(_COUNTING.split(), 1)} | {
    "fifteen": Fraction(15),
    "twenty": Fraction(20),
    "couple": Fraction(2),
}
_SHARES = {"half": Fraction(1, 2), "third": Fraction(1, 3), "quarter": Fraction(1, 4)}

# Every repeat is bounded, so that trying each place in a line stays linear.
_FRACTION = r"(?:[¼-¾⅐-⅞]|\d{1,2} ?[/⁄∕] ?\d{1,2}(?![\d.,]?\d))"
_NUMBER = re.compile(
    rf"""(?:
        (?:(?P<whole>\d{{1,4}})(?:\ and\ |\ ?&\ ?|[\ -]|(?!\d)))?
        (?P<fraction>{_FRACTION.replace(" ", "[ ]")})
      | (?P<grouped>[1-9]\d{{0,2}}(?:,\d{{3}}){{1,3}}(?:\.\d{{1,3}})?
          | [1-9]\d?\ \d00(?=\ ?(?:g|ml)\b))
        (?![.,]?\d)
      | (?P<decimal>\d{{0,9}}[.,]\d{{1,17}}|\d{{1,12}})(?![.,/]?\d)
      | (?:an?\ )?(?:(?P<shares>one|two|three)[\ -])?(?P<share>half|third|quarter)s?\b
        (?:(?:\ of)?\ an?\b)?
      | (?:a\ )?(?P<word>{"|".join(_WORDS)})\b
      | an?(?=\ ) | (?=dozen\b)
    )(?P<and_half>\ and\ (?:a|one)[\ -]half\b)?(?P<dozen>[\ -]?(?:dozen|doz)\b\.?)?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
TO = re.compile(r" ?[-–—−~] ?(?:(?:to|or)[ -]{1,2})?| (?:to|or)[ -]", re.IGNORECASE)
_SIZES = """small medium large big little tiny extra very good generous healthy scant level heaped
    heaping rounded full fat plump thin thick thickish fine long whole packed loosely firmly lightly
    tightly paper thumb sized size miniature mini us metric well leafy fist"""
_UNIT = re.compile(
    rf"(?: or (?:more|so)\b)?[ -]{{0,3}}(?:(?:{'|'.join(_SIZES.split())})[ ,-]{{1,2}}){{0,3}}"
    r"(?:(?P<fluid>fl(?:uid)?\.? ?(?:oz|ounces?))|(?P<word>(?:dessert |table |tea )(?=spoon))?"
    r"(?P<last>[a-z]{1,16}))(?:\(e?s\))?(?:\.|(?![^\W\dx]|['’]))",
    re.IGNORECASE,
)
# Foods whose names begin like a unit.
_NO_UNIT = re.compile(
    r"t-bone|ribs?[ -](?:eye|roast|chop|steak|lamb|veal|pork)|pot[ -](?:roast|noodle|barley|stick)"
    r"|(?:cube|strip|fillet) (?:steak|loin)|stem ginger|leaf lettuce|link sausage|c[.]?-[a-z]"
    r"|cloves? (?:oil|powder)|head ?cheese",
    re.IGNORECASE,
)
TIMES = re.compile(r" ?[x×*] ?(?=[\d.¼-¾⅐-⅞])", re.IGNORECASE)
# These are written by the thousand, and hardly ever to three decimal places.
_SMALL_UNITS = {"milligram", "gram", "millilitre"}
_THREE_PLACES = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class Number(NamedTuple):
    value: Fraction
    start: int
    end: int


class Amount(NamedTuple):
    """A number or a range, with its unit, and where each stands in a text."""

    low: Number
    #: The same as `low` unless this is a range.
    high: Number
    unit: str | None
    end: int

    @property
    def most(self) -> Quantity:
        return quantity_of(self.high.value, self.unit)

    @property
    def measured(self) -> bool:
        """Whether it is a weight or a volume, rather than a number of things."""
        return self.unit in GRAMS or self.unit in MILLILITRES or self.unit == "dessertspoon"


def quantity_of(value: Fraction, unit: str | None) -> Quantity:
    # Nobody sells or stocks by the dessertspoon, so it is no unit of the domain.
    return Quantity(2 * value, "teaspoon") if unit == "dessertspoon" else Quantity(value, unit)


def read_amount(text: str) -> Quantity:
    """A text that is one amount and nothing else."""
    if len(text) > limits.NAME_CHARS:
        raise Refusal('That is too long for an amount; write one like "500 g" or "3".')
    text = " ".join(text.split())
    amount = amount_at(text, 0)
    count = Fraction(1)
    if amount and amount.low is amount.high and (times := TIMES.match(text, amount.high.end)):
        count, amount = amount.high.value, amount_at(text, times.end())
    if amount is None or amount.end < len(text):
        raise Refusal(_why_not(text))
    if amount.low is not amount.high:
        raise Refusal(f'"{text}" is a range; give one amount, such as "{amount.most}".')
    quantity = amount.most.times(count)
    if quantity.base().value > LARGEST:
        raise Refusal(f'"{text}" is more than a kitchen holds; check the number and its unit.')
    return quantity


def _why_not(text: str) -> str:
    if (digits := _THREE_PLACES.match(text)) and _number_at(text, 0) and not amount_at(text, 0):
        whole, rest = digits[0].split(digits[1])
        return f'"{text}" can be read two ways; write {whole}{rest} or {float(f"{whole}.{rest}")}.'
    return f'"{text}" is not an amount; write one above zero, like "500 g", "1 1/2 cups" or "3".'


def amount_at(text: str, start: int) -> Amount | None:
    """The amount that begins just here, in a text with single spaces. None if it is ambiguous."""
    low = high = _number_at(text, start)
    if low is None or high is None:
        return None
    unit, end = unit_at(text, low.end)
    if (to := TO.match(text, end)) and (upper := _number_at(text, to.end())):
        upper_unit, upper_end = unit_at(text, upper.end)
        if upper.value > low.value and unit in (None, upper_unit):
            high, unit, end = upper, upper_unit, upper_end
    digits = _THREE_PLACES.fullmatch(text, high.start, high.end)
    if digits and unit and (digits[1] == ".") == (unit in _SMALL_UNITS):
        return None
    return Amount(low, high, unit, end)


def unit_at(text: str, start: int) -> tuple[str | None, int]:
    """The unit that begins just here, past words such as "heaped", and where it ends."""
    found = _UNIT.match(text, start)
    if found is None:
        return None, start
    if found["fluid"]:
        return "fluid ounce", found.end()
    written = (found["word"] or "").strip() + found["last"]
    unit = _UNITS.get(written) or _UNITS.get(written.lower())
    if unit is None or _NO_UNIT.match(text, found.start("last")):
        return None, start
    return unit, found.end()


def _number_at(text: str, start: int) -> Number | None:
    found = _NUMBER.match(text, start)
    value = found and _value(found)
    return Number(value, start, found.end()) if found and value else None


def _value(found: re.Match[str]) -> Fraction:
    value = Fraction(1)
    if fraction := found["fraction"]:
        value = int(found["whole"] or 0) + _fraction(fraction)
    elif found["grouped"]:
        value = _decimal(re.sub("[, ]", "", found["grouped"]))
    elif found["decimal"]:
        value = _decimal(found["decimal"])
    elif found["share"]:
        value = _SHARES[found["share"].lower()] * _WORDS[(found["shares"] or "one").lower()]
    elif found["word"]:
        value = _WORDS[found["word"].lower()]
    if found["and_half"]:
        value += Fraction(1, 2)
    return value * 12 if found["dozen"] else value


@lru_cache(maxsize=1_024)
def _fraction(written: str) -> Fraction:
    above, below = map(int, re.findall(r"\d+", unicodedata.normalize("NFKD", written)))
    # "80/20" is how lean the beef is.
    if not below or above + below == 100:
        return Fraction(0)
    whole, rest = divmod(above, 10)
    # No cook writes eleven halves: "11/2" is a "1 1/2" that lost its space.
    if above > below and 0 < rest < below:
        return whole + Fraction(rest, below)
    return Fraction(above, below)


@lru_cache(maxsize=1_024)
def _decimal(written: str) -> Fraction:
    """Some sites print a third as 0.33333334326744."""
    value = Fraction(written.replace(",", "."))
    return value.limit_denominator(1_000) if value.denominator > 100_000 else value
