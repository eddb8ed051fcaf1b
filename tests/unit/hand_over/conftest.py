import pytest


@pytest.fixture
def laptop(home):
    """Has planned Monday and Tuesday, with recipes of its own."""
    home.plan("today", "2 leeks", "200 g rice")
    home.plan("tomorrow", "1 lb salmon", "100 g rice")
    return home


@pytest.fixture
def phone(new_home, clock):
    return new_home(clock)
