import json

import pytest
from playwright.sync_api import expect

from pantrypilot.site.build import build
from pantrypilot.site.pages import Options
from pantrypilot.site.partner import read_partner
from pantrypilot.site.server import Server
from tests.browser.tab import Tab

GIFTS = """[gifts.tea-box]
name = "Tea box"
interests = ["tea"]
contents = { tea = "80 g" }
"""
SEEN = """async (origin) => {
    window.tools = await document.modelContext.getTools({ fromOrigins: [origin] });
    return tools.map((tool) => tool.name);
}"""
# The grocer's page, in a frame that the switch did not make.
STRAY_FRAME = """(src) => new Promise((onload) => {
    const frame = document.createElement("iframe");
    document.body.append(Object.assign(frame, { src, name: "stray", allow: "tools", onload }));
}).then(() => {})"""


class Grocer(Server):
    """A second loopback origin, whose page may be framed."""

    def answer(self, path):
        return {"Content-Type": "text/html"}, b"<!doctype html><title>Grocer</title><h1>Grocer</h1>"


@pytest.fixture(scope="module")
def grocer():
    with Grocer().serving({}) as server:
        yield read_partner(server.url + "basket")


@pytest.fixture(scope="module")
def origin(grocer, tmp_path_factory):
    """Of a site built with both of a deployer's options."""
    gifts = tmp_path_factory.mktemp("deployer") / "gifts.toml"
    gifts.write_text(GIFTS)
    with Server(partner=grocer).serving(build(Options(gifts=gifts, partner=grocer))) as server:
        yield server.url.rstrip("/")


@pytest.fixture
def partnered(new_context, origin):
    tab = Tab(new_context(service_workers="block").new_page(), origin + "/")
    yield tab
    assert tab.errors == []


def grocers_frame(page):
    expect(page.frame_locator("#partner-frame").locator("h1")).to_have_text("Grocer")
    return page.query_selector("#partner-frame").content_frame()


def test_the_grocer_reads_the_list_and_only_while_the_switch_is_on(partnered, grocer, origin):
    tab = partnered.open("#/settings")
    page, switch = tab.page, tab.page.get_by_role("switch")
    tab.do("update-shopping-item", name="lemons")
    expect(switch).not_to_be_checked()
    assert len(page.frames) == 1
    page.evaluate(STRAY_FRAME, grocer.url)
    assert page.frame("stray").evaluate(SEEN, origin) == []

    switch.check()
    frame = grocers_frame(page)
    tab.go("#/shopping")
    assert frame.evaluate(SEEN, origin) == ["get-shopping-list"]
    read = json.loads(frame.evaluate("document.modelContext.executeTool(tools[0], {})"))
    assert [item["name"] for item in read["items"]] == ["lemons"]

    tab.reload().go("#/settings")
    assert grocers_frame(page).evaluate(SEEN, origin) == ["get-shopping-list"]
    page.evaluate(STRAY_FRAME, grocer.url)
    switch.uncheck()
    expect(page.locator("#partner-frame")).to_have_count(0)
    assert page.frame("stray").evaluate(SEEN, origin) == []
    assert tab.do("get-shopping-list")["total"] == 1


def test_consent_for_another_grocer_turns_nothing_on(partnered):
    tab = partnered.open("#/settings")
    switch = tab.page.get_by_role("switch")
    elsewhere = json.dumps({"origin": "https://other.example"})
    switch.evaluate("(box, args) => ((box.dataset.args = args), box.click())", elsewhere)
    assert "other.example" in tab.text("#toasts")
    expect(switch).not_to_be_checked()
    assert len(tab.page.frames) == 1


def test_a_deployers_gifts_replace_ours(partnered):
    tab = partnered.open("gifts.html")
    assert tab.page.locator("#gifts > li").count() == 1
    assert "keepsForDays" in tab.do("get-gift-details", giftId="Tea box")["notKnown"]
    assert "Not known" in tab.text("#gifts")


def test_an_ordinary_build_has_no_switch(open_tab):
    assert "grocer" not in open_tab("#/settings").text()
