"""Ways out: the list as text and CSV, the plan as a calendar, and recipes as schema.org JSON."""

import re
from itertools import groupby
from typing import Any

from pantrypilot.app import lookup
from pantrypilot.domain.amounts import need_text
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.shopping import shopping_list
from pantrypilot.formats.calendar import write_calendar
from pantrypilot.formats.schema_org import write_recipes
from pantrypilot.formats.spreadsheet import verbatim, write_csv
from pantrypilot.views.labels import pack_label
from pantrypilot.views.page import Effects, Page
from pantrypilot.views.screens.data import download
from pantrypilot.views.screens.shopping import describe


def copy_list(page: Page, arguments: dict[str, Any]) -> Effects:
    text = _list_text(page.kitchen, arguments.get("week"))
    page.say("Copied the list")
    return {"copy": text}


def share_list(page: Page, arguments: dict[str, Any]) -> Effects:
    return {"share": _list_text(page.kitchen, arguments.get("week"))}


def _list_text(kitchen: Kitchen, week: str | None) -> str:
    listed = shopping_list(kitchen, lookup.week(kitchen, week))
    rows = [f"Shopping for {listed.week}"]
    wanted = (line for line in listed.lines if not line.skipped)
    for aisle, lines in groupby(wanted, lambda line: line.aisle):
        rows += ["", aisle.title()]
        for line in lines:
            more = f"{line.open_packs} more" if line.cart and line.open_packs else ""
            details = " · ".join(filter(None, [more, describe(kitchen, line)]))
            rows.append(f"{'☑' if line.checked else '☐'} {line.name}{details and ': '}{details}")
    return "\n".join(rows) + "\n"


def download_list(page: Page, arguments: dict[str, Any]) -> Effects:
    kitchen = page.kitchen
    week = lookup.week(kitchen, arguments.get("week"))
    heading = ("Aisle", "Item", "Packs", "Pack", "Need", f"Cost ({kitchen.settings.currency})")
    rows = [
        (
            line.aisle,
            verbatim(line.name),
            max(line.packs, line.in_cart),
            pack_label(kitchen, line.food) if line.food else "",
            _not_a_date(need_text(line, kitchen.settings.units)),
            "" if line.price is None else f"{line.cost / 100:.2f}",
            "skipped" if line.skipped else "ticked" if line.checked else "open",
        )
        for line in shopping_list(kitchen, week).lines
    ]
    text = write_csv([(*heading, "Status"), *rows])
    return download(page, f"shopping-{week.first}.csv", "text/csv", text)


def _not_a_date(need: str) -> str:
    """A spreadsheet takes a bare "1/2" for a day of the year."""
    return f"{need} whole" if "/" in need and not any(map(str.isalpha, need)) else need


def download_calendar(page: Page, arguments: dict[str, Any]) -> Effects:
    kitchen = page.kitchen
    week = lookup.week(kitchen, arguments.get("week"))
    if not (meals := kitchen.meals(week.first, week.last)):
        raise Refusal(f"Nothing is planned for {week}; plan some meals first.")
    text = write_calendar(meals, kitchen.now)
    return download(page, f"meals-{week.first}.ics", "text/calendar", text)


def download_recipes(page: Page, arguments: dict[str, Any]) -> Effects:
    """One recipe if it is named, and otherwise all of the household's own."""
    kitchen, name = page.kitchen, "recipes"
    if "recipe" in arguments:
        texts = [kitchen.text(lookup.recipe(kitchen, arguments["recipe"]))]
        name = "-".join(re.findall(r"\w+", texts[0].name.lower()))[:60] or "recipe"
    elif not (texts := sorted(kitchen.home.texts.records(), key=lambda text: text.name)):
        raise Refusal("You have no recipes of your own yet; write or import one first.")
    return download(page, f"{name}.json", "application/ld+json", write_recipes(texts))
