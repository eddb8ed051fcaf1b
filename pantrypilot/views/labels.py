"""Short wordings that several screens share."""

from pantrypilot.domain.amounts import pack_text
from pantrypilot.domain.food import Food
from pantrypilot.domain.household import CartLine, Order
from pantrypilot.domain.kitchen import Kitchen


def pack_label(kitchen: Kitchen, food: Food) -> str:
    """ "15 oz", "pack of 12" or "sold singly"."""
    pack = pack_text(food, kitchen.settings.units)
    if food.pack.unit:
        return pack
    return "sold singly" if food.pack.value == 1 else f"pack of {pack}"


def came_from(kitchen: Kitchen, table: str, records: list[CartLine] | list[Order]) -> list[str]:
    """The names of the other devices on which these were made."""
    marks = (kitchen.home.marks.get(f"{table}/{record.id}") for record in records)
    return sorted({mark.device for mark in marks if mark and mark.device})
