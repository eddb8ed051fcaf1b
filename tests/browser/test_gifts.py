import json
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.tab import MONDAY, PHONE

TOOLS = "async () => (await document.modelContext.getTools()).map((tool) => tool.name).sort()"
FILL = """async ([name, input]) => {
    const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
    window.changes = 0;
    document.modelContext.addEventListener("toolchange", () => changes++);
    document.modelContext.executeTool(tool, input).then((reply) => (window.reply = reply));
}"""


def test_an_agent_researches_holds_and_fills_in_but_the_person_confirms(open_tab):
    tab = open_tab("gifts.html")
    page = tab.page
    assert page.evaluate(TOOLS) == ["get-gift-details", "reserve-gift", "search-gifts"]
    found = tab.do("search-gifts", interests=["gardener"], budgetMax=50, relationship="dad")
    best = found["gifts"][0]
    assert page.locator("#gifts > li").count() == found["total"]
    assert "Searched for dad" in tab.text("#feed")
    tab.do("get-gift-details", giftId=best["id"])
    assert "Terracotta pot" in tab.text("#gifts > li:first-child")
    form = tab.do("reserve-gift", giftId=best["id"], recipient="Dad")["confirmForm"]

    page.evaluate(FILL, [form, {"date": "2027-03-06", "message": "Happy <b>birthday</b>"}])
    message = page.get_by_label("Message for the card")
    expect(message).to_have_value("Happy <b>birthday</b>")
    tab.do("search-gifts", interests=["tea"], budgetMax=30)
    tab.do("reserve-gift", giftId=best["id"], recipient="Papa")
    expect(message).to_have_value("Happy <b>birthday</b>")
    assert page.evaluate("[changes, window.reply]") == [0, None]

    tab.press("Confirm gift")
    expect(page.locator("blockquote")).to_have_text("Happy <b>birthday</b>")
    reply = json.loads(page.evaluate("reply"))
    assert (reply["confirmed"], reply["date"]) == (best["name"], "2027-03-06")
    assert "For Papa" in tab.text("#reserved")
    page.get_by_role("link", name="the list for").click()
    page.wait_for_selector("html[data-ready] main.shopping")
    assert "for a gift" in tab.text("#aisles")
    assert tab.do("get-shopping-list")["giftCost"] == best["price"]
    assert tab.do("get-budget-status")["cost"] == 0


def test_a_hold_counts_down_survives_a_reload_and_lapses_without_a_write(open_tab):
    tab = open_tab("gifts.html")
    page = tab.page
    tab.press("Hold Chilli oil")
    tab.reload()
    clock = page.get_by_role("timer")
    # A repaint would take this mark away.
    clock.evaluate("(clock) => (clock.dataset.mark = 1)")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(clock).to_have_attribute("data-mark", "1")
    saved = page.evaluate("localStorage['pantrypilot:root']")
    page.clock.set_system_time(MONDAY + timedelta(minutes=16))
    expect(page.locator("#reserved")).to_contain_text("The hold has lapsed")
    assert len(page.evaluate(TOOLS)) == 3
    assert page.evaluate("localStorage['pantrypilot:root']") == saved


def test_it_all_works_by_hand_on_a_phone(open_tab):
    tab = open_tab("gifts.html", **PHONE)
    page = tab.page
    tab.fill("request", interests="biscuits", budgetMax="20")
    tab.press("Find gifts")
    tab.press("Hold Tin of shortbread")
    expect(page.get_by_role("timer")).to_be_in_viewport()
    tab.press("Release")
    assert page.locator("#reserved").count() == 0
    tab.press("Hold Tin of shortbread")
    for name in ("Confirm gift", "Mark as made", "Rate it", "Rate 4 out of 5"):
        tab.press(name)
    assert "This household · 4 out of 5" in tab.text("#gifts")
    tab.press("Run")
    assert "herb-growing-kit" in tab.text("#result")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
