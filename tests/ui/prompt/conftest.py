import pytest


@pytest.fixture
def bridge(gm):
    """The Argosa example in round 1, the party first: Korrin, Ysolde, Tamsin, Dov."""
    return gm.type("↓⏎:start init=1⏎")
