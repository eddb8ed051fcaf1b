import base64
import gzip
import io
import json
import random
import zipfile

import pytest

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import Skipped, archive, read_file, read_text

PHOTO = random.Random(1).randbytes(60_000)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as folder:
        for name, content in files.items():
            folder.writestr(name, content)
    return buffer.getvalue()


def paprika(name, **fields):
    record = {"name": name, "ingredients": "2 eggs\n\nsalt", "directions": "Beat.\nFry.", **fields}
    return gzip.compress(json.dumps(record).encode())


def tandoor(*ingredients):
    step = {"name": "", "instruction": "Boil.", "ingredients": ingredients}
    record = {"name": "Dal", "steps": [step], "servings": 2, "working_time": 5, "waiting_time": 20}
    return zipped({"recipe.json": json.dumps(record), "image.jpg": PHOTO})


def read(files):
    return list(read_file("export.zip", zipped(files)))


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(archive, "_HANDLED_BYTES", 1_000_000)


def test_paprika_gives_servings_and_time_from_free_text():
    entry = paprika("Eggs", servings="6", total_time="50 min", categories=["Brunch"], source="Gran")
    assert read({"a.paprikarecipe": entry, "__MACOSX/._a.paprikarecipe": b"\0"}) == [
        WrittenRecipe(
            "Eggs",
            ("2 eggs", "salt"),
            ("Beat.", "Fry."),
            6,
            50,
            ("brunch",),
            ("breakfast",),
            "Gran",
        )
    ]


def test_an_entry_cut_short_is_named_and_the_rest_arrive():
    files = {f"{name}.paprikarecipe": paprika(name) for name in "ABC"}
    files["B.paprikarecipe"] = files["B.paprikarecipe"][:-20]
    first, broken, last = read(files)
    assert (first.name, last.name) == ("A", "C")
    assert broken == Skipped("B.paprikarecipe", "It is cut short or damaged; export it again.")


@pytest.mark.parametrize("key", ["recipe_ingredient", "recipeIngredient"])
def test_mealies_dummy_quantity_is_dropped_and_a_real_one_kept(key):
    lines = [
        {"title": "Dough", "note": "240 g flour", "quantity": 1},
        {"quantity": 1, "unit": {"name": "tsp"}, "food": {"name": "salt"}, "note": "fine"},
        {"quantity": 0, "food": {"name": "oil"}},
    ]
    [recipe] = read({"recipes/a/a.json": json.dumps({"name": "Pizza", "slug": "a", key: lines})})
    assert recipe.ingredients == ("Dough:", "240 g flour", "1 tsp salt, fine", "oil")


def test_tandoors_headers_and_missing_amounts_are_honoured():
    entry = tandoor(
        {"is_header": True, "note": "Base", "amount": 0},
        {"amount": 0.333, "unit": {"name": "cup"}, "food": {"name": "lentils"}},
        {"amount": "200.000", "unit": {"name": "g"}, "food": {"name": "rice"}},
        {"amount": 1, "no_amount": True, "unit": {"name": "g"}, "food": {"name": "salt"}},
    )
    lines = ("Base:", "1/3 cup lentils", "200 g rice", "salt")
    assert read({"1.zip": entry}) == [WrittenRecipe("Dal", lines, ("Boil.",), 2, 25)]


@pytest.mark.parametrize(
    "table",
    [
        'Title,Servings,Ingredients\r\nDal,2,", Base\n1 cup lentils"\r\n',
        'My recipes\n\nIngredients;Servings;Title\n", Base\n1 cup lentils";2;Dal\n;;\n',
    ],
)
def test_plan_to_eat_reads_the_same_after_a_spreadsheet_has_saved_it(table):
    assert list(read_text(table)) == [WrittenRecipe("Dal", ("Base:", "1 cup lentils"), servings=2)]


@pytest.mark.parametrize("row", ['Rice,"1 cup ri', "Rice, fried,1 cup rice"])
def test_a_broken_row_is_named_by_its_line(row):
    good, broken = read_text(f"Title,Ingredients\nDal,1 cup lentils\n{row}")
    assert (good.name, broken.name) == ("Dal", "Line 3")


def test_a_zip_may_mix_formats_and_names_the_documents_it_cannot_read():
    found = read(
        {"Tea.cook": "Steep @tea.", "b.txt": "Dal\n\n1 cup lentils", "c.pdf": "", "d.jpg": ""}
    )
    assert [(type(entry), entry.name) for entry in found] == [
        (WrittenRecipe, "Tea"),
        (WrittenRecipe, "Dal"),
        (Skipped, "c.pdf"),
    ]


@pytest.mark.usefixtures("small_limits")
def test_photos_do_not_use_up_the_allowance_for_text():
    embedded = paprika("Eggs", photo_data=base64.b64encode(PHOTO).decode())
    files = {f"{n}.paprikarecipe": embedded for n in range(3)}
    files |= {f"{n}.zip": tandoor({"note": "rice"}) for n in range(3)}
    files["huge.jpg"] = bytes(2_000_000)
    assert [entry.name for entry in read(files)] == ["Eggs"] * 3 + ["Dal"] * 3


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    "files",
    [
        {"a.json": " " * 200_000},
        {"a.zip": zipped({f"{n}.txt": " " * 40_000 for n in range(3)})},
        {"a.zip": zipped({"a.jpg": bytes(200_000)}, zipfile.ZIP_STORED)},
        {"a.paprikarecipe": paprika("Eggs", notes=" " * 200_000)},
        {f"{n}.paprikarecipe": paprika("Eggs", photo_data="A" * 90_000) for n in range(12)},
    ],
)
def test_an_archive_that_unpacks_past_the_limit_is_refused(files):
    with pytest.raises(Refusal, match="unpacks to over"):
        read(files)


@pytest.mark.usefixtures("small_limits")
def test_entries_are_unpacked_only_as_they_are_drawn():
    data = zipped({"a.paprikarecipe": paprika("Eggs"), "b.json": " " * 200_000})
    assert next(read_file("export.zip", data)).name == "Eggs"


def test_endless_nesting_is_cut_off():
    data = zipped({"a.paprikarecipe": paprika("Eggs")})
    for _ in range(3):
        data = zipped({"a.zip": data})
    [entry] = read_file("export.zip", data)
    assert "too many times" in entry.reason


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.jpg": PHOTO}), "no recipe"),
        (zipped({"a.jpg": PHOTO})[:-40], "cut short"),
        (PHOTO, "not UTF-8 text"),
    ],
    ids=["photos only", "cut short", "a photo"],
)
def test_an_unreadable_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        list(read_file("export.zip", data))
