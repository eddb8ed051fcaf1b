"""The Python that the browser gets: three archives, each changing at its own pace."""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from pantrypilot.site import archives
from pantrypilot.site.project import PACKAGE, Files, read_folder, run
from pantrypilot.site.runtime import run_in_pyodide

_BUILD_ONLY = ("site", "catalog/files.py", "catalog/gift_file.py")


@dataclass(frozen=True)
class Compiled:
    archives: Files
    icons: list[str]
    tools: dict[str, list[dict[str, Any]]]


def compile_all(runtime: Path, gifts: Path | None) -> Compiled:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        _copy_sources(work / "app/pantrypilot")
        own_gifts = [str(gifts.resolve())] if gifts else []
        prepare = (sys.executable, "-m", "pantrypilot.site.prepare", scratch, *own_gifts)
        run("prepare the catalogue, templates and tools", *prepare, cwd=PACKAGE.parent)
        run_in_pyodide("load the app in Pyodide", "compile_app", runtime, work)
        packed = {
            "stdlib": _stdlib(runtime, json.loads((work / "stdlib.json").read_bytes())),
            "libraries": _libraries(runtime / "libraries"),
            "app": archives.bundled(read_folder(work / "app")),
        }
        return Compiled(packed, **json.loads((work / "facts.json").read_bytes()))


def _copy_sources(folder: Path) -> None:
    for source in PACKAGE.rglob("*.py"):
        name = source.relative_to(PACKAGE)
        if not any(name.is_relative_to(left_out) for left_out in _BUILD_ONLY):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)


def _stdlib(runtime: Path, used: list[str]) -> bytes:
    with ZipFile(runtime / "stdlib.zip") as whole:
        return archives.zipped({name: whole.read(name) for name in used})


def _libraries(folder: Path) -> bytes:
    return archives.bundled(read_folder(folder, "**/*.pyc") | read_folder(folder, "**/*.so"))
