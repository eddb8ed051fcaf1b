"""A QR code, as the path of an SVG picture."""

from itertools import groupby
from typing import NamedTuple

# The build ships the encoder alone. The rest of segno would bring XML, HTTP and mail with it.
from segno.encoder import encode

_QUIET_ZONE = 4


class Picture(NamedTuple):
    #: In modules, with the blank border that a scanner needs.
    size: int
    #: Lines one module wide.
    path: str


def qr_code(text: str) -> Picture:
    # Trying all eight masks takes several times as long, and compressed data is even under any.
    matrix = encode(text.encode(), error="L", mask=0, micro=False).matrix  # type: ignore[no-untyped-call]
    rows = []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        runs = ((dark, len(list(modules))) for dark, modules in groupby(row))
        rows.append(
            f"M{_QUIET_ZONE} {y}.5" + "".join(f"h{n}" if dark else f"m{n} 0" for dark, n in runs)
        )
    return Picture(len(matrix) + 2 * _QUIET_ZONE, "".join(rows))
