"""The focus panel. A ghoul has REF 6, DEX 7, Melee 6, Dodge 6 and Athletics 7."""

from itertools import takewhile

import pytest

from tests.ui.panes.screen import Screen
from tracker.rules.views import BACKGROUND, ESSENTIAL, Fact
from tracker.ui.panes.facts import fit_facts

SIZES = [(80, 24), (120, 36), (200, 55)]


@pytest.fixture
def bridge(gm):
    return gm.type("↓⏎n3⏎")


@pytest.mark.parametrize("size", SIZES)
def test_the_selected_foes_attacks_defenses_and_weaknesses_cost_no_key(dusk, size):
    text = Screen(dusk.type("jjj"), *size).single_spaced

    for seen in ("› Ghoul 1", "claws +12 3d6", "bite +11 3d6+2", "dodge +12", "reposition +14"):
        assert seen in text
    assert "weak to necrophage oil" in text
    assert "but silver" in text
    assert "▶ Wren" in text
    assert "long bow +16 4d6" in text


@pytest.mark.parametrize("size", SIZES)
def test_they_cost_no_key_in_argosa_either(bridge, size):
    text = Screen(bridge.type(":set ogre susceptible=fire⏎jjjj"), *size).single_spaced

    for seen in ("› Ogre 1", "club +4 2d8", "AC 12 · Luck", "weak to fire"):
        assert seen in text


@pytest.mark.parametrize("example", ["⏎", "↓⏎"])
def test_every_monster_shows_its_essentials_at_80_by_24(gm, example):
    gm.type(f"{example}n!")
    screen = Screen(gm, 80, 24)
    for id in gm.controller.scene.content.sheets:
        scene = gm.type(f":add {id} hp=20⏎").controller.scene
        who = scene.find(gm.controller.selection.id)
        text = screen.text
        for fact in scene.rules.focus(scene, who).facts:
            if fact.priority == ESSENTIAL:
                assert all(phrase in text for phrase in fact.brief.split(" · ")), text
        gm.type("u")


@pytest.mark.parametrize("size", SIZES)
def test_it_follows_the_target_of_an_open_prompt(dusk, size):
    screen = Screen(dusk.type(":add griffin init=1⏎{home}agriffin"), *size)

    assert "› Griffin 1" in screen.text
    assert "weak to hybrid oil" in screen.single_spaced
    dusk.type("⎋")
    assert "hybrid oil" not in screen.text


def test_it_shows_who_is_next_while_the_acting_one_is_selected(dusk):
    assert "Hanson · acts next" in Screen(dusk, 120, 36).text


def test_it_says_what_effects_and_wounds_do_and_how_they_end(dusk):
    text = Screen(dusk.type(":wound wren broken-ribs⏎:effect wren poison⏎"), 200, 55).single_spaced

    for seen in ("BODY -2; REF, DEX -1", "First Aid DC 14 stabilizes it", "3 damage a turn", "ends on Endurance DC 15"):
        assert seen in text
    assert "long bow +15 4d6" in text, "the wound takes 1 from her DEX"


def test_it_says_how_an_argosan_condition_ends(bridge):
    text = Screen(bridge.type(":effect korrin burning⏎:effect korrin grabbed⏎"), 200, 55).text

    for seen in ("1d6 damage a turn", "ending it takes the action", "ends on a Str contest"):
        assert seen in text


def test_one_who_cannot_defend_shows_the_number_to_beat(dusk):
    assert "a hit must beat 10" in Screen(dusk.type(":effect wren stun⏎"), 120, 36).text


def test_a_weapon_that_cannot_be_held_has_no_base(dusk):
    dusk.type(":wound wren dismembered-arm limb=left⏎")

    assert "long bow cannot be used" in Screen(dusk, 120, 36).single_spaced


def test_a_small_panel_keeps_the_lowest_priorities_and_counts_the_rest():
    facts = (Fact("tale", "is long", BACKGROUND), Fact("bite", "+3 1d6", ESSENTIAL, "bite +3"))

    def fitted(height):
        lines, cut = fit_facts(facts, 30, height)
        return ["".join(text for text, _ in line) for line in lines], cut

    assert fitted(2) == (["tale  is long", "bite  +3 1d6"], 0)
    assert fitted(1) == (["bite  +3 1d6"], 1)


def test_what_is_left_out_is_marked(dusk):
    dusk.type("".join(f":effect wren {id}⏎" for id in ("poison", "bleed", "freeze", "blinded", "nausea")))

    assert "… more on its sheet" in Screen(dusk, 120, 36).text
    assert any(line.startswith(" ▶ Wren") and "…" in line for line in Screen(dusk.type("jjj"), 80, 24).lines)


def test_a_casters_spells_go_by_their_names_on_the_panel_and_the_sheet(gm, write):
    write("library/witcher/spells/frost.toml", '[spells.frost-2]\nname = "Ледяной шип"\nsta = 2\n')
    gm.type("⏎:set Wren spells=alzurs-thunder,frost-2⏎:cast Wren unlisted sta=1 name=Ice-Lance keep attack=9⏎{home}")

    names = "Alzur's Thunder, Ледяной шип, Ice-Lance"
    assert names in Screen(gm, 200, 55).text
    assert names in Screen(gm.type("⏎"), 200, 55).text


def strip_of(gm):
    """At 80 by 24, the strip is all that stands between the cards' box and the next."""
    lines = Screen(gm, 80, 24).lines
    start = next(y for y, line in enumerate(lines) if line.startswith("╰")) + 1
    return list(takewhile(lambda line: not line.startswith("╭"), lines[start:]))


def test_the_strip_keeps_to_three_lines_for_every_monster_that_a_player_faces(dusk):
    for id in dusk.controller.scene.content.sheets:
        assert len(strip_of(dusk.type(f":add {id} hp=20 init=1⏎"))) <= 3, id
        dusk.type("u")


def test_an_acting_foe_keeps_its_line_beside_a_foe_that_fills_the_strip(dusk):
    strip = "\n".join(strip_of(dusk.type("nnn:add wyvern init=1⏎")))

    for seen in ("▶ Ghoul 1", "claws +12 3d6", "› Wyvern 1", "resists slashing, piercing"):
        assert seen in strip
