"""Money is counted in whole hundredths of the household's currency."""

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CAD": "CA$", "AUD": "A$", "NZD": "NZ$", "INR": "₹"}
# Those that ISO 4217 gives no minor unit.
_WHOLE = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF"


def smallest_coin(currency: str) -> int:
    """In hundredths."""
    return 100 if currency in _WHOLE.split() else 1


def money(cents: float, currency: str) -> str:
    coin = smallest_coin(currency)
    rounded, places = round(cents / coin) * coin, 2 if coin == 1 else 0
    sign = _SIGNS.get(currency, f"{currency}\N{NO-BREAK SPACE}")
    return f"{'−' if rounded < 0 else ''}{sign}{abs(rounded) / 100:,.{places}f}"


def share_out(total: int, weights: list[int]) -> list[int]:
    """A total split in proportion to the weights, to the cent."""
    if not any(weights):
        weights = [1] * len(weights)
    shares = [total * weight // sum(weights) for weight in weights]
    shares[weights.index(max(weights))] += total - sum(shares)
    return shares
