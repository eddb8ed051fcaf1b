"""The names, arguments, defaults and result fields that agents rely on."""

import pytest

from pantrypilot.app.actions import actions
from pantrypilot.app.tools import definition, definitions

TOOLS = {tool["name"]: tool for tool in definitions("main")}
FILTERS = "tags maxPrepMinutes maxCaloriesPerServing minProteinPerServing maxProteinPerServing"
DIET = "vegetarian vegan glutenFree dairyFree nutFree avoidIngredients"
BUDGET = "weeklyBudget spent cost remaining overBudget weekStart weekEnd"
MEAL = "date meal recipeId name servings status"
LINE = "name need packs cost aisle checked"
LOT = "name amount expiresOn daysUntilExpiry"
NUTRIENTS = "calories protein carbs fat"
PICKED = "productId name packs cost addedBy"

# A star marks what is required, and an equals sign a default.
ARGUMENTS = {
    "search-recipes": f"query {FILTERS} respectDietary=True sortBy=relevance",
    "get-recipe": "recipeId* servings",
    "get-dietary-preferences": "",
    "set-dietary-preferences": DIET,
    "get-meal-plan": "week",
    "add-recipe-to-plan": "day* recipeId* meal=dinner servings leftoversOf swap",
    "remove-recipe-from-plan": "day* meal=dinner",
    "plan-week": f"week days meals {FILTERS} servings onlyEmptyDays=True respectBudget=True "
    "prioritizeExpiring=False goal=balanced leftovers=False variation=0 preview=False",
    "get-week-nutrition-summary": "week",
    "get-budget-status": "week",
    "set-weekly-budget": "amount*",
    "get-pantry": "query",
    "update-pantry-item": "name* have=True amount expiresOn frozen add=False",
    "get-expiring-soon": "withinDays=3",
    "get-shopping-list": "week",
    "regenerate-shopping-list": "week",
    "toggle-shopping-item": "name* checked* week",
    "get-recent-activity": "limit=10",
    "undo-last-action": "",
    "redo-last-action": "",
    "set-household": "servings weekStart units currency meals aisleOrder",
    "save-recipe": (
        "name* ingredients* servings minutes steps tags meals=['dinner'] source recipeId"
    ),
    "import-recipes": "text*",
    "delete-recipe": "recipeId*",
    "rate-recipe": "recipeId* rating favorite note",
    "suggest-substitutions": "ingredient* recipeId",
    "update-meal": "day* meal=dinner status moveTo servings swap",
    "copy-week": "fromWeek=last toWeek=this",
    "update-shopping-item": "name* amount skip remove=False week",
    "search-products": "query category tags maxPrice",
    "compare-products": "productIds*",
    "save-product": "name* pack price aisle gramsPerCup gramsEach contains aliases",
    "get-cart": "week",
    "add-to-cart": "productId* quantity=1 week",
    "update-quantity": "productId* quantity* week",
    "remove-from-cart": "productId* week",
    "plan-dinners": "days* diet budget week",
    "checkout": "paid includeOpen=False week",
}

# The fields of the result itself, under "", and of the objects and lists within it.
RESULTS = {
    "search-recipes": {"recipes": "id name minutes costPerServing calories protein missing"},
    "get-recipe": {
        "": "id name servings minutes tags steps costPerServing conflicts unverified",
        "ingredients": "text quantity unit name food",
        "nutrition": NUTRIENTS,
    },
    "get-dietary-preferences": {"": f"{DIET} servings weekStart units currency meals aisleOrder"},
    "set-dietary-preferences": {"": f"{DIET} conflicts"},
    "get-meal-plan": {"": "weekStart weekEnd", "meals": MEAL},
    "add-recipe-to-plan": {"": f"{MEAL} replaced", "budget": BUDGET},
    "remove-recipe-from-plan": {"": MEAL, "budget": BUDGET},
    "plan-week": {
        "planned": "date meal recipeId name why",
        "skipped": "date meal reason",
        "budget": BUDGET,
    },
    "get-week-nutrition-summary": {
        "": "weekStart weekEnd",
        "days": f"date {NUTRIENTS}",
        "totals": NUTRIENTS,
        "average": NUTRIENTS,
    },
    "get-budget-status": {"": BUDGET},
    "set-weekly-budget": {"": BUDGET},
    "get-pantry": {"items": LOT},
    "update-pantry-item": {"": LOT},
    "get-expiring-soon": {"": "expired", "items": LOT},
    "get-shopping-list": {"": "covered cost weekStart weekEnd", "items": LINE},
    "regenerate-shopping-list": {"": "covered cost weekStart weekEnd", "items": LINE},
    "toggle-shopping-item": {"": LINE},
    "get-recent-activity": {"entries": "time actor summary"},
    "undo-last-action": {"": "undone actor"},
    "redo-last-action": {"": "redone"},
    "set-household": {"": "servings weekStart units currency meals aisleOrder"},
    "save-recipe": {"": "id unrecognised"},
    "import-recipes": {"": "skipped", "imported": "id name"},
    "delete-recipe": {"": "id name", "removedFromPlan": "date meal"},
    "rate-recipe": {"": "rating favorite note"},
    "suggest-substitutions": {"substitutions": "name amount inPantry costChange note"},
    "update-meal": {"": MEAL, "took": "name amount"},
    "copy-week": {"": "skipped", "planned": "date meal recipeId name why", "budget": BUDGET},
    "update-shopping-item": {"": LINE},
    "search-products": {"products": "id name pack price"},
    "compare-products": {"products": "id name unitPrice nutrition contains shelfLifeDays"},
    "save-product": {"": "id"},
    "get-cart": {"": "cost", "items": PICKED},
    "add-to-cart": {"": PICKED},
    "update-quantity": {"": PICKED},
    "remove-from-cart": {"": "cost"},
    "plan-dinners": {"": "requested planned skipped cost"},
    "checkout": {"": "stocked stillOpen", "orders": "id week cost"},
}

EVERY_TOOL = [definition(action) for action in actions() if action.page]
every_tool = pytest.mark.parametrize("tool", EVERY_TOOL, ids=lambda tool: tool["name"])
KEYWORDS = {
    "object": {"properties", "required", "additionalProperties"},
    "array": {"items", "minItems", "maxItems"},
    "string": {"enum", "minLength", "maxLength"},
    "number": {"minimum", "maximum", "exclusiveMinimum"},
    "integer": {"minimum", "maximum"},
    "boolean": set(),
}


def schemas_in(schema):
    yield schema
    for inner in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from schemas_in(inner)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_arguments_keep_their_names_and_defaults(name):
    schema = TOOLS[name]["inputSchema"]
    required = {f"{argument}*" for argument in schema.get("required", ())}
    optional = {
        f"{argument}={field['default']}" if "default" in field else argument
        for argument, field in schema["properties"].items()
    }
    promised = set(ARGUMENTS[name].split())
    assert required == {argument for argument in promised if argument.endswith("*")}
    assert promised - required <= optional


@pytest.mark.parametrize("name", RESULTS)
def test_results_keep_their_fields(name, busy, examples):
    result = busy.call(name, **examples[name])
    for key, fields in RESULTS[name].items():
        part = result[key] if key else result
        assert part, key
        for entry in part if isinstance(part, list) else [part]:
            assert set(fields.split()) <= entry.keys()


@pytest.mark.parametrize("page", sorted({action.page for action in actions() if action.page}))
def test_a_page_has_at_most_forty_tools(page):
    assert len(definitions(page)) <= 40


@every_tool
def test_a_schema_is_flat_and_uses_only_keywords_that_suit_each_type(tool):
    for schema in schemas_in(tool["inputSchema"]):
        kind = schema["type"][0] if isinstance(schema["type"], list) else schema["type"]
        assert schema.keys() <= KEYWORDS[kind] | {"type", "description", "default"}
        assert kind != "object" or schema["additionalProperties"] is False


@every_tool
def test_everything_is_described_briefly(tool):
    assert 0 < len(tool["description"]) <= 500
    for schema in schemas_in(tool["inputSchema"]):
        for field in schema.get("properties", {}).values():
            assert 0 < len(field["description"]) <= 150


@pytest.mark.parametrize("name", TOOLS)
def test_a_tool_is_marked_read_only_exactly_if_it_changes_nothing(name, busy, examples):
    before = dict(busy.storage)
    busy.call(name, **examples[name])
    assert TOOLS[name]["annotations"]["readOnlyHint"] == (busy.storage == before)


@pytest.mark.parametrize("name", TOOLS)
def test_a_result_with_imported_text_is_marked_untrusted(name, busy, examples):
    result = str(busy.call(name, **examples[name])).casefold()
    imported = "leek soup" in result or "moon dust" in result
    assert TOOLS[name]["annotations"]["untrustedContentHint"] or not imported


def test_what_is_hard_to_take_back_is_marked_consequential():
    marked = {name for name, tool in TOOLS.items() if tool["annotations"]["consequentialHint"]}
    assert marked == {"checkout", "delete-recipe", "set-dietary-preferences"}


def test_the_product_search_points_to_the_gifts():
    assert "gifts.html" in TOOLS["search-products"]["description"]


@pytest.mark.parametrize("name", [action.name for action in actions() if not action.page])
def test_what_only_a_person_may_do_is_no_tool(name, home):
    assert home.refusal(name).startswith("There is no tool called")
