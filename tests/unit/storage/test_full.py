"""Storage that runs out."""

import random

import pytest

from tests.unit.storage.stores import Browser, activity, garbage, history


def save_noise(home, chars, seed=0):
    """Saves a recipe that takes about this much room, however it is compressed."""
    steps = [random.Random(f"{seed} {n}").randbytes(75).hex() for n in range(chars // 110)]
    arguments = {"name": f"Noise {seed}", "ingredients": ["1 egg"], "steps": steps}
    return home.session.dispatch("save-recipe", arguments, "human").result


@pytest.fixture
def full(opened, lived_in):
    """Not one character is free, and there is no history to give up."""
    home = opened(lived_in)
    for seed in range(6):
        save_noise(home, 5_000, seed)
    home.session.store.keep(undo=(), redo=())
    lived_in.fill()
    return home


def test_a_full_store_refuses_clearly_and_the_old_state_stands(full, opened):
    before = full.kitchen.home
    assert "storage is full, so nothing was changed" in full.refusal("checkout")
    assert full.kitchen.home == opened(full.storage).kitchen.home == before


def test_a_first_visit_with_no_room_is_refused(opened):
    assert "storage is full" in opened(Browser(capacity=10)).refusal("welcome", "human")


def test_history_is_shed_oldest_first_and_by_how_much_room_is_needed(opened, lived_in):
    undo, _ = history(opened(lived_in))
    left = []
    for chars in (2_000, 1_000, 200):
        home = opened(Browser(lived_in, capacity=lived_in.used))
        assert "error" not in save_noise(home, chars)
        *kept, newest = history(opened(home.storage))[0]
        assert (kept, newest) == (undo[-len(kept) :], "Saved the recipe Noise 0")
        left.append(len(kept))
    assert left[0] < left[1] < left[2] < len(undo)


def test_a_hopeless_save_does_not_cost_the_history(opened, lived_in):
    home = opened(lived_in)
    lived_in.fill(but=500)
    before = dict(lived_in)
    assert "storage is full" in save_noise(home, 20_000)["error"]
    assert lived_in == before


def test_a_cached_view_makes_way_before_history_does(opened, lived_in):
    lived_in["pantrypilot:view:main"] = "x" * 20_000
    home = opened(lived_in)
    undo, _ = history(home)
    lived_in.fill()
    home.call("checkout")
    assert history(home)[0][:-1] == undo


@pytest.mark.parametrize("free", range(0, 900, 100))
def test_undo_and_redo_in_tight_space_only_reach_states_that_there_were(opened, free):
    home = opened(Browser())
    states = []
    for name in ("milk", "rice", "eggs", "butter"):
        home.stock(name)
        states.append(home.kitchen.home)
    home.call("undo-last-action")
    home.storage.fill(but=free)
    for action in ["undo-last-action"] * 2 + ["redo-last-action"] * 3:
        home.session.dispatch(action, {}, "human")
        assert home.kitchen.home in states
        assert opened(home.storage).kitchen.home == home.kitchen.home


def test_a_completely_full_household_can_delete_its_way_out(full):
    assert "storage is full" in save_noise(full, 8_000, seed=9)["error"]
    for seed in range(4):
        full.call("delete-recipe", recipeId=f"Noise {seed}")
    assert "error" not in save_noise(full, 8_000, seed=9)
    assert not garbage(full.storage)


def test_the_reserve_comes_back_however_often_it_is_needed(full):
    for seed in range(10, 40):
        full.storage.capacity = float("inf")
        save_noise(full, 9_000, seed)
        full.session.store.keep(undo=(), redo=())
        full.storage.fill()
        full.call("delete-recipe", recipeId=f"Noise {seed}")


def test_a_deletion_from_a_full_store_can_be_undone(opened):
    full = opened(Browser())
    # More recipes than pages, so that one leaves others behind to be written again.
    for seed in range(65):
        save_noise(full, 3_000, seed)
    full.session.store.keep(undo=())
    full.storage.fill()
    before = full.kitchen.home
    full.call("delete-recipe", recipeId=next(iter(max(before.texts.pages.values(), key=len))))
    full.call("undo-last-action")
    assert full.kitchen.home == before


def test_a_full_household_can_still_record_an_allergy(full):
    assert full.call("set-dietary-preferences", alsoAvoid=["sesame", "shellfish", "celery"])
    assert "no sesame" in activity(full)[0]


def test_a_full_household_can_be_erased(full):
    full.session.store.erase()
    assert not full.kitchen.home.texts


def test_damage_is_set_aside_even_when_no_copy_of_it_would_fit(full, opened):
    full.storage.data |= {"pantrypilot:root": "{", "pantrypilot:spare-root": "}"}
    full.storage.fill()
    home = opened(full.storage)
    found = home.session.store.disk.damaged()
    home.session.store.keep()
    assert opened(full.storage).session.store.disk.damaged() == found
