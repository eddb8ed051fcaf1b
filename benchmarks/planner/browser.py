"""Runs the planner in Chromium, on the Pyodide that the site ships."""

import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from pantrypilot.domain.catalog import Catalog
from pantrypilot.domain.planner.request import Goal
from pantrypilot.domain.recipe import Mealtime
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
import pickle
from benchmarks.planner.cases import *
real = pickle.load(open("catalog.pickle", "rb"))
`);
  window.choose = pyodide.runPython("lambda goal: chosen(case, goal)");
}"""
#: From a catalogue's size, a seed, a goal and mealtimes: the seconds taken, and what was chosen.
Timer = Callable[[int, int, Goal, tuple[Mealtime, ...]], tuple[float, str]]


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
def in_browser(real: Catalog) -> Iterator[Timer]:
    site = read_folder(runtime.fetch() / "pyodide")
    site |= {"index.html": b"<!doctype html>", "code.zip": _code(real)}
    with Server().serving(site) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.goto(server.url)
        page.evaluate(START)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")

        def clock() -> float:
            """The processor time of the page's thread, which a busy machine does not stretch."""
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        def timed(
            size: int, seed: int, goal: Goal, meals: tuple[Mealtime, ...]
        ) -> tuple[float, str]:
            set_up = f"case = household(catalogue(real, {size}), {seed}, {meals}); warm(case)"
            page.evaluate("code => pyodide.runPython(code)", set_up)
            start = clock()
            week = page.evaluate("goal => choose(goal)", goal)
            return clock() - start, week

        yield timed
