"""The built site as a host serves it: start-up, failure, the policy, offline use and releases."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from pantrypilot.site.build import build
from pantrypilot.site.pages import PAGES, Options
from pantrypilot.site.policy import CONTENT_POLICY
from pantrypilot.site.project import ROOT, read_folder
from pantrypilot.site.server import Server


class Host(Server):
    """A host with no custom headers, which notes what it is asked for."""

    def __init__(self):
        super().__init__(base="/planner/")
        self.asked = []

    def answer(self, path):
        self.asked.append(path.removeprefix(self.base))
        found = super().answer(path)
        return found and ({"Content-Type": found[0]["Content-Type"]}, found[1])


@pytest.fixture
def host(site):
    with Host().serving(dict(site)) as server:
        yield server


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The site after a change to our Python alone."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("pantrypilot", "www"):
        shutil.copytree(ROOT / name, checkout / name)
    for name in ("index.html", "pyproject.toml", "pyscript.toml"):
        shutil.copy(ROOT / name, checkout)
    with (checkout / "pantrypilot/browser/main.py").open("a") as main:
        main.write("\nimport js\njs.document.documentElement.dataset.release = 'next'\n")
    command = [sys.executable, "-c", "from pantrypilot.site.cli import main; main(['build'])"]
    subprocess.run(command, cwd=checkout, check=True)
    return read_folder(checkout / "dist")


def visit(page, url):
    page.goto(url)
    wait_for_python(page)


def wait_for_python(page):
    page.wait_for_selector("html[data-ready], #boot.failed", state="attached")
    assert page.locator("#boot.failed").all_text_contents() == []


def install(page, url):
    visit(page, url)
    page.evaluate("""() => new Promise((resolve) => {
      navigator.serviceWorker.addEventListener("controllerchange", () => resolve());
      if (navigator.serviceWorker.controller) resolve();
    })""")


def asset(site, name):
    return next(path for path in site if path.startswith(f"assets/{name}."))


def failure(page, url):
    page.add_init_script("addEventListener('pantrypilot:failed', (e) => (window.cause = e.detail))")
    page.goto(url)
    page.wait_for_selector("#boot.failed")
    cause = page.evaluate("window.cause")
    expect(page.locator("#boot p")).to_contain_text(cause)
    return cause


@pytest.mark.parametrize("name", PAGES)
def test_a_page_starts_cleanly_from_its_own_origin(page, site_url, name):
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    visit(page, site_url + name)
    assert complaints == []
    assert [url for url in asked if not url.startswith(site_url)] == []
    expect(page.locator("body")).to_have_attribute("data-page", PAGES[name])


def test_progress_runs_to_the_end_and_nothing_large_is_fetched_twice(browser, host):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        visit(page, host.url)
        assert page.locator("#boot progress").evaluate("bar => bar.position") == 1
    large = [path for path in host.asked if path.endswith((".wasm", ".mjs"))]
    assert sorted(large) == sorted(path for path in host.site if path.endswith((".wasm", ".mjs")))


def test_tools_are_listed_while_the_runtime_is_still_on_its_way(page, site_url):
    held = []
    page.route(re.compile(r"/pyodide\.|/pyscript\.|\.wasm$"), lambda route: held.append(route))
    page.goto(site_url, wait_until="commit")
    listed = page.evaluate("""async () => {
      while (!(await document.modelContext.getTools()).length) await new Promise(setTimeout);
      return (await document.modelContext.getTools()).map((tool) => tool.name);
    }""")
    defined = json.loads(page.locator("#tools").text_content())
    assert sorted(listed) == sorted(tool["name"] for tool in defined)
    for route in held:
        route.abort()


def test_the_policy_holds_on_a_host_with_no_custom_headers(page, host):
    visit(page, host.url)
    policy = page.locator("meta[http-equiv=Content-Security-Policy]")
    expect(policy).to_have_attribute("content", CONTENT_POLICY)
    ran = page.evaluate("""() => {
      const script = document.createElement("script");
      script.textContent = "window.ran = true";
      document.body.append(script);
      return Boolean(window.ran);
    }""")
    assert not ran


@pytest.mark.parametrize("lost", ["app", "stdlib"])
def test_a_failed_download_is_named_and_a_reload_recovers(page, host, site, lost):
    del host.site[asset(site, lost)]
    assert f"404 for {asset(site, lost)}" in failure(page, host.url)
    host.site = site
    with page.expect_navigation():
        page.locator("#boot button").click()
    wait_for_python(page)


def test_a_script_that_does_not_arrive_is_reported(page, host, site):
    del host.site[asset(site, "interpreter")]
    assert "download" in failure(page, host.url)


def test_a_python_error_at_start_is_named(page, host, site):
    host.site[asset(site, "main")] = b"raise ValueError('no flour')"
    assert failure(page, host.url) == "ValueError: no flour"


def test_a_browser_without_webassembly_is_told_so(page, site_url):
    page.add_init_script("delete window.WebAssembly")
    assert "needs WebAssembly" in failure(page, site_url)


def test_a_browser_that_blocks_storage_is_told_so(
    browser_type, browser_type_launch_args, site_url, tmp_path
):
    (tmp_path / "Default").mkdir()
    block_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(block_site_data))
    with browser_type.launch_persistent_context(tmp_path, **browser_type_launch_args) as profile:
        assert "Storage is blocked" in failure(profile.new_page(), site_url)


def test_a_browser_without_javascript_is_told_so(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site_url)
        expect(page.locator("noscript p")).to_be_visible()


def test_after_one_visit_every_page_starts_with_no_host(page, site):
    with Host().serving(site) as host:
        install(page, host.url)
    for name in ("?from=home", *PAGES):
        visit(page, host.url + name)


def test_the_site_can_be_installed(page, site_url):
    visit(page, site_url)
    devtools = page.context.new_cdp_session(page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == site_url


def test_a_release_fetches_only_what_changed_and_waits_for_a_reload(page, host, next_release):
    install(page, host.url)
    expect(page.locator("#update")).to_be_hidden()
    host.site, host.asked = next_release, []
    visit(page, host.url)
    page.wait_for_selector("#update")
    assert page.locator("html").get_attribute("data-release") is None
    fetched = {path.split(".")[0] for path in host.asked}
    assert fetched == {"sw", "assets/app", "assets/index", "assets/gifts"}

    with page.expect_navigation():
        page.locator("#update button").click()
    wait_for_python(page)
    expect(page.locator("html")).to_have_attribute("data-release", "next")
    expect(page.locator("#update")).to_be_hidden()
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_half_deployed_release_leaves_the_old_one_whole(page, host, next_release):
    install(page, host.url)
    host.site = dict(next_release)
    del host.site[asset(next_release, "app")]
    outcome = page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
    }""")
    assert outcome == "redundant"
    visit(page, host.url)
    assert page.locator("html").get_attribute("data-release") is None


def test_an_origin_trial_token_changes_the_pages_and_nothing_else(site):
    trial = build(Options(origin_trial="Ab+/c=="))
    changed = {path.split(".")[0] for path in trial if trial[path] != site.get(path)}
    assert changed == {"sw", "index", "gifts", "assets/index", "assets/gifts"}
    assert b'<meta http-equiv="origin-trial" content="Ab+/c==">' in trial["index.html"]


def test_the_browser_gets_bytecode_and_none_of_the_build(site):
    names = [name for name, _ in json.loads(site[asset(site, "app")].partition(b"\n")[0])]
    assert [name for name in names if not name.endswith(".pyc")] == [
        "pantrypilot/catalog/catalog.pickle"
    ]
    assert not [name for name in names if "/site/" in name or "catalog/files" in name]
