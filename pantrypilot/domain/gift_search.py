"""Finding a gift: within the budget and the diet, by interests first and relationship second."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from pantrypilot.domain.diet import Diet, diet_check
from pantrypilot.domain.gift import RELATIONSHIPS, Gift, Relationship, price_of
from pantrypilot.domain.kitchen import Kitchen
from pantrypilot.domain.words import listed, words

# An interest, and other words that people use for it. A catalogue may have others besides.
_INTERESTS = {
    "gardening": "plant grow allotment horticulture greenhouse flower seed botany houseplant",
    "herbs": "herbal basil",
    "baking": "bread sourdough cake pastry patisserie cookie biscuit",
    "cooking": "chef foodie food kitchen cuisine culinary gourmet recipe",
    "spicy food": "chili spice spicy hot heat fiery",
    "barbecue": "bbq barbeque grill smoking steak braai",
    "coffee": "espresso latte cappuccino barista caffeine cafe",
    "tea": "chai cuppa teatime",
    "chocolate": "cocoa chocoholic",
    "sweets": "candy dessert treat pudding confectionery",
    "cheese": "cheeseboard charcuterie",
    "drinks": "wine cocktail bartending mixology gin whisky whiskey beer",
    "films": "movie cinema tv television gaming game",
    "outdoors": "hike camp walk trek nature backpacking mountain climb fishing",
    "fitness": "gym run cycling sport health healthy yoga workout exercise athlete",
    "travel": "abroad world trip holiday",
    "reading": "book novel literature bookworm",
    "preserving": "pickle jam ferment canning homesteading",
    "new baby": "baby newborn parent parenthood pregnant maternity",
    "comfort": "cosy cozy relax sick unwell recovering convalescent",
    "breakfast": "brunch morning",
    "entertaining": "host party guest",
    "wildlife": "bird birdwatching bee butterfly nature",
    "italian": "italy pasta pizza",
    "japanese": "japan sushi",
    "mexican": "mexico taco",
    "indian": "india curry",
}
_RELATIONS: dict[Relationship, str] = {
    "grandparent": "grandma grandpa grandmother grandfather granny grandad granddad nana gran",
    "parent": "dad father papa daddy mum mom mother mama mummy mommy stepdad stepmom aunt uncle",
    "partner": "wife husband spouse girlfriend boyfriend fiance fiancee",
    "sibling": "brother sister cousin",
    "child": "kid children son daughter niece nephew grandson granddaughter grandchild teenager",
    "friend": "mate buddy pal roommate flatmate",
    "colleague": "coworker worker boss manager client",
    "neighbour": "neighbor",
    "host": "hostess",
    "teacher": "tutor coach mentor",
}
# What surrounds an interest in a sentence or a gift's name, and says nothing of it.
_FILLER = "a an and the of for to in with he she my who is likes loves lover enjoys fan keen new"
_FILLER += " gift kit set box jar thing good home food make watch"
_ENDING = re.compile(r"(?<=...)(?:ing|er|ist|e|y)$")


class Wish(NamedTuple):
    interests: tuple[str, ...]
    budget: int
    relationship: str = ""
    #: The recipient's, which has nothing to do with the household's.
    diet: Diet = Diet()


class Match(NamedTuple):
    gift: Gift
    price: int
    why: str


class Found(NamedTuple):
    matches: list[Match]
    #: What would find something, or what was not understood. Empty when all went well.
    advice: str


def find_gifts(kitchen: Kitchen, wish: Wish) -> Found:
    relation = relation_meant(wish.relationship)
    check = diet_check(wish.diet, kitchen.foods)
    scored = [(gift, _scores(gift, wish.interests)) for gift in kitchen.catalog.gifts.values()]
    wanted = [(gift, scores) for gift, scores in scored if scores]
    allowed = [(g, s) for g, s in wanted if all(check.allows_food(p.food) for p in g.parts)]
    priced = [(g, s, p) for g, s in allowed if (p := price_of(g.parts, kitchen.foods)) is not None]

    def rank(entry: tuple[Gift, dict[str, int], int]) -> tuple[int, bool, int]:
        gift, scores, _ = entry
        opinion = kitchen.home.gift_opinions.get(gift.id)
        rating = (opinion and opinion.rating) or 3
        return -sum(scores.values()), relation not in gift.suits, -rating

    matches = [
        Match(gift, price, _why(kitchen, wish, gift, list(scores), price, relation))
        for gift, scores, price in sorted(priced, key=rank)
        if price <= wish.budget
    ]
    unmet = [term for term in wish.interests if not any(term in scores for _, scores in wanted)]
    advice = [_other_interests(kitchen, unmet)] if unmet else []
    if priced and not matches:
        gift, _, price = min(priced, key=lambda entry: entry[2])
        advice.append(
            f"Nothing fits {kitchen.money(wish.budget)}; a budget of {kitchen.money(price)} "
            f"would buy “{gift.name}”."
        )
    elif allowed and not priced:
        advice.append("These gifts have no prices in your currency; scale the prices in Settings.")
    elif wanted and not allowed:
        gift = wanted[0][0]
        problem = check.verdict_on_foods([part.food for part in gift.parts]).problems[0]
        advice.append(
            f"No gift for that is {listed(wish.diet.labels)}; try another interest. "
            f"“{gift.name}” would do, but {problem}."
        )
    if wish.relationship and not relation:
        known = listed(list(RELATIONSHIPS), "or")
        advice.append(f"The relationship played no part; it would if it were {known}.")
    return Found(matches, " ".join(advice))


def relation_meant(text: str) -> Relationship | None:
    """The last that is named: "my dad's neighbour" is a neighbour."""
    for word in reversed(words(text)):
        for relation, others in _RELATIONS.items():
            if word == relation or word in words(others):
                return relation
    return None


def common_interests(kitchen: Kitchen, most: int = 12) -> list[str]:
    counts = Counter(each for gift in kitchen.catalog.gifts.values() for each in gift.interests)
    return [interest for interest, _ in counts.most_common(most)]


def _scores(gift: Gift, interests: tuple[str, ...]) -> dict[str, int]:
    """For each interest that the gift meets, how squarely."""
    main, name = _stems(gift.interests[0]), _stems(gift.name)
    every = _stems(" ".join(gift.interests))
    scores = {}
    for term in interests:
        meant = _meant(term)
        named = bool(_stems(term)) and _stems(term) <= name
        score = 2 * bool(meant & every) + bool(meant & main) + named
        if score:
            scores[term] = score
    return scores


@lru_cache(maxsize=256)
def _meant(term: str) -> frozenset[str]:
    said = _stems(term) or _stems("cooking" if "food" in words(term) else "")
    return said.union(*(_stems(name) for name, cues in _INTERESTS.items() if said & _stems(cues)))


@lru_cache(maxsize=8_192)
def _stems(text: str) -> frozenset[str]:
    """ "Gardener" and "gardening" share one, as do "bake" and "baker", and "run" and "runner"."""
    filler = words(_FILLER)
    stems = (_ENDING.sub("", word) for word in words(text) if word not in filler)
    return frozenset(stem[:-1] if stem[-2:] == stem[-1] * 2 else stem for stem in stems)


def _why(
    kitchen: Kitchen, wish: Wish, gift: Gift, met: list[str], price: int, relation: str | None
) -> str:
    reasons = [f"Matches {listed(met)}"]
    if relation in gift.suits:
        reasons.append(f"suits a {relation}")
    if wish.diet.labels:
        reasons.append(listed(wish.diet.labels))
    if (opinion := kitchen.home.gift_opinions.get(gift.id)) and opinion.rating:
        reasons.append(f"you rated it {opinion.rating} out of 5")
    spare = wish.budget - price
    reasons.append(f"{kitchen.money(spare)} under budget" if spare else "just on budget")
    return "; ".join(reasons) + "."


def _other_interests(kitchen: Kitchen, unmet: list[str]) -> str:
    named = listed([f"“{term}”" for term in unmet[:3]], "or")
    return f"No gift is about {named}; try {listed(common_interests(kitchen), 'or')}."
