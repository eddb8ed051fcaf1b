import pytest

from tests.unit.storage.stores import Browser


@pytest.fixture(scope="session")
def _lived_in(new_home):
    home = new_home()
    home.press("welcome", nutFree=True, avoidIngredients=["mushrooms"])
    home.call("save-product", name="zorp paste", contains=["sesame"], pack="200 g", price=3)
    home.call("save-product", name="rice", contains=["gluten"])
    home.stock("zorp paste", "50 g")
    home.plan("today", "100 g zorp paste", "1 cup rice", "2 eggs")
    later = home.plan("tomorrow", "300 g zorp paste", "2 carrots")
    home.call("update-meal", day="tomorrow", swap={"ingredient": "carrot", "with": "parsnip"})
    home.call("rate-recipe", recipeId=later, rating=5)
    home.call("add-to-cart", productId="milk")
    home.call("checkout")
    home.call("update-meal", day="today", status="cooked")
    home.call("add-to-cart", productId="zorp paste")
    home.call("update-shopping-item", name="zorp paste", amount="100 g")
    home.call("update-shopping-item", name="parsnip", skip=True)
    home.call("set-weekly-budget", amount=80)
    home.call("undo-last-action")
    return home.storage


@pytest.fixture
def lived_in(_lived_in):
    """The storage of a household with a diet, products, recipes, a plan, undo and redo."""
    return Browser(_lived_in)


@pytest.fixture
def opened(new_home, clock):
    return lambda storage: new_home(clock, storage)
