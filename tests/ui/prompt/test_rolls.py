"""Totals that cannot be right, and which Enter is the last."""

import pytest

from tests.ui.keyboard import Keyboard


def enter_does(gm):
    return dict(gm.controller.mode.hints()).get("Enter")


def latest(gm):
    return next(gm.controller.session.actions())


@pytest.mark.parametrize(("answer", "total"), [("y", 23), ("⇥", 23), ("⏎", 7), ("n", 7), ("19⏎", 19)])
def test_a_total_below_the_base_is_asked_about(dusk, answer, total):
    assert "Was 7 the die?" in dusk.type("aga7v40⏎").dock
    dusk.type(f"{answer}!" if answer in "y⇥" else answer)
    assert f"{total} v 40" in latest(dusk).log[0].text  # Wren's base is 16.


def test_rolling_the_rest_stops_for_that_question_too(dusk):
    assert "Was 7 the die?" in dusk.type("aga7!").dock


def test_a_damage_die_typed_for_its_total_is_asked_about_in_argosa(bridge):
    bridge.type(":set korrin weapons=dagger⏎aoa15⏎2⏎")
    assert "Was 2 the die?" in bridge.dock
    assert bridge.type("y⏎")["Ogre 1"].hp == 31 - 4  # Korrin adds 2 for Str.


def test_an_impossible_total_is_warned_of_and_stands(dusk):
    assert "Damage cannot total 30; it gives 4 to 24." in dusk.type("aga23v22⏎9⏎30").dock
    assert dusk.type("⏎")["Ghoul 1"].hp == 25 - 7


def test_a_total_that_needs_a_fumble_says_how_to_type_one(dusk):
    assert "12f7" in dusk.type("aga12").dock
    assert "only on a fumble" not in dusk.type("f4").dock


def test_lines_and_recorded_rolls_stand_as_typed(dusk):
    dusk.type(":attack wren ga attack=7 defense=20⏎")
    assert "7 v 20" in latest(dusk).log[0].text
    assert "Was 7" not in dusk.type("le⏎").dock


@pytest.mark.parametrize("keys", ["⏎21⏎2⏎⏎", "⏎21⏎⇥2⏎⏎", "23⏎21⏎2⏎⏎", "⏎⏎2⏎⏎"])
def test_in_a_correction_the_digits_after_enter_go_to_the_next_roll(dusk, keys):
    dusk.type(f"aga23v22⏎9⏎20⏎le⏎{keys}")
    assert dusk.is_on_main_screen
    assert dusk["Ghoul 1"].hp == 15  # 20, halved for steel, to the torso.


def test_one_roll_is_corrected_without_a_visit_to_the_others(dusk):
    assert "Nothing is changed yet" in dusk.type("aga23v22⏎9⏎20⏎le⏎21⏎").page
    assert dusk.type("⏎")["Ghoul 1"].hp == 25


@pytest.mark.parametrize(
    ("example", "keys"),
    [
        *(("⏎:start⏎", keys) for keys in ("a", "g", "s", "dj7", "bj22", "Rdodge", "N", "vpersuade", "migni")),
        *(("↓⏎:start init=1⏎", keys) for keys in ("a", "s", "dk3", "Rstr", "N", "m", "pfall⏎", "pcontest⏎")),
        ("⏎", "n"),
        ("↓⏎", "n"),
    ],
)
def test_the_enter_that_the_footer_calls_apply_is_the_last_and_no_other_is(example, keys):
    with Keyboard() as gm:
        gm.type(example)
        before = gm.controller.session.store.head.revision
        gm.type(keys)
        for _ in range(30):
            if enter_does(gm).endswith("apply"):
                break
            gm.type("⏎")
            assert gm.controller.session.store.head.revision == before
        assert gm.type("⏎").is_on_main_screen
        assert gm.controller.session.store.head.revision == before + 1


@pytest.mark.parametrize(
    ("example", "keys"),
    [("⏎", "n⏎⏎⏎"), ("↓⏎", "n"), ("↓⏎:set party rerolls=0⏎⎋", "s⏎"), ("↓⏎:set party rerolls=0⏎⎋", "Rstr⏎")],
)
def test_the_enter_that_leaves_the_last_roll_to_the_tracker_applies(gm, example, keys):
    assert enter_does(gm.type(example + keys)) == "roll it and apply"
    assert gm.type("⏎").is_on_main_screen


def test_the_trackers_dice_for_an_attack_are_shown_before_they_are_applied(dusk):
    assert enter_does(dusk.type("aga23v22⏎9⏎")) == "roll it"
    assert enter_does(dusk.type("⏎")) == "apply"


def test_a_refusal_calls_a_roll_what_the_prompt_does_and_the_prompt_says_whose_it_is(dusk):
    dock = dusk.type(":damage hanson 36 death=1⏎nx").dock
    assert "Hanson: Death save" in dock
    assert "Death save takes a number" in dock


def test_a_digit_after_the_last_roll_is_answered(dusk):
    assert "No roll is waiting" in dusk.type("aga17v40>5").dock


def test_a_spare_enter_opens_nothing(dusk):
    assert dusk.type("d7⏎⏎").is_on_main_screen
    assert dusk["Wren"].hp == 23


@pytest.mark.parametrize("keys", ["⏎⏎", "j⏎", "⎋⏎"])
def test_a_deliberate_enter_opens_the_sheet(dusk, keys):
    assert "· party" in dusk.type(f"d7⏎{keys}").page
