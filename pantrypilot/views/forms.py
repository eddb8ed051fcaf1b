"""From a form's fields to an action's arguments. Validation is left to the action.

A field is named after its argument. `tags[]` collects a list, `swap.with` nests, and of two
fields with one name the last wins, so a hidden "false" can stand before a checkbox. A blank
field counts as left out, unless its name ends in `?`.
"""

from collections.abc import Iterable
from typing import Any


def arguments_from(fields: Iterable[tuple[str, str]]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for name, value in fields:
        if name.endswith("[]"):
            arguments.setdefault(name[:-2], []).extend([value] if value.strip() else [])
        elif name.endswith("?"):
            arguments[name[:-1]] = value
        elif value.strip():
            outer, _, inner = name.rpartition(".")
            (arguments.setdefault(outer, {}) if outer else arguments)[inner] = value
    return arguments
