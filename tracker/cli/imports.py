"""The subcommands `check` and `import`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from tracker.cli.encoding import encoding_option
from tracker.cli.output import echo
from tracker.games import registry
from tracker.importers import check_files, read_imports
from tracker.text import inert, listed

# So few files or sheets are done before a progress bar could be read.
_FEW = 10
_CHECK_EXAMPLES = """\b
Examples:
  tracker check party.csv
  tracker check saves/dusk.toml
  tracker check                    the library
"""
_IMPORT_EXAMPLES = """\b
Examples:
  tracker import party.xlsx
  tracker import exports/          every actor in a folder
  tracker import --ruleset argosa goblins.csv
  tracker import adventure.md      every stat block in it
"""

_game_option = click.option(
    "--ruleset",
    type=click.Choice(registry.game_ids(), case_sensitive=False),
    help=f"The game of a file that does not show its own (default: {registry.DEFAULT_GAME}).",
)


@click.command("check", epilog=_CHECK_EXAMPLES)
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@_game_option
@encoding_option
def check_command(files: tuple[Path, ...], ruleset: str | None, encoding: str | None) -> None:
    """Say what is in a file and what is wrong with it.

    It takes Foundry actors, spreadsheets, stat blocks, library files, saved fights and folders, and changes nothing.
    With no file it checks the library. It exits 1 if a file, a sheet or an entry cannot be used.
    """
    with _progress_bar("Reading") as progress:
        plan = check_files(files, ruleset, progress, encoding)
    _echo_lines(plan.lines())
    if not plan.is_whole:
        raise click.exceptions.Exit(1)


@click.command("import", epilog=_IMPORT_EXAMPLES)
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@_game_option
@encoding_option
@click.option("--replace", is_flag=True, help="Write over library entries that you have edited, without asking.")
def import_command(files: tuple[Path, ...], ruleset: str | None, encoding: str | None, replace: bool) -> None:
    """Add characters and monsters to the library.

    It takes Foundry actors (.json), spreadsheets (.csv, .tsv, .xlsx), Argosa's stat blocks (.txt, .md),
    library files (.toml) and folders of them.
    """
    with _progress_bar("Reading") as progress:
        plan = read_imports(files, ruleset, progress, encoding)
    _echo_lines(plan.lines())
    replaced = plan.conflicts if replace else _ask_which_to_replace(plan.conflicts)
    with _progress_bar("Writing") as progress:
        done = plan.apply(replaced, progress)
    _echo_lines(done)
    kept = [name for name in plan.conflicts if name not in replaced]
    if kept:
        echo(inert(f"To write over {listed(kept, 'and', most=3)}, import again with --replace."))


def _echo_lines(lines: list[str]) -> None:
    echo("\n".join(map(inert, lines)))


def _ask_which_to_replace(names: list[str]) -> list[str]:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return []
    chosen: list[str] = []
    for index, name in enumerate(names):
        remaining = names[index:]
        options = ["y", "n", "all", "none"] if len(remaining) > 1 else ["y", "n"]
        question = f"{inert(name)} has been edited in the library. Replace it?"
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
    bar = Progress(label, BarColumn(), MofNCompleteColumn(), console=Console(stderr=True), transient=True)
    task = bar.add_task(label)

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if total > _FEW:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
