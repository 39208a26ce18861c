"""Two folders play one fight, and copy either of its files to each other in any order, open or closed."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from tracker.errors import Refusal
from tracker.play.corrections import apply_correction, correction
from tracker.play.fights import open_fight
from tracker.play.new_fights import new_fight
from tracker.storage.disk import places
from tracker.storage.saves.fight_file import parse_fight_file
from tracker.storage.saves.questions import EditConflict, Fork, MissingFile

SEEDS = range(12 * int(os.environ.get("PROPERTY_SCALE", "1")))
OPENING = ("create Wren hp=900 init=18 notes=edit-0", "create Bo hp=900 init=9", "create Cy hp=900 init=5", "start")


def without_edits(fight):
    return repr(evolve(fight, combatants=tuple(evolve(who, notes="") for who in fight.combatants)))


class Play:
    """What has really been played, on either machine. A state's mark serves only as its label."""

    def __init__(self):
        self.fights = set()
        self.parents = {}

    def note(self, session, *parents):
        self.fights.add(without_edits(session.fight))
        self.parents.setdefault(session.store.head.mark, parents)

    def leading_to(self, marks):
        found, waiting = set(), list(marks)
        while waiting:
            mark = waiting.pop()
            if mark not in found:
                found.add(mark)
                waiting += self.parents.get(mark, ())
        return found


def records_in(path):
    records = map(json.loads, path.read_bytes().splitlines()) if path.exists() else ()
    return [{"mark": record["sum"]} | record for record in records if record["kind"] != "written"]


def played_marks(path):
    return {each["mark"] for each in records_in(path) if each["kind"] != "origin" and "is_bridge" not in each}


class Machine:
    def __init__(self, folder, play, random, edits):
        self.path = folder / "dusk.toml"
        self.history = places.history_of(self.path)
        self.play, self.random, self.edits = play, random, edits
        self.session = None
        self.came_to_the_same = set()  # A file that holds the present fight has nothing to lose, whatever its line.
        folder.mkdir()

    def look(self):
        """Open the fight, or look at its files if it is open. Check that this invents nothing and loses nothing."""
        if not (self.session or places.fight_exists(self.path)):
            return
        logged, others = played_marks(self.history), set(places.saved_fights(self.path.parent)) - {self.path}
        held = {record["mark"] for record in records_in(self.history)}
        file = parse_fight_file(self.path.read_text(encoding="utf-8"), "dusk") if self.path.exists() else None
        held |= {file.mark} if file else set()
        held |= {self.session.store.head.mark} if self.session else set()
        if not self._settle():
            return
        store = self.session.store
        assert without_edits(store.fight) in self.play.fights
        assert not store.damage
        assert self.edits or all(action.line != "the hand edit" for action in self.session.actions())
        paths = places.saved_fights(self.path.parent)
        for path in set(paths) - others - {self.path}:
            assert any(f'"{places.fight_name(path)}"' in notice for notice in store.notices)
            assert without_edits(open_fight(path, writable=False).fight) in self.play.fights
        on_disk = [record for path in paths for record in records_in(places.history_of(path))]
        for record in on_disk:
            # Only a hand edit makes a state that nobody has played yet.
            if record["mark"] not in self.play.parents:
                assert self.edits
                self.play.parents[record["mark"]] = (record.get("after"), *record.get("passed", ()))
        if file and file.fight == store.fight:
            self.came_to_the_same.add(file.mark)
        assert held - self.came_to_the_same <= self.play.leading_to(
            [store.head.mark, *(record["mark"] for record in on_disk)]
        )
        assert logged <= {record["mark"] for record in on_disk}
        store.notices.clear()

    def _settle(self, prefer=""):
        try:
            if self.session is None:
                self.session = open_fight(self.path, prefer=prefer)
            elif self.session.store.was_edited():
                self.session.store.take_up_edit(prefer)
        except MissingFile:
            return self._settle("history")
        except (Fork, EditConflict) as question:
            for version in getattr(question, "versions", {}).values():
                assert without_edits(version.fight) in self.play.fights
            answer = self.random.choice(["file", "history", "later"])
            return answer != "later" and self._settle(answer)
        return True

    def act(self):
        """The GM may act before the tracker has looked at the files."""
        if not self.session or self.random.random() < 0.7:
            self.look()
        for _ in range(self.random.choice([1, 1, 2, 3, 20]) if self.session else 0):
            with suppress(Refusal):
                self._one_action()

    def _one_action(self):
        session, random = self.session, self.random
        before = session.store.head.mark
        damage = f"damage {random.choice(['Wren', 'Bo', 'Cy'])} {random.randint(1, 9)}"
        line = random.choice([damage, damage, damage, "next", "undo", "undo", "redo", "strike out"])
        if line == "strike out":
            depth = random.randrange(2)
            latest = [action.line for action, _ in zip(session.actions(), range(depth + 1), strict=False)]
            if len(latest) > depth and latest[-1].startswith("damage"):
                apply_correction(session, correction(session, depth, None))
        elif line != "undo" or session.fight.round:
            session.run_line(line)
        if line in ("undo", "redo"):
            assert without_edits(session.fight) in self.play.fights
        self.play.note(session, before)

    def idle(self):
        if self.session:
            self.session.store.save()

    def close(self):
        if self.session:
            self.random.choice([self.session.close, self.session.close, self.session.store.release])()
            self.session = None

    def edit(self):
        if self.edits and self.path.exists():
            text = re.sub(r"edit-\d+", f"edit-{self.random.getrandbits(20)}", self.path.read_text(encoding="utf-8"))
            self.path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_fight_that_opens_was_played_and_nothing_played_is_lost_in_silence(home, monkeypatch, seed):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    play, random = Play(), Random(seed)
    machines = [Machine(home / name, play, random, edits=seed % 3 == 0) for name in ("desk", "laptop")]
    with new_fight(machines[0].path, "witcher") as session:
        play.note(session)
        for line in OPENING:
            before = session.store.head.mark
            session.run_line(line)
            play.note(session, before)
    if seed % 4:
        machines[1].path.write_bytes(machines[0].path.read_bytes())
        machines[1].history.write_bytes(machines[0].history.read_bytes())
    in_transit = []
    for _ in range(60):
        here, there = random.sample(machines, 2)
        event = random.choice(["send", "deliver", "act"] * 4 + ["look", "idle", "close"] * 2 + ["edit"])
        if event == "send":
            names = random.choice([["path"], ["path"], ["history"], ["path", "history"]])
            files = [(getattr(here, name), getattr(there, name)) for name in names]
            in_transit += [(target, source.read_bytes()) for source, target in files if source.exists()]
        elif event != "deliver":
            getattr(here, event)()
        elif in_transit:
            target, data = in_transit.pop(random.choice([0, -1, random.randrange(len(in_transit))]))
            target.write_bytes(data)
    for machine in machines:
        machine.look()
        while machine.session and machine.session.store.history.step(machine.session.store.head.undoable):
            machine.session.undo()
            assert without_edits(machine.session.fight) in play.fights
        machine.close()
