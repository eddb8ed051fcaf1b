"""Reads the catalogue's TOML files. The build does this once, so the browser never has to."""

import hashlib
import inspect
import pickle
import tomllib
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from pantrypilot.catalog.gift_file import read_gifts
from pantrypilot.domain import words
from pantrypilot.domain.catalog import Catalog, Substitute
from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.recipe import Recipe, WrittenRecipe
from pantrypilot.formats import (
    amounts,
    ingredients,
    matching,
    measures,
    mentions,
    names,
    vocabulary,
)
from pantrypilot.formats.amounts import read_amount
from pantrypilot.formats.matching import uses_of

_HERE = Path(__file__).parent
_NO_STRAY_KEYS = ConfigDict(extra="forbid")


def read_catalog(gift_file: Path | None = None) -> Catalog:
    (foods, gifts), texts = read_gifts(read_foods(), gift_file), read_recipes()
    recipes = {
        key: Recipe.of(key, text, uses_of(text.ingredients, foods)) for key, text in texts.items()
    }
    return Catalog(foods, texts, recipes, read_substitutes(), _edition(foods), pickle.dumps(gifts))


def read_foods() -> Foods:
    entries = [
        entry
        | {"id": key, "pack": read_amount(entry["pack"]), "price": round(entry["price"] * 100)}
        for key, entry in _tables("foods")
    ]
    return Foods(TypeAdapter(list[Food], config=_NO_STRAY_KEYS).validate_python(entries))


def read_recipes() -> dict[str, WrittenRecipe]:
    adapter = TypeAdapter(dict[str, WrittenRecipe], config=_NO_STRAY_KEYS)
    return adapter.validate_python(dict(_tables("recipes")))


def read_substitutes() -> dict[str, tuple[Substitute, ...]]:
    found: dict[str, tuple[Substitute, ...]] = {}
    for rule in tomllib.loads((_HERE / "substitutions.toml").read_text("utf-8"))["swap"]:
        terms = Fraction(rule.get("ratio", 1)), rule.get("note", "")
        where = tuple(rule.get("unless", ())), tuple(rule.get("only", ()))
        for old in rule.get("among") or rule["from"]:
            others = [new for new in rule.get("among") or rule["to"] if new != old]
            found[old] = found.get(old, ()) + tuple(Substitute(x, *terms, *where) for x in others)
    return found


def _edition(foods: Foods) -> str:
    """A digest of all that decides how a line is read: the foods' names and the reader's code."""
    digest = hashlib.blake2s(repr(sorted(foods.all_phrases.items())).encode(), digest_size=4)
    for module in (amounts, ingredients, matching, measures, mentions, names, vocabulary, words):
        digest.update(inspect.getsource(module).encode())
    return digest.hexdigest()


def _tables(folder: str) -> Iterator[tuple[str, Any]]:
    for path in sorted((_HERE / folder).glob("*.toml")):
        yield from tomllib.loads(path.read_text("utf-8")).items()
