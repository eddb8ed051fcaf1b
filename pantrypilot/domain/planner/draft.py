"""A week being put together, which knows at every step what each dish would add to it."""

from pantrypilot.domain.planner.board import Board
from pantrypilot.domain.planner.ledger import Choice, widened


class Draft:
    __slots__ = ("_dated_gaps", "_gap_rows", "_gaps", "_row", "board", "choice", "cost", "unused")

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
        self._gap_rows: list[int] = (like._gap_rows if like else board.gap_rows)[:]
        self._row: int = like._row if like else board.row

    @classmethod
    def of(cls, board: Board, choice: Choice) -> "Draft":
        return cls(board).changed(dict(enumerate(choice)))

    @property
    def cents(self) -> int:
        """What it adds to the bill."""
        return self.cost % self.board.lanes.point

    @property
    def count(self) -> int:
        return len(self.choice) - self.choice.count(None)

    @property
    def holes(self) -> list[int]:
        return [sitting for sitting, dish in enumerate(self.choice) if dish is None]

    @property
    def filled(self) -> list[int]:
        return [sitting for sitting, dish in enumerate(self.choice) if dish is not None]

    def changed(self, dishes: dict[int, int | None]) -> "Draft":
        """A copy with other dishes, or none, in some sittings."""
        other = Draft(self.board, self)
        for sitting in dishes:
            other.take(sitting)
        for sitting, dish in dishes.items():
            if dish is not None:
                other.put(sitting, dish)
        return other

    def row(self, sitting: int) -> int:
        """What each dish would add in an empty sitting."""
        return self._dated(self._row, self._dated_gaps, sitting) if self._dated_gaps else self._row

    def without(self, sitting: int, dish: int, opening: int) -> tuple[int, int]:
        """The cost, and the row of an opening, if a sitting's dish were taken out."""
        board, gaps, present, row = self.board, self._gaps, self._gap_rows, self._row
        for ledger, need, rows in board.draws[dish]:
            after = rows[gaps[ledger] - need]
            if after is not present[ledger]:
                row += after - present[ledger]
        cost, dated_gaps = self.cost - board.lanes.read(row, dish), self._dated_gaps
        if not dated_gaps:
            return cost, row
        if board.dated_draws[dish]:
            dated_gaps = dated_gaps[:]
            cost += self._draw_dated(dated_gaps, sitting, dish, -1)
        return cost, self._dated(row, dated_gaps, opening)

    def openings(self, sitting: int) -> list[int]:
        """Where a new dish could go if this sitting's went: the earliest place of each kind.

        Earlier is never dearer, and a dish that costs the same in either can make way.
        """
        choice, standing, found = self.choice, self.board.standing, []
        for kind in self.board.menu.kinds:
            for other in kind:
                dish = choice[other]
                if dish is None or (marks := standing[dish])[other] == marks[sitting]:
                    found.append(other)
                    break
        return found

    def exchange(self, sitting: int, opening: int, dish: int) -> None:
        self.take(sitting)
        self.choice[sitting], self.choice[opening] = self.choice[opening], None
        self.put(opening, dish)

    def put(self, sitting: int, dish: int) -> None:
        self.cost += self.board.lanes.read(self._row, dish)
        self.choice[sitting] = dish
        self._draw(sitting, dish, 1)

    def take(self, sitting: int) -> None:
        if (dish := self.choice[sitting]) is not None:
            self._draw(sitting, dish, -1)
            self.choice[sitting] = None
            self.cost -= self.board.lanes.read(self._row, dish)

    def _draw(self, sitting: int, dish: int, sign: int) -> None:
        board, gaps, present, row = self.board, self._gaps, self._gap_rows, self._row
        for ledger, need, rows in board.draws[dish]:
            gaps[ledger] = wider = gaps[ledger] + sign * need
            after = rows[wider]
            if after is not present[ledger]:
                row += after - present[ledger]
                present[ledger] = after
        self._row = row
        if board.dated_draws[dish]:
            self.cost += self._draw_dated(self._dated_gaps, sitting, dish, sign)
        self.unused ^= board.twins[dish]

    def _draw_dated(self, gaps: list[tuple[int, ...]], sitting: int, dish: int, sign: int) -> int:
        """Changes the gaps, and says what that changes in the cost."""
        change = 0
        for ledger, need, reach in self.board.dated_draws[dish]:
            rows, old = self.board.dated[ledger], gaps[ledger]
            gaps[ledger] = new = widened(old, reach[sitting], sign * need)
            change += rows[new][0] - rows[old][0]
        return change

    def _dated(self, row: int, gaps: list[tuple[int, ...]], sitting: int) -> int:
        for ledger, rows in enumerate(self.board.dated):
            if added := rows[gaps[ledger]][1][sitting]:
                row += added
        return row
