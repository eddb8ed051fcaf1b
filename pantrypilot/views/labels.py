"""Short wordings that several screens share."""

from pantrypilot.domain.amounts import pack_text
from pantrypilot.domain.food import Food
from pantrypilot.domain.kitchen import Kitchen


def pack_label(kitchen: Kitchen, food: Food) -> str:
    """ "15 oz", "pack of 12" or "sold singly"."""
    pack = pack_text(food, kitchen.settings.units)
    if food.pack.unit:
        return pack
    return "sold singly" if food.pack.value == 1 else f"pack of {pack}"
