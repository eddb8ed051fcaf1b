"""Writing a recipe, importing many, and linking the ingredients that were not recognised."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pantrypilot.app import lookup
from pantrypilot.app.arguments import Paged
from pantrypilot.app.explain import validated
from pantrypilot.app.library import Arrivals, review_queue
from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import Food
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.domain.shop import foods_called
from pantrypilot.domain.words import words
from pantrypilot.formats.matching import uses_of
from pantrypilot.views.page import Effects, Page, Upload
from pantrypilot.views.paging import paging
from pantrypilot.views.screens import Screen

if TYPE_CHECKING:
    from pantrypilot.formats.importing import Skipped

# Few enough that the page answers a tap between two batches.
_BATCH = 12

# A static site cannot fetch another's page, so this runs on that page and brings the recipe here.
_BOOKMARKLET = (
    "void open('{address}#/clip?text='+encodeURIComponent(getSelection()+''||"
    "'<link rel=canonical href=\"'+location.href+'\">'+"
    "[...document.querySelectorAll('script[type=\"application/ld+json\"]')]"
    ".map(s=>s.outerHTML).join('')))"
)


def editor(page: Page) -> Screen:
    kitchen = page.kitchen
    recipe = lookup.recipe(kitchen, page.route.subject) if page.route.subject else None
    text = kitchen.text(recipe) if recipe else WrittenRecipe("", ())
    typed = page.drafts.get("recipe-form", {}).get("ingredients")
    lines = text.ingredients if typed is None else typed.splitlines()
    lines = [line for line in lines if line.strip()][: limits.INGREDIENTS]
    uses = uses_of(lines, kitchen.foods)
    read = [(line, [use for use in uses if use.line == n]) for n, line in enumerate(lines)]
    title = f"Edit {recipe.name}" if recipe else "New recipe"
    return Screen("editor", title, "recipes", {"recipe": recipe, "text": text, "read": read})


@dataclass
class _Import:
    arrivals: Arrivals
    #: None once all has been read.
    unread: "Iterator[WrittenRecipe | Skipped] | None"


def importer(page: Page) -> Screen:
    script = _BOOKMARKLET.format(address=quote(page.surroundings.address, safe=":/%[]"))
    context = {
        "job": page.scratch.get("import"),
        "bookmarklet": f"javascript:{quote(script, safe='')}",
        "most_bytes": limits.ARCHIVE_BYTES,
    }
    return Screen("import", "Import recipes", "recipes", context)


def read_recipes(page: Page, arguments: dict[str, Any]) -> Effects:
    from pantrypilot.formats.importing import Skipped, read_file, read_text

    def from_files(files: list[Upload]) -> "Iterator[WrittenRecipe | Skipped]":
        for file in files:
            try:
                if file.size > limits.ARCHIVE_BYTES:
                    raise Refusal(
                        f"{file.name} is over {limits.ARCHIVE_BYTES // 10**6} MB; split it."
                    )
                yield from read_file(file.name, file.data)
            except Refusal as refusal:
                if len(files) == 1:
                    raise
                yield Skipped(file.name, str(refusal))

    files = arguments.get("files")
    entries = from_files(files) if files else read_text(arguments.get("text", ""))
    page.scratch["import"] = _Import(Arrivals(page.kitchen), entries)
    return read_more(page, {})


def read_more(page: Page, arguments: dict[str, Any]) -> Effects:
    job: _Import | None = page.scratch.pop("import", None)
    if job is None:
        return {}
    batch = list(islice(job.unread or (), _BATCH))
    for entry in batch:
        job.arrivals.take(entry)
    if len(batch) < _BATCH:
        job.unread = None
    # Only now, so that an import that is refused part-way leaves nothing behind.
    page.scratch["import"] = job
    return {"next": "read-more"} if job.unread else {}


def keep_import(page: Page, arguments: dict[str, Any]) -> Effects:
    job: _Import | None = page.scratch.get("import")
    if job is None or job.unread:
        raise Refusal("That import is no longer open; choose the file again.")
    result = page.run("finish-import", {"arrivals": job.arrivals}, "human").result
    if "error" in result:
        return {"failed": True}
    del page.scratch["import"]
    if len(result["imported"]) == 1:
        return {"goto": f"#/recipe/{result['imported'][0]['id']}"}
    return {"goto": "#/review" if result.get("unrecognisedIngredients") else "#/recipes"}


def drop_import(page: Page, arguments: dict[str, Any]) -> Effects:
    page.scratch.pop("import", None)
    return {}


def review(page: Page) -> Screen:
    kitchen, only = page.kitchen, page.route.query.get("recipe")
    queue = [e for e in review_queue(kitchen) if not only or only in (r.id for r in e.recipes)]
    shown = paging(queue, validated("the list", Paged, page.route.picked("offset")), 10)
    guesses = {entry.name: likely_foods(kitchen, entry.name) for entry in shown.entries}
    return Screen("review", "Link ingredients", "recipes", {"shown": shown, "guesses": guesses})


def link_ingredient(page: Page, arguments: dict[str, Any]) -> Effects:
    """Looks the food up first, because saving a misspelt name would make a new product of it."""
    food = lookup.food(page.kitchen, arguments.get("food", ""))
    return page.act("save-product", {"name": food.id, "aliases": [arguments["ingredient"]]})


def likely_foods(kitchen: Kitchen, name: str) -> list[Food]:
    """Guesses for a person to choose from: foods named in it, then foods named like its words."""
    named = [kitchen.foods[use.food] for use in uses_of([name], kitchen.foods) if use.food]
    alike = [f for word in words(name)[:-3:-1] for f in foods_called(kitchen.foods, word)[:2]]
    return list({food.id: food for food in named + alike}.values())[:3]
