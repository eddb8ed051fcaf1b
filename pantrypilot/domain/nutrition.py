"""What one person eats in a week, from the meals that are planned or cooked."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.food import Nutrients
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import serving_of


class WeekNutrition(NamedTuple):
    days: dict[date, Nutrients]
    totals: Nutrients
    #: Over the days that have a meal.
    average: Nutrients
    #: Names of the meals with an ingredient that could not be counted.
    partial: list[str]


def week_nutrition(kitchen: Kitchen, week: Week) -> WeekNutrition:
    eaten = [
        (meal, served)
        for meal in kitchen.meals(week.first, week.last)
        if meal.status in ("planned", "cooked") and (served := serving_of(kitchen, meal))
    ]
    days = {day: _sum(s.nutrients for m, s in eaten if m.slot.date == day) for day in week.days}
    totals = _sum(days.values())
    fed = len({meal.slot.date for meal, _ in eaten}) or 1
    partial = list(dict.fromkeys(meal.name for meal, served in eaten if served.partial))
    return WeekNutrition(days, totals, Nutrients(*(value / fed for value in totals)), partial)


def _sum(servings: Iterable[Nutrients]) -> Nutrients:
    return Nutrients(*map(sum, zip(*servings, strict=True)))
