"""The records in a hand-over's preview, in a household's words."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pantrypilot.app.hand_over.taking import Edit
from pantrypilot.app.results import item_name
from pantrypilot.domain.dates import long_date
from pantrypilot.domain.hand_over.doubles import Double, Purchase
from pantrypilot.domain.hand_over.marks import Kind
from pantrypilot.domain.household import (
    CartLine,
    Extra,
    Lot,
    Meal,
    Order,
    Present,
    Product,
    Settings,
    Skip,
)
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.plan import slot_text
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.domain.words import counted, listed

_HEADINGS: dict[Kind, str] = {
    "plan": "Meals",
    "cart": "Ticks",
    "orders": "Orders",
    "extras": "Extras",
    "skips": "Skipped lines",
    "pantry": "Pantry",
    "presents": "Gifts",
    "texts": "Own recipes",
    "products": "Products and prices",
}


def described(kitchen: Kitchen, record: Any) -> str:
    """Enough to tell two versions of a record apart."""
    if record is None:
        return "removed"
    name, *details = _parts(kitchen, record)
    said = ", ".join(str(detail) for detail in details if detail)
    return f"{name}: {said}" if said else str(name)


def _parts(kitchen: Kitchen, record: Any) -> Iterator[object]:
    food = partial(item_name, kitchen)
    match record:
        case Meal():
            yield f"Leftovers of {record.name}" if record.leftovers_of else record.name
            yield from (slot_text(record.slot), record.servings and f"for {record.servings}")
            yield from (f"{food(x.food)} instead of {food(x.ingredient)}" for x in record.swaps)
            yield record.status in ("cooked", "skipped") and record.status
        case CartLine():
            yield from (record.name, counted(record.packs, "pack"), record.used and "opened")
        case Order():
            yield f"{kitchen.money(record.cost)} on {long_date(record.placed)}"
            yield from (counted(len(record.lines), "item"), f"for {kitchen.week_of(record.anchor)}")
        case Extra():
            yield from (record.name, record.quantity and kitchen.said(record.quantity))
        case Skip():
            yield food(record.item)
        case Lot():
            yield from (food(record.food), record.quantity and kitchen.said(record.quantity))
            yield record.expires and f"until {long_date(record.expires)}"
            yield record.frozen and "frozen"
        case Present():
            yield from (record.name, record.status, record.give_on and long_date(record.give_on))
        case WrittenRecipe():
            yield from (record.name, record.servings and f"serves {record.servings}")
            yield "; ".join(record.ingredients)
            yield record.minutes and f"{record.minutes} min"
            yield f"method: {' '.join(record.steps)}" if record.steps else "no method"
        case Product():
            yield from (record.name, record.pack and kitchen.said(record.pack), record.aisle)
            yield record.price is not None and kitchen.money(record.price)
            yield record.grams_per_cup and f"{record.grams_per_cup:g} g a cup"
            yield record.grams_each and f"{record.grams_each:g} g each"
            yield record.keeps_days and f"keeps {counted(record.keeps_days, 'day')}"
            yield record.contains and f"contains {listed(list(record.contains))}"
            yield record.aliases and f"also called {listed(list(record.aliases))}"


def grouped(kitchen: Kitchen, edits: list[Edit]) -> dict[str, list[Edit]]:
    """Under headings such as "Meals: 7 new". Meals are in the order eaten, the rest by name."""

    def place(edit: Edit) -> Any:
        record = edit.new or edit.old
        return record.slot.order if edit.key.kind == "plan" else described(kitchen, record).lower()

    groups = {title: [e for e in edits if e.key.kind == kind] for kind, title in _HEADINGS.items()}
    return {f"{title}: {_tally(of)}": sorted(of, key=place) for title, of in groups.items() if of}


def _tally(edits: list[Edit]) -> str:
    counts = {
        "new": sum(edit.old is None for edit in edits),
        "changed": sum(bool(edit.old and edit.new) for edit in edits),
        "removed": sum(edit.new is None for edit in edits),
    }
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)


def double_text(double: Double) -> str:
    """Just the name, unless the two devices disagree on how many."""

    def packs(account: list[Purchase]) -> int:
        return sum(purchase.packs for purchase in account)

    name, kept, dropped = double.kept[0].name, packs(double.kept), packs(double.dropped)
    return name if kept == dropped else f"{name} ({counted(kept, 'pack')}, not {dropped})"


def overlapping_orders(after: Kitchen, doubles: list[Double]) -> list[str]:
    """What becomes of each order that loses lines, so that no receipt goes unmentioned."""
    orders = {p.order.key: p.order for double in doubles for p in double.dropped if p.order}
    return [
        f"The second order, of {after.money(order.cost)} on {long_date(order.placed)}, "
        + (f"now comes to {after.money(rest.cost)}." if rest else "is left out.")
        for key, order in orders.items()
        for rest in [after.home.orders.get(key)]
    ]


def other_settings(here: Settings, there: Kitchen) -> list[str]:
    """Those of another device's settings that are not the same as these."""
    new, budget = there.settings, there.settings.weekly_budget
    wordings = {
        "week_start": f"weeks start on {new.week_start.title()}",
        "servings": f"{new.servings} eating",
        "weekly_budget": "no budget" if budget is None else f"a budget of {there.money(budget)}",
        "currency": f"prices in {new.currency}",
        "price_factor": f"prices scaled by {new.price_factor or 1:g}",
        "units": {"us": "US amounts", "metric": "metric amounts", None: "amounts as written"}[
            new.units
        ],
        "meals": f"planning {listed(list(new.meals))}",
        "aisle_order": "its order of aisles",
    }
    return [text for name, text in wordings.items() if getattr(here, name) != getattr(new, name)]
