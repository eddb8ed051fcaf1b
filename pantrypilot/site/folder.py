"""Writes a site into a folder, touching no file that a build did not put there."""

import os
from contextlib import suppress
from pathlib import Path

from pantrypilot.domain.errors import Refusal
from pantrypilot.site.assets import FOLDER
from pantrypilot.site.project import Files

RECORD = ".pantrypilot-files"


def check(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file: give --out a new or empty folder.")
    if out.is_dir() and any(out.iterdir()) and not (out / RECORD).exists():
        raise Refusal(
            f"{out} holds files that are not a build's: give --out a new or empty folder."
        )


def write(site: Files, out: Path) -> None:
    check(out)
    out.mkdir(parents=True, exist_ok=True)
    ours = _claim(site, out)
    # Assets go first, so that a folder being served never has a page without them.
    for name in sorted(site, key=lambda name: not name.startswith(FOLDER)):
        _replace(out / name, site[name])
    for path in list(out.rglob("*")):
        name = path.relative_to(out).as_posix()
        if name in ours and name not in site:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                path.parent.rmdir()
    _replace(out / RECORD, _lines(site).encode())


def _claim(site: Files, out: Path) -> set[str]:
    """Records the names before the files, so that an interrupted build can be run again."""
    present = {name for name in site if (out / name).exists()}
    with (out / RECORD).open("a+", encoding="utf-8") as record:
        record.seek(0)
        ours = set(record.read().splitlines())
        if taken := present - ours:
            raise Refusal(f"{out / min(taken)} is not a build's: move it, or give another --out.")
        record.write(_lines(site))
    return ours


def _lines(site: Files) -> str:
    return "".join(f"{name}\n" for name in sorted(site))


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)
