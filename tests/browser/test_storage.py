"""Real localStorage, real locks and real tabs."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.tab import MONDAY, PHONE, Tab

# Starts the calls without waiting for them, and counts each that reports success.
START_ADDING = """async ([productId, times]) => {
    const tool = (await document.modelContext.getTools()).find((t) => t.name === "add-to-cart");
    window.reported = 0;
    const add = async () => {
        const result = JSON.parse(await document.modelContext.executeTool(tool, { productId }));
        if (!result.error) reported++;
    };
    window.added = Promise.all(Array.from({ length: times }, add));
}"""
FILL_STORAGE = """() => {
    localStorage.removeItem("pantrypilot:view:main");
    let filler = localStorage.filler ?? "";
    for (let size = 1 << 22; size; size >>= 1) {
        try {
            localStorage.filler = filler + "x".repeat(size);
            filler = localStorage.filler;
        } catch {}
    }
}"""
BLOCKS = {
    "denied": """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError"); },
    })""",
    "no quota": """Storage.prototype.setItem = () => {
        throw new DOMException("no room", "QuotaExceededError");
    }""",
}


def beside(tab, where=""):
    other = Tab(tab.page.context.new_page(), tab.url)
    other.page.on("pageerror", lambda error: tab.errors.append(str(error)))
    return other.open(where)


def packs(tab):
    return {line["name"]: line["packs"] for line in tab.do("get-cart")["items"]}


def stored(tab):
    """Without the cached view, which is written on a timer."""
    everything = tab.page.evaluate("({ ...localStorage })")
    return {key: text for key, text in everything.items() if ":view:" not in key}


def downloaded(tab, button, within="body"):
    with tab.page.expect_download() as download:
        tab.press(button, within)
    return download.value.path()


def test_tabs_show_each_others_changes_and_undo_never_reverts_a_later_one(tab):
    other = beside(tab, "#/pantry")
    tab.go("#/pantry")
    tab.fill("stock", lines="tofu")
    tab.press("Add to the pantry")
    expect(other.page.locator("#shelves")).to_contain_text("tofu", ignore_case=True)

    other.do("update-pantry-item", name="lentils")
    # The message keeps its Undo for only so long.
    tab.page.context.clock.set_fixed_time(MONDAY)
    expect(tab.page.locator("#shelves")).to_contain_text("lentils", ignore_case=True)
    tab.press("Undo", within="#toasts")
    assert "Things have changed since" in tab.text("#toasts")
    assert {"tofu", "lentils"} <= set(tab.text("#shelves").lower().split())

    other.press("Undo", within="#toasts")
    expect(tab.page.locator("#shelves")).not_to_contain_text("lentils", ignore_case=True)
    assert "lentils" in tab.reload().do("redo-last-action")["redone"]


def test_interleaved_actions_all_count_and_a_closed_tab_loses_and_blocks_nothing(tab):
    other = beside(tab)
    tab.page.evaluate(START_ADDING, ["eggs", 100])
    other.page.evaluate(START_ADDING, ["butter", 100])
    for each in (tab, other):
        assert each.page.evaluate("added.then(() => reported)") == 100
    assert packs(tab) == packs(other) == {"eggs": 100, "butter": 100}
    order = ["eggs" in x["summary"] for x in tab.do("get-recent-activity", limit=200)["entries"]]
    assert order not in (sorted(order), sorted(order, reverse=True))

    other.page.evaluate(START_ADDING, ["butter", 300])
    tab.page.evaluate(START_ADDING, ["eggs", 30])
    reported = other.page.wait_for_function("reported > 3 && reported").json_value()
    other.page.close()
    assert tab.page.evaluate("added.then(() => reported)") == 30
    assert packs(tab)["eggs"] == 130
    assert packs(tab)["butter"] >= 100 + reported
    expect(tab.page.locator("#damage")).to_have_count(0)


def test_a_full_browser_refuses_keeps_what_it_had_and_still_backs_up_and_deletes(tab):
    def long_recipe(name):
        steps = tab.page.evaluate("Array.from({ length: 200 }, () => crypto.randomUUID())")
        return {"name": name, "ingredients": ["1 egg"], "steps": steps}

    first = tab.do("save-recipe", **long_recipe("First"))["id"]
    tab.page.evaluate(FILL_STORAGE)
    before = stored(tab)
    assert "storage is full" in tab.call("save-recipe", **long_recipe("Second"))["error"]
    assert stored(tab) == before

    tab.go("#/data")
    assert first in downloaded(tab, "Download a backup").read_text("utf-8")

    tab.page.evaluate(FILL_STORAGE)
    tab.do("delete-recipe", recipeId=first)
    tab.do("add-to-cart", productId="eggs")


@pytest.mark.parametrize("block", BLOCKS)
def test_blocked_storage_is_told_before_any_work_is_put_in(new_context, site_url, block):
    context = new_context(service_workers="block")
    context.add_init_script(BLOCKS[block])
    tab = Tab(context.new_page(), site_url).open()
    assert "nothing you do here will be kept" in tab.text()
    tab.do("add-to-cart", productId="eggs")
    assert (packs(tab), tab.errors) == ({"eggs": 1}, [])


def test_damage_is_named_and_can_be_downloaded_and_newer_data_is_left_alone(tab):
    tab.do("set-dietary-preferences", nutFree=True)
    tab.do("add-to-cart", productId="eggs")
    diet = json.loads(stored(tab)["pantrypilot:root"])["parts"]["diet"]
    tab.page.evaluate("(key) => localStorage.setItem(key, 'torn')", f"pantrypilot:chunk:{diet}")
    assert "Lost: your diet." in tab.reload().text("#damage")
    assert tab.do("get-dietary-preferences")["nutFree"]
    tab.do("add-to-cart", productId="eggs")
    assert packs(tab) == {"eggs": 2}
    tab.go("#/data")
    assert list(json.loads(downloaded(tab, "Download it").read_bytes()).values()) == ["torn"]
    tab.press("Discard it")
    expect(tab.page.locator("#damage")).to_have_count(0)

    tab.page.evaluate("""localStorage["pantrypilot:root"] = '{"format":2,"revision":99}'""")
    before = stored(tab)
    assert "newer PantryPilot" in tab.call("add-to-cart", productId="eggs")["error"]
    assert "saved by a newer PantryPilot" in tab.text()
    assert stored(tab) == before


def test_the_first_change_asks_to_be_kept_and_days_later_to_be_backed_up(open_tab):
    tab = open_tab()
    tab.page.evaluate("() => { window.asked = 0; navigator.storage.persist = () => asked++; }")
    tab.press("Skip")
    tab.do("add-to-cart", productId="eggs")
    assert tab.page.evaluate("asked") == 1

    reminder = tab.page.locator("#back-up")
    for days, shown in ((4, 0), (5, 1)):
        tab.page.context.clock.set_system_time(MONDAY + timedelta(days))
        tab.go("#/pantry")
        tab.go("#/plan")
        expect(reminder).to_have_count(shown)
    downloaded(tab, "Download", within="#back-up")
    expect(reminder).to_have_count(0)


def test_files_go_out_and_a_backup_comes_back_after_everything_is_erased(open_tab):
    allowed = ["clipboard-read", "clipboard-write"]
    tab = open_tab(timezone_id="Pacific/Tongatapu", permissions=allowed, **PHONE)
    tab.press("Skip")
    tab.do("set-dietary-preferences", nutFree=True)
    recipe = tab.do("save-recipe", name="Crêpes, “thin”", ingredients=["2 jalapeños"])["id"]
    tab.do("add-recipe-to-plan", day="2027-03-03", recipeId=recipe)
    tab.do("update-shopping-item", name="=A1")
    before = tab.do("get-shopping-list")

    tab.go("#/shopping")
    tab.press("Copy")
    assert "☐ jalapeño" in tab.page.evaluate("navigator.clipboard.readText()")
    sheet = downloaded(tab, "CSV").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbfAisle,")
    assert ("jalapeño".encode() in sheet, b",'=A1," in sheet) == (True, True)

    tab.go("#/data")
    calendar = downloaded(tab, "This week’s plan (iCalendar)").read_bytes()
    (event,) = Calendar.from_ical(calendar).walk("VEVENT")
    assert (event.start, event["SUMMARY"]) == (date(2027, 3, 3), "Dinner: Crêpes, “thin”")
    assert event["DTSTAMP"].dt.replace(minute=0, second=0) == datetime(2027, 3, 1, 9, tzinfo=UTC)
    recipes = downloaded(tab, "Your recipes (schema.org)").read_text("utf-8")
    assert "already among" in tab.do("import-recipes", text=recipes)["skipped"][0]["reason"]
    backup = downloaded(tab, "Download a backup")

    tab.fill("erase", confirm="erase")
    tab.press("Erase")
    assert list(stored(tab)) == ["pantrypilot:root"]
    tab.reload().page.get_by_role("link", name="Restore a backup").click()
    cut = {"name": "cut.json", "mimeType": "application/json", "buffer": backup.read_bytes()[:999]}
    tab.page.set_input_files("#backup-file", cut)
    expect(tab.page.locator("#toasts")).to_contain_text("not whole JSON")
    tab.page.set_input_files("#backup-file", backup)
    expect(tab.page.locator("#restore-preview")).to_contain_text("Nut-free")
    expect(tab.page.get_by_role("button", name="Restore", exact=True)).to_be_in_viewport()
    tab.press("Restore")
    assert tab.do("get-shopping-list") == before
    tab.press("Undo", within="#toasts")
    assert tab.do("get-shopping-list")["items"] == []
