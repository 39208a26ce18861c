"""The cards: the two sides, the fallen, boxes and the table, and what is cut off."""

import re

import pytest

from tests.ui.panes.screen import Screen

CONDITIONS = ("prone", "blind", "burning", "fatigued", "dazed", "encumbered", "near-blind")


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
def test_the_sides_differ_in_heading_and_in_color(dusk, size):
    screen = Screen(dusk, *size)

    assert screen.roles_of("Party") == {"party", "bold"}
    assert screen.roles_of("Foes") == {"foe", "bold"}
    assert screen.roles_of("Storm") - {"bold"} >= {"party"}
    assert screen.roles_of("Ghoul 4") - {"bold"} >= {"foe"}


def test_a_box_has_hit_points_stamina_resolve_armor_and_effects(dusk):
    text = Screen(dusk.type(":effect hanson poison rounds=3⏎"), 120, 36).text

    for seen in ("35/35", "STA 35/35  RES 30/30", "SP 8 (torso)", "poison (3 rounds)"):
        assert seen in text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_dead_fold_to_one_line_where_they_can_be_selected(dusk, size):
    screen = Screen(dusk.type(":damage ga,gb 40⏎"), *size)
    assert "† ga Ghoul 1 † gb Ghoul 2" in screen.single_spaced
    assert "Foes 2 of 4 up" in screen.text

    screen.click("† gb")
    assert dusk.controller.selection.combatant(dusk.controller.scene).name == "Ghoul 2"


def test_boxes_stay_boxes_when_a_horde_arrives_and_those_out_of_view_are_counted(dusk):
    screen = Screen(dusk, 120, 36)
    assert "STA 30/30" in screen.text

    dusk.type(":add 30 nekker init=1⏎")
    assert "STA 30/30" in screen.text
    assert re.search(r"Foes ─+ (↑\d+ )?↓\d+", screen.text)


@pytest.mark.parametrize("keys", [":add 3 nekker init=0⏎", "aga⏎40⏎"])
def test_one_whose_box_has_no_room_keeps_its_numbers_and_effects(dusk, keys):
    screen = Screen(dusk, 120, 36)
    assert "STA 30/30" in screen.text

    dusk.type(":effect gd poison⏎{home}" + keys)
    assert "gd Ghoul 4 25/25 STA 25 RES 15 poison" in screen.single_spaced


def test_one_who_surrendered_is_not_said_to_have_fled(dusk):
    dusk.type(":surrender ga⏎")

    assert "Ghoul 1 out" in Screen(dusk, 120, 36).single_spaced
    assert "fled" not in Screen(dusk, 200, 55).text


def test_a_table_stays_a_table_when_the_horde_has_left(dusk):
    screen = Screen(dusk.type(":add 30 nekker init=1⏎"), 120, 36)
    assert "STA RES" in screen.text

    dusk.type(":remove nekkers⏎")
    assert "STA RES" in screen.text


def test_the_party_stays_in_view_at_the_far_end_of_a_horde(dusk):
    text = Screen(dusk.type(":add 32 nekker init=1⏎{end}"), 80, 24).single_spaced

    for seen in ("Wren ■", "Hanson ■", "Johan ■", "Storm ■", "Nekker 32 ■", "↑31"):
        assert seen in text


@pytest.mark.parametrize(("size", "numbers"), [((80, 24), "23/23 14 12 3"), ((120, 36), "AC 14 Luck 12 Rerolls 3")])
def test_conditions_never_push_ac_or_luck_out_of_view(gm, size, numbers):
    gm.type("↓⏎n3⏎" + "".join(f":effect party {id}⏎" for id in CONDITIONS))
    text = Screen(gm, *size).single_spaced

    assert numbers in text
    assert re.search(r"prone (…|.*\+\d more)", text.partition("Foes")[0]), "those that do not fit are marked"


@pytest.mark.parametrize("keys", ["", "a", "c", "⏎", ",", "Fn"])
def test_the_screen_is_filled_exactly_at_any_size(dusk, keys):
    dusk.type(f":effect party poison⏎:damage ga 40⏎{keys}")
    for size in [(20, 8), (79, 23), (100, 50), (110, 24), (110, 30), (159, 31), (160, 20), (300, 90)]:
        assert len(Screen(dusk, *size).lines) == size[1]


def test_a_clipped_tag_keeps_its_count(gm):
    korrin = next(line for line in gm.type("↓⏎").pane("cards", 58, 10).splitlines() if "Korrin" in line)
    assert "…3/3" in korrin
