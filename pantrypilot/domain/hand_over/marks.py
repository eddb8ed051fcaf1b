"""Which version of each record this device holds.

No other rule knows about devices. A change is found out at the next hand-over, when the record no
longer matches its mark. Marks are part of the household, so undo takes them back with it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from hashlib import blake2s
from typing import Any, Literal, NamedTuple, get_args

from pantrypilot.domain.dates import DAY, Week
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.household import History, Mark, Meal, Settings
from pantrypilot.domain.kitchen import Kitchen, derived
from pantrypilot.domain.pantry import FIRST_LOTS
from pantrypilot.domain.table import key_of

#: The tables whose records travel.
Kind = Literal[
    "plan", "cart", "orders", "extras", "skips", "pantry", "presents", "texts", "products"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
#: These serve many weeks, so a hand-over of one week never deletes them.
LIBRARY: tuple[Kind, ...] = ("texts", "products")

#: How long a hand-over can be taken in. Marks outlast it, or it could bring back what is gone.
VALID_FOR = 90 * DAY
_MARKS_LAST = 2 * VALID_FOR


class Key(NamedTuple):
    kind: Kind
    id: str

    def __str__(self) -> str:
        return f"{self.kind}/{self.id}"


class Device(NamedTuple):
    id: str
    name: str
    #: The number of the save that it is about to make. Unlike its clock, that never goes back.
    save: int


class Version(NamedTuple):
    history: History
    #: None says that it was deleted.
    record: Any


@dataclass(frozen=True)
class HandOver:
    #: The name of the device that made it.
    device: str
    made: date
    week: Week
    settings: Settings
    diet: Diet
    versions: Mapping[Key, Version]
    #: It leaves out what came from another device, so it is whole only for that one.
    partial: bool = False

    def records(self, kind: Kind) -> dict[str, Any]:
        """Those of one table that exist, by id."""
        found = self.versions.items()
        return {key.id: record for key, (_, record) in found if key.kind == kind and record}


def knows(history: History, other: History) -> bool:
    """Whether one version was made with the other already in it."""
    saves = dict(history)
    return all(saves.get(device, 0) >= save for device, save in other)


def joined(history: History, other: History) -> History:
    return tuple(dict(sorted(history + other)).items())


def advanced(history: History, device: Device) -> History:
    return joined(history, ((device.id, max(device.save, dict(history).get(device.id, 0) + 1)),))


def digest(record: object) -> str:
    # These come and go by themselves, and are nobody's edit.
    lasting = replace(record, took=(), served=None) if isinstance(record, Meal) else record
    return blake2s(repr(lasting).encode(), digest_size=5).hexdigest() if record else ""


@derived
def by_id(kitchen: Kitchen, kind: Kind) -> Mapping[str, Any]:
    """Meals and orders are filed by date, but stay the same record when they are moved."""
    table = kitchen.home.tables()[kind]
    return {each.id: each for each in table.records()} if kind in ("plan", "orders") else table


def record_at(kitchen: Kitchen, key: Key) -> Any:
    return by_id(kitchen, key.kind).get(key.id)


def current_marks(kitchen: Kitchen, device: Device, keys: Iterable[Key] = ()) -> dict[Key, Mark]:
    """The marks, brought up to date, and first ones for those of `keys` that have been here."""
    marks = _stored(kitchen)
    bought = {line.id for order in kitchen.home.orders.records() for line in order.lines}
    for key in {*keys} - marks.keys():
        if key.kind == "pantry" and key.id in FIRST_LOTS:
            marks[key] = Mark((), digest(FIRST_LOTS[key.id]), kitchen.today)
        # A lot that was bought and eaten between two hand-overs has left only its order.
        elif (record := record_at(kitchen, key)) or (key.kind == "pantry" and key.id in bought):
            marks[key] = Mark(advanced((), device), digest(record), kitchen.today)
    for key, mark in marks.items():
        if (now := digest(record_at(kitchen, key))) != mark.digest:
            history, shared = advanced(mark.history, device), bool(mark.history)
            marks[key] = Mark(history, now, kitchen.today, shared, mark.device)
    return marks


def _stored(kitchen: Kitchen) -> dict[Key, Mark]:
    return {
        Key(kind, name.removeprefix(f"{kind}/")): mark
        for name, mark in kitchen.home.marks.items()
        for kind in KINDS
        if name.startswith(f"{kind}/")
    }


def with_marks(kitchen: Kitchen, marks: Mapping[Key, Mark]) -> Kitchen:
    """Keeps these marks, less the old ones of what is gone or eaten."""
    kept = {
        str(key): mark
        for key, mark in marks.items()
        if kitchen.today - mark.noted <= _MARKS_LAST or (mark.digest and key.kind != "plan")
    }
    return kitchen.changed(marks=kitchen.home.marks.edit(kept, drop=kitchen.home.marks))


def with_records(kitchen: Kitchen, records: Mapping[Key, Any]) -> Kitchen:
    """Files each record in place of the one with its id. None deletes that."""
    tables = {}
    for kind in KINDS:
        ours = {key: record for key, record in records.items() if key.kind == kind}
        put = {key_of(record) or key.id: record for key, record in ours.items() if record}
        drop = [key_of(old) or key.id for key in ours if (old := record_at(kitchen, key))]
        tables[kind] = kitchen.home.tables()[kind].edit(put, drop)
    return kitchen.changed(**tables)
