"""A week that has come from another device, and what it would do here."""

from typing import Any

from pantrypilot.app.actions.hand_over import TakeHandOver
from pantrypilot.app.explain import validated
from pantrypilot.app.hand_over.contents import hand_over_in
from pantrypilot.app.hand_over.making import this_device
from pantrypilot.app.hand_over.taking import differing_lines, settings_from, take
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.meals import flagged
from pantrypilot.formats.link import ROUTE, link_in
from pantrypilot.views import arrival_wording as wording
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.route import link
from pantrypilot.views.screens import Screen


def paste_link(page: Page, arguments: dict[str, Any]) -> Effects:
    # It would cover the preview's buttons.
    page.toast = None
    return {"goto": link_in(arguments.get("text", ""))}


def arrival(page: Page) -> Screen:
    """The link is the route, so the preview survives a reload."""
    return Screen("arrival", "From another device", "shopping", _remembered(page))


def _remembered(page: Page) -> dict[str, Any]:
    """Every repaint asks for the preview, and a merge is slow enough to feel."""
    given = page.drafts.get("arrival", {}) | {"link": f"#/{ROUTE}/{page.route.subject}"}
    asked = (given, page.session.store.root.revision, page.kitchen.today)
    if page.scratch.get("arrival", (None,))[0] != asked:
        try:
            context = _preview(page, validated("take-hand-over", TakeHandOver, given))
        except Refusal as refusal:
            context = {"problem": str(refusal)}
        page.scratch["arrival"] = asked, context
    found: dict[str, Any] = page.scratch["arrival"][1]
    return found


def _preview(page: Page, args: TakeHandOver) -> dict[str, Any]:
    kitchen, device = page.kitchen, this_device(page.session.store)
    incoming = hand_over_in(args.link)
    taken = take(kitchen, incoming, device, args.choices())
    after, theirs = taken.kitchen, settings_from(kitchen, incoming)
    meals = [edit.new for edit in taken.edits if edit.key.kind == "plan" and edit.new]
    entries = [wording.described(after, record) for record in taken.alike_entries.values()]
    return {
        "problem": "",
        "args": args,
        "incoming": incoming,
        "taken": taken,
        "then": link("shopping", week=after.anchor(incoming.week)),
        "groups": wording.grouped(after, taken.edits),
        "described": lambda record: wording.described(after, record),
        "repeated": list(map(wording.double_text, taken.repeated)),
        "alike": [*map(wording.double_text, taken.alike), *entries],
        "overlaps": wording.overlapping_orders(after, taken.repeated + taken.alike),
        "stricter": [x for x in after.home.diet.labels if x not in kitchen.home.diet.labels],
        "flagged": [(meal, problems) for meal, problems in flagged(after) if meal in meals],
        "overridden": [meal for meal in meals if meal.accepted and meal.status == "planned"],
        "settings": wording.other_settings(kitchen.settings, kitchen.changed(settings=theirs)),
        "takes_settings": after.settings == theirs,
        "differing": differing_lines(after, incoming, device),
    }
