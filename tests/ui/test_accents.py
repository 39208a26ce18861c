"""Wherever a GM types a name, it is found from a keyboard that has no accents."""

import pytest

from tests.cli.shell import tracker
from tests.table import Table
from tests.ui.keyboard import Keyboard
from tracker.cli.opening import fight_names

LIBRARY = """
[sheets."żółty-smok"]
name = "Żółty Smok"
hp = 40

[weapons."żądło"]
name = "Żądło"
damage = "2d6"
reliability = 10

[effects."klątwa"]
name = "Klątwa"

[rules."pościg"]
name = "Pościg"
text = "A chase."
"""


@pytest.fixture
def table(write):
    write("library/witcher/polish.toml", LIBRARY)
    with Table() as table:
        yield table.play("create Jaskółka hp=20")


@pytest.fixture
def keyboard(table):
    table.session.close()
    with Keyboard("test") as keyboard:
        yield keyboard


def test_a_combatant(table):
    assert table.play("damage jaskolka 1")["Jaskółka"].hp == 19


def test_a_sheet_to_add(table):
    assert table.play("add zolty smok")["Żółty Smok 1"].hp == 40


def test_a_weapon_and_its_field(table):
    table.play("set jaskolka weapons=zadlo\nadd ghoul")

    assert "reliability.żądło" in table.play("set jaskolka reliability.zadlo=4").said
    assert table["Jaskółka"].reliability("żądło") == 4
    assert "Żądło" in table.play("attack jaskolka ghoul zadlo").said


def test_an_effect_and_a_reminder(table):
    assert table.play("effect jaskolka klatwa")["Jaskółka"].effect_ids == {"klątwa"}
    table.play("remind jaskolka Gorączka\nclear jaskolka klatwa\nclear jaskolka goraczka")
    assert table["Jaskółka"].effect_ids == set()


def test_a_kept_character(table):
    assert table.play("keep jaskolka\nremove jaskolka\nadd jaskolka")["Jaskółka"].hp == 20


def test_a_fight_to_bring_the_party_from(table):
    with Table(name="Łódź") as other:
        other.play("create Zoë hp=15")

    assert table.play("bring party lodz")["Zoë"].hp == 15


def test_a_fight_to_show():
    with Table(name="Łódź") as other:
        other.play("create Zoë")

    assert "Zoë" in tracker("show", "lodz").stdout


def test_a_lookup_in_the_shell(table):
    assert tracker("lookup", "zolty", "smok").stdout.startswith("Żółty Smok")
    assert tracker("lookup", "poscig").stdout.startswith("Pościg")


def test_a_fights_name_in_the_shells_completion():
    Table(name="Łódź").session.close()

    assert fight_names(None, None, "lod") == ["Łódź"]


@pytest.mark.parametrize("key", ["/", "L"])
def test_the_search_and_the_library(keyboard, key):
    assert "› Żółty Smok" in keyboard.type(f"{key}zolty sm").page


def test_a_name_of_two_words_in_a_prompt(keyboard):
    keyboard.type("+zolty smok⏎")

    assert keyboard["Żółty Smok 1"].hp == 40
