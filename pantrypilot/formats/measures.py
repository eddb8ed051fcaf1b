"""The amounts of an ingredient line: which is the main one, and what each of the others is."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from pantrypilot.domain.quantity import CONTAINERS, Quantity
from pantrypilot.formats.amounts import (
    LARGEST,
    TIMES,
    TO,
    Amount,
    Number,
    amount_at,
    quantity_of,
    unit_at,
)

_I = re.IGNORECASE
_ABOUT = r"(?:(?:about|approx\.?|approximately|around|roughly|ca\.|at least|up to|just under) |~ ?)"
_HEDGE = re.compile(
    rf"{_ABOUT}?(?:(?:an? )?(?:(?:scant|generous|heap(?:ed|ing)|good|rounded|level) )?"
    r"(?=[\d¼-¾⅐-⅞]))?",
    _I,
)
# What follows a number that counts nothing: "2-inch", "70%", "10 minutes", "five-spice".
_LENGTH = r"(?:[ -]?(?:inch(?:es)?\b|in\.|cm\b|mm\b|centimet\w{1,3}|[\"”″]|'')|-?in\b)"
_NO_COUNT = re.compile(
    rf"{_LENGTH}| ?[%°]|[ -]?(?:per ?cent|seconds?\b|minute|min\b|hour"
    r"|days?(?![ -]old)\b|week|month|year|degree"
    r"|spice\b|grain\b|up\b|and[ -]half|& ?half|n[ -]half|by[ -]|few\b|little\b(?! gem)|bit\b|lot\b"
    r"|mix(?:ture)? of|combination)"
    r"|-(?!\d)\w|[a-wyz]{1,2}\b",
    _I,
)
_DIMENSION = re.compile(
    rf"[(/]? ?(?:[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ ./x×–-]{{0,12}}(?:(?:to|by)[\d¼-¾⅐-⅞ ./-]{{1,8}})?"
    rf"{_LENGTH}(?:[ -](?:long|thick|wide))?[ /]?){{1,2}}\)?",
    _I,
)
_PLUS = re.compile(r",? ?(?:plus|\+|and|(?P<less>minus|less)) ?", _I)
_SAME_AGAIN = re.compile(rf" ?(?:[/|=–-]|or |(?P<open>[(\[])|(?<= )) ?{_ABOUT}?", _I)
_SIZE = re.compile(rf"(?: (?:small|medium|large|whole))?[ ,-]{{0,3}}(?:\( ?{_ABOUT}?)?", _I)
_CLOSE = re.compile(r"(?: each)?(?: total)?(?: ?[)\]])?", _I)
_START = re.compile(
    r"(?:(?<![^\s(\[/,:=~+])|(?<= [x×]))(?:[\d¼-¾⅐-⅞]|(?:one|two|three|four|half)\b)", _I
)
_RESTATES = re.compile(
    rf"(?:(?:[(\[,;:]| -|weighing|total(?: of)?) ?{_ABOUT}?| {_ABOUT}|\((?:or|from) {_ABOUT}?)$", _I
)
_OFFERS = re.compile(rf"(?:\b(?:or|plus|and|with|in|from|of|use|substitute) |\+ ?){_ABOUT}?$", _I)
_EACH = re.compile(r"\)? ?(?:each|apiece|per\b)", _I)
_EACH_BEFORE = re.compile(rf"\beach (?:weighing )?{_ABOUT}?$", _I)
_SIZES_A_PIECE = re.compile(r"\binto\b[^,;()]*$", _I)
_NOTHING_NAMED = re.compile(r" ?(?:$|[,;)]|(?:more|extra|for|to|total|in total)\b)", _I)
_NAMED_FOR_A_WEIGHT = re.compile("gram (?!of )|pound cake", _I)
_MOST_IN_A_ROW = 6


@dataclass
class Measures:
    """What has been read of a line's amounts so far."""

    main: Amount
    #: Where the words resume.
    end: int
    #: Added to the main amount by "plus", or taken from it by "minus".
    more: Fraction = Fraction(0)
    #: The high end of "750 ml to 1 litre", in the first unit.
    top: Fraction | None = None
    #: Added too, but in a unit that only the food's own figures can convert.
    extras: list[Quantity] = field(default_factory=list)
    #: The size of each can or fillet, in each way that the line gives it.
    sizes: list[Quantity] = field(default_factory=list)
    #: The whole amount again, in other units.
    others: list[Quantity] = field(default_factory=list)
    #: The amounts that grow with the recipe.
    scaling: list[Amount] = field(default_factory=list)
    unit: str | None = None
    #: The can in "400 g can tomatoes", where the main amount is the size of one.
    holder: str | None = None

    def add(self, amount: Amount, sign: int = 1) -> None:
        one, extra = self.main.most.base(), amount.most.base()
        more = self.more + sign * extra.value / one.value * self.main.high.value
        if one.unit == extra.unit and not self.others and self.main.low.value + more > 0:
            self.more = more
        elif sign > 0:
            self.extras.append(amount.most)

    def span(self, unit: str | None) -> tuple[Quantity, Quantity]:
        """The least and the most that the line asks for; one value twice if it gives no range."""
        ends = [self.main.low.value]
        if self.top or self.main.high is not self.main.low:
            ends.append(self.top or self.main.high.value)
        totals = [quantity_of(end + self.more if self.more else end, unit) for end in ends]
        return totals[0], totals[-1]

    def ways(self, most: Quantity) -> tuple[Quantity, ...]:
        """Every way the line gives the whole amount. A weight or a volume comes before a count."""
        if self.main.measured:
            return most, *self.others
        return *(size.times(most.value) for size in self.sizes), *self.others, most


def measures_at(text: str, start: int) -> Measures | None:
    """The amounts that begin just here: "2 (14 oz) cans", "200g/7oz", "1 cup plus 2 tbsp"."""
    main = _amount_at(text, _past(_HEDGE, text, start))
    if main is None:
        return None
    found = Measures(main, main.end, scaling=[main], unit=main.unit)
    if main.unit is None:
        _read_size(text, found)
    elif main.measured:
        _read_top(text, found)
    while _read_addition(text, found) or _read_restatement(text, found):
        if len(found.scaling) + len(found.sizes) > _MOST_IN_A_ROW:
            break
    if main.measured:
        holder, end = unit_at(text, found.end)
        if holder in CONTAINERS or holder in ("piece", "block"):
            found.holder, found.end = holder, end
    return found


def measures_after(text: str, start: int) -> tuple[int, Measures] | None:
    """The amounts that follow a name, as in "cider 0,75 l", and where they begin."""
    for place in _START.finditer(text, start):
        before = text[max(start, place.start() - 20) : place.start()]
        if _OFFERS.search(before) or _SIZES_A_PIECE.search(before):
            return None
        found = measures_at(text, place.start())
        if found and _NOTHING_NAMED.match(text, found.end):
            return place.start(), found
        if found:
            return None
    return None


def read_later_amounts(text: str, found: Measures) -> None:
    """Adds those that stand after the name: "(about 400 g)", "6 oz each", "or 1 tsp dried"."""
    done, same_food = found.end, True
    for place in _START.finditer(text, found.end):
        later = measures_at(text, place.start()) if place.start() >= done else None
        if later is None:
            continue
        before = text[max(done, place.start() - 30) : place.start()]
        done, amounts = later.end, [later.main.most, *later.others]
        alone = _NOTHING_NAMED.match(text, later.end) is not None
        if _EACH.match(text, later.end) or _EACH_BEFORE.search(before):
            found.sizes += amounts if same_food and not found.main.measured else []
        elif _RESTATES.search(before) and alone and same_food:
            _restate(found, later.scaling, [] if later.more or later.extras else amounts)
        elif before.endswith((" in ", " of ")) and not later.main.measured:
            continue  # "Cut in 4"
        elif _OFFERS.search(before) or _RESTATES.search(before):
            found.scaling += later.scaling
            same_food = same_food and alone and re.search(r"plus |\+", before) is not None
            if same_food:
                found.add(later.main)


def unit_alone_at(text: str, start: int) -> tuple[str | None, int]:
    """The unit of a line with no number: "pinch of salt", "2-inch piece ginger", "5cm ginger"."""
    sized = _past(_DIMENSION, text, start)
    unit, end = unit_at(text, sized)
    if unit is None and re.search("ginger|galangal|turmeric", text, _I):
        return ("piece", sized - text[:sized].endswith(" ")) if sized > start else (None, start)
    a_name = end - start < 3 or _NAMED_FOR_A_WEIGHT.match(text, start)
    return (None, start) if unit is None or a_name else (unit, end)


def _amount_at(text: str, start: int) -> Amount | None:
    amount = amount_at(text, start)
    if amount is None or amount.high.value > LARGEST:
        return None
    if amount.unit is None:
        no_count = _NO_COUNT.match(text, amount.end) or _DIMENSION.match(text, start)
        return amount if not no_count or _is_count_of_lengths(text, amount) else None
    ounces = amount_at(text, amount.end + 1) if amount.unit == "pound" else None
    if ounces and ounces.unit == "ounce" and text[amount.end] == " ":
        weight = Number(16 * amount.high.value + ounces.high.value, start, ounces.high.end)
        return Amount(weight, weight, "ounce", ounces.end)
    return amount


def _is_count_of_lengths(text: str, amount: Amount) -> bool:
    """Whether the first number stands apart, as in "4 6-inch tortillas" and "2 x 5cm sticks"."""
    return bool(re.match(r" (?:x )?[\d¼-¾⅐-⅞]", text[amount.end : amount.end + 4]))


def _read_size(text: str, found: Measures) -> None:
    """After a count, the "(14 oz) cans" or "x 400g tins" or "(2-inch) pieces"."""
    times = TIMES.match(text, found.end)
    gap = _SIZE.match(text, times.end() if times else found.end)
    start = gap.end() if gap else found.end
    size = _amount_at(text, start)
    if size and size.measured:
        found.sizes, found.end = [size.most], size.end
        while len(found.sizes) < 3 and (again := _restatement_at(text, found.end)):
            found.sizes.append(again[0].most)
            found.end = again[1]
        found.end = _past(_CLOSE, text, found.end)
    elif length := _DIMENSION.match(text, start):
        found.end = length.end()
    elif text[found.end : found.end + 3].lower().startswith(("x ", " x ", "× ", " × ")):
        found.end = text.index(" ", found.end + 1)
    found.unit, found.end = unit_at(text, found.end)


def _read_top(text: str, found: Measures) -> None:
    to = TO.match(text, found.end)
    if to and (top := _amount_at(text, to.end())):
        least, most = found.main.most.base(), top.most.base()
        # Within a fifth, "8 oz - 250 g" says the same thing twice.
        if least.unit == most.unit and most.value > least.value * Fraction(6, 5):
            found.top, found.end = found.main.high.value * most.value / least.value, top.end
            found.scaling.append(top)


def _read_addition(text: str, found: Measures) -> bool:
    plus = _PLUS.match(text, found.end)
    extra = plus and _amount_at(text, plus.end())
    if not (plus and extra and extra.measured and found.unit):
        return False
    found.add(extra, -1 if plus["less"] else 1)
    found.scaling.append(extra)
    found.end = extra.end
    return True


def _read_restatement(text: str, found: Measures) -> bool:
    again = _restatement_at(text, found.end)
    if again is None:
        return False
    amount, end = again
    if not found.main.measured and (
        "each" in text[amount.end : end] or text[found.end : amount.low.start].isspace()
    ):
        found.sizes.append(amount.most)
    else:
        _restate(found, [amount], [amount.most])
    found.end = end
    return True


def _restatement_at(text: str, start: int) -> tuple[Amount, int] | None:
    opening = _SAME_AGAIN.match(text, start)
    amount = opening and _amount_at(text, opening.end())
    if not (opening and amount and amount.unit):
        return None
    end = _past(_CLOSE, text, amount.end)
    # A bracket that holds more than this is read with the notes.
    if (opening["open"] and text[end - 1] not in ")]") or (
        opening[0].isspace() and not amount.measured
    ):
        return None
    return amount, end


def _restate(found: Measures, amounts: list[Amount], quantities: list[Quantity]) -> None:
    # "2 cans (400 g)" gives the size of one can, but "half a can (200 g)" gives what is used.
    if found.unit in CONTAINERS and amounts[0].measured and found.main.high.value >= 1:
        found.sizes += quantities
    else:
        found.others += quantities
        found.scaling += amounts


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
