"""Where things are kept."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path

from tracker.errors import FileError
from tracker.text import clean_name, folded, inert, quoted

_PACKAGE = Path(__file__).resolve().parents[2]
_CHECKOUT = _PACKAGE.parent
_UNSAFE = re.compile(r'[\\/:*?"<>|%]|^\.|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_STEM = 200  # bytes; file systems allow 255, and the companions need room


def _in_checkout() -> bool:
    return (_CHECKOUT / "pyproject.toml").is_file() and not (_PACKAGE / "content").is_dir()


def shipped_content() -> Path:
    return (_CHECKOUT if _in_checkout() else _PACKAGE) / "content"


def home() -> Path:
    if chosen := os.environ.get("TRACKER_HOME"):
        return Path(chosen).expanduser()
    if _in_checkout():
        return _CHECKOUT
    return user_data_path("combat-tracker", appauthor=False)


def saves() -> Path:
    return home() / "saves"


def library() -> Path:
    return home() / "library"


def file_stem(name: str) -> str:
    """The name with all that a file system would act on spelled as %XX, so that it stays in its folder."""
    stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", clean_name(name))
    if _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    if len(stem.encode()) > _LONGEST_STEM:
        raise FileError(f"{quoted(name)} is too long for a file's name.")
    return stem


def fight_name(path: Path) -> str:
    return inert(unquote(path.stem))


def saved_fights(folder: Path | None = None) -> list[Path]:
    """The most recently played first."""

    def played(path: Path) -> float:
        try:
            return max(each.stat().st_mtime for each in (path, history_of(path)) if each.exists())
        except (OSError, ValueError):
            return 0

    paths = (path for path in (folder or saves()).glob("*.toml") if not path.name.startswith("."))
    return sorted(paths, key=played, reverse=True)


def fight_path(fight: str) -> Path:
    """A name, in any letter case, is a file in the saves folder. Only a `.toml` path leads anywhere else."""
    if "\0" in fight or not fight.lower().endswith(".toml"):
        return named_path(fight)
    path = Path(os.path.expanduser(fight))  # noqa: PTH111 (Path.expanduser raises on an unknown ~user)
    in_saves = saves() / fight
    return in_saves if path.name == fight and not exists(path) and exists(in_saves) else path.absolute()


def named_path(name: str) -> Path:
    path = saves() / f"{file_stem(name)}.toml"
    if exists(path):
        return path
    return next((each for each in saved_fights() if folded(fight_name(each)) == folded(name)), path)


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise on a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110


def history_of(path: Path) -> Path:
    return path.with_suffix(".history")


def unused_path(path: Path) -> Path:
    """The path itself, or else the first of `NAME 2`, `NAME 3`… that is free."""
    number, free = 1, path
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem} {number}")
    return free
