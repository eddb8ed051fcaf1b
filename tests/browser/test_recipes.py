"""Searching, writing and importing recipes, through the page's own controls."""

import json
from typing import get_args
from urllib.parse import unquote

from playwright.sync_api import expect

from pantrypilot.domain.search import Order


def schema_org(name, *ingredients):
    return {"@type": "Recipe", "name": name, "recipeIngredient": ingredients, "recipeYield": "2"}


def test_the_page_ranks_as_the_tool_does_in_every_order(tab):
    tab.do("update-pantry-item", name="spinach", amount="300 g", expiresOn="tomorrow")
    tab.do(
        "rate-recipe", recipeId=tab.do("search-recipes", query="rice")["recipes"][3]["id"], rating=5
    )
    tab.go("#/recipes")
    tab.fill("search", query="rice", maxPrepMinutes=45)
    for order in get_args(Order):
        tab.fill("search", sortBy=order)
        found = tab.do("search-recipes", query="rice", maxPrepMinutes=45, sortBy=order, limit=24)
        expect(tab.page.locator("#results a")).to_have_text([r["name"] for r in found["recipes"]])
    tab.reload()
    expect(tab.page.locator("#search-query")).to_have_value("rice")


def test_a_recipe_is_written_scaled_and_linked_in_one_tap(tab):
    tab.go("#/edit")
    lines = "2 1/4 cups oats\n1 tbsp hedgerow honey"
    tab.fill("recipe-form", name="Porridge", servings=2, ingredients=lines, steps="Simmer.")
    assert "hedgerow honey Not recognised" in tab.text("#lines")
    tab.press("Save recipe")
    expect(tab.page.locator("h1")).to_have_text("Porridge")
    tab.fill("scale", servings=6)
    assert "6 3/4 cups oats" in tab.text("#ingredients")

    tab.page.get_by_role("link", name="Link", exact=True).click()
    tab.press("Honey")
    assert "Every ingredient is recognised" in tab.text()
    assert tab.do("get-recipe", recipeId="Porridge")["ingredients"][1]["food"] == "honey"


def test_a_file_is_previewed_imported_as_one_step_and_never_twice(tab):
    recipes = [schema_org(f"Soup {n}", f"{n + 1} carrots") for n in range(40)]
    text = json.dumps([*recipes, {"@type": "Recipe", "name": "Broken"}])
    file = {"name": "soups.json", "mimeType": "application/json", "buffer": text.encode()}
    tab.go("#/import")
    tab.page.locator("#recipe-files").set_input_files(file)
    expect(tab.page.locator("#job h2")).to_have_text("40 new recipes, 1 skipped")
    assert "Broken" in tab.text("#skipped")
    tab.press("Import 40 recipes")

    tab.go("#/import")
    tab.page.locator("#recipe-files").set_input_files(file)
    expect(tab.page.locator("#job h2")).to_have_text("0 new recipes, 41 skipped")
    assert tab.do("undo-last-action")["undone"] == "Imported 40 recipes"


def test_a_dropped_file_and_pasted_text_are_read(tab):
    tab.go("#/import")
    drop = tab.page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["Boil @eggs{2}."], "Boiled eggs.cook"));
        return transfer;
    }""")
    tab.page.locator("h1").dispatch_event("drop", {"dataTransfer": drop})
    expect(tab.page.locator("#job")).to_contain_text("Boiled eggs")

    tab.fill("paste", text="Toast\n\nIngredients\n2 slices bread\n\nMethod\nToast the bread.")
    tab.press("Preview")
    tab.press("Import 1 recipe")
    expect(tab.page.locator("h1")).to_have_text("Toast")


def test_real_exports_are_read_in_the_browser(tab, reference_data):
    tab.go("#/import")
    tab.page.locator("#recipe-files").set_input_files(sorted(reference_data.glob("exports/*.zip")))
    tab.page.get_by_role("button", name="Import ").click()
    assert int(tab.do("get-recent-activity")["entries"][0]["summary"].split()[1]) >= 5


def test_the_bookmarklet_brings_another_pages_recipe_for_preview(tab):
    tab.go("#/import")
    script = unquote(tab.page.locator("[data-bookmarklet]").get_attribute("href"))
    data = json.dumps(schema_org("Crème & toast, 100%", "2 slices bread"))
    blog = tab.page.context.new_page()
    blog.set_content(f'<script type="application/ld+json">{data}</script><h1>A blog</h1>')
    with tab.page.context.expect_page() as opened:
        blog.evaluate(script.removeprefix("javascript:"))

    expect(opened.value.locator("#job")).to_contain_text("Crème & toast, 100%", timeout=60_000)
    assert opened.value.url.endswith("#/import")
    assert "error" in tab.call("get-recipe", recipeId="Crème & toast, 100%")
