"""Plain local calendar dates, and weeks of them."""

from datetime import date, timedelta
from typing import Literal, NamedTuple, get_args

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
DAY = timedelta(days=1)


class Week(NamedTuple):
    first: date

    @classmethod
    def around(cls, day: date, starts_on: Weekday) -> "Week":
        return cls(day - (day.weekday() - WEEKDAYS.index(starts_on)) % 7 * DAY)

    @property
    def last(self) -> date:
        return self.first + 6 * DAY

    @property
    def days(self) -> list[date]:
        return [self.first + offset * DAY for offset in range(7)]

    def holds(self, day: date) -> bool:
        return 0 <= (day - self.first).days < 7

    def later(self, weeks: int) -> "Week":
        return Week(self.first + 7 * weeks * DAY)

    def __str__(self) -> str:
        return f"{short_date(self.first)} to {short_date(self.last)}"


def weekday(day: date) -> str:
    return WEEKDAYS[day.weekday()].title()


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: date) -> str:
    return f"{weekday(day)[:3]} {short_date(day)}"


def spoken(day: date, today: date) -> str:
    """A day as someone would say it today: "tomorrow", "Friday", "Mon 8 Mar"."""
    ahead = (day - today).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return near.get(ahead) or (weekday(day) if 0 < ahead < 7 else long_date(day))
