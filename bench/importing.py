"""How long a Foundry module takes to import, and how the app fares with it in the library. Linux only.

    .venv/bin/python -m bench.importing [MODULE]

With no folder given, it makes up a module as large as a real compendium. Each figure is a median of new processes.
"""

import random
import subprocess
import sys
import tempfile
import time
from compileall import compile_dir
from os import environ
from pathlib import Path
from statistics import median

import tomli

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
STARTS = 21
MOST_IMPORT_SECONDS = 10
MOST_RATIO = 1.15
FIRST_FRAME = "First frame"
FULL_FRAME = "First frame, with its actors"
IN_THE_SHELL = "add ghoul, in the shell"
IN_THE_APP = "add ghoul, key by key"
SHIPPED_CAST = ["mage", "bandit", "wolf", "ghoul"]
CLEAR_THE_LINE = "\x15"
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


def typing(terminal: Terminal, keys: str) -> float:
    """Each key is sent once the one before has been painted."""
    return sum(press(terminal, key) for key in keys)


def measure_play(home: Path, fight: str, cast: list[str]) -> dict[str, float]:
    taken = {IN_THE_SHELL: seconds(home, "run", fight, script="add ghoul")}
    with Terminal([TRACKER, "play", fight], TRACKER_HOME=str(home)) as terminal:
        taken[FIRST_FRAME] = first_frame(terminal, b"help")
        terminal.settle(0.3)
        taken[IN_THE_APP] = typing(terminal, "+ghoul\r\r")
        terminal.wait_for("Ghoul 2")
        taken["Opening the bestiary"] = press(terminal, "L")
        terminal.wait_for("Bestiary and library")
        taken["A key of its search"] = typing(terminal, SEARCH) / len(SEARCH)
        press(terminal, CLEAR_THE_LINE)
        taken["A whole word in one burst"] = press(terminal, SEARCH)
    seconds(home, "run", f"{fight} full", script="\n".join(f"add {id}" for id in cast))
    with Terminal([TRACKER, "play", f"{fight} full"], TRACKER_HOME=str(home)) as terminal:
        taken[FULL_FRAME] = first_frame(terminal, b"help")
    return taken


def imported_casters(home: Path) -> list[str]:
    """Their spells are copied into the fight, which gives it the most to check when it opens."""
    files = sorted(home.glob("library/witcher/sheets/*.toml"))
    sheets = [pair for file in files for pair in tomli.loads(file.read_text(encoding="utf-8"))["sheets"].items()]
    return [id for id, sheet in sheets if sheet.get("spells")][: len(SHIPPED_CAST)]


def main() -> None:
    compile_dir(Path(tracker.__file__).parent, quiet=1)  # An install does so too.
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(sys.argv[1]) if len(sys.argv) > 1 else write_module(Path(scratch, "module"))
        homes = [Path(scratch, f"home{run}") for run in range(IMPORTS)]
        for title in ("Importing it", "Importing it again"):
            taken = median(seconds(home, "import", str(module)) for home in homes)
            print(
                f"{title:<32}{taken:5.2f} s  at most {MOST_IMPORT_SECONDS} {'MISSED' * (taken > MOST_IMPORT_SECONDS)}"
            )
        cast = imported_casters(homes[0])
        # The machine's speed drifts, so each run is compared only with the one beside it.
        pairs = [
            (
                measure_play(homes[0], f"fight{run}", cast),
                measure_play(Path(scratch, "empty"), f"fight{run}", SHIPPED_CAST),
            )
            for run in range(STARTS)
        ]
    print("With it in the library / with none:")
    for title in pairs[0][0]:
        ratio = median(full[title] / empty[title] for full, empty in pairs)
        times = " / ".join(f"{median(run[title] for run in runs) * 1000:.0f}" for runs in zip(*pairs, strict=True))
        is_bound = title in (FIRST_FRAME, FULL_FRAME, IN_THE_SHELL, IN_THE_APP)
        bound = f"at most {MOST_RATIO} {'MISSED' * (ratio > MOST_RATIO)}" if is_bound else ""
        print(f"{title:<32}{ratio:5.2f}    {f'{times} ms':<18}{bound}")


if __name__ == "__main__":
    main()
