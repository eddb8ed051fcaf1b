"""Scores the ingredient reader against labelled lines. See docs/ingredient-reader.md.

python -m benchmarks.reader [--held-out] [--sample N]
"""

import argparse
import json
import random
import re
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from pantrypilot.catalog.files import read_foods
from pantrypilot.domain.food import Foods
from pantrypilot.domain.recipe import Use
from pantrypilot.formats.amounts import unit_at
from pantrypilot.formats.ingredients import read_line
from pantrypilot.formats.matching import uses_of

DATA = Path(__file__).parents[2] / "shared" / "data"

Row = dict[str, Any]


def rows_of(file: str, held_out: bool) -> list[Row]:
    rows = map(json.loads, (DATA / file).read_text("utf-8").splitlines())
    return [row for row in rows if (zlib.crc32(row["line"].encode()) % 5 == 0) == held_out]


def labelled_units(label: str | None) -> list[str]:
    """The units in a label, by our names: the labels keep "tbsp" and "small bunch" as written."""
    spelled = re.sub(r"fl(uid)?\.? (oz|ounce)", "floz", label or "").split()
    return [unit for word in spelled if (unit := unit_at(word, 0)[0])]


def is_close(ours: Fraction | None, label: float | None) -> bool:
    """The labels are rounded to three places."""
    return ours == label if ours is None or label is None else abs(ours - label) < 0.006


def amount_is_right(row: Row) -> bool:
    """A labelled unit that the reader does not know, such as "wine glass", counts against it."""
    line = read_line(row["line"])
    units = labelled_units(row["unit"]) or [row["unit"]]
    return is_close(line.quantity, row["quantity"]) and line.unit == units[0]


def first_amount_is_right(row: Row) -> bool:
    """These labels list numbers and units apart, so only the first number can be paired up."""
    line = read_line(row["line"])
    first = re.match(r"(\d+(?:\.\d+)?)?(?:#(\d+)\$(\d+))?", row["quantity_raw"] or "")
    if first is None or not first[0]:
        return line.quantity is None
    number = Fraction(first[1] or 0) + Fraction(int(first[2] or 0), int(first[3] or 1))
    units = labelled_units(row["unit_raw"])
    return is_close(line.quantity, float(number)) and (line.unit is None or line.unit in units)


def is_matched(uses: Sequence[Use]) -> bool:
    return bool(uses) and all(use.food for use in uses if use.role != "mentioned")


def is_verified(uses: Sequence[Use]) -> bool:
    return bool(uses) and all(use.food for use in uses)


def report(title: str, rows: list[Row], is_right: Callable[[Row], bool], foods: Foods) -> None:
    uses = [uses_of([row["line"]], foods) for row in rows]
    print(f"{title}: {len(rows):,} lines")
    print(f"  quantity and unit right   {sum(map(is_right, rows)) / len(rows):.1%}")
    print(f"  a food matched            {sum(map(is_matched, uses)) / len(rows):.1%}")
    print(f"  and no word left unknown  {sum(map(is_verified, uses)) / len(rows):.1%}")


def seconds_per_character(lines: list[str], foods: Foods) -> float:
    start = time.perf_counter()
    uses_of(lines, foods)
    return (time.perf_counter() - start) / sum(map(len, lines))


def report_speed(lines: list[str], foods: Foods) -> None:
    usual = seconds_per_character(lines, foods)
    print(f"speed: {1 / usual / (sum(map(len, lines)) / len(lines)):,.0f} lines a second")
    for piece in ("1", "1 ", "(", "a, ", "1/2 cup or ", "fresh ", "x or ", "1 g/", "large dried, "):
        short, long = (
            seconds_per_character([f"{piece * (size // len(piece))}{n}" for n in range(40)], foods)
            for size in (245, 980)
        )
        print(f"  {piece!r:16} a character costs {long / usual:4.1f}x the usual", end="")
        print(f", and {long / short:3.1f}x what it does in a line a quarter as long")


def print_sample(rows: list[Row], size: int, foods: Foods) -> None:
    matched = [row["line"] for row in rows if is_matched(uses_of([row["line"]], foods))]
    for line in random.Random(0).sample(matched, size):
        print(line, "=>", *(use.food for use in uses_of([line], foods) if use.role != "mentioned"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="score the fifth not tuned on")
    parser.add_argument("--sample", type=int, help="print this many matches, to be read")
    options = parser.parse_args()
    if not DATA.is_dir():
        sys.exit("Skipped: the reference data is not in ../shared/data.")
    foods, rows = read_foods(), rows_of("ingredient_lines.jsonl", options.held_out)
    if options.sample:
        print_sample(rows, options.sample, foods)
        return
    report("one amount", rows, amount_is_right, foods)
    several = rows_of("ingredient_lines_multi.jsonl", options.held_out)
    report("several amounts", several, first_amount_is_right, foods)
    report_speed([row["line"] for row in rows], foods)


if __name__ == "__main__":
    main()
