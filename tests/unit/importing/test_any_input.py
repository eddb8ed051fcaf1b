"""Whatever comes in, a reader gives recipes that can be saved, skips them, or refuses."""

import io
import json
import zipfile
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.errors import Refusal
from pantrypilot.formats.importing import Skipped, read_file, read_text

PIECES = [
    *'\n\r\0\ud800 ,:"#*@~{}[]()|½²٣',
    *(
        "\n\n",
        "Ingredients\n",
        "Method\n",
        "- ",
        "1. ",
        "2 eggs",
        "1/0",
        "Serves ",
        "Time: ",
        "---\n",
    ),
    *("@a{1%g}", ">> ", "Title,Ingredients\n", "<html>", "<h1>", "<li>", "&#xd800;", "&#9999999;"),
    '<script type="application/ld+json">',
]
KEYS = [
    *("@type", "name", "slug", "text", "steps", "ingredients", "recipeIngredient", "recipeYield"),
    *("recipe_ingredient", "recipeInstructions", "itemListElement", "totalTime", "servings"),
    *("amount", "quantity", "food", "unit", "note", "url"),
]

texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.just("Recipe"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


def assert_sound(entries):
    with suppress(Refusal):
        for entry in entries:
            if isinstance(entry, Skipped):
                assert entry.reason.endswith(".")
                continue
            assert entry.ingredients
            for text in (entry.name, *entry.ingredients, *entry.steps, *entry.tags):
                assert text.encode().decode().strip().splitlines() == [text]


@given(texts)
def test_any_text_is_read_or_refused(text):
    assert_sound(read_text(text))


@given(st.dictionaries(st.sampled_from(KEYS), values, min_size=2, max_size=6))
def test_any_json_is_read_or_refused(record):
    assert_sound(read_text(json.dumps(record)))


def test_a_zip_with_any_one_byte_damaged_is_read_or_refused():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr(zipfile.ZipInfo("é.txt"), "Dal\n\n1 cup lentils", zipfile.ZIP_DEFLATED)
    data = buffer.getvalue()
    for at in range(len(data)):
        for byte in (b"\0", b"\x0c", b"\x41", b"\xff"):
            assert_sound(read_file("a.zip", data[:at] + byte + data[at + 1 :]))
