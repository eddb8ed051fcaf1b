"""The cheapest week of dinners as an integer programme, solved by HiGHS.

It is written from the recipes and the pantry, and shares no code with the planner.
"""

import hashlib
import json
import time
from collections import defaultdict
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

import highspy

from benchmarks.planner.cases import Case
from pantrypilot.domain.search import all_facts
from pantrypilot.domain.stock import last_day, lots_by_food

Terms = list[tuple[int, float]]
# Each dinner is worth more than any one dinner costs, so filling the week comes first.
DINNER = 50_000


class Solved(NamedTuple):
    #: Recipe ids, in the order they are cooked.
    dinners: list[str]
    bill: int
    proven: bool
    #: Of processor time, in the solver alone.
    seconds: float


class Programme:
    def __init__(self, case: Case) -> None:
        self.kitchen = kitchen = case.kitchen
        self.costs: list[int] = []
        self.uppers: list[float] = []
        #: Each says that its terms add up to no more than its bound.
        self.rows: list[tuple[Terms, float]] = []
        self.lots = {
            food: [
                (
                    (last_day(lot) - kitchen.today).days,
                    float(kitchen.foods[food].packs_in(lot.quantity) or 0) if lot.quantity else inf,
                )
                for lot in lots
            ]
            for food, lots in lots_by_food(kitchen).items()
        }
        #: A column for each recipe and each deadline that matters to it.
        self.cooked: dict[int, tuple[str, int]] = {}
        needs: dict[str, dict[int, float]] = defaultdict(dict)
        for facts in filter(kitchen.diet.allows, all_facts(kitchen)):
            if "dinner" in facts.recipe.meals:
                days = {min(6, day) for f in facts.packs for day, _ in self.lots.get(f, ())} | {6}
                columns = {self._column(-DINNER, 1): (facts.recipe.id, day) for day in sorted(days)}
                self.cooked |= columns
                self.rows.append(([(column, 1) for column in columns], 1))
                for food, packs in facts.packs.items():
                    needs[food] |= dict.fromkeys(columns, packs * kitchen.settings.servings)
        for last in sorted({day for _, day in self.cooked.values()}):
            self.rows.append(([(c, 1) for c, (_, d) in self.cooked.items() if d <= last], last + 1))
        bill = [self._buy(food, wanted) for food, wanted in needs.items()]
        if (budget := kitchen.settings.weekly_budget) is not None:
            self.rows.append((bill, budget))

    def _column(self, cost: int, upper: float) -> int:
        self.costs.append(cost)
        self.uppers.append(upper)
        return len(self.costs) - 1

    def _buy(self, food: str, needs: dict[int, float]) -> tuple[int, float]:
        price, lots = self.kitchen.foods[food].price or 0, self.lots.get(food, [])
        packs = self._column(price, inf)

        def lasting(day: int) -> float:
            return sum(amount for last, amount in lots if last >= day)

        for first in sorted({0} | {last + 1 for last, _ in lots if last < 6}):
            later = [(c, need) for c, need in needs.items() if need and self.cooked[c][1] >= first]
            if lasting(first) < inf:
                self.rows.append(([*later, (packs, -1)], lasting(first) + 1e-9))
        # One dinner alone buys whole packs. Saying so tightens the relaxation a great deal.
        alone: dict[str, Terms] = defaultdict(list)
        for column, need in needs.items():
            recipe, day = self.cooked[column]
            if lasting(day) < need - 1e-9 or not any(last >= day for last, _ in lots):
                alone[recipe].append((column, max(1, ceil(need - lasting(day) - 1e-9))))
        self.rows += [([*terms, (packs, -1)], 0) for terms in alone.values()]
        return packs, price

    def solve(self, seconds: float) -> Solved:
        highs = highspy.Highs()
        options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "mip_abs_gap": 0.99}
        for name, value in options.items():
            highs.setOptionValue(name, value)
        for column, (cost, upper) in enumerate(zip(self.costs, self.uppers, strict=True)):
            highs.addCol(cost, 0, upper, 0, [], [])
            highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
        for terms, bound in self.rows:
            highs.addRow(-inf, bound, len(terms), [c for c, _ in terms], [v for _, v in terms])
        start = time.process_time()
        # Its own limit is by the wall clock, of which a busy machine would leave it only a part.
        highs.cbMipInterrupt += lambda event: event.interrupt(time.process_time() > start + seconds)
        highs.run()
        taken = time.process_time() - start
        values = highs.getSolution().col_value
        chosen = sorted((day, key) for c, (key, day) in self.cooked.items() if values[c] > 0.5)
        bill = sum(cost * round(v) for cost, v in zip(self.costs, values, strict=True) if cost > 0)
        proven = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return Solved([key for _, key in chosen], bill, proven, taken)


def solved(case: Case, seconds: float, cache: Path) -> Solved:
    """Answers are kept by the programme's digest, so a changed catalogue is solved again."""
    programme = Programme(case)
    digest = hashlib.sha256(repr((programme.costs, programme.rows, seconds)).encode()).hexdigest()
    path = cache / f"{digest}.json"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(programme.solve(seconds)))
    return Solved(*json.loads(path.read_text()))
