"""A week goes from a laptop to a phone and back, in two browsers that share nothing."""

from playwright.sync_api import expect

from tests.browser.tab import PHONE

MARKUP = "<img src=x id=pwned>\"'&amp;{{7*7}}"


def make_link(tab, name):
    tab.go("#/shopping")
    tab.page.get_by_role("link", name="Hand over to another device").click()
    expect(tab.page.locator("#not-sync")).to_contain_text("not live sync")
    tab.fill("send", device=name)
    tab.press("Make a link and QR code")
    expect(tab.page.get_by_role("img", name="QR code of the week")).to_be_visible()
    return tab.page.locator("#offer-link").input_value()


def paste(tab, text):
    tab.go("#/hand-over")
    tab.fill("paste", text=text)
    tab.press("Preview")


def shown_as_text(tab):
    tab.fill("")
    assert tab.page.locator("#pwned, #app img, [href^='javascript:<']").count() == 0
    return tab.text().count(MARKUP)


def week_of(tab):
    return [tab.do("get-shopping-list", limit=500), tab.do("get-meal-plan")["meals"]]


def test_a_week_goes_to_a_phone_and_its_shopping_comes_back(open_tab):
    laptop = open_tab(permissions=["clipboard-read", "clipboard-write"])
    laptop.press("Skip")
    jam = laptop.do("save-product", name=f"Jam {MARKUP}", aliases=[f"jelly {MARKUP}"], price=2)
    fields = {"steps": [MARKUP], "tags": [MARKUP], "source": f"javascript:{MARKUP}"}
    lines = [f"2 cups {MARKUP} flakes", "1 lb salmon"]
    pie = laptop.do("save-recipe", name=f"Pie {MARKUP}", ingredients=lines, **fields)["id"]
    laptop.do("add-recipe-to-plan", day="today", recipeId=pie)
    laptop.do("plan-week")
    laptop.do("add-to-cart", productId=jam["id"])
    laptop.do("update-shopping-item", name=f"Bags {MARKUP}")
    laptop.do("set-dietary-preferences", avoidIngredients=["salmon", MARKUP])
    link = make_link(laptop, MARKUP)
    laptop.press("Copy")
    assert laptop.page.evaluate("navigator.clipboard.readText()") == link

    phone = open_tab(link[link.index("#") :], **PHONE)
    assert "salmon is on the avoid list" in phone.text("#arrival-diet")
    assert shown_as_text(phone) >= 8
    assert phone.do("get-meal-plan")["meals"] == []
    phone.press("Take it in")
    assert week_of(phone) == week_of(laptop)
    for route in ("#/shopping", "#/cart", "#/plan", f"#/recipe/{pie}", "#/settings", "#/activity"):
        phone.go(route)
        assert shown_as_text(phone), route

    for device, servings in ((laptop, 3), (phone, 5)):
        device.do("update-meal", day="today", servings=servings)
        device.do("checkout", includeOpen=True)
    back = make_link(phone, "Sam’s phone")
    paste(laptop, back[:-40])
    assert "cut short" in laptop.text()
    paste(laptop, f"Done! {back[:200]}\n> {back[200:]}.")
    assert "counted once" in laptop.text("#doubles")
    laptop.page.get_by_role("radio", name="Here").first.check()
    before = laptop.do("get-budget-status")
    laptop.press("Take it in")
    assert laptop.do("get-meal-plan")["meals"][0]["servings"] == 3
    assert laptop.do("get-budget-status")["spent"] == phone.do("get-budget-status")["spent"]
    laptop.go("#/orders")
    assert "Sam’s phone" in laptop.text()
    laptop.page.goto(back)
    assert "Nothing new" in laptop.text()
    laptop.do("undo-last-action")
    assert laptop.do("get-budget-status") == before
    expect(laptop.page.get_by_role("button", name="Take it in")).to_be_visible()


def test_a_code_is_made_offline(open_tab):
    tab = open_tab(service_workers="allow")
    tab.press("Skip")
    tab.do("plan-week")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    tab.page.context.set_offline(True)
    assert make_link(tab.reload(), "Phone").startswith(f"{tab.url}#/take/")
