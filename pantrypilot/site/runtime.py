"""The pinned runtime: fetched with npm and pip, compiled once, and kept in the user's cache."""

import hashlib
import os
import shutil
import sys
import tarfile
import tempfile
import tomllib
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from pantrypilot.site import archives
from pantrypilot.site.project import HERE, ROOT, node_program, read_folder, run

NPM_PACKAGES = {
    "@pyscript/core": "0.7.31",
    "idiomorph": "0.8.0",
    "lucide-static": "1.94.0",
    "pyodide": "314.0.8",
}
PYODIDE_TAGS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_PYDANTIC_NEEDS = (
    "annotated-types==0.9.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
_NEVER_IMPORTED = (
    "pydantic/v1/**/*.py",
    "pydantic/mypy.py",
    # Without its __init__, segno's encoder imports none of the writers.
    *(f"segno/{name}.py" for name in ("__init__", "cli", "helpers", "utils", "writers")),
)
_RECIPE = ("runtime.py", "archives.py", "pyodide.mjs", "in_pyodide.py")


def fetch() -> Path:
    """The runtime's folder: one for each npm package, `stdlib.zip` and `libraries`."""
    recipe = [*_libraries(), *((HERE / name).read_text("utf-8") for name in _RECIPE)]
    folder = _cache() / hashlib.sha256("\n".join(recipe).encode()).hexdigest()[:16]
    if folder.is_dir():
        return folder
    npm = node_program("npm")
    print(f"Fetching the runtime into {folder}. This happens once.", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "runtime")
        draft.mkdir()
        _fetch_npm_packages(npm, draft)
        _fetch_libraries(draft / "libraries")
        _compile(draft)
        try:
            draft.rename(folder)
        except OSError:
            # Another build may have got there first, with the same files.
            if not folder.is_dir():
                raise
    return folder


def run_in_pyodide(purpose: str, task: str, runtime: Path, work: Path) -> None:
    """Runs a function of in_pyodide.py, which sees the two folders as /runtime and /work."""
    run(purpose, node_program("node"), HERE / "pyodide.mjs", task, runtime, work, cwd=work)


def _cache() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches, "pantrypilot").absolute()


def _libraries() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *_PYDANTIC_NEEDS]


def _fetch_npm_packages(npm: str, folder: Path) -> None:
    pins = [f"{name}@{pinned}" for name, pinned in NPM_PACKAGES.items()]
    run("fetch the runtime with npm", npm, "pack", "--loglevel=error", *pins, cwd=folder)
    for tarball in list(folder.glob("*.tgz")):
        with tarfile.open(tarball) as archive:
            # Filters arrived in Python 3.11.4, and Debian 12 has 3.11.2.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
        (folder / "package").rename(folder / tarball.name.rpartition("-")[0])
        tarball.unlink()


def _fetch_libraries(folder: Path) -> None:
    # MarkupSafe has no wheel for Pyodide, but any wheel's Python files work without the C part.
    _pip_install(folder, *_libraries())
    for unwanted in ("**/*.so", "**/*.pyd", *_NEVER_IMPORTED):
        for path in list(folder.glob(unwanted)):
            path.unlink()
    core = f"pydantic-core=={version('pydantic-core')}"
    _pip_install(folder, "--only-binary=:all:", *PYODIDE_TAGS, core)


def _pip_install(folder: Path, *arguments: str) -> None:
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    run("fetch the libraries with pip", *pip, "--target", folder, *arguments, cwd=folder.parent)


def _compile(runtime: Path) -> None:
    stdlib = runtime / "stdlib"
    with ZipFile(runtime / "pyodide/python_stdlib.zip") as sources:
        sources.extractall(stdlib)
    run_in_pyodide("compile the runtime", "compile_runtime", runtime, runtime)
    (runtime / "stdlib.zip").write_bytes(archives.zipped(read_folder(stdlib, "**/*.pyc")))
    shutil.rmtree(stdlib)
