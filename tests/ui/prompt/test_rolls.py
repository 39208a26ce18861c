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


def test_in_a_correction_enter_goes_to_the_next_roll(dusk):
    dusk.type("aga23v22⏎9⏎20⏎le⏎⏎21⏎2⏎")
    assert "damage" in dusk.dock
    assert enter_does(dusk) == "see what changes"
    assert dusk.type("⏎⏎")["Ghoul 1"].hp == 15  # 20, halved for steel, to the torso.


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
            if enter_does(gm) == "apply":
                break
            gm.type("⏎")
            assert gm.controller.session.store.head.revision == before
        assert gm.type("⏎").is_on_main_screen
        assert gm.controller.session.store.head.revision == before + 1


@pytest.mark.parametrize("example", ["⏎", "↓⏎"])
def test_a_roll_left_to_the_tracker_is_shown_before_it_is_applied(gm, example):
    gm.type(f"{example}:set party rerolls=0⏎⎋s⏎⏎")
    assert (enter_does(gm), gm.is_on_main_screen) == ("apply", False)


def test_a_spare_enter_opens_nothing(dusk):
    assert dusk.type("d7⏎⏎").is_on_main_screen
    assert dusk["Wren"].hp == 23


@pytest.mark.parametrize("keys", ["⏎⏎", "j⏎", "⎋⏎"])
def test_a_deliberate_enter_opens_the_sheet(dusk, keys):
    assert "· party" in dusk.type(f"d7⏎{keys}").page
