"""Values out of other programs' JSON, where a field may be absent, a list or an object."""

from collections.abc import Iterator, Mapping

Record = Mapping[str, object]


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
            found += texts(first(item, "name", "text", "@value"))
        elif not isinstance(item, bool) and str(item).strip():
            found.append(str(item))
    return found


def text(value: object) -> str:
    return next(iter(texts(value)), "")


def lines(value: object) -> list[str]:
    return [line for block in texts(value) for line in block.splitlines() if line.strip()]


def labels(value: object) -> list[str]:
    return [label for block in texts(value) for label in block.replace(";", ",").split(",")]


def first(record: Record, *keys: str) -> object:
    """The first of these fields that is filled in."""
    return next((record[key] for key in keys if record.get(key)), None)
