"""Finds the best week by many short tabu searches, each from a start of its own.

It is bounded by work and never looks at a clock, and its chance is seeded, so the same board
always gives the same week.
"""

from collections.abc import Callable, Iterable
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, TypeVar

from pantrypilot.domain.planner.draft import Draft

T = TypeVar("T")

# How many sittings a new start clears. A week of dinners begins from nothing each time.
CLEARED = 7
# Among many dishes, new starts can slide past a better week that shares half of the best one. So
# if the starts run out, one more for every few dishes clears only some of the sittings.
MANY_DISHES, DISHES_PER_NEARBY, CLEARED_NEARBY = 200, 6, (3, 4, 5)
# For how many steps a dish that was taken out stays out.
TABU_STEPS = 5
# A descent ends after so many steps without a gain: more, if it is within 3% of the best.
PATIENCE, PATIENCE_NEAR_BEST, NEAR = 2, 12, 32

# The search ends at the first of three bounds: the best week has been reached so many times,
FINDS = 12
# there have been so many starts, and two more for every five dishes,
STARTS = 10
# or it has looked through so many rows of dishes. Where taste decides, fewer will do.
THOROUGH, BRISK = 6_000, 2_000
# So many foods that expire during the week make a row twice the work.
DATED_PER_ROW = 16


class Move(NamedTuple):
    """The old dish goes, what the opening held moves to its sitting, and the new one comes in."""

    sitting: int
    old: int
    opening: int
    new: int


def shuffled(things: Iterable[T], chance: Callable[[], float]) -> list[T]:
    """Of `Random`, only `random()` is promised to be the same in every version of Python."""
    return sorted(things, key=lambda _: chance())


def fill(
    draft: Draft, sittings: list[int], count: int, limit: int | None = None, shunned: int = 0
) -> None:
    """Gives each sitting in turn the dish that adds least, until the week has so many."""
    board, wanted = draft.board, count - draft.count
    for sitting in sittings:
        if wanted <= 0:
            return
        if limit is None and not board.suiting[sitting] & draft.unused:
            sitting = _borrow_for(draft, sitting)
        row, among = draft.row(sitting), board.suiting[sitting] & draft.unused
        if limit is not None:
            among &= board.lanes.affordable(row, limit - draft.cents)
        if found := board.lanes.least(row, among & ~shunned or among, board.lanes.ceiling):
            draft.put(sitting, found[0])
            wanted -= 1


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
    start: Draft,
    rows: int,
    count: int,
    limit: int | None = None,
    enough: int = -1,
    ruled_out: int = 0,
) -> Draft:
    """The best week found of up to `count` dishes, within a limit on the bill.

    A week whose bill is no more than `enough` is taken at once. Dishes that were `ruled_out` of
    the board still earn their starts, since the few that are left are no easier to combine.
    """
    search, dishes = _Search(start, count, limit), len(start.board.twins)
    # A start that keeps most of the best week finds its way back there all the more often.
    breadth = max(1, start.count // CLEARED) ** 2
    rows //= 1 + len(start.board.dated) // DATED_PER_ROW
    search.descend(Draft(start.board, start))
    cheapest_first = cycle(reversed(range(dishes)))
    for dish in islice(cheapest_first, (STARTS + (dishes + ruled_out) * 2 // 5) * breadth):
        if search.finds >= FINDS * breadth or search.rows >= rows or search.best.cents <= enough:
            break
        search.descend(search.start_around(dish, nearby=False))
    else:
        nearby = dishes // DISHES_PER_NEARBY if dishes + ruled_out > MANY_DISHES else 0
        for dish in islice(reversed(range(dishes)), nearby):
            if search.rows < rows:
                search.descend(search.start_around(dish, nearby=True))
    best = Draft(start.board, search.best)
    fill(best, best.holes, count, limit)
    return best


class _Search:
    def __init__(self, start: Draft, count: int, limit: int | None) -> None:
        self.best = start
        self.finds = self.rows = 0
        self._board, self._count, self._limit = start.board, count, limit
        self._chance = Random(0).random
        self._passed: set[int] = set()

    def start_around(self, dish: int, nearby: bool) -> Draft:
        """The best week with some sittings cleared, and refilled to go with one dish."""
        board, chance, limit = self._board, self._chance, self._limit
        if nearby:
            cleared = shuffled(CLEARED_NEARBY, chance)[0]
        else:
            # When money is tight, a week seldom fits again if all of it is cleared.
            cleared = CLEARED if limit is None else 1 + int(chance() * CLEARED)
        if cleared >= self.best.count:
            draft = Draft(board)
        else:
            draft = self.best.changed(dict.fromkeys(shuffled(self.best.filled, chance)[:cleared]))
        holes = shuffled(draft.holes, chance)
        places = (hole for hole in holes if board.standing[dish][hole] is not None)
        if draft.unused & board.twins[dish] and (hole := next(places, None)) is not None:
            draft.put(hole, dish)
            if limit is not None and draft.cents > limit:
                draft.take(hole)
            else:
                holes.remove(hole)
        # Left to itself, the refill would mostly rebuild the best week.
        best = [old for old in self.best.choice if old is not None]
        shunned = [board.twins[old] for old in best if nearby or chance() < 0.5]
        fill(draft, holes, self._count, limit, sum(shunned))
        self.rows += 1 + len(holes)
        return draft

    def descend(self, draft: Draft) -> None:
        best = self.best
        if draft.count < best.count:
            return
        lowest, idle, newest = Draft(self._board, draft), 0, None
        taken_out: list[int] = []
        near = best.cost + abs(best.cost) // NEAR
        while idle < (PATIENCE_NEAR_BEST if lowest.cost < near else PATIENCE):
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
        if (-lowest.count, lowest.cost) < (-best.count, best.cost):
            self.best, self.finds = lowest, 1
        elif lowest.cost == best.cost:
            self.finds += 1

    def _best_move(self, draft: Draft, record: int, tabu: int, newest: int | None) -> Move | None:
        """The best change of one dish, even for the worse. Tabu yields only to a new record."""
        board, lanes, limit = self._board, self._board.lanes, self._limit
        move, bound, free = None, draft.cost + 2 * lanes.ceiling, draft.unused & ~tabu
        for sitting, dish in enumerate(draft.choice):
            if dish is None or dish == newest:
                continue
            for opening in (0,) if board.uniform else draft.openings(sitting):
                self.rows += 1
                rest, row = draft.without(sitting, dish, opening)
                among = draft.unused
                if not board.uniform:
                    among = board.suiting[opening] & (among | board.twins[dish])
                if limit is not None:
                    among &= lanes.affordable(row, limit - rest % lanes.point)
                found = lanes.least(row, among, bound - rest)
                if found and rest + found[1] >= record and not free & board.twins[found[0]]:
                    found = lanes.least(row, among & free, bound - rest)
                if found:
                    move, bound = (sitting, dish, opening, found[0]), rest + found[1]
        return Move(*move) if move else None
