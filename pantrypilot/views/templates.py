"""The Jinja environment. Everything is escaped: no template marks a user's text as safe."""

import json
import zlib
from datetime import date
from functools import lru_cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from pantrypilot.domain import dates, words
from pantrypilot.domain.diet import RESTRICTIONS
from pantrypilot.domain.food import AISLES
from pantrypilot.domain.recipe import MEALTIMES
from pantrypilot.views.icons import AISLE_ICONS, ICONS, dish_icon
from pantrypilot.views.labels import came_from
from pantrypilot.views.route import link

_to_json = json.JSONEncoder(default=str).encode


def environment(loader: BaseLoader | None = None) -> Environment:
    """The browser passes a loader of the templates that the build compiled."""
    env = Environment(
        loader=loader or FileSystemLoader(Path(__file__).with_name("html")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.globals.update(
        AISLES=AISLES,
        AISLE_ICONS=AISLE_ICONS,
        MEALTIMES=MEALTIMES,
        RESTRICTIONS=RESTRICTIONS,
        UNITS=(("asWritten", "As written"), ("metric", "Metric"), ("us", "US")),
        WEEKDAYS=dates.WEEKDAYS,
        came_from=came_from,
        counted=words.counted,
        dish_icon=dish_icon,
        does=does,
        from_iso=date.fromisoformat,
        icon=icon,
        link=link,
        listed=words.listed,
        long_date=dates.long_date,
        short_date=dates.short_date,
        spoken=dates.spoken,
        weekday=dates.weekday,
        zip=zip,
    )
    env.filters.update(sentence=sentence, ident=ident, plain=plain)
    return env


def compile_to(folder: Path) -> None:
    environment().compile_templates(folder, zip=None, ignore_errors=False)


@lru_cache
def icon(name: str) -> Markup:
    if name not in ICONS:
        raise LookupError(f"Add {name!r} to views/icons.py, or the build will leave it out.")
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"></use></svg>').format(
        name
    )


def does(action: str, /, **arguments: object) -> Markup:
    """The attributes that make a button, a checkbox or a form run an action."""
    given = _to_json({name: value for name, value in arguments.items() if value is not None})
    return Markup(f'data-do="{escape(action)}" data-args="{escape(given)}"')


def ident(text: object) -> str:
    """Any text as part of an element's id. Ids are how typing and focus survive a repaint."""
    return f"{zlib.crc32(str(text).encode(errors='replace')):x}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def plain(number: float | None, per: int = 1) -> str:
    """A number as it is typed in a field. Money is `per` 100."""
    if number is None:
        return ""
    return f"{number / per:.2f}".removesuffix(".00") if per == 100 else f"{number:.10g}"
