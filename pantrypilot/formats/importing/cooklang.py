"""Cooklang (cooklang.org), where the steps mark their own @ingredients, #cookware and ~timers."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from pantrypilot.formats.importing.details import described, front_matter
from pantrypilot.formats.importing.draft import Draft, heading

_COMMENT = re.compile(r"\[-.*?(?:-\]|\Z)|(?<!-)--(?!-)[^\n]*", re.S)
_MARK = re.compile(
    r"(?P<sign>[@#~])(?P<flags>[?&+-]{0,3})"
    r"(?:(?P<name>[^\s@#~{}][^@#~{}]*+)?\{(?P<amount>[^{}]*+)\}(?:\((?P<note>[^()]*+)\))?"
    r"|(?P<word>[^\s@#~{}]++))"
)
_BRACED_INGREDIENT = re.compile(r"(?<!\w)@[^\s@{}][^@{}\n]*+\{[^{}\n]*+\}")


@dataclass(frozen=True)
class Mark:
    #: "@" for an ingredient, "#" for cookware, "~" for a timer.
    sign: str
    name: str
    quantity: str = ""
    unit: str = ""
    note: str = ""
    #: "?" for optional, "&" for what an earlier step has already listed.
    flags: str = ""


Step = list[str | Mark]


def is_cooklang(document: str) -> bool:
    """Braces decide, because a caption copied from social media has @names and #tags too."""
    return bool(_BRACED_INGREDIENT.search(document))


def read_cooklang(document: str, name: str) -> Draft:
    details, steps = parse(document)
    marks = (piece for step in steps for piece in step if isinstance(piece, Mark))
    ingredients = [
        _ingredient(mark)
        for mark in marks
        if mark.sign == "@" and mark.name and (mark.quantity or "&" not in mark.flags)
    ]
    return described(name, ingredients, ["".join(map(_spoken, step)) for step in steps], details)


def parse(document: str) -> tuple[dict[str, str], list[Step]]:
    """A recipe's metadata, and each step as its run of text and marks."""
    details, body = front_matter(document)
    steps: list[Step] = []
    for kind, group in groupby(_COMMENT.sub("", body).split("\n"), _kind):
        lines = list(group)
        if kind == "metadata":
            pairs = (line.strip()[2:].partition(":") for line in lines)
            details.update((key.strip(), value.strip()) for key, _, value in pairs)
        elif kind == "section":
            steps += [[heading(line.strip("= \t"))] for line in lines]
        elif kind == "note":
            steps.append([" ".join(line.lstrip("> \t") for line in lines)])
        elif kind == "step":
            steps.append([piece for piece in _pieces(" ".join(lines)) if piece])
    return details, steps


def _kind(line: str) -> str:
    start = line.lstrip()[:2]
    return (
        "metadata"
        if start == ">>"
        else {"": "", "=": "section", ">": "note"}.get(start[:1], "step")
    )


def _pieces(step: str) -> Iterator[str | Mark]:
    done = 0
    for found in _MARK.finditer(step):
        if found["word"]:
            word = "".join(takewhile(lambda c: unicodedata.category(c)[0] != "P", found["word"]))
            if not word:
                continue
            mark, end = (
                Mark(found["sign"], word, flags=found["flags"]),
                found.end("flags") + len(word),
            )
        else:
            mark, end = _braced(found), found.end()
        yield from (step[done : found.start()], mark)
        done = end
    yield step[done:]


def _braced(found: re.Match[str]) -> Mark:
    quantity, _, unit = found["amount"].partition("%")
    name = (found["name"] or "").strip()
    return Mark(
        sign=found["sign"],
        # "@./sauces/Pesto{}" points at another recipe's file.
        name=name.rpartition("/")[2] if name.startswith(".") else name,
        # "=" and "*" only say how the amount scales.
        quantity=quantity.strip("=* \t"),
        unit=unit.strip(),
        note=found["note"] or "",
        flags=found["flags"],
    )


def _ingredient(mark: Mark) -> str:
    # "1|2|3" gives an amount for each of the stated servings, of which the first is taken.
    named = f"{mark.quantity.partition('|')[0]} {mark.unit} {mark.name}"
    return ", ".join(filter(None, [named, mark.note, "optional" if "?" in mark.flags else ""]))


def _spoken(piece: str | Mark) -> str:
    if isinstance(piece, str):
        return piece
    if piece.sign == "~" and piece.quantity:
        return f"{piece.quantity} {piece.unit}".strip()
    return f"{piece.name} ({piece.note})" if piece.note and piece.sign != "@" else piece.name
