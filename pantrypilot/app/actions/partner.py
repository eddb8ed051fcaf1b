"""The switch that lets a grocer's page read the shopping list."""

from dataclasses import replace

from pantrypilot.app.action import Change, writes
from pantrypilot.app.arguments import Arguments, TextLine
from pantrypilot.domain.kitchen import Kitchen


class AllowGrocer(Arguments):
    origin: TextLine
    checked: bool


@writes(page=None)
def allow_grocer(kitchen: Kitchen, args: AllowGrocer) -> Change:
    """Consent names its origin, so it means nothing on a site with another grocer."""
    settings = replace(kitchen.settings, partner=args.origin if args.checked else None)
    summary = f"Let {args.origin} read" if args.checked else f"Stopped {args.origin} reading"
    return Change(kitchen.changed(settings=settings), f"{summary} the shopping list", {})
