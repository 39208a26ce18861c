"""Casting and mishaps in Argosa, by keys."""

import pytest

from tests.table import Table
from tests.ui.keyboard import Keyboard, keys
from tracker.ui.main_footer import MainFooter


@pytest.fixture
def gm():
    with Table("argosa") as table:
        table.play("""
            create Mira class=magic-user level=4 int=16 hp=30 spells=witchblade,hellblast,mend-flesh
            create Dov
            add 2 goblin hp=50
            add ogre hp=50
            start init=1
        """)
    with Keyboard("test") as keyboard:
        yield keyboard


def test_a_spell_from_the_sheet_at_a_named_target_takes_six_keys(gm):
    pressed = "ch og!"
    gm.type(pressed)
    assert len(keys(pressed)) <= 7
    assert "Mira casts Hellblast on Ogre 1" in gm.full_log
    assert gm.is_on_main_screen and gm["Mira"].uses == 3


def test_the_footer_offers_casting_only_on_a_casters_turn(gm):
    assert ("c", "cast") in MainFooter().hints(gm.controller)
    assert ("c", "cast") not in MainFooter().hints(gm.type("n").controller)


def test_the_sheets_spells_come_first(gm):
    assert "Witchblade  Hellblast  Mend Flesh" in gm.type("c").dock


def test_a_name_is_not_taken_for_another_spell_once_one_is_chosen(gm):
    gm.type("ch mi⏎12⏎!")
    assert gm["Mira"].hp < 30


def test_a_spell_for_a_friend_starts_on_its_caster(gm):
    gm.type(":damage Mira 20⏎cme⏎12⏎!")
    assert 15 <= gm["Mira"].hp <= 20


def test_a_mishap_is_looked_up_and_applied(gm):
    assert "Feeble" in gm.type("f88").page
    gm.type("⏎!")
    assert gm["Mira"].effect_ids == {"feeble"}


def test_a_corrected_check_takes_the_spell_back_and_keeps_the_tally(gm):
    gm.type(":cast Mira hellblast Ogre1 check=12 damage=10 luck=9 ddm=5⏎")
    assert gm["Ogre 1"].hp == 40
    gm.type("le⏎17⏎⏎")
    assert (gm["Ogre 1"].hp, gm["Mira"].ddm) == (50, 2)
