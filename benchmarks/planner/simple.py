"""How other planners choose, and what a planned week costs and wastes."""

from typing import NamedTuple

from benchmarks.planner.cases import Case, Dice
from pantrypilot.domain.facts import Facts
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import new_meal, replan
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.search import all_facts, missing
from pantrypilot.domain.shopping import budget, shopping_list
from pantrypilot.domain.stock import claims


def cooking(case: Case, recipes: list[Recipe]) -> Kitchen:
    servings = case.kitchen.settings.servings
    meals = [new_meal(slot, r, servings) for slot, r in zip(case.slots, recipes, strict=False)]
    return replan(case.kitchen, meals).kitchen


def _shuffled(case: Case, seed: int) -> list[Facts]:
    dice = Dice(seed)
    allowed = filter(case.kitchen.diet.allows, all_facts(case.kitchen))
    return sorted((f for f in allowed if "dinner" in f.recipe.meals), key=lambda _: dice.random())


def at_random(case: Case, seed: int) -> Kitchen:
    return cooking(case, [facts.recipe for facts in _shuffled(case, seed)])


def fewest_missing_first(case: Case, seed: int) -> Kitchen:
    ranked = sorted(_shuffled(case, seed), key=lambda facts: len(missing(case.kitchen, facts)))
    return cooking(case, [facts.recipe for facts in ranked])


class Outcome(NamedTuple):
    bill: int
    #: The value of the pantry food that expires this week unused.
    expired: float
    #: The value left over in the perishable packs that are bought.
    left_over: float
    mains: int
    cuisines: int


def outcome(kitchen: Kitchen) -> Outcome:
    week, expired = kitchen.this_week, 0.0
    for lot in kitchen.home.pantry.records():
        if lot.quantity and lot.expires and week.holds(lot.expires):
            food, made = kitchen.foods[lot.food], claims(kitchen).get(lot.food, ())
            used = [amount for c in made for x, amount in c.taken if amount and x is lot]
            left = food.packs_in(lot.quantity) - sum(map(food.packs_in, used))
            expired += float(left * food.price)
    fresh = [x for x in shopping_list(kitchen, week).lines if x.food and x.food.perishable]
    left_over = sum(float((line.packs - line.exact_packs) * line.price) for line in fresh)
    meals = kitchen.meals(week.first, week.last)
    cooked = [kitchen.facts(kitchen.recipe(meal.recipe_id)) for meal in meals]
    mains, cuisines = {f.main for f in cooked}, {f.recipe.tags[:1] for f in cooked}
    return Outcome(budget(kitchen, week).cost, expired, left_over, len(mains), len(cuisines))
