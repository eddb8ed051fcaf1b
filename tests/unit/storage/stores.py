"""Storage that misbehaves as a browser's does, and ways to look into it."""

import json
from collections import UserDict

from pantrypilot.app.storage.root import ROOT_KEY, read_root

CHUNK = "pantrypilot:chunk:"


class Browser(UserDict):
    """Holds `capacity` characters."""

    def __init__(self, data=(), capacity=float("inf")):
        self.data = dict(data)
        self.capacity = capacity
        self.written = 0

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.data.items())

    def fill(self, but=0):
        self.capacity = self.used + but

    def __setitem__(self, key, text):
        replaced = len(key + self.data[key]) if key in self.data else 0
        if self.used - replaced + len(key + text) > self.capacity:
            raise OSError("QuotaExceededError")
        self.data[key] = text
        self.written += len(key + text)


class Filmed(Browser):
    """Keeps what it held at first and after each write and delete: all that a kill can leave."""

    def __init__(self, data, capacity):
        super().__init__(data, capacity)
        self.frames = [dict(data)]

    def __setitem__(self, key, text):
        super().__setitem__(key, text)
        self.frames.append(dict(self.data))

    def __delitem__(self, key):
        super().__delitem__(key)
        self.frames.append(dict(self.data))


class Failing(Browser):
    """Takes so many writes, and refuses all that come after."""

    def __init__(self, data, writes):
        super().__init__(data)
        self.writes = writes

    def __setitem__(self, key, text):
        self.writes -= 1
        if self.writes < 0:
            raise OSError("QuotaExceededError")
        super().__setitem__(key, text)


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
