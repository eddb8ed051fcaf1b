"""Sums of a food, put the way a cook would say them."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from pantrypilot.domain.food import Food
from pantrypilot.domain.quantity import CUP, METRIC, Quantity, Units, said
from pantrypilot.domain.shopping import Line


def need_text(line: Line, units: Units | None) -> str:
    """What is needed after the pantry: "5", "140 g", or "2 + 150 g" where they will not add."""
    extras = [extra.quantity for extra in line.extras if extra.quantity]
    if line.food is None:
        written = [need.quantity for need in line.needs if need.quantity] + extras
        return sum_text(line.product, [(q, q.base()) for q in written], units)
    amounts = [(c.need.quantity, c.short) for c in line.claims + line.gifts if c.need.quantity]
    amounts += [(extra, line.food.measure(extra)) for extra in extras]
    amounts += [(line.food.pack, line.food.pack_size) for e in line.extras if not e.quantity]
    return sum_text(line.food, amounts, units) or ("some" if line.needs else "")


@lru_cache(maxsize=1_024)
def pack_text(food: Food, units: Units | None) -> str:
    return said(food.pack, units) if units else str(food.pack)


def as_measured(food: Food, quantity: Quantity, units: Units | None) -> Quantity:
    """A recipe's amount, in the unit that this kitchen would measure the food in."""
    return _said(food, food.measure(quantity), [quantity.unit], units)


def in_unit(food: Food, measured: Quantity, unit: str | None) -> Quantity:
    """A `Food.measure` back in a unit that it can be measured from."""
    return Quantity(measured.value / food.measure(Quantity(Fraction(1), unit)).value, unit)


def sum_text(food: Food, amounts: list[tuple[Quantity, Quantity]], units: Units | None) -> str:
    """Each amount comes as it was written and as it was measured."""
    return _sum_text(food, tuple(amounts), units)


# Exact arithmetic is slow, and from one repaint to the next few lines change.
@lru_cache(maxsize=1_024)
def _sum_text(
    food: Food, amounts: tuple[tuple[Quantity, Quantity], ...], units: Units | None
) -> str:
    by_measure: dict[str | None, list[tuple[Quantity, Quantity]]] = {}
    for written, measured in amounts:
        by_measure.setdefault(measured.unit, []).append((written, measured))
    sums = []
    for measure in sorted(by_measure, key=lambda unit: unit or ""):
        total = Quantity(sum((m.value for _, m in by_measure[measure]), Fraction(0)), measure)
        sums.append(_said(food, total, [written.unit for written, _ in by_measure[measure]], units))
    return " + ".join(_rounded(food, each) for each in sums if each.value)


def _rounded(food: Food, amount: Quantity) -> str:
    """Rounding must not hide why one more pack is needed."""
    rounded = amount.rounded()
    shown, exact = (ceil(food.packs_in(each) or 0) for each in (rounded, amount))
    return f"just over {rounded}" if 0 < shown < exact else str(rounded)


def _said(food: Food, total: Quantity, written: list[str | None], units: Units | None) -> Quantity:
    system = units or ("metric" if METRIC.intersection(written) else "us")
    if set(written) == {total.unit} and total.unit not in ("gram", "millilitre"):
        return total
    kinds = {Quantity(Fraction(1), unit).base().unit for unit in written}
    sold_by = food.pack.base().unit
    if len(kinds) == 1 and food.measure(Quantity(Fraction(1), written[0])).unit == total.unit:
        kind = kinds.pop()
    elif total.unit == food.pack_size.unit and (sold_by is None or "gram" not in kinds):
        kind = sold_by
    else:
        kind = total.unit
    amount = in_unit(food, total, kind)
    if kind == "millilitre" and amount.value < CUP / 4 and not METRIC.intersection(written):
        return amount.in_units("us")  # Spoons belong to both systems.
    if kind == "millilitre" and system == "metric" and sold_by == total.unit == "gram":
        return total.in_units(system)  # A metric cook weighs rice.
    return amount.in_units(system)
