"""The report of an import, and what `check` makes of it."""

from textwrap import wrap

import pytest

from tests.cli.shell import tracker
from tests.games.witcher.foundry.actors import actor, exported, weapon
from tests.games.witcher.foundry.magic.items import blast, spell

LONG_NAME = "of the long road that winds through the hills beyond the river"


def screen_lines(text):
    return sum(len(wrap(line, 80)) for line in text.splitlines())


@pytest.fixture
def collection(home):
    guards = [actor(f"Guard {number} {LONG_NAME}", items=[weapon()]) for number in range(20)]
    spells = [blast(name="Spark"), spell("Hum"), spell("Buzz"), blast(name="Aenye")]
    return exported(home, [*guards, *spells, actor("Ghoul", type="monster", items=[weapon()])])


def test_a_large_import_is_summed_up_by_topic(collection):
    said = tracker("import", collection).stdout
    lines = [" ".join(line.split()) for line in said.splitlines()]

    assert screen_lines(said) <= 40
    assert {"applied kept as a note lost", "weapons 21 0 0", "spells 1 2 0"} <= set(lines)
    assert "Ours are kept for Aenye. --replace-shipped takes Foundry's." in lines
    assert "Foundry's numbers, with our rules: Ghoul." in lines
    assert any(line.startswith("Adding the party will bring Guard 0") and "19 more" in line for line in lines)
    assert "Added: 21 sheets and 3 definitions" in lines


def test_copies_and_updates_get_one_line_each(collection, home):
    tracker("import", collection)
    copy = home / "copy.json"
    copy.write_bytes(collection.read_bytes())
    lines = tracker("check", collection, copy).stdout.splitlines()
    assert "Exact copies are taken once: 21 left out." in lines
    assert not any("the same as in" in line for line in lines)

    copy.write_bytes(collection.read_bytes().replace(b'"3d6"', b'"4d6"'))
    assert "It replaces the earlier import of Spark." in tracker("check", copy).stdout


def test_the_details_come_on_request_and_a_note_is_no_loss(collection):
    assert "Guard 19" not in tracker("check", collection).stdout
    assert "Guard 19" in tracker("check", collection, "--details").stdout


def test_losses_come_first_and_fail_the_check_however_many_they_are(collection, write):
    rows = [f"Imp {number} {LONG_NAME},{'lots' if number % 2 else 5},daggr{number}" for number in range(60)]
    paths = [collection, write("imps.csv", "\n".join(["Name,HP,Weapons", *rows]))]
    said = tracker("check", *paths, status=1).stdout

    assert said.splitlines()[1].startswith("Skipped, ")
    assert said.index("Skipped") < said.index("Lost, ") < said.index("kept as a note")
    assert screen_lines(tracker("import", *paths).stdout) <= 40


def test_a_loss_within_an_actor_fails_the_check(home):
    path = exported(home, actor(items=[weapon(), spell("?!")]))
    assert "lost: " in tracker("check", path, status=1).stdout


def test_a_definition_is_shown_by_its_name_and_kind(home):
    said = tracker("import", exported(home, [spell("Marsh Light")])).stdout

    assert "Added: Marsh Light (spell)" in said
    assert "marsh-light" not in said


def test_namesakes_among_definitions_are_told_apart(home):
    casters = [actor("Ada", items=[blast(name="Spark")]), actor("Bo", items=[spell("Spark")])]
    assert "Spark (spell), Spark (spell: spark-bo)" in tracker("import", exported(home, casters)).stdout


def test_ours_is_not_said_to_be_kept_once_the_library_has_replaced_it(collection):
    tracker("import", collection, "--replace-shipped")
    summary, details = tracker("check", collection).stdout, tracker("check", collection, "--details").stdout

    assert "The library's stay in place of ours: Aenye." in summary
    assert "the library's stays in place of ours: Aenye" in details
    assert "Ours are kept" not in summary
    assert "ours is kept" not in details
