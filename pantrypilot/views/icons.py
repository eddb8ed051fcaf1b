"""The Lucide icons that the page uses, and which one stands for a dish or an aisle."""

from functools import lru_cache

from pantrypilot.domain.food import Aisle
from pantrypilot.domain.words import words

AISLE_ICONS: dict[Aisle, str] = {
    "produce": "carrot",
    "bakery": "croissant",
    "meat": "beef",
    "seafood": "fish",
    "dairy": "milk",
    "grains": "wheat",
    "canned": "cylinder",
    "international": "globe",
    "condiments": "amphora",
    "spices": "flame",
    "baking": "cake-slice",
    "snacks": "nut",
    "drinks": "cup-soda",
    "frozen": "snowflake",
    "other": "package",
}

# The first icon with a word in the dish's name is its icon.
_DISHES = {
    "soup": (
        "soup stew curry chowder ramen pho broth chili minestrone gumbo bisque porridge oatmeal"
    ),
    "salad": "salad slaw tabbouleh",
    "pizza": "pizza flatbread quesadilla",
    "sandwich": "sandwich burger wrap toast taco burrito pita melt",
    "shrimp": "shrimp prawn mussel clam scallop crab",
    "fish": "fish salmon cod tuna tilapia trout sardine haddock mackerel",
    "drumstick": "chicken turkey duck drumstick pollo",
    "beef": "beef steak lamb meatball meatloaf bolognese",
    "ham": "pork ham sausage bacon chorizo",
    "egg-fried": "egg omelet omelette frittata shakshuka",
    "wheat": "pasta spaghetti noodle penne macaroni lasagna gnocchi orzo risotto rice oat",
    "bean": "bean pinto lentil chickpea dal tofu tempeh falafel chana pea",
    "cake-slice": "cake cookie pancake muffin brownie",
    "carrot": "vegetable potato cauliflower squash eggplant aloo mushroom cabbage pepper",
}

# The first icon with a word of a gift's main interest is its icon.
_GIFTS = {
    "sprout": "gardening herb",
    "flame": "spicy barbecue indian",
    "croissant": "baking breakfast",
    "soup": "baby comfort",
    "cookie": "sweet chocolate",
    "coffee": "coffee tea",
    "cherry": "preserving",
    "utensils": "cheese italian japanese cooking",
    "popcorn": "film",
    "mountain": "outdoor",
    "wine": "drink",
}

_CONTROLS = """arrow-left bot book-open calendar-days check chevron-down chevron-left chevron-right
    chevron-up clock cooking-pot copy download ellipsis gift grip-vertical heart history info link
    minus pencil pin plus printer qr-code redo-2 refrigerator scale
    search settings share-2 shopping-cart
    sparkles star store timer trash triangle-alert undo-2 upload user users utensils x"""

ICONS = {*AISLE_ICONS.values(), *_DISHES, *_GIFTS, *_CONTROLS.split()}


@lru_cache(maxsize=512)
def dish_icon(name: str) -> str:
    return _icon_for(name, _DISHES) or "cooking-pot"


def gift_icon(interest: str) -> str:
    return _icon_for(interest, _GIFTS) or "gift"


def _icon_for(name: str, icons: dict[str, str]) -> str | None:
    named = set(words(name))
    return next((icon for icon, cues in icons.items() if named & set(cues.split())), None)
