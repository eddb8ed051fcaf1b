"""Files, and the ZIP and gzip wrappings around them, opened one entry at a time."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.document import read_document
from pantrypilot.formats.importing.draft import Skipped, skipped

# A full Paprika archive passes through twice: as gzip, then as base64, which is a third larger.
_HANDLED_BYTES = 3 * limits.ARCHIVE_BYTES
# A zipped folder, holding Tandoor's export, holding a ZIP for each recipe.
_DEEPEST = 3
_CHUNK_BYTES = 1 << 18

_WRAPPERS = {".zip", ".gz", ".paprikarecipe", ".paprikarecipes"}
_TEXTS = {".json", ".jsonld", ".html", ".htm", ".cook", ".csv", ".tsv", ".txt", ".md", ".markdown"}
_UNREAD_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".xls", ".xlsx"}
_PAPRIKA_PHOTO = re.compile(rb'"(?:photo_data|data)"\s*+:\s*+"[^"]*+(?<!\\)"')
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)
_DAMAGED = "It is cut short or damaged; export it again."
_NOT_TEXT = "It is not UTF-8 text or a recipe export; save it as UTF-8, or paste its text."


class _TooMuch(Refusal):
    """Ends the whole import, where any other refusal only skips an entry."""


@dataclass
class _Allowance:
    """What is left to unpack, counted in bytes really inflated, since a header can lie."""

    text: int
    #: Text, wrappings and embedded photos together.
    handled: int

    def spend(self, *, text: int = 0, handled: int = 0) -> None:
        self.text -= text
        self.handled -= handled
        if self.text < 0 or self.handled < 0:
            raise _TooMuch(
                f"It unpacks to over {limits.UNPACKED_BYTES // 10**6} MB of recipes; "
                "export fewer at a time."
            )


def read_bytes(name: str, data: bytes) -> Iterator[WrittenRecipe | Skipped]:
    allowance = _Allowance(limits.UNPACKED_BYTES, _HANDLED_BYTES)
    if not data.startswith((b"PK", b"\x1f\x8b")):
        allowance.spend(text=len(data))
    return _read(name, data, allowance, depth=0)


def _read(
    name: str, data: bytes, allowance: _Allowance, depth: int
) -> Iterator[WrittenRecipe | Skipped]:
    if _suffix(name) in _UNREAD_DOCUMENTS:
        raise Refusal(f"PantryPilot does not read {_suffix(name)} files; paste the recipe's text.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(data, allowance, depth + 1)
    if data.startswith(b"\x1f\x8b"):
        name, data = name.removesuffix(".gz"), _gunzipped(data, allowance)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Refusal(_NOT_TEXT) from error
    return read_document(text, name)


def _read_zip(data: bytes, allowance: _Allowance, depth: int) -> Iterator[WrittenRecipe | Skipped]:
    if depth > _DEEPEST:
        raise Refusal("It is zipped too many times over; unzip it first.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE as error:
        raise Refusal(_DAMAGED) from error
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        if not _may_hold_recipes(name):
            continue
        try:
            content = _unzipped(archive, entry, len(data), allowance)
            yield from _read(name, content, allowance, depth)
        except _TooMuch:
            raise
        except Refusal as refusal:
            yield skipped(name, str(refusal))


def _may_hold_recipes(name: str) -> bool:
    path = PurePosixPath(name)
    is_hidden = name.endswith("/") or path.name.startswith(".") or "__MACOSX" in path.parts
    return not is_hidden and _suffix(name) in _WRAPPERS | _TEXTS | _UNREAD_DOCUMENTS


def _unzipped(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, archive_size: int, allowance: _Allowance
) -> bytes:
    if _suffix(entry.filename) in _UNREAD_DOCUMENTS:
        return b""
    if entry.flag_bits & 1:
        raise Refusal("It is locked with a password; zip it again without one.")
    # zipfile cannot stop part-way through the other methods, so they cannot be kept in bounds.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("It is compressed in an unusual way; zip it again with default settings.")
    # An inner archive is mostly photos, which do not shrink, so only its growth counts as text.
    is_wrapper = _suffix(entry.filename) in _WRAPPERS
    packed = min(entry.compress_size, archive_size) if is_wrapper else 0
    content = _inflated(lambda: archive.open(entry), packed + allowance.text, allowance)
    allowance.spend(text=max(len(content) - packed, 0))
    return content


def _gunzipped(data: bytes, allowance: _Allowance) -> bytes:
    most = limits.UNPACKED_BYTES
    content = _inflated(lambda: gzip.GzipFile(fileobj=io.BytesIO(data)), most, allowance)
    text = _PAPRIKA_PHOTO.sub(b'"photo":""', content) if len(content) <= most else content
    allowance.spend(text=len(text))
    return text


def _inflated(
    opened: Callable[[], IO[bytes] | gzip.GzipFile], most: int, allowance: _Allowance
) -> bytes:
    """Stops soon after `most` bytes. Each chunk is paid for, even if the entry proves damaged."""
    content = io.BytesIO()
    try:
        with opened() as stream:
            while content.tell() <= most and (chunk := stream.read(_CHUNK_BYTES)):
                allowance.spend(handled=content.write(chunk))
    except _TooMuch:
        raise
    except _DAMAGE as error:
        allowance.spend(text=content.tell())
        raise Refusal(_DAMAGED) from error
    return content.getvalue()


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
