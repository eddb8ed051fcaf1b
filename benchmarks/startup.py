"""Times the site's start against a stock PyScript page on the same runtime, and weighs it.

python -m benchmarks.startup [--rounds N] [--first-visit]
"""

import argparse
import gzip
import hashlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from statistics import median

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from benchmarks import households
from pantrypilot.site import runtime
from pantrypilot.site.build import build
from pantrypilot.site.pages import Options
from pantrypilot.site.project import Files, read_folder, run
from pantrypilot.site.server import Server
from tests.browser.chromium import launch_options

STAGES = {
    "view": "last view readable",
    "tools": "tools listed",
    "call": "first call answered",
    "live": "page painted by Python",
}
# Chromium's own "Fast 4G" preset.
FOUR_G = {"offline": False, "latency": 165, "downloadThroughput": 1_012_500, "uploadThroughput": -1}
STOCK_PAGE = """<!doctype html>
<script type="module" src="assets/pyscript/core.js"></script>
<script type="py" config="pyscript.toml">
from pydantic import BaseModel
from pyscript import document

class Meal(BaseModel):
    name: str

document.documentElement.dataset.ready = "true"
</script>
"""
BROTLI = "process.stdout.write(zlib.brotliCompressSync(fs.readFileSync(0)))"


class Host(Server):
    """Sends no policy, which the stock page's inline script would break, and may compress."""

    def __init__(self, base: str, brotli: Files | None = None) -> None:
        super().__init__(base=base)
        self.brotli = brotli or {}

    def answer(self, path: str) -> tuple[dict[str, str], bytes] | None:
        if (found := super().answer(path)) is None:
            return None
        headers, body = found
        del headers["Content-Security-Policy"]
        if packed := self.brotli.get(path.removeprefix(self.base) or "index.html"):
            return headers | {"Content-Encoding": "br"}, packed
        return headers, body


def stock_site() -> Files:
    """PyScript as its manual sets it up, but self-hosted, and cached as well as ours."""
    pinned = runtime.fetch()
    with tempfile.TemporaryDirectory() as scratch:
        pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:")
        wanted = (f"pydantic=={version('pydantic')}", "micropip==0.11.1")
        run("fetch the wheels", *pip, *runtime.PYODIDE_TAGS, *wanted, cwd=Path(scratch))
        wheels = read_folder(Path(scratch))
    pyodide = read_folder(pinned / "pyodide") | wheels
    lock = json.loads(pyodide["pyodide-lock.json"])
    micropip = lock["packages"]["micropip"]
    micropip["sha256"] = hashlib.sha256(wheels.pop(micropip["file_name"])).hexdigest()
    pyodide["pyodide-lock.json"] = json.dumps(lock).encode()
    packages = json.dumps([f"./assets/pyodide/{name}" for name in wheels])
    config = f'interpreter = "./assets/pyodide/pyodide.mjs"\npackages = {packages}\n'
    pyscript = read_folder(pinned / "pyscript-core/dist")
    return (
        {"index.html": STOCK_PAGE.encode(), "pyscript.toml": config.encode()}
        | {f"assets/pyodide/{name}": content for name, content in pyodide.items()}
        | {f"assets/pyscript/{name}": content for name, content in pyscript.items()}
    )


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    """A profile on disk, since a private window keeps no large file in its cache."""
    with (
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(folder, **launch_options()) as profile,
    ):
        profile.add_init_script(path=Path(__file__).with_suffix(".js"))
        yield profile


def visit(
    profile: BrowserContext, url: str, throttled: bool = False, stay: bool = False
) -> dict[str, float]:
    with profile.new_page() as page:
        if throttled:
            devtools = profile.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", FOUR_G)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url)
        stages: dict[str, float] = page.evaluate("stages")
        stages["paint"] = page.evaluate("performance.getEntriesByType('paint').at(-1)?.startTime")
        # The browser caches compiled WebAssembly only after a page has been open for a while.
        page.wait_for_timeout(6_000 * stay)
        return stages


def settle_in(profile: BrowserContext, url: str, stored: dict[str, str]) -> None:
    """Leaves the profile as a household would: its week on view, and the site kept offline."""
    with profile.new_page() as page:
        households.move_in(page, url, stored)
        page.evaluate("stages")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def return_visits(playwright: Playwright, site: Files, rounds: int) -> None:
    with (
        Host("/stock/").serving(stock_site()) as stock,
        Host("/app/").serving(site) as usual,
        Host("/app/").serving(site) as largest,
        new_profile(playwright) as profile,
    ):
        settle_in(profile, usual.url, households.usual(date.today()))
        settle_in(profile, largest.url, households.largest(date.today()))
        hosts = stock, usual, largest
        for host in hosts * 2:
            visit(profile, host.url, stay=True)
        # They take turns, so that a busy machine slows all.
        visits = [[visit(profile, host.url) for host in hosts] for _ in range(rounds)]
    theirs, *ours = zip(*visits, strict=True)
    baseline = median(each["ready"] for each in theirs)
    print(f"Return visit, median of {rounds}. Stock PyScript: {baseline:.0f} ms")
    for name, runs in zip(("A usual household", "At the limits"), ours, strict=True):
        print(name)
        for stage, label in STAGES.items():
            taken = median(each[stage] for each in runs)
            print(f"  {label:24}{taken:6.0f} ms  {taken / baseline:.2f} of stock")
        print(f"  {'layout shift':24}{max(each['shift'] for each in runs):6.3f} at worst")


def brotli(content: bytes) -> bytes:
    """At Node's default quality, which is 11."""
    return subprocess.check_output(["node", "--eval", BROTLI], input=content)


def first_visit(playwright: Playwright, site: Files) -> None:
    with ThreadPoolExecutor(2) as pool:
        packed = dict(zip(site, pool.map(brotli, site.values()), strict=True))
    sizes = {name: (len(packed[name]), len(gzip.compress(site[name]))) for name in site}
    rows = {PurePosixPath(name).name: size for name, size in sizes.items() if size[0] > 100_000}
    rows["the whole site"] = (sum(b for b, _ in sizes.values()), sum(g for _, g in sizes.values()))
    print(f"{'First visit, MB':32}{'Brotli 11':>10}{'gzip 9':>10}")
    for name, (with_brotli, with_gzip) in rows.items():
        print(f"  {name:30}{with_brotli / 1e6:10.2f}{with_gzip / 1e6:10.2f}")

    with Host("/app/", packed).serving(site) as app, new_profile(playwright) as profile:
        stages = visit(profile, app.url, throttled=True)
    print("First visit on 4G (8.1 Mbit/s, 165 ms), with a CPU 4 times slower")
    for stage, label in {"paint": "first screen", "tools": "tools listed", "call": "ready"}.items():
        print(f"  {label:22}{stages[stage]:6.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--first-visit", action="store_true", help="also weigh and time that")
    given = parser.parse_args()
    site = build(Options())
    with sync_playwright() as playwright:
        return_visits(playwright, site, given.rounds)
        if given.first_visit:
            first_visit(playwright, site)


if __name__ == "__main__":
    main()
