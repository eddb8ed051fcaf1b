"""Which food a name means. Only words known to be harmless are passed over on the way."""

from collections.abc import Sequence
from itertools import combinations

from pantrypilot.domain.food import Food, Foods
from pantrypilot.formats.vocabulary import (
    CLASSES,
    DESCRIPTIONS,
    KINDS,
    MAKES_ANOTHER,
    ORIGINS,
    PARTS,
    REGIONAL,
    STATES,
    terms,
)

Terms = tuple[str, ...]

# Each spare word doubles the search, and no cook piles up more than these.
_MOST_SPARE_WORDS = 7
_MOST_WORDS = 14
_SPARE = DESCRIPTIONS.union(
    PARTS, CLASSES, ["meat", "blend", "mix", "powdered", "and", "to"], *KINDS.values()
)
_FRESH_AISLES = ("produce", "meat", "seafood")
_GRINDS = ("spices", "snacks", "baking", "drinks")
_CUT_FROM = (*_FRESH_AISLES, "dairy", "bakery", "canned", "frozen")


def exactly(name: Sequence[str], foods: Foods) -> Food | None:
    food_id = foods.phrases.get(" ".join(name))
    return None if food_id is None else foods.get(food_id)


def food_called(name: Terms, foods: Foods) -> Food | None:
    """The food that accounts for most of the name, when the rest makes no difference to it."""
    if (food := exactly(name, foods)) or len(name) > _MOST_WORDS:
        return food
    if food := _without_spare_words(name, foods):
        return food
    if "of" in name[1:]:
        # "Shoulder of pork"
        of = name.index("of", 1)
        return _without_spare_words((*name[: of - 1], *name[of + 1 :], name[of - 1]), foods)
    return _said_twice(name, foods)


def _without_spare_words(name: Terms, foods: Foods) -> Food | None:
    spare = [place for place, word in enumerate(name) if word in _SPARE or word.isdigit()]
    if len(spare) > _MOST_SPARE_WORDS:
        return None
    # "Dried" and "fresh" are the last to go.
    spare.sort(key=lambda place: name[place] in STATES)
    for count in range(len(spare) + 1):
        for dropped in combinations(spare, count):
            kept = [word for place, word in enumerate(name) if place not in dropped]
            food = exactly(kept, foods)
            if food and all(_changes_nothing(name, place, kept, food) for place in dropped):
                return food
    return None


def _said_twice(name: Terms, foods: Foods) -> Food | None:
    """Two names of one food, side by side or sharing a noun: "bourbon whiskey"."""
    for cut in range(1, len(name)):
        if food := exactly(name[cut:], foods):
            for first in (name[:cut], (*name[:cut], name[-1])):
                if _without_spare_words(first, foods) is food:
                    return food
    return None


def is_kind_of(word: str, food: Food) -> bool:
    return any(word in KINDS.get(noun, ()) for noun in terms(food.name)[-1:])


def _changes_nothing(name: Terms, place: int, kept: list[str], food: Food) -> bool:
    word, noun = name[place], kept[-1]
    if " ".join(kept) in MAKES_ANOTHER.get(word, ()):
        return False
    if word in ORIGINS:
        bare = [each for each in kept if each not in DESCRIPTIONS] or kept
        return bare[0] not in REGIONAL or (len(bare) > 1 and food.aisle == "produce")
    if word == "loaf":
        return food.aisle == "bakery"
    if word == "meat":
        return place > 0 and (food.aisle in ("meat", "seafood") or "nut" in food.groups)
    if word in ("and", "to"):
        return 0 < place < len(name) - 1 and {name[place - 1], name[place + 1]} <= _SPARE
    if word in CLASSES:
        return place > name.index(noun) and (word in food.groups or word in terms(food.name))
    if word in ("blend", "mix"):
        return place > 0 and name[place - 1] in ("seasoning", "spice", "salad", "coleslaw")
    if word == "powdered":
        return food.aisle == "spices"
    if noun in name[place:] and (word in KINDS.get(noun, ()) or is_kind_of(word, food)):
        return True
    if word in DESCRIPTIONS:
        return _is_already(word, food, name)
    if word in PARTS:
        # "Root beer" and "clove oil" are not cut from anything.
        return place > name.index(noun) or "of" in name or food.aisle in _CUT_FROM
    return word.isdigit()


def _is_already(state: str, food: Food, name: Terms) -> bool:
    """Whether the food, as the catalogue has it, is in this state or as good as."""
    own = terms(food.name)
    dry = food.aisle == "grains" or "dried" in own
    match state:
        case "dried":
            return not food.perishable and food.aisle not in ("canned", *_FRESH_AISLES)
        case "dry":
            return food.aisle not in ("canned", "produce", "dairy", "condiments")
        case "fresh":
            preserved = dry or "canned" in own or "ground" in own or "powder" in own
            return not preserved or food.perishable or bool({"ground", "grated"} & set(name))
        case "canned" | "tinned" | "jarred":
            return food.aisle not in _FRESH_AISLES and not dry
        case "cooked" | "precooked" | "boiled" | "steamed" | "leftover" | "prepared":
            return not dry or "cooked" in own
        case "raw" | "uncooked":
            return "cooked" not in own and "canned" not in own
        case "ground":
            return dry or food.aisle in _GRINDS or "ground" in own
        case "minced":
            return food.aisle != "meat" or "ground" in own
    return True
