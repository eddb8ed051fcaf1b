"""The words that the ingredient reader may pass over. None of them names or hides an allergen."""

from functools import lru_cache

from pantrypilot.domain.words import phrase, words


def terms_in(listing: str) -> frozenset[str]:
    """The terms of a list below. A hyphen joins words that are harmless only together."""
    return frozenset(map(phrase, listing.split()))


# How big, how good, and what is done to it in the kitchen: the food stays the same food.
_QUALITIES = terms_in("""
    a an the of your my our some any each more extra additional about approximately very well just
    enough lot plenty assorted mixed reserved choice various several few other another one two
    small medium large big little tiny jumbo size sized thin thick long fine coarse rough baby mini
    miniature bite bitesize inch cm mm heaped heaping level scant generous rounded packed whole
    even evenly equally perfectly moderately fairly full round oval square wide flat shaped ripened
    smallish largish giant slender slim chunky individual thick-cut thin-cut center-cut centre-cut
    good best high top quality favorite favourite nice plain regular ordinary standard basic pure
    natural all-natural real organic organically grown imported domestic local homemade home-made
    storebought store-bought shop-bought purchased commercial packaged boxed bagged prepackaged
    premium excellent fancy classic traditional original authentic decent proper simple flavorful
    flavourful tasty robust hearty well-flavored well-flavoured well-seasoned full-bodied
    free-range grass-fed corn-fed cage-free farm-raised farmed wild-caught line-caught sustainable
    sustainably sourced outdoor-reared new-season seasonal sushi-grade sashimi-grade grade-a kosher
    prepared ready ready-made ready-rolled ready-to-eat ready-to-use ready-to-cook ready-to-serve
    readymade preshredded ready-to-roast reconstituted sauteed unpasteurized unpasteurised cloudy
    runny crunchy low-calorie reduced-calorie sushi-quality tenderized undyed slow-cooking
    oven-ready pre premade prewashed precut presliced loose-pack brand type style variety
    leftover ripe overripe unripe firm soft hard young tender crisp crispy plump juicy leafy but
    unwaxed unblemished seedless boneless skinless rindless crustless bone-in skin-on shell-on
    tail-on on-the-bone on-the-vine lean mild mature aged sharp strong live firm-textured
    raw uncooked fresh dried dry frozen canned tinned jarred bottled refrigerated cooked precooked
    ground stone-ground hot cold warm lukewarm tepid cool chilled iced boiling simmering stale
    room-temperature day-old unsalted salted unsweetened unbleached unflavored unflavoured unsmoked
    unseasoned unrefined refined unsifted unblanched unroasted untoasted unshelled unsliced uncured
    untrimmed unfiltered filtered virgin pasteurized pasteurised neutral flavourless flavorless
    cold-pressed lowfat nonfat low-fat lower-fat reduced-fat full-fat half-fat non-fat fat-free lite
    low-sodium lower-sodium reduced-sodium less-sodium low-salt reduced-salt no-salt-added salt-free
    part-skim low-moisture percent quick-cooking quick-cook easy-cook dry-cured dry-roasted
    finely roughly coarsely thinly thickly freshly lightly firmly loosely tightly slightly fully
    chopped sliced diced minced grated shredded crushed cubed crumbled torn snipped slivered shaved
    flaked cracked halved quartered julienned julienne matchstick mashed smashed bruised broken
    split cut pounded chunked pulverized milled pureed sectioned segmented spiralized butterflied
    peeled unpeeled seeded deseeded cored pitted stoned stemmed hulled shelled shucked husked podded
    trimmed skinned boned deboned pin-boned deveined cleaned washed scrubbed rinsed drained
    undrained picked filleted gutted scaled rendered skimmed degreased zested juiced
    melted softened beaten whisked sifted sieved squeezed strained thawed defrosted warmed heated
    cooled toasted roasted blanched boiled steamed soaked divided separated brewed scalded poached
    grilled chargrilled charred baked prebaked unbaked hard-boiled hard-cooked soft-boiled wilted
""")

ORIGINS = terms_in("""
    italian french spanish greek chinese japanese korean thai vietnamese indian mexican asian
    oriental english british scottish irish welsh cornish dutch danish swedish norwegian german
    belgian portuguese turkish moroccan mediterranean middle-eastern european sicilian tuscan
    california californian florida vermont wisconsin new-york maine alaskan atlantic pacific
    chilean jamaican hawaiian tahitian madagascar louisiana southern somerset country deli
""")

# Makers of many kinds of food, whose name says nothing of what is in the pack.
_BRANDS = terms_in("""
    kraft mccormick gourmet-collection safeway safeway-select select o-organics organics lucerne
    market-pantry archer-farms goya spice-islands swanson ortega old-el-paso dole del-monte heinz
    hunt's progresso green-giant bush's pillsbury pillsbury-best gold-medal king-arthur nestle
    toll-house carnation eagle-brand borden baker's ghirardelli lindt valrhona domino morton
    diamond-crystal maldon smucker's hellmann's best-foods planters oscar-mayer hormel tyson
    butterball johnsonville hillshire-farm jimmy-dean bob-evans sargento cracker-barrel athenos
    land-o-lakes daisy dannon knudsen breakstone's horizon eggland's-best kikkoman knorr campbell's
    college-inn contadina red-gold muir-glen cascadian-farm barilla buitoni bertolli
    filippo-berio wesson mazola crisco spectrum karo argo quaker kellogg's pepperidge-farm sara-lee
    ocean-spray lindsay libby's lawry's mission pace herdez fleischmann's bob's-red-mill
    trader-joe's tesco sainsbury's waitrose kirkland great-value primo-taglio jet-puffed
    duncan-hines nabisco keebler calumet clabber-girl rumford jennie-o perdue smithfield tropicana
    minute-maid maxwell-house folgers smirnoff bacardi uncle-ben's mahatma zatarain's stonemill
    betty-crocker essentials tillamook kerrygold president hidden-valley wish-bone
""")

DESCRIPTIONS = _QUALITIES | ORIGINS | _BRANDS
COLOURS = terms_in("white green red yellow orange purple brown black pink golden dark light pale")

# A name may add what kind of thing it is: "Merlot wine", "focaccia bread".
CLASSES = terms_in("cheese wine liqueur pasta noodle bread sausage lettuce cracker cereal mushroom")

# The shape or the part that goes with a food's name: "lemon wedges", "broccoli florets".
PARTS = terms_in("""
    piece slice wedge chunk cube strip half quarter round ring sliver shaving curl sprig leaf stalk
    stem branch floret spear tip bulb head clove fillet filet rasher sheet pod thread strand kernel
    segment section portion rib frond cap root loaf link medallion block flesh bunch
    length needle
""")

# Descriptions that do make another food of these: a hot pepper is not pepper.
MAKES_ANOTHER = {
    word: terms_in(foods)
    for listing, foods in {
        "hot": "pepper red-pepper chocolate cereal mustard",
        "baby": "corn oil milk",
        "shaving": "cream",
        "hard": "cider",
        "soft": "cheese taco-shell",
        "iced": "bun",
        "mini miniature": "egg",
        "salted": "cod egg pork lemon ricotta",
        "unsweetened": "chocolate",
        "strong": "flour",
        "crispy": "onion shallot garlic noodle rice duck",
        "mixed": "pepper pickle",
        "roasted crushed grilled chargrilled": "pepper red-pepper",
        "whole": "nutmeg allspice cinnamon mustard cumin coriander",
        "baked": "bean",
        "mashed": "potato",
        "frozen": "yogurt custard",
        "leaf": "lime lemon banana grape fig mustard beet beetroot celery turnip radish pumpkin",
        "rib": "beef pork lamb veal",
        "root": "celery parsley cilantro coriander",
        "ring": "onion",
        "stem": "ginger",
        "tip": "beef pea",
        "cube": "chicken vegetable",
        "curl": "cheese",
        "square": "lemon date fig",
        "round": "beef steak",
        "flat": "bread",
        "carnation eagle-brand borden nestle": "milk",
        "head": "fish pork salmon",
        "medium": "pepper",
    }.items()
    for word in terms_in(listing)
}

# Chinese cabbage is not cabbage, and a Thai chili paste may hold shrimp.
REGIONAL = terms_in("""
    pepper cabbage parsley bean broccoli rice dressing sauce seasoning chocolate toast salad cheese
    cream coffee pea artichoke radish sausage noodle spinach bread roll bun pastry date corn celery
    breadcrumb chili curry hot spice mint coriander chive
""")

# Kinds that stand in for one another, by the last word of the food's name.
KINDS = {
    food: terms_in(kinds)
    for foods, kinds in {
        "apple": "granny smith golden delicious gala fuji cox braeburn mcintosh macintosh tart "
        "honeycrisp cortland jonagold empire winesap sweet red green eating cooking dessert "
        "baking rome",
        "pear": "bosc anjou bartlett conference comice williams seckel red green dessert",
        "potato": "white yellow red purple russet idaho yukon gold golden maris piper king edward "
        "desiree charlotte ratte finn estima waxy floury starchy baking new chipping mashing "
        "roasting all purpose salad skinned fleshed orange-fleshed",
        "onion": "white yellow brown",
        "tomato": "red yellow orange vine ripened heirloom heritage beefsteak",
        "orange marmalade": "navel valencia seville blood juice",
        "lemon": "meyer amalfi",
        "avocado": "hass haas",
        "grape lentil cabbage chili jalapeno grapefruit endive chard": "red green white pink",
        "carrot beet radish cauliflower asparagus zucchini eggplant peach nectarine plum corn "
        "strawberry raspberry cherry fig": "white yellow golden red purple green black dark sweet",
        "mushroom": "white brown button field flat wild cultivated closed cup",
        "olive": "black green nicoise cured brine oil-cured",
        "caper": "nonpareil lilliput",
        "parsley": "flat flatleaf curly",
        "garlic leek scallion": "fat white part",
        "salt": "sea table flaky rock iodized pink himalayan gray grey cooking",
        "peppercorn": "black",
        "turkey chicken": "white dark",
        "water": "tap still mineral spring",
        "raisin": "golden dark black white muscat",
        "roe": "red black golden",
        "anchovy": "flat",
        "bulgur": "grind grain",
        "paprika": "sweet hungarian",
        "honey": "orange clear liquid set wildflower clover blossom acacia heather lavender",
        "syrup": "grade b amber dark light",
        "jam": "strawberry raspberry blackberry blueberry blackcurrant cherry plum peach fig grape "
        "berry fruit red black flavor",
        "butter": "sweet sweet-cream creamy smooth",
        "margarine mayonnaise ricotta cheese tuna": "light",
        "sugar": "white light dark golden granulated cane",
        "oil": "light fruity",
        "flour couscous cornmeal semolina grit": "white yellow instant",
        "rice": "white long grain",
        "bread breadcrumb baguette bun roll pita": "white crusty rustic sandwich",
        "pasta": "short shape shaped tube tubular durum",
        "noodle": "wide broad flat",
        "cheddar": "white yellow farmhouse",
        "wine": "fruity light bodied",
        "beer": "light dark pale amber",
        "stock": "rich light dark white brown clear",
        "bacon ham": "smoked streaky back applewood hickory cured",
        "sausage": "spicy sweet bulk breakfast fat",
        "salmon bass trout": "wild king sockeye",
        "shrimp": "king tiger gulf white pink brown",
        "crabmeat": "white brown lump blue",
        "egg": "white brown farm hen",
        "yogurt mozzarella": "milk skim cow",
        "salsa mustard": "spicy",
        "dressing": "creamy zesty light",
        "cinnamon": "ceylon saigon cassia",
        "basil lettuce": "green red purple sweet",
        "chip tortilla": "white yellow",
        "rib hock bone shank": "meaty",
        "coloring": "red green blue yellow orange pink purple black brown gel liquid",
        "chocolate": "baking cooking",
        "crust": "deep dish single",
    }.items()
    for food in words(foods)
}

# After the name, these say how to cut, cook or use the food.
NOTE_WORDS = (
    DESCRIPTIONS
    | PARTS
    | (COLOURS - {"orange"})
    | terms_in("""
    and or not no nor to for in into onto on at as if off out up with without from by per x e g eg
    then until when while before after plus minus than so such like also only both all same etc ie
    is are be been it its them they their this that these those you we i can may will should must
    do dont does have has use used using make makes made get keep kept left leave leaving see note
    footnote recipe follows above below here step page ingredient add added which where what how
    needed need necessary required desired liked optional optionally preferably preferred prefer
    ideally possible available unavailable taste substitute substituted alternatively alternative
    instead either similar equivalent kind depending according instruction direction directed
    combination mixture including included except excluding want wish love recommend recommended
    package packet pack label labeled labelled total weight weighing weighed amount quantity least
    less most much many too almost barely again once twice first minimum maximum yield count person
    three four five six eight ten twelve dozen third fourth sixth eighth couple bit around approx
    serve serving served garnish garnishing topping decorate decoration decorating finish finishing
    greasing grease dusting dust frying fry deep shallow stir stirred brushing brush sprinkling
    sprinkle drizzling drizzle rolling kneading shaping coating coat dredging dipping glazing glaze
    seasoning season cooking cook baking bake roasting grilling searing sauteing soaking poaching
    basting blanching steaming tossing spreading thinning thickening rubbing squeezing squeeze bind
    cover covered oiling flouring lining peeling melting beating mixing adjust boil simmer table
    pan tin dish bowl pot skillet tray board surface work grill oven mold mould ramekin griddle wok
    chop dice mince grate baton ribbon shred square disc disk coin moon crescent triangle rectangle
    lardon chiffonade length short longer shorter larger smaller wider thinner thicker bigger
    lengthwise lengthways crosswise crossway widthway diagonal diagonally horizontally vertically
    across against along between grain bias angle slant wide width thickness diameter paper even
    evenly equal uniform neat shape shaped form carefully gently thoroughly briefly softly
    removed remove removing discarded discard reserve reserving saved save retained intact attached
    patted pat pressed press scraped scooped scored slit tied trussed stripped snapped pulled pared
    flattened jointed spatchcocked frenched rolled debearded bearded deribbed veined bashed pricked
    pierced squashed topped tailed plucked sorted tapped closed close remain refuse shut damaged
    dissolved diluted undiluted combined blended whipped stiff stiffly peak smooth frothy whisk
    parboiled par simmered fried sauteed broiled reheated refreshed wiped wrapped unwrapped crumb
    plumped rehydrated reconstituted passed pushed put placed set taken thaw defrost drain rinse
    wash trim soak de un pin overnight minute min hour day second time degree f c fridge freezer
    ahead advance still completely partially partly separately running tap room temperature
    seed stone pit core peel rind zest juice pith pulp shell husk hull cob choke tail end bottom
    crust part outer inner inside outside edge tough woody excess visible membrane vein beard gill
    sinew gristle cartilage tendon fat skin bone backbone wishbone fin scale gut tentacle beak body
    casing string twine eye side color colour flat loose separate apart together aside open through
    over under down back center centre middle rest remaining liquid water ice brine solid trimming
    knife fork spoon scissors peeler grater microplane mandoline mandolin mortar pestle processor
    blender grinder ricer microwave food sieve towel cloth cheesecloth muslin foil plastic kitchen
    pocket hand thumb finger clean heat flavor flavour spicy sweet low full heavy
    supermarket market store shop grocery grocer retailer supplier specialty specialist online
    butcher fishmonger delicatessen health ask sold found find bought buy good better fine
    """)
)

# Note words that are foods after all when a line offers them: "or crumbs", "with topping".
UNKNOWN_FOODS = terms_in("crust crumb topping glaze seasoning coating")

STATES = terms_in("fresh dried canned tinned frozen ground smoked cooked")

# What an imitation is made without.
WITHOUT = {
    marker: frozenset(contents.split())
    for markers, contents in {
        "vegan plant-based imitation mock": "meat fish shellfish animal dairy egg",
        "vegetarian meatless meat-free": "meat fish shellfish",
        "gluten-free wheat-free": "gluten",
        "dairy-free non-dairy nondairy": "dairy",
        "egg-free eggless": "egg",
        "nut-free peanut-free": "treeNuts peanuts",
        "soy-free": "soy",
    }.items()
    for marker in terms_in(markers)
}

# "Walnut or olive oil" offers walnut oil, but "butter or olive oil" offers butter.
MADE_FROM = terms_in("""
    oil stock broth bouillon vinegar juice flour sauce wine milk extract essence paste syrup jam
    jelly preserve butter seed powder zest noodle tortilla bread yogurt sausage liqueur fat
""")
STANDS_ALONE = MADE_FROM | terms_in("""
    water lard ghee margarine shortening dripping spray cream honey sugar molasses sherry vermouth
    port brandy rum beer sake mirin tamari cornstarch cornflour ketchup tahini mayonnaise pasta
    buttermilk sriracha tabasco marsala madeira cognac pita naan baguette paprika cayenne marmalade
""")

# A spoonful of one of these, with no word of chopping it, comes from the spice rack.
HERBS = terms_in("basil dill ginger marjoram oregano rosemary sage tarragon thyme")

_JOINED = frozenset(term for term in DESCRIPTIONS.union(*KINDS.values()) if " " in term)
_JOINED_STARTS = frozenset(term.split()[0] for term in _JOINED)


@lru_cache(maxsize=8_192)
def terms(text: str) -> tuple[str, ...]:
    """The words of a text as they are compared, with pairs such as "free range" kept together."""
    left = words(text.replace("™", " "))[::-1]
    found = []
    while left:
        size = 1
        if left[-1] in _JOINED_STARTS:
            size = next((n for n in (3, 2) if " ".join(left[: -n - 1 : -1]) in _JOINED), 1)
        found.append(" ".join(left[: -size - 1 : -1]))
        del left[-size:]
    return tuple(found)
