"""The other foods that a line names: the oil in "butter or oil", the nuts in "(or use cashews)"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.words import phrase
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.names import Terms, exactly, food_called, is_kind_of
from pantrypilot.formats.vocabulary import NOTE_WORDS, UNKNOWN_FOODS, WITHOUT, terms

Mention = tuple[str, Food | None]

_CLAUSE = re.compile(
    r"(?:^|[,;:()\[\]/.]| [-–—] |\b(?P<offer>or|plus|with|in)\b(?!-)"
    r"|\b(?:and|such as|like|for)\b(?!-))",
    re.IGNORECASE,
)
_LINK = re.compile(r"\]\([^()\s]{0,200}\)")
_LONGEST_NAME = 8


def mentions_in(notes: str, main: Terms, food: Food | None, foods: Foods) -> Iterator[Mention]:
    """The foods in the notes around a name. Words that are not known give a mention of None."""
    if not notes.strip(", "):
        return
    notes = _LINK.sub("", notes)
    marks = list(_CLAUSE.finditer(notes))
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(notes)], strict=True):
        clause = notes[mark.end() : end]
        said = tuple(word for word in terms(clause) if not _is_amount(word))
        if said and mark["offer"] and said[-1] in UNKNOWN_FOODS and "own" not in said:
            yield clause.strip(), food_called(said, foods)
        elif other := _offered_alone(said, clause, mark["offer"], foods):
            yield clause.strip(), other
        elif not NOTE_WORDS.issuperset(said) and (mark["offer"] or not _is_advice(said)):
            yield from _clause(clause, said, main, food, foods)


def named_within(name: Terms, foods: Foods) -> Iterator[Mention]:
    """The foods inside a name that is no food itself. Vegan cream names no cream."""
    text = f" {' '.join(name)} "
    absent = {each for marker in WITHOUT if f" {marker} " in text for each in WITHOUT[marker]}
    for start, end, food in _spans(name, foods):
        if food and absent.isdisjoint(food.contains or ()) and name[end : end + 1] != ("free",):
            yield " ".join(name[start:end]), food


def completed(partial: Terms, whole: Terms, foods: Foods) -> Food | None:
    """A name cut short beside a whole one: "chicken thighs or breasts", "red or white wine"."""
    for cut in range(min(len(whole), _LONGEST_NAME)):
        if food := food_called(partial + whole[cut:], foods):
            return food
    for cut in range(min(len(whole), _LONGEST_NAME) - 1, 0, -1):
        if food := food_called(whole[:cut] + partial, foods):
            return food
    return None


def _clause(
    clause: str, said: Terms, main: Terms, food: Food | None, foods: Foods
) -> Iterator[Mention]:
    written = _trimmed(clause)
    if whole := food_called(said, foods) or exactly(terms(written), foods):
        yield written, whole
        return
    spans = list(_spans(said, foods))
    unknown = [
        said[start]
        for start, _, found in spans
        if found is None and not (food and _describes(said[start], food))
    ]
    # Two foods side by side are a third: a fish cake is more than fish and cake.
    compound = any(a[1] == b[0] and (a[2] or b[2]) for a, b in pairwise(spans))
    if unknown and (variant := completed(terms(written), main, foods)):
        yield written, variant
        return
    yield from named_within(said, foods)
    if unknown or compound:
        yield written, None


def _describes(word: str, food: Food) -> bool:
    """True of the notes in "potatoes, such as Charlotte" and "lobster, meat removed"."""
    flesh = word in ("meat", "neck", "wing", "leg", "claw") and food.aisle in ("meat", "seafood")
    return flesh or is_kind_of(word, food) or word in terms(food.name)


def _spans(name: Terms, foods: Foods) -> Iterator[tuple[int, int, Food | None]]:
    """From the left, each longest run of words that is a food, and each word that is unknown."""
    start = 0
    while start < len(name):
        for end in range(min(len(name), start + _LONGEST_NAME), start, -1):
            if (food := exactly(name[start:end], foods)) and not NOTE_WORDS.issuperset(
                name[start:end]
            ):
                yield start, end, food
                break
        else:
            if name[start] not in NOTE_WORDS:
                yield start, end, None
        start = end


def _offered_alone(said: Terms, clause: str, offer: str | None, foods: Foods) -> Food | None:
    """Shells are pasta in "penne (or shells)", but not in "shells removed" or "in shells"."""
    offered = offer.lower() != "in" if offer else clause.rstrip().endswith("s")
    food = exactly(said, foods) if offered and len(said) == 1 else None
    return food if food and food.contains else None


def _is_advice(said: Terms) -> bool:
    """True of "gluten-free if needed", which names no other food."""
    return " ".join(word for word in said if word not in NOTE_WORDS) in WITHOUT


def _is_amount(word: str) -> bool:
    return word[0].isdigit() or (unit_at(word, 0)[1] == len(word) and word not in NOTE_WORDS)


def _trimmed(clause: str) -> str:
    """Without the harmless words at its ends, so that it can serve as a food's other name."""
    written = clause.split()
    telling = [
        place
        for place, word in enumerate(written)
        if any(part not in NOTE_WORDS and not _is_amount(part) for part in phrase(word).split())
    ]
    return " ".join(written[telling[0] : telling[-1] + 1] if telling else written)
