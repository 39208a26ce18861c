"""A party's Rescues, reactions and options, by their keys."""

import pytest

from tests.ui.test_next_key import footer

PARTY = """
create Sable class=bard level=3 cha=16 dex=8
create Brann class=barbarian level=3 con=14 hp=20 dex=8
create Wick class=rogue level=3 dex=17 int=14
"""


@pytest.fixture
def party(gm):
    gm.type("↓⏎:remove party⏎")
    for line in PARTY.strip().splitlines():
        gm.type(f":{line}⏎")
    return gm.type(":start init=20⏎")


def test_one_key_opens_a_rescue_by_the_likeliest_rescuer(party):
    assert "rescue" not in footer(party)
    assert "1 rescue Brann" in footer(party.type(":attack ogre1 Brann attack=18 damage=25⏎"))
    assert all(word in party.type("1").dock for word in ("Wick", "Brann", "dex"))
    party.type("⏎5⏎4⏎")
    assert (party["Brann"].hp, party["Brann"].state, party["Wick"].rescue) == (20, "up", False)
    assert "rescue" not in footer(party)


def test_a_rescue_is_not_offered_when_nobody_has_one(party):
    assert "rescue" not in footer(party.type(":set party rescue=no⏎:damage Brann 5⏎"))


def test_one_key_opens_the_reaction_that_fits_the_blow(party):
    assert "2 Rage: halve damage" in footer(party.type(":attack ogre1 Brann attack=18 damage=12⏎"))
    assert "target" not in party.type("2").dock
    assert (party.type("⏎")["Brann"].hp, party["Brann"].uses) == (14, 2)


def test_the_card_shows_the_uses(party):
    assert "class uses 3/3" in party.pane("cards", 116, 30)


def test_an_inspiration_offers_an_ally(party):
    party.type(":damage Wick 5⏎:remove foes⏎")
    while party.fight.turn != "Sable":
        party.type(":next⏎")
    assert "Wick" in party.type("A").dock


def test_the_form_suggests_the_skills_of_the_class(party):
    party.type("CNia⇥⇥monk⇥{ctrl+s}")
    assert party["Nia"].skills == ["acrobatics", "apothecary", "athletics"]
