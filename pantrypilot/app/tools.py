"""Actions as WebMCP tools."""

from typing import Any

from pantrypilot.app.action import Action
from pantrypilot.app.actions import actions


def definitions(page: str) -> list[dict[str, Any]]:
    return [definition(action) for action in actions() if action.page == page]


def definition(action: Action) -> dict[str, Any]:
    schema = action.model.model_json_schema()
    hints = {"readOnlyHint": action.read_only, "untrustedContentHint": action.untrusted}
    return {
        "name": action.name,
        "description": action.description,
        "inputSchema": _flat(schema, schema.pop("$defs", {})),
        "annotations": hints | {"consequentialHint": action.consequential},
    }


def _flat(schema: dict[str, Any], defs: dict[str, Any], required: bool = False) -> dict[str, Any]:
    """With references written out, no titles, and null only where it means something."""
    flat = {key: value for key, value in schema.items() if key not in ("title", "anyOf", "$ref")}
    if "anyOf" in schema:
        flat = _flat(schema["anyOf"][0], defs) | flat
        if required:
            flat["type"] = [flat["type"], "null"]
    if "$ref" in schema:
        flat = _flat(defs[schema["$ref"].rpartition("/")[2]], defs) | flat
    if flat.get("default") in (None, [], ""):
        flat.pop("default", None)
    if "items" in schema:
        flat["items"] = _flat(schema["items"], defs)
    if "properties" in schema:
        flat["properties"] = {
            name: _flat(field, defs, name in schema.get("required", ()))
            for name, field in schema["properties"].items()
        }
    return flat
