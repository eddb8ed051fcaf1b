"""Finds the best week by many short tabu searches, each from a start of its own.

It stops when one week has come out best so many times, or the work allowed is done. It never
looks at a clock, and its chance is seeded, so the same board always gives the same week.
"""

from random import Random
from typing import NamedTuple

from pantrypilot.domain.planner.draft import Draft

# How many sittings a new start clears. A week of dinners begins from nothing each time.
CLEARED = 7
# A descent ends after this many steps without a gain.
PATIENCE = 5
# For how many steps a dish that was taken out stays out.
TABU_STEPS = 5


class Effort(NamedTuple):
    #: How often the best week must be reached.
    finds: int
    #: The most rows of dishes to look through.
    rows: int


THOROUGH = Effort(finds=12, rows=10_000)
BRISK = Effort(finds=4, rows=2_500)


class Move(NamedTuple):
    """The old dish goes, what the opening held moves to its sitting, and the new one comes in."""

    sitting: int
    old: int
    opening: int
    new: int


def fill(draft: Draft, sittings: list[int], count: int, limit: int | None = None) -> None:
    """Gives each sitting in turn the dish that adds least, until the week has so many."""
    board = draft.board
    for sitting in sittings:
        if draft.count >= count:
            return
        if limit is None and not board.suiting[sitting] & draft.unused:
            sitting = _borrow_for(draft, sitting)
        row, among = draft.row(sitting), board.suiting[sitting] & draft.unused
        if limit is not None:
            among &= board.lanes.affordable(row, limit - draft.cents)
        if found := board.lanes.least(row, among, board.lanes.ceiling):
            draft.put(sitting, found[0])


def _borrow_for(draft: Draft, hole: int) -> int:
    """With no recipe left for a hole, moves a dish there from where there are still others."""
    board = draft.board
    for other, dish in enumerate(draft.choice):
        spare = board.suiting[other] & draft.unused
        if dish is not None and spare and board.standing[dish][hole] is not None:
            draft.take(other)
            draft.put(hole, dish)
            return other
    return hole


def improved(
    start: Draft, effort: Effort, count: int, limit: int | None = None, enough: int = -1
) -> Draft:
    """The best week found of up to `count` dishes, within a limit on the bill.

    A week whose bill is no more than `enough` is taken at once.
    """
    search = _Search(start, count, limit)
    # A start that keeps most of the best week finds its way back there all the more often.
    finds = effort.finds * max(1, start.count // CLEARED) ** 2
    search.descend(Draft(start.board, start))
    while search.finds < finds and search.rows < effort.rows and search.best.cents > enough:
        search.descend(search.new_start())
    return search.best


class _Search:
    def __init__(self, start: Draft, count: int, limit: int | None) -> None:
        self.best = start
        self.finds = self.rows = 0
        self._board, self._count, self._limit = start.board, count, limit
        self._chance = Random(0).random
        self._passed: set[int] = set()

    def new_start(self) -> Draft:
        """The best week with some sittings cleared, and refilled around a dish taken at random."""
        draft, chance = Draft(self._board, self.best), self._chance
        chosen = sorted(draft.filled, key=lambda _: chance())
        # When money is tight, a week seldom fits again if all of it is cleared.
        for sitting in chosen[: CLEARED if self._limit is None else 1 + int(chance() * CLEARED)]:
            draft.take(sitting)
        holes = sorted(draft.holes, key=lambda _: chance())
        if holes and (pool := self._board.menu.pools[holes[0]]):
            dish = pool[int(chance() * len(pool))]
            if draft.unused & self._board.twins[dish]:
                draft.put(holes[0], dish)
                if self._limit is not None and draft.cents > self._limit:
                    draft.take(holes[0])
        fill(draft, [h for h in holes if draft.choice[h] is None], self._count, self._limit)
        self.rows += 1 + 2 * len(holes)
        return draft

    def descend(self, draft: Draft) -> None:
        if draft.count < self.best.count:
            return
        lowest, idle, newest = Draft(self._board, draft), 0, None
        taken_out: list[int] = []
        while idle < PATIENCE:
            move = self._best_move(draft, lowest.cost, sum(set(taken_out[-TABU_STEPS:])), newest)
            if move is None:
                break
            taken_out.append(self._board.twins[move.old])
            draft.exchange(move.sitting, move.opening, move.new)
            idle, newest = idle + 1, move.new
            if draft.cost < lowest.cost:
                lowest, idle, newest = Draft(self._board, draft), 0, None
                # An earlier descent has been here, and this one would only follow it.
                if draft.cost in self._passed:
                    break
                self._passed.add(draft.cost)
        if (-lowest.count, lowest.cost) < (-self.best.count, self.best.cost):
            self.best, self.finds = lowest, 1
        elif lowest.cost == self.best.cost:
            self.finds += 1

    def _best_move(self, draft: Draft, record: int, tabu: int, newest: int | None) -> Move | None:
        """The best change of one dish, even for the worse. Tabu yields only to a new record."""
        board, lanes, limit = self._board, self._board.lanes, self._limit
        move, bound = None, draft.cost + 2 * lanes.ceiling
        for sitting, dish in enumerate(draft.choice):
            if dish is None or dish == newest:
                continue
            for opening in draft.openings(sitting):
                self.rows += 1
                rest, row = draft.without(sitting, dish, opening)
                among = board.suiting[opening] & (draft.unused | board.twins[dish])
                if limit is not None:
                    among &= lanes.affordable(row, limit - rest % lanes.point)
                found = lanes.least(row, among, min(bound, record) - rest)
                if not found and bound > record:
                    found = lanes.least(row, among & draft.unused & ~tabu, bound - rest)
                if found:
                    move, bound = Move(sitting, dish, opening, found[0]), rest + found[1]
        return move
