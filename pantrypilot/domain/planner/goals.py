"""What each goal counts against a week, in points. The fewest points win."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from pantrypilot.domain.dates import DAY
from pantrypilot.domain.facts import Facts
from pantrypilot.domain.food import Food
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.meals import recipe_of
from pantrypilot.domain.planner.larder import PACK, Larder, Stock
from pantrypilot.domain.planner.ledger import Ledger, Supply
from pantrypilot.domain.planner.request import Goal, Menu
from pantrypilot.domain.planner.why import rescue_by
from pantrypilot.domain.search import liking
from pantrypilot.domain.stock import lots_by_food


class Weights(NamedTuple):
    """Points for a cent."""

    bill: int
    #: Left over in the perishable packs that are bought.
    left_over: int
    #: Of pantry food that expires unused.
    expired: int


WEIGHTS: dict[Goal, Weights] = {
    "cheapest": Weights(bill=1, left_over=0, expired=0),
    "leastWaste": Weights(bill=1, left_over=100, expired=100),
    "balanced": Weights(bill=2, left_over=1, expired=6),
}
# With `prioritize_expiring`, a cent rescued outweighs this many of anything else.
RESCUE_FIRST = 200
# Dearer than six in seven of the built-in packs, in US cents.
STAND_IN_PRICE = 700

# What a household of two would pay, in US cents, to be spared each of these.
DISLIKED = 6_000
EATEN_LATELY = 2_000
STALE_FISH = 1_500
SAME_MAIN = 350
SAME_SORT_OF_MAIN = 350
SAME_CUISINE = 200
# And for each step of `search.liking`.
LIKED = 350
LATELY_DAYS = 14


class Scoring(NamedTuple):
    #: Each dish's own points, whatever else is cooked.
    points: list[int]
    ledgers: list[Ledger]


def scoring(menu: Menu, larder: Larder, goal: Goal, prioritize_expiring: bool = False) -> Scoring:
    kitchen, weights = menu.kitchen, WEIGHTS[goal]
    if prioritize_expiring:
        weights = weights._replace(expired=RESCUE_FIRST * max(weights))
    # An unrecognised line is taken for a dear pack, half of which is left over.
    unknown = (weights.bill + weights.left_over // 2) * _stand_in(kitchen)
    points = [unknown * len(dish.facts.unrecognised) for dish in menu.dishes]
    scores = Scoring(points, [])
    for food_id, ledger in larder.till().items():
        food = kitchen.foods[food_id]
        price, left_over = _worth(kitchen, food), weights.left_over * food.perishable
        scores.ledgers.append(ledger._replace(points=price * (weights.bill + left_over)))
        if left_over:
            # A whole pack was charged as left over, so what is eaten of it is given back.
            supply = larder.supply(food, larder.stock(food))
            scores.ledgers.append(_by_value(ledger.needs, supply, price * left_over, -1))
    if weights.expired:
        _reward_rescues(scores, menu, larder, weights.expired)
    # The bill grows more slowly than the household, because packs are shared.
    scale = (kitchen.price_factor or 1) * (min(s.batch for s in menu.sittings) + 4) / 6
    if goal != "cheapest":
        stale = STALE_FISH * scale * max(weights.bill, weights.left_over)
        scores.ledgers.append(_fresh_fish(menu, larder, round(stale)))
    if goal == "balanced":
        _add_tastes(scores, menu, scale * weights.bill)
        scores.ledgers.extend(_variety(menu, scale * weights.bill))
    return scores


def _worth(kitchen: Kitchen, food: Food) -> int:
    """The price of a pack, for choosing. US prices rank foods where there are no local ones."""
    priced = food if kitchen.price_factor else kitchen.catalog.foods.get(food.id)
    return _stand_in(kitchen) if priced is None or priced.price is None else priced.price


def _stand_in(kitchen: Kitchen) -> int:
    return round(STAND_IN_PRICE * (kitchen.price_factor or 1))


def _by_value(needs: dict[int, int], supply: Supply, value: int, points: int) -> Ledger:
    """A ledger that charges for the very amount short, at so much a pack."""
    gaps = tuple([gap * value // PACK for gap in supply.gaps])
    valued = {dish: need * value // PACK for dish, need in needs.items()}
    return Ledger(valued, Supply(gaps, supply.reach), 1, points)


def _reward_rescues(scores: Scoring, menu: Menu, larder: Larder, weight: int) -> None:
    """A dish earns all it needs of a food at risk, and pays back what the lots cannot give."""
    kitchen = menu.kitchen
    last = rescue_by(kitchen, menu.week)
    for food_id in sorted(lots_by_food(kitchen).keys() & larder.needs.keys()):
        food = kitchen.foods[food_id]
        # Only a meal by the expiry itself rescues a lot. One with no amount stakes a pack.
        stock = [
            Stock(lot, amount if lot.quantity else PACK, lot.expires)
            for lot, amount, _ in larder.stock(food)
            if lot.expires and menu.start <= lot.expires <= last
        ]
        if not stock:
            continue
        value = _worth(kitchen, food) * weight
        ledger = _by_value(larder.needs[food_id], larder.supply(food, stock), value, 1)
        scores.ledgers.append(ledger)
        for dish, need in ledger.needs.items():
            scores.points[dish] -= need


def _fresh_fish(menu: Menu, larder: Larder, points: int) -> Ledger:
    """Fish from the week's shop is free to cook while it keeps, and charged for after that."""
    foods = [menu.kitchen.foods[food_id] for food_id in larder.needs]
    fish = [f for f in foods if f.aisle == "seafood" and f.perishable and not larder.stock(f)]
    keeps = min([food.keeps_days or 0 for food in fish], default=7)
    gaps = [-len(menu.days) if day <= keeps else 0 for day in range(7)]
    needs = {dish: 1 for food in fish for dish in larder.needs[food.id]}
    return Ledger(needs, Supply.by_day(gaps, menu.days), 1, points)


def _add_tastes(scores: Scoring, menu: Menu, scale: float) -> None:
    kitchen, week = menu.kitchen, menu.week
    around = kitchen.meals(week.first - LATELY_DAYS * DAY, week.last + LATELY_DAYS * DAY)
    lately = {meal.recipe_id for meal in around if meal.status != "skipped"}
    for dish, (facts, _) in enumerate(menu.dishes):
        disliked = (kitchen.opinion(facts.recipe.id).rating or 3) <= 2
        cents = DISLIKED if disliked else -LIKED * liking(kitchen, facts)
        scores.points[dish] += round(scale * (cents + EATEN_LATELY * (facts.recipe.id in lately)))


def _variety(menu: Menu, scale: float) -> Iterator[Ledger]:
    """Each trait may come up so often in seven meals. Past that, every repeat costs more."""
    kitchen = menu.kitchen
    kept = [kitchen.facts(recipe) for meal in menu.kept if (recipe := recipe_of(kitchen, meal))]
    sevens = -(-(len(kept) + len(menu.sittings)) // 7)
    traits: list[tuple[Callable[[Facts], Hashable], tuple[int, ...], int]] = [
        (lambda facts: facts.main, (1, 2), SAME_MAIN),
        (lambda facts: _sort_of_main(kitchen, facts), (2, 3), SAME_SORT_OF_MAIN),
        (lambda facts: facts.recipe.tags[:1], (1, 2), SAME_CUISINE),
    ]
    for trait, allowances, cents in traits:
        already = Counter(map(trait, kept))
        sharing: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for dish, (facts, _) in enumerate(menu.dishes):
            if shared := trait(facts):
                sharing[shared][dish] = 1
        for shared, needs in sharing.items():
            for allowed in allowances:
                spare = allowed * sevens - already[shared]
                if len(needs) > spare:
                    yield Ledger(needs, Supply.of(spare, menu.days), 1, round(cents * scale))


def _sort_of_main(kitchen: Kitchen, facts: Facts) -> str | None:
    """Thighs and breasts are both chicken."""
    return facts.main and next(iter(kitchen.foods[facts.main].groups), facts.main)
