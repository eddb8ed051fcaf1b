"""A week being put together, which knows at every step what each dish would add to it."""

from bisect import bisect_right
from collections import defaultdict

from pantrypilot.domain.planner.goals import Scoring
from pantrypilot.domain.planner.lanes import Lanes
from pantrypilot.domain.planner.ledger import Choice, Ledger, widened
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
    """A menu and its scoring, laid out for search."""

    def __init__(self, menu: Menu, scoring: Scoring) -> None:
        count = len(menu.dishes)
        ledgers = [ledger for ledger in scoring.ledgers if ledger.needs]
        lanes = self.lanes = _wide_enough(scoring, len(menu.sittings))
        own = [points * lanes.point for points in scoring.points]
        #: By dish: each ledger that it draws on, by its place in `gaps` or `dated_gaps`.
        self.draws: list[list[tuple[int, int, _Rows]]] = [[] for _ in range(count)]
        self.dated_draws: list[list[tuple[int, int, tuple[int, ...]]]] = [[] for _ in range(count)]
        self.dated: list[_DatedRows] = []
        self.gaps: list[int] = []
        self.dated_gaps: list[tuple[int, ...]] = []
        self.row = 0
        for ledger in ledgers:
            needs, (gaps, reach), unit, points, cents = ledger
            if len(gaps) > 1:
                for dish, need in needs.items():
                    self.dated_draws[dish].append((len(self.dated), need, reach))
                self.dated.append(_DatedRows(_Rows(ledger, lanes)))
                self.dated_gaps.append(gaps)
            elif len(needs) == 1 or (unit == 1 and gaps[0] >= 0):
                # What such a ledger charges one dish does not depend on the others.
                before, price = ledger.units(gaps), points * lanes.point + cents
                for dish, need in needs.items():
                    own[dish] += price * (ledger.units([gaps[0] + need]) - before)
            else:
                rows = _Rows(ledger, lanes)
                for dish, need in needs.items():
                    self.draws[dish].append((len(self.gaps), need, rows))
                self.gaps.append(gaps[0])
                self.row += rows[gaps[0]]
        self.row += lanes.row(enumerate(own))

        kinds = {(sitting.slot.mealtime, sitting.batch): sitting for sitting in menu.sittings}
        suiting = {
            kind: lanes.flagged(n for n, dish in enumerate(menu.dishes) if dish.suits(sitting))
            for kind, sitting in kinds.items()
        }
        #: By sitting, the dishes that suit it.
        self.suiting = [suiting[s.slot.mealtime, s.batch] for s in menu.sittings]
        sizes = defaultdict(list)
        for dish, (facts, _) in enumerate(menu.dishes):
            sizes[facts.recipe.id].append(dish)
        flags = {key: lanes.flagged(dishes) for key, dishes in sizes.items()}
        #: By dish, itself and the same recipe in other sizes.
        self.twins = [flags[dish.facts.recipe.id] for dish in menu.dishes]


def _wide_enough(scoring: Scoring, sittings: int) -> Lanes:
    points, cents = list(map(abs, scoring.points)), [0] * len(scoring.points)
    for needs, _, unit, its_points, its_cents in scoring.ledgers:
        its_points = abs(its_points)
        for dish, need in needs.items():
            units = -(-need // unit)
            points[dish] += units * its_points
            cents[dish] += units * its_cents
    return Lanes(len(points), max(points, default=0), max(cents, default=0) * sittings)


class Draft:
    __slots__ = ("_dated_gaps", "_gaps", "_row", "board", "choice", "cost", "unused")

    def __init__(self, board: Board, like: "Draft | None" = None) -> None:
        """An empty week, or a copy of another."""
        self.board = board
        self.choice: Choice = like.choice[:] if like else [None] * len(board.suiting)
        #: Of the dishes chosen, as a lane holds it.
        self.cost: int = like.cost if like else 0
        self.unused: int = like.unused if like else board.lanes.flags
        self._gaps: list[int] = (like._gaps if like else board.gaps)[:]
        self._dated_gaps: list[tuple[int, ...]] = (like._dated_gaps if like else board.dated_gaps)[
            :
        ]
        self._row: int = like._row if like else board.row

    @property
    def cents(self) -> int:
        return self.cost % self.board.lanes.point

    def row(self, sitting: int) -> int:
        """What each dish would add in an empty sitting."""
        row = self._row
        for rows, gaps in zip(self.board.dated, self._dated_gaps, strict=True):
            row += rows[gaps][1][sitting]
        return row

    def put(self, sitting: int, dish: int) -> None:
        self.cost += self.board.lanes.read(self._row, dish)
        self.choice[sitting] = dish
        self._draw(sitting, dish, 1)

    def take(self, sitting: int) -> int | None:
        if (dish := self.choice[sitting]) is not None:
            self._draw(sitting, dish, -1)
            self.choice[sitting] = None
            self.cost -= self.board.lanes.read(self._row, dish)
        return dish

    def _draw(self, sitting: int, dish: int, sign: int) -> None:
        board, gaps, row = self.board, self._gaps, self._row
        for ledger, need, rows in board.draws[dish]:
            gap = gaps[ledger]
            gaps[ledger] = wider = gap + sign * need
            before, after = rows[gap], rows[wider]
            if after is not before:
                row += after - before
        self._row = row
        for ledger, need, reach in board.dated_draws[dish]:
            dated, old = board.dated[ledger], self._dated_gaps[ledger]
            new = self._dated_gaps[ledger] = widened(old, reach[sitting], sign * need)
            self.cost += dated[new][0] - dated[old][0]
        self.unused ^= board.twins[dish]
