"""Values out of other programs' JSON, where a field may be absent, a list or an object."""

import re
from collections.abc import Iterator, Mapping

Record = Mapping[str, object]

_BETWEEN_LABELS = re.compile(r"[,;](?![^()]{0,80}\))")


def items(value: object) -> Iterator[object]:
    """One value or many, as many."""
    if isinstance(value, list):
        for item in value:
            yield from items(item)
    elif value is not None:
        yield value


def records(value: object) -> list[Record]:
    return [item for item in items(value) if isinstance(item, dict)]


def texts(value: object) -> list[str]:
    """Each value as text. An object stands for its name."""
    found = []
    for item in items(value):
        if isinstance(item, dict):
            found += texts(first(item, "name", "text", "@value", "value"))
        elif not isinstance(item, bool):
            # JSON can spell half a character, which could be neither shown nor saved.
            found.append(str(item).encode(errors="ignore").decode())
    return [one for one in found if one.strip()]


def text(value: object) -> str:
    return next(iter(texts(value)), "")


def lines(value: object) -> list[str]:
    return [line for block in texts(value) for line in block.splitlines() if line.strip()]


def labels(value: object) -> list[str]:
    """The parts of each value, split at commas that are not within brackets."""
    return [label for block in texts(value) for label in _BETWEEN_LABELS.split(block)]


def first(record: Record, *keys: str) -> object:
    """The first of these fields that is filled in."""
    return next((record[key] for key in keys if record.get(key)), None)
