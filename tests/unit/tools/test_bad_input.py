"""Slips with one meaning are accepted. Anything else gets one sentence, and changes nothing."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.app.tools import definitions

SCHEMAS = {tool["name"]: tool["inputSchema"] for tool in definitions("main")}
every_tool = pytest.mark.parametrize("name", SCHEMAS)

WORDS = [
    *["today", "yesterday", "Sun", "next", "last", "2027-02-30", "2099-12-31", "2000-01-01"],
    *["Leek Soup", "leeks", "spinach", "milk", "water", "moon dust", "vegan", "none", "text:"],
    *["500 g", "0", "1/3 cup", "999999", "0.00001 mg", "2 cans", "999999999999 kg rice", "1/0"],
    *[
        "",
        " ",
        "\x00",
        "\ud800",
        "İß",
        "🥕",
        "٣",
        "²",
        "{0}%s",
        "<b>",
        "-",
        ",",
        "Sauce:",
        "x" * 201,
    ],
]
TEXT = st.sampled_from(WORDS) | st.text(max_size=20)
NUMBERS = st.sampled_from([0, -1, 0.5, 5e-324, 1e308, 10**400, float("nan"), float("inf")])
ANYTHING = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=3,
)


def fitting(schema):
    """Values of the right type, which get past validation to the rules behind it."""
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    match schema["type"]:
        case "object":
            return st.fixed_dictionaries({k: fitting(v) for k, v in schema["properties"].items()})
        case "array":
            return st.lists(fitting(schema["items"]), max_size=3)
        case "string":
            return TEXT
        case "boolean":
            return st.booleans()
    return st.sampled_from([schema["minimum"], 2, schema["maximum"]])


def is_one_sentence(error):
    unquoted = re.sub(r'“.*”|".*"', "", error, flags=re.DOTALL)
    return error.endswith(".") and not re.search(r"\. [A-Z]|\n", unquoted)


@every_tool
@settings(max_examples=25)
@given(data=st.data())
def test_no_arguments_reach_a_bug(name, new_home, busy_storage, examples, data):
    fields = SCHEMAS[name]["properties"]
    home, arguments = new_home(storage=dict(busy_storage)), dict(examples[name])
    for field in data.draw(st.lists(st.sampled_from([*fields] or ["x"]), min_size=1, max_size=3)):
        hostile = field not in fields or data.draw(st.integers(0, 3)) == 3
        arguments[field] = data.draw(ANYTHING if hostile else fitting(fields[field]))
    result = home.attempt(name, **arguments)
    json.dumps(result, allow_nan=False, ensure_ascii=False).encode()
    if "error" in result:
        assert is_one_sentence(result["error"])
    else:
        home.reload()
        home.call("get-shopping-list")
        home.call("get-pantry")


@every_tool
def test_an_unknown_argument_is_named_beside_those_that_exist(name, busy, examples):
    error = busy.refusal(name, **examples[name], colour="red")
    assert "“colour”" in error
    assert all(argument in error for argument in SCHEMAS[name]["properties"])


@every_tool
def test_slips_in_every_argument_are_accepted(name, new_home, busy_storage, examples):
    def slipped(value):
        return ", ".join(value) if isinstance(value, list) else f" {value} ".upper()

    exact = {"text", "orderId"}
    slips = {k.upper(): v if k in exact else slipped(v) for k, v in examples[name].items()}
    results = [
        new_home(storage=dict(busy_storage)).call(name, **arguments)
        for arguments in (examples[name], slips)
    ]
    clean, sloppy = (re.sub(r"'[0-9a-f]{10}'", "id", str(result)).casefold() for result in results)
    assert sloppy == clean


@pytest.mark.parametrize("tag", ["gluten-free", "Gluten Free", "GLUTENFREE", ["gluten_free"]])
def test_a_tag_is_known_however_it_is_spelt(home, tag):
    assert home.call("search-recipes", tags=tag) == home.call("search-recipes", tags=["glutenFree"])


@pytest.mark.parametrize("amount", ["42.5", "42,50", "$42.50", "42,5 €"])
def test_money_is_read_as_people_type_it(home, amount):
    assert home.call("set-weekly-budget", amount=amount)["weeklyBudget"] == 42.5


@pytest.mark.parametrize("arguments", [[], "x", 3, True])
def test_arguments_must_be_an_object(home, arguments):
    reply = home.session.dispatch("get-pantry", arguments, "agent")
    assert reply.result == {"error": "The arguments must be an object."}


@pytest.mark.parametrize(
    ("name", "arguments", "help_given"),
    [
        ("get-pantri", {}, "try “get-pantry”"),
        ("get-recipe", {}, "recipeId is required"),
        ("get-recipe", {"recipeId": "Leak Soup"}, "try “Leek Soup”"),
        ("update-pantry-item", {"name": "spinnach"}, "“spinach”"),
        ("update-pantry-item", {"name": "rice", "amount": "lots"}, '"500 g"'),
        ("search-recipes", {"sortBy": "best"}, "'pantryMatch'"),
        ("search-recipes", {"tags": "italien"}, "“italian”"),
        ("get-meal-plan", {"week": "soon"}, "this, next, last"),
        ("remove-recipe-from-plan", {"day": "today", "meal": "lunch"}, "that day has dinner"),
        ("set-weekly-budget", {"amount": "1,500"}, "write 1500"),
        ("set-weekly-budget", {"amount": True}, "must be a number"),
        ("toggle-shopping-item", {"name": "spinach", "checked": True}, "The pantry covers"),
        ("compare-products", {"productIds": ["milk"]}, "must list at least 2"),
        ("set-household", {"meals": []}, "must list at least 1"),
    ],
)
def test_an_error_says_what_would_work(busy, name, arguments, help_given):
    error = busy.refusal(name, **arguments)
    assert help_given in error
    assert is_one_sentence(error)
