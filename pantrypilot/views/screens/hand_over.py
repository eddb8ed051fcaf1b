"""Handing a week to another device, as a link and a QR code."""

from typing import TYPE_CHECKING, Any, NamedTuple

from pantrypilot.app import lookup
from pantrypilot.domain import limits
from pantrypilot.domain.dates import Week
from pantrypilot.domain.errors import Refusal
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.screens import Screen

if TYPE_CHECKING:
    from pantrypilot.app.hand_over.making import Links
    from pantrypilot.formats.qr import Picture


class Offer(NamedTuple):
    week: Week
    #: Of the household that it was made from.
    revision: int
    links: "Links"
    code: "Picture | None"


def hand_over(page: Page) -> Screen:
    week = lookup.week(page.kitchen, page.route.query.get("week"))
    offer: Offer | None = page.scratch.get("offer")
    context = {
        "week": week,
        "offer": offer if offer and offer[:2] == (week, page.session.store.root.revision) else None,
        "most_chars": limits.DEVICE_CHARS,
    }
    return Screen("hand_over", "Hand over", "shopping", context, awake=bool(context["offer"]))


def make_link(page: Page, arguments: dict[str, Any]) -> Effects:
    from pantrypilot.app.hand_over.making import make_links
    from pantrypilot.formats.qr import qr_code

    store, kitchen = page.session.store, page.kitchen
    week, name = lookup.week(kitchen, arguments.get("week")), arguments.get("device", "")
    links = make_links(store, kitchen, week, name, page.surroundings.address)
    code = qr_code(links.short) if links.short else None
    page.scratch["offer"] = Offer(week, store.root.revision, links, code)
    page.toast = None
    return {"show": "offer"}


def copy_link(page: Page, arguments: dict[str, Any]) -> Effects:
    page.say("Copied the link")
    return {"copy": _offered(page)}


def share_link(page: Page, arguments: dict[str, Any]) -> Effects:
    return {"share": _offered(page)}


def _offered(page: Page) -> str:
    offer: Offer | None = page.scratch.get("offer")
    if offer is None:
        raise Refusal("That link is no longer here; make a new one.")
    return offer.links.whole
