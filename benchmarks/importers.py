"""Scores the importers on public test files: python -m benchmarks.importers [--misses]

`--misses` lists what went wrong, except in the held-out half of the pasted recipes.
"""

import json
import re
import sys
from fractions import Fraction
from pathlib import Path

import yaml

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import cooklang, read_file, read_text

DATA = Path(__file__).parents[2] / "shared" / "data"
EXPORTS = {"mealie": 3, "nextcloud": 3, "paprika": 5, "plantoeat": 2, "tandoor": 1}


def recipes_in(entries):
    try:
        return [entry for entry in entries if isinstance(entry, WrittenRecipe)]
    except Refusal:
        return []


def spaced(lines):
    return [" ".join(line.replace("\u200b", "").split()) for line in lines]


def page_results(data):
    """For each page, whether the first recipe's title and ingredient lines are the expected ones.

    Where the expected lines were not taken from the page's JSON-LD, the lines are None.
    """
    for page in sorted((data / "recipe_pages").glob("*.html")):
        expected = json.loads(page.with_suffix(".json").read_bytes())
        found = recipes_in(read_file(page.name, page.read_bytes()))
        title = bool(found) and [found[0].name] == spaced([expected["title"]])
        lines = bool(found) and list(found[0].ingredients) == spaced(expected["ingredients"])
        yield page.stem, title, lines if expected["ingredients_match_jsonld"] else None


def cooklang_results(data):
    cases = yaml.safe_load((data / "cooklang" / "canonical.yaml").read_bytes())["tests"]
    for name, case in cases.items():
        details, steps = cooklang.parse(case["source"])
        found = [[canonical(piece) for piece in step] for step in steps]
        expected = [
            [piece.get("value") or {"units": "", **piece} for piece in step]
            for step in case["result"]["steps"]
        ]
        yield name, (details, found) == (case["result"]["metadata"], expected)


def canonical(piece):
    """A piece of a step in the terms of the conformance cases, which turn amounts to numbers."""
    if isinstance(piece, str):
        return piece
    kinds = {"@": ("ingredient", "some"), "#": ("cookware", 1), "~": ("timer", "")}
    kind, default = kinds[piece.sign]
    quantity = piece.quantity or default
    if re.fullmatch(r"[1-9][\d. /]*", piece.quantity):
        quantity = Fraction(piece.quantity.replace(" ", ""))
    return {"type": kind, "name": piece.name, "quantity": quantity, "units": piece.unit}


def export_results(data):
    for app, count in EXPORTS.items():
        found = recipes_in(read_file("export.zip", (data / f"exports/{app}.zip").read_bytes()))
        yield app, len(found) == count and all(recipe.steps for recipe in found)


def shown(markdown):
    """Markdown as a browser shows it."""
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)", "", markdown)
    text = re.sub(r"\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)", r"\1", text)
    return re.sub(r"(?<!\w)([*_]+)(\S(?:.*?\S)?)\1(?!\w)", r"\2", text)


def copied_page(recipe):
    """The whole page, story and notes included, as a browser copies it: no marks, no wrapping."""
    unwrapped = re.sub(r"(?<=\S) *\n *(?![-*+] |\d+\. |#)(?=\S)", " ", whole_page(recipe))
    return shown(re.sub(r"(?m)^[ \t]*(?:#+|[-*+]|\d+\.) +", "", unwrapped))


def whole_page(recipe):
    return f"# {recipe['title']}\n\n{recipe['markdown']}"


def typed(recipe, *, headings=((), ()), bullet="", number="", gap="\n\n"):
    ingredients = [bullet + shown(line) for line in recipe["ingredients"]]
    steps = [number.format(n) + shown(step) for n, step in enumerate(recipe["steps"], 1)]
    blocks = [[recipe["title"]], [*headings[0], *ingredients], [*headings[1], *steps]]
    return gap.join("\n".join(block) for block in blocks)


RENDERINGS = {
    "the author's Markdown": whole_page,
    "page copied from a browser": copied_page,
    "headings, bullets, numbers, CRLF": lambda recipe: typed(
        recipe, headings=(["INGREDIENTS"], ["METHOD"]), bullet="• ", number="{}) "
    ).replace("\n", "\r\n"),
    "headings only": lambda recipe: typed(
        recipe, headings=(["Ingredients:"], ["Directions:"]), gap="\n"
    ),
    "no headings; bullets, numbers": lambda recipe: typed(recipe, bullet="- ", number="{}. "),
    "no headings; blank lines only": typed,
    "no headings, marks or blank lines": lambda recipe: typed(recipe, gap="\n"),
}


def listed(lines):
    """Ingredient lines without the headings, which the labels mostly leave out."""
    return [line for line in spaced(map(shown, lines)) if not line.endswith(":")]


def letters(lines):
    return "".join(re.findall(r"[^\W\d_]", shown(" ".join(lines))))


def pasted_faults(recipe, render):
    """What differs from the labels: the title, any ingredient line, or a step that is missing."""
    found = recipes_in(read_text(render(recipe)))
    if len(found) != 1:
        return [f"{len(found)} recipes"]
    got, wanted = listed(found[0].ingredients), listed(recipe["ingredients"])
    faults = [f"title {found[0].name}"] * ([found[0].name] != spaced([recipe["title"]]))
    if got != wanted:
        odd = [f"+ {line}" for line in got if line not in wanted]
        faults += odd + [f"- {line}" for line in wanted if line not in got] or ["order"]
    method = letters(found[0].steps)
    return faults + [f"step {step}" for step in recipe["steps"] if letters([step]) not in method]


def pasted_halves(data):
    lines = (data / "public_domain_recipes.jsonl").read_bytes().splitlines()
    recipes = [json.loads(line) for line in lines]
    return recipes[0::2], recipes[1::2]


def share(results):
    results = list(results)
    return f"{sum(results)}/{len(results)} ({sum(results) / len(results):.1%})"


def main():
    if not DATA.is_dir():
        print("Skipped: the reference data is not in ../shared/data")
        return
    pages = list(page_results(DATA))
    print("Page titles:", share(title for _, title, _ in pages))
    print("Page title and lines:", share(t and ok for _, t, ok in pages if ok is not None))
    print("Cooklang:", share(ok for _, ok in cooklang_results(DATA)))
    print("Exports:", share(ok for _, ok in export_results(DATA)))
    tuning, held_out = pasted_halves(DATA)
    misses = [page for page in pages if False in page]
    for name, render in RENDERINGS.items():
        faults = {recipe["slug"]: pasted_faults(recipe, render) for recipe in tuning}
        misses += [(name, slug, found) for slug, found in faults.items() if found]
        print(
            f"Pasted, {name}: tuning {share(not found for found in faults.values())},",
            f"held out {share(not pasted_faults(recipe, render) for recipe in held_out)}",
        )
    if "--misses" in sys.argv:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
