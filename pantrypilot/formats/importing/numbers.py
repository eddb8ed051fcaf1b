"""Servings and cooking times, from the free text that sources give for them."""

import re
import unicodedata

from pantrypilot.domain import limits

_NUMBER = r"(?<![\d.,/])(?:\d{1,3} \d/[1-9]|\d/[1-9]|\d{1,9}(?:[.,]\d{1,9})?)"
_RANGE = r" ?(?:-|–|—|to|or|à|bis) ?"
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_THOUSANDS = re.compile(r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)")

_PEOPLE = r"serving|serve|people|person|pers\b|por[tczcçs]|adult"
_SERVES = re.compile(
    rf"(?:serves|feeds):? (?:about )?({_NUMBER})|({_NUMBER})(?:{_RANGE}\d+)? ?(?:{_PEOPLE})"
)
_YIELD = re.compile(rf"({_NUMBER})(?:{_RANGE}\d+)?[ (-]*([^\W\d]*)")
_MEASURE = re.compile(
    r"(?:[kmcd]?[gl]|gr|gram|kilo|oz|ounce|lb|pound|cup|pint|quart|qt|gallon|lit(?:er|re)|tbsp"
    r"|tablespoon|inch|in|cm|x|loaf|loave|jar|batch|batche|tray|pan)s?"
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}

_MINUTES_IN = {
    r"d|days?|tage?|jours?": 1440,
    r"h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|tim\w*": 60,
    r"m|mn|min\w*": 1,
    r"s|sec\w*": 1 / 60,
}
_SPAN = re.compile(rf"({_NUMBER})(?:{_RANGE}({_NUMBER}))?[ -]?([^\W\d]*)")
_ISO = re.compile(r"p(?:0+y)?(?:0+m)?(?=[t\d])")
_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d)?")


def servings_in(text: str) -> int | None:
    """How many a yield feeds; the lower end of a range. "1 loaf" and "500 ml" do not say."""
    plain = _plain(text)
    if serves := _SERVES.search(plain):
        return round(_value(serves[1] or serves[2])) or None
    if not (made := _YIELD.search(plain)) or _MEASURE.fullmatch(made[2]):
        return None
    count = round(_value(made[1]) * (12 if made[2] == "dozen" else 1))
    # "1 pie" does not feed one, nor do "120 cookies" feed 120.
    return None if made[2] and not 1 < count <= limits.SERVINGS else count or None


def minutes_in(text: str) -> int:
    """A time such as "PT1H30M", "1½ hours" or "90"; the upper end of a range; 0 for none."""
    plain = _plain(text)
    if clock := _CLOCK.match(plain):
        return int(clock[1]) * 60 + int(clock[2])
    if iso := _ISO.match(plain):
        # One recipe plug-in subtracts the date from the time.
        if "t-" in plain:
            return 0
        plain = plain[iso.end() :].replace("t", " ", 1)
    total, last_unit = 0.0, float("inf")
    # A unit that does not get smaller adds on ("+ 2 h"), ends a range, or is an aside.
    for low, high, word in _SPAN.findall(plain):
        unit = _minutes_per(word)
        if unit and unit < last_unit:
            total, last_unit = total + _value(high or low) * unit, unit
        elif unit and re.search(rf"(?:\+|plus|and|,) ?{re.escape(low)}", plain):
            total += _value(high or low) * unit
        elif unit and re.search(rf"{_RANGE}{re.escape(low)}", plain):
            total, last_unit = _value(high or low) * unit, unit
    return round(total)


def _minutes_per(word: str) -> float:
    return next((n for unit, n in _MINUTES_IN.items() if re.fullmatch(unit, word or "m")), 0)


def _plain(text: str) -> str:
    spaced = _FRACTION_SIGN.sub(r" \g<0>", text[: limits.NAME_CHARS])
    plain = unicodedata.normalize("NFKC", spaced).lower().replace("⁄", "/")
    return _THOUSANDS.sub("", " ".join(_DIGITS.get(word, word) for word in plain.split()))


def _value(number: str) -> float:
    parts = (part.partition("/") for part in number.replace(",", ".").split())
    return sum(float(top) / float(bottom or 1) for top, _, bottom in parts)
