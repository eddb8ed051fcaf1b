"""The "key: value" lines of typed recipes and their front matter: servings, times, tags."""

import re
from collections.abc import Mapping, Sequence

from pantrypilot.formats.importing.draft import Draft
from pantrypilot.formats.importing.fields import first, labels, text, texts

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^---[ \t]*+$", re.S | re.M)

_FIELDS = {
    "title": "title",
    "servings": "servings?|serves(?: around| about)?|yields?|makes|portions?|feeds|portionen",
    "total": "total(?: time)?|time(?: required)?|duration|ready in",
    "prep": "prep(?:aration)?(?: time)?|active time",
    "cook": "(?:cook(?:ing)?|bak(?:e|ing))(?: time)?",
    "wait": "(?:rest|wait|chill|ris|marinat)(?:e|ing)? time",
    "tags": "tags?",
    "course": "course|category|categories|meal",
    "cuisine": "cuisine",
    "source": "source(?: url)?|url",
    "author": "author",
}
#: A detail's label. The group that matches names the field.
LABEL = "|".join(f"(?P<{field}>{pattern})" for field, pattern in _FIELDS.items())


def front_matter(document: str) -> tuple[dict[str, str], str]:
    """The flat keys and lists of a leading YAML block, and the text after it."""
    block = _FRONT_MATTER.match(document)
    if not block:
        return {}, document
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for line in map(str.strip, block[1].splitlines()):
        key, colon, value = line.partition(":")
        if line.startswith("- "):
            current.append(line[2:])
        elif colon:
            value = value.strip()
            listed = value.startswith("[") and value.endswith("]")
            current = values[key.strip()] = value[1:-1].split(",") if listed else [value]
    details = {key: ", ".join(texts([*map(_unquoted, found)])) for key, found in values.items()}
    return details, document[block.end() :]


def described(
    name: str, ingredients: Sequence[str], steps: Sequence[str], details: Mapping[str, str]
) -> Draft:
    known = {
        label.lastgroup or "": value
        for key, value in details.items()
        if (label := re.fullmatch(LABEL, re.sub("[_.]", " ", key), re.I))
    }
    return Draft(
        name=known.get("title") or name,
        ingredients=ingredients,
        steps=steps,
        servings=known.get("servings", ""),
        total_time=known.get("total", ""),
        part_times=[known.get(part, "") for part in ("prep", "cook", "wait")],
        categories=labels([known.get("course"), known.get("tags")]),
        cuisines=labels(known.get("cuisine")),
        source=text(first(known, "source", "author")),
    )


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] in "\"'" and value[:1] == value[-1:] else value
