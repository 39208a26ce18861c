"""Copies of a fight that the first release played, whose files carry no marks."""

import json
import re

import pytest

from tests.storage.saves.saved_fight import SavedFight, hp
from tests.storage.saves.test_copies import DESK, LAPTOP, laptop, merged, send  # noqa: F401 (laptop is a fixture)
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.saves.questions import Fork


def in_format_1(saved):
    """Take from both files what format 2 added."""
    text = re.sub(r"(?m)^(mark = |seal = |follows = |opened_at = |# Last played).*\n", "", saved.text)
    saved.path.write_bytes(text.replace("format = 2", "format = 1").encode())
    added = ("sum", "mark", "after", "crc_before")
    records = map(json.loads, saved.history.read_bytes().splitlines())
    records = [{key: value for key, value in record.items() if key not in added} for record in records]
    records[-1]["fingerprint"] = fingerprint(saved.path.read_bytes())
    saved.history.write_bytes("".join(json.dumps(record) + "\n" for record in records).encode())
    return saved


@pytest.fixture
def other(saved, laptop):  # noqa: F811
    in_format_1(saved.play("damage Wren 5").play("damage Ghoul 1 8"))
    return in_format_1(laptop.play("damage Ghoul 2 3"))


def test_a_file_of_another_line_is_a_fork_even_at_a_revision_that_both_wrote(saved, other):
    with pytest.raises(Fork):
        send(other, saved, "path").open()
    saved.open(prefer="history").close()
    assert (hp(saved.fight), hp(SavedFight("dusk (other)").fight)) == (DESK, LAPTOP)


@pytest.mark.parametrize("markers", [True, False])
def test_two_lines_in_one_history_are_a_fork(saved, other, markers):
    saved.history.write_bytes(merged(saved.history, other.history, markers))
    with pytest.raises(Fork) as fork:
        saved.open()
    assert [hp(version.fight) for version in fork.value.versions.values()] == [LAPTOP, DESK]


def test_a_file_of_another_line_that_is_just_as_far_along_is_a_fork(saved, laptop):  # noqa: F811
    in_format_1(saved.play("damage Wren 5"))
    with pytest.raises(Fork):
        send(in_format_1(laptop.play("damage Ghoul 2 3")), saved, "path").open()


def test_an_edit_that_only_takes_back_the_last_action_is_an_edit(saved, other):
    saved.edit("hp = 17", "hp = 25")
    assert hp(saved.play("").fight)["Ghoul 1"] == 25


def test_an_edit_with_nothing_played_since_is_one_step(saved, other):
    saved.edit("hp = 17", "hp = 16")
    assert [hp(saved.play(line).fight)["Ghoul 1"] for line in ("", "undo", "undo")] == [16, 17, 25]


def test_both_machines_migrate_to_the_same_line(saved, other):
    send(saved, other, "path", "history").play("damage Wren 1")
    assert hp(send(other, saved.play(""), "path").fight)["Wren"] == 24


def test_a_file_that_was_carried_off_alone_comes_back_as_one_step(saved, other):
    send(saved, other, "path").history.unlink()
    send(other.play("damage Wren 1 \n damage Wren 1"), saved, "path")
    assert [hp(saved.play(line).fight)["Wren"] for line in ("", "undo")] == [23, 25]


def test_an_old_file_put_back_after_the_migration_is_caught_up(saved, other):
    send(saved, other, "path")
    assert hp(send(other, saved.play("damage Wren 1"), "path").fight)["Wren"] == 24


def test_the_files_are_backed_up_as_they_were(saved, other):
    before = {path.name: path.read_bytes() for path in (saved.path, saved.history)}
    saved.play("")
    assert {path.name: path.read_bytes() for path in saved.path.parent.glob("backups/*")} == before


def test_a_damaged_line_is_bridged(saved, other):
    saved.history.write_bytes(saved.history.read_bytes().replace(b"[30, 25]", b"[30,"))
    assert saved.open(writable=False).store.damage
    assert [hp(saved.play("undo").fight)["Wren"] for _ in range(2)] == [25, 30]
