"""Tags, and the meals that a recipe suits, from how its source files it and from its title."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from pantrypilot.domain import limits
from pantrypilot.domain.recipe import MEALTIMES, Mealtime
from pantrypilot.domain.words import phrase, words

MOST_TAGS = 8
_TAG_CHARS = 30
_MOST_LABELS = 50
_NO_TAG = {"recipe", "recipes", "uncategorized", "uncategorised", "other", "all", "none"}

Meals = tuple[Mealtime, ...]
_NO_MEAL: Meals = ()


def _table(*rows: tuple[Meals, str]) -> dict[str, Meals]:
    return {phrase(name): meals for meals, names in rows for name in names.split(",")}


_COURSES = _table(
    (
        ("breakfast",),
        "breakfast, brunch, frühstück, petit déjeuner, desayuno, colazione, ontbijt, frukost",
    ),
    (("lunch",), "lunch, mittagessen, almuerzo, pranzo"),
    (
        ("dinner",),
        """dinner, supper, main, main course, main dish, entree, hauptgericht, hauptspeise,
        abendessen, plat, plat principal, plato principal, cena, primi, secondi, hoofdgerecht,
        middag, huvudrätt""",
    ),
    (
        _NO_MEAL,
        """dessert, baking, baked goods, treat, drink, beverage, cocktail, side, side dish,
        condiment, snack, appetizer, appetiser, starter, preserves, nachtisch, nachspeise, backen,
        beilage, getränk, postre, bebida, dolci, boisson, apéritif, sobremesa, nagerecht,
        bijgerecht, efterrätt""",
    ),
)
_DISHES = _table(
    (
        ("breakfast",),
        """pancake, waffle, porridge, oatmeal, oats, granola, muesli, french toast, scrambled eggs,
        eggs benedict, crepe, breakfast""",
    ),
    (("breakfast", "lunch"), "omelet, omelette, toast"),
    (("lunch",), "sandwich, wrap, salad, panini, toastie"),
    (
        ("dinner",),
        """soup, stew, curry, chili, casserole, pasta, spaghetti, noodle, risotto, pizza, taco,
        burger, stir fry, lasagna, lasagne, gnocchi, quiche, meatball, meatloaf, bowl, dinner,
        fried rice, pot pie, shepherd's pie, cottage pie, fishcake, potato pancake, mac and cheese,
        potpie, macaroni, enchilada, burrito, chop, roast, skillet""",
    ),
    (
        _NO_MEAL,
        """cake, cheesecake, cupcake, shortcake, cookie, biscuit, biscotti, brownie, blondie,
        muffin, scone, shortbread, gingerbread, bar, pie, tart, crumble, cobbler, crisp, pudding,
        custard, mousse, trifle, tiramisu, flan, brulee, panna cotta, pavlova, meringue, macaron,
        macaroon, fudge, candy, truffles, caramel, toffee, ice cream, sorbet, gelato, frosting,
        icing, buttercream, ganache, doughnut, donut, churro, strudel, baklava, eclair, croissant,
        cinnamon roll, dinner roll, bun, bread, loaf, cornbread, flatbread, sourdough, focaccia,
        baguette, brioche, bagel, naan, dough, pastry, crust, cracker, kuchen, torte, gateau,
        smoothie, milkshake, shake, lemonade, juice, tea, coffee, latte, cocoa, chocolate, punch,
        eggnog, margarita, martini, mojito, sangria, spritz, wine, liqueur, syrup, sauce, gravy,
        dressing, vinaigrette, marinade, dip, salsa, pesto, hummus, guacamole, tzatziki, mayonnaise,
        mayo, aioli, ketchup, chutney, relish, pickle, jam, jelly, marmalade, compote, curd, butter,
        seasoning, spice mix, rub, paste, stock, broth, slaw, coleslaw, sauerkraut, fries, popcorn,
        mashed potatoes, roast potatoes, roasted potatoes, potato salad, fruit salad, stuffing,
        cookie sandwich, ice cream sandwich, spread, pretzel, salsa verde, raita, sweets""",
    ),
)
# An apple pie is a dessert and a chicken pie is dinner.
_SWEET_UNLESS_FILLED = set(words("pie tart cake loaf pudding bun crumble cobbler salad pancake"))
_FILLINGS = set(
    words(
        """chicken beef pork lamb turkey duck steak meat sausage ham fish salmon tuna cod crab
        shrimp prawn tofu lentil leek onion spinach mushroom tomato vegetable"""
    )
)
_SWEETS = set(words("chocolate caramel vanilla cinnamon marshmallow nutella meringue"))
# Before another word, these only flavour the dish: "coffee braised brisket".
_FLAVOURS = set(words("butter wine coffee tea pesto salsa sauce crust broth crisp bread pickle"))
_SUGARS = _SWEETS - {"cinnamon"} | set(
    words("sugar cocoa condensed jam syrup zucker sucre azúcar zucchero suiker socker")
)
_SAVOURY = _FILLINGS | set(
    words(
        """garlic pepper scallion shallot soy stock broth bacon parmesan cheddar mustard chili bean
        pasta noodle rib zwiebel pfeffer oignon poivre cebolla pimienta cipolla pepe ui peper"""
    )
)
# "Salmon with dill sauce" is salmon.
_GARNISH = re.compile(r"\s(?:with|w/|in|on|over|for|mit|con|avec|[-–—|])\s|[(|]", re.I)


def tags_of(labels: Iterable[str]) -> tuple[str, ...]:
    # Some apps group their tags, as in "Course: Main".
    tags = dict.fromkeys(label.rpartition(":")[2].strip("# ").lower() for label in labels)
    fitting = (
        tag
        for tag in tags
        if 0 < len(tag) <= _TAG_CHARS and not tag.isdigit() and tag not in _NO_TAG
    )
    return tuple(islice(fitting, MOST_TAGS))


def meals_of(
    title: str, categories: Sequence[str], keywords: Sequence[str], ingredients: Sequence[str]
) -> Meals:
    """The surest sign decides: a stated course, the dish in the title, then looser hints."""
    filed, searched = _phrases(categories), _phrases(keywords)
    dish, named = _dish(title), set(words(title))
    if dish == _NO_MEAL:
        # Sites file a cake under "Dinner party", and under "Dessert, Breakfast".
        stated = [_courses([label]) for label in filed if "dinner" not in label]
        return _NO_MEAL if _NO_MEAL in stated else _joined(stated) or _NO_MEAL
    signs = (
        _courses(filed),
        _courses([phrase(_GARNISH.split(title)[0])]) or None,
        dish,
        _joined(map(_COURSES.get, searched)),
        None if _FILLINGS & named else _joined(map(_DISHES.get, filed)),
        _NO_MEAL if _is_sweet(named, ingredients) else None,
    )
    return next((sign for sign in signs if sign is not None), ("dinner",))


def _is_sweet(title: set[str], ingredients: Sequence[str]) -> bool:
    """For a title that tells us nothing, such as "Brigadeiro": sugar, and nothing savoury."""
    used = title.union(*(line.split() for line in _phrases(ingredients)))
    return bool(title & _SWEETS or used & _SUGARS) and not used & _SAVOURY


def _phrases(labels: Sequence[str]) -> list[str]:
    return [" ".join(words(label[: limits.NAME_CHARS])) for label in labels[:_MOST_LABELS]]


def _courses(labels: list[str]) -> Meals | None:
    return _joined(
        meals
        for label in labels
        for course, meals in _COURSES.items()
        if f" {course} " in f" {label} "
    )


def _joined(signs: Iterable[Meals | None]) -> Meals | None:
    known = [sign for sign in signs if sign is not None]
    return tuple(meal for meal in MEALTIMES if any(meal in s for s in known)) if known else None


def _dish(title: str) -> Meals | None:
    """The last dish named is the one cooked: "pizza dough" is dough, "butter chicken" chicken."""
    name = words(_GARNISH.split(title, maxsplit=1)[0])
    for end in range(len(name), 0, -1):
        last = name[end - 1]
        if last in _FILLINGS or (last in _SWEET_UNLESS_FILLED and _FILLINGS & set(name[:end])):
            return ("lunch", "dinner") if last == "salad" else None
        for start in range(max(end - 3, 0), end):
            meals = _DISHES.get(" ".join(name[start:end]))
            if meals is None:
                continue
            # "Chicken and gravy" is a meal.
            is_aside = ("and" in name and _FILLINGS & set(name[:start])) or _is_flavour(name, end)
            return None if meals == _NO_MEAL and is_aside else meals
    return None


def _is_flavour(name: list[str], end: int) -> bool:
    return name[end - 1] in _FLAVOURS and name[end:] not in ([], ["recipe"])
