"""Small kitchens, written out or drawn from a seed, that brute force can plan for."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from random import Random

from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.food import Food, Foods, Nutrients
from pantrypilot.domain.household import (
    CartLine,
    Extra,
    Household,
    Lot,
    Opinion,
    Order,
    Settings,
    Skip,
    Slot,
)
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import restock
from pantrypilot.domain.plan import new_meal, replan
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import PARTS, Recipe, Use
from pantrypilot.domain.shopping import budget

NOW = datetime(2027, 1, 4, 9)
MONDAY = NOW.date()


def grams(amount):
    return Quantity(Fraction(amount), "gram")


def food(name, price, aisle="grains", keeps=365, protein=1, contains=()):
    """Every pack is 300 g."""
    known = {"contains": contains, "nutrients": Nutrients(protein=protein), "keeps_days": keeps}
    return Food(name, name, aisle, pack=grams(300), price=price, **known)


FOODS = Foods(
    [
        food("rice", 200),
        food("pasta", 150),
        food("beans", 110, protein=8),
        food("cumin", 330),
        food("spinach", 300, "produce", keeps=5),
        food("coriander", 120, "produce", keeps=7),
        food("chicken", 500, "meat", keeps=2, protein=20, contains=("meat",)),
        food("cod", 450, "seafood", keeps=2, protein=18, contains=("fish",)),
        food("truffle", None),
    ]
)
PRICED = [key for key in FOODS if FOODS[key].price]


def recipe(name, meals=("dinner",), cuisine=None, minutes=30, **amounts):
    """Serves two. Amounts are grams, 0 is "to taste", and a name of no food is unrecognised."""
    uses = tuple(
        Use(n, key, key if key in FOODS else None, amount * PARTS, "gram" if amount else None)
        for n, (key, amount) in enumerate(amounts.items())
    )
    return Recipe(name, name, 2, minutes, (cuisine or name,), meals, uses)


def kitchen_of(*recipes, lots=(), **settings):
    catalog = Catalog(FOODS, {}, {r.id: r for r in recipes}, {})
    return restock(Kitchen(Household(Settings(**settings)), catalog, NOW), lots)


def day(number):
    return MONDAY + number * DAY


def dinners(*days):
    return tuple(Slot(day(number)) for number in days)


def lot(name, amount=None, expires=None):
    quantity = None if amount is None else grams(amount)
    return Lot(
        f"{name}{expires}", name, quantity, expires=None if expires is None else day(expires)
    )


def cooking(kitchen, slots, names, servings=2):
    pairs = zip(slots, names, strict=True)
    meals = [new_meal(slot, kitchen.recipe(name), servings) for slot, name in pairs if name]
    return replan(kitchen, meals).kitchen


def thinking(kitchen, name, **opinion):
    return kitchen.changed(opinions=kitchen.home.opinions.edit({name: Opinion(**opinion)}))


def bill(kitchen):
    return budget(kitchen, kitchen.this_week).cost


def lived_in(seed):
    """A kitchen part-way through its week, with a bit of everything, and three empty slots."""
    dice = Random(seed)

    def some(most):
        return dice.sample(PRICED, dice.randint(0, most))

    def amount():
        return dice.choice((0, 50, 100, 100, 150, 200, 300, 450))

    suits = [("dinner",), ("dinner",), ("lunch",), ("lunch", "dinner")]
    recipes = [
        recipe(f"dish{n}", dice.choice(suits), **{f: amount() for f in dice.sample(PRICED, 3)})
        for n in range(6)
    ]
    lots = [
        replace(lot(f, amount() or None, dice.choice((None, *range(-1, 9)))), id=f"lot{n}")
        for n, f in enumerate(some(5) + some(3))
    ]
    kitchen = kitchen_of(*recipes, lots=lots)
    today = dice.choice((0, 0, 2))
    kitchen = replace(kitchen, now=NOW + today * DAY)
    ahead = [Slot(day(n), meal) for n in range(today, 7) for meal in ("lunch", "dinner")]
    *slots, kept = dice.sample(ahead, 4)
    for slot in (kept, Slot(day(today - 1)), Slot(day(8))):
        if dice.random() < 0.5:
            kitchen = cooking(kitchen, [slot], [dice.choice(recipes).id], dice.randint(1, 3))
    home = kitchen.home
    cart = {f: CartLine(f, day(today), f, f, dice.randint(1, 2), MONDAY) for f in some(2)}
    extras = {f: Extra(f, day(today), f, f, dice.choice((None, grams(100)))) for f in some(2)}
    order = Order("order", MONDAY, MONDAY, (), dice.choice((0, 700)))
    return kitchen.changed(
        cart=home.cart.edit(cart),
        extras=home.extras.edit(extras),
        skips=home.skips.edit({f: Skip(f, MONDAY, f) for f in some(1)}),
        orders=home.orders.edit({order.key: order}),
    ), tuple(sorted(slots, key=lambda slot: slot.order))
