"""Taking in a backup. Only a person can, after a preview."""

from dataclasses import replace
from datetime import date

from pydantic import InstanceOf

from pantrypilot.app.action import Change, writes
from pantrypilot.app.arguments import Arguments
from pantrypilot.domain.dates import long_date
from pantrypilot.domain.household import Household
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.recipe import Recipe
from pantrypilot.domain.table import Table


class RestoreBackup(Arguments):
    home: InstanceOf[Household]
    saved: InstanceOf[date]


@writes(page=None)
def restore_backup(kitchen: Kitchen, args: RestoreBackup) -> Change:
    """Replaces the whole household with a backup that the page has read and previewed."""
    from pantrypilot.app.repair import repaired

    # A file cannot let a grocer read the list on a person's behalf.
    settings = replace(args.home.settings, partner=kitchen.settings.partner)
    home = replace(args.home, settings=settings, recipes=_index_kept(kitchen.home, args.home))
    after = repaired(replace(kitchen, home=home), other_release=False)
    return Change(after, f"Restored the backup of {long_date(args.saved)} {args.saved.year}", {})


def _index_kept(now: Household, backup: Household) -> Table[Recipe]:
    """What need not be read again, nor stored a second time beside the undo step."""
    if now.products != backup.products:
        return backup.recipes
    return now.recipes.edit(
        drop=[k for k, text in now.texts.items() if backup.texts.get(k) != text]
    )
