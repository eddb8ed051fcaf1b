"""The household's own recipes: indexing them, shelving them, and sparing past weeks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.meals import serving_of
from pantrypilot.domain.recipe import Recipe, WrittenRecipe
from pantrypilot.domain.search import all_facts
from pantrypilot.domain.table import new_id
from pantrypilot.domain.words import phrase, words

if TYPE_CHECKING:
    from pantrypilot.formats.importing import Skipped


def indexed(kitchen: Kitchen, recipe_id: str, text: WrittenRecipe) -> Recipe:
    from pantrypilot.formats.matching import uses_of

    return Recipe.of(recipe_id, text, uses_of(text.ingredients, kitchen.foods))


def shelve(kitchen: Kitchen, written: Mapping[Recipe, WrittenRecipe]) -> Kitchen:
    """Adds recipes, or replaces those with the same ids."""
    texts = kitchen.home.texts.edit({recipe.id: text for recipe, text in written.items()})
    recipes = kitchen.home.recipes.edit({recipe.id: recipe for recipe in written})
    if len(recipes) > limits.RECIPES:
        raise Refusal(
            f"That would make {len(recipes):,} recipes of your own, and the most is "
            f"{limits.RECIPES:,}; delete some first, or add fewer."
        )
    return kitchen.changed(texts=texts, recipes=recipes)


def with_past_kept(kitchen: Kitchen, recipe_id: str) -> Kitchen:
    """Before a recipe changes, the meals already eaten keep their nutrition and cost."""
    kept = {
        meal.slot.key: replace(meal, served=serving_of(kitchen, meal))
        for meal in kitchen.meals(date.min)
        if meal.recipe_id == recipe_id and meal.slot.date < kitchen.today
    }
    return kitchen.changed(plan=kitchen.home.plan.edit(kept))


def reread(kitchen: Kitchen, new_names: Iterable[str]) -> Kitchen:
    """Indexes again the recipes in which a food's new name might be recognised."""
    wanted = [set(words(name)) for name in new_names]
    recipes = kitchen.home.recipes.records() if wanted else []
    written = {use.name for recipe in recipes for use in recipe.uses}
    hits = {name for name in written if any(w.issubset(phrase(name).split()) for w in wanted)}
    index = {
        recipe.id: indexed(kitchen, recipe.id, kitchen.text(recipe))
        for recipe in recipes
        if any(use.name in hits for use in recipe.uses)
    }
    return kitchen.changed(recipes=kitchen.home.recipes.edit(index))


@derived
def by_name(kitchen: Kitchen) -> dict[str, list[Recipe]]:
    found = defaultdict(list)
    for recipe in kitchen.recipes:
        found[phrase(recipe.name) or recipe.name].append(recipe)
    return dict(found)


def namesakes(kitchen: Kitchen, name: str) -> list[Recipe]:
    return by_name(kitchen).get(phrase(name) or name, [])


class Arrivals:
    """An import under way. It takes one entry at a time, so that a page can show progress."""

    def __init__(self, kitchen: Kitchen) -> None:
        self.kitchen = kitchen
        self.recipes: dict[Recipe, WrittenRecipe] = {}
        #: Names, each with its reason.
        self.skipped: list[tuple[str, str]] = []
        self._seen: dict[str, list[WrittenRecipe]] = defaultdict(list)

    def take(self, entry: "WrittenRecipe | Skipped") -> None:
        if isinstance(entry, WrittenRecipe):
            self._add(entry, None)
        else:
            self.skipped.append((entry.name, entry.reason))

    def _add(self, text: WrittenRecipe, index: Recipe | None) -> None:
        seen = self._seen[phrase(text.name)]
        known = [self.kitchen.text(recipe) for recipe in namesakes(self.kitchen, text.name)]
        if any(_same_recipe(text, other) for other in known + seen):
            self.skipped.append((text.name, "It is already among your recipes."))
        elif len(self.recipes) >= limits.RECIPES:
            raise Refusal(f"That holds more than {limits.RECIPES:,} recipes, which is the most.")
        else:
            seen.append(text)
            self.recipes[index or indexed(self.kitchen, new_id(), text)] = text

    def caught_up(self, kitchen: Kitchen) -> "Arrivals":
        """The same import, against a household that may have changed since it was previewed."""
        fresh = Arrivals(kitchen)
        fresh.skipped = list(self.skipped)
        for recipe, text in self.recipes.items():
            fresh._add(text, recipe if kitchen.foods is self.kitchen.foods else None)
        return fresh


def _same_recipe(one: WrittenRecipe, other: WrittenRecipe) -> bool:
    """Of two with one name. The same page is the same recipe, even after it has been edited."""
    same_page = one.source.startswith("http") and one.source == other.source
    return same_page or one.ingredients == other.ingredients


class Unrecognised(NamedTuple):
    name: str
    recipes: list[Recipe]
    #: How many recipes have no other unrecognised ingredient.
    unlocks: int


@derived
def review_queue(kitchen: Kitchen) -> list[Unrecognised]:
    """Ingredients waiting to be linked to a food, those that unlock the most recipes first."""
    waiting = defaultdict(list)
    names: dict[str, str] = {}
    for facts in all_facts(kitchen):
        for key, name in {phrase(name): name for name in facts.unrecognised}.items():
            names.setdefault(key, name)
            waiting[key].append(facts)
    queue = [
        Unrecognised(
            names[key], [f.recipe for f in found], sum(len(f.unrecognised) == 1 for f in found)
        )
        for key, found in waiting.items()
        if key
    ]
    return sorted(queue, key=lambda entry: (-entry.unlocks, -len(entry.recipes), entry.name))
