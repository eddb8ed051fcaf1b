"""The one shape that every cost takes: dishes draw on a supply, and a shortage is charged for.

Packs of rice are a ledger. So are the spinach about to expire, and "one chicken dinner is free".
"""

from collections.abc import Iterable
from typing import NamedTuple

#: The dish in each sitting, by its place in `Menu.dishes`.
Choice = list[int | None]


class Supply(NamedTuple):
    """What is lacking, or if negative to spare, before any dish is chosen.

    Food serves any meal up to its expiry, so a week is short by the largest gap, over all days,
    between what is needed from that day on and what lasts until then (Hall's theorem).
    """

    #: From each day on that could have the largest gap. With no expiry in the week there is one.
    gaps: tuple[int, ...]
    #: For each sitting, how many of the gaps its dish widens.
    reach: tuple[int, ...]

    @classmethod
    def by_day(cls, gaps: list[int], days: list[int]) -> "Supply":
        """From the gap of each day, and the day of each sitting."""
        kept: list[int] = []
        reach: list[int] = []
        for day, gap in enumerate(gaps):
            if not kept or gap > kept[-1]:
                if kept and (not reach or reach[-1] < len(kept)):
                    kept.pop()
                kept.append(gap)
            reach += [len(kept)] * days.count(day)
        if len(kept) > reach[-1] and kept[-1] <= 0:
            kept.pop()
        return cls(tuple(kept), tuple(reach))

    @classmethod
    def of(cls, amount: int, days: list[int]) -> "Supply":
        """So much, lasting all week."""
        return cls((-amount,), (1,) * len(days))


class Ledger(NamedTuple):
    #: By dish.
    needs: dict[int, int]
    supply: Supply
    #: A shortage is made up in whole units of this size.
    unit: int
    #: What a unit counts against the goal, and what it adds to the bill.
    points: int
    cents: int = 0

    def units(self, gaps: Iterable[int]) -> int:
        return -(-max(0, *gaps) // self.unit)

    def added_by(self, choice: Choice) -> int:
        """How many more units are short once these dishes are cooked."""
        gaps = self.supply.gaps
        for dish, reach in zip(choice, self.supply.reach, strict=True):
            if dish in self.needs:
                gaps = widened(gaps, reach, self.needs[dish])
        return self.units(gaps) - self.units(self.supply.gaps)


def widened(gaps: tuple[int, ...], reach: int, need: int) -> tuple[int, ...]:
    return tuple([gap + need for gap in gaps[:reach]]) + gaps[reach:]
