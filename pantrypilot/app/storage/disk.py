"""Reads and writes keys in an order that leaves a whole state behind, wherever it is cut off."""

from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from typing import Any

from pantrypilot.app.storage.chunks import CHUNK_PREFIX, PREFIX, Chunk, digest
from pantrypilot.app.storage.root import ROOT_KEY, SPARE_ROOT_KEY, Root, read_root
from pantrypilot.domain.errors import Refusal

#: localStorage, or a dict. A write that does not fit raises OSError.
Storage = MutableMapping[str, str]

_ASIDE_PREFIX = f"{PREFIX}damaged:"
# About what browsers allow one site.
CAPACITY_CHARS = 5_200_000
_FULL = (
    "The browser's storage is full, so nothing was changed; download a backup in Settings, "
    "then delete some of your own recipes."
)


class Disk:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._root_text: str | None = None
        #: What was found unreadable, by key, until it has been set aside.
        self._damaged: dict[str, str] = {}
        self._any_aside = False
        #: Chunks known to be stored, so that each is read and unpacked once.
        self._chunks: dict[str, Chunk] = {}

    def has_news(self) -> bool:
        """Whether another tab has saved since this one last read or wrote the root."""
        return self._storage.get(ROOT_KEY) != self._root_text

    def root(self) -> Root | None:
        """None on a first visit, or when neither copy can be read."""
        self._damaged = {}
        self._any_aside = bool(self._keys(_ASIDE_PREFIX))
        self._root_text = self._storage.get(ROOT_KEY)
        root = read_root(self._root_text)
        if root is None and self._root_text is not None:
            self._damaged[ROOT_KEY] = self._root_text
        root = root or read_root(self._storage.get(SPARE_ROOT_KEY))
        if root is None and self._damaged:
            lost = self._keys(CHUNK_PREFIX) + self._keys(SPARE_ROOT_KEY)
            self._damaged |= {key: self._storage[key] for key in lost}
        wanted = root.chunk_keys() if root else set()
        self._chunks = {key: chunk for key, chunk in self._chunks.items() if key in wanted}
        return root

    def chunk(self, kind: Any, key: str) -> Chunk | None:
        """None if it is missing or no longer matches its name."""
        if key not in self._chunks:
            text = self._storage.get(CHUNK_PREFIX + key, "")
            if kind is None or digest(text) != key:
                self._damaged[CHUNK_PREFIX + key] = text
                return None
            self._chunks[key] = Chunk(kind, text, key)
        return self._chunks[key]

    def save(self, old: Root | None, new: Root, chunks: Mapping[str, Chunk]) -> Root:
        """Writes the new chunks, then switches the root. Returns the root as it was saved."""
        while True:
            unwritten = [c for key, c in chunks.items() if key not in self._chunks]
            try:
                self._set_aside()
                while unwritten:
                    chunk = unwritten.pop()
                    self._storage[CHUNK_PREFIX + chunk.key] = chunk.text
                self._switch(new)
            except OSError:
                self._sweep(old)
                if old is None or not self._history_would_make_room(old, unwritten):
                    raise Refusal(_FULL) from None
                old, new = self._shed_history(old, new)
            else:
                wanted = new.chunk_keys()
                self._chunks = {k: c for k, c in {**chunks, **self._chunks}.items() if k in wanted}
                self._sweep(new)
                return new

    def _history_would_make_room(self, root: Root, unwritten: list[Chunk]) -> bool:
        """False when the write is hopeless, so that it does not cost the history as well."""
        history = root.chunk_keys() - replace(root, undo=(), redo=()).chunk_keys()
        room = sum(len(self._storage.get(CHUNK_PREFIX + key, "")) for key in history)
        return bool(root.undo or root.redo) and room >= sum(len(c.text) for c in unwritten)

    def _shed_history(self, old: Root, new: Root) -> tuple[Root, Root]:
        # It is a save like any other, so other tabs must be able to tell that they missed it.
        lighter = replace(old.with_less_history(), revision=new.revision)
        gone = {s.id for s in old.undo + old.redo} - {s.id for s in lighter.undo + lighter.redo}
        try:
            self._switch(lighter)
        except OSError:
            raise Refusal(_FULL) from None
        self._sweep(lighter)
        wanted = lighter.chunk_keys()
        self._chunks = {key: chunk for key, chunk in self._chunks.items() if key in wanted}
        undo = tuple(step for step in new.undo if step.id not in gone)
        redo = tuple(step for step in new.redo if step.id not in gone)
        return lighter, replace(new, revision=new.revision + 1, undo=undo, redo=redo)

    def _switch(self, root: Root) -> None:
        text = root.text()
        self._storage[ROOT_KEY] = text
        self._root_text = text
        try:
            self._storage[SPARE_ROOT_KEY] = text
        except OSError:
            self._storage.pop(SPARE_ROOT_KEY, None)

    def _sweep(self, root: Root | None) -> None:
        """Deletes the chunks that nothing refers to, a killed tab's among them."""
        wanted = root.chunk_keys() if root else set()
        for key in self._keys(CHUNK_PREFIX):
            if key.removeprefix(CHUNK_PREFIX) not in wanted and key not in self._damaged:
                del self._storage[key]

    def _set_aside(self) -> None:
        for key, text in list(self._damaged.items()):
            self._storage[f"{_ASIDE_PREFIX}{key.removeprefix(PREFIX)}:{digest(text)}"] = text
            del self._damaged[key]
            self._any_aside = True

    @property
    def has_damage(self) -> bool:
        return bool(self._damaged) or self._any_aside

    def damaged(self) -> dict[str, str]:
        """All that could not be read, exactly as it was found."""
        return {key: self._storage[key] for key in self._keys(_ASIDE_PREFIX)} | self._damaged

    def discard_damaged(self) -> None:
        self._damaged, self._any_aside = {}, False
        for key in self._keys(_ASIDE_PREFIX):
            del self._storage[key]

    def erase(self, empty: Root) -> None:
        """Leaves only an empty root, whose revision tells other tabs that this is the newest."""
        self._storage.pop(SPARE_ROOT_KEY, None)
        self._storage[ROOT_KEY] = empty.text()
        for key in self._keys(PREFIX):
            if key != ROOT_KEY:
                del self._storage[key]

    def chars_used(self) -> int:
        return sum(len(key) + len(self._storage[key]) for key in self._keys(PREFIX))

    def _keys(self, prefix: str) -> list[str]:
        return [key for key in self._storage if key.startswith(prefix)]
