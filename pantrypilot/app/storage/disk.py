"""Reads and writes keys in an order that leaves a whole state behind, wherever it is cut off."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from pantrypilot.app.storage import room
from pantrypilot.app.storage.chunks import (
    CHUNK_PREFIX,
    PREFIX,
    Chunk,
    Storage,
    delete_under,
    digest,
    keys_under,
)
from pantrypilot.app.storage.parts import kind_of
from pantrypilot.app.storage.root import FORMAT, ROOT_KEY, SPARE_ROOT_KEY, Root, Step, read_root
from pantrypilot.domain.errors import Refusal

__all__ = ["CAPACITY_CHARS", "FULL", "Disk", "Storage"]

_ASIDE_PREFIX = f"{PREFIX}damaged:"
# About what browsers allow one site.
CAPACITY_CHARS = 5_200_000
FULL = (
    "The browser's storage is full, so nothing was changed; download a backup in Settings, "
    "then delete some of your own recipes."
)


class Disk:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._root_text: str | None = None
        self._root: Root | None = None
        #: The sound chunks that the root refers to, so that each is read and unpacked once.
        self.chunks: dict[str, Chunk] = {}
        #: What was found unreadable and is not yet set aside: by key, its key-to-be and its text.
        self._found: dict[str, tuple[str, str]] = {}
        self._aside: list[str] = []

    def has_news(self) -> bool:
        """Whether another tab has saved since this one last read or wrote the root."""
        return self._storage.get(ROOT_KEY) != self._root_text

    def root(self) -> Root | None:
        """Reads it, or its spare, and its chunks. None on a first visit, or if both are lost."""
        self._root, self._found = None, {}
        self._aside = keys_under(self._storage, _ASIDE_PREFIX)
        self._root_text = self._storage.get(ROOT_KEY)
        main = self._read_root(ROOT_KEY)
        same = self._storage.get(SPARE_ROOT_KEY) == self._root_text
        spare = None if main and same else self._read_root(SPARE_ROOT_KEY)
        self._root = main or spare
        if self._root is None:
            for key in keys_under(self._storage, CHUNK_PREFIX):
                self._note(key, "everything")
        self._read_chunks(self._root or Root(FORMAT, 0))
        return self._root

    def _read_root(self, key: str) -> Root | None:
        if (text := self._storage.get(key)) is None:
            return None
        if (root := read_root(text)) is None:
            self._note(key, "root")
        return root

    def _read_chunks(self, root: Root) -> None:
        known, self.chunks = self.chunks, {}
        for key, part in root.chunks().items():
            if key in known:
                self.chunks[key] = known[key]
                continue
            chunk = Chunk(part, kind_of(part), self._storage.get(CHUNK_PREFIX + key, ""))
            if chunk.key == key and chunk.kind:
                self.chunks[key] = chunk
            else:
                in_use = key == root.parts.get(part) or key in root.log
                self._note(CHUNK_PREFIX + key, part if in_use else "history")

    def _note(self, key: str, part: str) -> None:
        text = self._storage.get(key, "")
        self._found[key] = f"{_ASIDE_PREFIX}{part}:{digest(key + text)}", text

    def save(self, new: Root, chunks: Mapping[str, Chunk], grows: bool) -> Root:
        """Writes the new chunks, then switches the root. Returns the root as it was saved.

        If that does not fit, cached views make way, then old history, and then, unless the
        household `grows`, the reserve.
        """
        try:
            self._prepare()
            return self._write_making_room(new, chunks, grows)
        except OSError:
            raise Refusal(FULL) from None
        finally:
            with suppress(OSError):
                room.fill_reserve(self._storage)

    def _prepare(self) -> None:
        if self._found:
            room.release_reserve(self._storage)
        for key, (aside, text) in list(self._found.items()):
            self._storage[aside] = text
            self._aside.append(aside)
            del self._found[key]
            if key.startswith(CHUNK_PREFIX):
                self._storage.pop(key, None)
        # With a root from the start, chunks without one can only mean that it was lost.
        if self._root is None:
            self._switch(Root(FORMAT, 0))

    def _write_making_room(self, new: Root, chunks: Mapping[str, Chunk], grows: bool) -> Root:
        reserve = True
        while not self._write(new, chunks, reserve):
            if room.drop_cached_views(self._storage):
                continue
            if lighter := self._with_room_for(new, chunks, reserve):
                new = self._shed_history(lighter, new)
            elif reserve and not grows:
                reserve = False
                room.release_reserve(self._storage)
            else:
                raise Refusal(FULL)
        return new

    def _write(self, new: Root, chunks: Mapping[str, Chunk], reserve: bool) -> bool:
        """False if it does not fit, beside a whole reserve if one is to be kept."""
        unwritten = {key: chunks[key] for key in new.chunks() if key not in self.chunks}
        with suppress(OSError):
            if reserve:
                room.fill_reserve(self._storage)
            for key, chunk in unwritten.items():
                self._storage[CHUNK_PREFIX + key] = chunk.text
            self._switch(new)
            self.chunks |= unwritten
        self._sweep()
        return self._root is new

    def _with_room_for(self, new: Root, chunks: Mapping[str, Chunk], reserve: bool) -> Root | None:
        """The stored root less the fewest steps that make room. None if all of them would not."""

        def chars(root: Root, keys: set[str]) -> int:
            texts = (CHUNK_PREFIX + key + chunks[key].text for key in keys & chunks.keys())
            return 2 * len(root.text()) + sum(map(len, texts))

        old = self._root or Root(FORMAT, 0)
        held = chars(old, set(old.chunks())) - (room.reserve_lacks(self._storage) if reserve else 0)
        for lighter in old.with_ever_less_history(redo_ends=not new.redo):
            after = _without_shed(new, old, lighter)
            if room.has_room(
                self._storage, chars(after, {*lighter.chunks(), *after.chunks()}) - held
            ):
                return lighter
        return None

    def _shed_history(self, lighter: Root, new: Root) -> Root:
        after = _without_shed(new, self._root or lighter, lighter)
        # It is a save like any other, so other tabs must be able to tell that they missed it.
        self._switch(replace(lighter, revision=new.revision))
        self._sweep()
        return replace(after, revision=new.revision + 1)

    def _switch(self, root: Root) -> None:
        text = root.text()
        self._storage[ROOT_KEY] = text
        self._root, self._root_text = root, text
        try:
            self._storage[SPARE_ROOT_KEY] = text
        except OSError:
            self._storage.pop(SPARE_ROOT_KEY, None)

    def _sweep(self) -> None:
        """Deletes the chunks that nothing refers to, a killed tab's among them."""
        wanted = self._root.chunks() if self._root else {}
        self.chunks = {key: chunk for key, chunk in self.chunks.items() if key in wanted}
        for key in keys_under(self._storage, CHUNK_PREFIX):
            if key.removeprefix(CHUNK_PREFIX) not in wanted:
                del self._storage[key]

    @property
    def has_damage(self) -> bool:
        return bool(self._found or self._aside)

    def damaged_parts(self) -> set[str]:
        """Such as "diet" or "plan". Besides parts: "root", "history" and "everything"."""
        keys = self._aside + [aside for aside, _ in self._found.values()]
        return {key.removeprefix(_ASIDE_PREFIX).partition(":")[0].partition("/")[0] for key in keys}

    def damaged(self) -> dict[str, str]:
        """All that could not be read, exactly as it was found."""
        aside = {key: self._storage[key] for key in keys_under(self._storage, _ASIDE_PREFIX)}
        return aside | dict(self._found.values())

    def discard_damaged(self) -> None:
        self._found, self._aside = {}, []
        delete_under(self._storage, _ASIDE_PREFIX)

    def erase(self, empty: Root) -> None:
        """Leaves only an empty root, whose revision tells other tabs that this is the newest."""
        room.release_reserve(self._storage)
        room.drop_cached_views(self._storage)
        self.discard_damaged()
        self._switch(empty)
        for key in keys_under(self._storage, PREFIX):
            if key != ROOT_KEY:
                del self._storage[key]

    def chars_used(self) -> int:
        return sum(len(key) + len(self._storage[key]) for key in keys_under(self._storage, PREFIX))


def _without_shed(new: Root, old: Root, lighter: Root) -> Root:
    """Each list by itself, since a step and its opposite share an id."""

    def kept(
        steps: tuple[Step, ...], had: tuple[Step, ...], has: tuple[Step, ...]
    ) -> tuple[Step, ...]:
        shed = {step.id for step in had} - {step.id for step in has}
        return tuple(step for step in steps if step.id not in shed)

    undo, redo = kept(new.undo, old.undo, lighter.undo), kept(new.redo, old.redo, lighter.redo)
    return replace(new, undo=undo, redo=redo)
