"""A household, the catalogue and the time of day: all that any rule needs to know."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from pantrypilot.domain.catalog import Catalog, household_foods
from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.diet import DietCheck, diet_check
from pantrypilot.domain.facts import FactFinder, fact_finder
from pantrypilot.domain.food import Foods
from pantrypilot.domain.household import Actor, Household, Meal, Opinion, Settings, Slot
from pantrypilot.domain.money import money, smallest_coin
from pantrypilot.domain.quantity import Quantity, said
from pantrypilot.domain.recipe import Recipe, WrittenRecipe

P = ParamSpec("P")
R = TypeVar("R")

_NO_OPINION = Opinion()


@dataclass(frozen=True, eq=False)
class Kitchen:
    home: Household
    catalog: Catalog
    #: Local time.
    now: datetime
    #: Who is at work in it.
    actor: Actor = "human"
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def changed(self, **parts: Any) -> "Kitchen":
        """The same kitchen with some parts of the household replaced."""
        return replace(self, home=replace(self.home, **parts))

    def entered_by(self, actor: Actor, now: datetime) -> "Kitchen":
        """The same kitchen a moment later. What was derived from it still holds."""
        entered = copy(self)
        vars(entered).update(actor=actor, now=now)
        return entered

    @property
    def settings(self) -> Settings:
        return self.home.settings

    @cached_property
    def today(self) -> date:
        return self.now.date()

    @cached_property
    def this_week(self) -> Week:
        return self.week_of(self.today)

    def week_of(self, day: date) -> Week:
        return Week.around(day, self.settings.week_start)

    def anchor(self, week: Week) -> date:
        """The day to pin a week's cart line or extra to: the one nearest today."""
        return min(max(self.today, week.first), week.last)

    def money(self, cents: float) -> str:
        return money(cents, self.settings.currency)

    def said(self, quantity: Quantity) -> str:
        """An amount as a cook would write it, in the household's units."""
        return said(quantity, self.settings.units)

    @property
    def price_factor(self) -> float | None:
        return self.settings.price_factor or (1 if self.settings.currency == "USD" else None)

    @cached_property
    def foods(self) -> Foods:
        coin = smallest_coin(self.settings.currency)
        return household_foods(self.catalog.foods, self.home.products, self.price_factor, coin)

    @cached_property
    def facts(self) -> FactFinder:
        return fact_finder(self.foods)

    @cached_property
    def diet(self) -> DietCheck:
        return diet_check(self.home.diet, self.foods)

    def recipe(self, recipe_id: str | None) -> Recipe | None:
        """A household's edit of a built-in recipe takes its place."""
        key = recipe_id or ""
        return self.home.recipes.get(key) or self.catalog.recipes.get(key)

    def text(self, recipe: Recipe) -> WrittenRecipe:
        return self.home.texts.get(recipe.id) or self.catalog.texts[recipe.id]

    @cached_property
    def recipes(self) -> list[Recipe]:
        """All that are not hidden, in an order that does not depend on how they were stored."""
        every = {**self.catalog.recipes, **{r.id: r for r in self.home.recipes.records()}}
        hidden = {key for key, opinion in self.opinions.items() if opinion.hidden}
        return [every[key] for key in sorted(every.keys() - hidden)]

    @cached_property
    def opinions(self) -> dict[str, Opinion]:
        pages = self.home.opinions.pages.values()
        return {key: entry[0] for page in pages for key, entry in page.items()}

    def opinion(self, recipe_id: str) -> Opinion:
        return self.opinions.get(recipe_id, _NO_OPINION)

    def meal(self, slot: Slot) -> Meal | None:
        return self.home.plan.get(slot.key)

    def meals(self, first: date, last: date = date.max - DAY) -> list[Meal]:
        """What is in the slots from one day to another, in the order it is eaten."""
        months = self.home.plan.records(str(first)[:7], str(last)[:7])
        found = [meal for meal in months if first <= meal.slot.date <= last]
        return sorted(found, key=lambda meal: meal.slot.order)


def derived(rule: Callable[Concatenate[Kitchen, P], R]) -> Callable[Concatenate[Kitchen, P], R]:
    """Works a thing out once for each kitchen. A kitchen never changes, so it cannot go stale."""

    @wraps(rule)
    def remembered(kitchen: Kitchen, /, *args: P.args, **kwargs: P.kwargs) -> R:
        key = (rule, args, *kwargs.items())
        if key not in kitchen._derived:
            kitchen._derived[key] = rule(kitchen, *args, **kwargs)
        result: R = kitchen._derived[key]
        return result

    return remembered
