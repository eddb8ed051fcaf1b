"""Stored records that come from outside, in a backup or a link, and so must prove themselves."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import SchemaValidator, core_schema

from pantrypilot.app.explain import quoted
from pantrypilot.app.storage.chunks import adapter
from pantrypilot.domain import limits
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import AISLES
from pantrypilot.domain.household import (
    CartLine,
    Lot,
    Meal,
    Opinion,
    Part,
    Product,
    Settings,
    Swap,
)
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.domain.words import phrase
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.importing.draft import Skipped, within_limits

_LARGEST = 10**15
# Only digits, because Fraction("1e999999999") would compute the power.
_FRACTION = re.compile(r"[0-9]{1,15}|[0-9]{1,90}/[1-9][0-9]{0,89}")

# By pydantic's name for a type, so that a new field or table is bounded without being listed.
_BOUNDS: dict[str, dict[str, Any]] = {
    "str": {"max_length": limits.STEP_CHARS},
    "int": {"ge": 0, "le": _LARGEST},
    "float": {"ge": 0, "le": _LARGEST, "allow_inf_nan": False},
    "date": {"ge": date(1990, 1, 1), "le": date(2199, 12, 31)},
    "tuple": {"max_length": 5_000},
    "fraction": {"le": _LARGEST},
}

# What the rules take for granted of a record, and how to say so.
_RULES: dict[type, tuple[Callable[[Any], object], str]] = {
    Settings: (
        lambda s: (
            1 <= s.servings <= limits.SERVINGS
            and s.meals
            and sorted(s.aisle_order) == sorted(AISLES)
            and re.fullmatch("[A-Z]{3}", s.currency)
        ),
        f"1 to {limits.SERVINGS} servings, a meal, each aisle once and a currency code",
    ),
    Diet: (lambda diet: all(map(phrase, diet.avoid)), "a word in each thing to avoid"),
    Meal: (lambda meal: meal.servings <= limits.SERVINGS, f"at most {limits.SERVINGS} servings"),
    CartLine: (
        lambda line: 0 < line.packs <= limits.PACKS and line.used <= line.packs,
        f"1 to {limits.PACKS} packs, and no more used than it has",
    ),
    Product: (
        lambda p: (
            all(phrase(name) and len(name) <= limits.NAME_CHARS for name in (p.name, *p.aliases))
            and all(x is None or x > 0 for x in (p.grams_per_cup, p.grams_each))
            and (p.pack is None or p.pack.value)
            and (p.keeps_days or 0) <= 3_650
        ),
        "short names, a pack and weights above zero, and a shelf life of at most ten years",
    ),
    Quantity: (
        lambda amount: amount.unit is None or unit_at(amount.unit, 0)[0] == amount.unit,
        "a known unit, singular and in lower case, such as gram",
    ),
    Swap: (lambda swap: swap.ratio <= 1_000, "a ratio of at most 1,000"),
    Opinion: (lambda opinion: opinion.rating in (None, 1, 2, 3, 4, 5), "a rating of 1 to 5"),
    WrittenRecipe: (
        lambda text: text.name and not isinstance(within_limits(text), Skipped),
        "a name, and to keep within the limits on a recipe",
    ),
}
_MOST = {"texts": limits.RECIPES, "products": limits.PRODUCTS, "pantry": limits.LOTS}


def checked(kind: Any, parsed: Any, source: str) -> Any:
    """Parsed JSON as a value of this type. `source` is what a refusal calls it: "That link"."""
    try:
        return _validator(kind).validate_python(parsed, extra="forbid")
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        place = quoted("/".join(map(str, problem["loc"])))
        reason = problem["msg"].removeprefix("Value error, ")
        raise Refusal(f"{source} is damaged at {place} ({reason}); make a new one.") from None


def check_whole(kitchen: Kitchen, source: str) -> None:
    """Refuses a household that is past a limit, or that names a food which does not exist."""
    for name, table in kitchen.home.tables().items():
        # Corrections to built-in foods come on top of the limit on products.
        count = len(table.keys() - kitchen.catalog.foods.keys() if name == "products" else table)
        if name in _MOST and count > _MOST[name]:
            raise Refusal(
                f"{source} would put {count:,} entries in “{name}”, and the most is "
                f"{_MOST[name]:,}; remove some first."
            )
        if name not in ("texts", "recipes", "marks"):
            for food in sorted(set(_foods_in(table.records())) - kitchen.foods.keys()):
                raise Refusal(
                    f"{source} names a food, {quoted(food)}, that is not known here; "
                    "reload the page to update, or make a new one."
                )


def _foods_in(values: Iterable[Any]) -> Iterable[str]:
    for value in values:
        if isinstance(value, Lot | Swap | Part):
            yield value.food
        elif type(value) is tuple:
            yield from _foods_in(value)
        elif hasattr(value, "__dataclass_fields__"):
            yield from _foods_in(vars(value).values())


@cache
def _validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(_bounded(adapter(kind).core_schema))


def _bounded(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_bounded(each) for each in schema]
    if not isinstance(schema, dict) or "type" not in schema:
        return schema
    node = {key: _bounded(value) for key, value in schema.items()} | _BOUNDS.get(schema["type"], {})
    if node["type"] == "fraction":
        return core_schema.no_info_before_validator_function(_plain_fraction, node)
    if node.get("cls") in _RULES:
        ref = node.pop("ref", None)
        return core_schema.no_info_after_validator_function(_keeping_the_rules, node, ref=ref)
    return node


def _plain_fraction(value: Any) -> str:
    if not _FRACTION.fullmatch(str(value)):
        raise ValueError("an amount is written as 3 or 3/4")
    return str(value)


def _keeping_the_rules(record: Any) -> Any:
    holds, needed = _RULES[type(record)]
    if not holds(record):
        raise ValueError(f"it needs {needed}")
    return record
