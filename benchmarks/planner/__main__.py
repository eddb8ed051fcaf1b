"""Measures the planner against an exact solver and two simple methods, and times it in Chromium.

python -m benchmarks.planner [exact] [simple] [speed] [--seconds 30]
"""

import argparse
import tempfile
from pathlib import Path
from statistics import mean, median
from typing import get_args

from benchmarks.planner.browser import Timer, in_browser
from benchmarks.planner.cases import catalogue, chosen, household
from benchmarks.planner.exact import solved
from benchmarks.planner.simple import at_random, cooking, fewest_missing_first, outcome
from pantrypilot.catalog.files import read_catalog
from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.planner.planning import plan
from pantrypilot.domain.planner.request import Goal
from pantrypilot.domain.recipe import MEALTIMES

#: The planner was tuned on lower seeds only. Whoever tunes on these must move on to others.
SEEDS = range(200_000, 200_100)
#: Of the catalogues, 0 being the real one.
SIZES = (0, 60, 400, 2_000)
RANDOM_PICKS = 5
TIMED = 20
DINNERS = ("dinner",)
CACHE = Path(tempfile.gettempdir(), "pantrypilot-highs")


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def label(size: int) -> str:
    return f"{size:,}" if size else "real"


def against_highs(real: Catalog, timed: Timer, seconds: float) -> None:
    table(
        *("Catalogue", "Proven", "Equal", "Worst gap", "Fewer meals", "Unproven: better / worse"),
        *("HiGHS", "Browser", "Median ratio"),
    )
    for size in SIZES:
        gaps, fewer, unproven, times = [], 0, [], []
        for seed in SEEDS:
            case = household(catalogue(real, size), seed)
            exact, ours = solved(case, seconds, CACHE), plan(case.kitchen, case.request("cheapest"))
            # The shopping list prices both weeks, which also checks the programme itself.
            recipes = list(map(case.kitchen.recipe, exact.dinners))
            theirs = outcome(cooking(case, recipes)).bill
            assert theirs == exact.bill or not exact.proven, (size, seed)
            bill, more = outcome(ours.kitchen).bill, len(ours.planned) - len(exact.dinners)
            assert (-more, bill) >= (0, theirs) or not exact.proven, (size, seed)
            if not exact.proven:
                unproven.append(more or theirs - bill)
            elif more:
                fewer += 1
            else:
                gaps.append((bill - theirs) / max(theirs, 1))
            taken, week = timed(size, seed, "cheapest", DINNERS)
            assert week == chosen(case, "cheapest"), (size, seed)
            times.append((exact.seconds, taken))
        row(
            *(label(size), f"{len(gaps) + fewer} of {len(SEEDS)}", gaps.count(0)),
            *(f"{max(gaps, default=0):.2%}", fewer),
            f"{sum(x > 0 for x in unproven)} / {sum(x < 0 for x in unproven)}",
            *(f"{1000 * median(column):,.0f} ms" for column in zip(*times, strict=True)),
            f"{median(theirs / ours for theirs, ours in times):.0f}×",
        )


def against_simple_methods(real: Catalog) -> None:
    """Budgets are left aside, since the simple methods know none and all must plan seven."""
    table("Catalogue", "Method", "Till", "Of random", "Expired", "Left over", "Mains", "Cuisines")
    for size in SIZES:
        cases = [(seed, household(catalogue(real, size), seed)) for seed in SEEDS]
        picks = [(case, n * RANDOM_PICKS + k) for n, case in cases for k in range(RANDOM_PICKS)]
        outcomes = {
            "random": [outcome(at_random(case, seed)) for case, seed in picks],
            "fewest missing": [outcome(fewest_missing_first(case, n)) for n, case in cases],
        }
        for goal in get_args(Goal):
            asked = [(c.kitchen, c.request(goal)._replace(respect_budget=False)) for _, c in cases]
            outcomes[f"`{goal}`"] = [outcome(plan(*pair).kitchen) for pair in asked]
        usual = mean(week.bill for week in outcomes["random"])
        for method, weeks in outcomes.items():
            bill, expired, left_over, mains, cuisines = map(mean, zip(*weeks, strict=True))
            till, *waste = (f"${cents / 100:.2f}" for cents in (bill, expired, left_over))
            variety = f"{mains:.1f}", f"{cuisines:.1f}"
            row(label(size), method, till, f"{bill / usual:.2f}", *waste, *variety)


def speed(timed: Timer) -> None:
    table("Catalogue", "Meals", *(f"`{goal}`: median / worst" for goal in get_args(Goal)))
    for size, meals in [*((size, DINNERS) for size in SIZES), (0, MEALTIMES)]:
        cells = []
        for goal in get_args(Goal):
            times = [timed(size, seed, goal, meals)[0] for seed in SEEDS[:TIMED]]
            cells.append(f"{1000 * median(times):,.0f} / {1000 * max(times):,.0f} ms")
        row(label(size), 7 * len(meals), *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["exact", "simple", "speed"])
    parser.add_argument(
        "--seconds", type=int, default=30, help="HiGHS's processor time a household"
    )
    given, real = parser.parse_args(), read_catalog()
    if "simple" in given.parts:
        against_simple_methods(real)
    if {"exact", "speed"}.intersection(given.parts):
        with in_browser(real) as timed:
            if "speed" in given.parts:
                speed(timed)
            if "exact" in given.parts:
                against_highs(real, timed, given.seconds)


if __name__ == "__main__":
    main()
