"""A hand-over as JSON in a link. What is read is untrusted, and is checked as a backup is."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

from pantrypilot.app.storage.chunks import adapter
from pantrypilot.app.untrusted import checked
from pantrypilot.domain import limits
from pantrypilot.domain.dates import Week
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.hand_over.marks import KINDS, LIBRARY, HandOver, Key, Kind, Version, joined
from pantrypilot.domain.household import (
    CartLine,
    Extra,
    History,
    Lot,
    Meal,
    Order,
    Present,
    Product,
    Settings,
    Skip,
)
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.link import read_link, write_link

SOURCE = "That link"
_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
_DEVICE_ID = re.compile(r"[0-9a-f]{1,20}")


@dataclass(frozen=True)
class _Batch:
    """The records that have one history. Most share theirs, and a QR code has little room."""

    history: History
    plan: tuple[Meal, ...] = ()
    cart: tuple[CartLine, ...] = ()
    orders: tuple[Order, ...] = ()
    extras: tuple[Extra, ...] = ()
    skips: tuple[Skip, ...] = ()
    pantry: tuple[Lot, ...] = ()
    presents: tuple[Present, ...] = ()
    products: tuple[Product, ...] = ()
    texts: tuple[tuple[str, WrittenRecipe], ...] = ()
    gone: tuple[tuple[Kind, str], ...] = ()

    def records(self) -> dict[Key, Any]:
        tables = [kind for kind in KINDS if kind != "texts"]
        return {
            **{Key(kind, each.id): each for kind in tables for each in getattr(self, kind)},
            **{Key("texts", recipe_id): text for recipe_id, text in self.texts},
            **{Key(*key): None for key in self.gone if key[0] not in LIBRARY},
        }


@dataclass(frozen=True)
class _Contents:
    device: str
    made: date
    week: date
    settings: Settings
    diet: Diet
    batches: tuple[_Batch, ...]
    partial: bool = False


def link_to(address: str, sent: HandOver) -> str:
    _check_size(sent, "This week")
    parts: dict[History, dict[str, tuple[Any, ...]]] = defaultdict(lambda: defaultdict(tuple))
    for key, (history, record) in sent.versions.items():
        if record is None:
            parts[history]["gone"] += (tuple(key),)
        else:
            parts[history][key.kind] += ((key.id, record) if key.kind == "texts" else record,)
    batches = tuple(_Batch(history, **tables) for history, tables in parts.items())
    contents = _Contents(
        sent.device, sent.made, sent.week.first, sent.settings, sent.diet, batches, sent.partial
    )
    return write_link(address, adapter(_Contents).dump_json(contents, exclude_defaults=True))


def hand_over_in(text: str) -> HandOver:
    data = read_link(text)
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal(f"{SOURCE} holds no week; make a new one.") from None
    found: _Contents = checked(_Contents, parsed, SOURCE)
    versions = {}
    for batch in found.batches:
        history = joined(batch.history, ())
        if len(history) > limits.LINK_DEVICES:
            raise Refusal(f"{SOURCE} names over {limits.LINK_DEVICES} devices; make a new one.")
        versions.update({key: Version(history, each) for key, each in batch.records().items()})
    device = " ".join(found.device.split())[: limits.DEVICE_CHARS] or "another device"
    read = HandOver(
        device, found.made, Week(found.week), found.settings, found.diet, versions, found.partial
    )
    _check_size(read, SOURCE)
    if not _has_sound_ids(read):
        raise Refusal(f"{SOURCE} is damaged (an id is malformed or repeated); make a new one.")
    return read


def _has_sound_ids(read: HandOver) -> bool:
    orders = [[line.id for line in order.lines] for order in read.records("orders").values()]
    devices = {device for history, _ in read.versions.values() for device, _ in history}
    took = (lot.id for meal in read.records("plan").values() for lot in meal.took)
    return (
        all(map(_ID.fullmatch, chain((key.id for key in read.versions), took, *orders)))
        and all(map(_DEVICE_ID.fullmatch, devices))
        and all(len(set(ids)) == len(ids) for ids in orders)
    )


def _check_size(sent: HandOver, subject: str) -> None:
    """These bound the work of a preview, as the link's length alone does not."""
    lines = sum(len(text.ingredients) for text in sent.records("texts").values())
    bought = sum(len(order.lines) for order in sent.records("orders").values())
    lines += sum(1 + len(product.aliases) for product in sent.records("products").values())
    for count, most, what in (
        (len(sent.versions) + bought, limits.LINK_RECORDS, "records"),
        (lines, limits.LINK_INGREDIENTS, "ingredient lines and product names"),
        (len(sent.diet.avoid), limits.AVOIDED, "things to avoid"),
    ):
        if count > most:
            raise Refusal(
                f"{subject} has {count:,} {what}, and a hand-over takes {most:,}; "
                "move it with a backup instead."
            )
