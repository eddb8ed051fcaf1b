"""A list of what is in the cupboard, as someone would type or paste it."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pantrypilot.domain import limits
from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.words import phrase, words
from pantrypilot.formats.amounts import amount_at, unit_at
from pantrypilot.formats.ingredients import read_line
from pantrypilot.formats.matching import uses_of

# Not the comma of "0,75 l", nor the "and" of "1 and 1/2 cups".
_BETWEEN_CELLS = re.compile(r"[;|\t]|,(?!\d)|(?<!\d),|(?<=[^\d\s]) +(?:and|&) +(?=\d)")
_THOUSANDS_SPACE = re.compile(r"(?<=^\d) (?=\d{3}$)|(?<=^\d\d) (?=\d{3}$)")
_ROUGHLY = re.compile(r"^(?:about|around|approx\.?|ca\.?|~) ?(?=\d)", re.IGNORECASE)
# Not that of "2% milk", "80/20 beef", "00 flour" or a numbered list.
_NUMBER = re.compile(r"(?<![\w.,/-])(?!00|\d\d?[.)] )\d[\d.,]*(?![\d.,]*[%/-])")
_FREEZER = frozenset({"frozen", "freezer"})
_PLACES = frozenset(words("cupboard freezer fridge larder pantry refrigerator"))
# What a spreadsheet calls its columns: those that are read, and those that are only for filing.
_READ = frozenset(words("item food name product ingredient amount quantity qty unit size weight"))
_FILING = frozenset(words("aisle brand category cost location place price shelf type where"))


class Stocked(NamedTuple):
    food: Food
    quantity: Quantity | None
    in_freezer: bool


def read_stock(lines: Iterable[str], foods: Foods) -> tuple[list[Stocked], list[str]]:
    """The foods that were recognised, each with its amount, and the lines that were not."""
    found, unrecognised = [], []
    shelf = ""
    for line in _rows(lines):
        place, _, listed = line.strip("*_ ").partition(":")
        if phrase(place) not in _PLACES:
            place, listed = "", line
        if (place and not listed) or (line.strip() and read_line(line).heading):
            shelf = line
        for entry in _entries(listed, foods):
            cold = not _FREEZER.isdisjoint(words(f"{place or shelf} {entry}"))
            uses = [use for use in uses_of([entry], foods) if use.role != "mentioned"]
            clear = foods.named(entry) or _is_clear(entry, any(use.parts for use in uses))
            if clear and all(use.food for use in uses):
                found += [Stocked(foods[use.food], use.quantity, cold) for use in uses if use.food]
            else:
                unrecognised.append(entry)
    return found, unrecognised


def ending(lines: list[str], count: int) -> list[str]:
    """The last lines, under the header row and the heading that they are read by."""
    above = lines[:-count]
    headings = (x for x in reversed(above) if x.rstrip().endswith(":") or phrase(x) in _PLACES)
    return [*filter(_is_header, above[:1]), *islice(headings, 1), *lines[-count:]]


def _rows(lines: Iterable[str]) -> Iterator[str]:
    """Without a header row, nor the columns that it shows to be filing: "Dairy", "Top shelf"."""
    delimiter, filing = "", list[bool]()
    for line in lines:
        if (between := _BETWEEN_CELLS.search(line)) and _is_header(line):
            delimiter = between[0][0]
            filing = [not _FILING.isdisjoint(words(name)) for name in line.split(delimiter)]
        elif any(filing) and len(cells := _split(line, delimiter)) == len(filing):
            read = [cell for cell, is_filing in zip(cells, filing, strict=True) if not is_filing]
            is_cold = not _FREEZER.isdisjoint(words(line))
            yield from ("freezer" if is_cold else "pantry", delimiter.join(read))
        else:
            yield line


def _is_header(line: str) -> bool:
    names = [set(words(cell)) for cell in _cells(line)]
    return sum(bool(name) and name <= _READ | _FILING for name in names) > 1


def _split(row: str, delimiter: str) -> list[str]:
    # The csv module raises on a line break, and on a very long cell.
    unbroken = " ".join(row[: limits.LINE_CHARS].splitlines())
    return next(csv.reader([unbroken], delimiter=delimiter), [])


def _entries(line: str, foods: Foods) -> list[str]:
    """ "Rice, 6 eggs, milk" is three foods. "Onions, chopped" and "rice, 2, kg" are one."""
    entries: list[str] = []
    for cell in _cells(line):
        last = entries[-1] if entries else ""
        if _is_amount(last):
            entries[-1] = f"{last} {cell}"
        elif last and _is_figure(cell) and not _NUMBER.search(last):
            entries[-1] = f"{cell} {last}"
        elif last and _only_describes(last, cell, foods):
            entries[-1] = f"{last}, {cell}"
        else:
            entries.append(cell)
    return entries


def _cells(line: str) -> list[str]:
    """A spreadsheet may keep a number and its unit apart."""
    cells: list[str] = []
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), line)
    for written in _BETWEEN_CELLS.split(digits):
        cell = " ".join(written.split()).strip('"\ufeff')
        cell = _THOUSANDS_SPACE.sub("", _ROUGHLY.sub("", cell))
        if cell and cells and _is_amount(cells[-1]) and unit_at(cell, 0)[1] == len(cell):
            cells[-1] += f" {cell}"
        elif cell:
            cells.append(cell)
    return cells


def _is_amount(text: str) -> bool:
    amount = amount_at(text, 0)
    return amount is not None and amount.end == len(text)


def _is_figure(cell: str) -> bool:
    """An amount, or an attempt at one. It stays with its food, which must not pass for "enough"."""
    return _is_amount(cell) or bool(_NUMBER.search(cell) and not re.search(r"[^\W\d]{3}", cell))


def _only_describes(entry: str, cell: str, foods: Foods) -> bool:
    names_a_food = any(use.food for use in uses_of([cell], foods))
    joined = uses_of([f"{entry}, {cell}"], foods)
    return not names_a_food and not re.search(r"\d", cell) and all(use.food for use in joined)


def _is_clear(entry: str, has_amount: bool) -> bool:
    """Not "0 eggs", nor "1,500 kg", which reads two ways, nor a number that was passed over."""
    return all(has_amount and amount_at(entry, n.start()) for n in _NUMBER.finditer(entry))
