"""The whole household as one JSON file. docs/backup.md describes it."""

import json
from dataclasses import dataclass, fields, make_dataclass, replace
from datetime import datetime
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

from pantrypilot.app.explain import quoted
from pantrypilot.app.storage.chunks import adapter
from pantrypilot.app.storage.root import FORMAT
from pantrypilot.app.untrusted import check_whole, checked
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Household
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.table import key_of

V = TypeVar("V")

_APP = "PantryPilot"
_SOURCE = "That backup"
_TABLES = Household().tables()


@dataclass(frozen=True)
class _Row(Generic[V]):
    record: V
    #: In epoch milliseconds.
    edited: int


# The recipe index is left out: it is derived, and a forged one could hide an allergen.
_PARTS: dict[str, Any] = {
    part.name: dict[str, _Row[get_args(part.type)[0]]] if part.name in _TABLES else part.type  # type: ignore[misc]
    for part in fields(Household)
    if part.name != "recipes"
}
_File: Any = make_dataclass(
    "_File", [("app", str), ("format", Literal[FORMAT]), ("saved", datetime), *_PARTS.items()]
)


class Backup(NamedTuple):
    saved: datetime
    #: Its recipes are not indexed yet.
    home: Household


def write_backup(kitchen: Kitchen) -> str:
    parts = {name: getattr(kitchen.home, name) for name in _PARTS}
    for name in parts.keys() & _TABLES:
        # In stored order, so that a restored page that has not changed is the same chunk again.
        pages = sorted(parts[name].pages.items())
        parts[name] = {key: _Row(*entry) for _, page in pages for key, entry in page.items()}
    file = _File(_APP, FORMAT, kitchen.now.replace(microsecond=0), **parts)
    return adapter(_File).dump_json(file, indent=1).decode() + "\n"


def read_backup(kitchen: Kitchen, data: bytes) -> Backup:
    # A table that was added after the backup was made is empty.
    empty: dict[str, Any] = {name: {} for name in _PARTS.keys() & _TABLES}
    file = checked(_File, empty | _parsed(data), _SOURCE)
    parts = {name: getattr(file, name) for name in _PARTS}
    for name in empty:
        for key, row in parts[name].items():
            if key_of(row.record) not in (key, None):
                raise Refusal(
                    f"{_SOURCE} is damaged: {quoted(key)} in “{name}” holds another record; "
                    "make a new one."
                )
        parts[name] = _TABLES[name].with_entries(
            {key: (row.record, row.edited) for key, row in parts[name].items()}
        )
    home = Household(**parts)
    check_whole(replace(kitchen, home=home), _SOURCE)
    return Backup(file.saved, home)


def _parsed(data: bytes) -> dict[str, Any]:
    choose = "choose a file that “Download a backup” made"
    try:
        found = json.loads(data)
    except json.JSONDecodeError as error:
        raise Refusal(f"That file is not whole JSON (line {error.lineno}); {choose}.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"That file is not JSON in UTF-8; {choose}.") from None
    if not isinstance(found, dict) or found.get("app") != _APP:
        raise Refusal(f"That file is not a backup; {choose}, or import it under Recipes.")
    if isinstance(found.get("format"), int) and found["format"] > FORMAT:
        raise Refusal(f"{_SOURCE} is from a newer PantryPilot; reload the page to update.")
    return found
