"""What else could be cooked, and what that would do to the bill."""

from random import Random
from typing import NamedTuple

from pantrypilot.domain.dates import Week
from pantrypilot.domain.household import Slot
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.meals import batch
from pantrypilot.domain.plan import new_meal, replan
from pantrypilot.domain.planner.board import Board
from pantrypilot.domain.planner.draft import Draft
from pantrypilot.domain.planner.goals import scoring
from pantrypilot.domain.planner.larder import Larder
from pantrypilot.domain.planner.ledger import Choice
from pantrypilot.domain.planner.request import Menu, Sitting
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.search import Filters
from pantrypilot.domain.shopping import budget, orders_for, shopping_list

RANDOM_WEEKS = 24
FEWEST_MEALS = 3


class Alternative(NamedTuple):
    recipe: Recipe
    bill_change: int


def alternatives(kitchen: Kitchen, slot: Slot, limit: int) -> list[Alternative]:
    """The best recipes for a balanced week, each as a new meal in place of what the slot holds."""
    if slot.date < kitchen.today:
        return []
    present = kitchen.meal(slot)
    servings = present.servings if present and present.recipe_id else kitchen.settings.servings
    menu = Menu(replan(kitchen, clear=[slot]).kitchen, [Sitting(slot, servings)], Filters())
    board = Board(menu, scoring(menu, Larder(menu), "balanced"))
    row, among = Draft(board).row(0), board.suiting[0]
    before = budget(kitchen, menu.week).cost
    found: list[Alternative] = []
    while len(found) < limit and (best := board.lanes.least(row, among, board.lanes.ceiling)):
        among ^= board.twins[best[0]]
        recipe = menu.dishes[best[0]].facts.recipe
        if not present or recipe.id != present.recipe_id:
            after = replan(kitchen, [new_meal(slot, recipe, servings)]).kitchen
            found.append(Alternative(recipe, budget(after, menu.week).cost - before))
    return found


@derived
def typical_bill(kitchen: Kitchen, week: Week) -> int | None:
    """The week's bill with the same sittings filled at random, where the two can be compared."""
    meals = kitchen.meals(week.first, week.last)
    to_cook = [meal for meal in meals if meal.to_cook]
    lines = shopping_list(kitchen, week).lines
    if (
        len(to_cook) < FEWEST_MEALS
        or to_cook[0].slot.date < kitchen.today
        or any(meal.status == "cooked" for meal in meals)
        or orders_for(kitchen, week)
        or any(line.needs and (line.price is None or line.skipped) for line in lines)
    ):
        return None
    # What was picked for these meals would not have been picked for others.
    picked = [part.id for line in lines if line.needs for part in line.cart]
    emptied = replan(kitchen, clear=[meal.slot for meal in to_cook]).kitchen
    emptied = emptied.changed(cart=kitchen.home.cart.edit(drop=picked))
    menu = Menu(emptied, [Sitting(m.slot, batch(kitchen, m)) for m in to_cook], Filters())
    added = _mean_at_random(menu)
    return None if added is None else budget(emptied, week).cost + added


def _mean_at_random(menu: Menu) -> int | None:
    pools = [[n for n in pool if not menu.dishes[n].facts.partial_cost] for pool in menu.pools]
    if min(map(len, pools)) <= len(pools):
        return None
    till, chance, total = Larder(menu).till(), Random(0).random, 0
    for _ in range(RANDOM_WEEKS):
        picked: dict[str, int] = {}
        while len(picked) < len(pools):
            pool = pools[len(picked)]
            dish = pool[int(chance() * len(pool))]
            picked.setdefault(menu.dishes[dish].facts.recipe.id, dish)
        choice: Choice = list(picked.values())
        foods = till.keys() & {f for dish in picked.values() for f in menu.dishes[dish].facts.packs}
        total += sum([till[food].cents * till[food].added_by(choice) for food in foods])
    return round(total / RANDOM_WEEKS)
