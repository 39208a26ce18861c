"""A contract in short, by keys alone: a party from the form, an ambush, care, a march and a hunt."""

import pytest

from tests.ui.keyboard import Keyboard

# Each gives the name, the stats, the skills, the weapons, the armor, the spells, the background and the stock.
PARTY = (
    "Vesk⏎⏎⏎6 10 9 8 7 3 5 7 4 ⏎swords8⏎spell6⏎ath5⏎⏎witchers steel⏎witchers silver⏎⏎⏎axii⏎⏎"
    "witcher⏎wolf⏎witcher⏎⏎swal2⏎thunder1⏎bliz⏎wyvern dec 1⏎necro 2⏎biter 1⏎samum 1⏎",
    "Rhea⏎⏎⏎6 8 10 6 8 4 5 6 5 ⏎arch8⏎⏎long bow⏎⏎⏎⏎elf⏎⏎man⏎twin 4⏎⏎arr20⏎broad 5⏎",
    "Ilsa⏎⏎⏎9 6 6 4 6 6 5 10 5 ⏎spell9⏎⏎⏎⏎dispel⏎dormyns fog⏎⏎elf⏎⏎mage⏎",
    "Odo⏎⏎⏎7 6 5 6 5 9 5 9 5 5 spell7⏎⏎⏎⏎blessing of heal⏎⏎human⏎⏎priest⏎fervor 3⏎",
    "Tam⏎⏎⏎9 5 6 6 5 7 9 6 5 ⏎first7⏎healing h6⏎⏎⏎⏎⏎dwarf⏎⏎doctor⏎diagnose 3⏎⏎clot3⏎",
)


@pytest.fixture
def party(gm):
    gm.type("n1Ambush⏎")
    for typed in PARTY:
        gm.type("C" + typed + "{ctrl+l}")
    return gm


def stock_of(gm, name):
    return next(who.stock for who in gm.controller.scene.combatants if who.name == name)


def play_the_ambush(gm):
    gm.type("+2 bandits⏎+mage⏎*dim⏎n40⏎39⏎38⏎37⏎36⏎⏎")
    assert "dim light" in gm.pane("header")

    gm.type("Bsamum ba⏎30!ny+2⇥3⏎abb dist 60 broad")
    assert "medium range (60 m) 2" in " ".join(gm.dock.split())
    gm.type("!")
    assert stock_of(gm, "Vesk")["samum"] == 0
    assert stock_of(gm, "Rhea") == {"arrow": 20, "broadhead": 4}

    gm.type("nmdorm ma⏎25!nmbless r⏎25!")
    assert [len(gm[name].castings) for name in ("Ilsa", "Odo")] == [1, 1]

    gm.type("m⇤ma aenye i dispel⏎90!")
    assert "Aenye is dispelled" in gm.full_log

    gm.type("Vma⏎Yba⏎Z")
    assert [gm[name].state for name in ("Mage 1", "Bandit 1")] == ["fled", "fled"]


def care_and_march(gm):
    gm.type("er bleed⏎X⏎")
    assert "Tam" in gm.dock
    gm.type("30⏎")
    assert "bleed" not in gm["Rhea"].effect_ids

    gm.type("FNHunt⏎1h⏎")
    assert gm.controller.session.name == "Hunt"
    assert [gm[name].effects for name in ("Rhea", "Ilsa")] == [[], []]
    assert gm["Ilsa"].castings == []
    assert stock_of(gm, "Rhea")["broadhead"] == 4


def play_the_hunt(gm):
    gm.type("poil⏎⏎")
    assert "oils the witcher's silver sword" in gm.full_log

    gm.type("{home}D⏎")
    assert "poison" not in gm["Vesk"].effect_ids
    gm.type("Dbliz⏎")
    assert "poison" in gm["Vesk"].effect_ids
    gm.type("uDwyv⏎")
    assert {"swallow", "wyvern-decoction"} <= gm["Vesk"].effect_ids

    gm.type("+2 ghouls⏎pblast⏎⇤ga biter⏎7⏎")
    assert stock_of(gm, "Vesk") == {
        "swallow": 1,
        "thunderbolt": 1,
        "blizzard": 1,
        "wyvern-decoction": 0,
        "necrophage-oil": 1,
        "biter": 0,
        "samum": 0,
    }

    gm.type("n40⏎39⏎38⏎37⏎36⏎⏎maxii gb⏎40!a")
    assert "extra action yes" in gm.dock
    gm.type("⎋nnmIce Lance gb⇥4⇥⇥1d6⇥keep⏎30!")
    assert "Ice Lance is kept on Ilsa's sheet" in gm.full_log


def test_the_contract_is_played_to_its_end_and_opens_again(party):
    assert set(party.controller.session.library.sheets) == {"vesk", "rhea", "ilsa", "odo", "tam"}
    play_the_ambush(party)
    care_and_march(party)
    play_the_hunt(party)

    before = party.controller.scene.combatants
    party.controller.set_session(None)
    with Keyboard("Hunt") as reopened:
        assert reopened.controller.scene.combatants == before


def test_between_fights_a_prompt_opens_on_whoever_has_the_item_or_the_talent(party):
    assert "who Tam" in party.type("{home}pdose⏎").dock
    assert "who Tam" in party.type("⎋Adiag ").dock
