"""The `pantrypilot` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pantrypilot.domain.errors import Refusal
from pantrypilot.site import folder
from pantrypilot.site.build import build
from pantrypilot.site.pages import Options
from pantrypilot.site.partner import read_partner
from pantrypilot.site.server import Server


def main(arguments: Sequence[str] | None = None) -> None:
    given = _parser().parse_args(arguments)
    try:
        partner = None if given.partner_origin is None else read_partner(given.partner_origin)
        options = Options(given.origin_trial, given.gifts, partner)
        if given.command == "build":
            _build(given.out, options)
        else:
            _serve(given.port, options)
    except (Refusal, OSError) as error:
        sys.exit(f"pantrypilot: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _build(out: Path, options: Options) -> None:
    folder.check(out)
    folder.write(build(options), out)
    print(f"Built the site in {out}")
    if options.partner:
        print(f"If your host sends a security policy, add {options.partner.origin} to frame-src.")


def _serve(port: int, options: Options) -> None:
    with Server(port, partner=options.partner) as server:
        server.site = build(options)
        print(f"PantryPilot is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    site = argparse.ArgumentParser(add_help=False)
    site.add_argument("--origin-trial", metavar="TOKEN", help="your origin's WebMCP trial token")
    site.add_argument("--gifts", type=Path, metavar="FILE", help="your own gift catalogue, in TOML")
    site.add_argument(
        "--partner-origin", metavar="URL", help="a grocer's page that may be shown the list"
    )

    parser = argparse.ArgumentParser(prog="pantrypilot", description="Build or serve PantryPilot.")
    commands = parser.add_subparsers(dest="command", required=True)
    builder = commands.add_parser("build", parents=[site], help="write the static site")
    builder.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    server = commands.add_parser("serve", parents=[site], help="build it and serve it on loopback")
    server.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes any")
    return parser
