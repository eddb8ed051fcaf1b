"""Chooses a week's meals so that they share packs and use up the pantry (docs/planner.md).

Every repaint needs `why`, so that is all that start-up loads. The rest loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pantrypilot.domain.planner.why import why

__all__ = [
    "Alternative",
    "Goal",
    "Plan",
    "Request",
    "Unfilled",
    "alternatives",
    "plan",
    "typical_bill",
    "why",
]

if TYPE_CHECKING:
    from pantrypilot.domain.planner.comparing import Alternative, alternatives, typical_bill
    from pantrypilot.domain.planner.planning import Plan, Unfilled, plan
    from pantrypilot.domain.planner.request import Goal, Request
else:
    _EXPORTS = {
        "comparing": ("Alternative", "alternatives", "typical_bill"),
        "planning": ("Plan", "Unfilled", "plan"),
        "request": ("Goal", "Request"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)
