"""`odds`, `simulate` and `report`."""

import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from tracker.cli.opening import fight_argument, json_option, reading, seed_option
from tracker.cli.output import bold, echo, echo_json, echo_labelled, warn
from tracker.commands.parser import parse
from tracker.commands.usage import command_line
from tracker.errors import FileError, Refusal
from tracker.forecast import charts, simulator
from tracker.forecast.charts import comparison_lines
from tracker.forecast.odds import attack_odds, compare_attacks, left_out_text, odds_figures
from tracker.forecast.results import Forecast, Sweep
from tracker.forecast.sampled_wording import figures_by_name, method_text
from tracker.forecast.sampling import sampled_odds
from tracker.model.command import Command
from tracker.play.players.report import markdown
from tracker.rules.ruleset import Scene
from tracker.storage.disk.typed_paths import with_home_folder
from tracker.text import folded, inert, listed

_INTERRUPTED = 130
_HOW_TO_STOP = "Fighting… Ctrl+C stops, and keeps the result."
_DRAWINGS_A_SECOND = 10


@click.command("odds", context_settings={"ignore_unknown_options": True})
@fight_argument
@click.argument("words", nargs=-1, required=True, metavar="WHO TARGET [WORDS]...")
@click.option("--compare", is_flag=True, help="Print the attack's options side by side.")
@json_option
def odds_command(fight: str, words: tuple[str, ...], compare: bool, as_json: bool) -> None:
    """Print the exact odds of an attack. WORDS are those of the attack command.

    For sampled odds, give a whole cast, throw, blast, use or group command in place of WHO TARGET.
    """
    scene = reading(fight).scene()
    command = _command_asked_about(scene, " ".join(words))
    if command.answers:
        given = listed(dict.fromkeys(answer.name for answer in command.answers), "and")
        warn([f"The odds cover every roll, so {given} is not used."])
    if command.verb != scene.rules.attack.name:
        if compare:
            raise Refusal(f"--compare is for an attack's options, and not for {command.verb}.")
        _print_sampled(scene, command, as_json)
    elif as_json and compare:
        echo_json([{"option": label} | odds._asdict() for label, _, odds in compare_attacks(scene, command.args)])
    elif as_json:
        echo_json(attack_odds(scene, command.args)._asdict())
    elif compare:
        lines = comparison_lines(compare_attacks(scene, command.args))
        echo("\n".join([bold(command_line(scene, command)), *map(inert, lines)]))
    else:
        odds = attack_odds(scene, command.args)
        echo(bold(command_line(scene, command)))
        echo_labelled(odds_figures(odds).items())
        if odds.left_out:
            echo(inert(left_out_text(odds.left_out)))


def _command_asked_about(scene: Scene[Any], words: str) -> Command:
    """An attack comes first, since an attacker's name may be a verb's too."""
    try:
        return parse(scene, f"{scene.rules.attack.name} {words}")
    except Refusal:
        verb = scene.rules.verbs_by_name.get(folded(words.partition(" ")[0]))
        if verb is None or not verb.sampled:
            raise
    return parse(scene, words)


def _print_sampled(scene: Scene[Any], command: Command, as_json: bool) -> None:
    odds = sampled_odds(scene, command)
    if as_json:
        echo_json(odds.as_json())
        return
    echo(bold(command_line(scene, command)))
    echo_labelled((name, " · ".join(figures)) for name, figures in figures_by_name(odds))
    echo(method_text(odds))
    if odds.left_out:
        echo(inert(left_out_text(odds.left_out)))


@click.command("simulate")
@fight_argument
@click.option("--runs", type=int, help="How many fights to play (default: 1000; 300 for each number of a sweep).")
@seed_option
@click.option("--sweep", "sweeps", is_flag=True, help="Try each number of the commonest kind of foe.")
@click.option("--foe", default="", metavar="KIND", help="Sweep this kind of foe.")
@click.option("--up-to", type=int, metavar="N", help="Sweep up to this number.")
@click.option(
    "--weapons-only", is_flag=True, help="Use no spells, items, powers or morale, to see what they are worth."
)
@click.option("--jobs", type=click.IntRange(min=1), help="How many cores to use (default: all).")
@json_option
def simulate_command(
    fight: str,
    runs: int | None,
    seed: int | None,
    sweeps: bool,
    foe: str,
    up_to: int | None,
    weapons_only: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play a fight to its end many times, changing nothing. Ctrl+C stops, and prints what has been played."""
    present, casting = reading(fight).fight, not weapons_only
    result: Forecast | Sweep
    with _interruption() as stop, _live_estimate() as watch:
        if sweeps or foe or up_to is not None:
            runs = simulator.SWEEP_RUNS if runs is None else runs
            result = simulator.sweep(
                present, runs, seed, watch, stop.is_set, jobs=jobs, casting=casting, kind=foe, most=up_to
            )
        else:
            runs = simulator.RUNS if runs is None else runs
            result = simulator.simulate(present, runs, seed, watch, stop.is_set, jobs=jobs, casting=casting)
    if as_json:
        echo_json(result.as_json())
    else:
        echo("\n".join(_chart(result)))
    if stop.is_set():
        raise click.exceptions.Exit(_INTERRUPTED)


@contextmanager
def _interruption() -> Iterator[Event]:
    stop = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _chart(result: Forecast | Sweep) -> list[str]:
    width = shutil.get_terminal_size().columns
    return charts.sweep_lines(result, width) if isinstance(result, Sweep) else charts.forecast_lines(result, width)


@contextmanager
def _live_estimate() -> Iterator[Callable[[Forecast | Sweep], None]]:
    """It draws on a terminal only, and is wiped at the end, so the result is all that a script or a file gets."""
    if not sys.stderr.isatty():
        yield lambda estimate: None
        return
    console = Console(stderr=True)

    def picture(lines: list[str]) -> Text:
        # What has scrolled off the top could not be wiped.
        return Text("\n".join([_HOW_TO_STOP, *lines][: max(console.height - 1, 2)]), no_wrap=True, overflow="crop")

    with Live(picture([]), console=console, transient=True, refresh_per_second=_DRAWINGS_A_SECOND) as live:
        yield lambda estimate: live.update(picture(_chart(estimate)))


@click.command("report")
@fight_argument
@click.option("--output", metavar="FILE", help="Write it to this file, in UTF-8. PowerShell's > can garble accents.")
def report_command(fight: str, output: str | None) -> None:
    """Print a fight as Markdown, for the group's notes."""
    report = markdown(reading(fight))
    if output is None:
        echo(report.removesuffix("\n"))
        return
    path = Path(with_home_folder(output))
    if path.suffix.lower() in (".toml", ".history"):
        raise FileError(f"{inert(output)} is named like one of the tracker's own files. End the name in .md.")
    path.write_text(report, encoding="utf-8")
