"""An action is one typed function. Its name, description, schema and validation come from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pantrypilot.app.arguments import Arguments
from pantrypilot.app.storage.store import Store
from pantrypilot.domain.kitchen import Kitchen

Result = dict[str, Any]
A = TypeVar("A", bound=Arguments)


class Change(NamedTuple):
    """What a writing action hands back: the next kitchen, a line for the log, and its result."""

    kitchen: Kitchen
    summary: str
    result: Result


class Reply(NamedTuple):
    result: Result
    #: Empty when nothing changed.
    summary: str = ""
    #: The id of the undo step that it made.
    step: str | None = None


@dataclass(frozen=True)
class Action:
    function: Callable[..., Any]
    run: Callable[[Store, Kitchen, Any], Reply]
    read_only: bool
    #: The page that offers it as a tool. None for what only a person may do, through a control.
    page: str | None = "main"
    #: Its result can hold text that was imported.
    untrusted: bool = True
    consequential: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def model(self) -> type[Arguments]:
        model: type[Arguments] = self.function.__annotations__["args"]
        return model


def reads(**traits: Any) -> Callable[[Callable[[Kitchen, A], Result]], Action]:
    def make(function: Callable[[Kitchen, A], Result]) -> Action:
        return Action(
            function, lambda _, kitchen, args: Reply(function(kitchen, args)), True, **traits
        )

    return make


def writes(**traits: Any) -> Callable[[Callable[[Kitchen, A], Change]], Action]:
    """The change is saved, as one undo step, before its result is returned."""

    def make(function: Callable[[Kitchen, A], Change]) -> Action:
        def run(store: Store, kitchen: Kitchen, args: A) -> Reply:
            change = function(kitchen, args)
            step = store.commit(change.kitchen.home, kitchen.actor, change.summary)
            return Reply(change.result, change.summary, step.id) if step else Reply(change.result)

        return Action(function, run, False, **traits)

    return make


def on_store(
    read_only: bool = False, **traits: Any
) -> Callable[[Callable[[Store, Kitchen, A], Reply]], Action]:
    """For the few actions that are about the history rather than the household."""
    return lambda function: Action(function, function, read_only, **traits)
