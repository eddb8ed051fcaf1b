"""Searching the recipes, and reading one."""

import re
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from pantrypilot.app import lookup
from pantrypilot.app.actions.recipes import GetRecipe, SearchRecipes, search_recipes
from pantrypilot.app.explain import validated
from pantrypilot.app.library import review_queue
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.search import missing, tags_of
from pantrypilot.domain.substitution import suggestions
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.paging import paging
from pantrypilot.views.screens import Screen

_SORTS = {
    "relevance": "Best match",
    "pantryMatch": "Most in the pantry",
    "expiringSoon": "Uses what expires",
    "cost": "Cheapest",
    "prepTime": "Quickest",
    "calories": "Fewest calories",
    "protein": "Most protein",
    "rating": "Best rated",
}


def search(page: Page) -> Screen:
    kitchen, query = page.kitchen, page.route.query
    asked = {name: value for name, value in query.items() if name not in ("day", "meal")}
    if "anyDiet" in asked:
        asked["respectDietary"] = str(not asked.pop("anyDiet"))
    try:
        args = validated(search_recipes.name, SearchRecipes, asked)
        shown, error = paging(args.found(kitchen), args, 24), None
    except Refusal as refusal:
        shown, error = paging([], SearchRecipes.model_construct(), 24), str(refusal)
    context = {
        "shown": shown,
        "error": error,
        "missing": lambda facts: len(missing(kitchen, facts)),
        "sorts": _SORTS,
        "slot": page.route.picked("day", "meal"),
        "slot_day": lookup.day(kitchen, query["day"]) if "day" in query else None,
        "to_review": len(review_queue(kitchen)),
    }
    return Screen("recipes", "Recipes", "recipes", context)


class Row(NamedTuple):
    """An ingredient line as it is shown."""

    number: int
    text: str
    heading: bool
    #: What it is called, if it can be swapped.
    name: str
    unrecognised: bool
    #: What was swapped in for it.
    swapped: str


def ingredient_rows(
    kitchen: Kitchen, recipe: Recipe, factor: Fraction, cooked_as: Recipe | None = None
) -> list[Row]:
    from pantrypilot.formats.ingredients import scale_line

    rows = []
    pairs = list(zip(recipe.uses, (cooked_as or recipe).uses, strict=True))
    for number, text in enumerate(kitchen.text(recipe).ingredients):
        here = [(old, new) for old, new in pairs if old.line == number]
        swapped = [
            f"{kitchen.said(new.quantity.times(factor))} {new.name}" if new.quantity else new.name
            for old, new in here
            if old.food != new.food
        ]
        scaled = scale_line(text, factor, kitchen.settings.units) if here else text.strip("#[]: ")
        unknown = any(new.food is None for _, new in here)
        name = here[0][1].name if here else ""
        rows.append(Row(number, scaled, not here, name, unknown, ", ".join(swapped)))
    return rows


def recipe(page: Page) -> Screen:
    kitchen = page.kitchen
    asked = {"recipeId": page.route.subject, **page.route.picked("servings")}
    try:
        args, error = validated("get-recipe", GetRecipe, asked), None
    except Refusal as refusal:
        args, error = (
            validated("get-recipe", GetRecipe, {"recipeId": asked["recipeId"]}),
            str(refusal),
        )
    found = lookup.recipe(kitchen, args.recipe_id)
    facts, text = kitchen.facts(found), kitchen.text(found)
    servings = args.servings or found.servings
    barred = {use.item: use for use in found.uses if use.food in kitchen.diet.barred}
    ahead = (kitchen.today + days * DAY for days in count())
    context = {
        "recipe": found,
        "facts": facts,
        "text": text,
        "error": error,
        "servings": servings,
        "rows": ingredient_rows(kitchen, found, Fraction(servings, found.servings)),
        "tags": tags_of(kitchen, facts),
        "problems": kitchen.diet.verdict(facts).problems,
        "ways_round": [(use, suggestions(kitchen, use, found)[:3]) for use in barred.values()],
        "opinion": kitchen.opinion(found.id),
        "free_day": next(day for day in ahead if not kitchen.meal(Slot(day))),
        "own": found.id not in kitchen.catalog.recipes,
        "edited": found.id in kitchen.home.recipes,
        "source_is_link": re.fullmatch(r"https?://\S+", text.source, re.IGNORECASE),
        "slot": page.route.picked("day", "meal"),
    }
    return Screen("recipe", found.name, "recipes", context)


def print_page(page: Page, arguments: dict[str, Any]) -> Effects:
    return {"print": True}
