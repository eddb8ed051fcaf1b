"""The grocer's page that a deployer names, checked before it goes into a security policy."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from pantrypilot.domain.errors import Refusal

_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
_LOOPBACK = ("localhost", "127.0.0.1")
_USUAL_PORTS = {"https": 443, "http": 80}


class Partner(NamedTuple):
    #: As a browser writes it: in lower case, and without the scheme's usual port.
    origin: str
    url: str


def read_partner(text: str) -> Partner:
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise _not_an_address(text) from None
    if parts.scheme not in _USUAL_PORTS or not _HOST.fullmatch(host) or "@" in parts.netloc:
        raise _not_an_address(text)
    if parts.scheme == "http" and host not in _LOOPBACK:
        raise Refusal(f"WebMCP needs a secure page, so --partner-origin must be https://{host}.")
    usual = port in (None, _USUAL_PORTS[parts.scheme])
    netloc = host if usual else f"{host}:{port}"
    return Partner(f"{parts.scheme}://{netloc}", parts._replace(netloc=netloc).geturl())


def _not_an_address(text: str) -> Refusal:
    return Refusal(
        f"--partner-origin {text!r} is not one site's address; write it like "
        "https://grocer.example, with no wildcard or password."
    )
