"""A month in one open tab. Shopping and cooking alone keep the pantry true."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.tab import MONDAY

BUDGET = 75


def dinners(tab):
    return [meal["name"] for meal in tab.do("get-meal-plan")["meals"]]


def wake_up_on(tab, day):
    """The plan is left open over midnight, and moves on by itself."""
    morning = MONDAY + timedelta(days=day)
    tab.go("#/plan")
    tab.page.clock.set_system_time(morning.replace(hour=0) - timedelta(minutes=1))
    tab.page.clock.fast_forward("03:00")
    expect(tab.page.locator(".day.today h2 b")).to_have_text(str(morning.day))


def throw_out(tab):
    assert tab.do("get-expiring-soon")["expired"]
    tab.go("#/pantry")
    tab.press("Throw out")
    assert tab.do("get-expiring-soon")["expired"] == []
    tab.go("#/plan")


def tick(tab, lines):
    tab.go("#/shopping")
    boxes = tab.page.locator(".list input[type=checkbox]")
    for line in range(lines):
        boxes.nth(line).check()
    expect(tab.page.locator("#running")).to_contain_text(f"{lines} of")


def check_out(tab, paid=""):
    tab.go("#/cart")
    tab.page.get_by_label("Bought these too").check()
    tab.fill("checkout", paid=paid)
    tab.press("Check out")
    expect(tab.page.locator("#nothing")).to_contain_text("Nothing left to buy")
    for _ in range(tab.page.locator("#freeze li").count()):
        tab.page.locator("#freeze button").first.click()
        tab.settle()
    tab.go("#/plan")


def cook(tab):
    tab.page.locator(".day.today").get_by_title("Cooked").click()


def live_out_the_week(tab, monday, bill, start=0):
    """Nobody marks Wednesday's dinner or the weekend's, and nothing has to be bought again."""
    for day in range(start, 5):
        if day > start:
            wake_up_on(tab, monday + day)
        if day == 3:
            tab.press("Cooked", within="#unsettled")
        if day != 2:
            cook(tab)
        assert tab.do("get-shopping-list")["items"] == []
    assert tab.do("get-budget-status")["cost"] == bill
    wake_up_on(tab, monday + 7)


def test_four_weeks_of_planning_shopping_and_cooking_keep_the_pantry_true(tab):
    tab.fill("budget", amount=BUDGET)
    tab.press("Set")

    # The first week goes by the book.
    tab.press("Plan my week")
    first_menu, bills = dinners(tab), [tab.do("get-budget-status")["cost"]]
    assert len(first_menu) == 7
    tick(tab, 3)
    check_out(tab)
    live_out_the_week(tab, 0, bills[-1])

    # In the second, Monday is cooked from a cart that is checked out on Tuesday.
    tab.press("Cooked", within="#unsettled")
    tab.press("Plan my week")
    assert set(dinners(tab)).isdisjoint(first_menu)
    tick(tab, 4)
    tab.go("#/plan")
    cook(tab)
    wake_up_on(tab, 8)
    assert "Finished shopping?" in tab.text("#finished")
    bills.append(tab.do("get-budget-status")["cost"])
    check_out(tab)
    live_out_the_week(tab, 7, bills[-1], start=1)

    # The third repeats the first, for less, as its jars and bags are still there.
    tab.press("Skipped", within="#unsettled")
    throw_out(tab)
    tab.fill("copy-week", fromWeek="2027-03-01")
    tab.press("Copy")
    assert dinners(tab) == first_menu
    bills.append(tab.do("get-budget-status")["cost"])
    assert bills[-1] < bills[0]
    check_out(tab)
    live_out_the_week(tab, 14, bills[-1])

    # An agent plans the fourth, and the receipt says more than the list did.
    tab.press("Cooked", within="#unsettled")
    assert len(tab.do("plan-week", prioritizeExpiring=True)["planned"]) == 7
    assert max(*bills, tab.do("get-budget-status")["cost"]) <= BUDGET
    bills.append(BUDGET + 5.5)
    check_out(tab, paid=bills[-1])
    live_out_the_week(tab, 21, bills[-1])

    pantry = tab.do("get-pantry", limit=500)
    tab.reload().go("#/orders")
    assert tab.do("get-pantry", limit=500) == pantry
    weeks = tab.page.locator("#chart tr > td:last-child").all_inner_texts()
    assert weeks[-5:] == [f"${bill:.2f}" for bill in (*bills, 0)]
    expect(tab.page.locator("#chart .over")).to_have_count(1)
