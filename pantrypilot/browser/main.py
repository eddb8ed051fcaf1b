"""Wires the app to the page. Only text crosses the boundary, apart from the bytes of a file."""

import json
import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import js
from jinja2 import ModuleLoader
from pyodide.ffi import create_proxy

import pantrypilot
from pantrypilot.app.session import Session
from pantrypilot.app.storage.store import Store
from pantrypilot.browser.local_storage import LocalStorage
from pantrypilot.domain.errors import Refusal
from pantrypilot.views.forms import arguments_from
from pantrypilot.views.page import Effects, Page, Surroundings, Upload
from pantrypilot.views.templates import environment

_PACKAGE = Path(pantrypilot.__file__).parent


def start() -> None:
    #: What www/page.js offers Python.
    shell = js.pantrypilot
    surroundings = Surroundings(**json.loads(shell.surroundings()))
    catalog = pickle.loads((_PACKAGE / "catalog/catalog.pickle").read_bytes())
    session = Session({} if surroundings.storage_blocked else LocalStorage(), catalog)
    templates = environment(ModuleLoader(_PACKAGE.parent / "compiled_templates"))
    page = Page(session, templates, js.document.body.dataset.page, surroundings)
    _register_tools(page, shell)
    warm_up = partial(next, _warming_up(page), False)
    shell.connect(*map(create_proxy, (partial(_handle, page), page.render, warm_up)))


def _warming_up(page: Page) -> Iterator[bool]:
    from pantrypilot.views.warm_up import warm_up

    yield from (True for _ in warm_up(page))


def _register_tools(page: Page, shell: Any) -> None:
    """In one batch, in place of the stand-ins. The build made the definitions from the actions."""
    for tool in shell.retireStandIns():
        shows = page.follows_reads or not tool.annotations.readOnlyHint
        tool.execute = shell.inTurn(tool, create_proxy(partial(_execute, page, tool.name)), shows)
        if page.surroundings.webmcp:
            shell.register(tool)


def _execute(page: Page, name: str, arguments: str) -> str:
    return json.dumps(page.call(name, json.loads(arguments)))


def _handle(page: Page, message: str, files: Any = ()) -> str:
    event = json.loads(message)
    effects: Effects = {}
    page.refresh()
    match event["type"]:
        case "open":
            _keep_new_index(page.session.store)
            effects = page.visit(event["fragment"])
        case "visit":
            effects = page.visit(event["fragment"])
        case "act":
            arguments = event["arguments"] | arguments_from(event["fields"])
            if files:
                arguments["files"] = [Upload(f.name, f.size, f.data.to_bytes()) for f in files]
            effects = page.act(event["name"], arguments)
        case "draft":
            page.drafts[event["form"]] = arguments_from(event["fields"])
        case "foods":
            effects = {"foods": page.food_names()}
    return json.dumps(effects)


def _keep_new_index(store: Store) -> None:
    # If it cannot be saved now, the next visit reads the recipes again.
    with suppress(Refusal):
        if store.needs_indexing:
            store.keep()
