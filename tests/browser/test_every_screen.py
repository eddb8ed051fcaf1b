"""What must hold on every screen: text stays text, it is accessible, and it fits a small phone."""

import json
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect

from pantrypilot.site.project import node_program
from pantrypilot.views.route import link
from pantrypilot.views.screens import SCREENS

MARKUP = "<img src=x id=pwned>\"'&amp;{{7*7}}</textarea>"
LONG_WORD = "Donaudampfschifffahrtsgesellschaftskapitän"


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    pack = [node_program("npm"), "pack", "--silent", "axe-core@4.14.1"]
    subprocess.run(pack, cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()


def lived_in(tab, text):
    """Gives the household something of everything, with `text` in each field that takes any."""
    tab.do("set-weekly-budget", amount=40)
    product = tab.do("save-product", name=f"Jam {text}", aliases=f"jelly {text}", price=2)["id"]
    lines = [f"{text}:", f"2 cups {text} flakes", "1 tbsp butter", "1 cup rice"]
    fields = {"ingredients": lines, "steps": [text], "tags": [text], "source": f"javascript:{text}"}
    recipe = tab.do("save-recipe", name=f"Pie {text}", **fields)["id"]
    imported = {"@type": "Recipe", "name": f"Tart {text}", "recipeIngredient": [f"1 {text}"]}
    tab.do("import-recipes", text=json.dumps(imported))
    tab.do("rate-recipe", recipeId=recipe, rating=4, favorite=True, note=text)
    tab.do("add-recipe-to-plan", day="today", recipeId=recipe)
    tab.do("plan-week", respectBudget=False)
    tab.do("update-meal", day="Sun", status="out")
    tab.do("add-to-cart", productId=product)
    tab.do("checkout")
    tab.do("add-to-cart", productId=product)
    tab.do("update-pantry-item", name="spinach", expiresOn="tomorrow")
    tab.do("update-pantry-item", name="shrimp", expiresOn="yesterday")
    tab.do("set-dietary-preferences", dairyFree=True, avoidIngredients=[text])
    tab.go("#/shopping")
    tab.fill("extra", name=f"Bags {text}")
    tab.page.keyboard.press("Enter")
    with_subjects = [
        link("meal", "2027-03-01/dinner"),
        link("meal", "2027-03-02/dinner", swap=1),
        link("meal", "2027-03-02/lunch"),
        link("recipe", recipe),
        link("edit", recipe),
        link("product", product),
        link("product", name=text),
        link("compare", productIds=f"{product},butter"),
        link("shopping", edit="butter"),
        link("recipes", query=text),
        link("shop", query=text, compare=product),
        link("recipe", text),
    ]
    return [link(screen) for screen in SCREENS["main"] if screen] + with_subjects


def gifts_in_every_state(tab, text):
    tab.open("gifts.html")
    tab.do("search-gifts", interests=["gardening", text], budgetMax=50, relationship=text)
    tab.do("reserve-gift", giftId="herb-growing-kit", recipient=text)
    tab.page.get_by_label("Message for the card").fill(text)
    tab.press("Confirm gift")
    tab.do("reserve-gift", giftId="wildflower-pot", recipient=text)
    tab.do("get-gift-details", giftId="wildflower-pot")
    tab.page.get_by_label("Your note").fill(text)
    tab.press("Save")


def open_panels(tab):
    tab.page.locator("details").evaluate_all("(all) => all.forEach((panel) => (panel.open = true))")


def test_markup_is_shown_as_text_and_no_other_origin_is_asked(tab):
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    showing = []
    for route in lived_in(tab, MARKUP):
        tab.go(route)
        open_panels(tab)
        assert tab.page.locator("#pwned, #app img, [href^='javascript:<']").count() == 0, route
        if MARKUP in tab.text():
            showing.append(route.split("?")[0].split("/")[1])
    expected = "plan meal recipes recipe edit review pantry shopping cart orders shop compare"
    assert set(showing) >= {*expected.split(), "product", "activity", "settings"}
    gifts_in_every_state(tab, MARKUP)
    assert tab.page.locator("#pwned, #app img").count() == 0
    assert all(MARKUP in tab.text(part) for part in ("#feed", "blockquote", "#gifts"))
    assert requests
    assert all(url.startswith(tab.url) for url in requests)


@pytest.mark.parametrize(("theme", "width"), [("light", 320), ("dark", 1280)])
def test_no_screen_has_an_axe_violation_or_scrolls_sideways(open_tab, axe, theme, width):
    size = {"width": width, "height": 800}
    tab = open_tab(color_scheme=theme, viewport=size, reduced_motion="reduce")

    def problems():
        if tab.page.evaluate("!window.axe"):
            tab.page.evaluate(axe)
        open_panels(tab)
        # The fixed menu covers whatever is scrolled under it, which axe would take for an overlap.
        tab.page.set_viewport_size(
            size | {"height": tab.page.evaluate("document.body.scrollHeight")}
        )
        found = tab.page.evaluate("""async () => {
            const { violations } = await axe.run({ resultTypes: ["violations"] });
            return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
        }""")
        wider = tab.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return found + ["scrolls sideways"] * wider

    found = {"welcome": problems()}
    tab.press("Skip")
    for route in lived_in(tab, LONG_WORD):
        tab.go(route)
        found[route] = problems()
    gifts_in_every_state(tab, LONG_WORD)
    found["gifts"] = problems()
    assert {route: each for route, each in found.items() if each} == {}


def test_focus_survives_repaints_and_the_agents_changes_are_announced(tab):
    tab.page.locator("#plan-now").focus()
    tab.page.keyboard.press("Enter")
    tab.page.locator("#menu-shopping").press("Enter")
    expect(tab.page.locator("main.shopping")).to_be_focused()

    box = tab.page.locator(".list input").nth(3)
    box_id = box.get_attribute("id")
    box.press("Space")
    tab.do("update-shopping-item", name="apples")
    expect(tab.page.locator(f"#{box_id}")).to_be_focused()
    expect(tab.page.locator("#toasts[role=status]")).to_contain_text("Added apples to the list")
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_have_text("Plan")
