"""A tab is killed, or its storage fails, at each write and delete in turn."""

from itertools import count

import pytest

from tests.unit.storage.stores import Browser, Failing, Filmed, activity, garbage, key_of


def state(home):
    """What a person would see, without the ids that are random."""
    kitchen = home.kitchen
    return (
        kitchen.settings,
        kitchen.home.diet,
        sorted(lot.food for lot in kitchen.home.pantry.records()),
        {name: len(table) for name, table in kitchen.home.tables().items()},
        activity(home),
    )


def after_each_kill(opened, storage, act, capacity=float("inf")):
    """The tab that finished, and one reopened at each moment of that same run.

    Runs cannot be compared write for write: ids are random, and decide how many pages there are.
    """
    film = Filmed(storage, capacity)
    act(done := opened(film))
    return done, [opened(Browser(frame, capacity)) for frame in film.frames]


def check_before_or_after(opened, storage, act, capacity=float("inf")):
    before = state(opened(Browser(storage)))
    done, reopened = after_each_kill(opened, storage, act, capacity)
    seen = []
    for home in reopened:
        seen.append([before, state(done)].index(state(home)))
        assert not home.session.store.disk.has_damage
        home.storage.capacity = float("inf")
        home.call("set-weekly-budget", amount=1)
        assert not garbage(home.storage)
        while "error" not in home.attempt("undo-last-action"):
            assert not home.session.store.disk.has_damage
    assert seen == sorted(seen)
    assert set(seen) == {0, 1}
    return done


def test_the_first_action_ever_is_all_or_nothing(opened):
    check_before_or_after(opened, {}, lambda home: home.press("welcome", vegan=True, budget=50))


@pytest.mark.parametrize("action", ["checkout", "undo-last-action", "redo-last-action"])
def test_an_action_is_all_or_nothing(opened, lived_in, action):
    check_before_or_after(opened, lived_in, lambda home: home.call(action))


def test_whichever_write_fails_the_reply_says_what_was_kept(opened, lived_in):
    before, done = state(opened(lived_in)), opened(Browser(lived_in))
    done.call("checkout")
    for writes in count():
        home = opened(Failing(lived_in, writes))
        error = home.session.dispatch("checkout", {}, "agent").result.get("error")
        expected = before if error else state(done)
        assert state(home) == state(opened(Browser(home.storage))) == expected
        assert error is None or "storage is full" in error
        if home.storage.writes >= 0:
            break
    assert writes > 4
    assert error is None


def test_an_action_that_sheds_history_is_all_or_nothing(opened, lived_in):
    steps = len(opened(lived_in).session.store.root.undo)
    done = check_before_or_after(opened, lived_in, lambda h: h.call("checkout"), lived_in.used)
    assert 1 < len(done.session.store.root.undo) < steps


def test_a_deletion_from_the_reserve_is_all_or_nothing(opened, lived_in):
    opened(lived_in).session.store.keep(undo=(), redo=())
    check_before_or_after(
        opened, lived_in, lambda home: home.call("delete-recipe", recipeId="Dish 2"), lived_in.used
    )


def test_erasing_is_all_or_nothing(opened, lived_in):
    check_before_or_after(opened, lived_in, lambda home: home.session.store.erase())


def test_erasing_leaves_only_a_newer_empty_root(opened, lived_in):
    lived_in |= {"pantrypilot:view:main": "<p>Dish 1</p>", "another site": "its data"}
    store = opened(lived_in).session.store
    revision = store.root.revision
    store.erase()
    assert set(lived_in) == {"pantrypilot:root", "another site"}
    assert (store.root.revision, store.root.parts) == (revision + 1, {})


@pytest.mark.parametrize("root_too", [False, True])
def test_damaged_data_survives_a_kill_while_it_is_set_aside(opened, lived_in, root_too):
    lived_in[key_of(lived_in, "diet")] = "torn"
    if root_too:
        lived_in |= {"pantrypilot:root": "{", "pantrypilot:spare-root": "}"}
    found = set(opened(lived_in).session.store.disk.damaged().values())
    _, reopened = after_each_kill(opened, lived_in, lambda home: home.stock("tofu"))
    assert len(reopened) > len(found)
    for home in reopened:
        assert found <= set(home.session.store.disk.damaged().values())
