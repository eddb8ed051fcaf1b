"""Rewrites the amounts of an ingredient line, and keeps the rest of its wording."""

import re
from fractions import Fraction

from pantrypilot.domain.quantity import Quantity, Units, plural
from pantrypilot.domain.words import phrase, singular
from pantrypilot.formats.amounts import Amount, unit_at
from pantrypilot.formats.measures import Measures
from pantrypilot.formats.vocabulary import terms_in

# Outside these sizes a cook reaches for another unit: nobody measures out 24 teaspoons.
_HANDY = {
    "gram": (0, 1000),
    "kilogram": (1, 1000),
    "millilitre": (0, 1000),
    "litre": (1, 1000),
    "ounce": (0, 32),
    "pound": (1 / 4, 1000),
    "teaspoon": (1 / 8, 6),
    "tablespoon": (1, 12),
    "cup": (1 / 4, 1000),
}
# Nouns that are safe to make plural or singular when their number changes.
_COUNTED = terms_in("""
    apple apricot artichoke aubergine avocado bagel baguette banana beet breast bulb bun cabbage
    carrot cauliflower chicken chili chop clove courgette cube cucumber cutlet date drumstick egg
    eggplant fig fillet flatbread head jalapeno leaf leek leg lemon lime mango muffin mushroom
    nectarine olive onion orange parsnip peach pear pepper pita plantain plum pod potato radish roll
    sausage scallion shallot slice sprig stalk steak stick tenderloin thigh tomatillo tomato
    tortilla turnip wedge white wing wrap yolk
""")
_LAST_WORD = re.compile(r"(?<![^\W\d])[^\W\d]+$")
_OTHER_UNIT_WORDS = terms_in("tin packet pack sachet envelope tub punnet pot rasher rib liter")

Edit = tuple[int, int, str]


def rewritten(text: str, found: Measures, name: str, factor: Fraction, units: Units | None) -> str:
    if found.holder and found.holder != "piece":
        # The can stays the size it is.
        start = found.main.low.start
        return text if factor == 1 else f"{text[:start]}{Quantity(factor)} x {text[start:]}"
    # A line that gives both systems has nothing to convert.
    if found.others and any(_system(each) == units for each in (found.main.most, *found.others)):
        units = None
    edits = [edit for amount in found.scaling for edit in _edits(text, amount, factor, units)]
    if found.main.unit is None and factor != 1:
        edits += _counted_noun(text, found, name, found.main.high.value * factor)
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join(pieces) + text[done:]


def _edits(text: str, amount: Amount, factor: Fraction, units: Units | None) -> list[Edit]:
    most = amount.most.times(factor)
    shown = most.localised(units) if units else most
    if shown == most and factor == 1:
        return []
    smallest, largest = _HANDY.get(shown.unit or "", (0, float("inf")))
    if not smallest <= shown.value < largest:
        shown = shown.in_units(_system(shown) or units or "us")
    least = shown.times(amount.low.value / amount.high.value)
    start, ranged = amount.low.start, amount.low is not amount.high
    if shown.unit != amount.unit:
        return [(start, amount.end, f"{_number(least)}–{shown}" if ranged else str(shown))]
    number = _number(shown)
    # "3 1/2oz" is hard to read.
    gap = " " if "/" in number and text[amount.high.end : amount.end][:1].isalpha() else ""
    edits = [(amount.high.start, amount.high.end, number + gap)]
    if ranged:
        edits.append((start, amount.low.end, _number(least)))
    word = _LAST_WORD.search(text, amount.high.end, amount.end)
    if word and _is_spelled_out(word[0], shown.unit):
        edits.append(_agreeing(word, shown.value))
    return edits


def _counted_noun(text: str, found: Measures, name: str, count: Fraction) -> list[Edit]:
    """ "1 onion" doubles to "2 onions". Nouns that are not known to be counted stay as they are."""
    if found.unit:
        word = _LAST_WORD.search(text, found.main.end, found.end)
        return [_agreeing(word, count)] if word and _is_spelled_out(word[0], found.unit) else []
    start = text.find(name, found.end)
    if start < 0 or re.search(r" (?:or|and|of|in|with) ", name):
        return []
    end = unit_at(text, start + len(name))[1]
    word = _LAST_WORD.search(text, start, end)
    return [_agreeing(word, count)] if word and phrase(word[0]) in _COUNTED else []


def _is_spelled_out(word: str, unit: str | None) -> bool:
    one = singular(word.lower())
    return one == unit or one in _OTHER_UNIT_WORDS


def _agreeing(word: re.Match[str], count: Fraction) -> Edit:
    written = word[0].lower()
    was_many = written.endswith("s") and not written.endswith("ss")
    if was_many == (sum(map(Fraction, _number(Quantity(count)).split())) > 1):
        return word.start(), word.end(), word[0]
    if was_many:
        new = written[:-2] if written.endswith(("lies", "llis")) else singular(written)
        new = written[:-1] if written.endswith(("chiles", "lis")) else new
    elif written.endswith(("tomato", "potato", "mango", "chilli", "chili")):
        new = written + "es"
    else:
        new = plural(written)
    return word.start(), word.end(), new.upper() if word[0].isupper() else word[0][0] + new[1:]


def _number(quantity: Quantity) -> str:
    return re.split(r" (?=[a-z])", str(quantity))[0]


def _system(quantity: Quantity) -> Units | None:
    """None for what both systems share: spoons, pieces and counts."""
    if quantity.localised("us") != quantity:
        return "metric"
    return "us" if quantity.localised("metric") != quantity else None
