"""Files named after their content, so that a browser may keep each for good."""

import hashlib
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from pantrypilot.domain.errors import Refusal
from pantrypilot.site.project import Files

FOLDER = "assets/"
_MAY_REFER = (".js", ".css", ".toml", ".webmanifest")
# "./name" from one asset to another, or "./assets/name" in a file that is read from the root.
_REFERENCE = re.compile(rb"""(["']\./(?:assets/)?)([\w./-]+)(?=["'])""")


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


class Assets:
    def __init__(self) -> None:
        self.files: Files = {}
        self._hashed: dict[str, str] = {}

    def path(self, name: str) -> str:
        """Where an asset is, from the site's root."""
        return FOLDER + self._hashed[name]

    def add(self, name: str, content: bytes) -> None:
        plain = PurePosixPath(name)
        self._keep(name, str(plain.with_stem(f"{plain.stem}.{fingerprint(content)}")), content)

    def add_folder(self, folder: str, files: Files) -> None:
        """Adds files that find each other by name: the folder takes the hash instead."""
        hashed = f"{folder}.{fingerprint(*files.values())}"
        for name, content in files.items():
            self._keep(f"{folder}/{name}", f"{hashed}/{name}", content)

    def add_linked(self, files: Files) -> None:
        """Adds files that refer to assets, so that a change renames all that lead to it."""
        needs = {name: _references(name, files[name]) & files.keys() for name in files}
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            circle = " and ".join(sorted(set(error.args[1])))
            raise Refusal(f"{circle} refer to each other: move what they share out.") from None
        for name in order:
            self.add(name, self.link(files[name]) if name.endswith(_MAY_REFER) else files[name])

    def link(self, content: bytes) -> bytes:
        def hashed(reference: re.Match[bytes]) -> bytes:
            name = reference[2].decode()
            return reference[1] + self._hashed.get(name, name).encode()

        return _REFERENCE.sub(hashed, content)

    def _keep(self, name: str, hashed: str, content: bytes) -> None:
        self._hashed[name] = hashed
        self.files[FOLDER + hashed] = content


def _references(name: str, content: bytes) -> set[str]:
    found = _REFERENCE.findall(content) if name.endswith(_MAY_REFER) else []
    return {target.decode() for _, target in found} - {name}
