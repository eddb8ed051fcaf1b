"""The one path: validate, act, save, log. Controls, the console and WebMCP all come through it."""

import sys
from dataclasses import replace
from datetime import datetime
from typing import Any

from pantrypilot.app.action import Reply
from pantrypilot.app.actions import actions, find_action
from pantrypilot.app.explain import did_you_mean, quoted, validated
from pantrypilot.app.storage.disk import Storage
from pantrypilot.app.storage.store import Clock, Store
from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Actor
from pantrypilot.domain.kitchen import Kitchen


class Session:
    """One tab's, or one program's, hold on a household."""

    def __init__(self, storage: Storage, catalog: Catalog, clock: Clock = datetime.now) -> None:
        self.store = Store(storage, catalog, clock)
        self._kitchen = Kitchen(self.store.home, catalog, clock())

    @property
    def kitchen(self) -> Kitchen:
        """Kept for as long as the minute, the household and its holds last, with all derived."""
        now, kept = self.store.clock(), self._kitchen
        ends = (present.held_until for present in kept.home.presents.records())
        lapsed = any(kept.now.timestamp() < end <= now.timestamp() for end in ends)
        if lapsed or kept.home is not self.store.home or f"{kept.now:%F %R}" != f"{now:%F %R}":
            self._kitchen = replace(kept, home=self.store.home, now=now)
        return self._kitchen

    def dispatch(self, name: str, arguments: Any, actor: Actor) -> Reply:
        """Never raises. A failure is an `error` in the result, and has changed nothing."""
        try:
            return self._run(name, arguments, actor)
        except Refusal as refusal:
            return Reply({"error": str(refusal)})
        except Exception as bug:  # noqa: BLE001
            sys.excepthook(type(bug), bug, bug.__traceback__)
            return Reply({"error": f"PantryPilot has a bug ({bug!r}), and changed nothing."})

    def _run(self, name: str, arguments: Any, actor: Actor) -> Reply:
        action = find_action(name)
        if action is None or (action.page is None and actor == "agent"):
            tools = [each.name for each in actions() if each.page]
            hint = did_you_mean(name, tools, "list the tools")
            raise Refusal(f"There is no tool called {quoted(name)}; {hint}")
        args = validated(name, action.model, {} if arguments is None else arguments)
        self.store.refresh()
        self.store.check_release()
        return action.run(self.store, self.kitchen.entered_by(actor, self.store.clock()), args)
