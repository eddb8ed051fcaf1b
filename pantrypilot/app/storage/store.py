"""The household as last saved, with undo, redo and the activity log."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from pantrypilot.app.storage.chunks import Chunk
from pantrypilot.app.storage.disk import Disk, Storage
from pantrypilot.app.storage.parts import join, packed, records_in, split
from pantrypilot.app.storage.root import (
    FORMAT,
    LOG,
    Entry,
    NewerFormatError,
    Root,
    Step,
    difference,
)
from pantrypilot.domain import limits
from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.consent import check_agent_may_restore
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Actor, Household
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.pantry import new_household
from pantrypilot.domain.table import new_id

Clock = Callable[[], datetime]

_ENTRIES_A_CHUNK = 20
# A damaged root has its spare, and a damaged index is made again.
_NO_LOSS = {"root", "recipes"}
_LOSSES = {
    "everything": "everything",
    "diet": "your diet",
    "products": "some of your products and allergen corrections",
    "settings": "your settings",
    "texts": "some of your own recipes",
    "plan": "part of the plan",
    "pantry": "part of the pantry",
    "cart": "the cart",
    "extras": "the list’s extras",
    "skips": "the list’s skipped items",
    "orders": "some orders",
    "opinions": "some ratings and notes",
    "presents": "your gifts",
    "gift_opinions": "your notes on gifts",
    "marks": "the record of what was handed over",
    "history": "some undo steps",
    LOG: "part of the activity log",
}


class Store:
    def __init__(self, storage: Storage, catalog: Catalog, clock: Clock) -> None:
        self.disk = Disk(storage)
        self.catalog = catalog
        self.clock = clock
        self.home = Household()
        #: The stored data is a later release's, and is left alone.
        self.from_newer_release = False
        #: As stored, less the steps that can no longer be taken.
        self.root = Root(FORMAT, 0)
        self._load()

    def refresh(self) -> None:
        """Catches up with what other tabs have saved."""
        if self.disk.has_news():
            self._load()

    def _load(self) -> None:
        try:
            root, self.from_newer_release = self.disk.root(), False
        except NewerFormatError:
            root, self.from_newer_release = None, True
        self.root = root = root or Root(FORMAT, 0)
        if not root.parts:
            self.home = new_household(self.clock().date())
            return
        parts = self._readable(root.parts)
        self.home = join(parts, self.home)
        if lost := root.parts.keys() - parts.keys():
            # Earlier states may refer to what is lost.
            self.root = replace(root, undo=(), redo=())
        else:
            self.root = replace(root, undo=self._usable(root.undo), redo=self._usable(root.redo))
        if lost or self.needs_indexing:
            from pantrypilot.app.repair import repaired

            kitchen = Kitchen(self.home, self.catalog, self.clock())
            names = {part.partition("/")[0] for part in lost}
            self.home = repaired(kitchen, names, self.needs_indexing).home

    @property
    def needs_indexing(self) -> bool:
        """Whether it was last saved by another release, which knew other foods."""
        return bool(self.root.parts) and self.root.edition != self.catalog.edition

    def losses(self) -> list[str]:
        """What the damaged data held, in a household's words, the gravest first."""
        parts = self.disk.damaged_parts() - _NO_LOSS
        known = [words for part, words in _LOSSES.items() if part in parts]
        return known + sorted(parts - _LOSSES.keys())

    def _readable(self, keys: Mapping[str, str]) -> dict[str, Chunk]:
        chunks = self.disk.chunks
        return {part: chunks[key] for part, key in keys.items() if key in chunks}

    def _usable(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Each step leads to the one before it, so history ends at the newest that is unusable."""

        def unusable(step: Step) -> bool:
            # It would bring back an index that may have missed an allergen, or take away a
            # product that the new index refers to.
            indexed = any(part.startswith(("recipes/", "products/")) for part in step.parts)
            damaged = any(key and key not in self.disk.chunks for key in step.parts.values())
            return damaged or (indexed and self.needs_indexing)

        return steps[max((i + 1 for i, step in enumerate(steps) if unusable(step)), default=0) :]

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
            before,
            undo=(*self.root.undo, step)[-limits.UNDO_STEPS :],
            redo=(),
        )
        return step

    def rewind(self, way: Literal["undo", "redo"], actor: Actor) -> Step:
        """Takes back the newest step of one list, and puts its opposite on the other."""
        if not (steps := getattr(self.root, way)):
            raise Refusal(f"There is nothing to {way}.")
        step: Step = steps[-1]
        now = split(self.home, self._stamp())
        restored = self._readable({part: key for part, key in step.parts.items() if key})
        parts = {part: chunk for part, chunk in now.items() if part not in step.parts} | restored
        if actor == "agent":
            check_agent_may_restore(self.home, join(parts, self.home))
        opposite = replace(step, parts=difference(_keys(now), _keys(parts)))
        other = "redo" if way == "undo" else "undo"
        lists: dict[str, Any] = {way: steps[:-1], other: (*getattr(self.root, other), opposite)}
        verb = "Undid" if way == "undo" else "Redid"
        self._save(parts, Entry(self._now(), actor, f"{verb}: {step.summary}"), now, **lists)
        return step

    def keep(self, home: Household | None = None, **root_fields: Any) -> None:
        """Saves a household, by default the present one, with no undo step or line in the log."""
        time = self._stamp()
        self._save(split(home or self.home, time), None, split(self.home, time), **root_fields)

    def erase(self) -> None:
        self.check_release()
        self.disk.erase(Root(FORMAT, self.root.revision + 1))
        self._load()

    def activity(self) -> Iterator[Entry]:
        """Newest first."""
        chunks = (self.disk.chunks.get(key) for key in reversed(self.root.log))
        entries = (entry for chunk in chunks if chunk for entry in reversed(chunk.value))
        return islice(entries, limits.ACTIVITY_ENTRIES)

    def _save(
        self, parts: dict[str, Chunk], entry: Entry | None, before: dict[str, Chunk], **fields: Any
    ) -> None:
        self.check_release()
        chunks = self.disk.chunks | {c.key: c for c in (*before.values(), *parts.values())}
        root = replace(
            self.root,
            format=FORMAT,
            revision=self.root.revision + 1,
            parts=_keys(parts),
            edition=self.catalog.edition,
            log=self._logged(entry, chunks),
            **fields,
        )
        if entry and not root.unsaved_since:
            root = replace(root, unsaved_since=entry.time.date())
        # Undo and redo bring back records that are still stored, and so take no new room.
        all_stored = all(chunk.key in self.disk.chunks for chunk in parts.values())
        try:
            self.root = self.disk.save(root, chunks, not all_stored and _grows(before, parts))
        except Refusal:
            # Making room may have cost some history.
            self._load()
            raise
        self.home = join(self._readable(root.parts), self.home)

    def _logged(self, entry: Entry | None, chunks: dict[str, Chunk]) -> tuple[str, ...]:
        keys = tuple(key for key in self.root.log if key in self.disk.chunks)
        if entry is None:
            return keys
        entries = [entry]
        if keys and len(newest := chunks[keys[-1]]) < _ENTRIES_A_CHUNK:
            keys, entries = keys[:-1], [*newest.value, entry]
        chunk = packed(LOG, entries)
        chunks[chunk.key] = chunk
        return (*keys[-limits.ACTIVITY_ENTRIES // _ENTRIES_A_CHUNK :], chunk.key)

    def check_release(self) -> None:
        """For reads too: an empty household would pass for one with no allergies."""
        if self.from_newer_release:
            raise Refusal(
                "This browser holds data from a newer PantryPilot, which this version can neither "
                "read nor change; reload the page to update."
            )

    def _stamp(self) -> int:
        return round(self.clock().timestamp() * 1000)

    def _now(self) -> datetime:
        return self.clock().replace(microsecond=0)


def _grows(before: Mapping[str, Chunk], after: Mapping[str, Chunk]) -> bool:
    """Whether it adds or edits records. Size cannot tell: a page that loses one may pack worse."""
    changed = difference(_keys(before), _keys(after))
    had, has = (records_in({p: c for p, c in x.items() if p in changed}) for x in (before, after))
    return has >= had and has > 0


def _keys(parts: Mapping[str, Chunk]) -> dict[str, str]:
    return {part: chunk.key for part, chunk in parts.items()}
