import errno
import os
import shutil
import tempfile

import pytest

from tests.ui.keyboard import Keyboard
from tracker.errors import FileError
from tracker.play.fights import open_fight
from tracker.storage.disk import places
from tracker.ui.pages import fight_files
from tracker.ui.panes import layout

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
    dusk.type("d7⏎F↓↓⏎Bridge⏎⏎")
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


@pytest.fixture
def sync(dusk, home):
    """Copies the saves to a laptop. Calling it plays a line there, and brings those of its files back."""
    shutil.copytree(places.saves(), home / "laptop", ignore=shutil.ignore_patterns(".*"))

    def sync(line, *suffixes):
        with open_fight(home / "laptop" / f"{DUSK}.toml") as session:
            session.run_line(line)
        for suffix in suffixes:
            shutil.copy(session.store.path.with_suffix(suffix), places.saves())

    return sync


def test_play_that_arrives_while_idle_is_taken_up_with_its_log_and_undo(dusk, sync):
    sync("damage Wren 4", ".history", ".toml")
    assert "has arrived. Wren: HP 30 → 26" in rest(dusk).controller.message
    assert "Wren: 30 → 26 HP" in dusk.pane("log")
    assert dusk.type("u")["Wren"].hp == 30


@pytest.mark.parametrize("suffixes", [[".toml"], [".history"], [".toml", ".history"]])
@pytest.mark.parametrize(("key", "wren"), [("A", 23), ("B", 26)])
def test_a_fork_shows_both_versions_and_keeps_the_one_not_chosen(dusk, sync, suffixes, key, wren):
    rest(dusk.type("d7⏎"))
    sync("damage Wren 4", *suffixes)
    _, here, there = rest(dusk).dock.split("Shift+")
    assert all(words in here for words in ("Round 1, Wren's turn (on the screen now)", "Wren 23/30", "damage Wren 7"))
    assert all(words in there for words in ("Wren 26/30", "damage Wren 4"))
    assert f"{DUSK} (other)" in dusk.type(key).controller.message
    assert (dusk["Wren"].hp, rest(dusk).is_on_main_screen) == (wren, True)
    with Keyboard(f"{DUSK} (other)") as other:
        assert other["Wren"].hp == 23 + 26 - wren


def test_a_fork_can_wait_while_play_goes_on(dusk, sync):
    rest(dusk.type("d7⏎"))
    sync("damage Wren 4", ".history", ".toml")
    assert rest(rest(dusk).type("⎋d1⏎")).is_on_main_screen
    assert "two versions" in dusk.pane("header")
    assert "Wren 22/30" in dusk.type("F⏎").dock


@pytest.mark.parametrize(("key", "wren"), [("o", 23), ("x", 30)])
def test_what_was_rescued_at_closing_is_offered_once_at_the_next_start(dusk, home, monkeypatch, key, wren):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(home))
    with monkeypatch.context() as full_disk:
        full_disk.setattr(dusk.controller.session.store.history.file, "sync", fail)
        with pytest.raises(FileError, match="the next start offers it"):
            fight_files.close_before_exit(dusk.type("d7⏎").controller)
    with Keyboard() as again:
        assert "Unsaved play was rescued" in again.dock
        assert again.type(key)["Wren"].hp == wren
    with Keyboard() as later:
        assert later.is_on_main_screen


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
    monkeypatch.setattr(layout, "draw_cards", lambda *_: 1 / 0)
    assert "fault of its own" in dusk.pane("cards", faultless=False)
    assert "Hanson's turn" in dusk.type("n").pane("log")


def test_a_path_that_was_dragged_in_is_saved_to_without_its_quotes(dusk, home):
    dusk.type(f'{{ctrl+s}}"{home}/my stick/dusk.toml"⏎')
    assert dusk.controller.session.store.path == home / "my stick" / "dusk.toml"
