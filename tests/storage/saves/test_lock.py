import errno
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from filelock import FileLock, Timeout

from tests.cli.shell import fed, started
from tests.storage.saves.saved_fight import hp
from tracker.errors import FileError, Refusal
from tracker.storage.saves.lock import Locked


def test_a_second_writer_is_refused_by_name_and_may_read(saved):
    with saved.open() as first:
        first.run_line("damage Wren 4")
        with pytest.raises(Locked, match="dusk is open in another tracker"):
            saved.open()
        with saved.open(writable=False) as reader, pytest.raises(Refusal, match="read-only"):
            assert hp(reader.fight)["Wren"] == 26
            reader.run_line("next")
    saved.play("next")


@contextmanager
def locked_by_the_first_release(path):
    """It took its lock with these calls."""
    if sys.platform == "win32":
        with FileLock(path, timeout=0, thread_local=False):
            yield
    else:
        import fcntl

        with path.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def test_a_tracker_of_an_earlier_release_is_kept_out_and_keeps_us_out(saved):
    path = saved.path.parent / ".dusk.lock"
    with saved.open(), pytest.raises((BlockingIOError, Timeout)), locked_by_the_first_release(path):
        pass
    with locked_by_the_first_release(path), pytest.raises(Locked):
        saved.open()


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP])
def test_where_the_file_system_has_no_locks_the_fight_is_still_saved(saved, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "No locks here")

    monkeypatch.setattr("filelock.FileLock.acquire" if sys.platform == "win32" else "fcntl.flock", refuse)
    with saved.open() as session:
        session.run_line("damage Wren 4")
    assert session.store.trouble == ""
    assert hp(saved.fight)["Wren"] == 26


def test_a_failed_opening_holds_no_lock(saved):
    saved.edit("hp = 30", "hp = thirty")
    with pytest.raises(FileError) as still_referenced:
        saved.open()
    saved.edit("thirty", "13")
    assert hp(saved.play("").fight)["Wren"] == 13, still_referenced


def test_a_killed_process_leaves_no_lock(saved):
    with started("run", "dusk") as process:
        fed(process, "damage Wren 4")
        with pytest.raises(Locked):
            saved.open()
        process.kill()
    assert hp(saved.play("damage Wren 1").fight)["Wren"] == 25


def test_a_reader_racing_a_writer_sees_only_whole_actions_and_never_goes_back(saved):
    saved.play("set ghouls max_hp=500 hp=500")

    def write():
        with saved.open() as session:
            for turn in range(120):
                session.run_line("damage ghouls 1")
                if turn % 2:
                    session.store.save()

    seen = []
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        while not writer.done():
            reader = saved.open(writable=False)
            _, first, second = hp(reader.fight).values()
            assert (first, reader.store.notices) == (second, [])
            seen.append(first)
        writer.result()
    assert seen == sorted(seen, reverse=True)
