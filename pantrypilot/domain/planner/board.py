"""A menu and its scoring, laid out in rows for the search."""

from bisect import bisect_right
from collections import defaultdict

from pantrypilot.domain.planner.goals import Scoring
from pantrypilot.domain.planner.lanes import Lanes
from pantrypilot.domain.planner.ledger import Ledger
from pantrypilot.domain.planner.request import Menu


class _Rows(dict[int, int]):
    """By a ledger's gap, the row of what each dish would be charged. Filled in on demand."""

    def __init__(self, ledger: Ledger, lanes: Lanes) -> None:
        self.ledger = ledger
        self.price = ledger.points * lanes.point + ledger.cents
        #: By need, a 1 for each dish that has it.
        self._alike: dict[int, int] = defaultdict(int)
        for dish, need in ledger.needs.items():
            self._alike[need] |= 1 << dish * lanes.width
        self._most = max(self._alike)
        self._steps = sorted({need % ledger.unit for need in self._alike})
        self._made: dict[tuple[int, int], int] = {}

    def __missing__(self, gap: int) -> int:
        row = self[gap] = self.given(-gap % self.ledger.unit if gap > 0 else -gap)
        return row

    def given(self, spare: int) -> int:
        """The row when so much is to be had for nothing. It changes only at a few steps."""
        if spare >= self._most:
            return 0
        unit = self.ledger.unit
        step = spare // unit, bisect_right(self._steps, spare % unit)
        if step not in self._made:
            alike = self._alike.items()
            short = [dishes * ((spare - need) // unit) for need, dishes in alike if need > spare]
            self._made[step] = sum(short) * -self.price
        return self._made[step]


class _DatedRows(dict[tuple[int, ...], tuple[int, list[int]]]):
    """By the gaps of a ledger whose days differ: its cost so far, and a row for each sitting."""

    def __init__(self, rows: _Rows) -> None:
        self._rows = rows

    def __missing__(self, gaps: tuple[int, ...]) -> tuple[int, list[int]]:
        rows, ledger = self._rows, self._rows.ledger
        units = ledger.units(gaps)
        by_reach = [rows.given(units * ledger.unit - max(gaps[: n + 1])) for n in range(len(gaps))]
        known = self[gaps] = units * rows.price, [by_reach[n - 1] for n in ledger.supply.reach]
        return known


class Board:
    def __init__(self, menu: Menu, scoring: Scoring) -> None:
        lanes = self.lanes = _wide_enough(scoring, len(menu.sittings))
        #: By dish: each ledger that it draws on, by its place in `gaps` or `dated_gaps`.
        self.draws: list[list[tuple[int, int, _Rows]]] = [[] for _ in menu.dishes]
        self.dated_draws: list[list[tuple[int, int, tuple[int, ...]]]] = [[] for _ in menu.dishes]
        self.dated: list[_DatedRows] = []
        #: These four are as an empty week has them. The row leaves out the dated ledgers.
        self.gaps: list[int] = []
        self.dated_gaps: list[tuple[int, ...]] = []
        #: The row of each of the `gaps`.
        self.gap_rows: list[int] = []
        self.row = 0
        own = [points * lanes.point for points in scoring.points]
        for ledger in scoring.ledgers:
            if ledger.needs:
                self._enter(ledger, own)
        self.row += lanes.row(own)

        self.menu = menu
        #: By sitting, the dishes that suit it.
        self.suiting = [0] * len(menu.sittings)
        for kind in menu.kinds:
            pool = lanes.flagged(menu.pools[kind[0]])
            for sitting in kind:
                self.suiting[sitting] = pool
        sizes = defaultdict(list)
        for dish, (facts, _) in enumerate(menu.dishes):
            sizes[facts.recipe.id].append(dish)
        flags = {key: lanes.flagged(dishes) for key, dishes in sizes.items()}
        #: By dish, itself and the same recipe in other sizes.
        self.twins = [flags[dish.facts.recipe.id] for dish in menu.dishes]
        #: Any dish may go in any sitting, and costs the same there.
        self.uniform = len(menu.kinds) == 1 and not self.dated
        self.standing = _Standing(menu, self.dated_draws)

    def _enter(self, ledger: Ledger, own: list[int]) -> None:
        needs, (gaps, reach), unit, points, cents = ledger
        if len(gaps) > 1:
            for dish, need in needs.items():
                self.dated_draws[dish].append((len(self.dated), need, reach))
            self.dated.append(_DatedRows(_Rows(ledger, self.lanes)))
            self.dated_gaps.append(gaps)
        elif len(needs) == 1 or (unit == 1 and gaps[0] >= 0):
            # What such a ledger charges one dish does not depend on the others.
            before, price = ledger.units(gaps), points * self.lanes.point + cents
            for dish, need in needs.items():
                own[dish] += price * (ledger.units([gaps[0] + need]) - before)
        else:
            rows, place = _Rows(ledger, self.lanes), len(self.gaps)
            for dish, need in needs.items():
                self.draws[dish].append((place, need, rows))
            self.gaps.append(gaps[0])
            self.gap_rows.append(rows[gaps[0]])
            self.row += self.gap_rows[-1]


class _Standing(dict[int, list[int | None]]):
    """By dish, a mark for each sitting: equal where it costs the same, None where it cannot go."""

    def __init__(self, menu: Menu, draws: list[list[tuple[int, int, tuple[int, ...]]]]) -> None:
        self._menu, self._draws = menu, draws

    def __missing__(self, dish: int) -> list[int | None]:
        suits, draws = self._menu.dishes[dish].suits, self._draws[dish]
        # Reach only grows as the days pass, so equal sums mean equal terms.
        marks = self[dish] = [
            sum([reach[n] for _, _, reach in draws]) if suits(sitting) else None
            for n, sitting in enumerate(self._menu.sittings)
        ]
        return marks


def _wide_enough(scoring: Scoring, sittings: int) -> Lanes:
    points, cents = list(map(abs, scoring.points)), [0] * len(scoring.points)
    for needs, _, unit, its_points, its_cents in scoring.ledgers:
        its_points = abs(its_points)
        for dish, need in needs.items():
            units = -(-need // unit)
            points[dish] += units * its_points
            cents[dish] += units * its_cents
    return Lanes(len(points), max(points, default=0), max(cents, default=0) * sittings)
