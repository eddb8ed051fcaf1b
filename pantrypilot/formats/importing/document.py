"""Which kind of text this is, and so which reader it goes to."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import PurePosixPath

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import apps, cooklang, markup, schema
from pantrypilot.formats.importing.draft import NO_INGREDIENTS, Skipped, printable, skipped
from pantrypilot.formats.importing.pasted import read_pasted

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+(?:[{\[]|\]\s*+\Z|\Z))')
_HTML = re.compile(
    r"\A\s*+<(?:!|\?xml|(?:head|body|meta|div|article|h\d|p|ul)\b)|<html\b|ld\+json", re.I
)
_LINK = re.compile(r"\s*+https?://\S++\s*+")
_CODE_FENCE = re.compile(r"\A\s*+```\w*+\n(.*)```\s*+\Z", re.S)
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.S)
_NOT_BRACKETS = re.compile(rf'{_STRING}|[^"\[\]{{}}]++', re.S)
_DEEPEST = 64


def read_document(text: str, file_name: str = "") -> Iterator[WrittenRecipe | Skipped]:
    file = PurePosixPath(file_name)
    text = _CODE_FENCE.sub(r"\1", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    suffix = file.suffix.lower()
    if not text.strip():
        raise Refusal("It is empty; paste a recipe, or choose a file that holds one.")
    if _JSON.match(text):
        yield from _read_json(text)
    elif header := apps.plan_to_eat_header(text):
        yield from apps.read_plan_to_eat(text, *header)
    elif _HTML.search(text):
        yield from _read_page(text, file.stem)
    elif suffix in (".json", ".jsonld") or '"recipeIngredient"' in text:
        yield from _read_json(text)
    elif suffix in (".csv", ".tsv"):
        raise Refusal(
            'The table has no "Title" and "Ingredients" columns; name them in its first row.'
        )
    elif _LINK.fullmatch(text):
        raise Refusal(
            "PantryPilot cannot fetch a link; use the bookmarklet on that page, or paste its text."
        )
    elif suffix == ".cook" or cooklang.is_cooklang(text):
        yield cooklang.read_cooklang(_typed(text), file.stem).finish()
    else:
        yield from read_pasted(_typed(text), file.stem)


def _typed(text: str) -> str:
    if len(text) > limits.TEXT_BYTES:
        raise Refusal(f"The text is over {limits.TEXT_BYTES // 10**6} MB; import it in parts.")
    return printable(text)


def _read_json(text: str) -> Iterator[WrittenRecipe | Skipped]:
    is_empty = True
    for entry in _recipes_in(_loaded(text), str):
        is_empty = False
        yield entry
    if is_empty:
        raise Refusal("The JSON holds no recipe; use a schema.org Recipe or an app's export.")


def _read_page(page: str, name: str) -> Iterator[WrittenRecipe | Skipped]:
    """Pages repeat their recipe, and mention others by name alone. Neither is an entry."""
    seen: set[object] = set()
    unread: list[Skipped] = []
    for entry in _linked_recipes(page, name):
        if isinstance(entry, Skipped):
            unread.append(entry)
        elif (key := (entry.name, entry.ingredients)) not in seen:
            seen.add(key)
            yield entry
    if seen:
        yield from (entry for entry in unread if entry.reason != NO_INGREDIENTS)
        return
    try:
        yield from read_pasted(_typed(markup.as_markdown(page)), name, is_page=True)
    except Refusal:
        if not unread:
            raise
        yield from unread


def _linked_recipes(page: str, name: str) -> Iterator[WrittenRecipe | Skipped]:
    for script in markup.linked_data(page):
        try:
            yield from _recipes_in(_loaded(script), markup.plain)
        except Refusal as refusal:
            if "recipeIngredient" in script:
                yield skipped(name or "The page's recipe data", str(refusal))


def _loaded(text: str) -> object:
    # Checked first, because running out of stack in a browser can end the interpreter.
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
    if any(depth > _DEEPEST for depth in depths):
        raise Refusal("The JSON is nested too deeply to be a recipe; export or copy it again.")
    # Sites put raw line breaks in their strings, and commas after the last item.
    tidied = _TRAILING_COMMA.sub(r"\1", text) if re.search(r",\s*+[\]}]", text) else text
    try:
        return json.loads(tidied, strict=False, parse_int=_number, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is cut short or broken at line {error.lineno}; export or copy it again."
        ) from error


def _number(digits: str) -> object:
    """Python refuses to convert a very long run of digits."""
    return int(digits) if len(digits) < 20 else digits


def _recipes_in(value: object, clean: schema.Cleaner) -> Iterator[WrittenRecipe | Skipped]:
    """Recipes at any depth: in a list, a "@graph", a page's "mainEntity", an export's wrapper."""
    if isinstance(value, dict) and (draft := apps.app_draft(value)):
        yield draft.finish()
    elif isinstance(value, dict) and schema.is_recipe(value):
        yield schema.read_schema(value, clean)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _recipes_in(inner, clean)
