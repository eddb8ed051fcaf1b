"""Your data: the space it takes, backing it up, restoring it and erasing it."""

import json
from contextlib import suppress
from typing import Any

from pantrypilot.app.storage.disk import CAPACITY_CHARS, FULL
from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.views.page import Effects, Page, Upload
from pantrypilot.views.screens import Screen

_COUNTED = {
    "plan": "Meals",
    "pantry": "Pantry lots",
    "texts": "Own recipes",
    "products": "Own products and prices",
    "cart": "Cart lines",
    "orders": "Orders",
    "presents": "Gifts",
}
_NO_ROOM_FOR_BOTH = (
    "There is no room for the backup beside what Undo would bring back, so nothing was changed; "
    "download a backup, erase everything, then restore."
)


def download(page: Page, name: str, kind: str, text: str) -> Effects:
    page.say(f"Downloading {name}")
    return {"download": {"name": name, "type": f"{kind};charset=utf-8", "text": text}}


def percent_used(page: Page) -> int:
    """Rounded up, so that a little never reads as nothing."""
    return min(100, -(-100 * page.session.store.disk.chars_used() // CAPACITY_CHARS))


def data(page: Page) -> Screen:
    backup = page.scratch.get("backup")
    homes = (page.kitchen.home, backup.home) if backup else ()
    context = {
        "used": percent_used(page),
        "backup": backup,
        "counts": [
            (label, *(len(getattr(home, name)) for home in homes))
            for name, label in _COUNTED.items()
        ],
        "most_bytes": limits.BACKUP_BYTES,
    }
    return Screen("data", "Your data", "settings", context)


def download_backup(page: Page, arguments: dict[str, Any]) -> Effects:
    from pantrypilot.app.backup import write_backup

    page.session.store.check_release()
    name = f"pantrypilot-backup-{page.kitchen.today}.json"
    effects = download(page, name, "application/json", write_backup(page.kitchen))
    _note_backed_up(page)
    return effects


def _note_backed_up(page: Page) -> None:
    # Full storage is when a backup is needed most, so it must not stop one.
    with suppress(Refusal):
        if page.session.store.root.unsaved_since:
            page.session.store.keep(unsaved_since=None)


def open_backup(page: Page, arguments: dict[str, Any]) -> Effects:
    from pantrypilot.app.backup import read_backup

    drop_backup(page, {})
    files: list[Upload] = arguments["files"]
    if len(files) > 1:
        raise Refusal("A backup is one file; choose just one.")
    if files[0].size > limits.BACKUP_BYTES:
        raise Refusal(
            f"{files[0].name} is over {limits.BACKUP_BYTES // 10**6} MB, which no backup is; "
            "choose another file."
        )
    page.scratch["backup"] = read_backup(page.kitchen, files[0].data)
    page.toast = None
    return {"show": "restore"}


def keep_backup(page: Page, arguments: dict[str, Any]) -> Effects:
    if (backup := page.scratch.get("backup")) is None:
        raise Refusal("That backup is no longer open; choose the file again.")
    reply = page.run("restore-backup", {"home": backup.home, "saved": backup.saved}, "human")
    if error := reply.result.get("error"):
        raise Refusal(_NO_ROOM_FOR_BOTH if error == FULL else error)
    if not reply.summary:
        page.say("Everything here is already as the backup has it")
    _note_backed_up(page)
    return drop_backup(page, {})


def drop_backup(page: Page, arguments: dict[str, Any]) -> Effects:
    page.scratch.pop("backup", None)
    return {}


def download_damaged(page: Page, arguments: dict[str, Any]) -> Effects:
    text = json.dumps(page.session.store.disk.damaged(), indent=1)
    name = f"pantrypilot-damaged-{page.kitchen.today}.json"
    return download(page, name, "application/json", text)


def discard_damaged(page: Page, arguments: dict[str, Any]) -> Effects:
    # Until the readable rest is saved, the root still names what is damaged.
    page.session.store.keep()
    page.session.store.disk.discard_damaged()
    page.say("Discarded the damaged data")
    return {}


def erase(page: Page, arguments: dict[str, Any]) -> Effects:
    if arguments.get("confirm", "").strip(' “”"').casefold() != "erase":
        raise Refusal("Nothing was erased; type “erase” to confirm.")
    page.session.store.erase()
    page.forget()
    page.say("Erased everything")
    return {"goto": "#/plan"}
