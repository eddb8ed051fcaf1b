"""The root: the one key that says which chunks make up the household, and its history."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from pantrypilot.app.storage.chunks import PREFIX, adapter, digest
from pantrypilot.domain.household import Actor

FORMAT = 1
ROOT_KEY = f"{PREFIX}root"
# Without a root the chunks cannot be put together, so it is the one thing that is kept twice.
SPARE_ROOT_KEY = f"{PREFIX}spare-root"
#: The part that the chunks of the activity log belong to.
LOG = "activity"

_SEAL = ',"seal":'


class Entry(NamedTuple):
    """A line of the activity log."""

    time: datetime
    actor: Actor
    summary: str


@dataclass(frozen=True)
class Step:
    """An earlier root, as its difference from the next."""

    id: str
    actor: Actor
    summary: str
    #: None where the part did not exist.
    parts: Mapping[str, str | None]


@dataclass(frozen=True)
class Root:
    format: int
    #: Counts every save, so that a tab can tell whether it has seen the newest.
    revision: int
    #: Chunk keys, by part: "settings", "plan/2027-03".
    parts: Mapping[str, str] = field(default_factory=dict)
    #: The `Catalog.edition` that own recipes were indexed against.
    edition: str = ""
    #: Oldest first.
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()
    log: tuple[str, ...] = ()
    #: The day of the oldest change that is in no backup.
    unsaved_since: date | None = None
    #: What this browser is called in the links that it makes.
    device: str = ""
    #: Stands for it in a record's history. A backup leaves it out, so no two browsers share one.
    device_id: str = ""

    def chunks(self) -> dict[str, str]:
        """The part that each chunk belongs to, by key, for every chunk that it refers to."""
        states = (*(step.parts for step in self.undo + self.redo), self.parts)
        parts = {key: part for state in states for part, key in state.items() if key}
        return parts | dict.fromkeys(self.log, LOG)

    def with_ever_less_history(self, redo_ends: bool) -> Iterator["Root"]:
        """One step fewer each time, the oldest first. Redo goes last, unless it ends anyway."""
        if redo_ends and self.redo:
            yield (lighter := replace(self, redo=()))
            yield from lighter.with_ever_less_history(redo_ends)
            return
        for gone in range(1, len(self.undo) + 1):
            yield replace(self, undo=self.undo[gone:])
        for gone in range(1, len(self.redo) + 1):
            yield replace(self, undo=(), redo=self.redo[gone:])

    def text(self) -> str:
        return _sealed(adapter(Root).dump_json(self).decode().removesuffix("}"))


def _sealed(opening: str) -> str:
    """Ends the JSON with its digest. A root that has lost a part's name would still parse."""
    return f'{opening}{_SEAL}"{digest(opening)}"}}'


class NewerFormatError(Exception):
    """The root was written by a later release."""


def read_root(text: str) -> Root | None:
    """None if it is damaged."""
    try:
        found = json.loads(text)
        if found["format"] > FORMAT:
            raise NewerFormatError
        root: Root = adapter(Root).validate_python(found)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return root if text == _sealed(text.rpartition(_SEAL)[0]) else None


def difference(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    """What to lay over `new` to get `old` back."""
    return {name: old.get(name) for name in {**old, **new} if old.get(name) != new.get(name)}
