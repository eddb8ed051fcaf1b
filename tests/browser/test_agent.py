"""An agent in the same tab, through Chromium's native WebMCP."""

import json

from playwright.sync_api import expect

from pantrypilot.app.tools import definitions
from tests.browser.chromium import launch_options
from tests.browser.tab import Tab

SOUP = "Leek soup"
EVERY_TOOL = [
    ("set-household", {"servings": 4, "units": "metric"}, "servings", 4),
    ("set-dietary-preferences", {"nutFree": "true"}, "nutFree", True),
    ("get-dietary-preferences", {}, "units", "metric"),
    ("set-weekly-budget", {"amount": 200}, "weeklyBudget", 200),
    ("save-product", {"name": "leeks", "pack": "1", "price": 0.5}, "price", 0.5),
    ("save-recipe", {"name": SOUP, "ingredients": ["3 leeks"], "servings": 4}, "unrecognised", []),
    ("import-recipes", {"text": "Boil @eggs{2}."}, "skipped", []),
    ("search-recipes", {"query": "leek soup", "maxCaloriesPerServing": 100}, "total", 1),
    ("get-recipe", {"recipeId": SOUP, "servings": 8}, "servings", 8),
    ("rate-recipe", {"recipeId": SOUP, "rating": 5}, "rating", 5),
    ("suggest-substitutions", {"ingredient": "leeks", "recipeId": SOUP}, "insteadOf", "3 leeks"),
    ("add-recipe-to-plan", {"day": "Mon", "recipeId": SOUP}, "date", "2027-03-01"),
    ("get-meal-plan", {}, "total", 1),
    ("get-week-nutrition-summary", {}, "weekStart", "2027-03-01"),
    ("update-pantry-item", {"name": "leek", "amount": "1", "expiresOn": "Tue"}, "amount", "1"),
    ("stock-pantry", {"lines": ["rice"]}, "unrecognised", []),
    ("get-pantry", {"query": "leek"}, "total", 1),
    ("get-expiring-soon", {}, "total", 1),
    ("get-shopping-list", {}, "cost", 1),
    ("update-shopping-item", {"name": "bin bags"}, "checked", False),
    ("toggle-shopping-item", {"name": "leeks", "checked": True}, "checked", True),
    ("regenerate-shopping-list", {}, "total", 2),
    ("search-products", {"query": "leek", "maxPrice": 0.5}, "total", 1),
    ("compare-products", {"productIds": ["leeks", "onions"]}, "error", None),
    ("add-to-cart", {"productId": "leeks"}, "cost", 0.5),
    ("remove-from-cart", {"productId": "leeks"}, "cost", 0),
    ("undo-last-action", {}, "undone", "Took leeks out of the cart"),
    ("update-quantity", {"productId": "leeks", "quantity": 2}, "cost", 1),
    ("undo-last-action", {}, "actor", "agent"),
    ("redo-last-action", {}, "redone", "Set leeks to 2 packs in the cart"),
    ("get-cart", {}, "cost", 1),
    ("checkout", {}, "stillOpen", ["bin bags"]),
    ("get-budget-status", {}, "spent", 1),
    ("update-meal", {"day": "Mon", "status": "cooked"}, "status", "cooked"),
    ("copy-week", {"fromWeek": "this", "toWeek": "next"}, "skipped", []),
    ("remove-recipe-from-plan", {"day": "2027-03-08"}, "name", SOUP),
    ("plan-week", {"days": ["Tue", "Wed"], "goal": "cheapest"}, "skipped", []),
    ("plan-dinners", {"days": 2, "diet": "vegetarian", "budget": 60}, "skipped", []),
    ("delete-recipe", {"recipeId": SOUP}, "hidden", False),
    ("get-recent-activity", {"limit": 1}, "nextOffset", 1),
]


def test_every_tool_is_listed_as_defined_and_works(tab):
    listed = {tool["name"]: tool for tool in tab.page.webmcp.tools()}
    assert {name: tool["description"] for name, tool in listed.items()} == {
        tool["name"]: tool["description"] for tool in definitions("main")
    }
    for name, arguments, field, value in EVERY_TOOL:
        assert tab.do(name, **arguments).get(field) == value, name
    (order,) = tab.do("get-budget-status")["orders"]
    assert tab.do("update-order", orderId=order["id"], paid=3)["cost"] == 3
    assert {name for name, *_ in EVERY_TOOL} | {"update-order"} == listed.keys()
    for name in listed:
        assert "nonsense" in tab.call(name, nonsense=1)["error"]


def test_page_and_tool_reach_the_same_state(open_tab):
    person, agent = open_tab("#/plan?week=this"), open_tab()
    person.fill("budget", amount=70)
    person.press("Set")
    person.fill("plan-week", goal="cheapest", maxPrepMinutes=45)
    person.press("Plan my week")
    person.go("#/shopping")
    person.page.locator(".list input").first.check()

    agent.do("set-weekly-budget", amount=70)
    agent.do("plan-week", goal="cheapest", maxPrepMinutes=45)
    first = agent.do("get-shopping-list")["items"][0]["name"]
    agent.do("toggle-shopping-item", name=first, checked=True)

    for read in ("get-meal-plan", "get-shopping-list", "get-budget-status", "get-pantry"):
        assert person.do(read) == agent.do(read)
    logs = [tab.do("get-recent-activity")["entries"] for tab in (person, agent)]
    assert [e["summary"] for e in logs[0]] == [e["summary"] for e in logs[1]]
    assert [{e["actor"] for e in log} for log in logs] == [{"human"}, {"agent"}]


def test_an_agents_change_is_shown_where_it_happened_and_either_undoes_the_other(tab):
    (meal,) = tab.do("plan-week", days=["Wed"])["planned"]
    assert f"{meal['name']} Agent" in " ".join(tab.page.locator(".slot.fresh").inner_text().split())
    tab.press("Undo")
    assert tab.do("get-meal-plan")["meals"] == []

    tab.press("Plan my week")
    assert tab.do("undo-last-action")["actor"] == "human"
    expect(tab.page.locator(".slot.vacant")).to_have_count(7)

    tab.do("update-pantry-item", name="eggs")
    expect(tab.page.locator("#menu-pantry .dot")).to_be_visible()
    tab.go("#/activity")
    badges = tab.page.locator("#feed .badge").all_inner_texts()
    assert badges == ["Agent", "Agent", "You", "You", "Agent", "You"]
    tab.press("Undo", within="main")
    tab.press("Redo")
    assert tab.do("get-pantry", query="eggs")["total"] == 1


def test_an_agents_change_never_disturbs_typing(tab):
    tab.go("#/settings")
    tab.fill("household", weekStart="friday")
    avoid = tab.page.locator("#diet-avoidIngredients")
    avoid.press_sequentially("mushms")
    for _ in range(2):
        avoid.press("ArrowLeft")
    tab.do("set-household", servings=5, weekStart="sunday")
    tab.do("set-dietary-preferences", vegan=True, avoidIngredients=["zorp"])
    tab.page.keyboard.type("roo")

    expect(avoid).to_have_value("mushrooms")
    expect(tab.page.locator("#household-weekStart")).to_have_value("friday")
    expect(tab.page.locator("#household-servings")).to_have_value("5")
    expect(tab.page.locator("#diet-vegan")).to_be_checked()


def test_taps_typing_and_calls_made_while_python_loads_are_applied_in_order(tab):
    tab.do("update-shopping-item", name="milk")
    tab.go("#/shopping")
    held = []
    tab.page.route("**/*.wasm", lambda route: held.append(route))
    tab.page.reload(wait_until="commit")

    tab.page.get_by_role("checkbox", name="milk").check()
    for extra in ("foil", "string"):
        tab.page.locator("#extra-name").fill(extra)
        tab.page.keyboard.press("Enter")
    tab.page.locator("#extra-name").fill("half-typ")
    tab.page.evaluate("""async () => {
        const tools = await document.modelContext.getTools();
        const log = tools.find((tool) => tool.name === "get-recent-activity");
        window.early = document.modelContext.executeTool(log, { limit: 3 });
    }""")
    assert tab.page.locator("html[data-ready]").count() == 0
    for download in held:
        download.continue_()

    entries = json.loads(tab.page.evaluate("early"))["entries"]
    assert [entry["summary"].split()[1] for entry in entries] == ["string", "foil", "milk"]
    expect(tab.page.locator("#extra-name")).to_have_value("half-typ")


def test_a_view_cached_on_another_day_does_not_pass_for_todays(tab):
    tab.press("Plan my week")
    tab.page.route("**/*.wasm", lambda route: None)
    tab.page.goto("about:blank")
    tab.page.clock.fast_forward("24:00:00")
    tab.page.goto(tab.url, wait_until="commit")
    expect(tab.page.locator("html[data-stale] #app[inert] .slot")).to_have_count(7)
    tab.page.unroute_all(behavior="ignoreErrors")


def test_the_console_runs_the_tools_in_a_browser_without_webmcp(playwright, site_url):
    options = launch_options()
    plain = [flag for flag in options["args"] if "WebMCP" not in flag]
    with playwright.chromium.launch(**options | {"args": plain}) as browser:
        tab = Tab(browser.new_page(), site_url).open("#/console")
        assert "--enable-features=WebMCP" in tab.text("#webmcp")
        tab.fill("pick", tool="add-recipe-to-plan")
        assert '"additionalProperties": false' in tab.page.locator("#schema").text_content()
        tab.press("Run")
        assert json.loads(tab.text("#result"))["status"] == "planned"

        tab.fill("run-add-recipe-to-plan", arguments="{day:")
        tab.press("Run")
        assert "not JSON" in tab.text("#toasts")
        tab.go("#/activity")
        expect(tab.page.locator("#feed .badge")).to_have_text(["Agent"])
        assert tab.errors == []
