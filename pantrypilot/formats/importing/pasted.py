"""A recipe as people type or copy it: a title, perhaps a story, the ingredients, then the steps."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.details import LABEL, described, front_matter
from pantrypilot.formats.importing.draft import Draft, Skipped, heading
from pantrypilot.formats.importing.typed_lines import Line, typed_lines

MOST_LINES = 20_000


def _section(names: str) -> re.Pattern[str]:
    return re.compile(
        rf"\W{{0,4}}(?:the )?(?:{names})(?: ?\([^()]*\)| for [^:.]{{1,40}})?\W{{0,4}}", re.I
    )


_INGREDIENT_WORDS = (
    "ingredients?(?: list)?|(?:what )?you(?:['’]ll| will)? need|zutaten|ingrédients|ingredientes"
    "|ingredienti|ingrediënten"
)
_METHOD_WORDS = (
    "(?:cooking )?(?:directions?|instructions?)|method|steps|preparation|procedure"
    "|how to make(?: it)?|zubereitung|préparation|preparación|preparazione|bereiding"
)
_INGREDIENTS = _section(_INGREDIENT_WORDS)
_METHOD = _section(_METHOD_WORDS)
_NOT_FOOD = _section("equipment|tools|utensils|nutrition(?: facts| information)?|notes?|tips?")
_RUN_IN = re.compile(rf"^({_INGREDIENT_WORDS}|{_METHOD_WORDS}): *+(?=[^\d\s])(.+)", re.I | re.M)
_DETAIL = re.compile(rf"\W{{0,6}}(?:{LABEL})(?: ?: ?| (?=(?:about )?\d))(?=\S)", re.I)
_BETWEEN_DETAILS = re.compile(r" [|·•] |[,;] (?=[A-Za-z ]{4,16}:)")
# What a recipe card's buttons leave behind in copied text.
_BUTTON = re.compile(
    r"(?:[\d/.½]{1,3}x ?)+|(?:us customary|metric|[ /-])+|(?:print|pin|save|jump to)(?: recipe)?"
    r"|cook mode.*|prevent your screen from going dark|advertisement",
    re.I,
)
_LINK = re.compile(r"https?://\S+")


def read_pasted(
    document: str, name: str, *, is_page: bool = False
) -> Iterator[WrittenRecipe | Skipped]:
    """On a whole web page, only what stands under the recipe's own headings is trusted."""
    details, body = front_matter(document)
    if len(re.findall(r"\S[^\n]*", body)) > MOST_LINES:
        raise Refusal(f"The text has over {MOST_LINES:,} lines; paste fewer recipes at a time.")
    lines = [
        line
        for line in typed_lines(_RUN_IN.sub(_on_own_lines, body))
        if not _BUTTON.fullmatch(line.text)
    ]
    drafts = [_draft(part, name, details, is_page) for part in _recipes(lines)]
    if not any(draft.ingredients for draft in drafts):
        raise Refusal(
            "No ingredient list was found; paste the recipe with one ingredient on each line, "
            'under "Ingredients".'
        )
    yield from (draft.finish() for draft in drafts)


def _on_own_lines(run_in: re.Match[str]) -> str:
    """Unfolds "Ingredients: eggs, milk, flour"."""
    is_list = _INGREDIENTS.fullmatch(run_in[1])
    parts = re.split(r"[,;] (?![^()]{0,80}\))", run_in[2]) if is_list else [run_in[2]]
    return "\n".join([run_in[1], *parts])


def _recipes(lines: list[Line]) -> Iterator[list[Line]]:
    """A new recipe starts at a title between one recipe's steps and the next "Ingredients"."""
    start, title, in_steps = 0, None, False
    for at, line in enumerate(lines):
        if _METHOD.fullmatch(line.text):
            title, in_steps = None, True
        elif _INGREDIENTS.fullmatch(line.text):
            if in_steps and title:
                yield lines[start:title]
                start = title
            title, in_steps = None, False
        elif line.after_gap and _is_title(line) and not (title and lines[title].level == 1):
            title = at
    yield lines[start:]


def _is_title(line: Line) -> bool:
    is_label = line.text.lower().startswith("for ") or line.text.endswith((".", ":", "!"))
    is_other = line.is_item or _DETAIL.match(line.text) or _NOT_FOOD.fullmatch(line.text)
    return line.level == 1 or not (is_label or is_other or len(line.text.split()) > 10)


def _draft(lines: list[Line], name: str, front: dict[str, str], is_page: bool) -> Draft:
    details, lines = _take_details(lines)
    details = front | details
    if lines and "title" not in map(str.lower, details) and _opens_with_title(lines):
        name, lines = lines[0].text.rstrip(":"), lines[1:]
    start = _find(_INGREDIENTS, lines)
    if start is None:
        listed, steps = ([], []) if is_page else _split_unheaded(lines)
    else:
        listed, steps = _split_headed(lines[start:], is_page)
    ingredients, remarks = _ingredients(listed)
    return described(name, ingredients, [*_steps(steps), *remarks], details)


def _opens_with_title(lines: list[Line]) -> bool:
    top = lines[0]
    if _INGREDIENTS.fullmatch(top.text) or top.style == "bullet":
        return False
    # "3 Bean Chili" is a title where it stands apart, and "3 eggs" on top of a list is not.
    stands_apart = len(lines) > 1 and (
        lines[1].after_gap or lines[1].is_item or lines[1].is_heading
    )
    is_titled = top.text.istitle() or (len(lines) > 1 and _INGREDIENTS.fullmatch(lines[1].text))
    return len(top.text.split()) <= 25 and bool(not top.has_amount or stands_apart or is_titled)


def _take_details(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """Parts lines such as "Serves 4 | Prep: 10 min" from the rest."""
    details: dict[str, str] = {}
    rest: list[Line] = []
    in_steps = False
    for line in lines:
        in_steps = in_steps or bool(_METHOD.fullmatch(line.text))
        found = _details_in(line.text) if line.style != "number" else {}
        # Among the steps, "Bake 20 minutes" is a step.
        is_step = found.keys() & {"prep", "cook"} and (
            in_steps or not re.search("(?i):|time|prep", line.text)
        )
        if found and not is_step:
            details = found | details
        else:
            rest.append(line)
    return details, rest


def _details_in(text: str) -> dict[str, str]:
    if _LINK.fullmatch(text):
        return {"source": text}
    labels = [_DETAIL.match(part) for part in _BETWEEN_DETAILS.split(text)]
    if not labels[0]:
        return {}
    return {label.lastgroup or "": label.string[label.end() :] for label in labels if label}


def _find(section: re.Pattern[str], lines: list[Line]) -> int | None:
    return next((at for at, line in enumerate(lines) if section.fullmatch(line.text)), None)


def _split_headed(lines: list[Line], is_page: bool) -> tuple[list[Line], list[Line]]:
    """The ingredients and the steps, from lines that start at an "Ingredients" heading."""
    listed: list[Line] = []
    steps: list[Line] = []
    asides: list[Line] = []
    section, level = listed, 0
    for line in lines:
        if _INGREDIENTS.fullmatch(line.text):
            section = listed
        elif _METHOD.fullmatch(line.text):
            section, level = steps, line.level
        elif is_page and section is steps and 0 < line.level <= level:
            break
        else:
            if section is listed and _NOT_FOOD.fullmatch(line.text):
                section = asides
            elif section is asides and line.is_heading:
                section = listed
            section.append(line)
    if not steps:
        _, end = _likeliest_list(listed, from_top=True)
        listed, steps = listed[:end], listed[end:]
    return listed, steps + asides


def _split_unheaded(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    method = _find(_METHOD, lines)
    start, end = _likeliest_list(lines[:method])
    listed = lines[start : method or end]
    # Any few short lines could pass for a list, so one needs amounts, bullets or a method.
    steps = lines[method + 1 :] if method else lines[end:]
    is_list = any(line.has_amount or line.is_item for line in listed) or (len(listed) > 1 and steps)
    if not listed and method is not None:
        return [], []
    return (listed, steps or lines[:start]) if is_list else ([], [])


def _likeliest_list(lines: list[Line], *, from_top: bool = False) -> tuple[int, int]:
    """The run of lines that reads most like ingredients, favouring one with clear edges."""
    edges = [_EDGE, *(_edge(above, line) for above, line in pairwise(lines)), _EDGE]
    best, span = 0.0, (0, 0)
    score, start = edges[0], 0
    for at, line in enumerate(lines):
        if not from_top and edges[at] > score:
            score, start = edges[at], at
        score += _weight(line)
        if score + edges[at + 1] > max(best, edges[start] + edges[at + 1]) and not line.is_heading:
            best, span = score + edges[at + 1], (start, at + 1)
    return span


_EDGE = 3.0


def _edge(above: Line, line: Line) -> float:
    if above.is_heading:
        return 0
    return _EDGE if line.after_gap or line.style != above.style else 0


def _weight(line: Line) -> float:
    if line.is_heading:
        return 0.1
    return line.likeness + {"bullet": 2, "number": -2}.get(line.style, 0)


def _ingredients(lines: list[Line]) -> tuple[list[str], list[str]]:
    """The list's lines, and the remarks among them, which are kept after the steps."""
    ingredients: list[str] = []
    remarks: list[str] = []
    is_marked = sum(line.is_item for line in lines) * 2 >= len(lines)
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if line.is_item or (line.has_amount and line.likeness > 0 and not line.level):
            ingredients.append(line.text)
        elif line.is_heading or _names_a_group(line, below):
            ingredients.append(heading(line.text))
        elif line.likeness < (0 if is_marked else -3):
            remarks.append(line.text)
        else:
            ingredients.append(line.text)
    return ingredients, remarks


def _names_a_group(line: Line, below: Line | None) -> bool:
    if below is None or len(line.text.split()) > 6:
        return False
    return line.text.lower().startswith("for the ") or (below.is_item and line.likeness > 0)


def _steps(lines: list[Line]) -> list[str]:
    return [heading(line.text) if line.style == "heading" else line.text for line in lines]
