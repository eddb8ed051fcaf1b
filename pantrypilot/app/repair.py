"""Makes a household whole again after part of it was lost, or came from another release."""

from collections.abc import Set

from pantrypilot.app.library import indexed
from pantrypilot.domain.diet import RESTRICTIONS, Diet
from pantrypilot.domain.household import Product
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.linking import link_free_text

# Rules out every content that foods are known by, since any of them may have been an allergy.
_STRICTEST = Diet().tightened(list(RESTRICTIONS), ("sesame", "soy"))


def repaired(kitchen: Kitchen, lost: Set[str] = frozenset(), other_release: bool = True) -> Kitchen:
    """`lost` names the parts of the household that are missing, wholly or in part."""
    if "diet" in lost:
        kitchen = kitchen.changed(diet=_STRICTEST)
    other_foods = other_release or "products" in lost
    home = kitchen.home
    stale = home.texts if other_foods else home.texts.keys() - home.recipes.keys()
    index = {key: indexed(kitchen, key, home.texts[key]) for key in stale}
    textless = home.recipes.keys() - home.texts.keys()
    kitchen = kitchen.changed(recipes=home.recipes.edit(index, textless))
    return link_free_text(_with_every_food(kitchen)) if other_foods else kitchen


def _with_every_food(kitchen: Kitchen) -> Kitchen:
    """Stands a product, of unstated contents, in for each food that is referred to and gone."""
    home = kitchen.home
    meals = home.plan.records()
    foods = {lot.food for lot in home.pantry.records()}
    foods |= {swap.food for meal in meals for swap in meal.swaps}
    foods |= {lot.food for meal in meals for lot in meal.took}
    foods |= {part.food for present in home.presents.records() for part in present.parts}
    names = {key: f"unknown food {key}" for key in foods}
    names |= {extra.item: extra.name for extra in home.extras.records()}
    names |= {line.item: line.name for line in home.cart.records()}
    gone = {
        key: Product(key, name)
        for key, name in names.items()
        if key not in kitchen.foods and not key.startswith("text:")
    }
    return kitchen.changed(products=home.products.edit(gone))
