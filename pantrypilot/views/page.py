"""One open page: what it shows, and what each event does to it. It knows nothing of the DOM."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from jinja2 import Environment

from pantrypilot.app.action import Reply, Result
from pantrypilot.app.session import Session
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Actor
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.table import new_id
from pantrypilot.views.highlights import Highlights
from pantrypilot.views.route import Route
from pantrypilot.views.screens import COMMANDS, LINKS, LISTENERS, SCREENS, Screen, handler

#: What the browser is to do besides repainting: see `carryOut` in www/effects.js.
Effects = dict[str, Any]

_TOAST_LASTS = timedelta(seconds=9)


class Surroundings(NamedTuple):
    """What the browser says about itself."""

    #: The site's URL, without a fragment.
    address: str = ""
    webmcp: bool = False
    storage_blocked: bool = False
    #: The grocer's page, in a build that has one.
    partner_url: str = ""

    @property
    def partner(self) -> str:
        """Its origin."""
        return "://".join(urlsplit(self.partner_url)[:2]) if self.partner_url else ""


class Upload(NamedTuple):
    name: str
    size: int
    #: Empty if it is larger than its field allows, and so was never read.
    data: bytes


class Call(NamedTuple):
    arguments: Any
    result: Result
    #: Of the household, just after it.
    revision: int


@dataclass(frozen=True)
class Toast:
    text: str
    time: datetime
    actor: Actor = "human"
    #: The undo step that it offers to take back.
    step: str | None = None
    error: bool = False
    id: str = field(default_factory=new_id)


class Page:
    def __init__(
        self, session: Session, templates: Environment, name: str, surroundings: Surroundings
    ) -> None:
        self.session = session
        #: "main" or "gifts": which screens and tools it has.
        self.name = name
        self.surroundings = surroundings
        self.route = Route()
        self.toast: Toast | None = None
        #: What is typed in the forms that answer as one types, by the form's id.
        self.drafts: dict[str, dict[str, Any]] = {}
        #: What screens keep from one event to the next, such as an import under way.
        self.scratch: dict[str, Any] = {}
        self._calls: dict[str, Call] = {}
        self.templates = templates
        self._highlights = Highlights()

    @property
    def kitchen(self) -> Kitchen:
        return self.session.kitchen

    @property
    def follows_reads(self) -> bool:
        return self.name in LISTENERS

    def visit(self, fragment: str) -> Effects:
        route = Route.of(fragment)
        if route.screen in LINKS:
            command, landing = LINKS[route.screen]
            self.route = Route.of(landing)
            return self._command(COMMANDS[command], dict(route.query)) | {"replace": landing}
        if route[:2] != self.route[:2]:
            self.drafts.clear()
        if self.toast and self.toast.error and route != self.route:
            self.toast = None
        self.route = route
        return {}

    def act(self, name: str, arguments: dict[str, Any]) -> Effects:
        """What a person's button or form does. `_then` is where to go once it has worked,
        and `_show` the id of what to scroll to."""
        then, show = arguments.pop("_then", None), arguments.pop("_show", None)
        if name in COMMANDS:
            return self._command(COMMANDS[name], arguments)
        result = self.run(name, arguments, "human").result
        if "error" in result:
            return {"failed": True}
        if show:
            return {"show": show}
        return {"goto": then.replace("%7Bid%7D", result.get("id", ""))} if then else {}

    def call(self, name: str, arguments: Any) -> Result:
        """The handler of every registered tool, and of the console."""
        return self.run(name, arguments, "agent").result

    def run(self, name: str, arguments: Any, actor: Actor) -> Reply:
        self.refresh()
        before = self.session.store.home
        reply = self.session.dispatch(name, arguments, actor)
        now = self.session.store.clock()
        if "error" not in reply.result:
            self._calls.pop(name, None)
            self._calls[name] = Call(arguments, reply.result, self.session.store.root.revision)
        elif actor == "human":
            self.say(reply.result["error"], error=True)
        if reply.summary:
            self.toast = Toast(reply.summary, now, actor, reply.step)
        elif actor == "human" and "error" not in reply.result:
            self.toast = None
        if reply.summary and actor == "agent":
            self._highlights.note(before, self.session.store.home, now)
        if self.follows_reads:
            handler(LISTENERS[self.name])(self, name, arguments, actor, reply)
        return reply

    def last_call(self, *names: str) -> Call | None:
        """The latest successful call of any of these actions, unless things have changed since."""
        calls = (call for name, call in reversed(self._calls.items()) if name in names)
        latest = next(calls, None)
        return latest if latest and latest.revision == self.session.store.root.revision else None

    def refresh(self) -> None:
        """Catches up with other tabs, and shows what an agent did in them."""
        store = self.session.store
        before, revision = store.home, store.root.revision
        store.refresh()
        latest = next(store.activity(), None) if store.root.revision != revision else None
        if latest and latest.actor == "agent":
            self._highlights.note(before, store.home, store.clock())

    def forget(self) -> None:
        """Drops all that the page remembers of a household that has been erased."""
        for remembered in (self.drafts, self.scratch, self._calls):
            remembered.clear()
        self._highlights = Highlights()

    def say(self, text: str, error: bool = False) -> None:
        self.toast = Toast(text, self.session.store.clock(), error=error)

    def render(self) -> str:
        screen, kitchen, now = self._screen(), self.kitchen, self.session.store.clock()
        if self.toast and not self.toast.error and now - self.toast.time > _TOAST_LASTS:
            self.toast = None
        return self.templates.get_template(f"{screen.template}.html").render(
            screen.context,
            page=self,
            screen=screen,
            route=self.route,
            kitchen=kitchen,
            today=kitchen.today,
            money=kitchen.money,
            fresh=self._highlights.current(screen.tab, now),
            unseen=self._highlights.unseen,
        )

    def food_names(self) -> list[str]:
        """For the fields that suggest foods."""
        return sorted(food.name for food in self.kitchen.foods.values())

    def _screen(self) -> Screen:
        screens = SCREENS[self.name]
        try:
            if self.route.screen not in screens:
                raise Refusal("There is no such page; choose one from the menu.")
            show: Callable[[Page], Screen] = handler(screens[self.route.screen])
            return show(self)
        except Refusal as refusal:
            return Screen("missing", "Not found", "none", {"reason": str(refusal)})

    def _command(self, where: str, arguments: dict[str, Any]) -> Effects:
        command: Callable[[Page, dict[str, Any]], Effects] = handler(where)
        try:
            return command(self, arguments)
        except Refusal as refusal:
            self.say(str(refusal), error=True)
            return {"failed": True}
