"""The gift page: the request and its feed on one side, the gifts and holds on the other."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from pantrypilot.app.action import Reply
from pantrypilot.app.actions.gifts import SearchGifts, details, form_tool
from pantrypilot.app.arguments import Paged
from pantrypilot.app.explain import validated
from pantrypilot.domain import presents
from pantrypilot.domain.dates import DAY
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.gift import RELATIONSHIPS, Gift, price_of
from pantrypilot.domain.gift_search import common_interests
from pantrypilot.domain.household import Actor, Opinion, Present
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.shopping import gift_week
from pantrypilot.domain.stock import is_held
from pantrypilot.domain.words import counted, listed
from pantrypilot.views.icons import gift_icon
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.paging import paging
from pantrypilot.views.route import Route
from pantrypilot.views.screens import Screen
from pantrypilot.views.screens.activity import console_context

_FEED_LENGTH = 30
_SHELF = 30


class Exchange(NamedTuple):
    time: datetime
    actor: Actor
    asked: str
    answer: str
    failed: bool = False


@dataclass
class Conversation:
    """What has been asked on this page since it was opened."""

    #: Newest first.
    feed: list[Exchange] = field(default_factory=list)
    request: SearchGifts | None = None
    asked_by: Actor = "human"
    #: The gift whose details are showing, and who opened it.
    opened: tuple[str, Actor] | None = None


class Card(NamedTuple):
    gift: Gift
    price: int | None
    why: str = ""


def _conversation(page: Page) -> Conversation:
    conversation: Conversation = page.scratch.setdefault("gifts", Conversation())
    return conversation


def follow(page: Page, name: str, arguments: Any, actor: Actor, reply: Reply) -> None:
    """Hears every call, so that the page shows what an agent is doing as it does it."""
    talk, result, kitchen = _conversation(page), reply.result, page.kitchen
    if "error" in result:
        if actor == "human":
            return
        asked, answer = f"Called {name}", result["error"]
    elif name == "search-gifts":
        talk.request = SearchGifts.model_validate(arguments)
        talk.asked_by, talk.opened = actor, None
        page.route = Route.of(page.route.link(offset=None))
        asked = _asked(kitchen, talk.request)
        names = listed([gift["name"] for gift in result["gifts"][:3]])
        found = f"Found {counted(result['total'], 'gift')}, led by {names}."
        answer = found if names else result.get("suggestion", "There are no more.")
    elif name == "get-gift-details":
        talk.opened = result["id"], actor
        if actor == "human":
            return
        asked, answer = f"Looked at {result['name']}", ""
    elif reply.summary:
        asked = reply.summary
        answer = "Waiting for you to confirm." if name == "reserve-gift" else ""
    else:
        return
    exchange = Exchange(page.session.store.clock(), actor, asked, answer, "error" in result)
    talk.feed = [exchange, *talk.feed][:_FEED_LENGTH]


def _asked(kitchen: Kitchen, request: SearchGifts) -> str:
    whom = f" for {request.relationship}" if request.relationship else ""
    wishes = [listed(list(request.interests)), *request.diet.labels]
    return f"Searched{whom}: {', '.join(wishes)}, up to {kitchen.money(request.budget_max * 100)}"


def gifts(page: Page) -> Screen:
    kitchen, talk = page.kitchen, _conversation(page)
    cards, advice = _cards(kitchen, talk.request)
    shown = paging(cards, validated("the shelf", Paged, page.route.picked("offset")), _SHELF)
    cards = list(shown.entries)
    opened = kitchen.catalog.gifts[talk.opened[0]] if talk.opened else None
    own = [card for card in cards if card.gift is opened]
    if opened and (not own or talk.opened == (opened.id, "agent")):
        # A person knows where they tapped. What an agent opens must come to them.
        first = own or [Card(opened, price_of(opened.parts, kitchen.foods))]
        cards = first + [card for card in cards if card.gift is not opened]
    chosen = kitchen.home.presents.records()
    context = {
        **console_context(page),
        "talk": talk,
        "cards": cards,
        "shown": shown,
        "advice": advice,
        "opened": opened and details(kitchen, opened),
        "opinion": kitchen.home.gift_opinions.get(opened.id if opened else "", Opinion()),
        "held": {present.gift_id for present in presents.holds(kitchen)},
        "reserved": [_reserved(page, p) for p in chosen if _still_shown(kitchen, p)],
        "interests": common_interests(kitchen, 3),
        "relationships": RELATIONSHIPS,
        "gift_icon": gift_icon,
    }
    return Screen("gifts", "Gifts", "gifts", context)


def _cards(kitchen: Kitchen, request: SearchGifts | None) -> tuple[list[Card], str]:
    if request is None:
        every = kitchen.catalog.gifts.values()
        return [Card(gift, price_of(gift.parts, kitchen.foods)) for gift in every], ""
    try:
        matches, advice = request.found(kitchen)
    except Refusal as refusal:
        return [], str(refusal)
    return [Card(*match) for match in matches], advice


def _still_shown(kitchen: Kitchen, present: Present) -> bool:
    """A lapsed hold stays for a day, so that whoever comes back can see what became of it."""
    return present.status != "held" or present.held_until > (kitchen.now - DAY).timestamp()


def _reserved(page: Page, present: Present) -> dict[str, Any]:
    kitchen = page.kitchen
    gift = kitchen.catalog.gifts.get(present.gift_id)
    lapsed = present.status == "held" and not is_held(kitchen, present)
    seconds = max(0, present.held_until - int(page.session.store.clock().timestamp()))
    return {
        "present": present,
        "state": "lapsed" if lapsed else present.status,
        "shape": gift_icon(gift.interests[0] if gift else ""),
        "left": f"{seconds // 60}:{seconds % 60:02}",
        "tool": form_tool(present),
        "soonest": kitchen.today + (gift.lead_days if gift else 0) * DAY,
        "cost": presents.left_to_buy(kitchen, present),
        "lines": presents.lines_for(kitchen, present),
        "week": gift_week(kitchen, present),
    }


def confirm(page: Page, arguments: dict[str, Any]) -> Effects:
    """Only a form's submission leads here. An agent that filled the form in is sent the reply."""
    result = page.run("confirm-gift", arguments, "human").result
    return {"reply": result, "failed": "error" in result}


def close_gift(page: Page, arguments: dict[str, Any]) -> Effects:
    _conversation(page).opened = None
    return {}


def all_gifts(page: Page, arguments: dict[str, Any]) -> Effects:
    _conversation(page).request = None
    return close_gift(page, arguments)
