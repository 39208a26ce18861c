"""The subcommands `check` and `import`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from tracker.cli.encoding import encoding_option
from tracker.cli.output import echo
from tracker.games import registry
from tracker.importers import check_files, read_imports
from tracker.text import inert, listed

_CHECK_EXAMPLES = """\b
Examples:
  tracker check party.csv
  tracker check saves/dusk.toml
  tracker check                    the library
"""
_IMPORT_EXAMPLES = """\b
Examples:
  tracker import party.xlsx
  tracker import exports/          all that is in a folder
  tracker import modules/bestiary  a module of Foundry's
  tracker import --ruleset argosa goblins.csv
  tracker import adventure.md      every stat block in it
"""

_game_option = click.option(
    "--ruleset",
    type=click.Choice(registry.game_ids(), case_sensitive=False),
    help=f"The game of a file that does not show its own (default: {registry.DEFAULT_GAME}).",
)
_details_option = click.option("--details", is_flag=True, help="List everything, however long that is.")
_shipped_option = click.option(
    "--replace-shipped", is_flag=True, help="Take Foundry's spells and items even where the tracker has the same ones."
)


@click.command("check", epilog=_CHECK_EXAMPLES)
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@_game_option
@encoding_option
@_details_option
@_shipped_option
def check_command(
    files: tuple[Path, ...], ruleset: str | None, encoding: str | None, details: bool, replace_shipped: bool
) -> None:
    """Say what is in a file and what is wrong with it.

    It takes all that import does, and saved fights, and changes nothing. With no file it checks the library.
    It exits 1 if something that bears on a fight would be lost. What is kept as a note is not lost.
    """
    with _progress_bar("Reading") as progress:
        plan = check_files(files, ruleset, progress, encoding, replace_shipped)
    _echo_lines(plan.lines() if details else plan.overview())
    if not plan.is_whole:
        raise click.exceptions.Exit(1)


@click.command("import", epilog=_IMPORT_EXAMPLES)
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@_game_option
@encoding_option
@_details_option
@_shipped_option
@click.option("--replace", is_flag=True, help="Write over library entries that you have edited, without asking.")
def import_command(
    files: tuple[Path, ...],
    ruleset: str | None,
    encoding: str | None,
    details: bool,
    replace_shipped: bool,
    replace: bool,
) -> None:
    """Add characters, monsters, spells and items to the library.

    It takes Foundry's modules, worlds, packs, zips and exports (.json), spreadsheets (.csv, .tsv, .xlsx), Argosa's
    stat blocks (.txt, .md), library files (.toml) and folders of them.
    """
    with _progress_bar("Reading") as progress:
        plan = read_imports(files, ruleset, progress, encoding, replace_shipped)
    _echo_lines(plan.lines() if details else plan.overview())
    replaced = plan.conflicts if replace else _ask_which_to_replace(plan.conflicts)
    with _progress_bar("Writing") as progress:
        done = plan.apply(replaced, progress)
    _echo_lines(done)
    kept = [name for name in plan.conflicts if name not in replaced]
    if kept:
        echo(inert(f"To write over {listed(kept, 'and', most=3)}, import again with --replace."))


def _echo_lines(lines: list[str]) -> None:
    for line in lines:
        echo(inert(line))


def _ask_which_to_replace(names: list[str]) -> list[str]:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return []
    chosen: list[str] = []
    for index, name in enumerate(names):
        remaining = names[index:]
        options = ["y", "n", "all", "none"] if len(remaining) > 1 else ["y", "n"]
        question = f"{inert(name)} has been edited in the library, or is your own. Replace it?"
        answer = click.prompt(question, "n", type=click.Choice(options, case_sensitive=False))
        if answer == "all":
            return chosen + remaining
        if answer == "none":
            break
        if answer == "y":
            chosen.append(name)
    return chosen


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Give a function that moves the bar, or None where there is no terminal to draw it on."""
    if not sys.stderr.isatty():
        yield None
        return
    with Progress(label, BarColumn(), TaskProgressColumn(), console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
