"""The root: the one key that says which chunks make up the household, and its history."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from pantrypilot.app.storage.chunks import PREFIX, adapter
from pantrypilot.domain.household import Actor

FORMAT = 1
ROOT_KEY = f"{PREFIX}root"
# Without a root the chunks cannot be put together, so it is the one thing that is kept twice.
SPARE_ROOT_KEY = f"{PREFIX}spare-root"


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

    def chunk_keys(self) -> set[str]:
        earlier = {key for step in self.undo + self.redo for key in step.parts.values() if key}
        return {*self.parts.values(), *self.log, *earlier}

    def with_less_history(self) -> "Root":
        """Without the older half of its undo steps, or else without its redo steps."""
        if self.undo:
            return replace(self, undo=self.undo[(len(self.undo) + 1) // 2 :])
        return replace(self, redo=())

    def text(self) -> str:
        return adapter(Root).dump_json(self).decode()


class NewerFormatError(Exception):
    """The root was written by a later release."""


def read_root(text: str | None) -> Root | None:
    """None if it is absent or damaged."""
    try:
        found = json.loads(text or "")
        if found["format"] > FORMAT:
            raise NewerFormatError
        root: Root = adapter(Root).validate_python(found)
    except (ValueError, TypeError, KeyError):
        return None
    return root


def difference(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    """What to lay over `new` to get `old` back."""
    return {name: old.get(name) for name in {**old, **new} if old.get(name) != new.get(name)}
