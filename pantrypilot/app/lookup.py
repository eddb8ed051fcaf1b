"""From what a person or an agent calls a day, week, recipe or food, to the thing itself."""

import re
from collections.abc import Iterable
from datetime import date

from pantrypilot.app.explain import did_you_mean, quoted
from pantrypilot.app.library import namesakes
from pantrypilot.domain.dates import DAY, WEEKDAYS, Week
from pantrypilot.domain.diet import RESTRICTIONS
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import Meal, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import slot_text
from pantrypilot.domain.recipe import Recipe, Use
from pantrypilot.domain.search import computed_tag
from pantrypilot.domain.words import listed, mentions, phrase
from pantrypilot.formats.dates import read_date

_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_NEAR_WEEKS = {"last": -1, "previous": -1, "this": 0, "current": 0, "next": 1}


def day(kitchen: Kitchen, text: str, first: date | None = None) -> date:
    """A weekday is the one among the seven days from `first`, which is today unless given."""
    word = text.casefold().rstrip(".")
    if word in _NEAR_DAYS:
        return kitchen.today + _NEAR_DAYS[word] * DAY
    if ahead := re.fullmatch(r"in (\d{1,3}) (day|week)s?", word):
        return kitchen.today + int(ahead[1]) * (7 if ahead[2] == "week" else 1) * DAY
    which, _, weekday = word.rpartition(" ")
    for number, name in enumerate(WEEKDAYS):
        if len(weekday) >= 3 and name.startswith(weekday):
            if which in ("next", "last"):
                return _next_or_last(kitchen, text, number, _NEAR_WEEKS[which])
            if which in ("", "this", "on"):
                return _on_or_after(first or kitchen.today, number)
    if found := read_date(text, kitchen.today):
        return found
    raise Refusal(
        f"{quoted(text)} is not a day; use a date such as {kitchen.today}, today, tomorrow, "
        "yesterday or a weekday."
    )


def _on_or_after(first: date, weekday: int) -> date:
    return first + (weekday - first.weekday()) % 7 * DAY


def _next_or_last(kitchen: Kitchen, text: str, weekday: int, way: int) -> date:
    """To some, "next Friday" is the nearest one; to others, the one in next week."""
    nearest = _on_or_after(kitchen.today + (DAY if way > 0 else -7 * DAY), weekday)
    in_that_week = _on_or_after(kitchen.this_week.later(way).first, weekday)
    if nearest != in_that_week:
        raise Refusal(f"{quoted(text)} can be read two ways; write {nearest} or {in_that_week}.")
    return nearest


def week(kitchen: Kitchen, text: str | None) -> Week:
    word = re.sub(r"[ _-]?week$", "", (text or "this").casefold())
    if word in _NEAR_WEEKS:
        return kitchen.this_week.later(_NEAR_WEEKS[word])
    if word in _NEAR_DAYS:
        return kitchen.week_of(day(kitchen, word))
    if found := read_date(word, kitchen.today):
        return kitchen.week_of(found)
    raise Refusal(
        f"{quoted(text)} is not a week; use this, next, last or a date such as {kitchen.today}."
    )


def meal(kitchen: Kitchen, slot: Slot) -> Meal:
    if found := kitchen.meal(slot):
        return found
    others = [other.slot.mealtime for other in kitchen.meals(slot.date, slot.date)]
    instead = f"that day has {listed(list(others))}" if others else "get-meal-plan shows what is"
    raise Refusal(f"Nothing is planned for {slot_text(slot)} ({slot.date}); {instead}.")


def recipe(kitchen: Kitchen, text: str) -> Recipe:
    if found := kitchen.recipe(text) or kitchen.recipe(text.casefold()):
        return found
    named = namesakes(kitchen, text)
    named = [each for each in named if each.id in kitchen.home.recipes] or named
    if len(named) == 1:
        return named[0]
    if named:
        ids = listed([each.id for each in named], "or")
        raise Refusal(f"{len(named)} recipes are called {quoted(text)}; use the id {ids}.")
    names = (each.name for each in kitchen.recipes)
    hint = did_you_mean(text.replace("-", " "), names, "search the recipes")
    raise Refusal(f"No recipe is called {quoted(text)}; {hint}")


def known_food(kitchen: Kitchen, text: str) -> Food | None:
    if found := kitchen.foods.named(text):
        return found
    from pantrypilot.formats.matching import find_food

    return find_food(text, kitchen.foods)


def food(kitchen: Kitchen, text: str) -> Food:
    if found := known_food(kitchen, text):
        return found
    names = (each.name for each in kitchen.foods.values())
    hint = did_you_mean(text, names, "save it as a new product first")
    raise Refusal(f"No food is called {quoted(text)}; {hint}")


def diet_tags(texts: Iterable[str], otherwise: str) -> list[str]:
    tags = [computed_tag(text) or text for text in texts]
    if unknown := [tag for tag in tags if tag not in RESTRICTIONS]:
        allowed = listed(list(RESTRICTIONS), "or")
        raise Refusal(f"{quoted(unknown[0])} is not a diet; use {allowed}, or {otherwise}.")
    return tags


def avoidable(kitchen: Kitchen, term: str) -> str:
    """A term that rules some food out. A misspelt one would quietly rule out none."""
    if kitchen.diet.meant_by(term):
        return term
    raise Refusal(f"No food we know matches {quoted(term)}; check its spelling.")


def ingredient(kitchen: Kitchen, within: Recipe, text: str) -> Use:
    """A recipe's use of a food. "Chicken" will do, where it has only one kind."""
    named = known_food(kitchen, text)
    uses = sorted(within.uses, key=lambda use: use.role != "needed")
    exact = [u for u in uses if (named and u.food == named.id) or phrase(u.name) == phrase(text)]
    loose = [use for use in uses if mentions(use.name, text)]
    if exact or len({use.item for use in loose}) == 1:
        return (exact or loose)[0]
    has = listed(list(dict.fromkeys(use.name for use in loose or uses)), "or")
    raise Refusal(f"{quoted(text)} is not one ingredient of {within.name}; choose {has}.")
