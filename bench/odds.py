"""How long the exact odds take. Run it as `python bench/odds.py`.

The first figure is timed in a new process that has only opened the fight, so it pays for every import and table.
"""

import subprocess
import sys
from statistics import median
from time import perf_counter

from tracker.commands.parser import parse
from tracker.games import registry
from tracker.play.examples import example_start, examples
from tracker.rules.ruleset import Scene
from tracker.storage.library.shipped import layered_content

REPEATS = 7
ATTACKS = (
    ("witcher", "hanson ghoul1"),
    ("witcher", "hanson ghoul1 fast"),
    ("witcher", "hanson johan fast"),
    ("argosa", "korrin ogre1"),
)


def timed(game: str, words: str) -> list[float]:
    """Milliseconds for the first figure, for the same again, and for the comparison."""
    fight = example_start(next(each for each in examples() if each.game == game))
    scene = Scene(registry.rulebook(game), fight, layered_content(game))
    args = parse(scene, f"attack {words}").args
    start, times = perf_counter(), []
    from tracker.forecast.odds import attack_odds, compare_attacks

    for work in (attack_odds, attack_odds, compare_attacks):
        work(scene, args)
        times.append(1000 * (perf_counter() - start))
        start = perf_counter()
    return times


def in_a_new_process(*words: str) -> list[float]:
    return [float(each) for each in subprocess.check_output([sys.executable, *words], text=True).split()]


def main() -> None:
    print(f"{f'Median of {REPEATS}, in ms':34}{'first':>8}{'again':>8}{'compare':>8}")
    for game, words in ATTACKS:
        runs = [in_a_new_process(__file__, game, words) for _ in range(REPEATS)]
        print(f"{game:9}{words:25}" + "".join(f"{median(times):8.0f}" for times in zip(*runs, strict=True)))
    script = (
        "import time, tracker.play.fights; start = time.perf_counter(); import icepool;"
        "print(1000 * (time.perf_counter() - start)); die = icepool.d10.explode(depth=8);"
        "die = die.map(lambda total: -die if total == 1 else total); (die + 14 - (die + 12)).probability('>', 0);"
        "print(1000 * (time.perf_counter() - start))"
    )
    imported, rolled = map(median, zip(*(in_a_new_process("-c", script) for _ in range(REPEATS)), strict=True))
    print(f"icepool: {imported:.0f} ms to import, {rolled:.0f} ms with the chance to hit and nothing else")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*timed(*sys.argv[1:]))
    else:
        main()
