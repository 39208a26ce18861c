"""Bringing sheets and definitions into the library from a GM's files. Nothing is written until a plan is applied.

To read a new kind of file, see `formats.py`.
"""

from collections.abc import Sequence
from pathlib import Path

from tracker.errors import FileError
from tracker.games import registry
from tracker.importers.files import list_files
from tracker.importers.import_file import ReadOptions
from tracker.importers.plan import ImportPlan
from tracker.importers.progress import Progress
from tracker.importers.stat_blocks import game_of_stat_blocks
from tracker.importers.survey import survey_files
from tracker.storage.disk import places
from tracker.storage.library.files import library_files
from tracker.text import inert

__all__ = ["ImportPlan", "check_files", "game_of_stat_blocks", "read_imports", "read_pasted"]

_MOST_REASONS = 12
# The report gives this where it would name a file.
_PASTED = Path("What you pasted")


def read_imports(
    paths: Sequence[Path],
    game: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
    replace_shipped: bool = False,
) -> ImportPlan:
    """Plan an import, or refuse if the files hold nothing usable. `game` is for files that do not show their own."""
    options = ReadOptions(registry.known_game(game or registry.DEFAULT_GAME), encoding, accepts_fights=False)
    return _with_something_to_import(survey_files(list_files(paths), options, progress, replace_shipped))


def read_pasted(text: str, game: str) -> ImportPlan:
    """Plan an import of the stat blocks in a text."""
    options = ReadOptions(game, encoding=None, accepts_fights=False, pasted=text)
    return _with_something_to_import(survey_files([_PASTED], options, progress=None))


def _with_something_to_import(plan: ImportPlan) -> ImportPlan:
    if not plan.arrivals and not plan.keeps_shipped:
        reasons = plan.reasons()
        lines = ["There is nothing to import.", *reasons[:_MOST_REASONS]]
        if len(reasons) > _MOST_REASONS:
            lines.append(f"…and {len(reasons) - _MOST_REASONS} more.")
        raise FileError("\n".join(lines))
    return plan


def check_files(
    paths: Sequence[Path],
    game: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
    replace_shipped: bool = False,
) -> ImportPlan:
    """Read the files as an import would, and saved fights too. With no paths, read the whole library."""
    paths = [_file_or_fight(path) for path in paths] or sorted(library_files())
    if not paths:
        raise FileError(f"There is nothing in {inert(str(places.library()))} yet. Name a file to check.")
    options = ReadOptions(registry.known_game(game or registry.DEFAULT_GAME), encoding, accepts_fights=True)
    return survey_files(list_files(paths), options, progress, replace_shipped)


def _file_or_fight(path: Path) -> Path:
    """A bare name that is no file may be the name of a saved fight."""
    if path.exists() or path.suffix or len(path.parts) > 1:
        return path
    fight = places.named_path(path.name)
    return fight if fight.exists() else path
