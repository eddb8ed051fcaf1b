"""A table is a dict that shares what an edit leaves alone."""

from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.table import Table, by_hash, by_month

KEYS = st.sampled_from([f"2027-{month:02}-{day:02}" for month in (1, 2, 3) for day in (1, 2, 3)])
RECORDS = st.dictionaries(KEYS, st.integers(0, 3) | st.none())
EDITS = st.tuples(RECORDS, st.lists(KEYS))
TABLES = st.builds(
    lambda paging, records: Table(paging).with_entries({k: (v, 1) for k, v in records.items()}),
    st.sampled_from([by_month, by_hash(1), by_hash(4)]),
    RECORDS,
)


@given(TABLES, st.lists(EDITS, max_size=5))
def test_edits_match_a_dict_and_leave_earlier_tables_as_they_were(table, edits):
    versions = [(table, dict(table))]
    for put, drop in edits:
        table, model = versions[-1]
        kept = {key: record for key, record in model.items() if key not in drop}
        versions.append((table.edit(put, drop), kept | put))
    for table, model in versions:
        assert (dict(table), len(table), bool(table)) == (model, len(model), bool(model))
        assert all(table.pages.values())


@given(TABLES, EDITS)
def test_only_what_differs_is_copied_or_loses_its_time(table, edit):
    after = table.edit(*edit)
    changed = {k for k in {*table, *after} if table.get(k, "absent") != after.get(k, "absent")}
    for name in table.pages.keys() - set(map(table.paging, changed)):
        assert after.pages[name] is table.pages[name]
    unsaved = {key for page in after.pages.values() for key, (_, time) in page.items() if not time}
    assert unsaved == changed & after.keys()
    assert (after is table) == (not changed)


@given(TABLES, EDITS)
def test_changed_since_gives_what_was_added_edited_or_dropped(table, edit):
    after = table.edit(*edit)
    expected = [record for key, record in after.items() if table.get(key, "absent") != record]
    expected += [record for key, record in table.items() if key not in after]
    assert sorted(after.changed_since(table), key=str) == sorted(expected, key=str)


@given(TABLES)
def test_equal_tables_hash_alike_in_whatever_order_they_were_filled(table):
    other = Table(table.paging).edit(dict(reversed(list(table.items()))))
    assert (other, hash(other)) == (table, hash(table))


@given(st.sets(KEYS), KEYS, KEYS)
def test_a_range_of_months_holds_just_their_records(keys, first, last):
    records = Table(by_month).edit({key: key for key in keys}).records(first[:7], last[:7])
    assert sorted(records) == sorted(key for key in keys if first[:7] <= key[:7] <= last[:7])
