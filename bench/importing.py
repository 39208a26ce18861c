"""How long a Foundry module takes to import, and how the app fares with it in the library. Linux only.

    .venv/bin/python -m bench.importing [MODULE]

With no folder given, it makes up a module as large as a real compendium. Each figure is a median of new processes.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from compileall import compile_dir
from os import environ
from pathlib import Path
from statistics import median

import tracker
from bench.speed import TRACKER, first_frame, press
from bench.terminal import Terminal
from tests.games.witcher.foundry.actors import actor, armor, item, weapon
from tests.importers.foundry.packs import stored_apart, write_manifest, write_pack
from tracker.model.types import Data

ACTORS = 145
LOOSE_SPELLS = 250
LOOSE_GEAR = 750
IMPORTS = 3
STARTS = 15
MOST_IMPORT_SECONDS = 10
MOST_RATIO = 1.15
FIRST_FRAME = "First frame"
ADDING = "add ghoul, in a new fight"
SEARCH = "ghoul"
WORDS = ("the", "moor", "wind", "carries", "a", "bell", "that", "no", "living", "hand", "has", "rung")


def prose(number: int) -> str:
    return f"<p>{' '.join(random.Random(number).choices(WORDS, k=120))}.</p>"


def spell(number: int) -> Data:
    burning = [{"name": "Fire", "percentage": 50, "statusEffect": "fire"}]
    harm = {"causeDamages": True, "damage": f"{number % 6 + 1}d6", "damageProperties": {"effects": burning}}
    usual = {"class": "Spells", "stamina": number % 9 + 1, "defence": "Dodge", "duration": "Immediate", "range": "8m"}
    return item(f"Charm {number}", "spell", effect=prose(number), **usual, **(harm if number % 3 == 0 else {}))


def gear(number: int) -> Data:
    bleeding = [{"name": "Bleed", "percentage": 25, "statusEffect": "bleed"}]
    text = {"description": prose(number)}
    kinds = (
        weapon(f"Blade {number}", damageProperties={"effects": bleeding}, **text),
        armor(f"Coat {number}", "Torso", 8, equipped=False, **text),
        item(f"Draught {number}", "alchemical", type="potion", toxicity="50%", time="10 Rounds", effect=prose(number)),
        item(f"Trinket {number}", "valuable", **text),
        item(f"Herb {number}", "component", **text),
    )
    return kinds[number % len(kinds)]


def hireling(number: int) -> Data:
    """Each has some twenty things, two abilities and two spells, as the actors of a real bestiary have."""
    items = [gear((number * 5 + each) % LOOSE_GEAR) for each in range(15)]
    items += [item(f"Ability: Knack {each}", "note", description=prose(number + each)) for each in range(2)]
    items += [spell((number * 2 + each) % LOOSE_SPELLS) for each in range(2)]
    return actor(f"Hireling {number} of the road", type="monster", items=items)


def write_module(folder: Path) -> Path:
    for pack, collection, documents in (
        ("folk", "actors", map(hireling, range(ACTORS))),
        ("magic", "items", map(spell, range(LOOSE_SPELLS))),
        ("gear", "items", map(gear, range(LOOSE_GEAR))),
    ):
        records = {}
        for number, document in enumerate(documents):
            records |= stored_apart(document, f"{pack}{number}", collection)
        write_pack(folder / "packs" / pack, records)
    return write_manifest(folder, folk="Actor", magic="Item", gear="Item")


def seconds(home: Path, *arguments: str, script: str = "") -> float:
    start = time.perf_counter()
    environment = environ | {"TRACKER_HOME": str(home)}
    subprocess.run([TRACKER, *arguments], input=script.encode(), env=environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure_play(home: Path, fight: str, samples: dict[str, list[float]]) -> None:
    samples[ADDING].append(seconds(home, "run", fight, script="add ghoul"))
    with Terminal([TRACKER, "play", fight], TRACKER_HOME=str(home)) as terminal:
        samples[FIRST_FRAME].append(first_frame(terminal, b"help"))
        terminal.settle(0.3)
        sent = time.perf_counter()
        terminal.send("L")
        terminal.wait_for("Bestiary and library")
        samples["Opening the bestiary"].append(terminal.settle(0.2) - sent)
        samples["A key of its search"] += [press(terminal, key) for key in SEARCH]


def main() -> None:
    compile_dir(Path(tracker.__file__).parent, quiet=1)  # An install does so too.
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(sys.argv[1]) if len(sys.argv) > 1 else write_module(Path(scratch, "module"))
        homes = [Path(scratch, f"home{run}") for run in range(IMPORTS)]
        for title in ("Importing it", "Importing it again"):
            taken = median(seconds(home, "import", str(module)) for home in homes)
            print(
                f"{title:<28}{taken:5.2f} s  at most {MOST_IMPORT_SECONDS} {'MISSED' * (taken > MOST_IMPORT_SECONDS)}"
            )
        with_it: dict[str, list[float]] = defaultdict(list)
        with_none: dict[str, list[float]] = defaultdict(list)
        # They take turns, since the machine's speed drifts.
        for run in range(STARTS):
            measure_play(homes[0], f"fight{run}", with_it)
            measure_play(Path(scratch, "empty"), f"fight{run}", with_none)
    print("With it in the library / with none:")
    for title in with_it:
        full, empty = median(with_it[title]), median(with_none[title])
        is_bound = title in (FIRST_FRAME, ADDING)
        bound = f"at most {MOST_RATIO} {'MISSED' * (full / empty > MOST_RATIO)}" if is_bound else ""
        print(f"{title:<28}{full / empty:5.2f}    {f'{full * 1000:.0f} / {empty * 1000:.0f} ms':<18}{bound}")


if __name__ == "__main__":
    main()
