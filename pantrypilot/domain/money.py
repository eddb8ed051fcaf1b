"""Money is counted in whole hundredths of the household's currency."""

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CAD": "CA$", "AUD": "A$", "NZD": "NZ$", "INR": "₹"}


def sign(currency: str) -> str:
    return _SIGNS.get(currency, f"{currency}\N{NO-BREAK SPACE}")


def money(cents: float, currency: str) -> str:
    return f"{'−' if round(cents) < 0 else ''}{sign(currency)}{abs(round(cents)) / 100:,.2f}"


def share_out(total: int, weights: list[int]) -> list[int]:
    """A total split in proportion to the weights, to the cent."""
    if not any(weights):
        weights = [1] * len(weights)
    shares = [total * weight // sum(weights) for weight in weights]
    shares[weights.index(max(weights))] += total - sum(shares)
    return shares
