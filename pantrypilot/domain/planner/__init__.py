"""Chooses a week's meals so that they share packs and use up the pantry (docs/planner.md)."""

from pantrypilot.domain.planner.comparing import Alternative, alternatives, typical_bill
from pantrypilot.domain.planner.planning import Plan, Unfilled, plan
from pantrypilot.domain.planner.request import Goal, Request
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
