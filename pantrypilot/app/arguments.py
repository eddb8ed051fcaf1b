"""What actions take: the base model, and the kinds of argument that they share.

Slips with one meaning are accepted here, so that no action has to think about them.
"""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)
from pydantic.alias_generators import to_camel

from pantrypilot.domain import limits
from pantrypilot.domain.recipe import Mealtime


def squashed(text: str) -> str:
    """ "gluten-free", "Gluten Free" and "glutenFree" are one word."""
    return re.sub(r"[\W_]", "", text).casefold()


class Arguments(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        allow_inf_nan=False,
        defer_build=True,
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _forgive_slips(cls, given: Any) -> Any:
        """Names may be in any case and values padded. A null optional argument was left out."""
        if not isinstance(given, dict):
            return given
        fields = {squashed(name): field for name, field in cls.model_fields.items()}
        tidied = {}
        for name, value in given.items():
            field = fields.get(squashed(str(name)))
            if field is None:
                tidied[name] = value
            elif field.alias in tidied:
                raise ValueError(f"{field.alias} is given twice; give it once.")
            elif value is not None or field.is_required():
                tidied[field.alias] = value.strip() if isinstance(value, str) else value
        return tidied

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that were passed. What an edit leaves out keeps its value."""
        return {name: getattr(self, name) for name in names if name in self.model_fields_set}


def any_case(literal: Any, **synonyms: str) -> BeforeValidator:
    known = {squashed(value): value for value in get_args(literal)} | synonyms
    return BeforeValidator(lambda v: known.get(squashed(v), v) if isinstance(v, str) else v)


def split_on(separators: str) -> BeforeValidator:
    """A lone string stands for a list. Blank entries are dropped."""

    def to_list(value: Any) -> Any:
        entries = re.split(f"[{separators}]", value) if isinstance(value, str) else value
        if not isinstance(entries, list | tuple):
            return entries
        return [entry for entry in entries if not isinstance(entry, str) or entry.strip()]

    return BeforeValidator(to_list)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    if not isinstance(value, str):
        return value
    text = value.strip(" \N{NO-BREAK SPACE}$€£₹¥₩")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"can be read two ways; write {text.replace(',', '')} or use a point")
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+", text):
        return text.replace(",", "")
    return text.replace(",", ".")


def _text(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _distinct(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))


def cents(amount: float) -> int:
    return int((Decimal(str(amount)) * 100).to_integral_value(ROUND_HALF_UP))


def cents_or_none(amount: float | None) -> int | None:
    return None if amount is None else cents(amount)


COMMAS = split_on(",;\r\n")
LINES = split_on("\r\n")
DISTINCT = AfterValidator(_distinct)
NUMERIC = BeforeValidator(_number)
_ONE_LINE = AfterValidator(_one_line)

Number = Annotated[float, Field(ge=0, le=1_000_000), NUMERIC]
Positive = Annotated[float, Field(ge=0.001, le=1_000_000), NUMERIC]
Count = Annotated[int, Field(ge=0, le=1_000_000), NUMERIC]
Servings = Annotated[int, Field(ge=1, le=limits.SERVINGS), NUMERIC]
Name = Annotated[
    str, Field(min_length=1, max_length=limits.NAME_CHARS), BeforeValidator(_text), _ONE_LINE
]
TextLine = Annotated[str, Field(max_length=limits.LINE_CHARS), _ONE_LINE]
Names = Annotated[tuple[Name, ...], Field(max_length=100), COMMAS, DISTINCT]
MealName = Annotated[Mealtime, any_case(Mealtime, supper="dinner")]
MealNames = Annotated[tuple[MealName, ...], COMMAS, DISTINCT]


Day = Annotated[Name, Field(description="2027-03-01, today, tomorrow, yesterday or a weekday.")]
RecipeId = Annotated[Name, Field(description="A recipe's id, or its exact name.")]
ProductId = Annotated[Name, Field(description="A product's id, or its exact name.")]
FoodName = Annotated[Name, Field(description='A food as a person says it: "tomatoes".')]
WhichMeal = Annotated[MealName, Field(description="Which meal of the day.")]


class InWeek(Arguments):
    week: Name | None = Field(None, description="this (default), next, last, or a date in it.")


class Paged(Arguments):
    limit: Annotated[int, Field(ge=1, le=500), NUMERIC] | None = Field(
        None, description="The most entries to return. By default, as many as fit a short reply."
    )
    offset: Count = Field(0, description="How many entries to skip: the last nextOffset.")
