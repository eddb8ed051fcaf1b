"""An immutable mapping kept in pages, so that a small change copies and saves little."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import blake2s
from typing import Generic, TypeVar

V = TypeVar("V")

#: Each record beside the time of its last edit, in epoch milliseconds; 0 until it is first saved.
Page = Mapping[str, tuple[V, int]]
Paging = Callable[[str], str]


def new_id() -> str:
    """Random, so that two devices never make the same one."""
    return os.urandom(5).hex()


def id_from(name: str) -> str:
    """For what is known by its name alone: two devices that both add it make one record."""
    return blake2s(name.encode(), digest_size=5).hexdigest()


def key_of(record: object) -> str | None:
    """The key that a record is filed under, if the record itself can tell."""
    return getattr(getattr(record, "slot", record), "key", getattr(record, "id", None))


def by_month(key: str) -> str:
    """For keys that begin with a date."""
    return key[:7]


def by_hash(pages: int) -> Paging:
    return lambda key: str(zlib.crc32(key.encode()) % pages)


class Table(Mapping[str, V], Generic[V]):
    """An edit shares every page that it does not touch. Storage may hand in lazy pages."""

    def __init__(self, paging: Paging, pages: Mapping[str, Page[V]] | None = None) -> None:
        self.paging = paging
        self.pages = pages or {}

    def __getitem__(self, key: str) -> V:
        return self.pages.get(self.paging(key), {})[key][0]

    def __iter__(self) -> Iterator[str]:
        return (key for page in self.pages.values() for key in page)

    def __len__(self) -> int:
        return sum(map(len, self.pages.values()))

    def __bool__(self) -> bool:
        return bool(self.pages)

    def __hash__(self) -> int:
        return hash(frozenset(self.pages))

    def __repr__(self) -> str:
        return f"Table({dict(self)})"

    def records(self, first_page: str = "", last_page: str = "~") -> list[V]:
        return [
            record
            for name in sorted(self.pages)
            if first_page <= name <= last_page
            for record, _ in self.pages[name].values()
        ]

    def changed_since(self, before: "Table[V]") -> list[V]:
        """The records that were added, edited or dropped. Shared pages are not even opened."""
        changed = []
        for name in {**before.pages, **self.pages}:
            old, new = before.pages.get(name, {}), self.pages.get(name, {})
            if old is not new:
                changed += [entry[0] for key, entry in new.items() if old.get(key) != entry]
                changed += [entry[0] for key, entry in old.items() if key not in new]
        return changed

    def with_entries(self, entries: Page[V]) -> "Table[V]":
        """A table paged like this one, of just these records with their own edit times."""
        pages: dict[str, dict[str, tuple[V, int]]] = {}
        for key, entry in entries.items():
            pages.setdefault(self.paging(key), {})[key] = entry
        return Table(self.paging, pages)

    def edit(self, put: Mapping[str, V] | None = None, drop: Iterable[str] = ()) -> "Table[V]":
        """The table without the `drop` keys and with the `put` records."""
        copies: dict[str, dict[str, tuple[V, int]]] = {}

        def page_for(key: str) -> dict[str, tuple[V, int]]:
            name = self.paging(key)
            if name not in copies:
                copies[name] = dict(self.pages.get(name, {}).items())
            return copies[name]

        put = put or {}
        for key in drop:
            if key in self and key not in put:
                page_for(key).pop(key, None)
        for key, record in put.items():
            if key not in self or self[key] != record:
                page_for(key)[key] = (record, 0)
        if not copies:
            return self
        pages = {**self.pages, **copies}
        return Table(self.paging, {n: p for n, p in pages.items() if n not in copies or p})
