"""Times every tool through native WebMCP, and every view and main control through the page.

python -m benchmarks.actions [--rounds N] [--only WORD] [--leaks]
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import households
from pantrypilot.app.tools import definitions
from pantrypilot.site.build import build
from pantrypilot.site.pages import Options
from pantrypilot.site.server import Server
from tests.browser.chromium import launch_options

FRAME_MS = 1000 / 60
RECIPE = "chickpea-spinach-curry"
LINES = ["2 tbsp olive oil", "1 onion, chopped", "2 (15 oz) cans black beans", "1 cup rice"]
PASTED = "\n".join(["Beans and rice", "Ingredients", *LINES, "Method", "Simmer it all."])


#: Milliseconds for each round, by a case's name and whether it is long.
Times = dict[tuple[str, bool], list[float]]


class Case(NamedTuple):
    name: str
    #: The screen that is showing, which is where the change appears.
    screen: str
    #: A method of `bench` in actions.js, and its arguments.
    step: tuple[Any, ...]
    #: A tool call that makes it possible.
    before: tuple[str, dict[str, Any]] | None = None
    #: Planning and importing have no three-frame target.
    long: bool = False


def cases(own: str, order: str) -> Iterator[Case]:
    def tool(
        name: str, screen: str, /, before: Any = None, long: bool = False, **given: Any
    ) -> Case:
        return Case(name, screen, ("tool", name, given), before, long)

    lemons = ("add-to-cart", {"productId": "lemons"})
    extra = ("update-shopping-item", {"name": "foil"})
    room = ("delete-recipe", {"recipeId": own})
    space = ("update-pantry-item", {"name": "salt", "have": False})
    yield from (
        tool("search-recipes", "recipes", query="chicken", sortBy="pantryMatch"),
        tool("get-recipe", "recipes", recipeId=own, servings=6),
        tool("rate-recipe", f"recipe/{RECIPE}", recipeId=RECIPE, rating=4),
        tool("suggest-substitutions", "plan", ingredient="butter"),
        tool("save-recipe", "recipes", room, name="Beans", ingredients=LINES),
        tool("import-recipes", "recipes", room, long=True, text=PASTED),
        tool("delete-recipe", "recipes", recipeId=own),
        tool("get-dietary-preferences", "settings"),
        tool("set-dietary-preferences", "plan", nutFree=True, alsoAvoid="pork"),
        tool("set-household", "plan", servings=3),
        tool("get-meal-plan", "plan"),
        tool("add-recipe-to-plan", "plan", day="tomorrow", recipeId=RECIPE),
        tool("remove-recipe-from-plan", "plan", day="tomorrow"),
        tool("update-meal", "plan", day="today", status="cooked"),
        tool("copy-week", "plan?week=next", long=True, fromWeek="this", toWeek="next"),
        tool("plan-week", "plan?week=next", long=True, week="next", meals="dinner"),
        tool("plan-dinners", "cart", long=True, days=5, budget=60),
        tool("get-week-nutrition-summary", "plan"),
        tool("get-budget-status", "plan"),
        tool("set-weekly-budget", "plan", amount=321),
        tool("get-pantry", "pantry"),
        tool("get-expiring-soon", "pantry"),
        tool("update-pantry-item", "pantry", space, name="spinach", amount="200 g"),
        tool("stock-pantry", "pantry", space, lines=["2 lb potatoes"]),
        tool("get-shopping-list", "shopping"),
        tool("toggle-shopping-item", "shopping", extra, name="foil", checked=True),
        tool("update-shopping-item", "shopping", name="bin bags"),
        tool("regenerate-shopping-list", "shopping", lemons),
        tool("search-products", "shop", query="cheese"),
        tool("compare-products", "shop", productIds=["butter", "olive oil"]),
        tool("save-product", "shopping", name="lemons", price=0.5),
        tool("get-cart", "cart", lemons),
        tool("add-to-cart", "cart", productId="limes"),
        tool("update-quantity", "cart", lemons, productId="lemons", quantity=3),
        tool("remove-from-cart", "cart", lemons, productId="lemons"),
        tool("checkout", "shopping", includeOpen=True),
        tool("update-order", "orders", orderId=order, paid=50),
        tool("get-recent-activity", "activity"),
        tool("undo-last-action", "plan"),
        tool("redo-last-action", "plan", ("undo-last-action", {})),
    )
    meal = f"meal/{date.today() + timedelta(days=1)}/dinner"
    views = "plan recipes pantry shopping cart shop orders activity console settings review data"
    for view in (*views.split(), "hand-over", f"recipe/{own}", f"edit/{own}", meal):
        yield Case(f"open {view.partition('/')[0]}", "import", ("go", f"#/{view}"))
    yield from (
        Case("open a meal's alternatives", "import", ("go", f"#/{meal}?swap=1"), long=True),
        Case("tap Plan my week", "plan?week=next", ("click", "#plan-now"), long=True),
        Case("tap Cooked", "plan", ("click", ".today [title=Cooked]")),
        Case("tick a line", "shopping", ("click", ".list input"), extra),
        Case("tap Undo", "activity", ("click", "#undo")),
        Case("tap Add to the cart", "shop", ("click", ".product button")),
        Case("type in the recipe search", "recipes", ("type", "#search-query", "tomato chi")),
        Case("type in the shop search", "shop", ("type", "#search-query", "ch")),
        Case("type in the pantry", "pantry", ("type", "#stock-lines", "2 lb chick")),
        Case("type in the editor", f"edit/{own}", ("type", "[name=ingredients]", "\n".join(LINES))),
    )


@contextmanager
def opened(browser: Browser, url: str, stored: dict[str, str]) -> Iterator[Page]:
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        page = context.new_page()
        households.move_in(page, url, stored)
        page.wait_for_selector("html[data-warm]", timeout=120_000)
        yield page


def run(page: Page, verb: str, *given: Any) -> Any:
    return page.evaluate("([verb, given]) => bench[verb](...given)", [verb, given])


def latest(page: Page) -> str | None:
    return page.evaluate("JSON.parse(localStorage['pantrypilot:root']).undo.at(-1)?.id")


def timed(page: Page, case: Case) -> float:
    """After a write, so that nothing derived from the household is still cached. Then undone."""
    start = latest(page)
    run(page, "go", "#/product")
    run(page, "tool", "set-weekly-budget", {"amount": 400})
    if case.before:
        run(page, "tool", *case.before)
    run(page, "go", f"#/{case.screen}")
    taken: float = run(page, "time", *case.step)
    while latest(page) != start:
        run(page, "tool", "undo-last-action", {})
    return taken


def measure(page: Page, rounds: int, only: str) -> Times:
    # Checking out adds lots, which a pantry at its limit would refuse.
    for item in run(page, "tool", "get-pantry", {"limit": 500})["items"][::12]:
        run(page, "tool", "update-pantry-item", {"name": item["name"], "have": False})
    own = run(page, "tool", "search-recipes", {"query": "no. 7", "limit": 1})["recipes"][0]["id"]
    order = run(page, "tool", "get-budget-status", {"week": "last"})["orders"][0]["id"]
    every = list(cases(own, order))
    untimed = {tool["name"] for tool in definitions("main")} - {case.name for case in every}
    assert not untimed, f"Add a case for {untimed}."
    chosen = [case for case in every if only in case.name]
    return {(c.name, c.long): [timed(page, c) for _ in range(rounds)] for c in chosen}


def measure_gifts(page: Page, rounds: int, only: str) -> Times:
    page.goto(page.url.partition("#")[0] + "gifts.html")
    page.wait_for_selector("html[data-warm]")
    times: Times = {}
    for number, gift in zip(range(rounds), cycle(["herb-growing-kit", "wildflower-pot"])):
        calls = {
            "search-gifts": {"interests": ["gardening", "baking"], "budgetMax": 50 + number},
            "get-gift-details": {"giftId": gift},
            "reserve-gift": {"giftId": gift, "recipient": f"Neighbour {number}"},
        }
        for name in (name for name in calls if only in name):
            times.setdefault((name, False), []).append(run(page, "time", "tool", name, calls[name]))
    return times


def report(usual: Times, large: Times) -> None:
    print(f"{'ms (first use)':32}{'usual':>14}{'frames':>8}{'at the limits':>16}{'ratio':>7}")
    for (name, long), times in sorted(usual.items(), key=lambda item: -median(item[1])):
        small, big = median(times), median(large[name, long])
        slow = not long and (small > 3 * FRAME_MS or big > 9 * FRAME_MS)
        print(
            f"{name + ' *' * long:32}{small:7.0f} ({times[0]:4.0f}){small / FRAME_MS:8.1f}"
            f"{big:9.0f} ({large[name, long][0]:4.0f}){big / small:7.1f}{'  over' * slow}"
        )
    print("* planning or importing, which has no three-frame target")


def leaks(page: Page, actions: int) -> None:
    """Python's objects and heap, proxies both ways, the JS heap and DOM nodes, as actions mount."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")
    print(" actions  py objects  wasm MB  to JS  to Py  JS MB  nodes")
    run(page, "census")
    assert run(page, "noticesAProxy"), "The count of proxies does not work with this Pyodide."
    for done in range(1_000, actions + 1, 1_000):
        run(page, "churn", 1_000)
        devtools.send("HeapProfiler.collectGarbage")
        inside = run(page, "census")
        metrics = {
            m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]
        }
        print(
            f"{done:8}{inside['objects']:12}{inside['heap'] / 1e6:9.1f}{inside['jsProxies']:7}"
            f"{inside['pyProxies']:7}{metrics['JSHeapUsedSize'] / 1e6:7.1f}{metrics['Nodes']:7.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="just the cases with this in their name")
    parser.add_argument(
        "--leaks", action="store_true", help="instead, watch memory over 5,000 actions"
    )
    given = parser.parse_args()
    with (
        Server().serving(build(Options())) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as browser,
    ):
        if given.leaks:
            with opened(browser, server.url, households.usual(date.today())) as page:
                return leaks(page, 5_000)
        found = []
        for household in (households.usual, households.largest):
            with opened(browser, server.url, household(date.today())) as page:
                main_page = measure(page, given.rounds, given.only)
                found.append(main_page | measure_gifts(page, given.rounds, given.only))
        return report(*found)


if __name__ == "__main__":
    main()
