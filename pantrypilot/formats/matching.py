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
_TRAILING_NOTE = re.compile(r" (?=(?:in|with|without|on|to|by|[a-z]{2,12}(?:ed|ly))\b)", _I)
_SHORT_NOTE = re.compile(r"[ ,]{0,2}\(?([^\W\d]{1,12}(?:[ -][^\W\d]{1,12})?) ?(?:$|[),])")
_MOST_CHOICES = 8


def find_food(name: str, foods: Foods) -> Food | None:
    """The food that a bare name means: "Tomatoes", "spring onion", "large eggs"."""
    if len(name) > limits.LINE_CHARS:
        return None
    return foods.named(name) or food_called(terms(name), foods)


def uses_of(lines: Sequence[str], foods: Foods) -> tuple[Use, ...]:
    return tuple(use for place, text in enumerate(lines) for use in _uses(place, text, foods))


def _uses(place: int, text: str, foods: Foods) -> Iterator[Use]:
    line = read_line(text)
    if line.heading:
        return
    if len(text) > limits.LINE_CHARS:
        yield Use(place, line.name, None)
        return
    if food := foods.get(foods.phrases.get(phrase(text), "")):
        # The "7" of a product called "7 Up" is no amount, and neither is anything else in it.
        if line.quantity is None and line.unit is None or phrase(text) != phrase(line.name):
            yield Use(place, line.name if line.unit is None else text.strip(), food.id)
            return
    wanted, mentioned = _foods_of(line, foods)
    role: Role = "optional" if line.optional else "needed"
    # "2 cups peas and carrots" is two cups between them.
    share = Fraction(1, 1 if line.name.lower().startswith("each ") else len(wanted))
    for name, food in wanted:
        amount = _amount(line, name, food)
        parts = max(1, round(amount.value * share * PARTS)) if amount else 0
        yield Use(place, name, food and food.id, parts, amount and amount.unit, role)
    seen = {food.id if food else name for name, food in wanted}
    for name, food in mentioned:
        if (key := food.id if food else name) not in seen:
            seen.add(key)
            yield Use(place, name, food and food.id, role="mentioned")


def _foods_of(line: Line, foods: Foods) -> tuple[list[Mention], list[Mention]]:
    """The foods that a line asks for, and the others that it names."""
    if line.after and (food := exactly(terms(f"{line.name} {line.after}"), foods)):
        # "Tomatoes, diced" are not "diced tomatoes", but "Sauce (hot)" may be a product's name.
        return [(line.name, food)], []
    name, after = _with_its_state(line, foods)
    wanted, others = _choose(name, line, foods)
    first, food = wanted[0]
    return wanted, [*others, *mentions_in(f"{line.before}, {after}", terms(first), food, foods)]


def _with_its_state(line: Line, foods: Foods) -> tuple[str, str]:
    """Moves a note that changes the food in front of it: "pasta (gluten-free)", "milk, almond"."""
    note = _SHORT_NOTE.match(line.after)
    if note is None or not line.name:
        return line.name or line.after.strip(" ,()") or line.text.strip(), line.after
    said, name = phrase(note[1]), f"{note[1]} {line.name}"
    # "Rice, cooked" is weighed dry and then cooked, and "almonds, ground" are bought whole.
    changes = said in vocabulary.WITHOUT or said in ("dried", "canned", "tinned", "fresh")
    names_it = said not in DESCRIPTIONS or said in ("ground", "frozen")
    if changes or (names_it and exactly(terms(name), foods)):
        return name, line.after[note.end() :]
    return line.name, line.after


def _choose(name: str, line: Line, foods: Foods) -> tuple[list[Mention], list[Mention]]:
    said = terms(name)
    if food := _in_context(said, line, foods):
        return [(name, food)], []
    choices = _OR.split(name)
    if 1 < len(choices) <= _MOST_CHOICES and re.search(r" or |/", name, _I):
        first, *others = _alternatives(choices, line, foods)
        within = [each for text, food in (first, *others) if not food for each in _in(text, foods)]
        return [first if first[1] else (name, None)], [*others, *within]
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


def _is_a_note(rest: Terms) -> bool:
    """True of the ends of "tuna in oil" and "onion finely chopped", not of "honey roasted ham"."""
    return rest[0] in ("in", "with") or vocabulary.NOTE_WORDS.issuperset(rest)


def _alternatives(choices: list[str], line: Line, foods: Foods) -> list[Mention]:
    """Each choice as a whole name: "chicken or beef stock" offers chicken stock, not chicken."""
    written = [choices[0], *(read_line(choice).name or choice for choice in choices[1:])]
    names = [terms(choice) for choice in written]
    shares_its_noun = written[-1] == choices[-1] and len(names[-1]) > 1
    found: list[Mention] = []
    for text, name in zip(written, names, strict=True):
        last = names[-1] if shares_its_noun and len(found) < len(names) - 1 else ()
        tails = (last[cut:] for cut in range(1, min(len(last), _MOST_CHOICES)))
        food = next(filter(None, (_in_context(name + tail, line, foods) for tail in tails)), None)
        alone = not last or last[-1] not in vocabulary.MADE_FROM
        if name and name[-1] in vocabulary.STANDS_ALONE and not (last and last[-1] == "sauce"):
            food = _in_context(name, line, foods) or food
        elif food is None and alone:
            food = _in_context(name, line, foods)
        if food is None and (found or DESCRIPTIONS.issuperset(name)) and alone:
            food = completed(name, names[0] if found else names[-1], foods)
        if food or not found or not vocabulary.NOTE_WORDS.issuperset(name):
            found.append((text, food))
        else:
            found.append((text, found[0][1]))
    return found


def _together(parts: list[str], line: Line, foods: Foods) -> list[Mention]:
    """The foods of "salt and pepper", if every one of them is known."""
    names = [terms(part) for part in parts]
    # In "red and green peppers" the noun is said once.
    found = [
        (len(name) == 1 and name != names[-1] and exactly(name + names[-1][1:][-1:], foods))
        if len(names[-1]) > 1 and name[-1:] != ("salt",)
        else None
        for name in names
    ]
    whole = [
        food or _in_context(name, line, foods) for food, name in zip(found, names, strict=True)
    ]
    return list(zip(parts, whole, strict=True)) if all(whole) else []


def _in_context(name: Terms, line: Line, foods: Foods) -> Food | None:
    """The food, given how the line measures it: a can of tomatoes is not the fresh ones."""
    if line.before and (food := exactly(terms(line.before)[-1:] + name, foods)):
        if food.aisle != "canned" and not line.before.endswith((" of", " from")):
            return food
    if line.holder == "can" and (food := food_called(("canned", *name), foods)):
        return food
    food = food_called(name, foods)
    if food is None:
        return None
    if line.holder == "can" and food.aisle in ("produce", "meat", "seafood"):
        return exactly(name, foods)
    counted = line.quantity is not None and line.unit is None
    spooned = line.unit in ("teaspoon", "pinch", "dash")
    notes = terms(f"{line.before} {line.after}")
    cut = not {"chopped", "minced", "grated", "fresh", "leaf", "sliced"}.isdisjoint(notes + name)
    if name[-1] == "pepper" and food.aisle == "spices" and counted:
        return food_called((*name[:-1], "bell", "pepper"), foods) or food
    if name[-2:] == ("red", "pepper") and spooned and not cut:
        return exactly(("red", "pepper", "flake"), foods) or food
    if food.aisle == "spices" and (line.unit in ("bunch", "sprig", "handful") or cut):
        plain = tuple(word for word in name if word not in DESCRIPTIONS)
        fresh = vocabulary.STATES.isdisjoint(name) and exactly(("fresh", *plain), foods)
        return fresh if fresh and fresh.aisle == "produce" else food
    if len(name) == 1 and name[0] in vocabulary.HERBS and spooned and not cut:
        return exactly(("dried", *name), foods) or exactly(("ground", *name), foods) or food
    if food.aisle == "canned" and counted and name[0] in DESCRIPTIONS - vocabulary.STATES:
        return food_called(name[1:], foods) or food
    return food


def _amount(line: Line, name: str, food: Food | None) -> Quantity | None:
    """Of the line's ways to say how much, the first that this food can weigh."""
    amounts = line.amounts
    if not amounts or food is None:
        return amounts[0] if amounts else None
    last = terms(name)[-1:]
    if amounts[-1].unit is None and last and last[0] in vocabulary.PARTS:
        # Four lemon wedges are not four lemons, but four bay leaves are four of that food.
        piece = unit_at(last[0], 0)[0] or last[0]
        whole_ones = "each" in food.pieces and (food.aisle != "produce" or piece in ("fillet",))
        if piece in food.pieces or not (whole_ones or last[0] in terms(food.name)):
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
