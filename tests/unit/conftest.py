"""A household to try things on: the real catalogue, a clock that can be moved, and a dict."""

from datetime import datetime, timedelta

import pytest

from pantrypilot.app.session import Session
from pantrypilot.catalog.files import read_catalog

MONDAY_MORNING = datetime(2027, 3, 1, 9)


class Clock:
    def __init__(self, now=MONDAY_MORNING):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)


class Home:
    """Drives a session as an agent or a person would."""

    def __init__(self, catalog, clock=None, storage=None):
        self.catalog = catalog
        self.clock = clock or Clock()
        self.storage = {} if storage is None else storage
        self.reload()

    def reload(self):
        self.session = Session(self.storage, self.catalog, self.clock)

    @property
    def kitchen(self):
        return self.session.kitchen

    def attempt(self, tool, actor="agent", /, **arguments):
        """The result, which may be a refusal but is never a bug."""
        before = dict(self.storage)
        result = self.session.dispatch(tool, arguments, actor).result
        if "error" in result:
            assert "has a bug" not in result["error"], (tool, arguments)
            assert self.storage == before, f"{tool} failed, yet changed something"
        return result

    def call(self, tool, actor="agent", /, **arguments):
        result = self.attempt(tool, actor, **arguments)
        assert "error" not in result, result["error"]
        return result

    def press(self, control, /, **arguments):
        """The same through one of the page's controls."""
        return self.call(control, "human", **arguments)

    def refusal(self, tool, actor="agent", /, **arguments):
        result = self.attempt(tool, actor, **arguments)
        assert list(result) == ["error"], result
        return result["error"]

    def recipe(self, *ingredients, name=None, servings=2, **more):
        """Saves a recipe for two, which is the size of a new household, and returns its id."""
        name = name or f"Dish {len(self.kitchen.home.recipes) + 1}"
        saved = self.call(
            "save-recipe", name=name, ingredients=ingredients, servings=servings, **more
        )
        return saved["id"]

    def plan(self, day, *ingredients, **more):
        """Plans a dinner made of just these lines, and returns its recipe's id."""
        recipe = self.recipe(*ingredients)
        self.call("add-recipe-to-plan", day=day, recipeId=recipe, **more)
        return recipe

    def stock(self, name, amount=None, **more):
        return self.call("update-pantry-item", name=name, amount=amount, **more)

    def lines(self, week="this"):
        """A week's whole shopping list, by name."""
        items = self.call("get-shopping-list", week=week, limit=500)["items"]
        return {item["name"]: item for item in items}

    def needs(self, week="this"):
        return {name: line["need"] for name, line in self.lines(week).items()}

    def amounts(self, query):
        """How much each lot in the pantry holds, of the foods that match."""
        return [lot["amount"] for lot in self.call("get-pantry", query=query)["items"]]


@pytest.fixture(scope="session")
def catalog():
    return read_catalog()


@pytest.fixture
def clock():
    """Nine in the morning on Monday 1 March 2027, until it is moved."""
    return Clock()


@pytest.fixture
def home(catalog, clock):
    return Home(catalog, clock)


@pytest.fixture(scope="session")
def new_home(catalog):
    """Makes households, for a property test or a second tab: `new_home(clock, storage)`."""
    return lambda clock=None, storage=None: Home(catalog, clock, storage)
