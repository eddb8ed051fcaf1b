"""The build's steps that need the browser's own Python. pyodide.mjs runs them under Node."""

import ast
import compileall
import json
import pickle
import py_compile
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

STDLIB = Path("/runtime/stdlib")
LIBRARIES = Path("/runtime/libraries")
LIBRARY_IMPORTS = Path("/runtime/library-imports.json")
APP = Path("/work/app")

# What the standard library and Pyodide import only when a function is called.
LATE_IMPORTS = (
    "_ast_unparse",
    "_pylong",
    "_strptime",
    "difflib",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.mac_roman",
    "encodings.raw_unicode_escape",
    "encodings.unicode_escape",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "importlib.readers",
    "importlib.resources._adapters",
    "pyodide.code",
    "pyodide.webloop",
)


def compile_runtime() -> None:
    _compile(STDLIB, optimize=2)
    # Pyodide reads these docstrings as it starts.
    _compile(STDLIB / "_pyodide", optimize=0)
    _compile(LIBRARIES, optimize=2)
    LIBRARY_IMPORTS.write_text(json.dumps(_standard(_imports(LIBRARIES))))


def compile_app() -> None:
    """Compiles our package, and lists the files of the standard library that it can reach."""
    # Docstrings stay: they are the tools' descriptions.
    _compile(APP, optimize=0)
    named = {*_imports(APP), *json.loads(LIBRARY_IMPORTS.read_text())}
    for source in list(APP.rglob("*.py")):
        source.unlink()
    sys.path[:0] = [str(APP), "/libraries"]
    _link_libraries()
    _exercise_app()
    for name in sorted(named | set(LATE_IMPORTS)):
        # Some names are not modules, and some modules need a page.
        with suppress(ImportError):
            import_module(name)
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    used = [file.partition(".zip/")[2] for file in files if re.search(r"\.zip/.*\.pyc$", file)]
    Path("/work/stdlib.json").write_text(json.dumps(used))


def _compile(folder: Path, optimize: int) -> None:
    if not compileall.compile_dir(
        folder,
        force=True,
        quiet=1,
        legacy=True,
        optimize=optimize,
        stripdir=str(folder),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    ):
        raise SyntaxError(f"{folder} does not compile")


def _imports(folder: Path) -> Iterator[str]:
    """Whatever an import statement names, even inside a function that never runs here."""
    for source in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _standard(names: Iterable[str]) -> list[str]:
    return sorted({name for name in names if name.partition(".")[0] in sys.stdlib_module_names})


def _link_libraries() -> None:
    """Shows Python the libraries' bytecode without the sources, which it would prefer."""
    for path in [*LIBRARIES.rglob("*.pyc"), *LIBRARIES.rglob("*.so")]:
        link = "/libraries" / path.relative_to(LIBRARIES)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)


def _exercise_app() -> None:
    for path in sorted(APP.rglob("*.pyc")):
        name = ".".join(path.relative_to(APP).with_suffix("").parts).removesuffix(".__init__")
        # browser/ needs a page, so its import statements have to speak for it.
        if not name.startswith("pantrypilot.browser"):
            import_module(name)
    pickle.loads((APP / "pantrypilot/catalog/catalog.pickle").read_bytes())
    import_module("pantrypilot.app.tools").definitions("main")
