"""The saved fights as a collection: the last one played, renaming, copying, deleting and bringing back."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.places import exists
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import move_file, replace_file
from tracker.storage.saves.lock import FightLock
from tracker.storage.saves.store import Store


def trash() -> Path:
    return places.saves() / "trash"


def _last_fight_note() -> Path:
    return places.saves() / ".last"


def last_fight() -> Path | None:
    """The fight that was opened last or, if that one is gone, the one that was played last."""
    with suppress(OSError, ValueError):
        noted = places.saves() / _last_fight_note().read_text(encoding="utf-8")
        if noted.suffix == ".toml" and places.fight_exists(noted):
            return noted
    return next(iter(places.saved_fights()), None)


def note_last_fight(path: Path) -> None:
    with suppress(OSError, ValueError):
        noted = path.name if path.parent == places.saves() else str(path)
        _last_fight_note().write_text(noted, encoding="utf-8")


def vacant_path(fight: str) -> Path:
    """The path for a new fight of that name. A name that is taken is refused."""
    path = places.fight_path(fight)
    if places.fight_exists(path):
        raise FileError(f"There is already a fight called {places.fight_name(path)}.")
    return path


def copy(path: Path, name: str) -> Path:
    target = vacant_path(name)
    with _explaining_failure("copied"):
        Store.open(path, writable=False).copy_to(target, same_fight=False)
    return target


def rename(path: Path, name: str) -> Path:
    only_respells = _is_same_name(places.fight_path(name), path)
    target = path.with_stem(places.file_stem(name)) if only_respells else vacant_path(name)
    return _move(path, target, "renamed")


def _is_same_name(one: Path, other: Path) -> bool:
    """On macOS, `Dusk.toml` and `dusk.toml` are unequal paths to one file."""
    if one == other:
        return True
    return one.name.casefold() == other.name.casefold() and exists(one) and one.samefile(other)


def delete(path: Path) -> Path:
    return _move(path, places.unused_fight_path(trash() / path.name), "deleted")


def restore(path: Path) -> Path:
    return _move(path, places.unused_fight_path(places.saves() / path.name), "brought back")


def _move(path: Path, target: Path, action: str) -> Path:
    """The history is copied before the file moves, so that at every moment the file has it beside it."""
    history, new_history = places.history_of(path), places.history_of(target)
    if not places.fight_exists(path):
        raise FileError(f"There is no fight called {places.fight_name(path)} any more.")
    with _explaining_failure(action), closing(FightLock(path)) as lock, ExitStack() as on_failure:
        lock.acquire()
        target.parent.mkdir(parents=True, exist_ok=True)
        # Where the file system ignores case, a respelled name leads to the same file.
        same_history = exists(new_history) and exists(history) and history.samefile(new_history)
        if exists(history) and not same_history:
            replace_file(new_history, when_free(history.read_bytes))
            on_failure.callback(new_history.unlink)
        if exists(path):
            move_file(path, target)
            on_failure.callback(move_file, target, path)
        if same_history:
            move_file(history, new_history)
        else:
            when_free(lambda: history.unlink(missing_ok=True))
            lock.discard()
        on_failure.pop_all()
    return target


@contextmanager
def _explaining_failure(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"The fight could not be {action}: {reason(error)}.") from None
