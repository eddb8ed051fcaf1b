"""Runs the planner in Chromium, on the Pyodide that the site ships."""

import json
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from pantrypilot.domain.catalog import Catalog
from pantrypilot.site import runtime
from pantrypilot.site.project import read_folder
from pantrypilot.site.server import Server
from tests.browser.chromium import launch_options

ROOT = Path(__file__).parents[2]
START = """async () => {
  const { loadPyodide } = await import("./pyodide.mjs");
  window.pyodide = await loadPyodide();
  pyodide.unpackArchive(await (await fetch("code.zip")).arrayBuffer(), "zip");
  pyodide.runPython(`
import json, pickle
from benchmarks.planner.cases import *
real = pickle.load(open("catalog.pickle", "rb"))
`);
}"""


def _code(real: Catalog) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "code")
        for package in ("pantrypilot/domain", "benchmarks/planner"):
            shutil.copytree(
                ROOT / package, folder / package, ignore=shutil.ignore_patterns("*.pyc")
            )
        (folder / "catalog.pickle").write_bytes(pickle.dumps(real))
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


@contextmanager
def in_browser(real: Catalog) -> Iterator[Callable[[str], Any]]:
    """Yields a function that evaluates an expression there, among the names of cases.py."""
    site = read_folder(runtime.fetch() / "pyodide")
    site |= {"index.html": b"<!doctype html>", "code.zip": _code(real)}
    with Server().serving(site) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.goto(server.url)
        page.evaluate(START)
        yield lambda expression: json.loads(
            page.evaluate("code => pyodide.runPython(code)", f"json.dumps({expression})")
        )
