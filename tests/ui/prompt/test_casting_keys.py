"""The prompt for magic, by keys. No budget counts digits."""

import pytest

from tests.ui.prompt.test_mechanism_keys import spend


@pytest.fixture
def mage(dusk):
    """It is Wren's turn, and she has become a mage."""
    return dusk.type(":set Wren vigor=30 spell-casting=6 spells=rhewi,alzurs-thunder,dormyns-fog,dispel rolls=roll⏎")


@pytest.mark.parametrize("pressed", ["ma gb⏎⏎", "m↓ gb⏎⏎"])
def test_a_spell_from_the_sheet_at_a_named_target(mage, pressed):
    assert spend(mage, pressed) <= 7
    assert f"Wren casts {'Rhewi' if '↓' in pressed else 'Alzur'}" in mage.full_log
    assert "on Ghoul 2" in mage.full_log


def test_one_key_rolls_for_a_caster_whose_dice_are_asked_for(mage):
    assert spend(mage.type(":set Wren rolls=ask⏎"), "ma gb!") <= 7
    assert "casts Alzur's Thunder on Ghoul 2" in mage.full_log


def test_the_sheets_spells_come_first_and_then_the_casters_kind(mage):
    assert "Rhewi  Alzur's Thunder  Dormyn's Fog  Dispel  Adenydd" in mage.type("m").dock
    assert "Blessing of Death" in mage.type("⎋:set Wren spells=none profession=priest⏎m").dock


def test_it_shows_the_cost_and_the_upkeep(mage):
    assert "Costs 3 of 30 Stamina, then 2 a round · Vigor 30" in mage.type("mdo ").dock


def test_other_spells_do_not_contend_with_a_word_that_follows_the_spell(mage):
    assert "Bandit 1, block" in mage.type(":add bandit init=1⏎maen ba bl⏎⏎").full_log


def test_an_area_remembers_who_was_inside_and_shows_on_the_card(mage):
    mage.type("mdo ga,gb⏎⏎:drop Wren⏎mdo⏎⏎")
    assert mage["Wren"].castings[0]["under"] == ["Ghoul 1", "Ghoul 2"]
    assert "keeps Dormyn's Fog" in mage.pane("cards")


def test_dispel_offers_what_is_running(mage):
    dock = mage.type(":set Storm vigor=20⏎:cast Storm suffocate Johan attack=20 defense=1⏎mdi ").dock
    assert "Suffocate" in dock
    assert "Costs 7 " in dock


def test_a_made_up_spell_is_kept_and_cast_again(mage):
    mage.type("mIce Lance ga⇥4⇥⇥3d6⇥keep⏎⏎")
    assert "Ice Lance is kept on Wren's sheet" in mage.full_log
    before = mage.type(":end⏎⎋:start⏎")["Wren"].sta
    assert spend(mage, "mi gb⏎⏎") <= 7
    assert "casts Ice Lance on Ghoul 2" in mage.full_log
    assert before - mage["Wren"].sta == 4
