"""The little of HTML that importing needs.

`html.parser` takes quadratic time on unclosed tags in some of the Pythons that we run on.
"""

import html
import re
from collections.abc import Iterator

_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(script|style|svg|nav|footer|template|noscript|button)\b([^<>]*+)>(.*?)(?:</\1\s*+>|\Z)",
    re.I | re.S,
)
_SCRIPT = re.compile(r"<script\b([^<>]*+)>(.*?)(?:</script\s*+>|\Z)", re.I | re.S)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9:-]*+)(?:[\s/][^<>]*+)?>", re.I)
_BLOCKS = {"br", "p", "div", "li", "ul", "ol", "tr", "section", "article", "dt", "title"}
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
# Without its semicolon, the "&not" of "salt&nothing else" would be read as a sign.
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});", re.I)


def linked_data(page: str) -> Iterator[str]:
    """The JSON of each JSON-LD script, less any comment or CDATA wrapping."""
    for script in _SCRIPT.finditer(page):
        if "ld+json" in _decoded(script[1]).lower():
            text = script[2].replace("<![CDATA[", "").replace("]]>", "")
            start = re.search(r"[{\[]", text)
            end = max(text.rfind("}"), text.rfind("]")) + 1
            yield text[start.start() : end] if start else ""


def plain(fragment: str) -> str:
    """A piece of HTML as text, with a line for each paragraph. Sites often escape it twice."""
    text = _HIDDEN.sub("", _decoded(fragment))
    return _TAG.sub(lambda tag: "\n" if tag[2].lower() in _BLOCKS else "", text)


def as_markdown(page: str) -> str:
    """What a page shows from its main heading on, with headings and list items marked."""
    shown = " ".join(_HIDDEN.sub("", page).split())
    start = re.search(r"<h1\b", shown, re.I)
    text = _TAG.sub(_mark, shown[start.start() if start else 0 :])
    # A list item often opens with a paragraph, which would part the text from its mark.
    return _decoded(re.sub(r"\0\s*+", " ", text))


def _mark(tag: re.Match[str]) -> str:
    closing, name = tag[1], tag[2].lower()
    if name == "li" or name in _HEADINGS:
        return "\n\n" if closing else f"\n\n{_HEADINGS.get(name, '-')}\0"
    return "\n" if name in _BLOCKS else " " if name == "td" else ""


def _decoded(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(re.sub("(amp;)+(?=.)", "", entity[0])), text)
