import re
from pathlib import Path

import pytest

from pantrypilot.catalog.files import read_catalog, read_foods
from pantrypilot.catalog.gift_file import read_gifts
from pantrypilot.domain.errors import Refusal
from pantrypilot.site.cli import main
from pantrypilot.site.partner import read_partner

MANUAL = (Path(__file__).parents[3] / "docs/gifts.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
GROCER = "https://grocer.example"


@pytest.fixture(scope="module")
def foods():
    return read_foods()


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "gifts.toml").write_bytes(text.encode(encoding))
        return tmp_path / "gifts.toml"

    return save


def test_a_deployers_facts_are_passed_on_and_unstated_contents_fail_closed(home, saved):
    home.catalog = read_catalog(saved(EXAMPLE.replace("contains = []", "")))
    home.reload()
    found = home.call("get-gift-details", giftId="spice-grinder-set")
    assert (found["shippingDays"], found["specifications"]["weight"]) == (3, "2.4 kg")
    assert found["reviews"][0]["rating"] == 5
    assert found["notKnown"] == ["instructions", "readyInDays", "keepsForDays", "storage"]
    assert found["unverified"] == ["granite mortar and pestle"]
    wish = {"interests": "cooking", "budgetMax": 99}
    assert home.call("search-gifts", **wish)["total"] == 1
    assert home.call("search-gifts", **wish, tags="nutFree")["total"] == 0


def test_a_file_saved_on_windows_reads_the_same(foods, saved):
    plain = read_gifts(foods, saved(EXAMPLE)).gifts
    assert read_gifts(foods, saved(EXAMPLE.replace("\n", "\r\n"), "utf-8-sig")).gifts == plain


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("shipping_days", "shiping_days", "gifts.spice-grinder-set.shiping_days is not a key"),
        ("24.50", "24.505", "products.stone-mortar.price is not valid"),
        ("24.50", "24,50", "line 3"),
        ("cumin seeds", "moon dust", "gifts.spice-grinder-set: “moon dust” is not a product"),
        ("stone-mortar = 1", 'stone-mortar = "2 kg"', "cannot be bought in packs of 1"),
        ("contains = []", 'contains = ["celery"]', "cannot hold “celery”"),
        ('"friend"', '"dog"', "cannot hold “dog”"),
        ("products.stone-mortar", "products.flour", "“flour” is already in use"),
        ("rating = 5", "rating = 6", "reviews.0.rating"),
        (EXAMPLE, "", "has no gifts"),
    ],
)
def test_a_mistake_in_the_file_is_named(foods, saved, right, wrong, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        read_gifts(foods, saved(EXAMPLE.replace(right, wrong)))


@pytest.mark.parametrize("option", [["--gifts", "absent.toml"], ["--partner-origin", "grocer"]])
def test_a_bad_option_stops_the_build_before_it_writes(tmp_path, option):
    with pytest.raises(SystemExit, match=option[1]):
        main(["build", "--out", str(tmp_path / "dist"), *option])
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Grocer.example:443/basket?a=1 ", GROCER),
        ("http://localhost:8001/", "http://localhost:8001"),
        ("https://épicier.example", "https://xn--picier-9ua.example"),
    ],
)
def test_a_grocers_origin_is_written_as_a_browser_writes_it(typed, origin):
    assert read_partner(typed).origin == origin


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "grocer.example",
        "http://grocer.example",
        "https://*.grocer.example",
        "https://grocer.example https://other.example",
        "https://grocer.example;",
        "https://me:secret@grocer.example",
        "https://grocer.example:shop",
    ],
)
def test_what_is_not_one_secure_address_is_refused(typed):
    with pytest.raises(Refusal, match="https://"):
        read_partner(typed)


def test_only_a_person_lets_a_grocer_read_the_list(home):
    home.refusal("allow-grocer", origin=GROCER, checked=True)
    home.press("allow-grocer", origin=GROCER, checked=True)
    home.press("allow-grocer", origin=GROCER, checked=False)
    assert "ask the person" in home.refusal("undo-last-action")
    home.press("undo-last-action")
    assert home.kitchen.settings.partner == GROCER
