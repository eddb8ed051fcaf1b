"""Where the site's sources are, and how the build runs the programs it needs."""

import os
import shutil
import subprocess
from pathlib import Path

from pantrypilot.domain.errors import Refusal

HERE = Path(__file__).parent
PACKAGE = HERE.parent
# A wheel carries the files of the checkout's root in `root`.
ROOT = HERE / "root" if (HERE / "root").is_dir() else PACKAGE.parent

Files = dict[str, bytes]


def read_folder(folder: Path, pattern: str = "**/*") -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.glob(pattern))
        if path.is_file()
    }


def node_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise Refusal(
            f"Building the site needs {name}, which is not on the PATH: "
            "install Node.js 20 or newer, with npm."
        )
    return path


def run(purpose: str, *command: str | Path, cwd: Path) -> None:
    # A fixed hash seed keeps sets in one order, so the same sources give the same bytes.
    environment = os.environ | {"PYTHONHASHSEED": "0"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise Refusal(f"Could not {purpose}:\n{done.stdout}{done.stderr}".rstrip())
