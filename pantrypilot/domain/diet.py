"""Whether a recipe suits a diet. Judged from its ingredients alone, and failing closed."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from pantrypilot.domain.facts import Facts
from pantrypilot.domain.food import Content, Foods
from pantrypilot.domain.words import is_or_are, mentions, phrase, words


class Restriction(NamedTuple):
    field: str
    label: str
    excludes: tuple[Content, ...]


#: By the tag that tools know each by.
RESTRICTIONS = {
    "vegetarian": Restriction("vegetarian", "vegetarian", ("meat", "fish", "shellfish")),
    "vegan": Restriction("vegan", "vegan", ("meat", "fish", "shellfish", "animal", "dairy", "egg")),
    "glutenFree": Restriction("gluten_free", "gluten-free", ("gluten",)),
    "dairyFree": Restriction("dairy_free", "dairy-free", ("dairy",)),
    "nutFree": Restriction("nut_free", "nut-free", ("treeNuts", "peanuts")),
}

#: The `phrase`s that mean a content rather than one food: avoiding "egg" rules out mayonnaise.
CONTENT_WORDS: dict[str, tuple[Content, ...]] = {
    "meat": ("meat",),
    "fish": ("fish",),
    "shellfish": ("shellfish",),
    "shell fish": ("shellfish",),
    "crustacean": ("shellfish",),
    "mollusc": ("shellfish",),
    "mollusk": ("shellfish",),
    "seafood": ("fish", "shellfish"),
    "dairy": ("dairy",),
    "dairy product": ("dairy",),
    "milk": ("dairy",),
    "cow milk": ("dairy",),
    "lactose": ("dairy",),
    "egg": ("egg",),
    "gluten": ("gluten",),
    "wheat": ("gluten",),
    "nut": ("treeNuts", "peanuts"),
    "tree nut": ("treeNuts",),
    "treenut": ("treeNuts",),
    "peanut": ("peanuts",),
    "groundnut": ("peanuts",),
    "soy": ("soy",),
    "soya": ("soy",),
    "soybean": ("soy",),
    "sesame": ("sesame",),
    "sesame seed": ("sesame",),
}
_FAMILIES = {
    "nightshade": ("tomato", "tomatillo", "potato", "eggplant", "bell pepper", "chili", "paprika"),
    "allium": ("onion", "garlic"),
}
#: By a word, the foods that borrow it and hold none of it, as beef tomatoes do.
IN_NAME_ONLY = {
    "banana": ("banana-pepper", "pepperoncini", "shallot"),
    "beef": ("tomato",),
    "butter": ("butter-bean", "butter-lettuce", "dried-lima-bean"),
    "cherry": ("cherry-tomato",),
    "clove": ("garlic",),
    "cream": ("cream-of-tartar", "milk", "sherry"),
    "grape": ("cherry-tomato", "vegetable-oil"),
    "lamb": ("salad-green",),
    "lemon": ("lemon-balm", "lemongrass", "sole", "thyme"),
    "pasta": ("marinara-sauce", "water"),
    "plum": ("cherry-tomato", "plum-tomato", "whole-canned-tomato"),
}
# As in "no pork", "allergic to sesame" and "soy-free".
_AROUND_A_TERM = frozenset(words("no any all allergy allergic to intolerance intolerant free"))
_BETWEEN_TERMS = re.compile(r" and | or |[,/&+]", re.IGNORECASE)


@dataclass(frozen=True)
class Diet:
    vegetarian: bool = False
    vegan: bool = False
    gluten_free: bool = False
    dairy_free: bool = False
    nut_free: bool = False
    avoid: tuple[str, ...] = ()

    @property
    def tags(self) -> list[str]:
        return [tag for tag, rule in RESTRICTIONS.items() if getattr(self, rule.field)]

    @property
    def labels(self) -> list[str]:
        return [RESTRICTIONS[tag].label for tag in self.tags] + [f"no {x}" for x in self.avoid]

    def tightened(self, tags: list[str], avoid: tuple[str, ...] = ()) -> "Diet":
        """This diet with more restrictions, and none fewer."""
        terms = {phrase(term): term for term in (*avoid, *self.avoid) if phrase(term)}
        switched_on = {RESTRICTIONS[tag].field: True for tag in tags}
        return replace(self, avoid=tuple(sorted(terms.values())), **switched_on)


class Verdict(NamedTuple):
    #: Each as a clause: "salmon is not vegan".
    conflicts: tuple[str, ...] = ()
    #: Ingredients that cannot be vouched for.
    unverified: tuple[str, ...] = ()

    @property
    def problems(self) -> tuple[str, ...]:
        return (*self.conflicts, *(f"“{name}” cannot be checked" for name in self.unverified))


class DietCheck:
    """One diet, applied to one set of foods."""

    def __init__(self, diet: Diet, foods: Foods) -> None:
        self._diet = diet
        self._foods = foods
        self._restricted = diet != Diet()
        #: Why each food that breaks the diet does.
        self.barred: dict[str, str] = {}
        for term in diet.avoid:
            self.barred |= dict.fromkeys(self.meant_by(term), f"is on the avoid list ({term})")
        for tag in diet.tags:
            rule = RESTRICTIONS[tag]
            self.barred |= dict.fromkeys(self._containing(rule.excludes), f"is not {rule.label}")
        unstated = {food.id for food in foods.values() if food.contains is None}
        self._unstated = unstated if self._restricted else set()
        self._doubtful = self._unstated.union(self.barred)

    def allows(self, facts: Facts) -> bool:
        if not self._restricted:
            return True
        return not facts.unrecognised and self._doubtful.isdisjoint(facts.foods)

    def allows_food(self, food_id: str) -> bool:
        return food_id not in self._doubtful

    def verdict(self, facts: Facts) -> Verdict:
        if self.allows(facts):
            return Verdict()
        known = self.verdict_on_foods(sorted(facts.foods))
        named = [
            _clause(name, f"is on the avoid list ({term})")
            for name in facts.unrecognised
            for term in self._diet.avoid
            if mentions(name, term)
        ]
        return Verdict((*known.conflicts, *named), (*facts.unrecognised, *known.unverified))

    def verdict_on_foods(self, food_ids: list[str]) -> Verdict:
        foods = [self._foods[food_id] for food_id in food_ids]
        return Verdict(
            tuple(_clause(f.name, self.barred[f.id]) for f in foods if f.id in self.barred),
            tuple(food.name for food in foods if food.id in self._unstated),
        )

    def _containing(self, contents: tuple[Content, ...]) -> set[str]:
        wanted = set(contents)
        return {f.id for f in self._foods.values() if not wanted.isdisjoint(f.contains or ())}

    def meant_by(self, term: str) -> set[str]:
        """The foods that a term on the avoid list rules out, however it was put."""
        bare = " ".join(word for word in words(term) if word not in _AROUND_A_TERM)
        subject = bare if bare and not self._foods.named(term) else term
        meant = set().union(*map(self._called, _FAMILIES.get(subject, (subject,))))
        parts = [part for part in _BETWEEN_TERMS.split(term) if phrase(part)]
        return meant if meant or len(parts) < 2 else set().union(*map(self.meant_by, parts))

    def _called(self, term: str) -> set[str]:
        if contents := CONTENT_WORDS.get(phrase(term)):
            return self._containing(contents)
        # Avoiding "prawns" must also rule out what is only ever called "shrimp paste".
        synonym = self._foods.named(term)
        meant: set[str] = set()
        for name in {term, synonym.name if synonym else term}:
            whole = f" {phrase(name)} "
            called = {i for known, i in self._foods.phrases.items() if whole in f" {known} "}
            meant |= called.difference(IN_NAME_ONLY.get(phrase(name), ()))
            meant.update(
                food.id
                for food in self._foods.values()
                if any(whole in f" {phrase(group)} " for group in food.groups)
            )
        return meant


def _clause(name: str, reason: str) -> str:
    return f"{name} {is_or_are(name)}{reason.removeprefix('is')}"


@lru_cache(maxsize=16)
def diet_check(diet: Diet, foods: Foods) -> DietCheck:
    return DietCheck(diet, foods)
