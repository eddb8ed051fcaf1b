"""Serves a site from memory, on loopback, with the headers that a host should send."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread
from typing import Self
from urllib.parse import urlsplit

from pantrypilot.domain.errors import Refusal
from pantrypilot.site.assets import FOLDER
from pantrypilot.site.partner import Partner
from pantrypilot.site.policy import HEADERS, KEEP_FOR_GOOD, with_partner
from pantrypilot.site.project import Files

# Not `mimetypes`: it follows the machine's settings, which may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int = 0, base: str = "/", partner: Partner | None = None) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Visit)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
            raise Refusal(f"Port {port} {cause}: choose another with --port.") from error
        self.base = base
        self._headers = {name: with_partner(value, partner) for name, value in HEADERS.items()}
        self.site: Files = {}

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.base}"

    @contextmanager
    def serving(self, site: Files) -> Iterator[Self]:
        """Serves in the background until the block ends."""
        self.site = site
        with self:
            Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield self
            finally:
                self.shutdown()

    def answer(self, path: str) -> tuple[dict[str, str], bytes] | None:
        """The headers and body for a path, if the site has it."""
        name = path.removeprefix(self.base) or "index.html"
        if name not in self.site:
            return None
        headers = {
            "Content-Type": _TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8"),
            "Cache-Control": KEEP_FOR_GOOD if name.startswith(FOLDER) else "no-cache",
        }
        return self._headers | headers, self.site[name]


class _Visit(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        answer = self.server.answer(urlsplit(self.path).path)
        headers, body = answer or ({"Content-Type": "text/plain"}, b"Not found")
        self.send_response_only(HTTPStatus.OK if answer else HTTPStatus.NOT_FOUND)
        for header, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(header, value)
        self.end_headers()
        return body

    def handle(self) -> None:
        # A reload drops its downloads halfway.
        with suppress(ConnectionError):
            super().handle()
