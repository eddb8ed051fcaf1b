"""A number for every dish, side by side in one long integer.

Adding two such rows, or finding which dishes lie under a bound, is then a few integer operations
that run in C. That is what makes a pure Python search fast enough for the browser.
"""

from collections.abc import Iterable


class Lanes:
    """The layout of a row. A lane holds a cost: points above, which may be negative, cents below.

    Costs therefore compare by points, and by cents among equals. The top bit of a lane is its
    flag, and a set of dishes is a row of flags.
    """

    def __init__(self, count: int, most_points: int, most_cents: int) -> None:
        self.point = 2 << most_cents.bit_length()
        #: Above any cost that a lane holds.
        self.ceiling = self.point << most_points.bit_length()
        self.width = self.ceiling.bit_length() + 1
        self.ones = ((1 << count * self.width) - 1) // ((1 << self.width) - 1)
        self._flag = 1 << self.width - 1
        self._mask = 2 * self._flag - 1
        self.flags = self.ones * self._flag

    def row(self, costs: Iterable[int]) -> int:
        return sum([cost << dish * self.width for dish, cost in enumerate(costs)])

    def flagged(self, dishes: Iterable[int]) -> int:
        return sum([self._flag << dish * self.width for dish in dishes])

    def read(self, row: int, dish: int) -> int:
        return (row + self.flags >> dish * self.width & self._mask) - self._flag

    def members(self, among: int) -> list[int]:
        """The dishes of a set, in order."""
        flags = f"{among:b}"[-self.width :: -self.width]
        return [dish for dish, flag in enumerate(flags) if flag == "1"]

    def within(self, row: int, cost: int) -> int:
        """The dishes that add no more than a cost, which is not negative."""
        return self.flags + self.ones * min(cost, self.ceiling - 1) - row & self.flags

    def affordable(self, row: int, cents: int) -> int:
        """The dishes that add no more than so much to the bill."""
        half = self.point // 2
        spare = self.flags + self.ones * (half + min(cents, half - 1)) - row
        return spare << self.width - half.bit_length() & self.flags

    def least(self, row: int, among: int, under: int) -> tuple[int, int] | None:
        """The cheapest of some dishes and its cost, if that is under a bound."""
        if under <= -self.ceiling:
            return None
        under, found = min(under, self.ceiling), None
        # A lane keeps its flag for as long as it has not had to borrow from it.
        margins = self.flags + self.ones * (under - 1) - row
        while among := among & margins:
            dish = among.bit_length() // self.width - 1
            lead = (margins >> dish * self.width & self._mask) - self._flag + 1
            under -= lead
            found = dish, under
            margins -= self.ones * lead
        return found
