"""Chooses a dish for each sitting: as many as the money allows, and then the best for the goal."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from pantrypilot.domain.planner.draft import Board, Draft
from pantrypilot.domain.planner.goals import Scoring, scoring
from pantrypilot.domain.planner.larder import Larder
from pantrypilot.domain.planner.ledger import Choice
from pantrypilot.domain.planner.request import Menu, Request
from pantrypilot.domain.planner.search import drafted, fill, holes, improved

# A variation passes over this share of all recipes, so that it differs from the other variations.
_PASSED_OVER = 0.2


class Chosen(NamedTuple):
    choice: Choice
    #: What it adds to the bill.
    cents: int
    #: Where the limit left sittings empty: the cheapest choice found without it.
    unlimited: "Chosen | None" = None


def choose(menu: Menu, request: Request, limit: int | None) -> Chosen:
    larder = Larder(menu)
    scores = scoring(menu, larder, request.goal, request.prioritize_expiring)
    board = Board(menu, scores)
    week, unlimited = _best(board), None
    if limit is not None and week.cents > limit:
        by_bill = request.goal == "cheapest" and not request.prioritize_expiring
        cheapest = week if by_bill else _best(Board(menu, scoring(menu, larder, "cheapest")))
        week = _most_for(cheapest, limit)
        if len(holes(week)) > len(holes(cheapest)):
            unlimited = Chosen(cheapest.choice, cheapest.cents)
        if not by_bill:
            week = improved(drafted(board, week.choice), limit)
    if request.variation:
        other = Board(menu, _varied(menu, scores, week.choice, request.variation))
        week = drafted(board, improved(drafted(other, week.choice), limit).choice)
    week = _freshest_first(menu, larder, week, limit)
    return Chosen(week.choice, week.cents, unlimited)


def _best(board: Board) -> Draft:
    draft = Draft(board)
    fill(draft, holes(draft))
    return improved(draft)


def _most_for(cheapest: Draft, limit: int) -> Draft:
    """Drops the dearest dishes until the rest fit, then adds one for as long as they still can."""
    week = cheapest
    while week.cents > limit:
        fewer = [_without(week, n) for n, dish in enumerate(week.choice) if dish is not None]
        dearer, week = week, min(fewer, key=lambda draft: draft.cents)
    if week is cheapest:
        return week
    fitting = None
    while len(holes(dearer)) > len(holes(cheapest)):
        more = improved(dearer, spared=len(holes(dearer)))
        if more.cents > limit:
            break
        fitting, dearer = more, Draft(more.board, more)
        for hole in holes(more):
            if dearer.choice == more.choice:
                fill(dearer, [hole])
        if dearer.choice == more.choice:
            break
    return improved(fitting or week, limit)


def _without(draft: Draft, sitting: int) -> Draft:
    rest = Draft(draft.board, draft)
    rest.take(sitting)
    return rest


def _varied(menu: Menu, scores: Scoring, usual: Choice, variation: int) -> Scoring:
    """The same goal, once half of the usual plan and some other recipes are last resorts."""
    chance = Random(str(variation)).random
    recipes = [dish.facts.recipe.id for dish in menu.dishes]
    planned = sorted((recipes[n] for n in usual if n is not None), key=lambda _: chance())
    passed_over = {key for key in recipes if chance() < _PASSED_OVER}.difference(planned)
    passed_over.update(planned[::2])
    penalty = 10 * max([abs(ledger.points) for ledger in scores.ledgers], default=1)
    points = [
        p + penalty * (key in passed_over) for p, key in zip(scores.points, recipes, strict=True)
    ]
    return scores._replace(points=points)


def _freshest_first(menu: Menu, larder: Larder, week: Draft, limit: int | None) -> Draft:
    """Exchanges days, where that costs nothing, so that what spoils soonest is cooked first."""
    staleness = {dish: _staleness(menu, larder, dish) for dish in week.choice if dish is not None}
    settled = False
    while not settled:
        settled = True
        for early, late in combinations(range(len(week.choice)), 2):
            first, second = week.choice[early], week.choice[late]
            if first is None or second is None:
                continue
            now = staleness[first][early] + staleness[second][late]
            if staleness[first][late] + staleness[second][early] >= now:
                continue
            moves = (late, first), (early, second)
            if all(menu.dishes[dish].suits(menu.sittings[to]) for to, dish in moves):
                other = _without(_without(week, early), late)
                for move in moves:
                    other.put(*move)
                if other.cost <= week.cost and (limit is None or other.cents <= limit):
                    week, settled = other, False
    return week


def _staleness(menu: Menu, larder: Larder, dish: int) -> list[int]:
    """For each sitting, how far past their best the dish's foods would be. Fish counts most."""
    stale = [0] * len(menu.days)
    for food_id in menu.dishes[dish].facts.packs:
        food = menu.kitchen.foods[food_id]
        dates = [lot.expires for lot, _ in larder.stock(food) if lot.expires]
        keeps = (min(dates) - menu.start).days if dates else food.keeps_days
        if keeps is not None and keeps < menu.days[-1]:
            weight = 20 if food.aisle == "seafood" else 1
            for sitting, day in enumerate(menu.days):
                stale[sitting] += weight * max(0, day - keeps) ** 2
    return stale
