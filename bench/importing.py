"""How long 300 Foundry actors take to import, and how a fight fares beside them.

    .venv/bin/python bench/importing.py

Each figure is the median of five new processes, start-up included.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.games.witcher.foundry.actors import actor, armor, item, weapon

ACTORS = 300
RUNS = 5


def export(number: int) -> str:
    """As large as a real character's: eight weapons, three pieces of armor, and thirty things in the pack."""
    bleeding = [{"name": "Bleed", "percentage": 25, "statusEffect": "bleed"}]
    items = [weapon(f"Blade {each}", damageProperties={"effects": bleeding}) for each in range(8)]
    items += [armor(place, place, 8) for place in ("Head", "Torso", "Leg")]
    items += [
        item(f"Trinket {each}", "valuable", **{f"key{key}": "some words" for key in range(45)}) for each in range(30)
    ]
    return json.dumps(actor(f"Hireling {number} of the road", items=items), indent=2)


def seconds(home: Path, *arguments: str, script: str = "") -> float:
    start = time.perf_counter()
    command, env = [sys.executable, "-m", "tracker", *arguments], os.environ | {"TRACKER_HOME": str(home)}
    subprocess.run(command, input=script.encode(), env=env, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exports = Path(scratch, "exports")
        exports.mkdir()
        size = sum((exports / f"{number}.json").write_text(export(number)) for number in range(ACTORS))
        print(f"{ACTORS} actors of {size // ACTORS // 1000} kB each")
        homes = [Path(scratch, f"home{run}") for run in range(RUNS)]
        empty = [Path(scratch, f"empty{run}") for run in range(RUNS)]
        for label, places, arguments, script in (
            ("import them", homes, ("import", str(exports)), ""),
            ("import them again", homes, ("import", str(exports)), ""),
            ("new fight, add one of them", homes, ("run", "bench"), "add hireling 150 of the road"),
            ("new fight, add a ghoul, with no library", empty, ("run", "bench"), "add ghoul"),
        ):
            print(f"{median(seconds(home, *arguments, script=script) for home in places):5.2f} s  {label}")


if __name__ == "__main__":
    main()
