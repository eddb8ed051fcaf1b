import pytest


@pytest.fixture(scope="session")
def busy_storage(new_home):
    """A household in mid-week, in which every tool has something to do."""
    home = new_home()
    soup = ["2 leeks", "200 g spinach", "1 cup milk", "1 pinch moon dust"]
    home.recipe(*soup, name="Leek Soup", minutes=20, steps=["Simmer."])
    home.call("add-recipe-to-plan", day="today", recipeId="Leek Soup")
    home.stock("spinach", "300 g", expiresOn="tomorrow")
    home.call("add-to-cart", productId="eggs")
    home.call("checkout")
    home.call("toggle-shopping-item", name="leeks", checked=True)
    home.call("set-weekly-budget", amount=500)
    home.call("undo-last-action")
    return home.storage


@pytest.fixture
def busy(new_home, busy_storage):
    return new_home(storage=dict(busy_storage))


@pytest.fixture(scope="session")
def examples(new_home, busy_storage):
    """For each tool, arguments that work in the busy household."""
    order = new_home(storage=dict(busy_storage)).call("get-budget-status")["orders"][0]
    return {
        "search-recipes": {"query": "leek"},
        "get-recipe": {"recipeId": "Leek Soup"},
        "get-dietary-preferences": {},
        "set-dietary-preferences": {"vegan": True},
        "get-meal-plan": {},
        "add-recipe-to-plan": {"day": "tomorrow", "recipeId": "Leek Soup"},
        "remove-recipe-from-plan": {"day": "today"},
        "plan-week": {"days": ["Mon", "Tue"]},
        "get-week-nutrition-summary": {},
        "get-budget-status": {},
        "set-weekly-budget": {"amount": 42.5},
        "get-pantry": {},
        "update-pantry-item": {"name": "rice", "amount": "500 g"},
        "stock-pantry": {"lines": ["rice"]},
        "get-expiring-soon": {},
        "get-shopping-list": {},
        "regenerate-shopping-list": {},
        "toggle-shopping-item": {"name": "milk", "checked": True},
        "get-recent-activity": {},
        "undo-last-action": {},
        "redo-last-action": {},
        "set-household": {"servings": 4},
        "save-recipe": {"name": "Toast", "ingredients": ["2 slices bread"]},
        "import-recipes": {"text": "Toast\n\nIngredients\n2 slices bread\n\nMethod\nToast it."},
        "delete-recipe": {"recipeId": "Leek Soup"},
        "rate-recipe": {"recipeId": "Leek Soup", "rating": 5},
        "suggest-substitutions": {"ingredient": "milk"},
        "update-meal": {"day": "today", "status": "cooked"},
        "copy-week": {"fromWeek": "this", "toWeek": "next"},
        "update-shopping-item": {"name": "bin bags"},
        "search-products": {"query": "rice"},
        "compare-products": {"productIds": ["milk", "oat milk"]},
        "save-product": {"name": "satay paste", "price": 3},
        "get-cart": {},
        "add-to-cart": {"productId": "rice"},
        "update-quantity": {"productId": "leeks", "quantity": 3},
        "remove-from-cart": {"productId": "leeks"},
        "plan-dinners": {"days": 1},
        "checkout": {},
        "update-order": {"orderId": order["id"], "paid": 3},
    }
