"""The household as last saved, with undo, redo and the activity log."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from pantrypilot.app.storage.chunks import Chunk
from pantrypilot.app.storage.disk import Disk, Storage
from pantrypilot.app.storage.parts import join, kind_of, split
from pantrypilot.app.storage.root import FORMAT, Entry, NewerFormatError, Root, Step, difference
from pantrypilot.domain import limits
from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Actor, Household
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import new_household
from pantrypilot.domain.table import new_id

Clock = Callable[[], datetime]

_LOG = list[Entry]
_ENTRIES_A_CHUNK = 20


class Store:
    def __init__(self, storage: Storage, catalog: Catalog, clock: Clock) -> None:
        self.disk = Disk(storage)
        self.catalog = catalog
        self.clock = clock
        self.home = Household()
        #: The stored data is a later release's, and is left alone.
        self.from_newer_release = False
        self._stored: Root | None = None
        self._load()

    @property
    def root(self) -> Root:
        return self._stored or Root(FORMAT, 0)

    def refresh(self) -> None:
        """Catches up with what other tabs have saved."""
        if self.disk.has_news():
            self._load()

    def _load(self) -> None:
        try:
            self._stored, self.from_newer_release = self.disk.root(), False
        except NewerFormatError:
            self._stored, self.from_newer_release = None, True
        if not self.root.parts:
            self.home = new_household(self.clock().date())
            return
        parts = self._readable(self.root.parts)
        self.home = join(parts, self.home)
        if self.needs_indexing or len(parts) < len(self.root.parts):
            from pantrypilot.app.repair import repaired

            self.home = repaired(Kitchen(self.home, self.catalog, self.clock())).home

    @property
    def needs_indexing(self) -> bool:
        """Whether own recipes were last read by another release, which knew other foods."""
        return bool(self.home.texts) and self.root.edition != self.catalog.edition

    def _readable(self, keys: Mapping[str, str]) -> dict[str, Chunk]:
        chunks = {part: self.disk.chunk(kind_of(part), key) for part, key in keys.items()}
        return {part: chunk for part, chunk in chunks.items() if chunk is not None}

    def commit(self, home: Household, actor: Actor, summary: str) -> Step | None:
        """Saves a household as one undo step. None if it is the one already saved."""
        # One time for both, so that pages which are not saved yet come out alike.
        time = self._stamp()
        before, after = split(self.home, time), split(home, time)
        step = Step(new_id(), actor, summary, difference(_keys(before), _keys(after)))
        if not step.parts:
            return None
        self._save(
            after,
            Entry(self._now(), actor, summary),
            also=before,
            undo=(*self._history("undo"), step)[-limits.UNDO_STEPS :],
            redo=(),
            unsaved_since=self.root.unsaved_since or self.clock().date(),
        )
        return step

    def rewind(self, way: Literal["undo", "redo"], actor: Actor) -> Step:
        """Takes back the newest step of one list, and puts its opposite on the other."""
        if not (steps := self._history(way)):
            raise Refusal(f"There is nothing to {way}.")
        step, now = steps[-1], split(self.home, self._stamp())
        wanted = {part: key for part, key in step.parts.items() if key}
        restored = self._readable(wanted)
        if len(restored) < len(wanted):
            raise Refusal(f"What was stored to {way} “{step.summary}” is damaged.")
        parts = {part: chunk for part, chunk in now.items() if part not in step.parts} | restored
        opposite = replace(step, parts=difference(_keys(now), _keys(parts)))
        other: Literal["undo", "redo"] = "redo" if way == "undo" else "undo"
        lists: dict[str, Any] = {way: steps[:-1], other: (*self._history(other), opposite)}
        verb = "Undid" if way == "undo" else "Redid"
        self._save(parts, Entry(self._now(), actor, f"{verb}: {step.summary}"), also=now, **lists)
        return step

    def keep(self, home: Household | None = None, **root_fields: Any) -> None:
        """Saves a household, by default the present one, with no undo step and no line in the log."""
        history = {"undo": self._history("undo"), "redo": self._history("redo")}
        parts = split(home or self.home, self._stamp())
        self._save(parts, None, also={}, **history, **root_fields)

    def erase(self) -> None:
        self._check_writable()
        self.disk.erase(Root(FORMAT, self.root.revision + 1))
        self._load()

    def activity(self) -> Iterator[Entry]:
        """Newest first."""
        chunks = (self.disk.chunk(_LOG, key) for key in reversed(self.root.log))
        entries = (entry for chunk in chunks if chunk for entry in reversed(chunk.value))
        return islice(entries, limits.ACTIVITY_ENTRIES)

    def _history(self, way: Literal["undo", "redo"]) -> tuple[Step, ...]:
        steps: tuple[Step, ...] = getattr(self.root, way)
        if self.root.edition == self.catalog.edition:
            return steps
        # Going back past these would bring back an index that may have missed an allergen.
        stale = [i for i, step in enumerate(steps) if any("recipes/" in p for p in step.parts)]
        return steps[max(stale, default=-1) + 1 :]

    def _save(
        self, parts: dict[str, Chunk], entry: Entry | None, also: dict[str, Chunk], **fields: Any
    ) -> None:
        self._check_writable()
        chunks = {chunk.key: chunk for chunk in (*also.values(), *parts.values())}
        log = self._logged(entry, chunks) if entry else self.root.log
        root = replace(
            self.root,
            revision=self.root.revision + 1,
            parts=_keys(parts),
            edition=self.catalog.edition,
            log=log,
            **fields,
        )
        try:
            self._stored = self.disk.save(self._stored, root, chunks)
        except Refusal:
            # Making room may have cost some history.
            self._load()
            raise
        self.home = join(self._readable(root.parts), self.home)

    def _logged(self, entry: Entry, chunks: dict[str, Chunk]) -> tuple[str, ...]:
        keys, entries = self.root.log, [entry]
        newest = self.disk.chunk(_LOG, keys[-1]) if keys else None
        if newest and len(newest) < _ENTRIES_A_CHUNK:
            keys, entries = keys[:-1], [*newest.value, entry]
        chunk = Chunk.of(_LOG, entries)
        chunks[chunk.key] = chunk
        return (*keys[-limits.ACTIVITY_ENTRIES // _ENTRIES_A_CHUNK :], chunk.key)

    def _check_writable(self) -> None:
        if self.from_newer_release:
            raise Refusal(
                "This browser holds data from a newer PantryPilot, which this version will not "
                "touch; reload the page to update."
            )

    def _stamp(self) -> int:
        return round(self.clock().timestamp() * 1000)

    def _now(self) -> datetime:
        return self.clock().replace(microsecond=0)


def _keys(parts: Mapping[str, Chunk]) -> dict[str, str]:
    return {part: chunk.key for part, chunk in parts.items()}
