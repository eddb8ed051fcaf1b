"""Taking in a backup or a hand-over. Only a person can, after a preview."""

from dataclasses import replace
from datetime import date

from pydantic import InstanceOf

from pantrypilot.app.action import Change, writes
from pantrypilot.app.arguments import Arguments
from pantrypilot.domain.dates import long_date
from pantrypilot.domain.household import Household
from pantrypilot.domain.kitchen import Kitchen


class RestoreBackup(Arguments):
    home: InstanceOf[Household]
    saved: InstanceOf[date]


@writes(page=None)
def restore_backup(kitchen: Kitchen, args: RestoreBackup) -> Change:
    """Replaces the whole household with a backup that the page has read and previewed."""
    from pantrypilot.app.repair import repaired

    # A file cannot let a grocer read the list on a person's behalf.
    settings = replace(args.home.settings, partner=kitchen.settings.partner)
    restored = replace(kitchen, home=replace(args.home, settings=settings))
    after = repaired(restored, lost={"recipes"}, other_release=False)
    return Change(after, f"Restored the backup of {long_date(args.saved)} {args.saved.year}", {})
