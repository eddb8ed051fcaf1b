"""Many files as one download. Neither form is compressed: the host does that better."""

import json
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from pantrypilot.site.project import Files


def zipped(files: Files) -> bytes:
    """A zip file with no dates in it, which Python imports from as it is."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()


def bundled(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then the files.

    www/interpreter.js unpacks this before Python starts; a zip would have to wait for Python.
    """
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])
