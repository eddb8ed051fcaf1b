"""Chooses a dish for each sitting: as many as the money allows, and then the best for the goal."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from pantrypilot.domain.planner.board import Board
from pantrypilot.domain.planner.draft import Draft
from pantrypilot.domain.planner.goals import Scoring, scoring
from pantrypilot.domain.planner.larder import Larder
from pantrypilot.domain.planner.ledger import Choice
from pantrypilot.domain.planner.request import Menu, Request
from pantrypilot.domain.planner.search import BRISK, THOROUGH, fill, improved, shuffled

# A variation passes over this share of all recipes, so that it differs from the other variations.
_PASSED_OVER = 0.2
# Ruling out fewer dishes than this saves less than a second board costs.
_WORTH_RULING_OUT = 200
# By aisle: old fish or meat is a danger, where old greens are only limp.
_URGENCY = {"seafood": 20, "meat": 8}


class Chosen(NamedTuple):
    choice: Choice
    #: The cheapest choice found, where the limit did not stretch to it.
    unaffordable: Choice | None


def choose(menu: Menu, request: Request, limit: int | None) -> Chosen:
    larder, every = Larder(menu), len(menu.sittings)
    scores = scoring(menu, larder, request.goal, request.prioritize_expiring)
    board = Board(menu, scores)
    by_bill = request.goal == "cheapest" and not request.prioritize_expiring
    rows = BRISK if request.goal == "balanced" else THOROUGH
    week, unaffordable = _cheapest(board, scores) if by_bill else _best(board, rows), None
    if limit is not None and week.cents > limit:
        if not by_bill:
            prices = scoring(menu, larder, "cheapest")
            week = _cheapest(Board(menu, prices), prices)
        if week.cents > limit:
            unaffordable, week = week.choice, _most_within(week, limit)
        if not by_bill:
            week = improved(Draft.of(board, week.choice), rows, every, limit)
    if request.variation:
        other = Board(menu, _varied(board, scores, week.choice, request.variation))
        varied = improved(Draft.of(other, week.choice), rows, every, limit)
        week = Draft.of(board, varied.choice)
    return Chosen(_freshest_first(week, larder, limit).choice, unaffordable)


def _best(board: Board, rows: int) -> Draft:
    week, every = Draft(board), len(board.suiting)
    fill(week, week.holes, every)
    return improved(week, rows, every)


def _cheapest(board: Board, prices: Scoring) -> Draft:
    """A dish that alone costs more than some full week is in no cheaper one.

    That rules out most of a large library, and the rest is searched on a board of its own.
    """
    rough, lanes, every = _best(board, rows=0), board.lanes, len(board.suiting)
    dishes = lanes.members(lanes.within(Draft(board).row(0), rough.cost))
    ruled_out = len(board.twins) - len(dishes)
    if rough.holes or ruled_out < _WORTH_RULING_OUT:
        return improved(rough, THOROUGH, every)
    places = {dish: place for place, dish in enumerate(dishes)}
    small = Board(board.menu.only(places), prices.only(places))
    start = Draft.of(small, [None if dish is None else places[dish] for dish in rough.choice])
    best = improved(start, THOROUGH, every, ruled_out=ruled_out).choice
    return Draft.of(board, [None if place is None else dishes[place] for place in best])


def _most_within(cheapest: Draft, limit: int) -> Draft:
    """Drops the dearest dishes until the rest fit, then adds one for as long as they still can."""
    week = cheapest
    while week.cents > limit:
        week = min((week.changed({n: None}) for n in week.filled), key=lambda draft: draft.cents)
    while week.count + 1 < cheapest.count:
        more = Draft(week.board, week)
        fill(more, more.holes, week.count + 1)
        more = improved(more, THOROUGH, more.count, enough=limit)
        if more.cents > limit or more.count == week.count:
            break
        week = more
    # A stand-in price makes the best by points differ from the lowest bill.
    best = improved(week, THOROUGH, week.count)
    week = best if best.cents <= limit else week
    fill(week, week.holes, cheapest.count, limit)
    return week


def _varied(board: Board, scores: Scoring, usual: Choice, variation: int) -> Scoring:
    """The same goal, once half of the usual plan and some other recipes are last resorts."""
    chance = Random(str(variation)).random
    recipes = [dish.facts.recipe.id for dish in board.menu.dishes]
    planned = shuffled((recipes[dish] for dish in usual if dish is not None), chance)
    passed_over = {key for key in recipes if chance() < _PASSED_OVER}.difference(planned)
    passed_over.update(planned[::2])
    penalty = 2 * board.lanes.ceiling // board.lanes.point
    points = zip(scores.points, recipes, strict=True)
    return scores._replace(points=[own + penalty * (key in passed_over) for own, key in points])


def _freshest_first(week: Draft, larder: Larder, limit: int | None) -> Draft:
    """Exchanges days, where that costs nothing, so that what spoils soonest is cooked first."""
    standing, sittings = week.board.standing, range(len(week.choice))
    stale = {dish: _staleness(week.board.menu, larder, dish) for dish in week.choice}
    settled = False
    while not settled:
        settled = True
        for early, late in combinations(sittings, 2):
            moves = {late: week.choice[early], early: week.choice[late]}
            gain = sum([stale[week.choice[to]][to] - stale[dish][to] for to, dish in moves.items()])
            suited = (dish is None or standing[dish][to] is not None for to, dish in moves.items())
            if gain > 0 and all(suited):
                other = week.changed(moves)
                if other.cost <= week.cost and (limit is None or other.cents <= limit):
                    week, settled = other, False
    return week


def _staleness(menu: Menu, larder: Larder, dish: int | None) -> list[int]:
    """For each sitting, how far past their best the dish's foods would be."""
    if dish is None:
        return [0] * len(menu.days)
    # Sooner is a little better for any dish, so that a short week leaves its last days empty.
    stale = menu.days[:]
    for food_id in menu.dishes[dish].facts.packs:
        food = menu.kitchen.foods[food_id]
        dates = [lot.expires for lot, *_ in larder.stock(food) if lot.expires]
        keeps = (min(dates) - menu.start).days if dates else food.keeps_days
        if keeps is not None and keeps < menu.days[-1]:
            weight = _URGENCY.get(food.aisle, 1)
            for sitting, day in enumerate(menu.days):
                stale[sitting] += weight * max(0, day - keeps) ** 2
    return stale
