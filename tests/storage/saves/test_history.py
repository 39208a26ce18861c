"""The history costs what an action changed, however large or long the fight."""

import pytest

from tests.storage.saves.saved_fight import SavedFight, hp
from tracker.storage.saves.histories import history, history_file
from tracker.storage.saves.histories.records import decode_record


def growth(saved, line):
    before = saved.history.stat().st_size
    return saved.play_and_die(line).history.stat().st_size - before


@pytest.mark.parametrize(
    "line", ["damage Wren 3", "next", "remove Wren", "move Wren after Ghoul 2", "add wolf init=12"]
)
def test_a_record_is_no_larger_in_a_fight_of_sixty(saved, line):
    horde = SavedFight("horde").play("create Wren hp=30 init=18 \n add 59 ghoul init=9 \n start")
    assert growth(horde, line) <= growth(saved, line) + 10


def test_opening_and_undoing_decode_only_the_tail(saved, monkeypatch):
    saved.play("damage Wren 1 \n heal Wren 1 \n" * 100).play_and_die("damage Wren 4")
    decoded = []

    def counting(line):
        decoded.append(line)
        return decode_record(line)

    monkeypatch.setattr(history, "decode_record", counting)
    assert hp(saved.play("undo \n undo").fight)["Wren"] == 29
    assert 0 < len(decoded) < 200 / 3


def test_records_longer_than_a_chunk_are_read_whole(saved, monkeypatch):
    monkeypatch.setattr(history_file, "CHUNK", 7)
    with saved.open() as session:
        assert [action.line for action in session.actions()] == [
            "start",
            "add 2 ghoul init=9",
            "create Wren hp=30 init=18",
        ]


def test_a_history_whose_line_ends_were_converted_still_undoes(saved):
    saved.play("damage Wren 4")
    for path in (saved.path, saved.history):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert hp(saved.play("undo").fight)["Wren"] == 30
