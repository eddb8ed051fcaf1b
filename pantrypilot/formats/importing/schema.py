"""schema.org recipes, as web pages, Nextcloud Cookbook, RecipeSage and PantryPilot write them."""

import re
from collections.abc import Callable, Iterator

from pantrypilot.domain.recipe import MEALTIMES, WrittenRecipe
from pantrypilot.formats.importing.draft import UNTITLED, Draft, Skipped, heading, within_limits
from pantrypilot.formats.importing.fields import Record, first, items, labels, records, text, texts
from pantrypilot.formats.importing.numbers import minutes_in, servings_in
from pantrypilot.formats.schema_org import PUBLISHER

#: Turns a field into plain text: `str` for a file, which holds text already.
Cleaner = Callable[[str], str]

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def is_recipe(node: Record) -> bool:
    return _is_a(node, "recipe") or "recipeIngredient" in node or "recipeInstructions" in node


def read_schema(node: Record, clean: Cleaner) -> WrittenRecipe | Skipped:
    if node.get("sdPublisher") == PUBLISHER:
        return within_limits(_our_own(node))
    return Draft(
        name=clean(text(first(node, "name", "headline"))),
        ingredients=_ingredients(first(node, "recipeIngredient", "ingredients"), clean),
        steps=list(_steps(node.get("recipeInstructions"), clean)),
        servings=clean(_yield(texts(first(node, "recipeYield", "yield")))),
        total_time=_time(node.get("totalTime")),
        part_times=[_time(node.get("prepTime")), _time(first(node, "cookTime", "performTime"))],
        categories=labels([clean(label) for label in texts(node.get("recipeCategory"))]),
        cuisines=labels([clean(label) for label in texts(node.get("recipeCuisine"))]),
        keywords=labels(node.get("keywords")),
        source=_link(node) or clean(text(first(node, "creditText", "author"))),
    ).finish()


def _our_own(node: Record) -> WrittenRecipe:
    """Takes each field exactly as it was written."""
    total_time = text(node.get("totalTime"))
    return WrittenRecipe(
        name=_unbroken(text(node.get("name"))) or UNTITLED,
        ingredients=tuple(map(_unbroken, texts(node.get("recipeIngredient")))),
        steps=tuple(map(str.strip, texts(node.get("recipeInstructions")))),
        servings=servings_in(text(node.get("recipeYield"))),
        minutes=minutes_in(total_time) if total_time else None,
        tags=tuple(map(_unbroken, texts(node.get("keywords")))),
        meals=tuple(m for c in texts(node.get("recipeCategory")) for m in MEALTIMES if m == c),
        source=_unbroken(text(first(node, "url", "creditText"))),
    )


def _unbroken(field: str) -> str:
    """Changes nothing that we wrote, but the file may have been edited since."""
    return " ".join(field.splitlines()).strip()


def _is_a(node: Record, kind: str) -> bool:
    return any(re.split("[/:]", t)[-1].lower() == kind for t in texts(node.get("@type")))


def _ingredients(value: object, clean: Cleaner) -> list[str]:
    written = [clean(line) for item in items(value) for line in _ingredient_lines(item)]
    # In a list, a line break is only the page's layout. In a lone text, it parts the lines.
    lines = written[0].splitlines() if len(written) == 1 else written
    return [_marked_heading(line) for line in lines]


def _ingredient_lines(item: object) -> list[str]:
    if not isinstance(item, dict):
        return texts(item)
    if group := item.get("itemListElement"):
        inner = [line for member in items(group) for line in _ingredient_lines(member)]
        return [heading(text(item.get("name"))), *inner]
    amount, unit = first(item, "value", "amount"), first(item, "unitText", "unit")
    return [" ".join(texts([amount, unit, first(item, "name", "text")]))]


def _steps(value: object, clean: Cleaner) -> Iterator[str]:
    for item in items(value):
        if isinstance(item, dict) and item.get("itemListElement"):
            if _is_a(item, "howtosection"):
                yield heading(clean(text(item.get("name"))))
            yield from _steps(item["itemListElement"], clean)
        elif isinstance(item, dict):
            step = clean("\n".join(texts(first(item, "text", "description", "name", "item"))))
            yield heading(step) if _is_a(item, "howtosection") else _marked_heading(step)
        else:
            yield from map(_marked_heading, clean(text(item)).splitlines())


def _marked_heading(line: str) -> str:
    """RecipeSage writes a heading as "[Sauce]", and Nextcloud as "## Sauce"."""
    if bracketed := _BRACKETED.fullmatch(line.strip()):
        return heading(bracketed[1])
    return heading(line[3:]) if line.startswith("## ") else line


def _yield(yields: list[str]) -> str:
    """Recipe plug-ins give both "1" and "1 loaf", and only the second tells what is counted."""
    counted = [one for one in yields[1:] if one.startswith(yields[0] + " ")]
    return text(counted or yields)


def _time(value: object) -> str:
    return text([first(span, "maxValue", "minValue") for span in records(value)]) or text(value)


def _link(node: Record) -> str:
    for key in ("url", "isBasedOn", "mainEntityOfPage", "@id"):
        for item in items(node.get(key)):
            link = text(first(item, "url", "@id") if isinstance(item, dict) else item)
            if link.startswith(("http://", "https://")):
                return link
    return ""
