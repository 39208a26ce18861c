"""Bringing sheets and definitions into the library from a GM's files. Nothing is written until a plan is applied."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.errors import FileError
from tracker.games import registry
from tracker.importers.files import gathered
from tracker.importers.plan import ImportPlan
from tracker.importers.survey import surveyed
from tracker.storage.disk import places
from tracker.storage.library.library import library_files
from tracker.text import inert

__all__ = ["ImportPlan", "check_files", "read_imports"]

_MOST_REASONS = 20


def read_imports(
    paths: Sequence[Path],
    game: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    encoding: str | None = None,
) -> ImportPlan:
    """`game` is that of a file which does not show its own. Refuses files that hold nothing usable at all."""
    plan = surveyed(
        gathered(paths), registry.known_game(game or registry.DEFAULT_GAME), progress, checking=False, encoding=encoding
    )
    if not plan.arrivals:
        reasons = plan.reasons()
        more = [f"…and {len(reasons) - _MOST_REASONS} more."] * (len(reasons) > _MOST_REASONS)
        raise FileError("\n".join(["There is nothing to import.", *reasons[:_MOST_REASONS], *more]))
    return plan


def check_files(
    paths: Sequence[Path],
    game: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    encoding: str | None = None,
) -> ImportPlan:
    """The same reading, of saved fights too, and of the whole library when there are no paths."""
    paths = [_or_fight(path) for path in paths] or sorted(library_files())
    if not paths:
        raise FileError(f"There is nothing in {inert(str(places.library()))} yet. Name a file to check.")
    return surveyed(
        gathered(paths), registry.known_game(game or registry.DEFAULT_GAME), progress, checking=True, encoding=encoding
    )


def _or_fight(path: Path) -> Path:
    if path.exists() or path.suffix or len(path.parts) > 1:
        return path
    fight = places.named_path(path.name)
    return fight if fight.exists() else path
