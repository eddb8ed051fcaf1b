"""What a hand-over would do to this device. The preview and the action both ask this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pantrypilot.app.allergens import hidden_by
from pantrypilot.app.hand_over.contents import SOURCE
from pantrypilot.app.library import indexed, reread, with_past_kept
from pantrypilot.app.untrusted import check_whole
from pantrypilot.domain import limits
from pantrypilot.domain.dates import long_date
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import CONTENTS
from pantrypilot.domain.hand_over import doubles
from pantrypilot.domain.hand_over.marks import (
    KINDS,
    VALID_FOR,
    Device,
    HandOver,
    Key,
    record_at,
    with_records,
)
from pantrypilot.domain.hand_over.merging import Clash, Side, merge
from pantrypilot.domain.household import Product, Settings
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.linking import link_free_text
from pantrypilot.domain.pantry import new_household
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.domain.words import listed


@dataclass(frozen=True)
class Choices:
    """What a person decided in the preview."""

    #: By `Clash.name`.
    sides: Mapping[str, Side] = field(default_factory=dict)
    #: What both devices ticked, bought or typed in really is there twice.
    count_both: bool = False
    #: None takes the link's settings on a device that has no plan of its own.
    settings: bool | None = None


class Edit(NamedTuple):
    key: Key
    #: None where it did not exist, and where it no longer does.
    old: Any
    new: Any


class Taken(NamedTuple):
    kitchen: Kitchen
    edits: list[Edit]
    clashes: list[Clash]
    #: The very same cart lines, checked out twice.
    repeated: list[doubles.Double]
    #: Purchases, and other entries, that look like one thing entered on both devices.
    alike: list[doubles.Double]
    alike_entries: dict[Key, Any]
    #: Sentences on what the link was not allowed to do.
    withheld: list[str]
    #: False for a link that was taken in before, or that this device made.
    is_news: bool


def take(kitchen: Kitchen, incoming: HandOver, device: Device, choices: Choices) -> Taken:
    if kitchen.today - incoming.made > VALID_FOR:
        raise Refusal(
            f"{SOURCE} was made on {long_date(incoming.made)} {incoming.made.year}, over "
            f"{VALID_FOR.days} days ago; make a new one."
        )
    after = _with_diet(kitchen, incoming)
    if not kitchen.home.plan if choices.settings is None else choices.settings:
        after = after.changed(settings=settings_from(kitchen, incoming))
    incoming, withheld = _hiding_nothing(after, incoming)
    after, clashes = merge(after, incoming, device, choices.sides)
    _check_whole(kitchen, after)
    after = link_free_text(_indexed(kitchen, after))

    repeated = doubles.same_purchases(after)
    after = doubles.counted_once(after, repeated)
    # A line that was checked out is bought, whichever way its clash in the cart went.
    bought = {str(Key("cart", double.kept[0].id)) for double in repeated}
    clashes = [clash for clash in clashes if clash.name not in bought]
    alike = doubles.like_purchases(kitchen, after, incoming)
    entries = doubles.like_entries(kitchen, after, incoming)
    if not choices.count_both:
        after = with_records(doubles.counted_once(after, alike), dict.fromkeys(entries))
    edits = _edits(kitchen, after)
    retuned = (after.settings, after.home.diet) != (kitchen.settings, kitchen.home.diet)
    is_news = any((edits, clashes, repeated, alike, entries, retuned))
    return Taken(after, edits, clashes, repeated, alike, entries, withheld, is_news)


def settings_from(kitchen: Kitchen, incoming: HandOver) -> Settings:
    """A link cannot let a grocer read the list on a person's behalf."""
    return replace(incoming.settings, welcomed=True, partner=kitchen.settings.partner)


def differing_lines(after: Kitchen, incoming: HandOver, device: Device) -> list[str]:
    """The names on the list where this device's own data makes it unlike the sender's."""
    if incoming.partial:
        return []
    alone = take(
        replace(after, home=new_household(after.today)), incoming, device, Choices()
    ).kitchen
    lists = [shopping_list(k, k.week_of(k.anchor(incoming.week))) for k in (after, alone)]
    here, there = (
        {(x.name, x.exact_packs, x.packs, x.in_cart, x.skipped, x.price) for x in s.lines}
        for s in lists
    )
    return sorted({name for name, *_ in here ^ there})


def _with_diet(kitchen: Kitchen, incoming: HandOver) -> Kitchen:
    own = kitchen.home.diet
    diet = own.tightened(incoming.diet.tags, incoming.diet.avoid)
    if len(diet.avoid) > limits.AVOIDED:
        raise Refusal(f"{SOURCE} would make over {limits.AVOIDED} things to avoid; remove some.")
    return kitchen if {*diet.labels} <= {*own.labels} else kitchen.changed(diet=diet)


def _hiding_nothing(kitchen: Kitchen, incoming: HandOver) -> tuple[HandOver, list[str]]:
    """The hand-over, less whatever in its products would make a food look safer than it is here."""
    products = incoming.records("products")
    trusting = kitchen.changed(products=kitchen.home.products.edit(products))
    versions, withheld = dict(incoming.versions), list[str]()
    for product in products.values():
        key = Key("products", product.id)
        versions[key] = versions[key]._replace(record=_safe(product, kitchen, trusting, withheld))
    return replace(incoming, versions=versions), withheld


def _safe(product: Product, kitchen: Kitchen, trusting: Kitchen, withheld: list[str]) -> Product:
    was, food = kitchen.foods.get(product.id), trusting.foods[product.id]
    # Under another name it would slip past the avoid list.
    product = replace(product, name=was.name) if was else product
    if was is None or was.contains is None:
        for name in (product.name, *product.aliases):
            if hidden := hidden_by(name, food, kitchen, trusting):
                withheld.append(
                    f"“{name}” may contain {hidden.what}, so {product.name} stays unchecked here."
                )
                return replace(product, contains=None)
        return product
    stated = was.contains if product.contains is None else product.contains
    food = replace(food, contains=tuple(c for c in CONTENTS if c in was.contains + stated))
    if lost := [str(content) for content in was.contains if content not in stated]:
        withheld.append(f"Here, {was.name} keeps {listed(lost)} among its contents.")
        product = replace(product, contains=food.contains)
    for name in [alias for alias in product.aliases if alias not in was.aliases]:
        if hidden := hidden_by(name, food, kitchen, trusting):
            withheld.append(
                f"“{name}” may contain {hidden.what}, so it is not linked to {was.name}."
            )
            product = replace(product, aliases=tuple(a for a in product.aliases if a != name))
    return product


def _check_whole(before: Kitchen, after: Kitchen) -> None:
    check_whole(after, SOURCE)
    for meal in after.home.plan.changed_since(before.home.plan):
        # Without its recipe it would be on no list, and break no diet.
        known = (key := meal.recipe_id or "") in after.home.texts or key in after.catalog.recipes
        if meal.to_cook and not (known or meal.served) and after.meal(meal.slot) == meal:
            raise Refusal(
                f"{SOURCE} plans a recipe that is not known here; reload the page to update, or "
                "make a new one."
            )


def _indexed(before: Kitchen, after: Kitchen) -> Kitchen:
    """This device reads every recipe for itself. Another's index could hide an allergen."""
    names = [
        name
        for product in after.home.products.changed_since(before.home.products)
        for name in (product.name, *product.aliases)
        if (food := before.foods.named(name)) is None or food.id != product.id
    ]
    written = {key.id: new for key, _, new in _edits(before, after) if key.kind == "texts"}
    for recipe_id in filter(before.recipe, written):
        after = with_past_kept(after, recipe_id)
    index = {recipe_id: indexed(after, recipe_id, text) for recipe_id, text in written.items()}
    return reread(after.changed(recipes=after.home.recipes.edit(index)), names)


def _edits(before: Kitchen, after: Kitchen) -> list[Edit]:
    keys = []
    for kind in KINDS:
        old, new = before.home.tables()[kind], after.home.tables()[kind]
        if kind == "texts":
            # A recipe does not hold its own id. Pages that are shared are not opened.
            pages = (page for name, page in new.pages.items() if page is not old.pages.get(name))
            keys += [Key(kind, recipe_id) for page in pages for recipe_id in page]
        else:
            # Both ways, or a meal that lost its slot to another would go unlisted.
            keys += [Key(kind, x.id) for x in new.changed_since(old) + old.changed_since(new)]
    edits = (
        Edit(key, record_at(before, key), record_at(after, key)) for key in dict.fromkeys(keys)
    )
    return [edit for edit in edits if edit.old != edit.new]
