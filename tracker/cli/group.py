"""The `tracker` command itself: finding its subcommands, and turning every error into a message."""

import os
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from itertools import chain
from typing import Any

import click

from tracker import __version__
from tracker.errors import TrackerError, nearest
from tracker.text import inert, quoted

# The help lists the subcommands in this order, and then each game's tables.
_NAMES = (
    "play",
    "new",
    "run",
    "show",
    "list",
    "lookup",
    "check",
    "import",
    "odds",
    "simulate",
    "report",
    "watch",
    "completion",
)

_EXAMPLES = """\b
Examples:
  tracker                          open the last fight, or the welcome
  tracker new bridge --from dusk   carry the party into a new fight
  echo "add 4 ghoul" | tracker run bridge
  tracker crit complex 9           print one row of a table
  tracker lookup poison

TRACKER_HOME names the folder that holds saves/ and library/.
"""


def _commands_beside(name: str) -> Iterable[click.Command]:
    """Load only the file that holds this subcommand, so that a lookup waits for neither the rules nor the screen."""
    match name:
        case "play" | "watch":
            from tracker.cli import screens

            return [screens.play_command, screens.watch_command]
        case "new" | "show" | "list":
            from tracker.cli import fights

            return [fights.new_command, fights.show_command, fights.list_command]
        case "run":
            from tracker.cli import scripts

            return [scripts.run_command]
        case "check" | "import":
            from tracker.cli import imports

            return [imports.check_command, imports.import_command]
        case "odds" | "simulate" | "report":
            from tracker.cli import forecasts

            return [forecasts.odds_command, forecasts.simulate_command, forecasts.report_command]
        case "completion":
            from tracker.cli import completion

            return [completion.completion_command]
        case _:
            from tracker.cli import lookups

            return chain([lookups.lookup_command], lookups.table_commands())


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        lookups = (command.name for command in _commands_beside("lookup") if command.name)
        return list(dict.fromkeys([*_NAMES, *lookups]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((command for command in _commands_beside(cmd_name) if command.name == cmd_name), None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and not args[0].startswith("-") and self.get_command(ctx, args[0]) is None:
            advice = nearest(args[0], self.list_commands(ctx)) or " To open a fight: tracker play FIGHT."
            ctx.fail(f"There is no command {quoted(args[0])}.{advice}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except TrackerError as error:
            raise click.ClickException(inert(str(error), keep_lines=True)) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(inert(f"{where}{error.strerror or error}.")) from None
        except Exception as fault:
            from tracker.play.faults import report_fault

            raise click.ClickException(report_fault(fault)) from None


@click.group(
    cls=_Subcommands,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="tracker")
@click.pass_context
def tracker(context: click.Context) -> None:
    """A combat tracker for the game master. With no command, it opens the last fight full screen."""
    if context.invoked_subcommand is None:
        from tracker.cli.screens import open_screen

        open_screen(None)


def run() -> None:
    # A pipe on Windows, or the C locale, would otherwise fail on the first arrow or accented name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            piped = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if piped else None, errors="replace")
    # On Windows, click would expand `?`, `~` and `%OS%` in every argument, a fight's name included.
    tracker(prog_name="tracker", windows_expand_args=False)
