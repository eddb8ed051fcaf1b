"""A list of what is in the cupboard, as someone would type or paste it."""

import re
from collections.abc import Iterable

from pantrypilot.domain.food import Food, Foods
from pantrypilot.domain.quantity import Quantity
from pantrypilot.formats.matching import uses_of

# Not the comma of "0,75 l".
_BETWEEN_FOODS = re.compile(r";|,(?!\d)|(?<!\d),")


def read_stock(
    lines: Iterable[str], foods: Foods
) -> tuple[list[tuple[Food, Quantity | None]], list[str]]:
    """The foods that were recognised, each with its amount, and the lines that were not."""
    found, unrecognised = [], []
    for line in lines:
        for part in _parts(line, foods):
            uses = [use for use in uses_of([part], foods) if use.role != "mentioned"]
            if all(use.food for use in uses):
                found += [(foods[use.food], use.quantity) for use in uses if use.food]
            else:
                unrecognised.append(part)
    return found, unrecognised


def _parts(line: str, foods: Foods) -> list[str]:
    """ "Rice, 6 eggs, milk" is three foods. "Onions, chopped" and "rice, 2 kg" are one."""
    parts = [part.strip() for part in _BETWEEN_FOODS.split(line) if part.strip()]
    known = [any(use.food for use in uses_of([part], foods)) for part in parts]
    return parts if sum(known) > 1 or len(parts) > 2 else [line]
