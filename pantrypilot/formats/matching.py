"""From a recipe's ingredient lines to the foods they call for. A wrong match is worse than none."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pantrypilot.domain import limits
from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.quantity import CONTAINERS, Quantity
from pantrypilot.domain.recipe import PARTS, Role, Use
from pantrypilot.domain.words import phrase
from pantrypilot.formats import vocabulary
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.ingredients import Line, read_line
from pantrypilot.formats.mentions import Mention, completed, mentions_in, named_within
from pantrypilot.formats.names import Terms, exactly, food_called
from pantrypilot.formats.vocabulary import DESCRIPTIONS, terms

_I = re.IGNORECASE
_OR = re.compile(r",? (?:and/)?or |, | ?/ ?(?=[^\W\d])", _I)
_AND = re.compile(r",? (?:and|&) |, ", _I)
_AND_AN_AMOUNT = re.compile(r"(?<=[^\W\d]) (?:and|plus|[&+]) (?=[\d¼-¾⅐-⅞])", _I)
_ASIDE = re.compile(r"[,;(]| or ", _I)
_TRAILING_NOTE = re.compile(r" (?=(?:in|with|without|on|to|by|[a-z]{2,12}(?:ed|ly))\b)", _I)
_SHORT_NOTE = re.compile(r"(?:, ?| ?\()([^\W\d]{1,12}(?:[ -][^\W\d]{1,12})?) ?(?:$|[),])")
_NOTE_END = re.compile(r"[,;(]|$")
_OTHER_CHOICE = re.compile(r"\bor\b", _I)
_FRESH_SIGNS = frozenset({"chopped", "minced", "grated", "sliced", "fresh", "leaf"})
_MOST_CHOICES = 8
_UNKNOWN_FOODS = {(word,) for word in vocabulary.UNKNOWN_FOODS}


def find_food(name: str, foods: Foods) -> Food | None:
    """The food that a bare name means: "Tomatoes", "spring onion", "large eggs"."""
    if len(name) > limits.LINE_CHARS:
        return None
    return foods.named(name) or food_called(terms(name), foods)


def uses_of(lines: Sequence[str], foods: Foods) -> tuple[Use, ...]:
    return tuple(
        use
        for place, text in enumerate(lines)
        for use in _sharing_a_line(place, text, foods) or _uses(place, text, foods)
    )


def _sharing_a_line(place: int, text: str, foods: Foods) -> list[Use] | None:
    """Different foods, each with its own amount: "1 onion and 2 carrots"."""
    parts = _AND_AN_AMOUNT.split(text) if len(text) <= limits.LINE_CHARS else []
    if not 1 < len(parts) <= _MOST_CHOICES or _ASIDE.search(" ".join(parts[:-1])):
        return None
    uses = [use for part in parts for use in _uses(place, part, foods)]
    asked = [use for use in uses if use.role != "mentioned"]
    measured = {use.food for use in asked if use.food and use.parts}
    return uses if len(measured) == len(asked) == len(parts) else None


def _uses(place: int, text: str, foods: Foods) -> Iterator[Use]:
    line = read_line(text)
    if line.heading:
        return
    if len(text) > limits.LINE_CHARS:
        yield Use(place, line.name, None)
        return
    wanted, mentioned = _foods_of(line, foods)
    whole = exactly([phrase(text)], foods) if line.amounts else None
    if whole and whole is not wanted[0][1]:
        # The "3" of a product called "3 Bean Salad" is no amount.
        yield Use(place, text.strip(), whole.id)
        return
    role: Role = "optional" if line.optional else "needed"
    # "2 cups peas and carrots" is two cups between them.
    sharing = 1 if line.name.lower().startswith("each ") else len(wanted)
    for name, food in wanted:
        amount = _amount(line, name, food)
        if amount is None:
            yield Use(place, name, _id(food), role=role)
        for value, unit in (amount, *line.extras) if amount else ():
            parts = round(Fraction(value.numerator * PARTS, value.denominator * sharing))
            yield Use(place, name, _id(food), max(1, parts), unit, role)
    seen = {food.id if food else name for name, food in wanted}
    for name, food in mentioned:
        if (key := food.id if food else name) not in seen:
            seen.add(key)
            yield Use(place, name, _id(food), role="mentioned")


def _id(food: Food | None) -> str | None:
    return food.id if food else None


def _foods_of(line: Line, foods: Foods) -> tuple[list[Mention], list[Mention]]:
    """The foods that a line asks for, and the others that it names."""
    name, after = _longer_name(line, foods) or _with_its_state(line, foods)
    wanted, others = _choose(name, line, foods)
    first, food = wanted[0]
    return wanted, [*others, *mentions_in(f"{line.before}, {after}", terms(first), food, foods)]


def _longer_name(line: Line, foods: Foods) -> tuple[str, str] | None:
    """A product's name may run on into what reads like a note: "Food for Life bread"."""
    for stop in list(_NOTE_END.finditer(line.after))[_MOST_CHOICES::-1]:
        name = f"{line.name} {line.after[: stop.start()].strip()}"
        if stop.start() and (food := exactly([phrase(name)], foods)):
            known = food is exactly(terms(line.name), foods)
            return (line.name, line.after) if known else (name, line.after[stop.start() :])
    return None


def _with_its_state(line: Line, foods: Foods) -> tuple[str, str]:
    """Moves a note that changes the food in front of it: "pasta (gluten-free)", "milk, almond"."""
    note = _SHORT_NOTE.match(line.after)
    if note is None or not line.name:
        return line.name or line.after.strip(" ,()") or line.text.strip(), line.after
    said, name = phrase(note[1]), f"{note[1]} {line.name}"
    # "Rice, cooked" is weighed dry and then cooked, and "almonds, ground" are bought whole.
    changes = said in vocabulary.WITHOUT or said in ("dried", "canned", "tinned", "fresh")
    names_it = said not in DESCRIPTIONS or said in ("ground", "frozen", "bone in", "unsalted")
    if changes or (names_it and exactly(terms(name), foods)):
        return name, line.after[note.end() :]
    return line.name, line.after


def _choose(name: str, line: Line, foods: Foods) -> tuple[list[Mention], list[Mention]]:
    said = terms(name)
    if food := _in_context(said, line, foods) or exactly([phrase(name)], foods):
        packed_in = re.search(" (?:in|with) .*", name, _I)
        return [(name, food)], _in(packed_in[0], foods) if packed_in else []
    choices = _choices(name)
    if 1 < len(choices) <= _MOST_CHOICES and re.search(r" or |/", name, _I):
        offered = _alternatives(choices, line, foods)
        within = [each for text, food in offered if not food for each in _in(text, foods)]
        # The first that is known is bought; one that is not leaves the line unverified.
        known = next((food for _, food in offered if food), None)
        return [(name, known)], [*offered, *within] if known else within
    parts = _AND.split(name)
    if 1 < len(parts) <= _MOST_CHOICES and (together := _together(parts, line, foods)):
        return together, []
    for note in list(_TRAILING_NOTE.finditer(name))[:_MOST_CHOICES]:
        start, rest = name[: note.start()], name[note.start() :]
        food = _in_context(terms(start), line, foods)
        if food and _is_a_note(terms(rest)):
            return [(start, food)], list(mentions_in(rest, terms(start), food, foods))
    return [(name, None)], _in(name, foods)


def _in(name: str, foods: Foods) -> list[Mention]:
    return list(named_within(terms(name), foods))


def _choices(name: str) -> list[str]:
    """The comma of "boneless, skinless chicken or turkey" parts no choices."""
    head, comma, rest = name.partition(", ")
    if comma and DESCRIPTIONS.issuperset(terms(head)):
        name = f"{head} {rest}"
    return [choice for choice in _OR.split(name) if choice]


def _is_a_note(rest: Terms) -> bool:
    """True of the ends of "tuna in oil" and "onion finely chopped", not of "honey roasted ham"."""
    harmless = [word in vocabulary.NOTE_WORDS or word.isdigit() for word in rest]
    says_how = harmless[:1] == [True] and not {"in", "into", "with", "to"}.isdisjoint(rest[:3])
    return says_how or all(harmless)


def _alternatives(choices: list[str], line: Line, foods: Foods) -> list[Mention]:
    """Each choice as a whole name: "chicken or beef stock" offers chicken stock, not chicken."""
    written = [choices[0], *(_without_amount(choice) for choice in choices[1:])]
    names = [terms(choice) for choice in written]
    # A last choice with an amount of its own, or that begins "other", shares no noun.
    last = names[-1] if written[-1] == choices[-1] and "other" not in names[-1] else ()
    found = [_sharing_a_noun(text, last, line, foods) for text in written[:-1]]
    found.append(_in_context(names[-1], line, foods))
    for place, name in enumerate(names):
        if found[place] is None and (place == len(names) - 1 or DESCRIPTIONS.issuperset(name)):
            found[place] = completed(name, names[0] if place else names[-1], foods)
        elif found[place] is None and _lacks_its_noun(name, last):
            written[place] += f" {written[-1].split()[-1]}"
    return [
        (text, food)
        for text, name, food in zip(written, names, found, strict=True)
        if food or not vocabulary.NOTE_WORDS.issuperset(name) or name[-1:] in _UNKNOWN_FOODS
    ]


def _without_amount(choice: str) -> str:
    line = read_line(choice)
    return f"{line.before} {line.name} {line.after}".strip() if line.quantity else choice


def _sharing_a_noun(text: str, last: Terms, line: Line, foods: Foods) -> Food | None:
    name = terms(text)
    # A plural is whole already: "oysters or wild mushrooms" offers no oyster mushrooms.
    if not name or (text.endswith("s") and not name[-1].endswith("s")):
        return _in_context(name, line, foods)
    # "Sugar or maple syrup" offers no sugar syrup.
    if name[-1] not in ("butter", "sugar", "honey", "water", "oil"):
        for cut in range(1, min(len(last), _MOST_CHOICES)):
            if food := _in_context(name + last[cut:], line, foods):
                return food
    return None if _lacks_its_noun(name, last) else _in_context(name, line, foods)


def _lacks_its_noun(name: Terms, last: Terms) -> bool:
    made_from = len(last) > 1 and last[-1] in vocabulary.MADE_FROM
    return made_from and vocabulary.STANDS_ALONE.isdisjoint(name[-1:])


def _together(parts: list[str], line: Line, foods: Foods) -> list[Mention]:
    """The foods of "salt and pepper" or "lemon and lime juice", if every one of them is known."""
    last = terms(parts[-1])
    found = [
        _sharing_a_noun(part, () if "salt" in terms(part) else last, line, foods)
        for part in parts[:-1]
    ]
    found.append(_in_context(last, line, foods))
    return list(zip(parts, found, strict=True)) if all(found) else []


def _in_context(name: Terms, line: Line, foods: Foods) -> Food | None:
    """The food, given how the line measures it: a can of tomatoes is not the fresh ones."""
    if not name:
        return None
    food = exactly(terms(line.before)[-1:] + name, foods) if line.before else None
    if food and food.aisle != "canned":
        return food
    if line.holder == "can" and (food := food_called(("canned", *name), foods)):
        return food
    food = food_called(name, foods)
    if food is None:
        return None
    if line.holder == "can" and food.aisle in ("produce", "meat", "seafood"):
        return exactly(name, foods)
    if line.quantity and line.unit is None:
        return _counted(name, food, foods) or food
    return _fresh_or_dried(name, food, line, foods) or food


def _counted(name: Terms, food: Food, foods: Foods) -> Food | None:
    """Two peppers are not black pepper, and two diced tomatoes came from no can."""
    if name[-1] == "pepper" and food.aisle == "spices":
        return food_called((*name[:-1], "bell", "pepper"), foods)
    if food.aisle == "canned" and name[0] in DESCRIPTIONS and name[0] not in vocabulary.STATES:
        return food_called(name[1:], foods)
    return None


def _fresh_or_dried(name: Terms, food: Food, line: Line, foods: Foods) -> Food | None:
    """A bunch of coriander is the herb, and a teaspoon of thyme comes from the spice rack."""
    own_notes = terms(f"{line.before} {_OTHER_CHOICE.split(line.after, maxsplit=1)[0]}")
    if line.unit in ("bunch", "sprig", "handful") or not _FRESH_SIGNS.isdisjoint(own_notes + name):
        if food.aisle != "spices" or not vocabulary.STATES.isdisjoint(name):
            return None
        fresh = exactly(("fresh", *(word for word in name if word not in DESCRIPTIONS)), foods)
        return fresh if fresh and fresh.aisle == "produce" else None
    if line.unit not in ("teaspoon", "pinch", "dash"):
        return None
    if name[-2:] == ("red", "pepper"):
        return exactly(("red", "pepper", "flake"), foods)
    if len(name) == 1 and name[0] in vocabulary.HERBS:
        return exactly(("dried", *name), foods) or exactly(("ground", *name), foods)
    return None


def _amount(line: Line, name: str, food: Food | None) -> Quantity | None:
    """Of the line's ways to say how much, the first that this food can weigh."""
    amounts = line.amounts
    if not amounts or food is None:
        return amounts[0] if amounts else None
    last = terms(name)[-1:]
    if amounts[-1].unit is None and last and last[0] in vocabulary.PARTS:
        # Four lemon wedges are not four lemons, but four bay leaves are four of that food.
        piece = unit_at(last[0], 0)[0] or last[0]
        whole_ones = last[0] in terms(food.name) or food.aisle in ("meat", "seafood")
        if not (whole_ones and "each" in food.pieces):
            amounts = (*amounts[:-1], Quantity(amounts[-1].value, piece))
    if len(amounts) == 1:
        return amounts[0]
    weights = [amount for amount in amounts if amount.base().unit == "gram"]
    weighable = [
        amount
        for amount in amounts
        if amount.unit not in CONTAINERS and food.measure(amount).unit == "gram"
    ]
    return (weights or weighable or amounts)[0]
