"""Reading the plan, and filling or emptying one slot."""

from dataclasses import replace

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import (
    Arguments,
    Day,
    InWeek,
    Name,
    Paged,
    RecipeId,
    Servings,
    WhichMeal,
)
from pantrypilot.app.results import (
    LONG_CHARS,
    budget_result,
    meal_result,
    nutrients_result,
    paged,
    slot_result,
    week_result,
    when,
)
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import recipe_of, verdict_on
from pantrypilot.domain.nutrition import week_nutrition
from pantrypilot.domain.plan import (
    Replanned,
    check_diet,
    new_leftovers,
    new_meal,
    replan,
    slot_text,
)
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.substitution import with_swap
from pantrypilot.domain.words import listed


class GetMealPlan(Paged, InWeek):
    pass


@reads()
def get_meal_plan(kitchen: Kitchen, args: GetMealPlan) -> Result:
    """Gives a week's meals, with today's date. Slots that are not listed are empty."""
    week = lookup.week(kitchen, args.week)
    meals = kitchen.meals(week.first, week.last)
    rest = {**week_result(week), "today": str(kitchen.today)}
    return paged("meals", meals, lambda meal: meal_result(kitchen, meal), args, rest, LONG_CHARS)


@reads()
def get_week_nutrition_summary(kitchen: Kitchen, args: InWeek) -> Result:
    """Gives calories, protein, carbs and fat for one person, by day and for the week, from the
    meals planned. The average is over the days that have a meal."""
    week = lookup.week(kitchen, args.week)
    nutrition = week_nutrition(kitchen, week)
    return {
        **week_result(week),
        "days": [{"date": str(d), **nutrients_result(n)} for d, n in nutrition.days.items()],
        "totals": nutrients_result(nutrition.totals),
        "average": nutrients_result(nutrition.average),
        **when(partial=bool(nutrition.partial)),
    }


class SwapArguments(Arguments):
    ingredient: Name = Field(description="The ingredient to leave out.")
    with_: Name = Field(alias="with", description="The food to use instead.")


class InSlot(Arguments):
    day: Day
    meal: WhichMeal = "dinner"


class AddRecipeToPlan(InSlot):
    recipe_id: RecipeId
    servings: Servings | None = Field(None, description="By default, the household's size.")
    leftovers_of: Name | None = Field(
        None, description="The day this recipe is cooked: that meal grows, and this is its rest."
    )
    swap: SwapArguments | None = Field(None, description="Changes one ingredient, this time only.")


@writes()
def add_recipe_to_plan(kitchen: Kitchen, args: AddRecipeToPlan) -> Change:
    """Puts one recipe in a meal slot, replacing what was there. A recipe against the household's
    diet is refused. To fill several days at once, use plan-week."""
    meal = _meal_to_add(kitchen, args)
    check_diet(kitchen, meal)
    return _added(kitchen, meal)


@writes(page=None)
def add_recipe_anyway(kitchen: Kitchen, args: AddRecipeToPlan) -> Change:
    """Plans one meal against the diet, which only a person may decide."""
    meal = _meal_to_add(kitchen, args)
    return _added(kitchen, replace(meal, accepted=verdict_on(kitchen, meal).problems))


def _meal_to_add(kitchen: Kitchen, args: AddRecipeToPlan) -> Meal:
    slot = Slot(lookup.day(kitchen, args.day), args.meal)
    recipe = lookup.recipe(kitchen, args.recipe_id)
    if kitchen.opinion(recipe.id).hidden:
        raise Refusal(f"The recipe {recipe.name} was deleted; restore it, or choose another.")
    servings = args.servings or kitchen.settings.servings
    if args.leftovers_of:
        meal = new_leftovers(slot, _source(kitchen, args.leftovers_of, slot, recipe), servings)
    else:
        meal = new_meal(slot, recipe, servings)
    return swapped(kitchen, meal, args.swap) if args.swap else meal


def _source(kitchen: Kitchen, text: str, slot: Slot, recipe: Recipe) -> Meal:
    day = lookup.day(kitchen, text, first=slot.date - 6 * DAY)
    for meal in sorted(kitchen.meals(day, day), key=lambda meal: bool(meal.leftovers_of)):
        if meal.recipe_id == recipe.id:
            return meal
    raise Refusal(f"{recipe.name} is not planned on {day}, so plan it there before its leftovers.")


def swapped(kitchen: Kitchen, meal: Meal, swap: SwapArguments) -> Meal:
    recipe = recipe_of(kitchen, meal)
    if recipe is None or meal.leftovers_of:
        raise Refusal(f"Nothing is cooked for {slot_text(meal.slot)}; swap in the meal that is.")
    use = lookup.ingredient(kitchen, recipe, swap.ingredient)
    food = lookup.food(kitchen, swap.with_)
    if kitchen.actor == "agent" and (problems := kitchen.diet.verdict_on_foods([food.id]).problems):
        raise Refusal(f"That swap does not fit the diet: {problems[0]}; choose another food.")
    return with_swap(kitchen, meal, recipe, use, food)


def _added(kitchen: Kitchen, meal: Meal) -> Change:
    old = kitchen.meal(meal.slot)
    replanned = replan(kitchen, [meal])
    what = f"leftover {meal.name}" if meal.leftovers_of else meal.name
    summary = f"Planned {what} for {slot_text(meal.slot)}"
    return meal_change(replanned, meal, summary, replaced=old and slot_result(old))


def meal_change(replanned: Replanned, meal: Meal, summary: str, **more: object) -> Change:
    kitchen, emptied = replanned
    result = {
        **meal_result(kitchen, meal),
        **more,
        **when(emptied=[slot_result(gone) for gone in emptied]),
        "budget": budget_result(kitchen, kitchen.week_of(meal.slot.date)),
    }
    return Change(kitchen, summary + emptied_text(emptied), result)


def emptied_text(emptied: list[Meal]) -> str:
    """The end of a summary, for leftovers that went with their meal."""
    return f", which emptied {listed([slot_text(m.slot) for m in emptied])}" if emptied else ""


@writes()
def remove_recipe_from_plan(kitchen: Kitchen, args: InSlot) -> Change:
    """Empties one meal slot. Leftovers planned from that meal are emptied too, and reported."""
    meal = lookup.meal(kitchen, Slot(lookup.day(kitchen, args.day), args.meal))
    summary = f"Removed {meal.name} from {slot_text(meal.slot)}"
    return meal_change(replan(kitchen, clear=[meal.slot]), meal, summary, removed=True)
