"""The household's diet, settings and budget."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import (
    COMMAS,
    DISTINCT,
    Arguments,
    InWeek,
    MealName,
    Names,
    Number,
    Paged,
    Positive,
    Servings,
    any_case,
    cents_or_none,
)
from pantrypilot.app.results import budget_result, conflicts_result, order_result, paged, when
from pantrypilot.domain import limits
from pantrypilot.domain.cart import follow_meals
from pantrypilot.domain.dates import WEEKDAYS, Weekday
from pantrypilot.domain.diet import RESTRICTIONS, Diet
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Aisle
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import USUAL_STAPLES, new_lot, restock
from pantrypilot.domain.recipe import MEALTIMES
from pantrypilot.domain.shopping import orders_for
from pantrypilot.domain.stock import lots_by_food
from pantrypilot.domain.words import listed

UnitChoice = Literal["metric", "us", "asWritten"]
AisleName = Annotated[Aisle, any_case(Aisle)]


def _diet_result(diet: Diet) -> Result:
    return {tag: tag in diet.tags for tag in RESTRICTIONS} | {"avoidIngredients": list(diet.avoid)}


def _settings_result(kitchen: Kitchen) -> Result:
    settings = kitchen.settings
    unpriced = "The built-in prices are US estimates, and are left out until priceFactor is set."
    return {
        "servings": settings.servings,
        "weekStart": settings.week_start,
        "units": settings.units or "asWritten",
        "currency": settings.currency,
        "priceFactor": kitchen.price_factor,
        "meals": list(settings.meals),
        "aisleOrder": list(settings.aisle_order),
        **when(note=kitchen.price_factor is None and unpriced),
    }


@reads(untrusted=False)
def get_dietary_preferences(kitchen: Kitchen, args: Arguments) -> Result:
    """Gives the household's diet and avoid list, and its settings: size, first day of the week,
    units, currency and the meals it plans."""
    return _diet_result(kitchen.home.diet) | _settings_result(kitchen)


class SetDietaryPreferences(Arguments):
    vegetarian: bool | None = Field(None, description="No meat, fish or shellfish.")
    vegan: bool | None = Field(None, description="No animal products.")
    gluten_free: bool | None = Field(None, description="No gluten.")
    dairy_free: bool | None = Field(None, description="No dairy.")
    nut_free: bool | None = Field(None, description="No tree nuts and no peanuts.")
    avoid_ingredients: Names | None = Field(
        None, description="Replaces the whole avoid list: foods, or groups such as pork, shellfish."
    )
    also_avoid: Names = Field((), description="Adds to the avoid list, and keeps what is on it.")


@writes(consequential=True)
def set_dietary_preferences(kitchen: Kitchen, args: SetDietaryPreferences) -> Change:
    """Changes the household's lasting diet and avoid list; what is left out stays. It guards
    against allergens, so loosen it only when asked to. For one week's wish, use `tags` or
    `without` in plan-week instead. `conflicts` lists the planned meals that no longer fit."""
    after = _with_diet(kitchen, args)
    diet = after.home.diet
    result = _diet_result(diet) | {"conflicts": conflicts_result(after)}
    unknown = [term for term in diet.avoid if not after.diet.meant_by(term)]
    summary = f"Set the diet to {listed(diet.labels) or 'no restrictions'}"
    return Change(after, summary, result | when(matchesNoFood=unknown))


def _with_diet(kitchen: Kitchen, args: SetDietaryPreferences) -> Kitchen:
    diet = replace(kitchen.home.diet, **args.given(*(r.field for r in RESTRICTIONS.values())))
    if args.avoid_ingredients is not None:
        diet = replace(diet, avoid=())
    diet = diet.tightened([], (args.avoid_ingredients or ()) + args.also_avoid)
    if len(diet.avoid) > limits.AVOIDED:
        raise Refusal(f"The avoid list holds at most {limits.AVOIDED} entries; use groups (pork).")
    return kitchen.changed(diet=diet)


def _currency_code(value: Any) -> Any:
    signs = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
    return signs.get(value.strip(), value.upper()) if isinstance(value, str) else value


def _three_letters(code: str) -> str:
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise ValueError("must be a three-letter code such as USD or EUR")
    return code


class SetHousehold(Arguments):
    servings: Servings | None = Field(None, description="How many usually eat.")
    week_start: Annotated[Weekday, any_case(Weekday, **{d[:3]: d for d in WEEKDAYS})] | None = (
        Field(None, description="The first day of the week, usually the shopping day.")
    )
    units: Annotated[UnitChoice, any_case(UnitChoice)] | None = Field(
        None, description="How amounts are shown."
    )
    currency: (
        Annotated[str, BeforeValidator(_currency_code), AfterValidator(_three_letters)] | None
    ) = Field(None, description="A code such as USD or EUR. Nothing is converted.")
    price_factor: Positive | None = Field(
        None, description="Multiplies all built-in US prices. Needed for any currency but USD."
    )
    meals: Annotated[tuple[MealName, ...], Field(min_length=1), COMMAS] | None = Field(
        None, description="The meals of the day to plan."
    )
    aisle_order: Annotated[tuple[AisleName, ...], COMMAS, DISTINCT] | None = Field(
        None, description="The order of the shop's aisles. Those left out follow."
    )


@writes(untrusted=False)
def set_household(kitchen: Kitchen, args: SetHousehold) -> Change:
    """Changes the household's lasting settings; what is left out stays. Meals already planned keep
    their servings. For guests at one meal, use update-meal instead."""
    after = _with_settings(kitchen, args)
    before, now = vars(kitchen.settings), vars(after.settings)
    changed = [name.replace("_", " ") for name in now if now[name] != before[name]]
    return Change(after, f"Changed the household's {listed(changed)}", _settings_result(after))


def _with_settings(kitchen: Kitchen, args: SetHousehold) -> Kitchen:
    settings = kitchen.settings
    stated = args.given("servings", "week_start", "currency", "price_factor")
    if args.currency not in (None, settings.currency):
        stated.setdefault("price_factor", None)
    if args.units:
        stated["units"] = None if args.units == "asWritten" else args.units
    if args.meals:
        stated["meals"] = tuple(meal for meal in MEALTIMES if meal in args.meals)
    if args.aisle_order:
        stated["aisle_order"] = tuple(dict.fromkeys(args.aisle_order + settings.aisle_order))
    after = kitchen.changed(settings=replace(settings, **stated))
    return after if after.this_week == kitchen.this_week else follow_meals(after, kitchen)


class GetBudgetStatus(Paged, InWeek):
    pass


@reads()
def get_budget_status(kitchen: Kitchen, args: GetBudgetStatus) -> Result:
    """Gives what a week will cost at the till, against the weekly budget: its orders (`spent`),
    its cart and what is still to buy, in whole packs. Food already owned is free. `total` counts
    the orders."""
    week = lookup.week(kitchen, args.week)
    rest = budget_result(kitchen, week) | {"currency": kitchen.settings.currency}
    return paged("orders", orders_for(kitchen, week), partial(order_result, kitchen), args, rest)


class SetWeeklyBudget(Arguments):
    amount: Number | None = Field(description="In the household's currency. null clears it.")


@writes()
def set_weekly_budget(kitchen: Kitchen, args: SetWeeklyBudget) -> Change:
    """Sets the most that the household means to spend at the till each week. plan-week keeps
    within it; meals already planned stay."""
    limit = cents_or_none(args.amount)
    after = kitchen.changed(settings=replace(kitchen.settings, weekly_budget=limit))
    verb = "Cleared the" if limit is None else f"Set a {kitchen.money(limit)}"
    return Change(after, f"{verb} weekly budget", budget_result(after, after.this_week))


class Welcome(SetHousehold, SetDietaryPreferences):
    budget: Number | None = None
    staples: Names | None = None


@writes(page=None)
def welcome(kitchen: Kitchen, args: Welcome) -> Change:
    """Takes the answers to the first-visit questions, or that they were skipped."""
    kitchen = _with_settings(_with_diet(kitchen, args), args)
    if args.staples is not None:
        have = lots_by_food(kitchen)
        foods = {food.id: food for food in (lookup.food(kitchen, name) for name in args.staples)}
        new = [new_lot(kitchen, food) for key, food in foods.items() if key not in have]
        gone = [lot for key in USUAL_STAPLES if key not in foods for lot in have.get(key, ())]
        kitchen = restock(kitchen, new, gone)
    limit = kitchen.settings.weekly_budget if args.budget is None else cents_or_none(args.budget)
    settings = replace(kitchen.settings, welcomed=True, weekly_budget=limit)
    summary = "Set up the household" if args.model_fields_set else "Skipped the set-up"
    return Change(kitchen.changed(settings=settings), summary, {})
