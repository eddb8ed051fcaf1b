"""How the tests and benchmarks start Chromium. Run as a program, it fails if there is none."""

import shutil
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--enable-features=WebMCP",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch_options():
    """Chromium from the PATH, or else the one that `playwright install` fetched."""
    found = on_path()
    return {"args": FLAGS} | ({"executable_path": found} if found else {"channel": "chromium"})


if __name__ == "__main__":
    sys.exit(on_path() is None)
