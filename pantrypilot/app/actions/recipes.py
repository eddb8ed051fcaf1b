"""Finding, reading and rating recipes."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import (
    NUMERIC,
    Arguments,
    FoodName,
    Name,
    Names,
    Number,
    Paged,
    RecipeId,
    Servings,
    TextLine,
    any_case,
)
from pantrypilot.app.explain import did_you_mean, quoted
from pantrypilot.app.results import major, nutrients_result, paged, when
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.facts import Facts
from pantrypilot.domain.household import Opinion
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.search import (
    COMPUTED_TAGS,
    Filters,
    Order,
    computed_tag,
    expiring_in,
    missing,
    search,
    tags_of,
)
from pantrypilot.domain.substitution import Suggestion, reference_use, suggestions
from pantrypilot.domain.words import listed, phrase


class Filtered(Arguments):
    tags: Names = Field(
        (),
        description="All must hold: vegetarian, vegan, glutenFree, dairyFree, nutFree, quick, "
        "budget, or a recipe's own tag such as italian.",
    )
    max_prep_minutes: Number | None = Field(None, description="Most minutes from start to table.")
    max_calories_per_serving: Number | None = Field(None, description="Most kcal in a serving.")
    min_protein_per_serving: Number | None = Field(None, description="Fewest grams of protein.")
    max_protein_per_serving: Number | None = Field(None, description="Most grams of protein.")
    without: Names = Field((), description='Foods to leave out, just this once: "mushrooms".')

    def filters(self, kitchen: Kitchen) -> Filters:
        least, most = self.min_protein_per_serving, self.max_protein_per_serving
        if least is not None and most is not None and least > most:
            raise Refusal("minProteinPerServing is above maxProteinPerServing; lower it.")
        tags = tuple(known_tag(kitchen, tag) for tag in self.tags)
        minutes, calories = self.max_prep_minutes, self.max_calories_per_serving
        without = tuple(lookup.avoidable(kitchen, term) for term in self.without)
        return Filters(tags, minutes, calories, least, most, without)


def known_tag(kitchen: Kitchen, text: str) -> str:
    if tag := computed_tag(text):
        return tag
    own = {tag for recipe in kitchen.recipes for tag in recipe.tags}
    if phrase(text) in map(phrase, own):
        return text
    hint = did_you_mean(text, sorted(own), f"use {listed(list(COMPUTED_TAGS), 'or')}")
    raise Refusal(f"No recipe is tagged {quoted(text)}; {hint}")


class SearchRecipes(Paged, Filtered):
    query: TextLine = Field("", description="Words of a name, tag or ingredient. All must match.")
    respect_dietary: bool = Field(True, description="Only recipes that fit the household's diet.")
    sort_by: Annotated[Order, any_case(Order)] = Field("relevance", description="Best first.")

    def found(self, kitchen: Kitchen) -> list[Facts]:
        filters = self.filters(kitchen)
        return search(kitchen, self.query, filters, self.respect_dietary, self.sort_by)


@reads()
def search_recipes(kitchen: Kitchen, args: SearchRecipes) -> Result:
    """Searches the built-in and the household's own recipes. Use it to find a recipe to plan, or
    with sortBy pantryMatch or expiringSoon to see what can be cooked from stock. Figures are per
    serving; `missing` counts the ingredients that the pantry lacks."""

    def shape(facts: Facts) -> Result:
        return {
            "id": facts.recipe.id,
            "name": facts.recipe.name,
            "minutes": facts.recipe.minutes,
            "costPerServing": major(facts.cost),
            "calories": round(facts.nutrients.calories),
            "protein": round(facts.nutrients.protein, 1),
            "missing": len(missing(kitchen, facts)),
            **when(
                usesExpiring=[kitchen.foods[food].name for food in expiring_in(kitchen, facts)],
                rating=kitchen.opinion(facts.recipe.id).rating,
                partial=facts.partial_cost or facts.partial_nutrition,
                againstDiet=not kitchen.diet.allows(facts),
            ),
        }

    return paged("recipes", args.found(kitchen), shape, args)


class GetRecipe(Arguments):
    recipe_id: RecipeId
    servings: Servings | None = Field(None, description="Scales the amounts to so many servings.")


@reads()
def get_recipe(kitchen: Kitchen, args: GetRecipe) -> Result:
    """Gives one recipe whole: ingredients, steps, nutrition and cost per serving, and whatever in
    it breaks the household's diet or cannot be checked against it."""
    recipe = lookup.recipe(kitchen, args.recipe_id)
    facts, text = kitchen.facts(recipe), kitchen.text(recipe)
    servings, verdict = args.servings or recipe.servings, kitchen.diet.verdict(facts)
    opinion = kitchen.opinion(recipe.id)
    return {
        "id": recipe.id,
        "name": recipe.name,
        "servings": servings,
        "minutes": recipe.minutes,
        "tags": tags_of(kitchen, facts),
        "meals": list(recipe.meals),
        "ingredients": _ingredients(kitchen, recipe, Fraction(servings, recipe.servings)),
        "steps": list(text.steps),
        "nutrition": nutrients_result(facts.nutrients),
        "costPerServing": major(facts.cost),
        "conflicts": list(verdict.conflicts),
        "unverified": list(verdict.unverified),
        **when(
            unrecognised=list(facts.unrecognised),
            partial=facts.partial_cost or facts.partial_nutrition,
            source=text.source,
            **vars(opinion),
        ),
    }


def _ingredients(kitchen: Kitchen, recipe: Recipe, factor: Fraction) -> list[Result]:
    from pantrypilot.formats.ingredients import read_line, scale_line

    first_uses = {use.line: use for use in reversed(recipe.uses) if use.role != "mentioned"}
    found, section = [], ""
    for number, text in enumerate(kitchen.text(recipe).ingredients):
        line = read_line(text)
        if line.heading:
            section = line.name
            continue
        found.append(
            {
                "text": scale_line(text, factor),
                "quantity": round(float(line.quantity * factor), 4) if line.quantity else None,
                "unit": line.unit,
                "name": line.name,
                "food": first_uses[number].food if number in first_uses else None,
                **when(optional=line.optional, section=section),
            }
        )
    return found


class RateRecipe(Arguments):
    recipe_id: RecipeId
    rating: Annotated[int, Field(ge=1, le=5), NUMERIC] | None = Field(
        None, description="From 1 (never again) to 5."
    )
    favorite: bool | None = Field(None, description="Whether it is a favourite.")
    note: TextLine | None = Field(None, description="The household's note. Empty text clears it.")


@writes()
def rate_recipe(kitchen: Kitchen, args: RateRecipe) -> Change:
    """Rates a recipe, marks it as a favourite or keeps a note on it. The planner prefers
    well-rated and favourite recipes."""
    recipe = lookup.recipe(kitchen, args.recipe_id)
    opinion = replace(kitchen.opinion(recipe.id), **args.given("rating", "favorite", "note"))
    if args.rating:
        summary = f"Rated {recipe.name} {args.rating} out of 5"
    elif args.favorite is not None:
        summary = f"{'Added' if args.favorite else 'Removed'} {recipe.name} as a favourite"
    else:
        summary = f"Changed the note on {recipe.name}"
    result = {"rating": opinion.rating, "favorite": opinion.favorite, "note": opinion.note}
    after = with_opinion(kitchen, recipe, opinion)
    return Change(after, summary, {"id": recipe.id, "name": recipe.name, **result})


def with_opinion(kitchen: Kitchen, recipe: Recipe, opinion: Opinion) -> Kitchen:
    kept = {} if opinion == Opinion() else {recipe.id: opinion}
    return kitchen.changed(opinions=kitchen.home.opinions.edit(kept, drop=[recipe.id]))


class SuggestSubstitutions(Paged):
    ingredient: FoodName
    recipe_id: Name | None = Field(
        None, description="The recipe it is in, for the right amounts and swaps that suit the dish."
    )


@reads()
def suggest_substitutions(kitchen: Kitchen, args: SuggestSubstitutions) -> Result:
    """Suggests what can stand in for an ingredient that is missing or avoided: what is in the
    pantry first, and never against the diet. `costChange` is in the value of the food used, not
    whole packs. Apply one with the `swap` of update-meal, which returns the new bill."""
    recipe = lookup.recipe(kitchen, args.recipe_id) if args.recipe_id else None
    if recipe:
        use = lookup.ingredient(kitchen, recipe, args.ingredient)
    else:
        use = reference_use(lookup.food(kitchen, args.ingredient))

    def shape(suggestion: Suggestion) -> Result:
        return {
            "name": suggestion.food.name,
            "amount": kitchen.said(suggestion.quantity) if suggestion.quantity else None,
            "inPantry": suggestion.in_pantry,
            "costChange": major(suggestion.cost_change),
            "note": suggestion.note,
        }

    replaces = f"{kitchen.said(use.quantity)} {use.name}" if use.quantity else use.name
    found = suggestions(kitchen, use, recipe)
    return paged("substitutions", found, shape, args, {"insteadOf": replaces})
