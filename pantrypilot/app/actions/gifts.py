"""The gift page's three tools, and the decisions that are left to a person."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from pantrypilot.app import lookup
from pantrypilot.app.action import Change, Result, reads, writes
from pantrypilot.app.arguments import (
    COMMAS,
    DISTINCT,
    NUMERIC,
    Arguments,
    Day,
    Name,
    Names,
    Number,
    Paged,
    TextLine,
)
from pantrypilot.app.explain import did_you_mean, quoted
from pantrypilot.app.results import major, paged, week_result, when
from pantrypilot.domain import limits, presents
from pantrypilot.domain.dates import DAY, long_date
from pantrypilot.domain.diet import Diet
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.gift import Gift, Review, contents_of, packs_for, price_of
from pantrypilot.domain.gift_search import Found, Match, Wish, find_gifts
from pantrypilot.domain.household import Opinion, Part, Present
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.shopping import gift_week
from pantrypilot.domain.stock import gift_claims
from pantrypilot.domain.words import phrase


class SearchGifts(Paged):
    interests: Annotated[tuple[Name, ...], Field(min_length=1, max_length=20), COMMAS, DISTINCT] = (
        Field(
            description='What the recipient loves, in your own words: ["gardening", "spicy food"].'
        )
    )
    budget_max: Number = Field(description="The most that the gift may cost.")
    relationship: TextLine = Field("", description='Who it is for: "dad", "colleague", "host".')
    tags: Names = Field(
        (),
        description="The recipient's diet. Of vegetarian, vegan, glutenFree, dairyFree, nutFree.",
    )
    avoid: Names = Field((), description='What it must not contain: "sesame", "egg", "garlic".')

    @property
    def diet(self) -> Diet:
        tags = lookup.diet_tags(self.tags, "name it in avoid")
        return Diet().tightened(tags, self.avoid)

    def found(self, kitchen: Kitchen) -> Found:
        for term in self.avoid:
            lookup.avoidable(kitchen, term)
        # Down, not to the nearest cent: a budget is never exceeded.
        budget = int(Decimal(str(self.budget_max)) * 100)
        return find_gifts(kitchen, Wish(self.interests, budget, self.relationship, self.diet))


@reads(page="gifts")
def search_gifts(kitchen: Kitchen, args: SearchGifts) -> Result:
    """Finds gifts to make or put together, best match first, and shows them to the person. None
    costs more than budgetMax. When nothing fits, `suggestion` says what would. Start here, then
    use get-gift-details on the likely ones and reserve-gift on the best."""

    def shape(match: Match) -> Result:
        gift, price, why = match
        return {"id": gift.id, "name": gift.name, "price": major(price), "why": why}

    matches, advice = args.found(kitchen)
    return paged("gifts", matches, shape, args, when(suggestion=advice))


class OfGift(Arguments):
    gift_id: Name = Field(description="A gift's id, or its exact name.")

    def gift(self, kitchen: Kitchen) -> Gift:
        return _gift_called(kitchen, self.gift_id)


def _gift_called(kitchen: Kitchen, text: str) -> Gift:
    gifts, wanted = kitchen.catalog.gifts, phrase(text)
    named = (gift for gift in gifts.values() if wanted in (phrase(gift.id), phrase(gift.name)))
    if gift := gifts.get(text) or next(named, None):
        return gift
    names = (gift.name for gift in gifts.values())
    hint = did_you_mean(text.replace("-", " "), names, "search the gifts")
    raise Refusal(f"No gift is called {quoted(text)}; {hint}")


@reads(page="gifts")
def get_gift_details(kitchen: Kitchen, args: OfGift) -> Result:
    """Gives all that is known of one gift, and opens it for the person: contents, price in whole
    packs, allergens, instructions, days until it is ready, how long it keeps, and reviews. Facts
    named in `notKnown` are missing from the catalogue: say so rather than guess."""
    return details(kitchen, args.gift(kitchen))


def details(kitchen: Kitchen, gift: Gift) -> Result:
    contains, unverified = contents_of(gift, kitchen.foods)
    held = presents.hold_on(kitchen, gift)
    facts = {
        "price": major(price_of(gift.parts, kitchen.foods)),
        "instructions": list(gift.instructions),
        "readyInDays": gift.ready_in_days,
        "keepsForDays": gift.keeps_days,
        "storage": gift.storage,
        "shippingDays": gift.shipping_days,
        "specifications": dict(gift.specifications),
        "reviews": [review._asdict() for review in _reviews(kitchen, gift)],
    }
    return {
        "id": gift.id,
        "name": gift.name,
        **when(summary=gift.summary),
        "interests": list(gift.interests),
        "suits": list(gift.suits),
        "contents": [_part_result(kitchen, part) for part in gift.parts],
        "contains": contains,
        **when(unverified=unverified),
        **facts,
        "heldUntil": held and _held_until(held),
        "notKnown": [name for name, fact in facts.items() if fact in (None, [], {})],
    }


def _part_result(kitchen: Kitchen, part: Part) -> Result:
    food = kitchen.foods[part.food]
    return {
        "name": food.name,
        "amount": kitchen.said(part.quantity),
        "packs": packs_for(food, part.quantity),
        "cost": major(price_of([part], kitchen.foods)),
    }


def _reviews(kitchen: Kitchen, gift: Gift) -> list[Review]:
    own = kitchen.home.gift_opinions.get(gift.id)
    return [*([Review("This household", own.rating, own.note)] if own else []), *gift.reviews]


def _held_until(present: Present) -> str:
    return datetime.fromtimestamp(present.held_until).astimezone().isoformat()


def form_tool(present: Present) -> str:
    """The name of the declarative tool that is a hold's confirmation form."""
    return f"confirm-gift-{present.gift_id}"


def _for(present: Present) -> str:
    return f"{present.name} for {present.recipient}" if present.recipient else present.name


class ReserveGift(OfGift):
    recipient: Name | None = Field(None, description='Who it is for: "Dad".')


@writes(page="gifts")
def reserve_gift(kitchen: Kitchen, args: ReserveGift) -> Change:
    """Holds a gift for 15 minutes while the person decides, and sets aside the pantry stock it
    needs. Calling again renews the same hold. Nothing is bought, and you cannot confirm: ask the
    person to, in the Reserved panel. You may fill in its date and message for them through the
    form named in `confirmForm`."""
    gift = args.gift(kitchen)
    after, present = presents.hold(kitchen, gift, args.recipient)
    result = {
        "id": gift.id,
        "name": gift.name,
        **when(recipient=present.recipient),
        "heldUntil": _held_until(present),
        "price": major(price_of(gift.parts, kitchen.foods)),
        "fromPantry": [c.need.use.name for c in gift_claims(after)[present.id] if c.taken],
        "earliestDate": str(kitchen.today + gift.lead_days * DAY),
        "confirmForm": form_tool(present),
    }
    return Change(after, f"Held {_for(present)}", result)


class OfPresent(Arguments):
    present_id: Name

    def present(self, kitchen: Kitchen) -> Present:
        if present := kitchen.home.presents.get(self.present_id):
            return present
        raise Refusal("That gift is no longer reserved; hold it again.")


class ConfirmGift(OfPresent):
    date: Day
    recipient: TextLine = ""
    message: Annotated[str, Field(max_length=limits.LINE_CHARS)] = ""


@writes(page=None)
def confirm_gift(kitchen: Kitchen, args: ConfirmGift) -> Change:
    """Turns a hold into a decision. What the pantry lacks for it joins the shopping list."""
    present = replace(args.present(kitchen), **args.given("recipient", "message"))
    gift, day = _gift_called(kitchen, present.gift_id), lookup.day(kitchen, args.date)
    after = presents.confirm(kitchen, present, gift, day)
    present = after.home.presents[present.id]
    result = {
        "confirmed": gift.name,
        "date": str(day),
        "toBuy": [line.name for line in presents.lines_for(after, present)],
        **week_result(gift_week(after, present)),
    }
    return Change(after, f"Confirmed {_for(present)}, to give on {long_date(day)}", result)


@writes(page=None)
def drop_gift(kitchen: Kitchen, args: OfPresent) -> Change:
    """Releases a hold, cancels a confirmed gift, or clears away one that was made."""
    present = args.present(kitchen)
    verb = {"held": "Released", "confirmed": "Cancelled", "made": "Cleared away"}[present.status]
    return Change(presents.drop(kitchen, present), f"{verb} {_for(present)}", {})


@writes(page=None)
def make_gift(kitchen: Kitchen, args: OfPresent) -> Change:
    """Marks a confirmed gift as made, which takes its contents from the pantry."""
    present = args.present(kitchen)
    return Change(presents.make(kitchen, present), f"Made {_for(present)}", {})


class RateGift(OfGift):
    rating: Annotated[int, Field(ge=1, le=5), NUMERIC] | None = None
    note: TextLine | None = None


@writes(page=None)
def rate_gift(kitchen: Kitchen, args: RateGift) -> Change:
    """Keeps the household's own review of a gift. No tool can write one."""
    gift, opinions = args.gift(kitchen), kitchen.home.gift_opinions
    opinion = replace(opinions.get(gift.id, Opinion()), **args.given("rating", "note"))
    kept = {} if opinion == Opinion() else {gift.id: opinion}
    did = f"Rated {gift.name} {args.rating} out of 5" if args.rating else f"Noted {gift.name}"
    return Change(kitchen.changed(gift_opinions=opinions.edit(kept, drop=[gift.id])), did, {})
