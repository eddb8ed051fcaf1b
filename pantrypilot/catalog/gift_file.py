"""Reads a gift catalogue: ours, or the one that a deployer gives the build (docs/gifts.md)."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from pantrypilot.domain import limits
from pantrypilot.domain.diet import CONTENT_WORDS
from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.food import CONTENTS, Content, Food, Foods
from pantrypilot.domain.gift import RELATIONSHIPS, Gift, Relationship, Review
from pantrypilot.domain.gift_search import relation_meant
from pantrypilot.domain.household import Part
from pantrypilot.domain.quantity import Quantity
from pantrypilot.domain.words import listed, phrase
from pantrypilot.formats.amounts import read_amount

_HERE = Path(__file__).parent
# A gift's id becomes part of a tool's name.
_ID = re.compile(r"[A-Za-z0-9_-]{1,50}")


def _as_list(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    return value


def _filled(text: str) -> str:
    if not phrase(text):
        raise ValueError("it must hold a word")
    return text


_Name = Annotated[str, Field(max_length=limits.NAME_CHARS), AfterValidator(_filled)]
_Text = Annotated[str, Field(max_length=limits.LINE_CHARS)]
_Names = Annotated[tuple[_Name, ...], Field(max_length=50), BeforeValidator(_as_list)]
_NUMBER = BeforeValidator(_not_a_flag)
_Days = Annotated[int, Field(ge=0, le=3_650), _NUMBER]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)


class _Product(_Entry):
    name: _Name
    price: Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=2)]
    pack: _Name = "1"
    contains: _Names | None = None


class _Review(_Entry):
    by: _Name
    rating: Annotated[int, Field(ge=1, le=5), _NUMBER] | None = None
    text: _Text = ""


class _Gift(_Entry):
    name: _Name
    interests: Annotated[_Names, Field(min_length=1)]
    contents: Annotated[dict[_Name, _Name], Field(min_length=1, max_length=limits.INGREDIENTS)]
    summary: _Text = ""
    suits: _Names = ()
    instructions: Annotated[tuple[_Text, ...], Field(max_length=limits.STEPS)] = ()
    ready_in_days: _Days | None = None
    keeps_days: _Days | None = None
    storage: _Text | None = None
    shipping_days: _Days | None = None
    specifications: dict[_Name, _Text] = {}
    reviews: tuple[_Review, ...] = ()


class _File(_Entry):
    products: Annotated[dict[str, _Product], Field(max_length=limits.PRODUCTS)] = {}
    gifts: Annotated[dict[str, _Gift], Field(max_length=limits.GIFTS)] = {}


class GiftCatalog(NamedTuple):
    #: The foods, and beside them the jars, seeds and ready-made goods.
    foods: Foods
    gifts: dict[str, Gift]


def read_gifts(foods: Foods, path: Path | None = None) -> GiftCatalog:
    """A deployer's gifts replace ours. Our supplies stay, as a pantry may hold them."""
    path = path or _HERE / "gifts.toml"
    found = _read(path, _read(_HERE / "supplies.toml", foods).foods)
    if not found.gifts:
        raise Refusal(f"{path} has no gifts; give each a table such as [gifts.tea-box].")
    return found


def _read(path: Path, foods: Foods) -> GiftCatalog:
    where = ""
    try:
        file = _parsed(path)
        products, gifts = {}, {}
        names = {phrase(food.name) for food in foods.values() if food.supply} | {*foods.phrases}
        for key, product in file.products.items():
            where = f", products.{key}"
            _claim(key, product.name, names, taken=key in foods)
            products[key] = _supply(key, product)
        foods, names = Foods([*foods.values(), *products.values()], foods.phrases), set()
        for key, gift in file.gifts.items():
            where = f", gifts.{key}"
            _claim(key, gift.name, names)
            gifts[key] = _gift(key, gift, foods)
    except Refusal as refusal:
        raise Refusal(f"{path}{where}: {refusal}") from None
    return GiftCatalog(foods, gifts)


def _parsed(path: Path) -> _File:
    if path.stat().st_size > limits.TEXT_BYTES:
        raise Refusal(f"It is over {limits.TEXT_BYTES:,} bytes; offer fewer gifts.")
    try:
        return _File.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text; save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"It is not TOML: {error}.") from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the better thing to hear.
        problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        key = ".".join(map(str, problem["loc"]))
        said = {"extra_forbidden": "is not a key; docs/gifts.md lists them", "missing": "is needed"}
        wrong = f"is not valid: {problem['msg'].removeprefix('Value error, ').lower()}"
        raise Refusal(f"{key} {said.get(problem['type'], wrong)}.") from None


def _claim(key: str, name: str, names: set[str], taken: bool = False) -> None:
    if not _ID.fullmatch(key):
        raise Refusal("An id is at most 50 letters, digits and hyphens; choose another.")
    if taken or phrase(name) in names:
        raise Refusal(f"“{key if taken else name}” is already in use; choose another.")
    names.add(phrase(name))


def _supply(key: str, entry: _Product) -> Food:
    stated = tuple(content for word in entry.contains or () for content in _contents(word))
    contains = None if entry.contains is None else stated
    pack, price = _amount(entry.pack), int(entry.price * 100)
    return Food(key, entry.name, contains=contains, pack=pack, price=price, supply=True)


def _contents(word: str) -> tuple[Content, ...]:
    if found := CONTENT_WORDS.get(phrase(word)) or tuple(c for c in CONTENTS if c == phrase(word)):
        return found
    raise Refusal(f"contains cannot hold “{word}”; use {listed(list(CONTENTS), 'or')}.")


def _gift(key: str, entry: _Gift, foods: Foods) -> Gift:
    parts = tuple(_part(name, amount, foods) for name, amount in entry.contents.items())
    if len({part.food for part in parts}) < len(parts):
        raise Refusal("contents names one product twice; add the amounts together.")
    worked_out: dict[str, Any] = {
        "parts": parts,
        "suits": tuple(dict.fromkeys(map(_relation, entry.suits))),
        "specifications": tuple(entry.specifications.items()),
        "reviews": tuple(Review(**vars(review)) for review in entry.reviews),
    }
    return Gift(key, **entry.model_dump(exclude={"contents", *worked_out}), **worked_out)


def _part(name: str, amount: str, foods: Foods) -> Part:
    food = foods.named(name)
    if food is None or not food.bought:
        raise Refusal(f"“{name}” is not a product; use one from the Shop, or add it to [products].")
    quantity = _amount(amount)
    packs = food.packs_in(quantity)
    if packs is None or packs > limits.PACKS:
        raise Refusal(
            f"“{amount}” of {food.name} cannot be bought in packs of {food.pack}; "
            f"give it in that measure, as at most {limits.PACKS} packs."
        )
    return Part(food.id, quantity)


def _amount(text: str) -> Quantity:
    quantity = read_amount(text)
    if quantity.value <= 0:
        raise Refusal(f"“{text}” is no amount; give more than zero.")
    return quantity


def _relation(word: str) -> Relationship:
    if relation := relation_meant(word):
        return relation
    raise Refusal(f"suits cannot hold “{word}”; use {listed(list(RELATIONSHIPS), 'or')}.")
