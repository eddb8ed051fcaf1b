"""Calendar dates as people type them."""

import re
from datetime import date

from pantrypilot.domain.errors import Refusal

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]\d\d:\d\d(?::[\d.]+)?)?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?:,?[ -](?P<year>\d{4}))?"
_IN_WORDS = (f"{_DAY}[ -](?:of )?{_MONTH}{_YEAR}", f"{_MONTH} {_DAY}{_YEAR}")


def read_date(text: str, today: date) -> date | None:
    """None if it does not look like a date. One with no year is the nearest to today."""
    text = text.casefold()
    if found := _YEAR_FIRST.fullmatch(text):
        return _date(text, *map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        if first != second and max(first, second) <= 12:
            raise Refusal(
                f"“{text}” can be read two ways; write {year}-{second:02}-{first:02} "
                f"or {year}-{first:02}-{second:02}."
            )
        return _date(text, year, min(first, second), max(first, second))
    for pattern in _IN_WORDS:
        found = re.fullmatch(pattern, text)
        for month, name in enumerate(_MONTHS, 1):
            if found and name.startswith(found["month"]):
                nearest = today.year + round((today.month - month) / 12)
                return _date(text, int(found["year"] or nearest), month, int(found["day"]))
    return None


def _date(text: str, year: int, month: int, day: int) -> date:
    if not 2000 <= year < 2100:
        raise Refusal(f"“{text}” is too far off; use a year from 2000 to 2099.")
    try:
        return date(year, month, day)
    except ValueError:
        raise Refusal(f"“{text}” is not on the calendar; write it as year-month-day.") from None
