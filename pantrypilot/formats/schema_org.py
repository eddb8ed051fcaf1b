"""Recipes written as schema.org JSON, which other apps read and PantryPilot reads back exactly."""

import json
from collections.abc import Iterable

from pantrypilot.domain.recipe import WrittenRecipe

#: Tells the importer that the fields need no tidying and that the meals are not to be guessed.
PUBLISHER = {"@type": "Organization", "name": "PantryPilot"}


def write_recipes(recipes: Iterable[WrittenRecipe]) -> str:
    return json.dumps([_node(recipe) for recipe in recipes], ensure_ascii=False, indent=1) + "\n"


def _node(recipe: WrittenRecipe) -> dict[str, object]:
    is_link = recipe.source.startswith(("http://", "https://"))
    node = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.name,
        "recipeYield": recipe.servings,
        "totalTime": None if recipe.minutes is None else f"PT{recipe.minutes}M",
        "recipeCategory": recipe.meals,
        "keywords": recipe.tags,
        "recipeIngredient": recipe.ingredients,
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in recipe.steps],
        "url" if is_link else "creditText": recipe.source,
        "sdPublisher": PUBLISHER,
    }
    return {key: value for key, value in node.items() if value not in (None, "", (), [])}
