"""The shopping list worked out the slow way, by dealing out food one 50 g portion at a time.

It reads the household's records and shares no code with the rules that it checks.
"""

from collections import Counter
from datetime import date, timedelta
from math import ceil

PORTION = 50
# Grams and cents of a pack. They keep for 2, 5, 7 and 730 days.
PACKS = {"salmon": (400, 900), "spinach": (250, 300), "firm-tofu": (300, 250), "pasta": (500, 150)}
# Grams for one person.
RECIPES = {
    "Fish pasta": {"salmon": 150, "pasta": 100},
    "Fish and greens": {"salmon": 100, "spinach": 50},
    "Green tofu": {"firm-tofu": 100, "spinach": 100},
    "Tofu pasta": {"firm-tofu": 150, "pasta": 50, "spinach": 50},
}


def grams(quantity):
    return quantity.value * {"gram": 1, "kilogram": 1000}[quantity.unit]


def good_until(lot):
    if lot.estimated and lot.bought_for:
        return max(lot.expires, lot.bought_for + timedelta(6))
    return lot.expires or date.max


def wanted(household, today, food):
    """The day of each portion that a meal has yet to be cooked with, in order."""
    meals, days = list(household.plan.values()), []
    for meal in meals:
        if meal.status != "planned" or meal.leftovers_of or (today - meal.slot.date).days > 28:
            continue
        again = [m for m in meals if m.leftovers_of == meal.id and m.status != "skipped"]
        again = [m for m in again if 0 <= (m.slot.date - meal.slot.date).days <= 4]
        eaters = meal.servings + sum(m.servings for m in again)
        recipe = dict(RECIPES[meal.name])
        for swap in meal.swaps:
            recipe[swap.food] = recipe.get(swap.food, 0) + recipe.pop(swap.ingredient)
        days += [meal.slot.date] * (recipe.get(food, 0) * eaters // PORTION)
    return sorted(days)


def unmet(household, today, food):
    """The days of the portions that the pantry cannot give."""
    days = wanted(household, today, food)
    lots = [lot for lot in household.pantry.values() if lot.food == food]
    shelf = []
    for lot in sorted(lots, key=lambda lot: (good_until(lot), lot.expires or date.max, lot.id)):
        shelf += [lot] * (grams(lot.quantity) // PORTION if lot.quantity else len(days))

    def serves(lot, day, may_borrow):
        not_yet_bought = lot.picked and day < min(today, lot.picked)
        for_later = lot.picked and lot.bought_for and day < lot.bought_for
        return day <= good_until(lot) and not not_yet_bought and (may_borrow or not for_later)

    for may_borrow in (False, True):
        for day in list(days):
            if lot := next((lot for lot in shelf if serves(lot, day, may_borrow)), None):
                shelf.remove(lot)
                days.remove(day)
    return days


def naive_list(household, today, first):
    """For each food on the list of the week from `first`: packs in the cart, and packs open."""
    week = [first + timedelta(n) for n in range(7)]
    lines = {}
    for food, (size, _) in PACKS.items():
        short = Counter(day for day in unmet(household, today, food) if day in week)
        cart = [line for line in household.cart.values() if line.item == food]
        need = PORTION * sum(count for day, count in short.items() if day >= today)
        for extra in household.extras.values():
            if extra.item == food and _due(extra, cart, today, first) in week:
                need += grams(extra.quantity) if extra.quantity else size
        cart = [line for line in cart if line.anchor in week]
        held = 0
        for day in sorted(day for day in short if day < today):
            there = sum((line.packs - line.used) * size for line in cart if line.picked <= day)
            held = min(held + PORTION * short[day], there)
        picked = sum(line.packs for line in cart)
        free = sum((line.packs - line.used) * size for line in cart) - held
        skipped = any(s.item == food and s.anchor in week for s in household.skips.values())
        if need or picked:
            lines[food] = picked, 0 if skipped else max(0, ceil((need - free) / size))
    return lines


def _due(extra, cart, today, first):
    """An extra moves on with the days until it is picked."""
    its_week = extra.anchor - timedelta((extra.anchor - first).days % 7)
    return min([max(extra.anchor, today), *(x.anchor for x in cart if x.anchor >= its_week)])
