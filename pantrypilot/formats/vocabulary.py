"""The words that the ingredient reader may pass over. None of them names or hides an allergen."""

import re
from functools import lru_cache

from pantrypilot.domain.words import phrase, words

# Harmless only together: "free" alone would make egg pasta of "egg-free pasta".
_PAIRS = (
    "free range|fat free|non fat|low fat|lower fat|reduced fat|full fat|half fat|low sodium"
    "|lower sodium|reduced sodium|less sodium|low salt|reduced salt|no salt added|skin on|bone in"
    "|shell on|on the bone|on the vine|ready to eat|ready to use|ready to cook|day old|grass fed"
    "|cold pressed|store bought|shop bought|home made|ready made|room temperature|part skim"
    "|whole milk(?= (?:yogurt|ricotta|mozzarella|greek|plain))|center cut|thick cut|low moisture"
    "|hard boiled|hard cooked|soft boiled|pin boned|wild caught"
)
_TERM = re.compile(rf"\b(?:{_PAIRS})\b|\S+")


@lru_cache(maxsize=8_192)
def terms(text: str) -> tuple[str, ...]:
    """The words of a text as they are compared, with pairs such as "low fat" kept together."""
    return tuple(_TERM.findall(phrase(text)))


def _set(text: str) -> frozenset[str]:
    return frozenset(words(text))


# How big, how good, and what is done to it in the kitchen: the food stays the same food.
DESCRIPTIONS = frozenset(re.sub(r"\(.*\)\)", "", _PAIRS).split("|")) | _set("""
    a an the of your some any each more extra additional about approximately very well just
    small medium large big little tiny jumbo size sized thin thick long fine coarse rough baby mini
    miniature bite bitesize inch cm mm heaped heaping level scant generous rounded packed whole
    good best high top quality favorite favourite nice plain regular ordinary standard basic pure
    natural real organic imported homemade storebought
    prepared ready leftover ripe overripe unripe firm soft hard young tender crisp plump juicy
    unwaxed unblemished seedless boneless skinless lean mild mature aged sharp strong
    raw uncooked fresh dried dry frozen canned tinned jarred bottled refrigerated cooked ground
    hot cold warm lukewarm tepid cool chilled iced boiling stale
    unsalted salted unsweetened unbleached unflavored unsmoked virgin pasteurized neutral
    lowfat nonfat percent
    finely roughly coarsely thinly thickly freshly lightly firmly loosely tightly slightly fully
    chopped sliced diced minced grated shredded crushed cubed crumbled torn snipped slivered shaved
    flaked cracked halved quartered julienned mashed smashed bruised broken split cut pounded
    peeled unpeeled seeded deseeded cored pitted stoned stemmed hulled shelled shucked husked podded
    trimmed skinned boned deboned deveined cleaned washed scrubbed rinsed drained undrained picked
    melted softened beaten whisked sifted sieved squeezed strained thawed defrosted warmed heated
    cooled toasted roasted blanched boiled steamed soaked divided separated brewed scalded
""")

# The shape or the part that follows a food's name: "lemon wedges", "broccoli florets".
PARTS = _set("""
    piece slice wedge chunk cube strip half quarter round ring sliver shaving sprig leaf stalk stem
    floret spear bulb head clove fillet filet rasher sheet pod thread strand kernel segment portion
    rib frond cap root loaf
""")

# Kinds that stand in for one another, by the last word of the food's name.
KINDS = {
    food: _set(kinds)
    for foods, kinds in {
        "apple": "granny smith golden delicious gala fuji cox braeburn mcintosh honeycrisp tart "
        "sweet red green eating cooking dessert baking bramley",
        "pear": "bosc anjou bartlett conference comice williams",
        "potato": "white yellow red russet idaho yukon gold maris piper king edward desiree "
        "charlotte waxy floury starchy baking new",
        "onion": "white yellow brown spanish",
        "tomato": "red yellow vine ripened heirloom beefsteak italian",
        "orange": "navel valencia seville blood",
        "lemon": "meyer",
        "grape lentil cabbage chili jalapeno grapefruit": "red green",
        "mushroom": "white brown button field flat mixed assorted",
        "olive": "black green spanish greek italian nicoise cured",
        "parsley": "flat flatleaf curly italian leaf",
        "salt": "sea kosher table flaky rock iodized",
        "pepper peppercorn": "black",
        "paprika": "sweet hungarian spanish",
        "honey": "clear runny liquid",
        "butter": "sweet creamy smooth crunchy chunky",
        "sugar": "white light dark golden granulated",
        "oil": "light",
        "flour": "white",
        "rice": "white long grain",
        "bread breadcrumb crumb baguette": "white crusty country rustic sandwich",
        "cheddar": "white yellow",
        "wine": "fruity bodied",
        "stock broth": "rich light",
        "bacon ham": "smoked streaky back deli",
        "salmon": "wild atlantic king sockeye center",
        "shrimp prawn": "king tiger shell tail",
        "mayonnaise": "light",
    }.items()
    for food in words(foods)
}

# Descriptions that do make another food of these: a hot pepper is not pepper.
MAKES_ANOTHER = {
    word: _set(foods)
    for word, foods in {
        "hot": "pepper chocolate dog cereal mustard",
        "baby": "corn",
        "hard": "cider",
        "soft": "cheese",
        "iced": "bun",
        "mini": "egg",
        "miniature": "egg",
        "salted": "cod egg pork lemon",
        "unsweetened": "chocolate",
        "strong": "flour",
        "roasted": "pepper",
        "crushed": "pepper",
        "whole": "nutmeg allspice cinnamon mustard cumin coriander",
        "prepared": "pasta rice",
        "frozen": "yogurt custard",
        "leaf": "lime lemon banana grape fig mustard beet beetroot celery turnip radish",
        "rib": "beef pork lamb",
        "root": "celery parsley cilantro coriander",
        "pod": "pea",
        "ring": "onion",
        "stem": "ginger",
        "top": "beet carrot turnip",
    }.items()
}

# After the name, these say how to cut, cook or use the food.
NOTE_WORDS = (
    DESCRIPTIONS
    | PARTS
    | _set("""
    and or but not no nor to for in into on onto at as if of off out up with without from by per x
    then until when while before after plus minus than so such like also only both all other same
    is are be been it its them they this that these those you we i can may will should must do dont
    have has use used using make makes get keep kept left leave see note recipe tip above below
    needed need necessary required desired liked optional optionally preferably preferred prefer
    ideally possible available unavailable taste choice substitute alternatively instead either
    similar equivalent kind type variety brand style depending according instruction direction
    package packet pack label total weight weighing amount least less most enough few several
    one two three four five six eight ten twelve dozen third eighth couple bit lot around approx
    serve serving garnish garnishing topping decorate decoration decorating finish finishing
    greasing grease dusting dust frying fry deep shallow stir brushing sprinkling sprinkle drizzling
    drizzle rolling kneading coating dredging dipping glazing glaze seasoning season cooking cook
    baking roasting grilling searing sauteing soaking spreading thinning cover oiling flouring
    pan tin dish bowl pot skillet tray board surface work grill oven mold ramekin griddle hand
    chop dice julienne matchstick baton ribbon shred square disc disk coin moon triangle length
    lengthwise lengthways crosswise crossway widthway diagonal diagonally horizontally across
    against grain bias angle slant wide width thickness diameter paper even evenly equal shape
    removed remove discarded discard reserved reserve reserving saved save retained intact attached
    patted pat pressed scraped scooped scored tied stripped snapped pulled pared zested juiced
    flattened butterflied jointed filleted scaled gutted debearded bashed pricked sectioned segmented
    dissolved mixed combined blended pureed whipped stiff stiffly peak smooth gently thoroughly
    parboiled poached grilled baked fried refreshed wiped unwrapped crumb spiralized pin de pre
    overnight minute hour second time degree f c fridge freezer still completely partially
    seed stone pit core peel rind zest juice pith pulp flesh shell tail end tip top bottom crust
    part outer inner tough woody excess membrane vein beard gill giblet casing string eye side
    white green red yellow pale dark light color colour golden brown flat loose separate apart
    together aside open through over under down back center centre middle rest remaining liquid
    water ice brine solid knife fork peeler grater mandoline mandolin mortar pestle processor blender
    food sieve towel kitchen supermarket market specialty specialist online grocer butcher
    fishmonger ask delicatessen health asian thumb finger clean fat skin bone made room temperature low full trimming heat flavor flavour
    """)
)

# Nouns that are safe to make plural or singular when their number changes.
COUNTED = _set("""
    apple apricot artichoke aubergine avocado bagel baguette banana beet breast bulb bun cabbage
    carrot cauliflower chicken chili chop clove courgette cube cucumber cutlet date drumstick egg
    eggplant fig fillet flatbread head jalapeno leaf leek leg lemon lime mango muffin mushroom
    nectarine olive onion orange parsnip peach pear pepper pita plantain plum pod potato radish roll
    sausage scallion shallot slice sprig stalk steak stick tenderloin thigh tomatillo tomato tortilla
    turnip wedge white wing wrap yolk
""")

# Note words that are foods after all when a line offers them: "or crumbs", "with topping".
UNKNOWN_FOODS = _set("crust crumb topping glaze seasoning coating shell bone fat")

# In a short note these change the food, as they do before it: "basil, dried", "pasta (vegan)".
STATES = _set("fresh dried canned tinned frozen ground smoked cooked")

# What an imitation is made without.
WITHOUT = {
    marker: frozenset(contents.split())
    for markers, contents in {
        "vegan,plant based,imitation,mock": "meat fish shellfish animal dairy egg",
        "vegetarian,veggie,meatless,meat free": "meat fish shellfish",
        "gluten free,wheat free": "gluten",
        "dairy free,non dairy,nondairy": "dairy",
        "egg free,eggless": "egg",
        "nut free,peanut free": "treeNuts peanuts",
        "soy free": "soy",
    }.items()
    for marker in markers.split(",")
}

# "Walnut or olive oil" offers walnut oil, but "butter or olive oil" offers butter.
MADE_FROM = _set("""
    oil stock broth bouillon vinegar juice flour sauce wine milk extract essence paste syrup jam
    jelly preserve butter seed powder zest noodle tortilla bread yogurt sausage liqueur fat
""")
STANDS_ALONE = MADE_FROM | _set("""
    water lard ghee margarine shortening dripping spray cream honey sugar molasses sherry vermouth
    port brandy rum beer sake mirin tamari cornstarch cornflour ketchup tahini mayonnaise pasta
    buttermilk sriracha tabasco marsala madeira cognac pita naan baguette
""")

# A spoonful of one of these, with no word of chopping it, comes from the spice rack.
HERBS = _set("basil dill ginger marjoram oregano rosemary sage tarragon thyme")
