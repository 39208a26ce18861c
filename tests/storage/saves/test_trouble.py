"""Folders that take no writes, and files that are changed under an open fight."""

import errno
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.storage.saves.saved_fight import SavedFight, hp, play, refusing
from tracker.errors import FileError
from tracker.play.fights import open_fight
from tracker.storage.saves.histories import history_file
from tracker.storage.saves.lock import FightLock
from tracker.storage.saves.questions import Fork


@contextmanager
def read_only():
    """Injected, since permissions do not bind whoever runs the tests as an administrator."""
    real_open = Path.open

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    def open_to_read(path, mode="r", *args, **options):
        return real_open(path, mode, *args, **options) if mode in ("r", "rb") else refuse()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", open_to_read)
        for owner, name in ((Path, "mkdir"), (Path, "replace"), (FightLock, "acquire")):
            patch.setattr(owner, name, refuse)
        yield


def test_in_a_read_only_folder_play_goes_on_and_is_saved_once_it_can_be(saved):
    with read_only():
        session = saved.open()
        assert session.store.trouble == "Read-only file system"
        play(session, "damage Wren 4 \n damage Wren 5 \n undo")
        assert (hp(session.fight)["Wren"], hp(saved.fight)["Wren"]) == (26, 30)
    session.close()
    assert (session.store.trouble, hp(saved.fight)["Wren"]) == ("", 26)
    assert hp(saved.play("redo").fight)["Wren"] == 21


def test_a_new_fight_in_a_read_only_folder_is_written_once_it_can_be():
    fresh = SavedFight("fresh")
    with read_only():
        session = play(fresh.open(), "create Wren hp=30")
        assert session.store.trouble
    play(session, "damage Wren 4").store.release()
    assert hp(fresh.fight) == {"Wren": 26}


def test_what_could_not_be_saved_can_be_saved_elsewhere_with_its_history(saved, tmp_path):
    with read_only():
        session = play(saved.open(), "damage Wren 4")
    session.store.copy_to(tmp_path / "stick" / "rescued.toml")
    rescued = SavedFight(str(tmp_path / "stick" / "rescued.toml"))
    assert hp(rescued.fight)["Wren"] == 26
    assert hp(rescued.play("undo").fight)["Wren"] == 30


def test_what_another_tracker_played_meanwhile_is_not_written_over(saved):
    with read_only():
        first = play(saved.open(), "damage Wren 4")
    with saved.open() as second:
        second.run_line("damage Ghoul 1 7")
        first.store.save()
        assert first.store.trouble == "another tracker has opened this fight"
    first.close()
    with pytest.raises(Fork) as fork:
        saved.open()
    assert [list(hp(version.fight).values()) for version in fork.value.versions.values()] == [
        [26, 25, 25],
        [30, 18, 25],
    ]


@pytest.mark.parametrize("lost", ["dusk.toml", "dusk.history", "."])
@pytest.mark.parametrize("then", ["", "damage Wren 1"])
def test_files_deleted_under_an_open_fight_are_written_again(saved, lost, then):
    with saved.open() as session:
        session.run_line("damage Wren 4")
        session.store.save()
        if lost == ".":
            # Windows deletes all but the lock's file, which is open.
            shutil.rmtree(saved.path.parent, ignore_errors=True)
        else:
            (saved.path.parent / lost).unlink()
        assert not (saved.path.exists() and saved.history.exists())
        session.run_line(then)
    assert saved.fight == session.fight


def test_a_history_cut_short_under_an_open_fight_loses_nothing_even_in_a_crash(saved):
    session = play(saved.open(), "damage Wren 4")
    saved.history.write_bytes(saved.history.read_bytes()[:100])
    play(session, "damage Wren 1").store.release()
    assert hp(saved.fight)["Wren"] == 25
    assert saved.play("undo \n" * 3).fight.round == 0


def test_a_long_history_deleted_under_an_open_fight_keeps_what_was_read_and_says_so(saved, monkeypatch):
    monkeypatch.setattr(history_file, "CHUNK", 1024)
    with saved.play("damage Wren 1 \n" * 20).open() as session:
        saved.history.unlink()
        session.store.save()
        assert "undo stops short" in session.store.notices[-1]
    assert hp(saved.play("undo").fight)["Wren"] == 11


def test_actions_behind_a_damaged_record_are_reported_and_kept_aside(saved):
    saved.play_and_die("damage Wren 4 \n damage Wren 1")
    saved.history.write_bytes(saved.history.read_bytes().replace(b"[30,26]", b"[30,", 1))
    with saved.open() as session:
        assert "1 later action: damage Wren 1" in session.store.notices[0]
    assert b"damage Wren 1" in (saved.path.parent / "backups" / "dusk.history").read_bytes()


def test_a_history_that_cannot_be_read_is_named_and_left_alone(saved):
    before = saved.history.read_bytes()
    with refusing(saved.history, "open"), pytest.raises(FileError, match=r"dusk\.history"):
        open_fight(saved.path)
    assert saved.history.read_bytes() == before


def test_a_private_file_stays_private_and_a_link_stays_a_link(saved, tmp_path, link):
    real = saved.path.replace(tmp_path / "synced.toml")
    real.chmod(0o600)
    private = real.stat().st_mode
    link(saved.path, real)
    saved.play("damage Wren 4")
    assert (saved.path.is_symlink(), real.stat().st_mode) == (True, private)
    assert "hp = 26" in real.read_text(encoding="utf-8")
