"""The page as plain Python: routes, forms, highlights, and a control for every argument."""

import json
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.app.tools import definitions
from pantrypilot.views.forms import arguments_from
from pantrypilot.views.page import Page, Surroundings
from pantrypilot.views.route import Route, link
from pantrypilot.views.screens import SCREENS
from pantrypilot.views.templates import environment

TEMPLATES = environment()


def page_of(home):
    return Page(home.session, TEMPLATES, "main", Surroundings("https://example.test/"))


def show(page, fragment):
    page.visit(fragment)
    return page.render()


class Controls(HTMLParser):
    """Collects, for each action, the arguments that some control can give it."""

    def __init__(self):
        super().__init__()
        self.arguments = defaultdict(set)
        self.ids = []
        self._forms = {}
        self._form = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids += [attrs["id"]] if "id" in attrs else []
        if tag == "form":
            self._form = self._forms[attrs["id"]] = attrs.get("data-do", "the route")
        if action := attrs.get("data-do"):
            self.arguments[action] |= json.loads(attrs.get("data-args", "{}")).keys()
            if attrs.get("type") == "checkbox":
                self.arguments[action].add(attrs.get("data-as", "checked"))
        if tag in ("input", "select", "textarea") and "name" in attrs:
            name = attrs["name"].rstrip("[]?").partition(".")[0]
            self.arguments[self._forms.get(attrs.get("form"), self._form)].add(name)


@pytest.fixture
def routes(home):
    """Every screen of a household that has something of everything."""
    own = home.plan("today", "2 leeks", "1 tbsp butter", "1 cup zorp")
    home.call("plan-week", days=["Tue", "Wed"])
    home.call("checkout", includeOpen=True)
    home.call("update-shopping-item", name="milk")
    home.call("add-to-cart", productId="lemons")
    home.call("add-to-cart", productId="lemons", week="next")
    home.call("delete-recipe", recipeId="chickpea-spinach-curry")
    lot = next(iter(home.kitchen.home.pantry))
    milk = home.kitchen.foods.named("milk").id
    return [link(screen) for screen in SCREENS["main"]] + [
        link("meal", "2027-03-01/dinner"),
        link("meal", "2027-03-02/lunch"),
        link("recipe", own),
        link("edit", own),
        link("product", "butter"),
        link("shopping", edit=milk),
        link("pantry", edit=lot),
    ]


def test_every_argument_of_every_writing_tool_has_a_control(home, new_home, routes):
    controls, page = Controls(), page_of(home)
    controls.feed(page_of(new_home()).render())
    for route in routes:
        controls.feed(show(page, route))
    # These controls take another way to the same action.
    controls.arguments["stock-pantry"] = controls.arguments["stock-lines"]
    controls.arguments["import-recipes"] = controls.arguments["read-recipes"]
    assert controls.arguments["move-aisle"]
    controls.arguments["set-household"].add("aisleOrder")
    controls.arguments["set-dietary-preferences"] |= controls.arguments["welcome"]

    lacking = {
        tool["name"]: tool["inputSchema"]["properties"].keys() - controls.arguments[tool["name"]]
        for tool in definitions("main")
        if not tool["annotations"]["readOnlyHint"]
    }
    assert {name: missing for name, missing in lacking.items() if missing} == {}


def test_no_screen_uses_an_id_twice(home, routes):
    for route in routes:
        controls = Controls()
        controls.feed(show(page_of(home), route))
        assert len(controls.ids) == len(set(controls.ids)), route


@given(
    screen=st.sampled_from([*SCREENS["main"], "nowhere"]),
    subject=st.sampled_from(["", "butter", "2027-03-01/dinner", "x/y", "9999-12-31/lunch"]),
    query=st.dictionaries(
        st.sampled_from(
            [
                "week",
                "day",
                "meal",
                "query",
                "tags",
                "sortBy",
                "offset",
                "limit",
                "servings",
                "edit",
                "instead",
                "compare",
                "productIds",
                "withinDays",
                "maxPrice",
                "category",
                "recipe",
                "name",
                "back",
                "tool",
                "swap",
            ]
        ),
        st.sampled_from(["-1", "0", "1e99", "next", "butter", "<b>", "0001-01-01", "a,,b"]),
        max_size=3,
    ),
)
def test_any_address_shows_a_screen(new_home, screen, subject, query):
    assert "<h1>" in show(page_of(new_home()), link(screen, subject, **query))


@given(st.text(min_size=1), st.text(min_size=1))
def test_a_route_reads_back_what_was_linked(subject, value):
    assert Route.of(link("recipe", subject, query=value)) == ("recipe", subject, {"query": value})


def test_field_names_say_how_they_become_arguments():
    fields = [("tags[]", ""), ("tags[]", "quick"), ("vegan", "false"), ("vegan", "true")]
    fields += [("servings", " "), ("note?", ""), ("swap.with", "oil")]
    assert arguments_from(fields) == {
        "tags": ["quick"],
        "vegan": "true",
        "note": "",
        "swap": {"with": "oil"},
    }


def test_an_agents_change_is_highlighted_until_a_while_after_it_is_seen(home):
    page = page_of(home)
    page.call("update-pantry-item", {"name": "leeks"})
    home.clock.advance(minutes=5)
    assert "changed by the agent" in show(page, "#/recipes")
    assert 'class="fresh"' in show(page, "#/pantry")
    home.clock.advance(minutes=1)
    assert 'class="fresh"' not in page.render()


def test_a_persons_own_change_is_not_highlighted(home):
    page = page_of(home)
    page.act("update-pantry-item", {"name": "leeks"})
    assert 'class="fresh"' not in show(page, "#/pantry")
