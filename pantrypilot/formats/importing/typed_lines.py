"""The lines of a typed recipe: how each is marked, and how much it reads like an ingredient."""

import re
from dataclasses import dataclass, replace
from typing import Literal

Style = Literal["plain", "heading", "bullet", "number"]

_MARKER = re.compile(
    r"(?P<heading>#{1,6} |#{2,6})"
    r"|(?P<bullet>(?:[-*+–—] ?\[[ xX]?\]|[-*+–—](?: |$)|-(?=\w)|\*(?=\w[^*]*$)"
    r"|[•◦▪▫●○■□▢☐‣·✓✔\uf0b7]) ?)"
    r"|(?P<number>(?:[Ss][Tt][Ee][Pp] ?\d{1,3}\b ?[.):–-]?|\(?\d{1,3}[.)](?!\d)) ?)"
)
_IMAGE = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)")
_LINK = re.compile(r"\[([^\[\]]*+)\]\((?:[^()\s]|\([^()\s]*+\))*+\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_]++)(?<=\S)\1(?![\w*])")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]++\1:?")
_RULE = re.compile(r"[-=*_ |:]{3,}")
_WRAP_CHARS = 55

_AMOUNT = re.compile(
    r"\W{0,3}(?:about |approx\.? |around )?(?:[\d¼-¾⅐-⅞]"
    r"|(?:an? )?(?:pinch|dash|handful|bunch|splash|few|couple|can|jar|knob|sprig|half)\b"
    r"|an? (?:\S+ ){1,2}of |an? (?:pint|pound|quart|cup|whole|little)\b|\(?optional\b"
    r"|(?:one|two|three|four|five|six|some|juice of|zest of) )",
    re.I,
)
_MEASURE = re.compile(
    r"[\d¼-¾⅐-⅞] ?(?:k?g|ml|l|oz|lbs?|cups?|tsp|tbsp|teaspoons?|tablespoons?|grams?)\b"
    r"|\b(?:to taste|optional|as needed|for (?:frying|garnish|serving))\b",
    re.I,
)
_VERBS = """add allow arrange assemble bake beat begin blend boil break bring brush chill chop clean
    coat combine cook cool cover crack crush cut dice dip discard dissolve divide drain drizzle
    dump empty enjoy fill finish flip fold form fry garnish get grab grate grease grill grind heat
    knead lay layer leave let line make marinate mash measure melt microwave mince mix open pat
    peel place pour pre-heat preheat prepare press put reduce refrigerate remove repeat return
    rinse roast roll rub saute sauté scoop sear season separate serve set shake shred sift simmer
    slice soak spread sprinkle squeeze start steam stir strain take throw toast top toss transfer
    trim turn use wait warm wash whip whisk wrap
    after before first finally in into meanwhile next now once then when while with using"""
_INSTRUCTION = re.compile(
    rf"(?:(?:\w+ly )?(?:{'|'.join(_VERBS.split())})),? |[^\W\d]+(?<!for) the ", re.I
)
_PROSE = re.compile(r"\b(?:the|this|these|it|is|are|you|your|i|my|we|until|will|be|was)\b", re.I)
_ADVICE = re.compile(r"[.;] |, (?=or |preferably |if )")
_JUDGED_CHARS = 200
_ASIDE = re.compile(r"\([^()]*+\)")


@dataclass(frozen=True)
class Line:
    #: Without its marker and its Markdown.
    text: str
    style: Style
    #: Whether a blank line comes before it.
    after_gap: bool
    #: How many "#" mark it.
    level: int = 0

    @property
    def is_item(self) -> bool:
        return self.style in ("bullet", "number")

    @property
    def is_heading(self) -> bool:
        is_label = self.text.endswith(":") and len(self.text.split()) <= 8
        return self.style == "heading" or is_label

    @property
    def has_amount(self) -> bool:
        return bool(_AMOUNT.match(self.text))

    @property
    def is_instruction(self) -> bool:
        return bool(_INSTRUCTION.match(self.text))

    @property
    def likeness(self) -> float:
        """Above zero for what reads like an ingredient, below for a step or a story."""
        # Cooks add advice to an ingredient, so only what comes before that is judged.
        core = _ADVICE.split(_ASIDE.sub("", self.text[:_JUDGED_CHARS]).strip(), maxsplit=1)[0]
        length = len(core.split())
        return (
            3 * self.has_amount
            + (1.5 if length <= 5 else 0.5 if length <= 8 else -min((length - 8) / 4, 3))
            + bool(_MEASURE.search(core))
            - 4 * self.is_instruction
            - 1.5 * self.text.endswith((".", "!", "?"))
            - min(len(_PROSE.findall(core)), 3) * 0.75
        )


def typed_lines(document: str) -> list[Line]:
    """The lines that hold text, with those that were wrapped joined up again."""
    groups: list[tuple[Line, list[str]]] = []
    after_gap, above = True, ""
    for raw in document.splitlines():
        line = _line(raw, after_gap)
        if line.text and groups and _continues(groups[-1][0], above, raw, line):
            groups[-1][1].append(line.text)
        elif line.text or line.style == "number":
            groups.append((line, [line.text]))
        after_gap, above = not line.text, raw.rstrip()
    return [replace(line, text=" ".join(parts).strip()) for line, parts in groups]


def _line(raw: str, after_gap: bool) -> Line:
    text = " ".join(_IMAGE.sub("", raw).split()).removeprefix("> ")
    if _RULE.fullmatch(text):
        return Line("", "plain", after_gap)
    if text.startswith("|"):
        text = " ".join(text.replace("|", " ").split())
    style: Style = "heading" if _BOLD_LINE.fullmatch(text) else "plain"
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))
    if not (marker := _MARKER.match(text)):
        return Line(text, style, after_gap)
    style = "heading" if marker["heading"] else "bullet" if marker["bullet"] else "number"
    return Line(text[marker.end() :].strip(), style, after_gap, marker[0].count("#"))


def _continues(start: Line, above: str, raw: str, line: Line) -> bool:
    if line.style != "plain" or start.style == "heading" or line.after_gap:
        return False
    is_hanging = start.is_item and _indent(raw) > 0
    if is_hanging and (_indent(raw) > _indent(above) or not _MARKER.match(above.lstrip())):
        return True
    is_broken_off = len(above) >= _WRAP_CHARS and not above.endswith((".", "!", "?", ":", ")"))
    # In a list without marks, a line in lower case is more often the next ingredient.
    return is_broken_off and line.text[0].islower() and (start.is_item or start.likeness < -2)


def _indent(raw: str) -> int:
    return len(raw) - len(raw.lstrip())
