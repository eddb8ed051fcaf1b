"""A household that holds every kind of record, made through real actions alone."""

from tests.unit.hand_over.devices import hand


def live_a_week(home, phone):
    home.press(
        "welcome",
        nutFree=True,
        avoidIngredients=["mushrooms"],
        servings=3,
        budget=90,
        units="metric",
    )
    home.call("set-household", meals=["lunch", "dinner"], aisleOrder=["dairy"], priceFactor=1.1)
    home.press("allow-grocer", origin="https://grocer.example", checked=True)
    _write_recipes(home)
    _plan(home)
    _give_gifts(home)
    _shop_and_cook(home)
    hand(home, phone)
    phone.press("toggle-shopping-item", name="milk", checked=True)
    hand(phone, home, "Phone")
    home.call("set-weekly-budget", amount=75)
    home.call("add-to-cart", productId="butter", quantity=2)
    home.call("undo-last-action")


def _write_recipes(home):
    paste = {"pack": "200 g", "price": 3.49, "aisle": "condiments", "contains": ["sesame"]}
    weights = {"gramsPerCup": 260.5, "gramsEach": 12, "keepsDays": 40}
    home.call("save-product", name="zorp paste", aliases=["zorp"], **paste, **weights)
    home.call("save-product", name="rice", price=2.2)
    home.recipe(
        *["For the bowl:", "1/3 cup zorp", "1 cup rice", "2 carrots", "3 eggs", "200 g spinach"],
        name="Zorp bowl à la Zoë 🥕",
        minutes=25,
        steps=["Boil the rice.", "Stir in <b>everything</b> else."],
        tags=["fusion"],
        meals=["lunch", "dinner"],
        source="https://example.org/zorp",
    )
    home.recipe("50 g walnuts", "2 leeks", "1 pinch moon dust", name="Moon soup")
    home.call("rate-recipe", recipeId="Moon soup", rating=4, favorite=True, note="Less dust")
    home.call("delete-recipe", recipeId=min(home.catalog.recipes))


def _plan(home):
    bowl, swap = "Zorp bowl à la Zoë 🥕", {"ingredient": "carrot", "with": "parsnip"}
    home.stock("spinach", "1/3 kg", expiresOn="2027-03-04")
    home.stock("salmon", frozen=True)
    home.call("add-recipe-to-plan", day="monday", recipeId=bowl, swap=swap)
    home.call(
        "add-recipe-to-plan", day="tuesday", meal="lunch", recipeId=bowl, leftoversOf="monday"
    )
    home.press("add-recipe-anyway", day="wednesday", recipeId="Moon soup")
    home.call("update-meal", day="thursday", status="out")
    home.call("plan-week", week="next", days=["Mon", "Tue"], meals=["dinner"])
    home.call("update-meal", day="2027-03-09", status="skipped")


def _give_gifts(home):
    home.call("reserve-gift", giftId="shortbread-tin", recipient="Gran")
    (held,) = home.kitchen.home.presents
    home.press("confirm-gift", presentId=held, date="2027-03-05", message="With love,\nus")
    home.press("rate-gift", giftId="shortbread-tin", rating=5, note="Keeps well")
    home.call("reserve-gift", giftId="freezer-dal")


def _shop_and_cook(home):
    for name in ("moon dust", "zorp paste", "flour"):
        home.call("toggle-shopping-item", name=name, checked=True)
    home.call("checkout", paid=12.34)
    home.clock.advance(minutes=5)
    home.press("toggle-shopping-item", name="eggs", checked=True)
    home.call("update-meal", day="monday", status="cooked")
    home.call("update-shopping-item", name="bin bags")
    home.call("update-shopping-item", name="milk", amount="2 l")
    home.call("update-shopping-item", name="leeks", skip=True)
