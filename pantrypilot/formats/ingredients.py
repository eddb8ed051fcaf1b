"""An ingredient line: how much, of what, and the same line for more or fewer people."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from pantrypilot.domain import limits
from pantrypilot.domain.quantity import Quantity, Units
from pantrypilot.domain.words import phrase
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.measures import (
    Measures,
    measures_after,
    measures_at,
    read_later_amounts,
    unit_alone_at,
)
from pantrypilot.formats.scaling import rewritten
from pantrypilot.formats.vocabulary import COLOURS, DESCRIPTIONS, NOTE_WORDS, terms

_I = re.IGNORECASE
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_BULLETS = re.compile(
    r"(?:[•·▪▫■□▢☐☑☒✓✔◦‣●○⁃\ufeff\u200b] ?|[-–—*+>] |[-*](?=[\w¼-¾])|\[[ xX]?\] ?)*"
    r"(?:\d{1,2}[.)] )?"
)
_SECTIONS = (
    "ingredients|sauce|dressing|toppings?|filling|marinade|garnish|dough|crust|batter|glaze|base"
)
# A food may follow a label's dash as it may follow its colon: "For the top - crushed peanuts".
_DASH = r" [-–—] (?!optional)"
# Or it may follow in brackets, or with nothing between: "For the top chopped peanuts".
_THEN_A_FOOD = rf"{_DASH}|\((?!optional)|\w (?:chopped|crushed|flaked|grated|sliced|toasted) "
_HEADING = re.compile(
    rf"#+ .*|[^\d¼-¾⅐-⅞][^:]*:[*_]*|\[[^\]]*\]|(?:--|==).*(?:--|==)"
    rf"|[*_]{{2}}(?:{_SECTIONS})[*_]{{2}}"
    rf"|[*_]*(?:for the (?!.*(?:{_THEN_A_FOOD}))[^\d,:]{{1,40}}|for \w+"
    rf"|to (?:serve|finish|garnish|decorate)|ingredients)[*_]*|(?-i:{_SECTIONS.upper()})",
    _I,
)
_LABEL = re.compile(
    rf"(?:(?:for|to) [^:\d]{{1,40}}|optional[^:\d]{{0,20}}|{_SECTIONS}): ?"
    rf"|(?:for|to) [^:\d]{{1,40}}?{_DASH}",
    _I,
)
_PART_OF = re.compile(
    r"(?:[a-z,&]{1,12} ){0,5}?"
    r"(?:juice|zests?|rinds?|peels?|leaves|stems|tips|seeds|yolks?|whites?|meat|flesh|pulp|skin)"
    r" (?:of|from) ",
    _I,
)
_VAGUE = re.compile(
    r"(?:(?:a )?(?:few|little(?! gem)|bit|lots?)|several|some|plenty"
    r"|(?:an? )?(?:good |small |generous )?"
    r"(?:drizzle|sprinkle|sprinkling|squeeze|touch|grinding|gratings?|dusting|amount|dot|slug"
    r"|spoonful|lump)) (?:of )?",
    _I,
)
_LEAD = re.compile(
    r"[ ,.:)*_–-]*(?:\([^()]{0,60}\) )?(?:or (?:more|so|less|two|bottles?|cans?|jars?) )?"
    r"(?:ea\.? )?(?:of (?:an? |the )?)?"
    r"(?:(?:small|medium|large|big|extra[ -]large)(?:[ -]sized?)?,? (?!or |to ))?"
    r"(?:(?:very )?(?:fine|rough|coarse|thin|thick|fresh|light)ly "
    r"(?:chopped|sliced|diced|grated|shredded|beaten|squeezed|packed) (?!and |or )"
    r"|chopped (?!and |or |tomato))?\[?",
    _I,
)
_NAME_END = re.compile(
    r"(?<!\d),|,(?!\d)|[;:(\[\]]|(?<=\w{4})\. |\.$| [-–—+] | [x×] ?,"
    r"|(?<=\w{4})(?<!with) (?=\d{1,4} ?(?:k?g|ml|oz|lb)\b)"
    r"| (?:for|plus|such as|like|preferably|optional|if|as|at|about|weighing|from|cut (?:in|into)"
    r"|or (?:to|more|less|as|so)"
    r"|to (?:taste|serve|garnish|finish|season|decorate|cover|coat|yield|make))\b",
    _I,
)
_LIST_GOES_ON = re.compile(r", (?:(?:or|and) )?([^\W\d]+)(?:[ -][^\W\d]+){0,5}(?=$|[,;]| \()")
_ASIDE = re.compile(r"\([^()]{1,40}\) ([^\W\d]+)")
# "Peeled if desired" leaves only the peeling open.
_OPTIONAL = re.compile(
    r"\boptional|(?<!ed )(?<!ed, )\bif (?:desired|liked|using(?! \w)|you (?:like|wish|want))", _I
)
_ONLY_THE_REST_IS_OPTIONAL = re.compile(r"\b(?:plus|more|extra)\b(?![ -]virgin)[^()]*$", _I)
# "3 garlic cloves" counts cloves, but "2 salmon fillets" and "4 bay leaves" are just names.
_UNITS_AFTER = {"clove", "stalk", "sprig", "stick", "slice", "bulb", "head", "spear", "bunch"}
_ADJECTIVES = DESCRIPTIONS | (COLOURS - {"orange"}) | {"sweet", "smoked", "and", "or"}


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
    #: Amounts on top of that in another kind of unit: the spoon of "200 g plus 1 tbsp".
    extras: tuple[Quantity, ...] = ()
    #: What it comes in, such as a can, even where the amount is a weight.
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
    line = _measured(text, found, rest) if found else _unmeasured(text, rest)
    optional = _OPTIONAL.search(plain)
    if optional and not _ONLY_THE_REST_IS_OPTIONAL.search(plain, 0, optional.start()):
        line = replace(line, optional=True)
    return replace(line, before=before + line.before) if before else line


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
    spaced = " ".join(text.translate(_WIDE_DIGITS).split())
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


def _unmeasured(text: str, rest: str) -> Line:
    """A line with no number, which may still have a unit: "pinch of salt"."""
    unit, end = unit_alone_at(rest, 0)
    if not re.match(r" [^(]", rest[end:]) or _NAME_END.match(rest, end):
        unit, end = None, 0
    before, name, after = _split_name(rest[end:], may_be_a_list=True)
    amounts = (Quantity(Fraction(1), unit),) if unit and rest[end - 1] != "s" else ()
    return Line(
        text, unit=unit, name=name, amounts=amounts, holder=unit, before=before, after=after
    )


def _measured(text: str, found: Measures, rest: str) -> Line:
    before, name, after = _split_name(rest, may_be_a_list=False)
    unit = found.unit
    if unit == "clove" and not name:
        unit, name = None, "cloves"
    elif unit is None:
        unit, food = _unit_after(name)
        name, after = food, name[len(food) :] + after
    least, most = found.span(unit)
    return Line(
        text,
        least.value,
        None if most is least else most.value,
        most.unit,
        name,
        each=found.sizes[0] if found.sizes else None,
        amounts=found.ways(most),
        extras=tuple(found.extras),
        holder=found.holder or unit,
        before=before,
        after=after,
    )


def _split_name(rest: str, may_be_a_list: bool) -> tuple[str, str, str]:
    lead = _LEAD.match(rest)
    start = lead.end() if lead else 0
    name, asides, after = "", "", ""
    done = start
    for stop in _NAME_END.finditer(rest, start):
        if stop.start() < done:
            continue
        aside = _ASIDE.match(rest, stop.start())
        if aside and _is_part_of_a_name(aside[1]):
            # "Roma (plum) tomatoes"
            name += rest[done : stop.start()]
            asides += rest[stop.start() : aside.start(1)]
            done = aside.start(1)
        elif stop[0] != "," or not _name_goes_on(rest, start, stop.start(), may_be_a_list):
            rest, after = rest[: stop.start()], rest[stop.start() :]
            break
    return rest[:start].strip(), (name + rest[done:]).strip(" *_-–=~"), asides + after


def _is_part_of_a_name(word: str) -> bool:
    return phrase(word) not in NOTE_WORDS and not _NAME_END.match(f" {word}")


def _name_goes_on(rest: str, start: int, comma: int, may_be_a_list: bool) -> bool:
    """Past the commas of "boneless, skinless thighs" and "chicken, beef or lamb stock"."""
    if comma - start > limits.NAME_CHARS // 2:
        return False
    if _ADJECTIVES.issuperset(terms(rest[start:comma])):
        return True
    item = _LIST_GOES_ON.match(rest, comma)
    if item is None or not _is_part_of_a_name(item[1]) or item[0].startswith(", or "):
        return False
    return may_be_a_list or " or " in rest[comma : comma + 50].partition("(")[0]


def _unit_after(name: str) -> tuple[str | None, str]:
    food, _, last = name.rpartition(" ")
    unit = unit_at(last, 0)[0]
    if unit not in _UNITS_AFTER or _ADJECTIVES.issuperset(terms(food)):
        return None, name
    if phrase(last) == "rib" and "celery" not in terms(food):
        return None, name
    # Fish sticks and cinnamon sticks are not bought as fish and ground cinnamon.
    return unit, name if unit == "stick" else food
