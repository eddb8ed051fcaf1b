"""The main path in a stock Firefox, which has no WebMCP. Playwright cannot drive one."""

import shutil
import socket

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

pytestmark = [
    pytest.mark.skipif(not FIREFOX, reason="Firefox is not on the PATH"),
    # Mozilla's driver leaves files open and uses what Python has deprecated.
    pytest.mark.filterwarnings("ignore"),
]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path / "gecko.log")
    driver = Marionette(bin=FIREFOX, port=port, headless=True, workspace=tmp_path, gecko_log=log)
    driver.start_session()
    driver.timeout.implicit = 60
    yield driver
    driver.quit(in_app=False, clean=True)
    driver.cleanup()


def test_a_week_is_planned_shopped_and_cooked_in_firefox(firefox, site_url):
    def find(selector):
        return firefox.find_element("css selector", f"[data-ready] {selector}")

    def tap(*selectors):
        for selector in selectors:
            element = find(selector)
            firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
            element.click()
            firefox.execute_script("return window.pantrypilot.idle()", sandbox=None)

    firefox.navigate(site_url)
    tap("#welcome .primary", "#plan-now", "#menu-shopping", ".list input")
    firefox.refresh()
    assert "1 of" in find("#running").text

    tap("#running a", "#checkout .chip input", "#check-out")
    assert "Nothing left to buy" in find("#nothing").text
    tap("#menu-plan", ".today [title=Cooked]", ".agent-state", "#run-get-meal-plan button")
    assert '"status": "cooked"' in find("#result").text
    assert find(".agent-state").text == "WebMCP off"
