"""Which kind of text this is, and so which reader it goes to."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import apps, cooklang, markup, schema
from pantrypilot.formats.importing.draft import Skipped, printable, skipped
from pantrypilot.formats.importing.pasted import read_pasted

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+(?:[{\[]|\]\s*+\Z|\Z))')
_HTML = re.compile(
    r"\A\s*+<(?:!|\?xml|(?:head|body|meta|div|article|h\d|p|ul)\b)|<html\b|ld\+json", re.I
)
_LINK = re.compile(r"\s*+https?://\S++\s*+")
_CODE_FENCE = re.compile(r"\A\s*+```\w*+\n(.*)```\s*+\Z", re.S)
_TRAILING_COMMA = re.compile(r'("(?:[^"\\]++|\\.?)*+"?)|,(?=\s*+[\]}])', re.S)


def read_document(text: str, file_name: str = "") -> Iterator[WrittenRecipe | Skipped]:
    file = PurePosixPath(file_name)
    text = _CODE_FENCE.sub(r"\1", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if _JSON.match(text):
        yield from _read_json(text)
    elif apps.is_plan_to_eat(text):
        yield from apps.read_plan_to_eat(text)
    elif _HTML.search(text):
        yield from _read_page(text, file.stem)
    elif _LINK.fullmatch(text):
        raise Refusal(
            "PantryPilot cannot fetch a link; use the bookmarklet on that page, or paste its text."
        )
    elif file.suffix.lower() == ".cook" or cooklang.is_cooklang(text):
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
    seen: set[WrittenRecipe] = set()
    broken: list[Skipped] = []
    for script in markup.linked_data(page):
        if "recipe" not in script.lower():
            continue
        try:
            for entry in _recipes_in(_loaded(script), markup.plain):
                if isinstance(entry, Skipped):
                    broken.append(entry)
                elif entry not in seen:
                    seen.add(entry)
                    yield entry
        except Refusal as refusal:
            if "recipeIngredient" in script:
                broken.append(skipped(name or "The page's recipe data", str(refusal)))
    yield from broken
    if not seen and not broken:
        yield from read_pasted(_typed(markup.as_markdown(page)), name, is_page=True)


def _loaded(text: str) -> object:
    # Sites put raw line breaks in their strings, and commas after the last item.
    tidied = _TRAILING_COMMA.sub(r"\1", text) if re.search(r",\s*+[\]}]", text) else text
    try:
        return json.loads(tidied, strict=False, parse_int=_number, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is cut short or broken at line {error.lineno}; export or copy it again."
        ) from error
    except RecursionError as error:
        raise _too_deep() from error


def _number(digits: str) -> object:
    """Python refuses to convert a very long run of digits."""
    return int(digits) if len(digits) < 20 else digits


def _recipes_in(value: object, clean: schema.Cleaner) -> Iterator[WrittenRecipe | Skipped]:
    """Recipes at any depth: in a list, a "@graph", a page's "mainEntity", an export's wrapper."""
    waiting = [value]
    try:
        while waiting:
            node = waiting.pop()
            if isinstance(node, list):
                waiting += reversed(node)
            elif not isinstance(node, dict):
                continue
            elif draft := apps.app_draft(node):
                yield draft.finish()
            elif schema.is_recipe(node):
                yield schema.read_schema(node, clean)
            else:
                waiting += reversed(node.values())
    except RecursionError as error:
        raise _too_deep() from error


def _too_deep() -> Refusal:
    return Refusal("The JSON is nested too deeply to be a recipe; export or copy it again.")
