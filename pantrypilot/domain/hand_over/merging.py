"""Taking in a hand-over, record by record: the later version stands, and a clash is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from pantrypilot.domain.hand_over.marks import (
    LIBRARY,
    Device,
    HandOver,
    Key,
    Kind,
    Version,
    advanced,
    current_marks,
    digest,
    joined,
    knows,
    record_at,
    with_marks,
    with_records,
)
from pantrypilot.domain.household import Lot, Mark, Meal, Product, Slot
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import replan
from pantrypilot.domain.recipe import WrittenRecipe

Side = Literal["here", "there"]


class Clash(NamedTuple):
    """Something that both devices changed, each without knowing of the other."""

    #: What a person's choice is filed under.
    name: str
    kind: Kind
    here: Any
    there: Any
    kept: Side


def merge(
    kitchen: Kitchen, incoming: HandOver, device: Device, choices: Mapping[str, Side]
) -> tuple[Kitchen, list[Clash]]:
    """The recipes that it brings are not indexed yet."""
    merging = _Merging(kitchen, incoming, device, choices)
    for key, version in incoming.versions.items():
        merging.take(key, version)
    merging.share_out_slots()
    merging.leave_unused_recipes()
    after = with_marks(with_records(kitchen, merging.taken), merging.marks)
    # Leftovers go with their meal, as they do when it is removed by hand.
    meals = [record_at(k, key) for key in merging.taken_of("plan") for k in (kitchen, after)]
    slots = {meal.slot for meal in meals if meal}
    filled = [meal for slot in slots if (meal := after.meal(slot))]
    return replan(after, filled, slots).kitchen, merging.clashes


@dataclass
class _Merging:
    kitchen: Kitchen
    incoming: HandOver
    device: Device
    choices: Mapping[str, Side]
    taken: dict[Key, Any] = field(default_factory=dict)
    clashes: list[Clash] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.marks = current_marks(self.kitchen, self.device, self.incoming.versions)

    def taken_of(self, kind: Kind) -> dict[Key, Any]:
        return {key: record for key, record in self.taken.items() if key.kind == kind}

    def take(self, key: Key, version: Version) -> None:
        history, theirs = version
        mark, mine, today = self.marks.get(key), record_at(self.kitchen, key), self.kitchen.today
        here, there = _completed(mine, theirs), _completed(theirs, mine)
        if mark is None or (key.kind in LIBRARY and mine is None):
            kept, mark = theirs, Mark(history, "", today, device=self.incoming.device)
        elif history == mark.history:
            # A link can bring the method of a recipe that came by QR code.
            kept = here if key.kind == "texts" else mine
        elif knows(mark.history, history):
            # The sender is behind, so the next hand-over from here repeats the revision.
            self.marks[key] = mark._replace(noted=today, revised=True, received=False)
            return
        else:
            kept, merged = there, joined(mark.history, history)
            if not knows(history, mark.history) and digest(here) != digest(there):
                kept = self._settle(str(key), key.kind, here, there)
                # The outcome is a version of its own, which the other device takes without asking.
                merged = advanced(merged, self.device)
            mark = mark._replace(history=merged, noted=today, revised=True)
        if kept != mine:
            self.taken[key] = kept
        self.marks[key] = mark._replace(digest=digest(kept), received=mark.history == history)

    def _settle(self, name: str, kind: Kind, here: Any, there: Any) -> Any:
        side = self.choices.get(name) or _safer(self.kitchen, kind, here, there)
        self.clashes.append(Clash(name, kind, here, there, side))
        return here if side == "here" else there

    def share_out_slots(self) -> None:
        """Two meals may each be the latest of their own id, and yet want the same slot."""
        arriving = {key: meal for key, meal in self.taken_of("plan").items() if meal}
        seated: dict[Slot, Meal] = {}
        for meal in arriving.values():
            if (old := self.kitchen.meal(meal.slot)) and Key("plan", old.id) not in self.taken:
                seated[meal.slot] = old
        for meal in sorted(arriving.values(), key=lambda meal: meal.slot.order):
            if other := seated.get(meal.slot):
                kept = self._settle(f"slot/{meal.slot.key}", "plan", other, meal)
                self.taken[Key("plan", (meal if kept is other else other).id)] = None
                meal = kept
            seated[meal.slot] = meal

    def leave_unused_recipes(self) -> None:
        """A recipe that was deleted here comes back only with a meal that arrives and needs it."""
        needed = {meal.recipe_id for meal in self.taken_of("plan").values() if meal}
        for key in self.taken_of("texts"):
            deleted = str(key) in self.kitchen.home.marks and not record_at(self.kitchen, key)
            if deleted and key.id not in needed:
                del self.taken[key]


def _completed(record: Any, other: Any) -> Any:
    """A record, with what it leaves unsaid taken from another version of it."""
    match record, other:
        case Product(), Product():
            unsaid = {name: v for name, v in vars(other).items() if getattr(record, name) is None}
            aliases = {*record.aliases, *other.aliases}
            if aliases != {*record.aliases} or aliases != {*other.aliases}:
                unsaid["aliases"] = tuple(sorted(aliases))
            return replace(record, **unsaid)
        case WrittenRecipe(steps=(), tags=(), source=""), WrittenRecipe():
            return replace(record, steps=other.steps, tags=other.tags, source=other.source)
        case Meal(status="cooked"), Meal(status="cooked"):
            return replace(
                record, took=record.took or other.took, served=record.served or other.served
            )
    return record


def _safer(kitchen: Kitchen, kind: Kind, here: Any, there: Any) -> Side:
    """Less stock, an edit rather than a deletion, a meal that was eaten; otherwise the link's."""

    def merit(record: Any) -> tuple[float, ...]:
        if kind == "pantry":
            return (-_amount(kitchen, record),)
        return record is not None, isinstance(record, Meal) and record.status == "cooked"

    return "here" if merit(here) > merit(there) else "there"


def _amount(kitchen: Kitchen, lot: Lot | None) -> float:
    if lot is None:
        return 0
    food = kitchen.foods.get(lot.food)
    return float(food.measure(lot.quantity).value) if food and lot.quantity else float("inf")
