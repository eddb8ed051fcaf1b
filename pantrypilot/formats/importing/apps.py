"""The records that Paprika, Mealie, Tandoor and Plan to Eat export."""

import csv
import io
import re
from collections.abc import Iterator
from fractions import Fraction

from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.draft import Draft, Skipped, heading, skipped
from pantrypilot.formats.importing.fields import (
    Record,
    first,
    items,
    labels,
    lines,
    records,
    text,
    texts,
)

_CSV_HEADER_CHARS = 4_000


def app_draft(record: Record) -> Draft | None:
    """The recipe in a JSON record, if it has the shape of one of these apps."""
    if "recipe_ingredient" in record or ("slug" in record and "recipeIngredient" in record):
        return None if "@type" in record else _mealie(_snake_case(record))
    if any("ingredients" in step for step in records(record.get("steps"))):
        return _tandoor(record)
    if "ingredients" in record and "@type" not in record and first(record, "name", "title"):
        return None if records(record["ingredients"]) else _paprika(record)
    return None


def _paprika(record: Record) -> Draft:
    return Draft(
        name=text(first(record, "name", "title")),
        ingredients=lines(record.get("ingredients")),
        steps=lines(first(record, "directions", "steps", "instructions")),
        servings=text(record.get("servings")),
        total_time=text(record.get("total_time")),
        part_times=texts([record.get("prep_time"), record.get("cook_time")]),
        categories=texts(first(record, "categories", "tags")),
        source=text(first(record, "source_url", "source")),
    )


def _mealie(record: Record) -> Draft:
    amounts_off = any(
        _snake_case(settings).get("disable_amount") for settings in records(record.get("settings"))
    )
    return Draft(
        name=text(record.get("name")),
        ingredients=[
            line
            for item in items(record.get("recipe_ingredient"))
            for line in _mealie_lines(item, amounts_off)
        ],
        steps=[line for step in items(record.get("recipe_instructions")) for line in _titled(step)],
        servings=text(first(record, "recipe_servings", "recipe_yield")),
        total_time=text(record.get("total_time")),
        part_times=texts([record.get("prep_time"), first(record, "perform_time", "cook_time")]),
        categories=texts([record.get("recipe_category"), record.get("tags")]),
        source=text(record.get("org_url")),
    )


def _mealie_lines(item: object, amounts_off: bool) -> list[str]:
    if not isinstance(item, dict):
        return texts(item)
    part = _snake_case(item)
    # A line that Mealie has not parsed is all in its note, beside a dummy quantity of 1.
    is_dummy = amounts_off or part.get("disable_amount") or part.get("quantity") == 1
    amount = None if is_dummy and not first(part, "food", "unit") else part.get("quantity")
    return [heading(text(part.get("title"))), _line(amount, part)]


def _titled(step: object) -> list[str]:
    if not isinstance(step, dict):
        return texts(step)
    return [heading(text(step.get("title"))), text(step.get("text"))]


def _snake_case(record: Record) -> Record:
    return {re.sub("(?<=[a-z])(?=[A-Z])", "_", key).lower(): record[key] for key in record}


def _tandoor(record: Record) -> Draft:
    steps = records(record.get("steps"))
    return Draft(
        name=text(record.get("name")),
        ingredients=[_tandoor_line(part) for s in steps for part in records(s.get("ingredients"))],
        steps=[
            line
            for step in steps
            for line in (heading(text(step.get("name"))), *lines(step.get("instruction")))
        ],
        servings=" ".join(texts([record.get("servings"), record.get("servings_text")])),
        part_times=texts([record.get("working_time"), record.get("waiting_time")]),
        categories=texts(record.get("keywords")),
        source=text(record.get("source_url")),
    )


def _tandoor_line(part: Record) -> str:
    if part.get("is_header"):
        return heading(text(first(part, "note", "food")))
    if part.get("no_amount"):
        return _line(None, {**part, "unit": None})
    return _line(part.get("amount"), part)


def _line(amount: object, part: Record) -> str:
    """A line put together again from the amount, unit, food and note that an app keeps apart."""
    named = " ".join(texts([_amount(text(amount)), part.get("unit"), part.get("food")]))
    return (", " if part.get("food") else " ").join(texts([named, part.get("note")]))


def _amount(number: str) -> str:
    """Apps keep a third of a cup as 0.333, and no amount as 0."""
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", number):
        return number
    value = Fraction(number)
    whole, thirds = divmod(round(value * 3), 3)
    if thirds and abs(value * 3 - round(value * 3)) < 0.003:
        return f"{whole or ''} {thirds}/3".strip()
    return f"{float(value):.4f}".rstrip("0").rstrip(".") if value else ""


def plan_to_eat_header(document: str) -> tuple[int, str] | None:
    """Where the row of column names starts, and the delimiter that a spreadsheet saved it with."""
    for line in re.finditer(".+", document[:_CSV_HEADER_CHARS]):
        for delimiter in ",;\t|":
            columns = {cell.strip('" ') for cell in line[0].lower().split(delimiter)}
            if "ingredients" in columns and columns & {"title", "directions"}:
                return line.start(), delimiter
    return None


def read_plan_to_eat(
    document: str, start: int, delimiter: str
) -> Iterator[WrittenRecipe | Skipped]:
    table = io.StringIO(document[start:])
    rows = csv.reader(table, delimiter=delimiter, skipinitialspace=True, strict=True)
    lines_above = document.count("\n", 0, start)
    columns: list[str] = []
    while True:
        line_number = lines_above + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error:
            yield skipped(f"Line {line_number}", "Its row is cut short, misquoted or too long.")
            continue
        cells = [cell.strip() for cell in row]
        if not columns:
            columns = [cell.lower() for cell in cells]
        elif any(cells[len(columns) :]):
            yield skipped(f"Line {line_number}", "Its row has more cells than there are columns.")
        elif any(cells) and [cell.lower() for cell in cells] != columns:
            yield _plan_to_eat(dict(zip(columns, cells, strict=False))).finish()


def _plan_to_eat(row: Record) -> Draft:
    return Draft(
        name=text(row.get("title")),
        # A heading is exported as a note with no ingredient before its comma.
        ingredients=[
            heading(line[1:]) if line.startswith(",") else line
            for line in lines(row.get("ingredients"))
        ],
        steps=lines(row.get("directions")),
        servings=text(first(row, "servings", "yield")),
        total_time=text(row.get("total time")),
        part_times=texts([row.get("prep time"), row.get("cook time")]),
        categories=labels([row.get("course"), row.get("tags")]),
        cuisines=labels(row.get("cuisine")),
        source=text(first(row, "url", "source")),
    )
