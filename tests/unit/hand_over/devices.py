"""Two households that pass links between them, through the page's own controls."""

import json

from pantrypilot.app import lookup
from pantrypilot.app.hand_over.making import make_links
from pantrypilot.domain.meals import flagged
from pantrypilot.domain.pantry import to_freeze
from pantrypilot.formats.link import read_link, write_link
from pantrypilot.views.page import Page, Surroundings
from pantrypilot.views.templates import environment

ADDRESS = "https://example.test/kitchen/"
_TEMPLATES = environment()


def page_of(home):
    return Page(home.session, _TEMPLATES, "main", Surroundings(ADDRESS))


def links(home, name="Laptop", week="this"):
    kitchen = home.kitchen
    return make_links(home.session.store, kitchen, lookup.week(kitchen, week), name, ADDRESS)


def take(home, link, **choices):
    home.press("take-hand-over", link=link, **choices)


def hand(sender, receiver, name="Laptop", week="this", **choices):
    link = links(sender, name, week).whole
    take(receiver, link, **choices)
    return link


def preview(home, link):
    page = page_of(home)
    page.visit(link[link.index("#") :])
    return page.render()


def shown(home, week="this"):
    """A week's meals, list, budget and warnings."""
    kitchen, meals = home.kitchen, home.call("get-meal-plan", week=week)["meals"]
    days = {meal["date"] for meal in meals}
    return {
        "meals": [
            [meal.get(field) for field in ("date", "name", "servings", "status")] for meal in meals
        ],
        "list": home.call("get-shopping-list", week=week, limit=500),
        "spent": home.call("get-budget-status", week=week)["spent"],
        "over": home.call("get-budget-status", week=week)["overBudget"],
        "diet": [
            (m.name, problems) for m, problems in flagged(kitchen) if str(m.slot.date) in days
        ],
        "freeze": [(x.food, m.name) for x, m in to_freeze(kitchen) if str(m.slot.date) in days],
    }


def records(home):
    """Everything but the note of what was handed over."""
    tables = home.kitchen.home.tables()
    return {name: dict(table) for name, table in tables.items() if name != "marks"}


def tick(home, *names, checked=True, week="this"):
    for name in names or home.lines(week):
        home.press("toggle-shopping-item", name=name, checked=checked, week=week)


def contents(link):
    return json.loads(read_link(link))


def forged(parsed):
    return write_link(ADDRESS, json.dumps(parsed).encode())
