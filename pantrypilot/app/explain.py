"""Turns what pydantic found wrong into one sentence that says what would work."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.words import listed

M = TypeVar("M", bound=BaseModel)

_MUST = {
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_too_short": "must not be empty",
    "string_too_long": "must be at most {max_length:,} characters long",
    "tuple_type": "must be a list",
    "too_short": "must list at least {min_length}",
    "finite_number": "must be an ordinary number",
    "string_unicode": "must be valid Unicode text",
    "too_long": "must have at most {max_length:,} entries",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:,.0f}",
    "value_error": "{error}",
}


def validated(action: str, model: type[M], arguments: Any) -> M:
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        raise Refusal(_explain(action, model, error)) from None


def _explain(action: str, model: type[BaseModel], error: ValidationError) -> str:
    # A misspelt argument is also a missing one, and the spelling is the better thing to hear.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    name = ".".join(part for part in problem["loc"] if isinstance(part, str))
    allowed = [field.alias or "" for field in model.model_fields.values()]
    if problem["type"] == "extra_forbidden":
        takes = listed(allowed) or "no arguments"
        return f"{quoted(name)} is not an argument of {action}, which takes {takes}."
    if problem["type"] == "missing":
        return f"{name} is required."
    pattern = _MUST.get(problem["type"])
    must = (
        pattern.format(**problem.get("ctx", {})) if pattern else f"is not valid: {problem['msg']}"
    )
    if not name:
        return must if problem["type"] == "value_error" else f"The arguments {must}."
    given = problem["input"]
    got = f" (got {quoted(given)})" if isinstance(given, str | int | float) and given != "" else ""
    return f"{name} {must}{got}."


def quoted(value: Any) -> str:
    text = str(value).encode(errors="replace").decode()
    return f"“{text if len(text) <= 60 else text[:57] + '…'}”"


def nearest(name: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names that hold this one, or else those spelt most like it."""
    from difflib import get_close_matches

    known = {each.casefold(): each for each in names}
    wanted = name.casefold()
    holding = sorted((each for each in known if wanted in each), key=len)[:most]
    return [known[each] for each in holding or get_close_matches(wanted, known, most, 0.6)]


def did_you_mean(name: str, names: Iterable[str], otherwise: str) -> str:
    """The end of a sentence about a name that was not found."""
    near = [f"“{each}”" for each in nearest(name, names)]
    return f"try {listed(near, 'or')}, or {otherwise}." if near else f"{otherwise}."
