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
STALE_FISH = 1_500
SAME_MAIN = 700
SAME_SORT_OF_MAIN = 700
SAME_CUISINE = 700
SAME_STARCH = 500
SAME_DISH = 500
ANOTHER_PLAIN = 600
#: By how many days it is from the week. Without the second, three menus would take turns.
EATEN_WITHIN = {14: 3_000, 42: 800}
# And what it would pay for each step of `search.liking`, and for a dinner with meat or fish.
LIKED = 600
MEAT_OR_FISH = 1_400
#: By what the main ingredient contains, how many of seven dinners earn that.
SHARES = {frozenset({"meat"}): 3, frozenset({"fish", "shellfish"}): 1}
#: A serving of a plain dinner holds less food than this, in US cents.
PLAIN_BELOW = 150
STARCHES = ("pasta", "rice", "potato")


class Scoring(NamedTuple):
    #: Each dish's own points, whatever else is cooked.
    points: list[int]
    ledgers: list[Ledger]

    def only(self, places: dict[int, int]) -> "Scoring":
        """To go with `Menu.only`."""
        ledgers = [
            ledger._replace(needs={places[d]: n for d, n in ledger.needs.items() if d in places})
            for ledger in self.ledgers
        ]
        return Scoring([self.points[dish] for dish in places], ledgers)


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
        _reward_meat_and_fish(scores, menu, round(MEAT_OR_FISH * scale * weights.bill))
        scores.ledgers.extend(_variety(menu, larder, scale * weights.bill))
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
    eaten = {
        meal.recipe_id: cents
        for days, cents in sorted(EATEN_WITHIN.items(), reverse=True)
        for meal in kitchen.meals(week.first - days * DAY, week.last + days * DAY)
        if meal.status != "skipped"
    }
    for dish, (facts, _) in enumerate(menu.dishes):
        disliked = (kitchen.opinion(facts.recipe.id).rating or 3) <= 2
        cents = DISLIKED if disliked else -LIKED * liking(kitchen, facts)
        scores.points[dish] += round(scale * (cents + eaten.get(facts.recipe.id, 0)))


def _reward_meat_and_fish(scores: Scoring, menu: Menu, points: int) -> None:
    """Every such dinner earns the points, and those past the week's share pay them back."""

    def contents(facts: Facts) -> tuple[str, ...]:
        main = menu.kitchen.foods[facts.main] if facts.main else None
        return (main.contains or ()) if main and "dinner" in facts.recipe.meals else ()

    slots = [meal.slot for meal in menu.kept] + [sitting.slot for sitting in menu.sittings]
    dinners = sum(slot.mealtime == "dinner" for slot in slots)
    kept, offered = list(map(contents, _kept(menu))), [contents(d.facts) for d in menu.dishes]
    for kinds, share in SHARES.items():
        wanted = round(dinners * share / 7) - sum(not kinds.isdisjoint(each) for each in kept)
        if wanted > 0:
            needs = {dish: 1 for dish, each in enumerate(offered) if not kinds.isdisjoint(each)}
            scores.ledgers.append(Ledger(needs, Supply.of(wanted, menu.days), 1, points))
            for dish in needs:
                scores.points[dish] -= points


def _variety(menu: Menu, larder: Larder, scale: float) -> Iterator[Ledger]:
    """Each trait may come up so often in seven meals. Past that, every repeat costs more."""
    kitchen, kept = menu.kitchen, _kept(menu)
    sevens = -(-(len(kept) + len(menu.sittings)) // 7)
    foods = [kitchen.foods[key] for key in {*larder.needs}.union(*(f.packs for f in kept))]
    worth = {food.id: _worth(kitchen, food) for food in foods}
    starches = {food.id: _starch(food) for food in foods}
    plain_below = PLAIN_BELOW * (kitchen.price_factor or 1)

    def plain(facts: Facts) -> bool:
        value = sum([packs * worth[food] for food, packs in facts.packs.items()])
        return "dinner" in facts.recipe.meals and value < plain_below

    def starch(facts: Facts) -> str | None:
        return next(filter(None, map(starches.get, facts.packs)), None)

    traits: list[tuple[Callable[[Facts], Hashable], tuple[int, ...], int]] = [
        (lambda facts: facts.main, (1, 2), SAME_MAIN),
        (lambda facts: _sort_of_main(kitchen, facts), (2, 3), SAME_SORT_OF_MAIN),
        (lambda facts: facts.recipe.tags[:1], (1, 2), SAME_CUISINE),
        (starch, (2, 3), SAME_STARCH),
        (_sort_of_dish, (1,), SAME_DISH),
        (plain, (1, 2), ANOTHER_PLAIN),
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


def _kept(menu: Menu) -> list[Facts]:
    kitchen = menu.kitchen
    return [kitchen.facts(recipe) for meal in menu.kept if (recipe := recipe_of(kitchen, meal))]


def _sort_of_main(kitchen: Kitchen, facts: Facts) -> str | None:
    """Chicken and turkey are both poultry. Tofu and lentils are too unlike to be one sort."""
    groups = kitchen.foods[facts.main].groups if facts.main else ()
    sorts = (group for group in groups if group != "legume")
    return "poultry" if "poultry" in groups else next(sorts, facts.main)


def _sort_of_dish(facts: Facts) -> str:
    """Both "Turkey chili" and "Bean chili with rice" are chili."""
    return facts.recipe.name.lower().partition(" with ")[0].rpartition(" ")[2]


def _starch(food: Food) -> str | None:
    """Rice vinegar is made from rice, but fills no plate."""
    names = (food.id, *food.groups) if food.aisle in ("grains", "produce") else ()
    return next((starch for starch in STARCHES if starch in names), None)
