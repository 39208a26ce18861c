"""Saves as format 2 first wrote them. Never write them again: if a test here fails, so will a GM's old fight.

Both saves hold house content, a correction, a hand edit, a bridge and undone steps. Their TOML files lag their
histories.
"""

import json
import tomllib
from itertools import pairwise
from pathlib import Path
from shutil import copytree

import pytest

from tests.frozen.defaults import saved_defaults
from tests.table import seen_in
from tracker.model.plain import to_plain
from tracker.play.fights import open_fight
from tracker.storage.disk import places
from tracker.storage.saves.fight_file import parse_fight_file
from tracker.storage.saves.histories.replay import fight_from_origin
from tracker.storage.saves.histories.whole_history import read_whole

FROZEN = Path(__file__).parent / "format-2"
each_game = pytest.mark.parametrize("game", ["witcher", "argosa"])


@pytest.fixture
def session(home, game):
    """Without the library that it was played with."""
    copytree(FROZEN / "saves", home / "saves")
    with open_fight(places.fight_path(game)) as session:
        assert session.store.notices == []
        yield session


def standing(session):
    return [(who.name, who.hp, who.state) for who in session.fight.combatants]


@pytest.mark.parametrize("game", ["witcher"])
def test_the_witcher_fight_is_as_it_was_left(session):
    assert standing(session) == [
        *(("Mira", 31, "up"), ("Zoë the Grey", 28, "up"), ("Old Tom", 40 - 6, "up")),
        *(("Ice hound 1", 35, "up"), ("Ice hound 2", 35, "up"), ("Ghoul 1", -5, "dead"), ("Horse 1", 40, "up")),
    ]
    mira, zoe = seen_in(session, "Mira"), seen_in(session, "Zoë the Grey")
    assert (mira.sta, mira.stats["spd"], mira.sp["torso"], mira.reliability("boar-spear")) == (21, 7 - 3, 6, 12)
    assert (mira.wound_ids, mira.wound("sprained-arm").stage) == (["sprained-arm", "twisted-knee"], "treated")
    assert (zoe.effects, zoe.stats["ref"]) == ([{"id": "frostbite", "rounds": 2}], 5 - 2)
    tom = session.fight.find("old-tom")
    assert (tom.mount, tom.prosthetics[0].trained, session.fight.settings) == ("horse-1", 5, {"adrenaline": "on"})


@pytest.mark.parametrize("game", ["argosa"])
def test_the_argosa_fight_is_as_it_was_left(session):
    assert standing(session) == [
        *(("Brenna", 20, "up"), ("Zoë the Grey", 29, "up"), ("Old Tom", 40 - 6, "up")),
        *(("Frost wight 1", 9, "up"), ("Frost wight 2", 14, "up"), ("Ogre 1", 44, "up"), ("Bandit 1", 0, "dead")),
    ]
    brenna, zoe = seen_in(session, "Brenna"), seen_in(session, "Zoë the Grey")
    assert (brenna.ac, brenna.stats["str"], brenna.wound("frozen-fingers").days) == (15, 14, 3)
    assert (zoe.effects, zoe.luck) == ([{"id": "chilled", "rounds": 2}], 9)
    assert seen_in(session, "Old Tom").wound("stabbed-eye").permanent
    assert session.fight.find("ogre-1").rank == "heavy"


@each_game
def test_its_marks_and_its_seal_still_hold(game):
    file = parse_fight_file((FROZEN / "saves" / f"{game}.toml").read_text(encoding="utf-8"), game)
    whole = read_whole((FROZEN / "saves" / f"{game}.history").read_bytes())
    records = [record for record in whole.records if record.kind != "written"]
    assert (file.is_unedited, whole.damaged_lines, whole.is_format_1) == (True, [], False)
    assert all(later.follows(earlier) for earlier, later in pairwise(records))
    assert file.mark in [record.mark for record in records[:-1]]


@each_game
def test_its_turn_its_log_and_its_redo_are_kept(session):
    first, zoe = session.fight.combatants[:2]
    assert (session.fight.round, session.fight.acting, zoe.notes) == (1, "old-tom", "[b]owes[/] 25 crowns 🐺")
    lines = [action.line for action in session.actions()]
    assert lines[:2] == [f"damage {first.name} 4", "delay"]
    assert {"the hand edit", "what was played elsewhere"} <= set(lines)
    assert f"damage {first.name} 20" not in lines
    assert session.redo().message == f"Redid: heal {first.name} 2"
    assert session.run_line("act zoë").log[-1].text == "Zoë the Grey's delayed turn"


@each_game
def test_it_undoes_to_its_start_and_redoes_to_its_end(session):
    last, steps = session.fight, 0
    assert fight_from_origin(session.store.history.oldest_first()) == last
    while session.store.head.undoable:
        session.undo()
        steps += 1
    assert (session.fight.combatants, session.fight.round) == ((), 0)
    for _ in range(steps):
        session.redo()
    assert session.fight == last


@each_game
def test_the_toml_file_alone_is_read_to_its_last_key(home, game):
    text = (FROZEN / "saves" / f"{game}.toml").read_text(encoding="utf-8")
    (home / "alone.toml").write_text(text, encoding="utf-8")
    place = ("format", "id", "revision", "mark", "seal", "follows", "opened_at")
    written = {key: value for key, value in tomllib.loads(text).items() if key not in place}
    assert to_plain(open_fight(home / "alone.toml", writable=False).fight) == written


def test_no_default_has_changed_and_no_key_has_gone():
    """A save leaves out what is at its default, so changing one would change old fights."""
    frozen, present = json.loads((FROZEN / "defaults.json").read_text(encoding="utf-8")), saved_defaults()
    assert {key: present.get(key, "gone") for key in frozen} == frozen
