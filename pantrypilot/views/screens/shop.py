"""Browsing, comparing and correcting products."""

from functools import partial

from pantrypilot.app import lookup
from pantrypilot.app.actions.products import CompareProducts, SearchProducts
from pantrypilot.app.explain import validated
from pantrypilot.domain.cart import cart_lines
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Content
from pantrypilot.domain.shop import unit_price
from pantrypilot.domain.substitution import reference_use, suggestions
from pantrypilot.views.labels import pack_label
from pantrypilot.views.page import Page
from pantrypilot.views.paging import paging
from pantrypilot.views.screens import Screen

_CONTENTS: dict[Content, str] = {
    "meat": "Meat",
    "fish": "Fish",
    "shellfish": "Shellfish",
    "animal": "Other animal products",
    "dairy": "Dairy",
    "egg": "Egg",
    "gluten": "Gluten",
    "treeNuts": "Tree nuts",
    "peanuts": "Peanuts",
    "soy": "Soy",
    "sesame": "Sesame",
}


def shop(page: Page) -> Screen:
    kitchen, route = page.kitchen, page.route
    asked = route.picked("query", "category", "tags", "maxPrice", "limit", "offset")
    try:
        args = validated("search-products", SearchProducts, asked)
        shown, error = paging(args.found(kitchen), args, 24), None
    except Refusal as refusal:
        shown, error = paging([], SearchProducts.model_construct(), 24), str(refusal)
    week = lookup.week(kitchen, route.query.get("week"))
    context = {
        "shown": shown,
        "error": error,
        "week": week,
        "in_cart": {line.item: line.in_cart for line in cart_lines(kitchen, week)},
        "pack": partial(pack_label, kitchen),
        "comparing": [key for key in route.query.get("compare", "").split(",") if key],
    }
    return Screen("shop", "Shop", "shopping", context)


def compare(page: Page) -> Screen:
    kitchen = page.kitchen
    args = validated("compare-products", CompareProducts, page.route.picked("productIds"))
    context = {
        "foods": [lookup.food(kitchen, name) for name in args.product_ids],
        "pack": partial(pack_label, kitchen),
        "unit_price": lambda food: unit_price(food, kitchen.settings.units),
        "contents": _CONTENTS,
    }
    return Screen("compare", "Compare", "shopping", context)


def product(page: Page) -> Screen:
    kitchen = page.kitchen
    food = lookup.food(kitchen, page.route.subject) if page.route.subject else None
    context = {
        "food": food,
        "contents": _CONTENTS,
        "problems": kitchen.diet.verdict_on_foods([food.id]).problems if food else (),
        "substitutes": suggestions(kitchen, reference_use(food), None)[:6] if food else [],
    }
    return Screen("product", food.name if food else "New product", "shopping", context)
