"""Copies of fights that could not be saved as the app closed. They wait in the temporary folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import gettempdir, mkdtemp

from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.reading import reason
from tracker.storage.saves.store import Store


def _prefix() -> str:
    """A copy is offered only to a tracker that keeps its saves in the same place."""
    return f"combat-tracker-{fingerprint(os.fsencode(places.home().absolute()))[:8]}-"


def make_rescue(store: Store) -> Path:
    """It raises OSError."""
    path = Path(mkdtemp(prefix=_prefix())) / store.path.name
    store.copy_to(path)
    return path


def waiting_rescues() -> list[Path]:
    with suppress(OSError):
        folders = filter(_is_ours, Path(gettempdir()).glob(f"{_prefix()}*"))
        return [path for folder in folders for path in places.saved_fights(folder)]
    return []


def _is_ours(folder: Path) -> bool:
    """On Windows each user has a temporary folder. Elsewhere they share one."""
    return sys.platform == "win32" or folder.lstat().st_uid == os.getuid()


def take_rescue(path: Path, folder: Path) -> Path:
    """Move the copy into that folder, as a fight of its own."""
    target = places.unused_fight_path(folder / f"{path.stem} (rescued).toml")
    try:
        Store.open(path, writable=False, prefer="history").copy_to(target, same_fight=False)
    except OSError as error:
        raise FileError(f"It still cannot be saved: {reason(error)}. The copy stays in {path.parent}.") from None
    rmtree(path.parent, ignore_errors=True)
    return target
