"""Kills a playing tracker with SIGKILL at random moments, and checks what its files hold afterwards.

    python bench/kills.py [KILLS] [SEED]

Each victim is a forked process that opens the fight as the last one left it. It plays, undoes, redoes, rewrites the
TOML file and takes up hand edits, and tells us through a pipe which fight it is about to save and which it has shown.
The fight that reopens must be the last shown, or else the whole of the one that was being saved. POSIX only.
"""

import json
import os
import re
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from attrs import evolve

from tracker.errors import Refusal, TrackerError
from tracker.model.fight import Fight
from tracker.model.plain import to_plain
from tracker.play.fights import open_fight
from tracker.play.new_fights import new_fight
from tracker.play.session import Session
from tracker.storage.disk import places
from tracker.storage.saves.histories.records import Record
from tracker.storage.saves.histories.replay import fight_from_origin

KILLS_TO_A_FIGHT = 10
LONGEST_LIFE = 0.12  # seconds
OPENING = ("create Wren hp=400 weapons=long-bow notes=edit-0", "add 4 ghoul hp=400", "effect all bleed", "start")
LINES = (
    *("next", "next", "undo", "undo", "redo", "attack wren ghoul1", "attack ghoul2 wren", "damage all 1d6"),
    *("heal all 2d6", "effect ghouls poison rounds=2", "move ghoul3 before wren", "add wolf", "remove wolves"),
)


def digest(fight: Fight[Any]) -> str:
    return sha256(json.dumps(to_plain(fight), sort_keys=True).encode()).hexdigest()


class Victim:
    def __init__(self, path: Path, pipe: int, seed: int) -> None:
        self.path, self.pipe, self.random = path, pipe, Random(seed)

    def tell(self, **news: str) -> None:
        os.write(self.pipe, json.dumps(news).encode() + b"\n")

    def play(self) -> NoReturn:
        self.tell(doing="opening the fight")
        session = open_fight(self.path, seed=self.random.getrandbits(32))
        record = session.store.record

        def announced(step: Record, fight: Fight[Any]) -> None:
            self.tell(saving=digest(fight))
            record(step, fight)

        session.store.record = announced  # type: ignore[method-assign, assignment]
        while True:
            assert not session.store.trouble, session.store.trouble
            self.tell(shown=digest(session.fight))
            self.random.choices((self.act, self.rewrite, self.edit), (12, 3, 1))[0](session)

    def act(self, session: Session) -> None:
        line = self.random.choice(LINES)
        # The opening stays, and so does an edit: the editor's next one would clash with its undoing.
        if line == "undo" and next(session.actions()).line in ("start", "the hand edit"):
            line = "next"
        self.tell(doing="running an action")
        with suppress(Refusal):
            session.run_line(line)

    def rewrite(self, session: Session) -> None:
        self.tell(doing="replacing the TOML file")
        session.store.save()

    def edit(self, session: Session) -> None:
        """As an editor does, to a file that may be several actions behind."""
        note, fight = f"edit-{self.random.getrandbits(32)}", session.fight
        edited = tuple(evolve(who, notes=note) if who.id == "wren" else who for who in fight.combatants)
        expected = digest(evolve(fight, combatants=edited))
        self.tell(doing="taking up a hand edit", saving=expected)
        draft = self.path.with_suffix(".editor")
        draft.write_text(re.sub(r"edit-\d+", note, self.path.read_text(encoding="utf-8")), encoding="utf-8")
        draft.replace(self.path)
        self.tell(shown=expected)
        session.store.take_up_edit()


def killed(path: Path, random: Random) -> list[dict[str, str]]:
    """Lets one victim live a random while, and returns all that it told."""
    reading, writing = os.pipe()
    seed = random.getrandbits(32)
    if not (process := os.fork()):
        try:
            Victim(path, writing, seed).play()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        first = pipe.readline()
        time.sleep(random.uniform(0, LONGEST_LIFE))
        os.kill(process, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(process, 0)[1]), "the victim failed before it was killed"
        return [json.loads(line) for line in (first, *pipe)]


def one_fight(path: Path, kills: int, random: Random, tally: Counter[str]) -> None:
    with new_fight(path, "witcher", seed=1) as session:
        for line in OPENING:
            session.run_line(line)
    shown = digest(session.fight)
    for _ in range(kills):
        doing, saving = "", ""
        for news in killed(path, random):
            tally["actions begun"] += news.get("doing") == "running an action"
            doing, shown = news.get("doing", doing), news.get("shown", shown)
            saving = news.get("saving", "" if "shown" in news else saving)
        tally["kills"] += 1
        tally[f"  while {doing}"] += 1
        store = open_fight(path, writable=False).store
        assert digest(store.fight) in (shown, saving), f"killed while {doing}, it reopened as another fight"
        assert fight_from_origin(store.history.oldest_first()) == store.fight
        tally["reopened as last shown" if digest(store.fight) == shown else "reopened one whole action further"] += 1
        shown = digest(store.fight)
    with open_fight(path) as session:
        while session.store.head.undoable:
            session.undo()
        assert not session.fight.combatants, "undo did not lead back to the start"


def main(kills: int = 1000, seed: int = 1) -> int:
    random, tally, failures = Random(seed), Counter[str](), 0
    with TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        for done in range(0, kills, KILLS_TO_A_FIGHT):
            try:
                one_fight(places.fight_path(f"fight {done}"), min(KILLS_TO_A_FIGHT, kills - done), random, tally)
            except (AssertionError, TrackerError) as failure:
                failures += 1
                print(f"FAILED: {failure!r}")
    for what, number in sorted(tally.items(), key=lambda pair: (pair[0] != "kills", pair[0])):
        print(f"{number:>6} {what}")
    print(f"{failures:>6} fights lost, damaged or left locked")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
