"""A history with lines that cannot be read."""

import pytest

from tests.cli.shell import tracker
from tests.storage.saves.saved_fight import hp, play
from tracker.errors import Refusal
from tracker.play.corrections import correction
from tracker.storage.saves.histories import history_file

DAMAGE = {
    "cut short": lambda line: line[:40] + b"\n",
    "deleted": lambda line: b"",
    "zeroed": lambda line: b"\0" * (len(line) - 1) + b"\n",
    "one digit": lambda line: line.replace(b"[29,27]", b"[29,17]"),
}


@pytest.fixture
def played(saved):
    """Wren goes from 30 HP to 29, 27, 23 and 15."""
    return saved.play("damage Wren 1 \n damage Wren 2 \n damage Wren 4 \n damage Wren 8")


def damage(saved, words, how="cut short"):
    lines = saved.history.read_bytes().splitlines(True)
    saved.history.write_bytes(b"".join(DAMAGE[how](line) if words in line else line for line in lines))
    return saved.history.read_bytes()


def lines(session):
    return [action.line for action in session.actions()]


@pytest.mark.parametrize("how", DAMAGE)
def test_one_damaged_line_is_reported_and_the_log_and_undo_go_past_it(played, how):
    damaged = damage(played, b"damage Wren 2", how)
    assert "dusk.history is damaged" in tracker("check", played.path, status=1).stdout
    assert "damaged" in tracker("show", "dusk").stderr
    assert played.history.read_bytes() == damaged
    with played.open() as session:
        assert session.store.notices[1] == "The damaged file is kept as backups/dusk.history."
        assert lines(session)[1:5] == ["damage Wren 4", "what could not be read", "damage Wren 1", "start"]
        assert [hp(play(session, "undo").fight)["Wren"] for _ in range(4)] == [23, 27, 29, 30]
    assert (played.path.parent / "backups" / "dusk.history").read_bytes() == damaged
    tracker("check", played.path)


def test_the_report_names_the_line(played):
    number = played.history.read_bytes().partition(b"damage Wren 2")[0].count(b"\n") + 1
    damage(played, b"damage Wren 2")
    assert f"line {number} cannot be read" in played.open(writable=False).store.damage


def test_what_lies_between_two_damaged_lines_stays_in_the_log_and_is_undone_with_them(played):
    damage(played, b"damage Wren 1")
    damage(played, b"damage Wren 4")
    with played.open() as session:
        assert lines(session)[:4] == ["damage Wren 8", "damage Wren 2", "what could not be read", "start"]
        assert [hp(play(session, "undo").fight)["Wren"] for _ in range(2)] == [23, 30]


def test_a_damaged_origin_costs_nothing(played):
    damage(played, b'"origin"')
    assert played.play("undo \n" * 7).fight.combatants == ()


def test_the_damaged_record_of_the_files_own_state_is_made_good_from_the_file(played):
    damage(played, b"damage Wren 8")
    with played.open() as session:
        assert [hp(session.fight)["Wren"], hp(play(session, "undo").fight)["Wren"]] == [15, 23]


def test_a_hand_edit_beside_a_damaged_history_is_taken_with_the_log(played):
    damage(played, b"damage Wren 2")
    played.edit("hp = 15", "hp = 14")
    with played.open() as session:
        assert hp(session.fight)["Wren"] == 14
        assert {"damage Wren 8", "damage Wren 1"} <= set(lines(session))


def test_a_correction_does_not_reach_past_the_damage(played):
    damage(played, b"damage Wren 2")
    with played.open() as session, pytest.raises(Refusal):
        correction(session, 3, None)


@pytest.mark.parametrize("how", DAMAGE)
def test_damage_far_from_the_end_is_seen_on_opening(played, monkeypatch, how):
    played.play("damage Ghoul 1 1 \n heal Ghoul 1 1 \n" * 20)
    monkeypatch.setattr(history_file, "CHUNK", 1024)
    damage(played, b"damage Wren 2", how)
    assert played.open(writable=False).store.damage


def test_damage_far_from_the_end_is_seen_by_check_and_mended_on_opening(played, monkeypatch):
    played.play("damage Ghoul 1 1 \n heal Ghoul 1 1 \n" * 20)
    monkeypatch.setattr(history_file, "CHUNK", 1024)
    damage(played, b"damage Wren 2", "zeroed")
    tracker("check", played.path, status=1)
    tracker("check", played.history, status=1)
    with played.open() as session:
        assert lines(session)[41:44] == ["damage Wren 4", "what could not be read", "damage Wren 1"]
        assert hp(play(session, "undo \n" * 43).fight)["Wren"] == 29
    tracker("check", played.history)


@pytest.mark.parametrize("filler", [b"", b"\0" * 900], ids=["cut off", "zeroed"])
def test_an_end_that_was_lost_after_the_file_was_written_is_damage_and_no_torn_line(played, filler):
    damaged = played.history.read_bytes().partition(b"damage Wren 4")[0] + filler
    played.history.write_bytes(damaged)
    number = damaged.count(b"\n") + 1
    assert f"line {number} cannot be read" in tracker("check", played.path, status=1).stdout
    with played.open() as session:
        assert (hp(session.fight)["Wren"], lines(session)[:2]) == (15, ["what could not be read", "damage Wren 2"])
    assert (played.path.parent / "backups" / "dusk.history").read_bytes() == damaged
    tracker("check", played.path)


@pytest.mark.parametrize("damaged", [b"", b"\0" * 900, b"not\na history\n"], ids=["empty", "zeroed", "text"])
def test_a_history_with_nothing_to_read_is_reported_and_the_fight_opens(played, damaged):
    played.history.write_bytes(damaged)
    assert "nothing in it can be read" in tracker("check", played.path, status=1).stdout
    assert "the log and undo are lost" in tracker("run", "dusk", lines="damage Wren 1").stderr
    assert hp(played.fight)["Wren"] == 14
    assert (played.path.parent / "backups" / "dusk.history").read_bytes() == damaged


def test_a_history_alone_with_nothing_to_read_is_named_and_left_alone(played):
    played.path.unlink()
    played.history.write_bytes(b"not a history\n")
    assert "dusk.history is too damaged" in tracker("run", "dusk", lines="next", status=1).stderr
    assert played.history.read_bytes() == b"not a history\n"
