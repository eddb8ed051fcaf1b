"""A household's main path, through the page's own controls."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE


def dinners(tab):
    return {meal["date"]: meal["name"] for meal in tab.do("get-meal-plan")["meals"]}


def test_a_first_visit_reaches_a_priced_list_in_three_taps_and_a_reload_keeps_it(open_tab):
    tab = open_tab(**PHONE)
    tab.press("Start planning")
    tab.press("Plan my week")
    tab.page.get_by_role("link", name="Shopping list").click()

    shopping = tab.do("get-shopping-list")
    assert len(dinners(tab)) == 7
    expect(tab.page.locator("#running")).to_contain_text(f"${shopping['cost']:.2f}")
    expect(tab.page.locator(".list > li")).to_have_count(shopping["total"])
    assert "Salt" in tab.text("#covered")
    assert tab.reload().do("get-shopping-list") == shopping


def test_the_first_questions_set_diet_size_week_and_staples(open_tab):
    tab = open_tab()
    for answer in ("Nut-free", "Olive oil", "Salt"):
        tab.page.get_by_label(answer, exact=True).click()
    tab.fill("welcome", servings=4, weekStart="saturday", budget="90,50", alsoAvoid="pork, olives")
    tab.press("Start planning")

    chosen = tab.do("get-dietary-preferences")
    assert (chosen["nutFree"], chosen["vegan"], chosen["servings"]) == (True, False, 4)
    assert (chosen["weekStart"], chosen["avoidIngredients"]) == ("saturday", ["olives", "pork"])
    assert tab.do("get-budget-status")["weeklyBudget"] == 90.5
    staples = [item["name"] for item in tab.do("get-pantry")["items"]]
    assert staples == ["black pepper", "olive oil", "vegetable oil"]


def test_replanning_keeps_what_is_pinned_and_a_preview_changes_nothing(tab):
    tab.press("Plan my week")
    before = dinners(tab)
    tab.page.get_by_label(f"Keep {before['2027-03-03']} when").check()
    tab.press("Replan")
    after = dinners(tab)
    assert after["2027-03-03"] == before["2027-03-03"]
    assert after != before

    tab.fill("plan-week", goal="cheapest")
    tab.press("Preview")
    previewed = tab.page.locator("#preview li b").all_inner_texts()
    assert dinners(tab) == after
    tab.press("Use this plan")
    assert set(dinners(tab).values()) == {*previewed, before["2027-03-03"]}


def test_an_empty_day_says_why(tab):
    tab.fill("budget", amount=15)
    tab.press("Set")
    tab.press("Plan my week")
    assert "$" in tab.page.locator(".vacant small").first.inner_text()
    assert not tab.do("get-budget-status")["overBudget"]


def test_an_alternative_changes_the_bill_by_what_it_says(tab):
    before = tab.do("plan-week")["budget"]["cost"]
    tab.go("#/meal/2027-03-04/dinner?swap=1")
    first = tab.page.locator("#meal-body .rows > li").first
    promised = first.locator("small b").inner_text()
    first.get_by_role("button").click()

    change = round(tab.do("get-budget-status")["cost"] - before, 2)
    assert promised == f"{'+' if change > 0 else '−'}${abs(change):.2f}"
    expect(tab.page.locator("h1")).to_have_text("Plan")


def test_meals_move_by_drag_and_by_keyboard(tab):
    tab.do("plan-week", days=["Mon", "Tue"])
    monday, tuesday = dinners(tab).values()
    slot = tab.page.locator("[data-slot='2027-03-01/dinner']")
    slot.drag_to(tab.page.locator("[data-slot='2027-03-02/dinner']"))
    assert dinners(tab) == {"2027-03-01": tuesday, "2027-03-02": monday}

    tab.page.get_by_label(f"Move {monday} with").focus()
    for _ in range(2):
        tab.page.keyboard.press("ArrowDown")
        tab.settle()
    assert dinners(tab) == {"2027-03-01": tuesday, "2027-03-04": monday}


def test_a_conflict_is_flagged_with_swaps_and_only_a_person_can_override_it(tab):
    butter = tab.do(
        "save-recipe", name="Buttered rice", ingredients=["1 cup rice", "2 tbsp butter"]
    )
    tab.do("add-recipe-to-plan", day="Tue", recipeId=butter["id"])
    tab.go("#/settings")
    tab.page.get_by_label("Dairy-free").check()
    tab.go("#/plan")
    assert "not dairy-free" in tab.text("#day-2027-03-02")

    tab.go("#/meal/2027-03-02/dinner")
    tab.press("Swap in olive oil")
    assert "conflicts" not in tab.do("get-meal-plan")["meals"][0]

    assert "butter" in tab.call("add-recipe-to-plan", day="Fri", recipeId=butter["id"])["error"]
    tab.go(f"#/recipe/{butter['id']}?day=2027-03-05")
    tab.press("Add anyway, this once")
    assert dinners(tab)["2027-03-05"] == "Buttered rice"


def test_bad_input_in_a_form_is_explained_and_stays_to_be_corrected(tab):
    tab.fill("budget", amount="lots")
    tab.press("Set")
    assert "must be a number" in tab.text("#toasts")
    expect(tab.page.locator("#budget-amount")).to_have_value("lots")
    assert tab.do("get-budget-status")["weeklyBudget"] is None


@pytest.mark.parametrize(
    ("zone", "utc"),
    [
        ("America/Los_Angeles", datetime(2027, 3, 11, 3, 30, tzinfo=UTC)),
        ("Pacific/Tongatapu", datetime(2027, 3, 9, 11, 30, tzinfo=UTC)),
    ],
)
def test_today_is_the_devices_own_date(open_tab, zone, utc):
    tab = open_tab(now=utc, timezone_id=zone)
    assert tab.do("plan-week", days=["today"])["planned"][0]["date"] == "2027-03-10"
    assert tab.text(".day.today h2").split() == ["Today", "10"]
