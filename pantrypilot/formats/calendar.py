"""The plan as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from pantrypilot.domain.dates import DAY
from pantrypilot.domain.household import Meal

_LINE_BYTES = 75
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


def write_calendar(meals: Iterable[Meal], now: datetime) -> str:
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//PantryPilot//Meal plan//EN",
        *(line for meal in meals for line in _event(meal, now)),
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _event(meal: Meal, now: datetime) -> Iterator[str]:
    """All day, since a plain date is the same day in every time zone."""
    title = f"{meal.slot.mealtime.title()}: {meal.name}"
    yield "BEGIN:VEVENT"
    # A meal keeps its id when it moves, so a second import moves its event.
    yield f"UID:{_text(meal.id)}@pantrypilot"
    yield f"DTSTAMP:{now.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    yield f"DTSTART;VALUE=DATE:{meal.slot.date:%Y%m%d}"
    yield f"DTEND;VALUE=DATE:{meal.slot.date + DAY:%Y%m%d}"
    yield f"SUMMARY:{_text(title)}{' (leftovers)' if meal.leftovers_of else ''}"
    if meal.servings:
        yield f"DESCRIPTION:For {meal.servings}"
    yield f"STATUS:{'CANCELLED' if meal.status == 'skipped' else 'CONFIRMED'}"
    yield "TRANSP:TRANSPARENT"
    yield "END:VEVENT"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", _CONTROLS.sub(" ", text))


def _folded(line: str) -> str:
    """Lines are limited in bytes, yet must not be broken within a character."""
    rows = [""]
    for character in line:
        if len((rows[-1] + character).encode()) > _LINE_BYTES:
            rows.append(" ")
        rows[-1] += character
    return "\r\n".join(rows)
