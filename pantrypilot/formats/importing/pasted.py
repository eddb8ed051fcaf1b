"""A recipe as people type or copy it: a title, perhaps a story, the ingredients, then the steps."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing.details import LABEL, described, front_matter
from pantrypilot.formats.importing.draft import Draft, Skipped, heading
from pantrypilot.formats.importing.typed_lines import Line, typed_lines

_MOST_LINES = 20_000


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
# "Preparation: 10 min" is a time, and no heading.
_RUN_IN = re.compile(
    rf"^({_INGREDIENT_WORDS}|(?:{_METHOD_WORDS})(?!: *+\d+ ?[-–mh])): *+(.+)", re.I | re.M
)
_DETAIL = re.compile(rf"\W{{0,6}}(?:{LABEL})(?: ?: ?| (?=(?:about )?\d))(?=\S)", re.I)
_BETWEEN_DETAILS = re.compile(r" [|·•] |[,;] (?=[A-Za-z ]{4,16}:)")
# What a recipe card's buttons leave behind in copied text.
_BUTTON = re.compile(
    r"(?:[\d/.½]{1,3}x ?)+|(?:us customary|metric|[ /-])+|(?:print|pin|save|jump to)(?: recipe)?"
    r"|cook mode.*|prevent your screen from going dark|advertisement",
    re.I,
)
_GROUP = re.compile(
    r"for the [\w ]+|to (?:serve|finish)|[\w ]+ ingredients|filling|toppings?|garnish|marinade",
    re.I,
)
_SERVINGS = re.compile(r"\(?(?:for )?\d+(?: ?[-–] ?\d+)? (?:servings?|portions?|people)\)?", re.I)
_LINK = re.compile(r"https?://\S+")


def read_pasted(
    document: str, name: str, *, is_page: bool = False
) -> Iterator[WrittenRecipe | Skipped]:
    """On a whole web page, only what stands under the recipe's own headings is trusted."""
    details, body = front_matter(document)
    body = _RUN_IN.sub(_on_own_lines, re.sub(r"\n\s*\n", "\n\n", body))
    if len(body.splitlines()) > _MOST_LINES:
        raise Refusal(f"The text has over {_MOST_LINES:,} lines; paste fewer recipes at a time.")
    lines = [line for line in typed_lines(body) if not _BUTTON.fullmatch(line.text)]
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
        # Some cooks put the method first.
        method = _find(_METHOD, lines)
        if method is not None and _find(_METHOD, lines[start:]) is None:
            start = method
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
        found = _details_in(line.text) if line.style != "number" else {}
        if found and not _is_step(line, found, in_steps):
            details = found | details
        else:
            rest.append(line)
            in_steps = in_steps or line.is_instruction or bool(_METHOD.fullmatch(line.text))
    return details, rest


def _is_step(line: Line, details: dict[str, str], in_steps: bool) -> bool:
    """Tells "Bake 20 minutes" and "Prep: chop the leeks" from "Bake: 20 minutes"."""
    is_long = any(len(value.split()) > 6 for value in details.values())
    if times := [details[key] for key in ("prep", "cook") if key in details]:
        is_labelled = re.search("(?i)time" if in_steps else "(?i):|time|prep", line.text)
        return not is_labelled or (in_steps and is_long) or not re.search(r"[\d½]", times[0])
    return in_steps and is_long


def _details_in(text: str) -> dict[str, str]:
    if _LINK.fullmatch(text):
        return {"source": text}
    if _SERVINGS.fullmatch(text):
        return {"servings": text}
    labels = [_DETAIL.match(part) for part in _BETWEEN_DETAILS.split(text)]
    if not labels[0]:
        return {}
    return {label.lastgroup or "": label.string[label.end() :] for label in labels if label}


def _find(section: re.Pattern[str], lines: list[Line]) -> int | None:
    return next((at for at, line in enumerate(lines) if section.fullmatch(line.text)), None)


def _split_headed(lines: list[Line], is_page: bool) -> tuple[list[Line], list[Line]]:
    """The ingredients and the steps, from lines that start at the heading of either."""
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
    steps = lines[end:] if method is None else lines[method + 1 :]
    # Any few short lines could pass for a list, so it takes amounts of something, or cooking.
    has_amounts = any(line.has_amount and re.search(r"[^\W\d]", line.text) for line in listed)
    is_cooked = len(listed) > 1 and (method or any(step.is_instruction for step in steps))
    return (listed, steps or lines[:start]) if has_amounts or is_cooked else ([], [])


def _likeliest_list(lines: list[Line], *, from_top: bool = False) -> tuple[int, int]:
    """The run of lines that reads most like ingredients, favouring one with clear edges."""
    edges = _edges(lines)
    best, span = 0.0, (0, 0)
    score, start = edges[0], 0
    for at, line in enumerate(lines):
        if not from_top and edges[at] > score:
            score, start = edges[at], at
        score += _weight(line)
        if score + edges[at + 1] > max(best, edges[start] + edges[at + 1]) and not line.is_heading:
            best, span = score + edges[at + 1], (start, at + 1)
    return span


def _edges(lines: list[Line]) -> list[float]:
    """What a list gains by starting or ending before each line, and after the last."""
    breaks = [
        not above.is_heading and (line.after_gap or line.style != above.style)
        for above, line in pairwise(lines)
    ]
    # A text with few breaks means something by each of them.
    gain = 0 if not any(breaks) else 6 if sum(breaks) * 3 <= len(lines) else 2
    return [gain + 1, *(gain * is_break for is_break in breaks), gain]


def _weight(line: Line) -> float:
    if line.is_heading:
        return 0.1
    return line.likeness + {"bullet": 2, "number": -2}.get(line.style, 0)


def _ingredients(lines: list[Line]) -> tuple[list[str], list[str]]:
    """The list's lines, and the remarks among them, which are kept after the steps.

    A doubtful line stays in the list, where the diet check will see it.
    """
    ingredients: list[str] = []
    remarks: list[str] = []
    is_marked = sum(line.is_item for line in lines) * 2 >= len(lines)
    is_spaced_out = all(line.after_gap for line in lines[1:])
    for at, line in enumerate(lines):
        below = lines[at + 1 : at + 3]
        is_alone = line.after_gap and not is_spaced_out and (not below or below[0].after_gap)
        if line.is_item or (line.has_amount and line.likeness > 0 and not line.level):
            ingredients.append(line.text)
        elif line.is_heading or _names_a_group(line, below, is_alone, at == 0):
            ingredients.append(heading(line.text))
        elif line.likeness < 0 and (is_alone or (is_marked and (line.after_gap or not at))):
            remarks.append(line.text)
        else:
            ingredients.append(line.text)
    return ingredients, remarks


def _names_a_group(line: Line, below: list[Line], is_alone: bool, is_first: bool) -> bool:
    if not below or len(line.text.split()) > 6 or ":" in line.text:
        return False
    opens_block = is_alone and len(below) == 2 and not below[1].after_gap
    opens_items = below[0].is_item and (line.after_gap or is_first)
    return bool(_GROUP.fullmatch(line.text)) or (line.likeness > 0 and (opens_block or opens_items))


def _steps(lines: list[Line]) -> list[str]:
    return [heading(line.text) if line.style == "heading" else line.text for line in lines]
