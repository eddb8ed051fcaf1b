"""The space that is left, and a reserve of it that lets a full household delete something."""

from pantrypilot.app.storage.chunks import CHUNK_PREFIX, PREFIX, Storage, delete_under

# A save writes before it frees, so even a deletion needs room: about 40,000 for a recipe of 2,000.
_RESERVE_PREFIX = f"{PREFIX}reserve:"
_RESERVE_KEYS = {f"{_RESERVE_PREFIX}{number}" for number in range(10)}
_RESERVE_PIECE = " " * 10_000
# Written by www/last-view.js.
_VIEW_PREFIX = f"{PREFIX}view:"
# Named as a chunk, so that it is swept if the tab is killed.
_PROBE_KEY = f"{CHUNK_PREFIX}probe"


def has_room(storage: Storage, chars: int) -> bool:
    """Found by trying: browsers differ, and other pages of the origin share the space."""
    if chars <= 0:
        return True
    try:
        storage[_PROBE_KEY] = " " * chars
    except OSError:
        return False
    del storage[_PROBE_KEY]
    return True


def reserve_lacks(storage: Storage) -> int:
    return sum(len(key) + len(_RESERVE_PIECE) for key in _RESERVE_KEYS.difference(storage))


def fill_reserve(storage: Storage) -> None:
    """Raises OSError once it has filled as much as fits."""
    for key in sorted(_RESERVE_KEYS.difference(storage)):
        storage[key] = _RESERVE_PIECE


def release_reserve(storage: Storage) -> None:
    delete_under(storage, _RESERVE_PREFIX)


def drop_cached_views(storage: Storage) -> bool:
    return delete_under(storage, _VIEW_PREFIX)
