"""Finds the best week by taking a few dishes out and filling the holes, again and again."""

from random import Random

from pantrypilot.domain.planner.draft import Board, Draft
from pantrypilot.domain.planner.ledger import Choice

ROUNDS = 200


def drafted(board: Board, choice: Choice) -> Draft:
    draft = Draft(board)
    for sitting, dish in enumerate(choice):
        if dish is not None:
            draft.put(sitting, dish)
    return draft


def holes(draft: Draft) -> list[int]:
    return [sitting for sitting, dish in enumerate(draft.choice) if dish is None]


def fill(draft: Draft, sittings: list[int], limit: int | None = None, barred: int = 0) -> None:
    """Gives each sitting in turn the dish that adds least, if the limit allows any."""
    board, lanes = draft.board, draft.board.lanes
    for sitting in sittings:
        row, among = draft.row(sitting), board.suiting[sitting] & draft.unused & ~barred
        if limit is not None:
            among &= lanes.affordable(row, limit - draft.cents)
        if found := lanes.least(row, among, lanes.ceiling):
            draft.put(sitting, found[0])


def improved(start: Draft, limit: int | None = None, spared: int = 0) -> Draft:
    """The best week found within a limit on the bill, with at least `spared` sittings empty."""
    chance = Random(0).random
    board, best, current = start.board, start, start
    for _ in range(ROUNDS):
        trial = Draft(board, current)
        barred = 0
        for _ in range(2 + int(3 * chance())):
            dish = trial.take(int(len(trial.choice) * chance()))
            if dish is not None and chance() < 0.5:
                barred |= board.twins[dish]
        fill(trial, sorted(holes(trial), key=lambda _: chance())[spared:], limit, barred)
        if _rank(trial) <= _rank(current) or (chance() < 0.1 and _rank(trial)[0] == _rank(best)[0]):
            current = trial
            best = min(best, trial, key=_rank)
    return best


def _rank(draft: Draft) -> tuple[int, int]:
    return draft.choice.count(None), draft.cost
