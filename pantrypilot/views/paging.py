"""A long list, one screenful at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pantrypilot.app.arguments import Paged


class Shown(NamedTuple):
    entries: Sequence[Any]
    total: int
    offset: int
    #: The offsets of the pages either side, where there are any.
    previous: int | None
    following: int | None


def paging(entries: Sequence[Any], args: Paged, usual: int) -> Shown:
    size = args.limit or usual
    start = args.offset if args.offset < len(entries) else 0
    return Shown(
        entries[start : start + size],
        len(entries),
        start,
        max(0, start - size) if start else None,
        start + size if start + size < len(entries) else None,
    )
