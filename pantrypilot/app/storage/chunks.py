"""Chunks: compressed, immutable, and named after their content."""

import base64
import zlib
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import cache, cached_property
from hashlib import blake2s
from typing import Any

from pydantic import TypeAdapter

PREFIX = "pantrypilot:"
CHUNK_PREFIX = f"{PREFIX}chunk:"


def digest(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """Built on first use: a visit pays only for the kinds of record that it opens."""
    return TypeAdapter(kind)


class Chunk(Mapping[str, Any]):
    """One stored value, unpacked when it is first read. It can stand as a table's page."""

    def __init__(self, kind: Any, text: str, key: str) -> None:
        self.kind = kind
        self.text = text
        self.key = key

    @classmethod
    def of(cls, kind: Any, value: Any) -> "Chunk":
        packed = zlib.compress(adapter(kind).dump_json(value, exclude_defaults=True))
        text = base64.b64encode(packed).decode()
        chunk = cls(kind, text, digest(text))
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
