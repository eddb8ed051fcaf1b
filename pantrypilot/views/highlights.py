"""Where on the page the agent has just changed something."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from pantrypilot.domain.household import Household

_LASTS = timedelta(seconds=20)

# For each table, the tab that shows it and what a record is known by there.
_SHOWN: dict[str, tuple[str, Callable[[Any], str]]] = {
    "plan": ("plan", lambda meal: meal.slot.key),
    "pantry": ("pantry", lambda lot: lot.food),
    "cart": ("shopping", lambda line: line.item),
    "extras": ("shopping", lambda extra: extra.item),
    "skips": ("shopping", lambda skip: skip.item),
    "orders": ("shopping", lambda order: order.id),
    "products": ("shopping", lambda product: product.id),
    "recipes": ("recipes", lambda recipe: recipe.id),
}


class Highlights:
    def __init__(self) -> None:
        self._until: dict[str, datetime] = {}
        #: The tabs with a change that the person has not been to see.
        self.unseen: set[str] = set()

    def note(self, before: Household, after: Household, now: datetime) -> None:
        marks = [
            (tab, key(record))
            for name, (tab, key) in _SHOWN.items()
            for record in getattr(after, name).changed_since(getattr(before, name))
        ]
        if after.opinions is not before.opinions:
            rated = {*after.opinions, *before.opinions}
            marks += [
                ("recipes", k) for k in rated if after.opinions.get(k) != before.opinions.get(k)
            ]
        if after.diet != before.diet:
            marks.append(("settings", "diet"))
        for name, value in vars(after.settings).items():
            if value != getattr(before.settings, name):
                marks.append(
                    ("plan", "budget") if name == "weekly_budget" else ("settings", "household")
                )
        self._until |= {f"{tab}:{key}": now + _LASTS for tab, key in marks}
        self.unseen |= {tab for tab, _ in marks}

    def current(self, tab: str, now: datetime) -> set[str]:
        """The marks to show on a tab. Those on a tab not yet visited wait for the visit."""
        if tab in self.unseen:
            self.unseen.remove(tab)
            self._until |= {mark: now + _LASTS for mark in self._until if mark.startswith(tab)}
        self._until = {
            mark: until
            for mark, until in self._until.items()
            if until > now or mark.partition(":")[0] in self.unseen
        }
        return {mark.partition(":")[2] for mark in self._until if mark.startswith(tab)}
