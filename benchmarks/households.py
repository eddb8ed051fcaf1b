"""Stored households to measure with: a usual one, and one at every limit. See docs/storage.md.

python -m benchmarks.households
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from pantrypilot.app.library import indexed
from pantrypilot.app.session import Session
from pantrypilot.app.storage.disk import CAPACITY_CHARS
from pantrypilot.catalog.files import read_catalog
from pantrypilot.domain import limits
from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.household import Bought, Lot, Meal, Opinion, Order, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import serving_of
from pantrypilot.domain.recipe import MEALTIMES, Mealtime, WrittenRecipe
from pantrypilot.formats.importing import read_text

if TYPE_CHECKING:
    from playwright.sync_api import Page

DATA = Path(__file__).parents[2] / "shared" / "data"

_LINES_AN_ORDER = 45


def usual(today: date, catalog: Catalog | None = None) -> dict[str, str]:
    """30 own recipes, 60 lots, half a year of dinners and orders, and this week planned."""
    return _stored(today, catalog, recipes=30, lots=60, days=182, mealtimes=("dinner",))


def largest(today: date, catalog: Catalog | None = None) -> dict[str, str]:
    """2,000 own recipes, 1,000 lots, five years of three meals a day, and this week planned."""
    return _stored(today, catalog, limits.RECIPES, limits.LOTS, 5 * 365 + 1, MEALTIMES)


def move_in(page: "Page", url: str, stored: dict[str, str]) -> None:
    """Opens the site in a browser that already holds this household."""
    page.goto(f"{url}licences.txt")
    page.evaluate(
        "(text) => void Object.assign(localStorage, JSON.parse(text))", json.dumps(stored)
    )
    page.goto(url)


def _stored(
    today: date,
    catalog: Catalog | None,
    recipes: int,
    lots: int,
    days: int,
    mealtimes: tuple[Mealtime, ...],
) -> dict[str, str]:
    storage: dict[str, str] = {}
    chance = random.Random(recipes)
    session = Session(storage, catalog or read_catalog(), lambda: datetime.combine(today, time(9)))
    for dollars in range(limits.ACTIVITY_ENTRIES - limits.UNDO_STEPS):
        session.dispatch("set-weekly-budget", {"amount": 600 - dollars}, "human")
    kitchen = session.kitchen
    kitchen = kitchen.changed(settings=replace(kitchen.settings, meals=mealtimes, welcomed=True))
    kitchen = _with_recipes(kitchen, recipes, chance)
    kitchen = _with_lots(kitchen, lots, chance)
    kitchen = _with_meals(kitchen, days, chance)
    kitchen = _with_orders(kitchen, days, chance)
    session.store.commit(kitchen.home, "human", "Moved in")
    _make_history(session, chance)
    return storage


def _id(chance: random.Random) -> str:
    return chance.randbytes(5).hex()


def _with_recipes(kitchen: Kitchen, count: int, chance: random.Random) -> Kitchen:
    written = _real_recipes() if DATA.is_dir() else _generated_recipes(kitchen.catalog, chance)
    read = [(text, indexed(kitchen, "", text)) for text in islice(written, count)]
    texts, index = {}, {}
    # Copies seldom share a chunk, so they compress no better than different recipes would.
    for number, (text, recipe) in enumerate(islice(cycle(read), count)):
        key, name = _id(chance), f"{text.name} no. {number + 1}"
        texts[key], index[key] = replace(text, name=name), replace(recipe, id=key, name=name)
    opinions = {key: Opinion(chance.randint(1, 5)) for key in list(texts)[::4]}
    home = kitchen.home
    return kitchen.changed(
        texts=home.texts.edit(texts),
        recipes=home.recipes.edit(index),
        opinions=home.opinions.edit(opinions),
    )


def _real_recipes() -> Iterator[WrittenRecipe]:
    """By turns from a recipe site, and as a home cook typed it."""
    typed = (DATA / "public_domain_recipes.jsonl").read_text("utf-8").splitlines()
    pages = sorted((DATA / "recipe_pages").glob("*.html"))
    for line, page in zip(typed, pages, strict=False):
        row = json.loads(line)
        if row["ingredients"]:
            yield WrittenRecipe(
                row["title"],
                tuple(row["ingredients"]),
                tuple(row["steps"]),
                4,
                40,
                tuple(row["tags"]),
            )
        entries = read_text(page.read_text("utf-8"))
        yield from islice((entry for entry in entries if isinstance(entry, WrittenRecipe)), 1)


def _generated_recipes(catalog: Catalog, chance: random.Random) -> Iterator[WrittenRecipe]:
    """Lines and steps of the built-in recipes, drawn at random."""
    texts = list(catalog.texts.values())
    lines = [line for text in texts for line in text.ingredients]
    steps = [step for text in texts for step in text.steps]
    for text in islice(cycle(texts), 800):
        yield replace(
            text, ingredients=tuple(chance.sample(lines, 12)), steps=tuple(chance.sample(steps, 8))
        )


def _with_lots(kitchen: Kitchen, count: int, chance: random.Random) -> Kitchen:
    foods = [food for food in kitchen.foods.values() if food.bought]
    lots = []
    for food in chance.choices(foods, k=count - len(kitchen.home.pantry)):
        picked = kitchen.today - chance.randrange(min(food.keeps_days or 90, 90)) * DAY
        lot = Lot(_id(chance), food.id, food.pack, picked=picked)
        expires = picked + food.keeps_days * DAY if food.keeps_days else None
        week = kitchen.week_of(picked).first
        lots.append(replace(lot, expires=expires, estimated=bool(expires), bought_for=week))
    return kitchen.changed(pantry=kitchen.home.pantry.edit({lot.id: lot for lot in lots}))


def _with_meals(kitchen: Kitchen, days: int, chance: random.Random) -> Kitchen:
    """Cooked up to yesterday, and planned for the week from today."""
    own, built_in = kitchen.home.recipes.records(), list(kitchen.catalog.recipes.values())
    meals = {}
    for ahead in range(-days, 7):
        for mealtime in kitchen.settings.meals:
            recipe = chance.choice(own + built_in if ahead < 0 else built_in)
            slot = Slot(kitchen.today + ahead * DAY, mealtime)
            meal = Meal(_id(chance), slot, recipe.id, recipe.name, kitchen.settings.servings)
            if ahead < 0:
                meal = replace(meal, status="cooked", served=serving_of(kitchen, meal))
            meals[slot.key] = meal
    return kitchen.changed(plan=kitchen.home.plan.edit(meals))


def _with_orders(kitchen: Kitchen, days: int, chance: random.Random) -> Kitchen:
    foods = [food for food in kitchen.foods.values() if food.bought]
    orders = {}
    for ago in range(7, days + 1, 7):
        day = kitchen.today - ago * DAY
        lines = [
            Bought(_id(chance), x.name, 1, x.price) for x in chance.sample(foods, _LINES_AN_ORDER)
        ]
        order = Order(_id(chance), day, day, tuple(lines), chance.randrange(6_000, 20_000))
        orders[order.key] = order
    return kitchen.changed(orders=kitchen.home.orders.edit(orders))


def _make_history(session: Session, chance: random.Random) -> None:
    """50 undo steps that edit recipes, lots and meals by turns."""
    store = session.store
    edits = [
        ("texts", "Edited a recipe", lambda text: replace(text, source=_id(chance))),
        ("pantry", "Froze a lot", lambda lot: replace(lot, frozen=not lot.frozen)),
        ("plan", "Changed a meal", lambda meal: replace(meal, servings=meal.servings + 1)),
    ]
    keys = {name: list(getattr(store.home, name)) for name, _, _ in edits}
    for name, summary, edited in islice(cycle(edits), limits.UNDO_STEPS):
        table, key = getattr(store.home, name), chance.choice(keys[name])
        changed = {name: table.edit({key: edited(table[key])})}
        store.commit(replace(store.home, **changed), "human", summary)


def sizes(storage: dict[str, str]) -> Counter[str]:
    """Characters of keys and values, by what they are for."""
    root = json.loads(storage["pantrypilot:root"])
    purpose = {key: part.partition("/")[0] for part, key in root["parts"].items()}
    purpose |= dict.fromkeys(root["log"], "activity")
    found: Counter[str] = Counter()
    for key, text in storage.items():
        other = "undo" if ":chunk:" in key else key.split(":")[1]
        found[purpose.get(key.rpartition(":")[2], other)] += len(key) + len(text)
    return found


def main() -> None:
    print("Recipes:", "from the reference data" if DATA.is_dir() else "generated")
    for build in (usual, largest):
        found = sizes(build(date(2027, 1, 4)))
        print(f"\n{build.__name__}: {found.total():,} of {CAPACITY_CHARS:,} characters")
        for name, chars in found.most_common():
            print(f"  {name:10} {chars:>10,}")


if __name__ == "__main__":
    main()
