"""Rows as a CSV file in which text stays text."""

import csv
from collections.abc import Iterable
from io import StringIO

# A spreadsheet runs a cell that begins with one of these, even after white space.
_FORMULA = tuple("=+-@＝＋－＠")


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """It begins with a byte-order mark, without which Excel misreads "jalapeño"."""
    file = StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return f"\N{ZERO WIDTH NO-BREAK SPACE}{file.getvalue()}"


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell
