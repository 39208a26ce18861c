"""Where the shipped content, the saves and the library are kept, and what their files are called."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from tracker.errors import FileError
from tracker.matching import choose
from tracker.text import clean_name, folded, inert, quoted

_PACKAGE = Path(__file__).resolve().parents[2]
_CHECKOUT = _PACKAGE.parent
_UNSAFE_IN_FILE_NAME = re.compile(r'[\\/:*?"<>|%]|^\.|[. ]$')
_NUMBER = re.compile(r"\d+")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
# File systems allow 255 bytes, and the names of a fight's history, lock and backups are longer than its own.
_LONGEST_STEM = 200


def _in_checkout() -> bool:
    """Whether we run from the source tree. An installed package has its content inside it."""
    return (_CHECKOUT / "pyproject.toml").is_file() and not (_PACKAGE / "content").is_dir()


@cache
def shipped_content() -> Path:
    return (_CHECKOUT if _in_checkout() else _PACKAGE) / "content"


def home() -> Path:
    """The folder that holds `saves/` and `library/`."""
    chosen = os.environ.get("TRACKER_HOME")
    if chosen:
        try:
            return Path(chosen).expanduser()
        except RuntimeError:
            raise FileError(f"TRACKER_HOME is {quoted(chosen)}, but that user has no home folder here.") from None
    if _in_checkout():
        return _CHECKOUT
    # Only an installed tracker needs this library, which takes a twentieth of a lookup's time to load.
    from platformdirs import user_data_path

    return user_data_path("combat-tracker", appauthor=False)


def saves() -> Path:
    return home() / "saves"


def library() -> Path:
    return home() / "library"


def file_stem(name: str) -> str:
    """Whatever a file system would act on is spelled %XX, so the file stays in its folder."""
    stem = _UNSAFE_IN_FILE_NAME.sub(lambda found: _escape(found[0]), clean_name(_as_text(name)))
    if _WINDOWS_DEVICE.fullmatch(stem):
        stem = _escape(stem[0]) + stem[1:]
    if len(stem.encode()) > _LONGEST_STEM:
        raise FileError(f"{quoted(name)} is too long for a file's name.")
    return _as_file_name(stem)


def _as_file_name(text: str) -> str:
    """Under a locale that cannot spell the name, such as plain ASCII, the file is named in UTF-8 all the same."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode())
    return text


def _as_text(name: str) -> str:
    """Python keeps the bytes of a name that the locale cannot read. They are read here as UTF-8."""
    try:
        return name.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return name


def _escape(character: str) -> str:
    return f"%{ord(character):02X}"


def fight_name(path: Path) -> str:
    return inert(unquote(_as_text(path.stem)))


def saved_fights(folder: Path | None = None) -> list[Path]:
    """The fights in the folder, the most recently played first."""
    folder = folder or saves()
    # A fight whose TOML file has gone, or has not arrived yet, can be had from its history.
    found = {*folder.glob("*.toml"), *(history.with_suffix(".toml") for history in folder.glob("*.history"))}
    paths = sorted(path for path in found if not path.name.startswith("."))
    return sorted(paths, key=_time_last_played, reverse=True)


def _time_last_played(path: Path) -> float:
    try:
        return max(file.stat().st_mtime for file in (path, history_of(path)) if file.exists())
    except (OSError, ValueError):
        return 0


def fight_path(fight: str) -> Path:
    """A name, in any letter case, is a file in the saves folder. Only a `.toml` path leads anywhere else."""
    if "\0" in fight or not fight.lower().endswith(".toml"):
        return named_path(fight)
    path = Path(os.path.expanduser(fight))  # noqa: PTH111 (Path.expanduser raises on an unknown ~user)
    in_saves = saves() / fight
    is_bare_file_name = path.name == fight
    if is_bare_file_name and not fight_exists(path) and fight_exists(in_saves):
        return in_saves
    return path.absolute()


def named_path(name: str) -> Path:
    """The file of the saved fight with that name, however it is spelled, or else where a new one would go."""
    path = saves() / f"{file_stem(name)}.toml"
    if exists(path):
        return _as_spelled_on_disk(path)
    return next((each for each in _with_the_numbers_of(name) if folded(fight_name(each)) == folded(name)), path)


def _with_the_numbers_of(name: str) -> list[Path]:
    """Gaps in a name do not count, except between digits: `session 1-2` is not `session 12`."""
    return [each for each in saved_fights() if _NUMBER.findall(fight_name(each)) == _NUMBER.findall(name)]


def fight_exists(path: Path) -> bool:
    return exists(path) or exists(history_of(path))


def path_to_read(fight: str) -> Path:
    """As `fight_path`, but accents may be left out. In writing they count, since Zoe may be a new fight."""
    path = fight_path(fight)
    if fight_exists(path):
        return path
    namesakes = choose(fight, _with_the_numbers_of(fight), lambda each: [fight_name(each)], whole_names_only=True)
    return namesakes[0] if len(namesakes) == 1 else path


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise on a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110


def _as_spelled_on_disk(path: Path) -> Path:
    """Windows and macOS find `dusk.toml` when asked for `DUSK.toml`, but the fight must keep its own capitals."""
    spellings = [each for each in path.parent.glob("*.toml") if each.name.casefold() == path.name.casefold()]
    return spellings[0] if len(spellings) == 1 else path


def history_of(path: Path) -> Path:
    return path.with_suffix(".history")


def unused_path(path: Path, is_taken: Callable[[Path], bool] = Path.exists) -> Path:
    """The path itself, or else the first of `NAME 2`, `NAME 3`… that is free."""
    number, free = 1, path
    while is_taken(free):
        number += 1
        free = path.with_stem(f"{path.stem} {number}")
    return free


def unused_fight_path(path: Path) -> Path:
    return unused_path(path, fight_exists)
