import errno
import os

import pytest

from tests.ui.keyboard import Keyboard
from tracker.storage.disk import places
from tracker.ui.pages import fight_files
from tracker.ui.panes import cards

DUSK = "Battlefield at dusk"


def edit_file(old, new):
    path = places.fight_path(DUSK)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def rest(gm):
    fight_files.watch_files(gm.controller, is_idle=True)
    return gm


@pytest.fixture
def full_disk(monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", fail)


def test_the_last_fight_opens_by_itself_and_can_still_be_undone(dusk):
    dusk.type("d7⏎q").controller.set_session(None)
    with Keyboard() as again:
        assert again["Wren"].hp == 23
        assert again.type("u")["Wren"].hp == 30
        assert "Undid: damage Wren 7" in again.pane("footer")


def test_the_next_fight_carries_the_party_and_the_first_is_untouched(dusk):
    dusk.type("d7⏎F↓↓⏎Bridge⏎")
    assert (dusk.fight.name, len(dusk.fight.combatants), dusk["Wren"].hp) == ("Bridge", 4, 23)
    dusk.type("F↓bf")
    assert len(dusk.fight.combatants) == 8
    assert dusk.type("F↓⏎").fight.name == DUSK


def test_a_fight_is_renamed_copied_deleted_and_brought_back(dusk):
    dusk.type("d7⏎FrFord⏎cSpare⏎")
    assert sorted(map(places.fight_name, places.saved_fights())) == ["Ford", "Spare"]
    dusk.type("x")
    assert len(places.saved_fights()) == 1
    dusk.type("t⏎⏎")
    assert (len(places.saved_fights()), dusk["Wren"].hp) == (2, 23)


def test_a_second_tracker_is_offered_the_read_only_view_which_follows(dusk):
    with Keyboard(DUSK) as second:
        assert f"{DUSK} is open in another tracker" in second.dock
        assert "read-only" in second.type("vd").controller.message
        dusk.type("d7⏎")
        assert rest(second.type("⎋"))["Wren"].hp == 23


def test_a_hand_edit_made_while_open_is_one_step(dusk):
    rest(dusk)
    edit_file("\nhp = 30", "\nhp = 12")
    assert rest(dusk)["Wren"].hp == 12
    assert dusk.type("u")["Wren"].hp == 30


def test_a_hand_edit_over_a_later_action_asks(dusk):
    rest(dusk).type("d7⏎")
    edit_file("\nhp = 30", "\nhp = 12")
    assert "take the edit" in rest(dusk).dock
    assert dusk.type("nd⏎")["Wren"].hp == 23, "keys meant for the fight settle nothing"
    assert dusk.type("Y")["Wren"].hp == 12


def test_a_broken_edit_is_left_alone_until_the_gm_decides(dusk):
    rest(dusk)
    edit_file("\nhp = 30", "\nhp = lots")
    assert "line" in rest(dusk).dock
    rest(dusk.type("⎋d7⏎"))
    assert "hp = lots" in places.fight_path(DUSK).read_text(encoding="utf-8")
    assert "edit cannot be read" in dusk.pane("header")
    dusk.controller.set_session(None)
    with Keyboard() as again:
        assert again.type("G")["Wren"].hp == 23


def test_a_full_disk_is_said_plainly_and_saving_resumes(dusk, full_disk, monkeypatch, home):
    full_disk()
    assert dusk.type("d7⏎")["Wren"].hp == 23
    assert "NOT SAVING: No space left" in dusk.pane("header")
    assert "Not saved" in dusk.type("q").dock
    monkeypatch.undo()
    monkeypatch.setenv("TRACKER_HOME", str(home))
    assert "saved" in rest(dusk.type("⎋")).pane("header")


def test_play_goes_on_in_another_place(dusk, home):
    dusk.type(f"d7⏎{{ctrl+s}}{home}/stick/dusk.toml⏎d1⏎").controller.set_session(None)
    with Keyboard(f"{home}/stick/dusk.toml") as again:
        assert again["Wren"].hp == 22


def test_a_fault_in_a_rule_changes_nothing_and_goes_to_a_file(dusk, monkeypatch):
    monkeypatch.setattr(type(dusk.controller.session.rules), "open_turn", lambda *_: 1 / 0)
    dusk.controller.press("n")
    assert "tracker-faults.log" in dusk.controller.message
    assert dusk.fight.turn == "Wren"
    assert "ZeroDivisionError" in (places.saves() / "tracker-faults.log").read_text()


def test_a_fault_in_a_pane_leaves_the_rest_running(dusk, monkeypatch):
    monkeypatch.setattr(cards, "draw_cards", lambda *_: 1 / 0)
    assert "fault of its own" in dusk.pane("cards", faultless=False)
    assert "Hanson's turn" in dusk.type("n").pane("log")
