"""Recipes from wherever a household keeps them: web pages, other apps' exports, plain text.

Both readers are lazy, so a `Refusal` can come at any point while their results are drawn.
"""

from collections import Counter
from collections.abc import Iterator

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.archive import read_bytes
from pantrypilot.formats.importing.document import read_document
from pantrypilot.formats.importing.draft import Skipped

__all__ = ["Skipped", "read_file", "read_text"]


def read_text(text: str) -> Iterator[WrittenRecipe | Skipped]:
    """The recipes in a page's HTML, JSON, Cooklang, Plan to Eat CSV or a plainly typed recipe."""
    if len(text[: limits.TEXT_BYTES + 1].encode(errors="replace")) > limits.TEXT_BYTES:
        raise Refusal(
            f"The text is over {limits.TEXT_BYTES // 10**6} MB; import it as a file, or in parts."
        )
    yield from _within_count(read_document(text))


def read_file(name: str, data: bytes) -> Iterator[WrittenRecipe | Skipped]:
    """The recipes in a file of any text that `read_text` takes, an app's export or a ZIP."""
    if len(data) > limits.ARCHIVE_BYTES:
        raise Refusal(
            f"The file is over {limits.ARCHIVE_BYTES // 10**6} MB; export fewer recipes at a time."
        )
    yield from _within_count(read_bytes(name, data))


def _within_count(entries: Iterator[WrittenRecipe | Skipped]) -> Iterator[WrittenRecipe | Skipped]:
    seen: Counter[type] = Counter()
    for entry in entries:
        seen[type(entry)] += 1
        if seen[type(entry)] > limits.RECIPES:
            raise Refusal(f"There are over {limits.RECIPES:,} entries; import fewer at a time.")
        yield entry
    if not seen:
        raise Refusal("There is no recipe in it; choose a recipe app's export or a saved recipe.")
