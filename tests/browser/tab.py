"""An open PantryPilot, as a test or a benchmark drives it."""

import json
from datetime import UTC, datetime

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_CALL = """async ([name, input]) => {
    const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
    return document.modelContext.executeTool(tool, input);
}"""


class Tab:
    """A person works through `page`; an agent through `call`, which is native WebMCP."""

    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, where=""):
        self.page.goto(self.url + where)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", timeout=120_000)
        return self

    def go(self, fragment):
        """Follows a link within the page."""
        self.page.evaluate(
            """(to) => location.hash === to || new Promise((done) => {
                addEventListener("hashchange", () => done(), { once: true });
                location.hash = to;
            })""",
            fragment,
        )
        self.settle()

    def press(self, name, within="body"):
        """Presses the button with just this name."""
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()
        self.settle()

    def fill(self, form, **fields):
        """Fills in a form's fields by their names, opening any panel that hides them."""
        self.page.locator("details").evaluate_all("(all) => all.forEach((d) => (d.open = true))")
        for name, value in fields.items():
            field = self.page.locator(f"[id='{form}-{name}']")
            if field.evaluate("(field) => field.matches('select')"):
                field.select_option(value)
            else:
                field.fill(str(value))
        self.settle()

    def text(self, selector="main"):
        self.settle()
        return self.page.locator(selector).inner_text()

    def settle(self):
        """Waits for all that is queued, by taking a turn behind it."""
        self.page.evaluate("pantrypilot.idle()")

    def call(self, tool, /, **arguments):
        return json.loads(self.page.evaluate(_CALL, [tool, arguments]))

    def do(self, tool, /, **arguments):
        """A call that must work."""
        result = self.call(tool, **arguments)
        assert "error" not in result, result
        return result
