"""Products: foods, with the packs they are sold in."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.actions.household import AisleName
from pantrypilot.app.allergens import hidden_by
from pantrypilot.app.arguments import (
    COMMAS,
    DISTINCT,
    NUMERIC,
    Arguments,
    Name,
    Names,
    Number,
    Paged,
    Positive,
    TextLine,
    any_case,
    cents_or_none,
    squashed,
)
from pantrypilot.app.explain import quoted
from pantrypilot.app.library import reread
from pantrypilot.app.results import conflicts_result, major, nutrients_result, paged, when
from pantrypilot.domain import limits
from pantrypilot.domain.amounts import pack_text
from pantrypilot.domain.cart import repacked
from pantrypilot.domain.diet import CONTENT_WORDS
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import CONTENTS, Content, Food
from pantrypilot.domain.household import Product
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.linking import link_free_text
from pantrypilot.domain.shop import find_products, unit_price
from pantrypilot.domain.table import id_from
from pantrypilot.domain.words import listed, phrase
from pantrypilot.formats.amounts import read_amount


def product_result(kitchen: Kitchen, food: Food) -> Result:
    return {
        "id": food.id,
        "name": food.name,
        "pack": pack_text(food, kitchen.settings.units),
        "price": major(food.price),
        **when(againstDiet=not kitchen.diet.allows_food(food.id)),
    }


class SearchProducts(Paged):
    query: TextLine = Field("", description="Words of a name. All must match.")
    category: AisleName | None = Field(None, description="The aisle.")
    tags: Names = Field((), description="Of vegetarian, vegan, glutenFree, dairyFree, nutFree.")
    max_price: Number | None = Field(None, description="The most that one pack may cost.")

    def found(self, kitchen: Kitchen) -> list[Food]:
        tags = lookup.diet_tags(self.tags, "put it in query")
        return find_products(
            kitchen, self.query, self.category, tags, cents_or_none(self.max_price)
        )


@reads()
def search_products(kitchen: Kitchen, args: SearchProducts) -> Result:
    """Searches the groceries, each with its usual pack and estimated price. For presents, open
    gifts.html, which has its own tools."""
    return paged("products", args.found(kitchen), lambda x: product_result(kitchen, x), args)


class CompareProducts(Arguments):
    product_ids: Annotated[tuple[Name, ...], Field(min_length=2, max_length=5), COMMAS] = Field(
        description="Two to five products, by id or exact name."
    )


@reads()
def compare_products(kitchen: Kitchen, args: CompareProducts) -> Result:
    """Compares products side by side: price per unit, nutrition per 100 g, what each contains
    (null if nobody has said) and how many days it keeps."""

    def shape(food: Food) -> Result:
        price, per = unit_price(food, kitchen.settings.units)
        return {
            **product_result(kitchen, food),
            "unitPrice": major(price),
            "per": per,
            "nutrition": food.nutrients and nutrients_result(food.nutrients),
            "contains": None if food.contains is None else list(food.contains),
            "shelfLifeDays": food.keeps_days,
        }

    return {"products": [shape(lookup.food(kitchen, name)) for name in args.product_ids]}


_SYNONYMS = {
    squashed(word) + ending: meant[0]
    for word, meant in CONTENT_WORDS.items()
    for ending in ("", "s")
    if len(meant) == 1 or word == "nut"
}
ContentName = Annotated[Content, any_case(Content, **_SYNONYMS)]


class SaveProduct(Arguments):
    name: Name = Field(description="An existing product's name or id corrects it; others are new.")
    pack: Name | None = Field(None, description='The amount it is sold in: "500 g", "6", "1 l".')
    price: Number | None = Field(None, description="Of one pack.")
    aisle: AisleName | None = Field(None, description="Where the shop keeps it.")
    grams_per_cup: Positive | None = Field(None, description="What a US cup (237 ml) weighs.")
    grams_each: Positive | None = Field(None, description="What one piece weighs.")
    keeps_days: Annotated[int, Field(ge=1, le=3_650), NUMERIC] | None = Field(
        None, description="Its shelf life."
    )
    contains: Annotated[tuple[ContentName, ...], COMMAS, DISTINCT] | None = Field(
        None, description="From the label; [] for none of these. Left out, a new one's is unknown."
    )
    aliases: Names = Field((), description="More names, as an unrecognised ingredient wrote it.")


@writes()
def save_product(kitchen: Kitchen, args: SaveProduct) -> Change:
    """Makes a product, or corrects one's price, pack or aisle; what is left out stays. An alias
    links an unrecognised ingredient to it, in every recipe. Only a person, in the page, can
    remove an allergen."""
    food = kitchen.foods.named(args.name)
    if food is None and len(kitchen.home.products) >= limits.PRODUCTS:
        raise Refusal(f"The most is {limits.PRODUCTS:,} products of your own; correct one instead.")
    if not all(map(phrase, (args.name, *args.aliases))):
        raise Refusal("A product's name needs a letter or a digit.")
    blank = Product(food.id, food.name) if food else Product(id_from(phrase(args.name)), args.name)
    product = _stated(kitchen.home.products.get(blank.id, blank), args)
    aliases = tuple(alias for alias in args.aliases if _is_new(kitchen, alias, product))
    product = replace(product, aliases=product.aliases + aliases)
    if food and product == blank:
        after = kitchen
    else:
        after = kitchen.changed(products=kitchen.home.products.edit({product.id: product}))
    saved = after.foods[product.id]
    _check_nothing_is_hidden(kitchen, after, saved)
    after = repacked(after, food) if food else after
    after = link_free_text(reread(after, aliases if food else (product.name, *aliases)))
    result = {
        **product_result(after, saved),
        "contains": None if saved.contains is None else list(saved.contains),
        "created": food is None,
        **when(conflicts=conflicts_result(after)),
    }
    summary = f"{'Corrected' if food else 'Added'} the product {saved.name}"
    if food and args.model_fields_set == {"name", "aliases"}:
        summary = f"Linked {listed(list(map(quoted, aliases)))} to {saved.name}"
    return Change(after, summary, result)


def _stated(product: Product, args: SaveProduct) -> Product:
    stated = args.given("aisle", "grams_per_cup", "grams_each", "keeps_days")
    if args.pack:
        stated["pack"] = read_amount(args.pack)
    if args.price is not None:
        stated["price"] = cents_or_none(args.price)
    if args.contains is not None:
        stated["contains"] = tuple(content for content in CONTENTS if content in args.contains)
    return replace(product, **stated)


def _is_new(kitchen: Kitchen, alias: str, product: Product) -> bool:
    other = kitchen.foods.named(alias)
    if other and other.id != product.id:
        raise Refusal(f"{quoted(alias)} already means {other.name}; choose another alias.")
    return other is None


def _check_nothing_is_hidden(before: Kitchen, after: Kitchen, food: Food) -> None:
    """Neither a correction, a new name nor a link may make an allergen disappear."""
    if food.contains is None:
        return
    was = before.foods.get(food.id, replace(food, aliases=(), contains=None))
    names = [alias for alias in food.aliases if alias not in was.aliases]
    if before.actor == "agent":
        if dropped := [content for content in was.contains or () if content not in food.contains]:
            raise Refusal(
                f"Only a person, in the page, can remove {listed(list(dropped))} from {was.name}; "
                "keep that in contains."
            )
        names = names if was.contains is not None else [food.name, *food.aliases]
    for name in names:
        if hidden := hidden_by(name, food, before, after):
            raise Refusal(
                f"{quoted(name)} may contain {hidden.what}, as it names {hidden.food.name}; only "
                "a person can say otherwise, by saving it as a product of its own in the page."
            )
