"""The activity log, undo and redo."""

from typing import Annotated

from pydantic import Field

from pantrypilot.app.action import Reply, Result, on_store
from pantrypilot.app.arguments import NUMERIC, Arguments, Name, Paged
from pantrypilot.app.results import paged
from pantrypilot.app.storage.root import Entry, Step
from pantrypilot.app.storage.store import Store
from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.kitchen import Kitchen


class GetRecentActivity(Paged):
    limit: Annotated[int, Field(ge=1, le=limits.ACTIVITY_ENTRIES), NUMERIC] = Field(
        10, description="The most entries to return."
    )


@on_store(read_only=True)
def get_recent_activity(store: Store, kitchen: Kitchen, args: GetRecentActivity) -> Reply:
    """Lists the latest changes, newest first, each by its actor: human (the page's controls) or
    agent (tools). Use it to see what the person has done meanwhile, or before undoing."""

    def shape(entry: Entry) -> Result:
        return {"time": entry.time.isoformat(), "actor": entry.actor, "summary": entry.summary}

    return Reply(paged("entries", list(store.activity()), shape, args))


@on_store()
def undo_last_action(store: Store, kitchen: Kitchen, args: Arguments) -> Reply:
    """Takes back the latest change, whoever made it, and says which it was. Call it again to go
    further back."""
    step = store.rewind("undo", kitchen.actor)
    return Reply({"undone": step.summary, "actor": step.actor}, f"Undid: {step.summary}")


@on_store()
def redo_last_action(store: Store, kitchen: Kitchen, args: Arguments) -> Reply:
    """Makes the change that was last undone again. Any new change ends the chance to redo."""
    step = store.rewind("redo", kitchen.actor)
    return Reply({"redone": step.summary, "actor": step.actor}, f"Redid: {step.summary}", step.id)


class OfStep(Arguments):
    step: Name


@on_store(page=None)
def undo_step(store: Store, kitchen: Kitchen, args: OfStep) -> Reply:
    """An Undo button takes back the change that it stands beside, and never one made since."""
    _check_next(store.root.undo, args.step)
    return undo_last_action.run(store, kitchen, args)


@on_store(page=None)
def redo_step(store: Store, kitchen: Kitchen, args: OfStep) -> Reply:
    """A Redo button likewise."""
    _check_next(store.root.redo, args.step)
    return redo_last_action.run(store, kitchen, args)


def _check_next(steps: tuple[Step, ...], step_id: str) -> None:
    if steps and steps[-1].id != step_id:
        raise Refusal(
            f"Things have changed since: next in line is “{steps[-1].summary}”, in Activity."
        )
