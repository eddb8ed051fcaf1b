"""Makes a household whole again after part of it was lost, or came from another release."""

from pantrypilot.app.library import indexed
from pantrypilot.domain.household import Product
from pantrypilot.domain.kitchen import Kitchen


def repaired(kitchen: Kitchen) -> Kitchen:
    """Every food that is referred to exists, and every own recipe has a fresh index."""
    home = kitchen.home
    referred = {lot.food for lot in home.pantry.records()}
    referred |= {swap.food for meal in home.plan.records() for swap in meal.swaps}
    referred |= {lot.food for meal in home.plan.records() for lot in meal.took}
    lost = {key: Product(key, f"unknown food {key}") for key in referred - kitchen.foods.keys()}
    kitchen = kitchen.changed(products=home.products.edit(lost))
    index = {key: indexed(kitchen, key, text) for key, text in home.texts.items()}
    return kitchen.changed(recipes=home.recipes.edit(index, drop=home.recipes))
