"""Saving, importing and deleting recipes."""

from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field, InstanceOf

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, writes
from pantrypilot.app.actions.recipes import with_opinion
from pantrypilot.app.arguments import (
    LINES,
    NUMERIC,
    Arguments,
    MealNames,
    Name,
    Names,
    RecipeId,
    Servings,
    TextLine,
)
from pantrypilot.app.explain import quoted
from pantrypilot.app.library import Arrivals, indexed, namesakes, shelve, with_past_kept
from pantrypilot.app.results import conflicts_result, slot_result, when
from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Opinion
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import replan
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.domain.table import new_id
from pantrypilot.domain.words import counted

Step = Annotated[str, Field(max_length=limits.STEP_CHARS), AfterValidator(str.strip)]


class SaveRecipe(Arguments):
    name: Name = Field(description="The recipe's title.")
    ingredients: Annotated[
        tuple[TextLine, ...], Field(min_length=1, max_length=limits.INGREDIENTS), LINES
    ] = Field(description='Lines as a cook writes them: "2 cups rice", "1 onion, chopped".')
    servings: Servings | None = Field(None, description="How many it serves; 4 if never given.")
    minutes: Annotated[int, Field(ge=1, le=100_000), NUMERIC] | None = Field(
        None, description="From start to table."
    )
    steps: Annotated[tuple[Step, ...], Field(max_length=limits.STEPS), LINES] = Field(
        (), description="The method, one step an entry."
    )
    tags: Names = Field((), description="Its cuisine first. Diet tags are worked out, not given.")
    meals: MealNames = Field(("dinner",), description="Where it may be planned. Empty for a side.")
    source: TextLine = Field("", description="Where it comes from: a link or a book.")
    recipe_id: Name | None = Field(None, description="The recipe to edit. Leave out for a new one.")


@writes()
def save_recipe(kitchen: Kitchen, args: SaveRecipe) -> Change:
    """Saves a recipe of the household's own, or edits one. Cost, nutrition and diet are worked out
    from its ingredients. Link those in `unrecognised` with the aliases of save-product; until
    then it is not planned under any diet restriction."""
    old = lookup.recipe(kitchen, args.recipe_id) if args.recipe_id else None
    stated = args.given(
        "name", "ingredients", "servings", "minutes", "steps", "tags", "meals", "source"
    )
    text = replace(kitchen.text(old), **stated) if old else WrittenRecipe(**stated)
    for twin in [] if old else namesakes(kitchen, text.name):
        if kitchen.text(twin) == text:
            old = twin
    recipe = indexed(kitchen, old.id if old else new_id(), text)
    if not recipe.uses:
        raise Refusal('ingredients has only headings; add a line such as "2 cups rice".')
    after = kitchen
    if not old or text != kitchen.text(old):
        after = shelve(with_past_kept(kitchen, recipe.id) if old else kitchen, {recipe: text})
    ahead = [m for m in after.meals(after.today) if m.recipe_id == recipe.id and not m.served]
    after = replan(after, [replace(meal, name=recipe.name) for meal in ahead]).kitchen
    result = {
        "id": recipe.id,
        "name": recipe.name,
        "unrecognised": list(after.facts(recipe).unrecognised),
        **when(conflicts=[c for c in conflicts_result(after) if c["recipeId"] == recipe.id]),
    }
    return Change(after, f"{'Edited' if old else 'Saved'} the recipe {recipe.name}", result)


class ImportRecipes(Arguments):
    text: str = Field(
        min_length=1,
        max_length=limits.TEXT_BYTES,
        description="A page's HTML, schema.org JSON, Cooklang or a pasted recipe. Not a link.",
    )


@writes()
def import_recipes(kitchen: Kitchen, args: ImportRecipes) -> Change:
    """Imports the recipes in a text, as one step. It cannot fetch a link: pass the page's content.
    Duplicates and broken entries are skipped and named."""
    from pantrypilot.formats.importing import read_text

    arrivals = Arrivals(kitchen)
    for entry in read_text(args.text):
        arrivals.take(entry)
    return _imported(kitchen, arrivals)


class FinishImport(Arguments):
    arrivals: InstanceOf[Arrivals]


@writes(page=None)
def finish_import(kitchen: Kitchen, args: FinishImport) -> Change:
    """Keeps the recipes of an import that the page has read and previewed."""
    return _imported(kitchen, args.arrivals.caught_up(kitchen))


def _imported(kitchen: Kitchen, arrivals: Arrivals) -> Change:
    recipes = list(arrivals.recipes)
    unrecognised = {use.item for recipe in recipes for use in recipe.uses if use.food is None}
    result = {
        "imported": [{"id": recipe.id, "name": recipe.name} for recipe in recipes],
        "skipped": [{"name": name, "reason": reason} for name, reason in arrivals.skipped],
        **when(unrecognisedIngredients=len(unrecognised)),
    }
    what = recipes[0].name if len(recipes) == 1 else counted(len(recipes), "recipe")
    return Change(shelve(kitchen, arrivals.recipes), f"Imported {what}", result)


class DeleteRecipe(Arguments):
    recipe_id: RecipeId
    restore: bool = Field(False, description="Brings back a hidden built-in recipe, by its id.")


@writes(consequential=True)
def delete_recipe(kitchen: Kitchen, args: DeleteRecipe) -> Change:
    """Deletes one of the household's recipes, or hides a built-in one, and takes it out of the
    meals still to come. Past weeks keep it."""
    recipe = lookup.recipe(kitchen, args.recipe_id)
    built_in, opinion = recipe.id in kitchen.catalog.recipes, kitchen.opinion(recipe.id)
    named = {"id": recipe.id, "name": recipe.name}
    if args.restore:
        if not opinion.hidden:
            raise Refusal(f"{quoted(recipe.name)} is not hidden; leave out restore to delete it.")
        after = with_opinion(kitchen, recipe, replace(opinion, hidden=False))
        return Change(after, f"Brought back the recipe {recipe.name}", named | {"hidden": False})
    planned = [m for m in kitchen.meals(kitchen.today) if m.recipe_id == recipe.id and not m.served]
    after = replan(with_past_kept(kitchen, recipe.id), clear=[m.slot for m in planned]).kitchen
    after = with_opinion(after, recipe, replace(opinion, hidden=True) if built_in else Opinion())
    home = after.home
    after = after.changed(
        texts=home.texts.edit(drop=[recipe.id]), recipes=home.recipes.edit(drop=[recipe.id])
    )
    result = named | {"hidden": built_in, "removedFromPlan": list(map(slot_result, planned))}
    summary = f"{'Hid' if built_in else 'Deleted'} the recipe {recipe.name}"
    unplanned = f", and its {counted(len(planned), 'planned meal')}" if planned else ""
    return Change(after, summary + unplanned, result)
