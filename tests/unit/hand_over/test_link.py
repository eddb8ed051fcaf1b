"""A link is untrusted, and comes through mail and messengers."""

import base64
import copy
import textwrap
import tracemalloc
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantrypilot.domain import limits
from pantrypilot.domain.errors import Refusal
from pantrypilot.formats.link import read_link, write_link
from pantrypilot.formats.qr import qr_code
from tests.unit.hand_over.devices import (
    ADDRESS,
    contents,
    forged,
    links,
    page_of,
    preview,
    shown,
    take,
    tick,
)


def wrapped(link, between):
    return between.join(textwrap.wrap(link, 38, break_on_hyphens=False))


MANGLED = {
    "in a sentence": lambda link: f"Here’s the list: {link}. Don’t forget 50% off, thanks!",
    "in brackets": lambda link: f"(<{link}>)",
    "as Markdown": lambda link: f"[{link}]({link})",
    "with every _ escaped": lambda link: link.replace("_", r"\_"),
    "before a signature": lambda link: f"{link}\n\nSent from my phone",
    "wrapped": lambda link: wrapped(link, "\r\n"),
    "wrapped and quoted twice": lambda link: wrapped(link, "\n> > "),
    "split into two messages": lambda link: f"{link[:90]}\n\n{link[90:]}",
    "quoted-printable": lambda link: wrapped(link, "=\r\n"),
    "with invisible breaks": lambda link: wrapped(link, "\u200b\u00ad"),
    "with spaces that a browser escaped": lambda link: wrapped(link, "%20"),
    "behind a mail filter": lambda link: f"https://filter.test/?url={quote(link, safe='')}&n=1",
    "with tracking added": lambda link: link.replace("#", "?from=chat#") + "?utm_source=chat",
    "after its own shortened label": lambda link: f"{link[:60]}… <{link}>",
}


@pytest.mark.parametrize("mangle", MANGLED.values(), ids=MANGLED)
@settings(max_examples=15)
@given(st.binary(min_size=100, max_size=400))
def test_a_link_reads_the_same_however_it_was_passed_on(mangle, data):
    assert read_link(mangle(write_link(ADDRESS, data))) == data


def test_a_pasted_message_leads_to_the_preview(laptop, phone):
    page = page_of(phone)
    message = MANGLED["wrapped and quoted twice"](MANGLED["in a sentence"](links(laptop).whole))
    page.visit(page.act("paste-link", {"text": message})["goto"])
    assert "1 Mar to 7 Mar, from Laptop" in page.render()


def test_a_link_of_format_1_still_opens(phone):
    take(phone, Path(__file__).with_name("format-1-link.txt").read_text("utf-8"))
    assert {name: line["checked"] for name, line in phone.lines().items()} == {"white rice": True}
    assert (shown(phone)["spent"], phone.kitchen.home.diet.labels) == (4, ["nut-free"])


def test_a_link_cut_anywhere_says_so(laptop):
    link = links(laptop).whole
    for end in range(link.index("take/") + len("take/"), len(link) - 1):
        with pytest.raises(Refusal, match="cut short"):
            read_link(link[:end])


def test_a_link_with_any_character_changed_is_never_misread(laptop):
    link = links(laptop).whole
    for at in range(link.index("take/1-") + len("take/1-"), len(link) - 2):
        # The change may only point at another copy of the same words.
        with suppress(Refusal):
            other = "B" if link[at] == "A" else "A"
            assert read_link(link[:at] + other + link[at + 1 :]) == read_link(link)
    with pytest.raises(Refusal, match="altered"):
        read_link(link.lower())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a hand-over link"),
        (ADDRESS, "not a hand-over link"),
        (f"{ADDRESS}#/take/2-abc", "newer PantryPilot"),
        ("#/take/1-" + "A" * limits.LINK_CHARS, "longer than any"),
        ("x " * 10 * limits.LINK_CHARS, "longer than any"),
        (write_link("", b"\xff"), "holds no week"),
        (write_link("", b"[" * 200_000), "holds no week"),
        (write_link("", b"[]"), "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_week_is_refused_with_its_cause(phone, text, cause):
    assert cause in phone.refusal("take-hand-over", "human", link=text)


def test_a_link_is_not_unpacked_past_the_limit():
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(30_000_000))).decode()
    tracemalloc.start()
    with pytest.raises(Refusal, match="more than any week"):
        read_link(f"#/take/1-{bomb}")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * limits.LINK_UNPACKED_BYTES


def test_a_link_with_too_much_to_read_is_refused(laptop, phone):
    texts = [[f"r{n}", {"name": "Eggs", "ingredients": ["1 egg"] * 200}] for n in range(6)]
    link = forged(contents(links(laptop).whole) | {"batches": [{"history": [], "texts": texts}]})
    assert "1,200 ingredient lines" in phone.refusal("take-hand-over", "human", link=link)


def test_a_meal_whose_recipe_is_unknown_is_refused(laptop, phone):
    parsed = contents(links(laptop).whole)
    for batch in parsed["batches"]:
        batch.pop("texts", None)
    assert "recipe that is not known" in phone.refusal(
        "take-hand-over", "human", link=forged(parsed)
    )


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


ODD = (None, 0, 10**14, "", "0", "salt", "<b>", "1990-01-01", "2199-12-31", [])


@pytest.fixture(scope="module")
def rich(new_home):
    """The contents of a link with a record of every kind."""
    laptop = new_home()
    laptop.call("save-product", name="zorp", contains=["soy"], pack="200 g", price=3, aliases="zp")
    laptop.plan("today", "100 g zorp", "2 leeks")
    recipe = laptop.plan("tomorrow", "150 g zorp", "1 carrot")
    laptop.call("update-meal", day="tomorrow", swap={"ingredient": "carrot", "with": "parsnip"})
    laptop.call("add-recipe-to-plan", day="Wed", recipeId=recipe, leftoversOf="tomorrow")
    tick(laptop, "zorp")
    laptop.call("checkout", paid=7)
    laptop.call("update-meal", day="today", status="cooked")
    laptop.call("update-shopping-item", name="zorp", amount="1 kg")
    laptop.call("update-shopping-item", name="parsnip", skip=True)
    tick(laptop, "zorp")
    return contents(links(laptop).whole)


def changed(parsed, path, value):
    parsed = holder = copy.deepcopy(parsed)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return parsed


def check_harmless(phone, link):
    assert "<b></" not in preview(phone, link)
    if "error" not in phone.attempt("take-hand-over", "human", link=link):
        phone.reload()
        assert shown(phone)
        for route in ("plan", "shopping", "cart", "orders", "pantry", "settings"):
            assert "Not found" not in preview(phone, f"#/{route}")
        phone.attempt("checkout", includeOpen=True)
        phone.attempt("update-meal", day="today", status="planned")
        phone.attempt("update-meal", day="tomorrow", status="cooked")
        take(phone, links(phone).whole)


@settings(max_examples=150)
@given(st.data(), st.sampled_from(ODD), st.booleans())
def test_any_odd_value_in_a_link_is_refused_or_harmless(new_home, rich, data, value, had_it):
    phone = new_home()
    if had_it:
        take(phone, forged(rich | {"batches": [b | {"history": []} for b in rich["batches"]]}))
    path = data.draw(st.sampled_from(list(places(rich))[1:]))
    check_harmless(phone, forged(changed(rich, path, value)))


def test_the_longest_link_that_is_offered_as_a_code_fits_the_largest_one():
    largest, border = 177, 4
    assert qr_code("a" * limits.QR_BYTES).size == largest + 2 * border
