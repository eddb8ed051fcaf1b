"""An ingredient line: how much, of what, and the same line for more or fewer people."""

import re
from dataclasses import dataclass
from fractions import Fraction

from pantrypilot.domain import limits
from pantrypilot.domain.quantity import Quantity, Units
from pantrypilot.domain.words import singular
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.measures import (
    Measures,
    measures_after,
    measures_at,
    read_later_amounts,
    unit_alone_at,
)
from pantrypilot.formats.scaling import rewritten
from pantrypilot.formats.vocabulary import DESCRIPTIONS, NOTE_WORDS, terms

_I = re.IGNORECASE
_BULLETS = re.compile(
    r"(?:[•·▪▫■□▢☐☑☒✓✔◦‣●○⁃\ufeff\u200b] ?|[-–—*+>] |[-*](?=[^\W\d])|\[[ xX]?\] ?)*"
)
_SECTIONS = (
    "ingredients|sauce|dressing|toppings?|filling|marinade|garnish|dough|crust|batter|glaze|base"
)
_HEADING = re.compile(
    rf"#+ .*|[^\d¼-¾⅐-⅞][^:]*:[*_]*|\[[^\]]*\]|(?:--|==).*(?:--|==)|[*_]{{2}}(?:{_SECTIONS})[*_]{{2}}"
    rf"|[*_]*(?:for the [^\d,:]{{1,40}}|for \w+|to (?:serve|finish|garnish|decorate)|ingredients)"
    rf"[*_]*|(?-i:{_SECTIONS.upper()})",
    _I,
)
_LABEL = re.compile(rf"(?:(?:for|to) [^:\d]{{1,40}}|optional[^:\d]{{0,20}}|{_SECTIONS}): ?", _I)
_PART_OF = re.compile(
    r"(?:[a-z,&]{1,12} ){0,5}?"
    r"(?:juice|zest|rind|peel|leaves|stems|seeds|kernels|yolks?|whites?|meat|flesh|pulp) (?:of|from) ",
    _I,
)
_VAGUE = re.compile(
    r"(?:(?:a )?(?:few|little(?! gem)|bit|lots?)|several|some|plenty|(?:an? )?(?:good |small )?"
    r"(?:drizzle|sprinkle|sprinkling|squeeze|touch|grinding|grating|dusting|amount)) (?:of )?",
    _I,
)
_LEAD = re.compile(
    r"[ ,.:)*_–-]*(?:\([^()]{0,60}\) )?(?:or (?:more|so|less) )?(?:of (?:an? |the )?)?"
    r"(?:(?:small|medium|large|big|extra[ -]large)(?:[ -]sized?)?,? (?!or |to ))?"
    r"(?:(?:very )?(?:fine|rough|coarse|thin|thick|fresh|light)ly "
    r"(?:chopped|sliced|diced|grated|shredded|beaten|squeezed|packed) (?!and |or )"
    r"|chopped (?!and |or |tomato))?\[?",
    _I,
)
_NAME_END = re.compile(
    r"[,;:(\[\]]|\.(?: |$)| [-–—+] "
    r"| (?:for|plus|such as|like|preferably|optional|if|as|at|about|weighing|from|cut (?:in|into)"
    r"|or (?:to|more|less|as|so)|to (?:taste|serve|garnish|finish|season|decorate|cover|coat))\b",
    _I,
)
_LIST_GOES_ON = re.compile(r", (?:(?:or|and) )?([^\W\d]+)(?:[ -][^\W\d]+){0,5}(?=$|[,;]| \()")
_OPTIONAL = re.compile(r"\boptional|\bif (?:desired|liked|using(?! \w)|you (?:like|wish|want))", _I)
_ONLY_THE_REST_IS_OPTIONAL = re.compile(r"\b(?:plus|more|extra)\b(?![ -]virgin)[^()]*$", _I)
# "3 garlic cloves" counts cloves, but "2 salmon fillets" and "4 bay leaves" are just names.
_UNITS_AFTER = {"clove", "stalk", "sprig", "stick", "slice", "bulb", "head", "spear", "bunch"}


@dataclass(frozen=True)
class Line:
    text: str
    #: A range's low end.
    quantity: Fraction | None = None
    #: A range's high end; None when the line gives no range.
    high: Fraction | None = None
    unit: str | None = None
    #: The food as the line wrote it.
    name: str = ""
    optional: bool = False
    heading: bool = False
    #: The size of each can or fillet.
    each: Quantity | None = None
    #: Every way the line gives the whole amount, the most exact first. A range gives its high end.
    amounts: tuple[Quantity, ...] = ()
    #: The can or jar that it comes in.
    holder: str | None = None
    #: The words before the name ("finely chopped", "juice of") and after it (", divided").
    before: str = ""
    after: str = ""


def read_line(text: str) -> Line:
    """Never refuses: what cannot be read stays in the name."""
    plain = _plain(text)
    if len(text) > limits.LINE_CHARS:
        return Line(text, name=plain)
    if not plain or _HEADING.fullmatch(plain):
        return Line(text, name=plain.strip("#[]:*_=- "), heading=True)
    before, found, rest = _parts(plain)
    unit = found.holder or found.unit if found else None
    if found is None:
        unit, rest = _unit_before(rest)
    lead, name, after = _split_name(rest, found is None)
    if unit == "clove" and not name:
        unit, name = None, "cloves"
    if found and unit is None:
        unit, name = _unit_after(name)
    optional = _OPTIONAL.search(plain)
    quantity, high, amounts = _totals(found, unit)
    return Line(
        text,
        quantity,
        high,
        amounts[0].unit if found and found.main.measured else unit,
        name,
        optional=bool(
            optional and not _ONLY_THE_REST_IS_OPTIONAL.search(plain, 0, optional.start())
        ),
        each=found.sizes[0] if found and found.sizes else None,
        amounts=amounts,
        holder=unit if found is None or found.holder or not found.main.measured else None,
        before=f"{before} {lead}".strip(),
        after=after,
    )


def scale_line(text: str, factor: Fraction, units: Units | None = None) -> str:
    """The line for `factor` times as many people, in the household's units if they are given."""
    if (factor == 1 and units is None) or (line := read_line(text)).heading:
        return text
    plain = _plain(text)
    found = _parts(plain)[1] if line.quantity else None
    if found is None:
        return text
    scaled = rewritten(plain, found, line.name, factor, units)
    return text if scaled == plain else scaled


def _plain(text: str) -> str:
    spaced = " ".join(text.split())
    bullets = _BULLETS.match(spaced)
    return spaced[bullets.end() :] if bullets else spaced


def _parts(plain: str) -> tuple[str, Measures | None, str]:
    """What stands before the amounts, the amounts, and the name with whatever follows it."""
    start = 0
    for opening in (_LABEL, _PART_OF, _VAGUE):
        if skipped := opening.match(plain, start):
            start = skipped.end()
    if found := measures_at(plain, start):
        read_later_amounts(plain, found)
        return plain[:start], found, plain[found.end :]
    if trailing := measures_after(plain, start):
        begins, found = trailing
        read_later_amounts(plain, found)
        return plain[:start], found, f"{plain[start:begins]}, {plain[found.end :]}"
    return plain[:start], None, plain[start:]


def _split_name(rest: str, may_be_a_list: bool) -> tuple[str, str, str]:
    lead = _LEAD.match(rest)
    start = lead.end() if lead else 0
    end = len(rest)
    for stop in _NAME_END.finditer(rest, start):
        if stop[0] != "," or not _name_goes_on(rest, start, stop.start(), may_be_a_list):
            end = stop.start()
            break
    return rest[:start].strip(), rest[start:end].strip(" *_-–=~"), rest[end:]


def _name_goes_on(rest: str, start: int, comma: int, may_be_a_list: bool) -> bool:
    """Past the commas of "boneless, skinless thighs" and "chicken, beef or lamb stock"."""
    if comma - start > limits.NAME_CHARS // 2:
        return False
    if DESCRIPTIONS.issuperset(terms(rest[start:comma])):
        return True
    item = _LIST_GOES_ON.match(rest, comma)
    if item is None or singular(item[1].lower()) in NOTE_WORDS or item[0].startswith(", or "):
        return False
    return may_be_a_list or " or " in rest[comma : comma + 50].partition("(")[0]


def _unit_before(rest: str) -> tuple[str | None, str]:
    unit, end = unit_alone_at(rest, 0)
    named = rest[end : end + 1] == " " and not _NAME_END.match(rest, end) and rest[end + 1] != "("
    return (unit, rest[end:]) if named else (None, rest)


def _unit_after(name: str) -> tuple[str | None, str]:
    food, _, last = name.rpartition(" ")
    unit = unit_at(last, 0)[0]
    if unit not in _UNITS_AFTER or DESCRIPTIONS.issuperset(terms(food)):
        return None, name
    # Fish sticks and cinnamon sticks are not bought as fish and ground cinnamon.
    return unit, name if unit == "stick" else food


def _totals(
    found: Measures | None, unit: str | None
) -> tuple[Fraction | None, Fraction | None, tuple[Quantity, ...]]:
    if found is None:
        return None, None, (Quantity(Fraction(1), unit),) if unit else ()
    low, high = found.main.low.value, found.main.high.value
    if found.more:
        low, high = low + found.more, high + found.more
    if found.main.measured:
        most = found.main.most.times(high / found.main.high.value)
        low, amounts = low * most.value / high, (most, *found.others)
        high = most.value
    else:
        sized = [size.times(high) for size in found.sizes]
        amounts = (*sized, *found.others, Quantity(high, unit))
    return low, high if high != low else None, amounts
