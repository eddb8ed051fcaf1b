"""Rows as a CSV file in which text stays text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

# A spreadsheet runs a cell that begins with one of these signs, even after white space. Where the
# decimal mark is a comma it splits at semicolons, so a cell can also begin after one of those.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])""")
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\W\de]|[ap]m|{_MONTH})++", re.IGNORECASE)


def verbatim(text: str) -> str:
    """Marks as text what would become a number or a date: "007", "7-11", "March 5"."""
    return f"'{text}" if _VALUE.fullmatch(text) else text


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """It begins with a byte-order mark, without which Excel misreads "jalapeño"."""
    file = StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return f"\N{ZERO WIDTH NO-BREAK SPACE}{file.getvalue()}"


def _inert(cell: object) -> object:
    return _BEFORE_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
