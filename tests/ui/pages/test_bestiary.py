"""Finding an Argosa monster by its size, and seeing what it has ready."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard


@pytest.fixture
def lair():
    with Table("argosa", "lair") as table:
        table.play("create Hero level=9 hp=90\nadd young dragon\nstart init=20")
    with Keyboard("lair") as keyboard:
        yield keyboard


def test_the_library_lists_one_size(lair):
    lair.type("Lhd 20")
    names = [item.label for item in lair.controller.mode.matches()]
    assert names == ["Balor", "Dragon", "Purple Worm", "T-Rex"]


def test_the_sheets_are_listed_under_their_sizes(lair):
    lair.type("L→→")
    headings = list(dict.fromkeys(item.group for item in lair.controller.mode.matches()))
    assert headings[:4] == ["", "HD 0", "HD 1", "HD 2"]


def test_a_size_can_be_looked_up(lair):
    assert "Triceratops" in lair.type("/hd 16").pane("page")


def test_a_ready_breath_is_offered(lair):
    assert ("A", "Poison Breath") in lair.controller.mode.hints()
    lair.type(":use youngdragon1 poison-breath Hero damage=10 luck=1 extra=1⏎")
    assert ("A", "Poison Breath") not in lair.controller.mode.hints()


def test_sheets_are_listed_by_name_and_a_cart_is_no_monster(dusk):
    page = dusk.type("L").pane("page", width=116, height=32)
    assert page.index("Arachas") < page.index("Bandit")
    assert "monster · necrophage" in page
    assert "vehicle" in next(line for line in page.splitlines() if "Cart " in line)
