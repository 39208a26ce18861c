"""The tables and the search, on small screens and on large ones."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard
from tests.ui.panes.screen import Screen


@pytest.fixture
def keyboard():
    Table("argosa").session.close()
    with Keyboard("test") as keyboard:
        yield keyboard


def test_the_blunt_table_shows_its_twelfth_row_at_80_by_24(keyboard):
    assert "Skull Crush" in keyboard.type("tb").page


def test_a_table_says_how_many_rows_are_out_of_sight(keyboard):
    page = keyboard.type("ti").page
    rows_shown = sum(line[2:6].strip()[:1].isdigit() for line in page.split("\n─ ")[0].splitlines()[3:])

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
    assert "Nat 19" not in page

    assert "Nat 19" in keyboard.type(open_key + "{end}").page
    assert keyboard.type("⎋").page == page


def test_a_row_of_choices_that_is_cut_off_says_so(keyboard):
    assert any(line.endswith(" …") for line in keyboard.type("+").dock.splitlines())


def test_the_initiative_says_how_many_rows_are_out_of_sight(keyboard):
    keyboard.type(":add korrin⏎:add ysolde⏎:add tamsin⏎:add dov⏎")

    assert keyboard.pane("initiative", 24, 3).splitlines()[0] in ("Initiative ↓1", "Initiative ↑1")


@pytest.mark.parametrize(
    ("key", "first", "last"),
    [("b", "Prone & Winded", "Skull Crush"), ("d", "Pinned", "Severed Neck"), ("m", "Duck for Cover", "Head Shot"),
     ("s", "Ragdoll", "Vaporised"), ("t", "Sweaty", "Black Out")],
)  # fmt: skip
def test_every_d12_table_fits_at_80_by_24(keyboard, key, first, last):
    text = Screen(keyboard.type(f"t{key}"), 80, 24).text

    assert first in text
    assert last in text


@pytest.mark.parametrize("keys", ["c", "f", "t", "/bleed", "/ghoul⇥"])
def test_a_lookup_leaves_names_and_hit_points_in_view(dusk, keys):
    text = Screen(dusk.type(f":damage gc 14⏎{keys}"), 120, 36).single_spaced

    assert all(each in text for each in ("Wren 30/30", "Johan 40/40", "Ghoul 3 11/25", "Storm 35/35"))


def test_all_four_critical_tables_fit_at_120_by_36_and_a_click_chooses_among_them(dusk):
    screen = Screen(dusk.type("c"), 120, 36)
    assert all(each in screen.text for each in ("cracked jaw", "lost teeth", "skull fracture", "decapitated"))

    screen.click("ruptured spleen")
    assert "─ 9-10  ruptured spleen" in screen.text


def test_the_effect_is_the_bright_part_of_a_row(dusk):
    screen = Screen(dusk.type("c"), 80, 24)

    assert screen.roles_of("empathic skills -3") == set()
    assert screen.roles_of("disfiguring scar") == {"info"}
