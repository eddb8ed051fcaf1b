"""Undo, redo and the log, across reloads, tabs and releases."""

from dataclasses import replace
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain import limits
from pantrypilot.domain.food import Foods
from tests.unit.storage.stores import Browser, activity, garbage, history

MOVES = st.sampled_from(["milk", "rice", "eggs", "undo", "undo", "redo", "reload"])


@given(st.lists(st.tuples(st.integers(0, 1), MOVES), max_size=20))
def test_two_tabs_share_one_history_through_any_reloads(new_home, moves):
    first = new_home()
    first.press("welcome")
    first.session.store.keep(undo=())
    tabs = [first, new_home(first.clock, first.storage)]
    states, place = [first.kitchen.home], 0
    for number, move in moves:
        tab = tabs[number]
        if move == "reload":
            tab.reload()
        elif move in ("undo", "redo"):
            to = place + (1 if move == "redo" else -1)
            possible = 0 <= to < len(states)
            assert ("error" not in tab.attempt(f"{move}-last-action")) == possible
            place = to if possible else place
        else:
            tab.call("add-to-cart", productId=move)
            place += 1
            states[place:] = [tab.kitchen.home]
        assert tab.kitchen.home == states[place]
        assert not garbage(tab.storage)
        assert not tab.session.store.disk.has_damage


def test_interleaved_actions_of_two_tabs_all_count(home, opened):
    tabs = [home, opened(home.storage)]
    for turn in range(200):
        tabs[turn % 2].call("add-to-cart", productId="milk")
    assert [line.packs for line in opened(home.storage).kitchen.home.cart.records()] == [200]


def test_a_tab_that_is_behind_still_reads_its_own_state_whole(opened, lived_in):
    behind, whole = opened(lived_in), opened(Browser(lived_in))
    opened(lived_in).session.store.erase()
    assert (behind.kitchen.home, activity(behind)) == (whole.kitchen.home, activity(whole))
    assert not behind.session.store.disk.has_damage


def test_an_undo_button_never_reverts_another_tabs_later_change(home, opened):
    step = home.session.dispatch("add-to-cart", {"productId": "milk"}, "human").step
    opened(home.storage).call("set-weekly-budget", amount=70)
    assert "Things have changed since" in home.refusal("undo-step", "human", step=step)


def test_the_newest_50_steps_and_500_entries_are_kept_and_nothing_else_grows(opened):
    home, used = opened(Browser()), []
    for dollars in range(1_000, 1_600):
        home.call("set-weekly-budget", amount=dollars)
        used.append(home.storage.used)
    home.reload()
    assert max(used[560:]) <= max(used[520:560]) + 100
    assert len(activity(home)) == limits.ACTIVITY_ENTRIES
    assert ("1,599" in activity(home)[0], "1,100" in activity(home)[-1]) == (True, True)
    for _ in range(limits.UNDO_STEPS):
        home.call("undo-last-action")
    assert home.refusal("undo-last-action") == "There is nothing to undo."
    assert home.kitchen.settings.weekly_budget == 154_900


def test_reading_and_repeating_write_nothing(opened, lived_in):
    home = opened(lived_in)
    home.call("get-shopping-list")
    home.call("set-dietary-preferences", nutFree=True)
    assert lived_in.written == 0


def test_a_record_keeps_the_time_of_its_own_last_edit(home, clock):
    home.call("add-to-cart", productId="milk")
    clock.advance(seconds=5)
    home.call("add-to-cart", productId="rice")
    home.reload()
    (page,) = home.kitchen.home.cart.pages.values()
    milk, rice = (edited for _, edited in page.values())
    assert rice - milk == 5_000


def test_an_undo_is_work_that_no_backup_holds(home, clock):
    home.stock("milk")
    home.session.store.keep(unsaved_since=None)
    clock.advance(days=1)
    home.call("undo-last-action")
    clock.advance(days=1)
    home.stock("rice")
    assert home.session.store.root.unsaved_since == date(2027, 3, 2)


def with_new_food(catalog):
    zorp = replace(catalog.foods["salt"], id="zorp", name="zorp", aliases=(), contains=("peanuts",))
    return replace(catalog, foods=Foods([*catalog.foods.values(), zorp]), edition="next")


def test_a_new_edition_reads_own_recipes_again_and_cannot_undo_to_the_old_reading(home):
    recipe = home.recipe("100 g zorp")
    home.call("save-recipe", recipeId=recipe, name="Renamed", ingredients=["200 g zorp"])
    home.call("set-weekly-budget", amount=70)
    home.catalog = with_new_food(home.catalog)
    home.reload()
    assert home.session.store.needs_indexing
    assert len(history(home)[0]) == 1
    home.call("undo-last-action")
    home.reload()
    assert not home.session.store.needs_indexing
    assert [use.food for use in home.kitchen.recipe(recipe).uses] == ["zorp"]
    assert home.refusal("undo-last-action") == "There is nothing to undo."


def test_a_tab_of_the_last_release_copes_with_a_food_that_is_new_to_it(home, opened):
    older = opened(home.storage)
    home.catalog = with_new_food(home.catalog)
    home.reload()
    home.stock("zorp", "1 kg")
    older.call("add-to-cart", productId="milk")
    assert older.amounts("zorp") == ["1 kg"]
    assert home.amounts("zorp") == ["1 kg"]
    assert home.kitchen.foods["zorp"].contains == ("peanuts",)
