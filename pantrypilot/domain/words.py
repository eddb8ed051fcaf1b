"""Names as people type them: any case, with or without accents, singular or plural."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’]")
_AFTER_THE_NOUN = re.compile(r" (?:of|in|on|with|for|de) | \(|,")
_IRREGULAR = {
    "leaves": "leaf",
    "loaves": "loaf",
    "halves": "half",
    "cookies": "cookie",
    "brownies": "brownie",
    "veggies": "veggie",
    "smoothies": "smoothie",
    "pies": "pie",
    "quiches": "quiche",
    "brioches": "brioche",
    "molasses": "molasses",
    "schnapps": "schnapps",
    "manis": "manis",
    "chilies": "chili",
    "chillies": "chili",
    "chilis": "chili",
    "chillis": "chili",
    "chilli": "chili",
    "chiles": "chili",
    "chile": "chili",
    "yoghurt": "yogurt",
    "yoghurts": "yogurt",
}


@lru_cache(maxsize=16_384)
def singular(word: str) -> str:
    """The form that a lower-case word shares with its plural and its other spellings."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("oes", "ches", "shes", "sses", "xes")):
        return word[:-2]
    return word[:-1]


def words(text: str) -> list[str]:
    """The words of a text, in the form they are compared in."""
    plain = _ACCENT_OR_APOSTROPHE.sub("", unicodedata.normalize("NFKD", text.casefold()))
    # Or "2 milk" would be "2% milk".
    return [singular(word) for word in _WORD.findall(plain.replace("%", " percent "))]


@lru_cache(maxsize=16_384)
def phrase(text: str) -> str:
    """A name as it is looked up: "Jalapeños" and "jalapeno" are one phrase."""
    return " ".join(words(text))


def mentions(text: str, term: str) -> bool:
    """Whether a text holds a term as whole words, so "egg" is not in "eggplant"."""
    return f" {phrase(term)} " in f" {phrase(text)} "


def is_or_are(name: str) -> str:
    """The verb that agrees with a food: "hummus is", "eggs are", "hearts of palm are"."""
    noun = _AFTER_THE_NOUN.split(name.casefold())[0].rpartition(" ")[2]
    return "are" if noun.endswith("s") and singular(noun) != noun else "is"


def listed(names: list[str], last: str = "and") -> str:
    """Names as a sentence lists them: "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
