"""Making a link and a QR code. The store notes what went, which is no undo step."""

from typing import NamedTuple

from pantrypilot.app.hand_over.contents import link_to
from pantrypilot.app.storage.store import Store
from pantrypilot.domain import limits
from pantrypilot.domain.dates import Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.hand_over.marks import Device
from pantrypilot.domain.hand_over.sending import ever_shorter, hand_over
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.table import new_id


class Links(NamedTuple):
    whole: str
    #: For a QR code. None if the week does not fit one.
    short: str | None = None
    #: Whether `short` relies on what the other device has already.
    is_partial: bool = False


def this_device(store: Store) -> Device:
    root = store.root
    return Device(root.device_id or new_id(), root.device, root.revision + 1)


def make_links(store: Store, kitchen: Kitchen, week: Week, name: str, address: str) -> Links:
    name = " ".join(name.split())
    if not 0 < len(name) <= limits.DEVICE_CHARS:
        raise Refusal(f"Give this device a name of up to {limits.DEVICE_CHARS} characters.")
    device = this_device(store)._replace(name=name)
    after, whole = hand_over(kitchen, week, device)
    links = Links(link_to(address, whole))
    for shorter in ever_shorter(after, whole, device):
        if len((short := link_to(address, shorter)).encode()) <= limits.QR_BYTES:
            links = links._replace(short=short, is_partial=shorter.partial)
            break
    store.keep(after.home, device=device.name, device_id=device.id)
    return links
