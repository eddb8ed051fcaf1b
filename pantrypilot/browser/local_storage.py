"""localStorage as a mapping."""

from collections.abc import Iterator, MutableMapping

import js
from pyodide.ffi import JsException


class LocalStorage(MutableMapping[str, str]):
    def __init__(self) -> None:
        self._storage = js.localStorage

    def __getitem__(self, key: str) -> str:
        value = self._storage.getItem(key)
        if not isinstance(value, str):
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        try:
            self._storage.setItem(key, value)
        except JsException as error:
            raise OSError(str(error)) from None

    def __delitem__(self, key: str) -> None:
        self._storage.removeItem(key)

    def __iter__(self) -> Iterator[str]:
        # One crossing of the boundary, instead of one for each key.
        keys: str = js.Object.keys(self._storage).join("\0")
        return iter(keys.split("\0") if keys else ())

    def __len__(self) -> int:
        return int(self._storage.length)
