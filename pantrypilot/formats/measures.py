"""The amounts of an ingredient line: which is the main one, and what each of the others is."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from pantrypilot.domain.quantity import CONTAINERS, GRAMS, Quantity
from pantrypilot.formats.amounts import LARGEST, TIMES, Amount, Number, amount_at, unit_at

_I = re.IGNORECASE
_ABOUT = r"(?:(?:about|approx\.?|approximately|around|roughly|ca\.|at least|up to) |~ ?)"
_HEDGE = re.compile(
    rf"{_ABOUT}?(?:(?:an? )?(?:(?:scant|generous|heap(?:ed|ing)|good|rounded|level) )?(?=[\d¼-¾⅐-⅞]))?",
    _I,
)
# What follows a number that counts nothing: "2-inch", "70%", "10 minutes", "five-spice".
_LENGTH = r"(?:[ -]?(?:inch(?:es)?\b|in\.|cm\b|mm\b|centimet\w{1,3}|[\"”″]|'')|-?in\b)"
_NO_COUNT = re.compile(
    rf"{_LENGTH}| ?[%°]|[ -]?(?:per ?cent|minute|min\b|hour|day|week|month|year|second|degree"
    r"|spice\b|grain\b|up\b|and[ -]half|& ?half|n[ -]half|by[ -]|few\b|little\b(?! gem)|bit\b|lot\b"
    r"|drizzl|sprinkl|squeeze|touch|grind|grating|dusting|(?:small |good )?amount|mix)"
    r"|-[a-z]|[a-wyz]{1,2}\b",
    _I,
)
_DIMENSION = re.compile(
    rf"[(/]? ?(?:[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ ./x×–-]{{0,12}}(?:(?:to|by)[\d¼-¾⅐-⅞ ./-]{{1,8}})?"
    rf"{_LENGTH}(?:[ -](?:long|thick|wide))?[ /]?){{1,2}}\)?",
    _I,
)
_PLUS = re.compile(r",? ?\(?(?:plus|\+|and|(?P<less>minus|less)) ?", _I)
_SAME_AGAIN = re.compile(rf" ?(?:[/|=]|or |(?P<open>[(\[])) ?{_ABOUT}?", _I)
_SIZE = re.compile(rf"(?: (?:small|medium|large|whole))?[ ,-]{{0,3}}(?P<open>\( ?{_ABOUT}?)?", _I)
_CLOSE = re.compile(r"(?P<each> each)?(?: total)?(?P<closed> ?[)\]])?", _I)
_START = re.compile(r"(?<![^\s(\[/,:=~+])(?:[\d¼-¾⅐-⅞]|(?:one|two|three|four|half)\b)", _I)
_RESTATES = re.compile(
    rf"(?:(?:[(\[,;:]| -|weighing|total(?: of)?) ?{_ABOUT}?| {_ABOUT}|\((?:or|from) {_ABOUT}?)$", _I
)
_OFFERS = re.compile(rf"(?:\b(?:or|plus|and|with|in|from|of|use|substitute) |\+ ?){_ABOUT}?$", _I)
_EACH = re.compile(r"\)? ?(?:each|apiece|per\b)", _I)
_EACH_BEFORE = re.compile(rf"\beach (?:weighing )?{_ABOUT}?$", _I)
_SIZES_A_PIECE = re.compile(r"\binto\b[^,;()]*$", _I)
_NOTHING_NAMED = re.compile(r" ?(?:$|[,;)]|(?:more|extra|for|to|total|in total)\b)", _I)


@dataclass
class Measures:
    """What has been read of a line's amounts so far."""

    main: Amount
    #: Where the words resume.
    end: int
    #: Added to the main amount by "plus", or taken from it by "minus".
    more: Fraction = Fraction(0)
    #: The size of each can or fillet, in each way that the line gives it.
    sizes: list[Quantity] = field(default_factory=list)
    #: The whole amount again, in other units.
    others: list[Quantity] = field(default_factory=list)
    #: The amounts that grow with the recipe.
    scaling: list[Amount] = field(default_factory=list)
    unit: str | None = None
    #: The can in "400 g can tomatoes", where the main amount is the size of one.
    holder: str | None = None

    def add(self, amount: Amount, sign: int = 1) -> bool:
        one, extra = self.main.most.base(), amount.most.base()
        more = self.more + sign * extra.value / one.value * self.main.high.value
        if one.unit != extra.unit or self.main.low.value + more <= 0:
            return False
        self.more = more
        return True


def measures_at(text: str, start: int) -> Measures | None:
    """The amounts that begin just here: "2 (14 oz) cans", "200g/7oz", "1 cup plus 2 tbsp"."""
    main = _amount_at(text, _past(_HEDGE, text, start))
    if main is None:
        return None
    found = Measures(main, main.end, scaling=[main], unit=main.unit)
    if main.unit is None:
        _read_size(text, found)
    while _read_addition(text, found) or _read_restatement(text, found):
        if len(found.scaling) + len(found.sizes) > 6:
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
            _restate(found, later.scaling, amounts)
        elif _OFFERS.search(before) or _RESTATES.search(before):
            found.scaling += later.scaling
            if not (same_food and alone and "plus" in before and found.add(later.main)):
                same_food = False


def unit_alone_at(text: str, start: int) -> tuple[str | None, int]:
    """The unit of a line with no number: "pinch of salt", "2-inch piece ginger"."""
    unit, end = unit_at(text, _past(_DIMENSION, text, start))
    measured = unit in GRAMS or unit == "litre" or end - start < 3
    return (None, start) if unit is None or measured else (unit, end)


def _amount_at(text: str, start: int) -> Amount | None:
    amount = amount_at(text, start)
    if amount is None or amount.most.base().value > LARGEST:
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


def _read_addition(text: str, found: Measures) -> bool:
    plus = _PLUS.match(text, found.end)
    extra = plus and _amount_at(text, plus.end())
    if not (plus and extra and extra.measured and found.add(extra, -1 if plus["less"] else 1)):
        return False
    found.scaling.append(extra)
    found.end = _past(_CLOSE, text, extra.end)
    return True


def _read_restatement(text: str, found: Measures) -> bool:
    again = _restatement_at(text, found.end)
    if again is None:
        return False
    amount, end = again
    if "each" in text[amount.end : end] and not found.main.measured:
        found.sizes.append(amount.most)
    else:
        _restate(found, [amount], [amount.most])
    found.end = end
    return True


def _restatement_at(text: str, start: int) -> tuple[Amount, int] | None:
    opening = _SAME_AGAIN.match(text, start)
    amount = opening and _amount_at(text, opening.end())
    if not (amount and amount.unit):
        return None
    return amount, _past(_CLOSE, text, amount.end)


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
