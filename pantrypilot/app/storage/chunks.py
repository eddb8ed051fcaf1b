"""Chunks: compressed, immutable, and named after their content."""

import base64
import zlib
from collections.abc import ItemsView, Iterator, Mapping, MutableMapping, ValuesView
from functools import cache, cached_property
from hashlib import md5
from typing import Any

from pydantic import TypeAdapter

#: localStorage, or a dict. A write that does not fit raises OSError.
Storage = MutableMapping[str, str]

PREFIX = "pantrypilot:"
CHUNK_PREFIX = f"{PREFIX}chunk:"


def keys_under(storage: Storage, prefix: str) -> list[str]:
    return [key for key in storage if key.startswith(prefix)]


def delete_under(storage: Storage, prefix: str) -> bool:
    """Whether there was anything to delete."""
    keys = keys_under(storage, prefix)
    for key in keys:
        del storage[key]
    return bool(keys)


def digest(text: str) -> str:
    """Guards against damage, not forgery. Start-up checks every chunk, and MD5 is the quickest."""
    return md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()[:12]


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """Built on first use: a visit pays only for the kinds of record that it opens."""
    return TypeAdapter(kind)


class Chunk(Mapping[str, Any]):
    """One stored value, unpacked when it is first read. It can stand as a table's page."""

    def __init__(self, part: str, kind: Any, text: str) -> None:
        self.kind = kind
        self.text = text
        # Two parts can have the same text, as untouched settings and an untouched diet do.
        self.key = digest(f"{part} {text}")

    @classmethod
    def of(cls, part: str, kind: Any, value: Any) -> "Chunk":
        written = adapter(kind).dump_json(value, exclude_defaults=True)
        # What could not be read back must fail now, while the old state still stands.
        adapter(kind).validate_json(written)
        chunk = cls(part, kind, base64.b64encode(zlib.compress(written)).decode())
        chunk.value = value
        return chunk

    @cached_property
    def value(self) -> Any:
        return adapter(self.kind).validate_json(zlib.decompress(base64.b64decode(self.text)))

    @property
    def _page(self) -> dict[str, Any]:
        page: dict[str, Any] = self.value
        return page

    def __getitem__(self, key: str) -> Any:
        return self.value[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._page)

    def __len__(self) -> int:
        return len(self.value)

    def items(self) -> ItemsView[str, Any]:
        return self._page.items()

    def values(self) -> ValuesView[Any]:
        return self._page.values()
