"""Rows as a CSV file in which text stays text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

# A spreadsheet runs a cell that begins with one of these signs, even after white space. Where the
# decimal mark is a comma it splits at semicolons, so a cell can also begin after one of those.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])""")


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """It begins with a byte-order mark, without which Excel misreads "jalapeño"."""
    file = StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return f"\N{ZERO WIDTH NO-BREAK SPACE}{file.getvalue()}"


def _inert(cell: object) -> object:
    return _BEFORE_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
