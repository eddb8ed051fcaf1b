"""Storage that misbehaves as a browser's does, and ways to look into it."""

import json
from collections import UserDict

from pantrypilot.app.storage.root import ROOT_KEY, read_root

CHUNK = "pantrypilot:chunk:"


class Killed(BaseException):
    """Not an Exception, so that nothing gets to clean up."""


class Browser(UserDict):
    """Holds `capacity` characters, and kills its tab after `lives` more writes and deletes."""

    def __init__(self, data=(), capacity=float("inf"), lives=float("inf")):
        self.data = dict(data)
        self.capacity, self.lives = capacity, lives
        self.written = 0

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.data.items())

    def fill(self, but=0):
        self.capacity = self.used + but

    def __setitem__(self, key, text):
        self._live()
        replaced = len(key + self.data[key]) if key in self.data else 0
        if self.used - replaced + len(key + text) > self.capacity:
            raise OSError("QuotaExceededError")
        self.data[key] = text
        self.written += len(key + text)

    def __delitem__(self, key):
        self._live()
        del self.data[key]

    def _live(self):
        self.lives -= 1
        if self.lives < 0:
            raise Killed


def stored_root(storage):
    return read_root(storage[ROOT_KEY])


def key_of(storage, part):
    """The key of a part, or of a table's first page."""
    parts = json.loads(storage[ROOT_KEY])["parts"]
    return CHUNK + next(key for name, key in parts.items() if name.partition("/")[0] == part)


def garbage(storage):
    chunks = {key.removeprefix(CHUNK) for key in storage if key.startswith(CHUNK)}
    return chunks - stored_root(storage).chunks().keys()


def history(home):
    root = home.session.store.root
    return [step.summary for step in root.undo], [step.summary for step in root.redo]


def activity(home):
    return [entry.summary for entry in home.session.store.activity()]
