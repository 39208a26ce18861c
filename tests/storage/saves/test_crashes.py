"""Each write, sync and rename fails in turn, and the last record is torn at each byte."""

import errno
import os
import sys
from itertools import count
from pathlib import Path
from shutil import copyfile

import pytest

from tests.storage.saves.saved_fight import OPENING, SavedFight, hp
from tracker.storage.saves.store import Store

SAVE, EDIT = "the idle save", "a hand edit"
EVENING = ("damage ghouls 3", "effect Wren bleed", SAVE, "next", "undo", EDIT, "add wolf init=3", "undo", "redo", SAVE)


class Killed(BaseException):
    pass


class Disk:
    """Counts the calls that change the disk. From one of them on it fails, a write having got halfway."""

    def __init__(self, monkeypatch):
        self.calls = []
        self.heal()
        for owner, name in ((os, "write"), (os, "fsync"), (Path, "replace"), (Path, "unlink")):
            monkeypatch.setattr(owner, name, self._failing(name, getattr(owner, name)))

    def fail(self, at, error, for_good):
        self._at, self._error, self._for_good, self.failed = len(self.calls) + at, error, for_good, False

    def just_failed(self):
        return self.failed and len(self.calls) - self._at < 12

    def heal(self):
        self.fail(-1, None, for_good=False)

    def _failing(self, name, real):
        def call(*args, **options):
            self.calls.append(name)
            first = len(self.calls) - 1 == self._at
            if first and name == "write":
                real(args[0], args[1][: len(args[1]) // 2])
            if first or (self.failed and self._for_good):
                self.failed = True
                raise self._error
            return real(*args, **options)

        return call


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


def do(saved, session, event):
    if event == SAVE:
        session.store.save()
    elif event == EDIT:
        saved.edit("max_hp = 30", "max_hp = 44")
        session.store.take_up_edit()
    else:
        session.run_line(event)


@pytest.fixture
def states(saved):
    """The fight before the evening and after each of its events, when nothing fails."""
    with saved.open() as session:
        return [session.fight, *(do(saved, session, event) or session.fight for event in EVENING)]


def attempts(disk, error, for_good):
    """A fresh fight for each call that the evening makes, with that call set to fail."""
    opening = SavedFight("opening").play(OPENING)
    for at in count():
        disk.heal()
        saved = SavedFight(f"attempt {at}")
        copyfile(opening.path, saved.path)
        copyfile(opening.history, saved.history)
        session = saved.open()
        disk.fail(at, error, for_good)
        yield saved, session
        if len(disk.calls) <= disk._at:
            assert at > 25, "the evening's writes did not go through the counted calls"
            return


def undone_to_the_start(saved):
    with saved.open() as session:
        while session.store.head.undoable:
            session.undo()
        return session.fight.combatants


def test_killed_at_any_call_it_reopens_with_all_that_was_shown_and_nothing_by_half(disk, states):
    for saved, session in attempts(disk, Killed, for_good=True):
        shown = 0
        try:
            for event in EVENING:
                do(saved, session, event)
                shown += 1
        except Killed:
            pass
        session.store.release()
        killed, disk.failed = disk.failed, False
        assert saved.fight in states[shown : shown + 2]
        with saved.open() as reopened:
            assert reopened.fight in states[shown : shown + 2]
            assert sum(action.line == "the hand edit" for action in reopened.actions()) <= 1
        assert not killed or undone_to_the_start(saved) == ()


def test_after_any_one_failed_call_saving_resumes_by_itself(disk, states):
    for saved, session in attempts(disk, OSError(errno.EIO, "Input/output error"), for_good=False):
        for event, state in zip(EVENING, states[1:], strict=True):
            do(saved, session, event)
            assert session.fight == state
            assert not disk.just_failed() or session.store.trouble or saved.fight == state
        session.close()
        assert (session.store.trouble, saved.fight) == ("", states[-1])
        assert not disk.failed or undone_to_the_start(saved) == ()


def test_on_a_disk_that_fills_at_any_call_play_goes_on_and_the_files_stay_good(disk, states):
    for saved, session in attempts(disk, OSError(errno.ENOSPC, "No space left on device"), for_good=True):
        for event in (each for each in EVENING if each != EDIT or not disk.failed):
            do(saved, session, event)
        assert saved.fight in states
        if disk.failed:
            session.run_line("heal ghouls 1")
            assert session.store.trouble == "No space left on device"
        disk.failed = False
        session.store.save()
        assert (session.store.trouble, session.store.is_behind, saved.fight) == ("", False, session.fight)
        session.close()


def test_an_action_is_synced_before_it_is_shown_and_a_file_before_it_replaces_the_old(saved, disk):
    with saved.open() as session:
        disk.calls.clear()
        session.run_line("damage Wren 1")
        assert disk.calls == ["write", "fsync"]
        disk.calls.clear()
        session.store.save()
        note, file = ["write", "fsync"], ["write", "fsync", "replace"]
        folder = [] if sys.platform == "win32" else ["fsync"]  # Windows has no way to sync a folder.
        assert [call for call in disk.calls if call != "unlink"] == note + file + folder


def test_the_last_record_torn_at_any_byte_is_all_there_or_not_at_all(saved):
    before = saved.play_and_die("damage Wren 2").history.read_bytes()
    whole = saved.play_and_die("remind Wren Zoë's 🗡").history.read_bytes()
    for size in range(len(before), len(whole) + 1):
        saved.history.write_bytes(whole[:size])
        wren = Store.open(saved.path, writable=False).fight.find("wren")
        assert (wren.hp, len(wren.effects)) == (28, size >= len(whole) - 1)


@pytest.mark.parametrize(("cut", "junk", "left"), [(1, b"", 22), (2, b"", 27), (90, b"", 27), (90, b"\0" * 4096, 27)])
def test_play_goes_on_after_a_torn_record_and_undoes_across_it(saved, cut, junk, left):
    saved.play_and_die("damage Wren 2 \n damage Wren 5")
    saved.history.write_bytes(saved.history.read_bytes()[:-cut] + junk)
    saved.play_and_die("damage Wren 1")
    assert hp(saved.fight)["Wren"] == left
    assert undone_to_the_start(saved) == ()
