"""One fight on two machines, whose files are copied between them."""

import shutil
from contextlib import suppress

import pytest

from tests.cli.shell import tracker
from tests.storage.saves.saved_fight import SavedFight, hp, play
from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.storage.saves.lock import Locked
from tracker.storage.saves.questions import Fork

DESK = {"Wren": 25, "Ghoul 1": 17, "Ghoul 2": 25}
LAPTOP = {"Wren": 30, "Ghoul 1": 25, "Ghoul 2": 22}


@pytest.fixture
def laptop(saved, home):
    (home / "laptop").mkdir()
    return send(saved, SavedFight(str(home / "laptop" / "dusk.toml")), "path", "history")


@pytest.fixture
def forked(saved, laptop):
    saved.play("damage Wren 5 \n damage Ghoul 1 8")
    laptop.play("damage Ghoul 2 3")


def send(source, target, *files):
    for file in files:
        shutil.copyfile(getattr(source, file), getattr(target, file))
    return target


def files(saved):
    return {path.name: path.read_bytes() for path in saved.path.parent.rglob("*.*") if path.suffix != ".lock"}


def lines(session):
    return [action.line for action in session.actions()]


def merged(ours, theirs, markers):
    """Two versions of a file as git leaves them, with its markers or as a union."""
    ours, theirs = ours.read_bytes().splitlines(True), theirs.read_bytes().splitlines(True)
    shared = next(count for count, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1])
    start, middle, end = (b"<<<<<<< HEAD\n", b"=======\n", b">>>>>>> laptop\n") if markers else (b"", b"", b"")
    return b"".join([*ours[:shared], start, *ours[shared:], middle, *theirs[shared:], end])


# Forks


@pytest.mark.parametrize("more", ["", "next", "next \n next \n next"], ids=["fewer", "as many", "more"])
@pytest.mark.parametrize("copied", ["path", "history"])
def test_two_lines_of_play_are_never_blended_and_nothing_is_touched(saved, laptop, forked, copied, more):
    before = files(send(laptop.play(more), saved, copied))
    with pytest.raises(Fork) as fork:
        saved.open()
    versions = {prefer: hp(version.fight) for prefer, version in fork.value.versions.items()}
    assert versions == ({"file": LAPTOP, "history": DESK} if copied == "path" else {"file": DESK, "history": LAPTOP})
    assert files(saved) == before


@pytest.mark.parametrize(("prefer", "chosen", "other"), [("file", LAPTOP, DESK), ("history", DESK, LAPTOP)])
def test_the_version_not_chosen_is_a_fight_of_its_own_and_both_undo(saved, laptop, forked, prefer, chosen, other):
    with send(laptop, saved, "path").open(prefer=prefer) as session:
        assert session.store.notices == ['The other version is kept as the fight "dusk (other)".']
    for fight, expected in ((saved, chosen), (SavedFight("dusk (other)"), other)):
        assert hp(fight.fight) == expected
        assert fight.play("undo \n" * (3 if expected == DESK else 2)).fight.round == 0


def test_a_script_is_refused_with_both_versions_and_the_way_out(saved, laptop, forked):
    send(laptop, saved, "path")
    refusal = tracker("run", "dusk", lines="next", status=1).stderr
    for words in ("--prefer history: Round 1, Wren's turn", "Wren 25/30, Ghoul 1 17/25", "Last: damage Ghoul 2 3"):
        assert words in refusal
    assert "played in two places" in tracker("list").stdout
    tracker("check", saved.path, status=1)
    assert "dusk (other)" in tracker("run", "dusk", "--prefer", "file", lines="").stderr
    assert hp(saved.fight) == LAPTOP


def test_an_edited_file_of_another_line_is_a_fork_too(saved, laptop, forked):
    send(laptop, saved, "path").edit("hp = 22", "hp = 21")
    with pytest.raises(Fork):
        saved.open()


@pytest.mark.parametrize("markers", [True, False], ids=["conflict markers", "repeated revisions"])
@pytest.mark.parametrize(("prefer", "chosen", "other"), [("file", DESK, LAPTOP), ("history", LAPTOP, DESK)])
def test_two_lines_in_one_history_are_the_same_question(saved, laptop, forked, markers, prefer, chosen, other):
    saved.history.write_bytes(merged(saved.history, laptop.history, markers))
    if markers:
        saved.path.write_bytes(merged(saved.path, laptop.path, markers))
    before = files(saved)
    with pytest.raises(Fork):
        saved.open()
    tracker("check", saved.path, status=1)
    assert files(saved) == before
    saved.open(prefer=prefer).close()
    assert (hp(saved.fight), hp(SavedFight("dusk (other)").fight)) == (chosen, other)
    assert len(places.saved_fights()) == 2
    tracker("check", saved.path)


def test_a_repeated_revision_far_from_the_end_is_seen(saved, laptop, forked):
    laptop.play("damage Wren 1 \n heal Wren 1 \n" * 120)
    saved.history.write_bytes(merged(saved.history, laptop.history, markers=False))
    with pytest.raises(Fork):
        send(laptop, saved, "path").open()


def test_a_fork_that_arrives_under_an_open_fight_keeps_both_even_in_a_crash(saved, laptop):
    session = play(saved.open(), "damage Wren 5")
    send(laptop.play("damage Ghoul 2 3"), saved, "path", "history")
    play(session, "damage Ghoul 1 8").store.release()
    with pytest.raises(Fork) as fork:
        saved.open()
    assert [hp(version.fight) for version in fork.value.versions.values()] == [DESK, LAPTOP]


def test_the_same_play_on_both_machines_is_no_fork(saved, laptop):
    saved.play("damage Wren 5")
    assert hp(send(laptop.play("damage Wren 5 \n damage Wren 1"), saved, "path").fight)["Wren"] == 24


# One line of play


@pytest.mark.parametrize("order", [("path", "history"), ("history", "path")])
def test_play_that_arrives_under_an_idle_fight_is_taken_up_whole_and_nothing_is_written(saved, laptop, order):
    with saved.open() as session:
        laptop.play("damage Wren 5 \n damage Ghoul 1 8")
        for file in order:
            before = files(send(laptop, saved, file))
            assert session.store.was_edited()
            session.store.take_up_edit()
            assert (hp(session.fight), files(saved)) == (DESK, before)
        assert lines(session)[:3] == ["damage Ghoul 1 8", "damage Wren 5", "start"]
        assert session.undo().message == "Undid: damage Ghoul 1 8"


def test_a_file_far_ahead_of_its_history_is_one_step(saved, laptop):
    send(laptop.play("damage Ghoul 1 1 \n" * 20).play("damage Wren 5"), saved, "path")
    with saved.open() as session:
        assert "played on elsewhere" in session.store.notices[0]
        assert hp(session.fight) == {"Wren": 25, "Ghoul 1": 5, "Ghoul 2": 25}
        assert session.undo().message == "Undid: what was played elsewhere"
        assert hp(session.fight) == {"Wren": 30, "Ghoul 1": 25, "Ghoul 2": 25}


def test_a_history_that_arrives_after_play_has_gone_on_fills_in_the_log(saved, laptop):
    with send(laptop.play("damage Wren 2 \n damage Wren 3"), saved, "path").open() as session:
        play(session, "damage Ghoul 1 8")
        send(laptop, saved, "history")
        session.store.take_up_edit()
        assert lines(session)[:3] == ["damage Ghoul 1 8", "damage Wren 3", "damage Wren 2"]


def test_an_older_history_put_under_an_open_fight_is_brought_up_to_date(saved, laptop):
    with saved.open() as session:
        play(session, "damage Wren 5")
        send(laptop, saved, "history")
        play(session, "damage Ghoul 1 8")
    assert hp(saved.fight) == DESK
    assert saved.play("undo \n undo \n undo").fight.round == 0


def test_another_fights_history_beside_a_file_is_kept_as_a_fight(saved):
    send(SavedFight("dawn").play("create Storm hp=20"), saved, "history")
    with saved.open() as session:
        assert "dusk (other)" in session.store.notices[-1]
    assert ("Wren" in hp(saved.fight), hp(SavedFight("dusk (other)").fight)) == (True, {"Storm": 20})


@pytest.mark.parametrize("copied", [["path"], ["history"], ["path", "history"]], ids=" and ".join)
@pytest.mark.parametrize("chosen", ["Wren", "Storm"])
def test_another_fight_of_the_same_name_that_arrives_under_an_open_one_is_a_question(saved, home, copied, chosen):
    (home / "laptop").mkdir()
    namesake = SavedFight(str(home / "laptop" / "dusk.toml")).play("create Storm hp=20")
    with saved.open() as session:
        send(namesake, saved, *copied)
        with pytest.raises(Fork) as fork:
            session.store.take_up_edit()
        assert "Wren" in hp(session.fight)
        [prefer] = [prefer for prefer, version in fork.value.versions.items() if chosen in hp(version.fight)]
        session.store.take_up_edit(prefer)
    with saved.open() as session:
        assert (chosen in hp(session.fight), session.store.notices) == (True, [])
    assert {"Wren", "Storm"} - {chosen} <= set(hp(SavedFight("dusk (other)").fight))
    assert len(places.saved_fights()) == 2


def test_check_names_the_fork_when_git_has_left_its_markers_in_both_files(saved, laptop, forked):
    saved.path.write_bytes(merged(saved.path, laptop.path, markers=True))
    saved.history.write_bytes(merged(saved.history, laptop.history, markers=True))
    assert "played in two places" in tracker("check", saved.path, status=1).stdout


def test_line_ends_that_git_has_changed_for_windows_are_no_edit_and_no_damage(saved):
    saved.play("damage Wren 5")
    for path in (saved.path, saved.history):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    with saved.open() as session:
        assert (session.store.notices, hp(play(session, "undo").fight)["Wren"]) == ([], 30)
    tracker("check", saved.path)


# A history alone


def test_a_history_alone_is_listed_and_is_never_replaced_by_an_empty_fight(saved):
    saved.path.unlink()
    before = files(saved)
    assert "--prefer history" in tracker("run", "dusk", lines="next", status=1).stderr
    assert "--prefer history" in tracker("show", "DUSK", status=1).stderr
    assert "already a fight" in tracker("new", "dusk", status=1).stderr
    assert "dusk  only its history" in tracker("list").stdout
    assert files(saved) == before


def test_a_history_alone_keeps_its_name_and_can_be_deleted(saved):
    saved.path.unlink()
    with pytest.raises(FileError, match="already a fight"):
        manage.rename(SavedFight("dawn").play("").path, "dusk")
    assert places.history_of(manage.restore(manage.delete(saved.path))).exists()


# The folder, and names


@pytest.mark.parametrize("is_swapped", [True, False])
def test_the_lock_is_taken_again_when_its_folder_is_deleted_or_swapped(saved, home, is_swapped):
    with saved.open() as session:
        # Windows may refuse to let the folder go while a file in it is open. The first lock then still holds.
        with suppress(PermissionError):
            saved.path.parent.rename(home / "old")
            if is_swapped:
                shutil.copytree(home / "old", saved.path.parent)
        session.store.save()
        with pytest.raises(Locked):
            saved.open()
        play(session, "damage Wren 5")
    assert hp(saved.fight)["Wren"] == 25


def test_a_second_writer_that_got_into_a_swapped_folder_reverts_nothing(saved, home):
    with saved.open() as first:
        try:
            old = saved.path.parent.rename(home / "old")
        except PermissionError:
            # Windows may refuse to let the folder go. No second writer gets in then.
            with pytest.raises(Locked):
                saved.open()
            return
        shutil.copytree(old, saved.path.parent)
        with saved.open() as second:
            play(second, "damage Ghoul 2 3")
            play(first, "damage Wren 5 \n damage Ghoul 1 8")
            assert first.store.trouble == "another tracker has opened this fight"
    with pytest.raises(Fork) as fork:
        saved.open()
    assert [hp(version.fight) for version in fork.value.versions.values()] == [DESK, LAPTOP]


def test_names_that_differ_in_their_numbers_are_two_fights():
    tracker("run", "session 1-2", lines="create Ana")
    tracker("show", "session 12", status=1)
    tracker("run", "session 12", lines="create Bo")
    assert [list(hp(SavedFight(name).fight)) for name in ("Session 1 2", "session12")] == [["Ana"], ["Bo"]]
