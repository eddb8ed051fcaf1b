"""How a rule says no."""


class Refusal(ValueError):  # noqa: N818
    """A request that cannot be met. Its one sentence names the cause and what would work."""
