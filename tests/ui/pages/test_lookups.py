"""The tables and the search, where the screen is too small for them."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard


@pytest.fixture
def keyboard():
    Table("argosa").session.close()
    with Keyboard("test") as keyboard:
        yield keyboard


def test_the_blunt_table_shows_its_twelfth_row_at_80_by_24(keyboard):
    assert "Skull Crush" in keyboard.type("tb").page


def test_a_table_says_how_many_rows_are_out_of_sight(keyboard):
    page = keyboard.type("ti").page
    rows_shown = sum(line[2:7].strip()[:1].isdigit() for line in page.split("──")[0].splitlines()[3:])

    assert page.endswith(f"↓ {18 - rows_shown} more")  # The rolls 1 to 3 share one of its 18 rows.
    assert "Neck Injury" in keyboard.type("↑").page
    assert keyboard.page.splitlines()[-1].startswith("↑ ")


def test_a_row_that_is_cut_off_says_so_and_can_be_read(keyboard):
    assert "PgDn shows all" in keyboard.type("tb12").pane("page", 50, 7)
    assert "coma" in keyboard.type("{pagedown}").page


@pytest.mark.parametrize(("page_key", "open_key"), [("/", "⇥"), ("/", "⏎"), ("L", "⇥")])
def test_a_preview_that_is_cut_off_says_so_and_can_be_read(keyboard, page_key, open_key):
    page = keyboard.type(f"{page_key}korrin").page
    assert "Tab shows all" in page
    assert "Battle Gear" not in page

    assert "Battle Gear" in keyboard.type(open_key + "{end}").page
    assert keyboard.type("⎋").page == page


def test_a_row_of_choices_that_is_cut_off_says_so(keyboard):
    assert any(line.endswith(" …") for line in keyboard.type("+").dock.splitlines())


def test_the_initiative_says_how_many_rows_are_out_of_sight(keyboard):
    keyboard.type(":add korrin⏎:add ysolde⏎:add tamsin⏎:add dov⏎")

    assert keyboard.pane("initiative", 24, 3).splitlines()[0] in ("Initiative ↓1", "Initiative ↑1")
