"""What CPython works out ahead of time, so that the browser need not.

The build runs this as a program, because only a new process can be given a fixed hash seed.
"""

import json
import pickle
from pathlib import Path
from sys import argv

from pantrypilot.app.tools import definitions
from pantrypilot.catalog.files import read_catalog
from pantrypilot.site.pages import PAGES
from pantrypilot.views.icons import ICONS
from pantrypilot.views.templates import compile_to


def prepare(work: Path, gifts: Path | None = None) -> None:
    catalog = read_catalog(gifts)
    (work / "app/pantrypilot/catalog/catalog.pickle").write_bytes(pickle.dumps(catalog))
    templates = work / "app/compiled_templates"
    templates.mkdir()
    compile_to(templates)
    facts = {"icons": sorted(ICONS), "tools": {page: definitions(page) for page in PAGES.values()}}
    (work / "facts.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    prepare(*map(Path, argv[1:]))
