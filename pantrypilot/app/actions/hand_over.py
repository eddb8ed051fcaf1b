"""Taking in a week from another device. Only a person can, after a preview."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from pantrypilot.app.action import Reply, on_store
from pantrypilot.app.arguments import Arguments
from pantrypilot.app.storage.store import Store
from pantrypilot.domain.kitchen import Kitchen

if TYPE_CHECKING:
    from pantrypilot.app.hand_over.taking import Choices


class TakeHandOver(Arguments):
    link: str
    sides: dict[str, Literal["here", "there"]] = Field({})
    count_both: bool = False
    settings: bool | None = None

    def choices(self) -> "Choices":
        from pantrypilot.app.hand_over.taking import Choices

        return Choices(self.sides, self.count_both, self.settings)


@on_store(page=None)
def take_hand_over(store: Store, kitchen: Kitchen, args: TakeHandOver) -> Reply:
    """Merges a link's week into the household as it is now, as one undo step."""
    from pantrypilot.app.hand_over.contents import hand_over_in
    from pantrypilot.app.hand_over.making import this_device
    from pantrypilot.app.hand_over.taking import take

    incoming, device = hand_over_in(args.link), this_device(store)
    taken = take(kitchen, incoming, device, args.choices())
    if not taken.is_news:
        # That both devices agree is worth noting, or their next changes would seem to clash.
        store.keep(taken.kitchen.home, device_id=device.id)
        return Reply({})
    if not store.root.device_id:
        store.keep(device_id=device.id)
    summary = f"Took in {incoming.week} from {incoming.device}"
    step = store.commit(taken.kitchen.home, kitchen.actor, summary)
    return Reply({}, summary, step.id if step else None)
