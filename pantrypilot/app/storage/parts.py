"""A household as named chunks, and back."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from pantrypilot.app.storage.chunks import Chunk
from pantrypilot.app.storage.root import LOG, Entry
from pantrypilot.domain.household import Household
from pantrypilot.domain.table import Table

_EMPTY = Household()
_TABLES = _EMPTY.tables()
_TYPES = {field.name: field.type for field in fields(Household)}


@cache
def kind_of(part: str) -> Any:
    """The type of what a part holds. None for a name that is no part."""
    name = part.partition("/")[0]
    if name in _TABLES:
        return dict[str, tuple[get_args(_TYPES[name])[0], int]]  # type: ignore[misc]
    return list[Entry] if name == LOG else _TYPES.get(name)


def packed(part: str, value: Any) -> Chunk:
    return Chunk.of(part, kind_of(part), value)


def records_in(parts: Mapping[str, Chunk]) -> int:
    return sum(len(chunk) for part, chunk in parts.items() if "/" in part)


def split(home: Household, edited: int) -> dict[str, Chunk]:
    """Packs the pages that are not chunks yet, and stamps their new records with the time."""
    parts = {}
    for name in _TYPES:
        value = getattr(home, name)
        if name not in _TABLES:
            parts[name] = packed(name, value)
            continue
        for number, page in value.pages.items():
            if not isinstance(page, Chunk):
                stamped = {key: (record, time or edited) for key, (record, time) in page.items()}
                page = packed(f"{name}/{number}", stamped)
            parts[f"{name}/{number}"] = page
    return parts


def join(parts: Mapping[str, Chunk], before: Household) -> Household:
    """Keeps those of `before`'s tables that are unchanged, and so all derived from them."""
    values: dict[str, Any] = {}
    pages: dict[str, dict[str, Chunk]] = defaultdict(dict)
    for part, chunk in parts.items():
        name, _, number = part.partition("/")
        if name in _TABLES:
            pages[name][number] = chunk
        else:
            values[name] = chunk.value
    for name, table in before.tables().items():
        new = pages[name]
        same = len(new) == len(table.pages) and all(table.pages.get(n) is new[n] for n in new)
        values[name] = table if same else Table(table.paging, new)
    return Household(**values)
