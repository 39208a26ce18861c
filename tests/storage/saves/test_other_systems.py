"""The files of Windows and macOS. Where the tests run on another system, its ways are imitated."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.storage.saves.saved_fight import SavedFight, hp, refusing
from tracker.errors import FileError
from tracker.storage.disk import busy_files, places, writing
from tracker.storage.saves import manage


def files():
    return sorted(path.name for path in places.saves().glob("[!.]*.*"))


def held_open(path):
    return path.open("rb") if sys.platform == "win32" else refusing(path, "replace", "rename", "unlink")


@pytest.fixture
def for_a_moment(monkeypatch):
    """Holds a file until the tracker first pauses for it, and then does `afterwards`."""

    def hold(holding, afterwards=lambda: None):
        holding.__enter__()
        monkeypatch.setattr(busy_files, "_PAUSES", (0,))
        monkeypatch.setattr(busy_files, "sleep", lambda _: (holding.__exit__(None, None, None), afterwards()))

    return hold


def test_a_save_waits_for_a_program_that_is_reading_the_file(saved, for_a_moment):
    with saved.open() as session:
        session.run_line("damage Wren 4")
        for_a_moment(held_open(saved.path))
    assert (session.store.trouble, "hp = 26" in saved.text) == ("", True)


def test_an_edit_that_is_saved_during_the_wait_is_not_written_over(saved, for_a_moment):
    with saved.open() as session:
        session.run_line("damage Wren 4")
        for_a_moment(held_open(saved.path), afterwards=lambda: saved.edit("max_hp = 30", "max_hp = 44"))
    assert "max_hp = 44" in saved.text


@pytest.mark.parametrize("name", ["dusk.toml", "dusk.history"])
def test_opening_waits_for_a_program_that_keeps_readers_out(saved, for_a_moment, name):
    for_a_moment(refusing(places.saves() / name, "open"))
    assert hp(saved.play("damage Wren 4").play("undo \n undo").fight)["Wren"] == 30


def test_an_action_waits_for_a_program_that_holds_the_history(saved, for_a_moment):
    with saved.open() as session:
        for_a_moment(refusing(saved.history, "open"))
        session.run_line("damage Wren 4")
        assert (session.store.trouble, hp(saved.fight)["Wren"]) == ("", 26)


def test_our_own_file_is_no_hand_edit_while_it_cannot_be_read(saved):
    with saved.open() as session:
        session.run_line("damage Wren 4")
        session.store.save()
        with refusing(saved.path, "open"):
            assert not session.store.was_edited()


def test_a_file_that_stays_held_is_reported_and_saved_once_it_is_free(saved):
    with saved.open() as session, held_open(saved.path):
        session.run_line("damage Wren 4")
        session.store.save()
        assert session.store.trouble
        assert hp(saved.fight)["Wren"] == 26
    assert (session.store.trouble, "hp = 26" in saved.text) == ("", True)


@pytest.mark.parametrize("name", ["dusk.toml", "dusk.history"])
def test_a_rename_waits_for_a_held_file(saved, for_a_moment, name):
    for_a_moment(held_open(places.saves() / name))
    manage.rename(saved.path, "dawn")
    assert files() == ["dawn.history", "dawn.toml"]


@pytest.mark.parametrize("name", ["dusk.toml", "dusk.history"])
def test_a_rename_that_fails_leaves_only_the_fight_as_it_was(saved, name):
    with held_open(places.saves() / name), pytest.raises(FileError, match="could not be renamed"):
        manage.rename(saved.path, "dawn")
    assert files() == ["dusk.history", "dusk.toml"]


def test_a_fight_on_another_drive_can_be_moved(saved, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setattr(Path, "rename", refuse)
    manage.rename(saved.path, "dawn")
    assert files() == ["dawn.history", "dawn.toml"]


@pytest.mark.wine_cannot("rename a file to other capitals")
def test_where_case_is_ignored_a_fight_can_be_renamed_to_other_capitals(saved, monkeypatch):
    real_stat = os.stat
    on_disk = {str(path).casefold(): path for path in (saved.path, saved.history)}
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda path, **options: real_stat(on_disk.get(str(path).casefold(), path), **options))
        manage.rename(saved.path, "Dusk")
    assert files() == ["Dusk.history", "Dusk.toml"]
    assert SavedFight("Dusk").play("undo").fight.round == 0


@pytest.mark.parametrize("is_refused", [False, True])
def test_on_macos_the_drive_is_asked_to_empty_its_cache(saved, monkeypatch, is_refused):
    requests = []

    def fcntl(descriptor, request):
        requests.append(request)
        if is_refused:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    with saved.open() as session, monkeypatch.context() as patch:
        patch.setattr(writing, "sys", SimpleNamespace(platform="darwin"))
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
        session.run_line("damage Wren 4")
        assert (requests, session.store.trouble) == ([51], "")
