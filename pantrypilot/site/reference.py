"""Writes the tool reference: python -m pantrypilot.site.reference > docs/tools.md"""

import json
from collections.abc import Iterator
from typing import Any

from pantrypilot.app.tools import definitions
from pantrypilot.site.pages import PAGES

_INTRODUCTION = """# Tool reference

Generated from the tools' definitions. `*` marks a required argument. [Agents](agents.md)
has the rules that they all share."""


def reference() -> str:
    return "\n\n".join(_paragraphs()) + "\n"


def _paragraphs() -> Iterator[str]:
    yield _INTRODUCTION
    for file, page in PAGES.items():
        yield f"## On {file}"
        for tool in definitions(page):
            hints = {"readOnlyHint": " Read-only.", "consequentialHint": " Consequential."}
            notes = "".join(note for hint, note in hints.items() if tool["annotations"][hint])
            yield f"### `{tool['name']}`"
            yield tool["description"] + notes
            if rows := list(_rows(tool["inputSchema"])):
                yield "\n".join(["| Argument | Type | Meaning |", "|---|---|---|", *rows])


def _rows(schema: dict[str, Any], within: str = "") -> Iterator[str]:
    for name, field in schema.get("properties", {}).items():
        required = "\\*" if name in schema.get("required", ()) else ""
        default = f" Default: `{json.dumps(field['default'])}`." if "default" in field else ""
        yield f"| `{within}{name}`{required} | {_type(field)} | {field['description']}{default} |"
        yield from _rows(field, f"{name}.")


def _type(field: dict[str, Any]) -> str:
    if "enum" in field:
        return ", ".join(field["enum"])
    if "items" in field:
        return f"list of {_type(field['items'])}"
    return field["type"] if isinstance(field["type"], str) else " or ".join(field["type"])


if __name__ == "__main__":
    print(reference(), end="")
