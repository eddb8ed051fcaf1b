from pantrypilot.domain.recipe import WrittenRecipe
from pantrypilot.formats.importing import read_file, read_text


def test_marks_become_ingredient_lines_and_readable_steps():
    text = """---
title: "Dal: quick"
servings: 2
tags:
  - Indian
---
= Base
Boil @red lentils{1/2%cup}(rinsed) in a #pot -- any will do
for ~{20%minutes}. [- or longer -]

Add @salt, and @?lime{1}. Stir the @&red lentils{}.
"""
    assert list(read_text(text)) == [
        WrittenRecipe(
            "Dal: quick",
            ("1/2 cup red lentils, rinsed", "salt", "1 lime, optional"),
            (
                "Base:",
                "Boil red lentils in a pot for 20 minutes.",
                "Add salt, and lime. Stir the red lentils.",
            ),
            servings=2,
            tags=("indian",),
        )
    ]


def test_a_recipe_without_a_title_is_named_after_its_file():
    [recipe] = read_file("Boiled eggs.cook", b">> servings: 2|4\nBoil @eggs{2|4}.")
    assert (recipe.name, recipe.servings, recipe.ingredients) == ("Boiled eggs", 2, ("2 eggs",))


def test_a_caption_with_handles_and_hashtags_is_not_cooklang():
    [recipe] = read_text("Dal by @kim\n\n1 cup lentils\n\nBoil the lentils. #dinner")
    assert recipe.ingredients == ("1 cup lentils",)
