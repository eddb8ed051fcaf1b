import os
from pathlib import Path

import pytest

from pantrypilot.site.build import build
from pantrypilot.site.pages import Options
from pantrypilot.site.project import read_folder
from pantrypilot.site.server import Server
from tests.browser.chromium import launch_options
from tests.browser.tab import MONDAY, Tab


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="session")
def site():
    """The built site's files. PANTRYPILOT_SITE may name a folder that is already built."""
    built = os.environ.get("PANTRYPILOT_SITE")
    return read_folder(Path(built)) if built else build(Options())


@pytest.fixture(scope="session")
def site_url(site):
    """Where the site is served: under a sub-path, as on GitHub Pages."""
    with Server(base="/kitchen/planner/").serving(site) as server:
        yield server.url


@pytest.fixture(scope="session")
def base_url():
    # pytest-playwright 0.10 defines its own in a way that pytest 9.2 warns about.
    return None


@pytest.fixture
def open_tab(new_context, site_url):
    """Opens the app in a new profile, on a Monday morning. A script error fails the test."""
    tabs = []

    def open_(where="", now=MONDAY, **options):
        context = new_context(**{"service_workers": "block", "timezone_id": "UTC"} | options)
        context.clock.set_system_time(now)
        tabs.append(Tab(context.new_page(), site_url))
        return tabs[-1].open(where)

    yield open_
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(open_tab):
    """The app, past its first-visit questions."""
    tab = open_tab()
    tab.press("Skip")
    return tab
