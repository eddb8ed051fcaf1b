"""How long links get, week after week: python -m benchmarks.hand_over

Each week a laptop plans seven dinners and hands over, a phone buys everything and hands back, and
the dinners are cooked. Ids are random, so the lengths vary by a few characters from run to run.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pantrypilot.app.hand_over.making import Links, make_links
from pantrypilot.app.session import Session
from pantrypilot.catalog.files import read_catalog
from pantrypilot.domain.catalog import Catalog

ADDRESS = "https://example.github.io/pantrypilot/"
WEEKS = 8


def do(session: Session, action: str, **arguments: object) -> dict:
    result = session.dispatch(action, arguments, "human").result
    assert "error" not in result, result
    return result


def hand(sender: Session, receiver: Session) -> Links:
    links = make_links(sender.store, sender.kitchen, sender.kitchen.this_week, "Laptop", ADDRESS)
    do(receiver, "take-hand-over", link=links.short or links.whole)
    return links


def weeks(catalog: Catalog, own: int) -> Iterator[tuple[Links, Links]]:
    """`own` of each week's dinners are edited, which makes them recipes that have to travel."""
    now = datetime(2027, 3, 1, 9)
    laptop, phone = (Session({}, catalog, lambda: now) for _ in range(2))
    for week in range(WEEKS):
        for meal in do(laptop, "plan-week", variation=week)["planned"][:own]:
            text = catalog.texts[meal["recipeId"]]
            edit = {"recipeId": meal["recipeId"], "ingredients": text.ingredients}
            do(laptop, "save-recipe", name=f"Our {text.name}", **edit)
        out = hand(laptop, phone)
        do(phone, "checkout", includeOpen=True, paid=50)
        yield out, hand(phone, laptop)
        now += timedelta(days=7)
        do(laptop, "settle-meals", cooked=True)


def main() -> None:
    catalog = read_catalog()
    print("| Own recipes a week | First link | Longest link | Codes that fit, out | And back |")
    print("|---|---|---|---|---|")
    for own in (0, 3, 7):
        out, back = zip(*weeks(catalog, own), strict=True)
        longest = max(len(links.whole) for links in out + back)
        fit = [f"{sum(bool(links.short) for links in way)} of {WEEKS}" for way in (out, back)]
        lengths = [f"{round(length, -2):,}" for length in (len(out[0].whole), longest)]
        print("|", " | ".join([str(own), *lengths, *fit]), "|")


if __name__ == "__main__":
    main()
