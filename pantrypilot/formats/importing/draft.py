"""What every reader gathers, and the one place where that becomes a recipe or is skipped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pantrypilot.domain import limits
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.labels import meals_of, tags_of
from pantrypilot.formats.importing.numbers import minutes_in, servings_in

UNTITLED = "Untitled recipe"
NO_INGREDIENTS = "It lists no ingredients."

# Terminal colours, control codes, zero-width marks, and halves of a character.
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*+m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]"
)
_STEP_NUMBER = re.compile(r"(?:step ?\d{1,3}(?: ?[.):–-]|$)|\d{1,3}[.)](?= |$)) ?", re.I)


@dataclass(frozen=True)
class Skipped:
    """An entry that could not be imported."""

    name: str
    #: One sentence.
    reason: str


@dataclass(frozen=True)
class Draft:
    """A recipe's fields, in the words of its source."""

    name: str
    ingredients: Sequence[str]
    steps: Sequence[str] = ()
    servings: str = ""
    total_time: str = ""
    #: Preparing, cooking and waiting, which are added up where no total is given.
    part_times: Sequence[str] = ()
    #: Courses, and the folders or tags that the household filed it under.
    categories: Sequence[str] = ()
    cuisines: Sequence[str] = ()
    #: A site's search terms: a hint at the meal, but too noisy for tags.
    keywords: Sequence[str] = ()
    source: str = ""

    def finish(self) -> WrittenRecipe | Skipped:
        name = one_line(self.name) or UNTITLED
        ingredients = tuple(filter(None, map(one_line, self.ingredients)))
        if all(line.endswith(":") for line in ingredients):
            return skipped(name, NO_INGREDIENTS)
        minutes = minutes_in(self.total_time) or sum(map(minutes_in, self.part_times))
        recipe = WrittenRecipe(
            name=name,
            ingredients=ingredients,
            steps=tuple(filter(None, map(_unnumbered, self.steps))),
            servings=servings_in(self.servings),
            minutes=minutes or None,
            tags=tags_of(map(one_line, [*self.cuisines, *self.categories])),
            meals=meals_of(name[: limits.NAME_CHARS], self.categories, self.keywords, ingredients),
            source=one_line(self.source),
        )
        return within_limits(recipe)


def within_limits(recipe: WrittenRecipe) -> WrittenRecipe | Skipped:
    longest_line = max(map(len, recipe.ingredients), default=0)
    longest_step = max(map(len, recipe.steps), default=0)
    for size, limit, what in (
        (len(recipe.name), limits.NAME_CHARS, "characters in its name"),
        (len(recipe.ingredients), limits.INGREDIENTS, "ingredient lines"),
        (len(recipe.steps), limits.STEPS, "steps"),
        (recipe.servings or 0, limits.SERVINGS, "servings"),
        (longest_line, limits.LINE_CHARS, "characters in one ingredient line"),
        (longest_step, limits.STEP_CHARS, "characters in one step"),
        (len(recipe.source), limits.LINE_CHARS, "characters in its source"),
    ):
        if size > limit:
            return skipped(recipe.name, f"It has {size:,} {what}, and the most is {limit:,}.")
    return recipe


def skipped(name: str, reason: str) -> Skipped:
    shown = one_line(name[: limits.NAME_CHARS])
    return Skipped(shown + "…" if len(name) > limits.NAME_CHARS else shown, reason)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def heading(text: str) -> str:
    """A heading as a recipe holds it: a line that ends in a colon. Empty for no text."""
    title = text.strip().rstrip(": ")
    return title and f"{title}:"


def _unnumbered(step: str) -> str:
    """The page numbers the steps itself."""
    line = one_line(step)
    number = _STEP_NUMBER.match(line)
    return line[number.end() :] if number else line
