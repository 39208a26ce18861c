"""The saved fights as a collection: the last one played, renaming, copying, deleting and bringing back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from shutil import move

from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.disk.places import exists
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.saves.lock import FightLock
from tracker.storage.saves.store import Store


def trash() -> Path:
    return places.saves() / "trash"


def last_fight() -> Path | None:
    with suppress(OSError, ValueError):
        noted = places.saves() / (places.saves() / ".last").read_text(encoding="utf-8")
        if noted.is_file():
            return noted
    return next(iter(places.saved_fights()), None)


def note_last_fight(path: Path) -> None:
    with suppress(OSError, ValueError):
        noted = path.name if path.parent == places.saves() else str(path)
        (places.saves() / ".last").write_text(noted, encoding="utf-8")


def vacant_path(fight: str) -> Path:
    path = places.fight_path(fight)
    if exists(path):
        raise FileError(f"There is already a fight called {places.fight_name(path)}.")
    return path


def copy(path: Path, name: str) -> Path:
    target = vacant_path(name)
    with _reported("copied"):
        Store.open(path, writable=False).copy_to(target, same_fight=False)
    return target


def rename(path: Path, name: str) -> Path:
    respelled = places.fight_path(name) == path
    return _move(path, path.with_stem(places.file_stem(name)) if respelled else vacant_path(name), "renamed")


def delete(path: Path) -> Path:
    return _move(path, places.unused_path(trash() / path.name), "deleted")


def restore(path: Path) -> Path:
    return _move(path, places.unused_path(places.saves() / path.name), "brought back")


def _move(path: Path, target: Path, done: str) -> Path:
    """The history is copied before the file moves, so that at every moment the file has it beside it."""
    history, new_history = places.history_of(path), places.history_of(target)
    if not exists(path):
        raise FileError(f"There is no fight called {places.fight_name(path)} any more.")
    with _reported(done), closing(FightLock(path)) as lock:
        lock.acquire()
        target.parent.mkdir(parents=True, exist_ok=True)
        same_history = exists(new_history) and exists(history) and history.samefile(new_history)
        if exists(history) and not same_history:
            replace_file(new_history, history.read_bytes())
        move(path, target)
        if same_history:
            history.rename(new_history)
        else:
            history.unlink(missing_ok=True)
            lock.discard()
    return target


@contextmanager
def _reported(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"The fight could not be {done}: {reason(error)}.") from None
