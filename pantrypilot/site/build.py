"""Puts the whole site together, in memory."""

import json
from pathlib import Path

from pantrypilot.catalog.files import read_foods
from pantrypilot.catalog.gift_file import read_gifts
from pantrypilot.site import runtime as pinned
from pantrypilot.site.assets import Assets, fingerprint
from pantrypilot.site.bytecode import compile_all
from pantrypilot.site.pages import Options, symbols, write_pages
from pantrypilot.site.project import HERE, ROOT, Files, read_folder

_HASHED = (".js", ".css", ".py", ".svg", ".png")
# The error plugin is loaded even to be turned off.
_PYSCRIPT = ("core.js", "core-*.js", "error-*.js", "toml-V*.js")
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LICENCES = ("idiomorph/LICENSE", "lucide-static/LICENSE", "pyscript-core/LICENSE")


def build(options: Options) -> Files:
    if options.gifts:
        # At once, and as one sentence rather than as another program's failure.
        read_gifts(read_foods(), options.gifts)
    runtime = pinned.fetch()
    compiled = compile_all(runtime, options.gifts)
    www = read_folder(ROOT / "www", "[!.]*")
    worker = www.pop("sw.js")
    hashed = {name: www.pop(name) for name in list(www) if name.endswith(_HASHED)}

    assets = Assets()
    _add_runtime(assets, runtime)
    assets.add_linked(hashed | read_folder(ROOT, "pyscript.toml"))
    downloads = {"wasm": assets.path("pyodide/pyodide.asm.wasm")}
    for name, archive in compiled.archives.items():
        # Hosts compress by file type, and .wasm is the binary type that they do compress.
        assets.add(f"{name}.wasm", archive)
        downloads[name] = assets.path(f"{name}.wasm")

    named = {name: assets.link(content) for name, content in www.items()}
    named["licences.txt"] = _licences(runtime)
    named |= write_pages(
        options,
        asset=assets.path,
        modules=["idiomorph.js", *(name for name in hashed if name.endswith(".js"))],
        downloads={
            name: {"path": path, "size": len(assets.files[path])}
            for name, path in downloads.items()
        },
        tools=compiled.tools,
        symbols=symbols(compiled.icons, runtime / "lucide-static/icons"),
    )
    return with_service_worker(worker, named, assets)


def with_service_worker(worker: bytes, named: Files, assets: Assets) -> Files:
    """The finished site. Its worker keeps hashed twins of the files that have fixed names.

    Asked for index.html during a deploy, a host might answer with another release's.
    """
    for name, content in named.items():
        assets.add(name, content)
    paths = sorted(assets.files)
    release = {
        "id": fingerprint(worker, *(path.encode() for path in paths)),
        "assets": paths,
        "twins": {name: assets.path(name) for name in named},
    }
    script = f"const RELEASE = {json.dumps(release, indent=2)};\n\n".encode() + worker
    return assets.files | named | {"sw.js": script}


def _add_runtime(assets: Assets, runtime: Path) -> None:
    folders = {
        "pyodide": _matching(runtime / "pyodide", _PYODIDE) | _empty_lock_file(runtime),
        "pyscript": _matching(runtime / "pyscript-core/dist", _PYSCRIPT),
    }
    for folder, files in folders.items():
        assets.add_folder(folder, files)
    assets.add("idiomorph.js", (runtime / "idiomorph/dist/idiomorph.esm.js").read_bytes())


def _empty_lock_file(runtime: Path) -> Files:
    """Pyodide insists on a list of the packages that it could load. We host none of them."""
    lock = json.loads((runtime / "pyodide/pyodide-lock.json").read_bytes())
    return {"pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode()}


def _licences(runtime: Path) -> bytes:
    texts = _matching(runtime, _LICENCES)
    texts |= read_folder(runtime / "libraries", "*.dist-info/**/LICENSE*")
    sections = [f"===== {name.split('/')[0]} =====\n\n".encode() + texts[name] for name in texts]
    return b"\n\n".join([(HERE / "notice.txt").read_bytes(), *sections])


def _matching(folder: Path, patterns: tuple[str, ...]) -> Files:
    return {
        name: content
        for pattern in patterns
        for name, content in read_folder(folder, pattern).items()
    }
