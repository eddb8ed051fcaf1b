"""The list, the cart, the shop and the pantry, through the page's own controls."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.tab import MONDAY


def test_quick_ticks_while_an_agent_adds_a_line_all_hold_and_no_row_moves(tab):
    tab.do("plan-week")
    tab.go("#/shopping")
    order = tab.page.locator(".list label > span > b").all_inner_texts()
    tab.page.evaluate("""async () => {
        const tools = await document.modelContext.getTools();
        const add = tools.find((tool) => tool.name === "update-shopping-item");
        const boxes = [...document.querySelectorAll(".list input")].slice(0, 5);
        boxes.slice(0, 3).forEach((box) => box.click());
        const added = document.modelContext.executeTool(add, { name: "bin bags" });
        boxes.slice(3).forEach((box) => box.click());
        await added;
    }""")
    tab.settle()
    for _ in range(2):
        expect(tab.page.locator(".list input:checked")).to_have_count(5)
        expect(tab.page.locator(".list label > span > b")).to_have_text([*order, "Bin bags"])
        tab.reload()


def test_a_line_can_be_repriced_skipped_and_run_out_of(tab):
    recipe = tab.do("save-recipe", name="Leeks", servings=2, ingredients=["2 leeks", "1 tsp salt"])
    tab.do("add-recipe-to-plan", day="today", recipeId=recipe["id"])
    tab.go("#/shopping")
    tab.page.get_by_label("More about leeks").click()
    tab.page.get_by_label("Price of a pack").fill("1,25")
    tab.press("Correct")
    (leeks,) = tab.do("get-shopping-list")["items"]
    assert leeks["cost"] == 1.25 * leeks["packs"]

    tab.page.get_by_label("More about leeks").click()
    tab.press("Skip this week")
    assert tab.do("get-budget-status")["cost"] == 0
    tab.press("I’m out of salt")
    assert [line["name"] for line in tab.do("get-shopping-list")["items"]] == ["leeks", "salt"]


def test_person_and_agent_share_one_cart_through_to_a_corrected_order(tab):
    tab.do("set-dietary-preferences", vegan=True)
    tab.go("#/shop?query=butter")
    tab.press("Add butter to the cart")
    assert "not vegan" in tab.text("#toasts")
    tab.go("#/cart")
    tab.do("add-to-cart", productId="lemons", quantity=2)
    expect(tab.page.locator("#cart-lines li.fresh")).to_contain_text("Lemons Agent")
    expect(tab.page.locator("#cart-lines li:not(.fresh)")).to_contain_text("Butter You")
    tab.press("One more lemons")
    tab.press("Remove butter")
    assert [(line["name"], line["packs"]) for line in tab.do("get-cart")["items"]] == [
        ("lemons", 3)
    ]

    tab.page.clock.set_system_time(MONDAY + timedelta(days=1))
    tab.go("#/plan")
    assert "Finished shopping?" in tab.text()
    tab.go("#/cart")
    tab.fill("checkout", paid="2.10")
    tab.press("Check out")
    assert sum(int(lot["amount"]) for lot in tab.do("get-pantry", query="lemon")["items"]) == 3

    tab.go("#/orders")
    tab.page.get_by_text("$2.10 on").click()
    tab.page.get_by_label("The receipt’s total").fill("2.40")
    tab.press("Correct")
    assert tab.do("get-budget-status")["spent"] == 2.4


def test_products_are_compared_side_by_side(tab):
    tab.go("#/shop")
    tab.fill("search", query="oil", category="condiments")
    tab.page.get_by_label("Compare olive oil", exact=True).click()
    tab.page.get_by_label("Compare vegetable oil", exact=True).click()
    tab.page.get_by_role("link", name="Compare", exact=True).click()
    expect(tab.page.locator(".compare thead th")).to_have_text(["Olive oil", "Vegetable oil"])


def test_stocking_suggests_foods_and_leaves_unknown_lines_to_be_put_right(tab):
    tab.go("#/pantry")
    tab.page.locator("#stock-lines").press_sequentially("zorp\n2 lb chicken thighs\n200 g spina")
    tab.press("spinach")
    assert "keeps until about" in tab.text("#stock")
    tab.press("Add to the pantry")

    expect(tab.page.locator("#stock-lines")).to_have_value("zorp")
    assert tab.do("get-pantry", query="spinach")["items"][0]["amount"] == "200 g"
    tab.page.get_by_label("Edit spinach").click()
    tab.page.locator("#shelves").get_by_label("Expires").fill("2027-03-02")
    tab.press("Save")
    (spinach,) = tab.do("get-expiring-soon", withinDays=1)["items"]
    assert (spinach["name"], spinach["amount"]) == ("spinach", "200 g")


def test_food_that_would_spoil_is_marked_to_freeze_and_then_to_thaw(tab):
    recipe = tab.do("save-recipe", name="Baked salmon", ingredients=["1 lb salmon"])
    tab.do("add-recipe-to-plan", day="Sat", recipeId=recipe["id"])
    tab.do("checkout", includeOpen=True)
    tab.go("#/pantry")
    tab.page.locator("#freeze").get_by_role("button").click()
    assert tab.do("get-pantry", query="salmon")["items"][0]["frozen"]

    tab.page.clock.set_system_time(MONDAY + timedelta(days=4))
    tab.go("#/plan")
    assert "for tomorrow" in tab.text("#thaw")


def test_the_screen_stays_awake_on_the_list_and_only_there(tab):
    tab.page.evaluate("""() => {
        window.awake = 0;
        navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });
    }""")
    tab.do("update-shopping-item", name="milk")
    tab.go("#/shopping")
    assert tab.page.evaluate("awake") == 1
    tab.go("#/settings")
    assert tab.page.evaluate("awake") == 0
