import pytest

from tests.ui.keyboard import Keyboard


@pytest.fixture
def gm():
    """The GM is at the welcome, with no fight open."""
    with Keyboard() as gm:
        yield gm


@pytest.fixture
def dusk(gm):
    """The example fight in round 1: Wren, Hanson, Johan, the four ghouls, Storm."""
    return gm.type("⏎:set ghouls init=12⏎n19⏎17⏎15⏎9⏎⎋")
