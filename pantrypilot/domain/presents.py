"""A gift's way from a 15-minute hold, through a person's confirmation, to being made."""

from dataclasses import replace
from datetime import date

from pantrypilot.domain import limits
from pantrypilot.domain.cart import set_packs
from pantrypilot.domain.cooking import use_up
from pantrypilot.domain.dates import DAY, long_date
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.gift import Gift, packs_for
from pantrypilot.domain.household import Present
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.shopping import Line, gift_week, shopping_list
from pantrypilot.domain.stock import gift_claims, is_held
from pantrypilot.domain.table import new_id
from pantrypilot.domain.words import counted

HOLD_MINUTES = 15


def holds(kitchen: Kitchen) -> list[Present]:
    """Those that have not lapsed, in the order they were first made."""
    return [present for present in kitchen.home.presents.records() if is_held(kitchen, present)]


def hold_on(kitchen: Kitchen, gift: Gift) -> Present | None:
    return next((present for present in holds(kitchen) if present.gift_id == gift.id), None)


def hold(kitchen: Kitchen, gift: Gift, recipient: str | None) -> tuple[Kitchen, Present]:
    """Holding a gift again starts its time afresh. Lapsed holds are cleared away meanwhile."""
    live, today = holds(kitchen), kitchen.today
    present = hold_on(kitchen, gift)
    if present is None and len(live) >= limits.HOLDS:
        raise Refusal(
            f"{limits.HOLDS} gifts are already held, which is the most; release one on the page, "
            "or wait for one to lapse."
        )
    present = present or Present(new_id(), gift.id, gift.name, gift.parts, today, today, 0)
    present = replace(
        present,
        held_until=int(kitchen.now.timestamp()) + 60 * HOLD_MINUTES,
        held_by=kitchen.actor,
        recipient=present.recipient if recipient is None else recipient,
    )
    presents = kitchen.home.presents
    lapsed = [p.id for p in presents.records() if p.status == "held" and p not in live]
    return kitchen.changed(presents=presents.edit({present.id: present}, lapsed)), present


def confirm(kitchen: Kitchen, present: Present, gift: Gift, give_on: date) -> Kitchen:
    if not is_held(kitchen, present):
        raise Refusal(f"“{present.name}” is no longer held; hold it again, and then confirm.")
    soonest = kitchen.today + gift.lead_days * DAY
    if give_on < soonest:
        wait = f"needs {counted(gift.lead_days, 'day')}" if gift.lead_days else "is yet to be made"
        raise Refusal(f"“{gift.name}” {wait}; choose {long_date(soonest)} ({soonest}) or later.")
    # Started no earlier than this, it still has half its life left when it is given.
    early = give_on - (gift.lead_days + gift.keeps_days // 2) * DAY if gift.keeps_days else date.min
    confirmed = replace(
        present,
        status="confirmed",
        chosen=kitchen.today,
        start=max(kitchen.today, early),
        give_on=give_on,
    )
    return _keep(kitchen, confirmed)


def lines_for(kitchen: Kitchen, present: Present) -> list[Line]:
    """The lines of the shopping list that a gift is waiting for."""
    weeks = ((part.food, gift_week(kitchen, present, part.food)) for part in present.parts)
    lines = (shopping_list(kitchen, week).line(item) for item, week in weeks)
    return [x for x in lines if x and any(c.need.meal.id == present.id for c in x.gifts)]


def drop(kitchen: Kitchen, present: Present) -> Kitchen:
    """Releases or cancels. Packs picked for it alone go back, or meals would pay for them."""
    after = without = kitchen.changed(presents=kitchen.home.presents.edit(drop=[present.id]))
    for line in lines_for(kitchen, present):
        week = gift_week(kitchen, present, line.item)
        if (left := shopping_list(without, week).line(line.item)) and left.in_cart > left.packs:
            by_choice = max(0, line.in_cart - line.packs)
            after = set_packs(after, week, line.item, line.name, left.packs + by_choice)
    return after


def make(kitchen: Kitchen, present: Present) -> Kitchen:
    """Draws down the pantry. What it does not have was evidently there anyway."""
    if present.status != "confirmed":
        raise Refusal(f"“{present.name}” is not waiting to be made; confirm it first.")
    if any(line.gifts_in_cart for line in lines_for(kitchen, present)):
        raise Refusal(f"The cart holds things for “{present.name}”; check out first.")
    after = use_up(kitchen, gift_claims(kitchen).get(present.id, []))
    return _keep(after, replace(present, status="made", parts=()))


def left_to_buy(kitchen: Kitchen, present: Present) -> int:
    """What the packs would cost that the pantry cannot spare for it."""
    total = 0
    for claim in gift_claims(kitchen).get(present.id, ()):
        if not claim.covered:
            food = kitchen.foods[claim.need.use.item]
            total += (food.price or 0) * packs_for(food, claim.short)
    return total


def _keep(kitchen: Kitchen, present: Present) -> Kitchen:
    return kitchen.changed(presents=kitchen.home.presents.edit({present.id: present}))
