"""Reads the catalogue's TOML files. The build does this once, so the browser never has to."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.amounts import read_amount

_HERE = Path(__file__).parent
_NO_STRAY_KEYS = ConfigDict(extra="forbid")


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


def _tables(folder: str) -> Iterator[tuple[str, Any]]:
    for path in sorted((_HERE / folder).glob("*.toml")):
        yield from tomllib.loads(path.read_text("utf-8")).items()
