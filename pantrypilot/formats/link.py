"""Bytes as the end of a link, and back from whatever mail and messengers have made of it."""

import base64
import re
import zlib
from urllib.parse import unquote

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.formats.link_words import USUAL_WORDS

ROUTE = "take"
_FORMAT = 1
# Apps that find links in text leave off a last "-" or "_", so a link ends in a letter.
_END = "z"
# What wrapping and quoting put inside a link: white space, soft hyphens, "> ", Markdown's
# backslashes, and the "=" that ends a line of quoted-printable.
_WRAPPING = re.compile(r"[\s>=\\\u00ad\u200b-\u200f\u2060]+")
_LINK = re.compile(rf"#/{ROUTE}/(?:[0-9]{{1,4}}-[A-Za-z0-9_-]*)?")


def write_link(address: str, data: bytes) -> str:
    stream = zlib.compressobj(9, zdict=USUAL_WORDS)
    packed = base64.urlsafe_b64encode(stream.compress(data) + stream.flush()).decode().rstrip("=")
    link = f"{address}#/{ROUTE}/{_FORMAT}-{packed}{_END}"
    if len(link) > limits.LINK_CHARS or len(data) > limits.LINK_UNPACKED_BYTES:
        raise Refusal("This week is too large for a link; move it with a backup instead.")
    return link


def link_in(text: str) -> str:
    """The fragment of the link in a message. Words that followed it may still cling to its end."""
    too_long = Refusal("That is longer than any hand-over link; paste just the link.")
    # Room for the link to be quoted, wrapped and escaped.
    if len(text) > 2 * limits.LINK_CHARS:
        raise too_long
    # A mail filter escapes the link to wrap it in its own, and a second filter does so again.
    found: list[str] = _LINK.findall(_WRAPPING.sub("", unquote(unquote(text))))
    if not found:
        raise Refusal(
            f"That is not a hand-over link, which has “#/{ROUTE}/” in it; copy the link again on "
            "the other device."
        )
    # A shortened label may stand before the link itself.
    if len(longest := max(found, key=len)) > limits.LINK_CHARS:
        raise too_long
    return longest


def read_link(text: str) -> bytes:
    """The compressed stream says where it ends, and has a checksum."""
    format_, _, packed = link_in(text).rpartition("/")[2].partition("-")
    if int(format_ or _FORMAT) > _FORMAT:
        raise Refusal("That link is from a newer PantryPilot; reload the page to update.")
    # One character over a group of four holds no whole byte, and base64 refuses it.
    whole = packed[:-1] if len(packed) % 4 == 1 else packed
    stream = zlib.decompressobj(zdict=USUAL_WORDS)
    try:
        data = stream.decompress(
            base64.urlsafe_b64decode(f"{whole}=="), limits.LINK_UNPACKED_BYTES + 1
        )
    except zlib.error:
        raise Refusal(
            "That link was altered or cut on its way here; send it again, or use the QR code."
        ) from None
    if len(data) > limits.LINK_UNPACKED_BYTES:
        raise Refusal("That link holds more than any week does; make a new one.")
    if not stream.eof:
        raise Refusal(
            "That link was cut short, as happens when a message breaks it over lines; copy all of "
            "it and paste it here, or use the QR code."
        )
    return data
