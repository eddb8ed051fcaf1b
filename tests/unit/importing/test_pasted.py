import pytest

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import Skipped, read_file, read_text

SOUP = WrittenRecipe(
    "Leek soup", ("2 leeks", "1.5 l stock", "salt"), ("Sweat the leeks.", "Add the stock.")
)
PLAIN = "Leek soup\n\n2 leeks\n1.5 l stock\nsalt\n\nSweat the leeks.\nAdd the stock.\n"


def read(text):
    [recipe] = read_text(text)
    return recipe


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n\n", "\n"),
        PLAIN.replace("\n", "\n\n"),
        "\ufeff" + PLAIN.replace("\n", " \r\n"),
        PLAIN.replace(" ", "\xa0"),
        f"```\n{PLAIN}```",
        "# Leek soup\nOur favourite.\n## Ingredients\n- 2 **leeks**\n- 1.5 l [stock](/stock)\n"
        "* salt\n## Method\n1. Sweat the\n   leeks.\n2. Add the stock.",
        "Leek soup\nINGREDIENTS\n1x 2x 3x\n▢ 2 leeks\n▢1.5 l stock\n▢\nsalt\n"
        "DIRECTIONS\nStep 1\nSweat the leeks.\nStep 2\nAdd the stock.",
        "Leek soup\nIngredients: 2 leeks, 1.5 l stock, salt\nMethod: Sweat the leeks.\n"
        "Add the stock.",
        "Leek soup\nYou will need:\n2 leeks\n1.5 l stock\nsalt\nSweat the leeks.\nAdd the stock.",
        "Leek soup\n1. 2 leeks\n2. 1.5 l stock\n3. salt\n\n1. Sweat the leeks.\n2. Add the stock.",
        "Leek soup\nMethod\nSweat the leeks.\nAdd the stock.\nIngredients\n2 leeks\n1.5 l stock\n"
        "salt",
        "Title: Leek soup\n" + PLAIN.partition("\n")[2],
    ],
)
def test_a_recipe_reads_the_same_however_it_is_laid_out(text):
    assert read(text) == SOUP


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_file_reads_like_its_text(encoding):
    assert list(read_file("soup.txt", PLAIN.encode(encoding))) == [SOUP]


def test_a_file_in_a_legacy_encoding_is_refused_rather_than_garbled():
    with pytest.raises(Refusal, match="save it as UTF-8"):
        list(read_file("soup.txt", (PLAIN + "Sauté.").encode("cp1252")))


def test_details_are_taken_from_their_own_lines():
    details = "Serves 4 | Prep: 10 min | Cook: 1 hour\nTags: Welsh, Lunch\nhttps://example.org/a\n"
    recipe = read(PLAIN.replace("\n", f"\n{details}", 1))
    assert (recipe.servings, recipe.minutes, recipe.meals) == (4, 70, ("lunch",))
    assert (recipe.tags, recipe.source) == (("welsh", "lunch"), "https://example.org/a")
    assert recipe.ingredients == SOUP.ingredients


@pytest.mark.parametrize(
    "step",
    [
        "Bake 20 minutes",
        "Cook 5 minutes, then stir.",
        "Makes 2 layers: fill them with the jam, then dust the top with sugar.",
    ],
)
def test_a_step_is_not_taken_for_a_detail(step):
    assert read(PLAIN + step).steps[-1] == step


def test_a_group_of_ingredients_gets_a_heading_that_ends_in_a_colon():
    text = (
        "Pie\nIngredients\n### Crust\n- 200 g flour\n\nFor the filling\n- 3 apples\nMethod\nBake."
    )
    assert read(text).ingredients == ("Crust:", "200 g flour", "For the filling:", "3 apples")


@pytest.mark.parametrize(
    "line",
    ["peanuts", "Peanuts, if you have some. They are the best part of this.", "Cream to serve"],
)
def test_a_doubtful_line_stays_among_the_ingredients(line):
    assert line in read(f"Rice\nIngredients\n1 cup rice\n{line}\n2 eggs\nMethod\nBoil.").ingredients
    assert (
        line
        in read(f"Rice\nIngredients\n- 1 cup rice\n{line}\n- 2 eggs\nMethod\nBoil.").ingredients
    )


def test_equipment_is_not_an_ingredient():
    recipe = read("Rice\nIngredients\n1 cup rice\nEquipment\n1 pot\nMethod\nBoil.")
    assert recipe.ingredients == ("1 cup rice",)


def test_a_title_may_start_with_a_number_and_may_be_missing():
    assert read("3 bean chili\n\n3 cans beans\n1 onion").name == "3 bean chili"
    assert read("3 cans beans\n1 onion") == WrittenRecipe(
        "Untitled recipe", ("3 cans beans", "1 onion")
    )


def test_recipes_pasted_together_stay_apart():
    one = "{}\nServes 2\nIngredients\n2 {}\nMethod\nBoil them.\n\n"
    recipes = read_text(one.format("Eggs", "eggs") + one.format("Leeks", "leeks"))
    assert [(r.name, r.ingredients) for r in recipes] == [
        ("Eggs", ("2 eggs",)),
        ("Leeks", ("2 leeks",)),
    ]


def test_markup_in_typed_text_stays_text():
    recipe = read("<b>Mac</b> &amp; cheese\n\n1 cup <i>pasta</i>")
    assert (recipe.name, recipe.ingredients) == ("<b>Mac</b> &amp; cheese", ("1 cup <i>pasta</i>",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("https://example.org/soup", "bookmarklet"),
        ("Dear Sam,\nsee you on Friday.\nLove, Kim", "No ingredient list"),
        ("# Notes\n- fast\n- small\n- free", "No ingredient list"),
        ("a,b\n1,2\n3,4", "No ingredient list"),
        ("é" * (limits.TEXT_BYTES // 2 + 1), "over 5 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_recipe_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        list(read_text(text))


def test_a_recipe_past_a_limit_is_skipped_and_not_cut():
    text = "Feast\nIngredients\n" + "1 egg\n" * (limits.INGREDIENTS + 1)
    assert read(text) == Skipped("Feast", "It has 201 ingredient lines, and the most is 200.")
