"""Every action, by name. To add one, write it in one of these modules."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from pantrypilot.app.action import Action

_MODULES = (
    "plan",
    "recipes",
    "planning",
    "household",
    "pantry",
    "shopping",
    "history",
    "meals",
    "own_recipes",
    "products",
    "cart",
    "partner",
    "gifts",
    "data",
    "hand_over",
)


@cache
def _defined_in(module: str) -> dict[str, Action]:
    members = vars(import_module(f"{__name__}.{module}")).values()
    return {member.name: member for member in members if isinstance(member, Action)}


def actions() -> Iterator[Action]:
    return (action for module in _MODULES for action in _defined_in(module).values())


def find_action(name: str) -> Action | None:
    """Imports no more modules than it must, which shortens the wait for a first answer."""
    return next((action for action in actions() if action.name == name), None)
