"""Which importer reads which kind of file.

An importer is a function from an `ImportFile` to the entries found in it. To add one, write it in a module of its
own, give it a branch in `importer_for`, and add its suffix to `SUFFIXES`.

It may give definitions as well as sheets. Those of a TOML file serve the whole import. Any others serve the entries
that come after them, so an importer gives its definitions first.

Foundry's files have no importer, since one document may lie in several of them. See `foundry/documents.py`.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

from tracker.errors import FileError
from tracker.importers.findings import FoundEntry
from tracker.importers.foundry.archives import ZIP_SIGNATURE
from tracker.importers.foundry.members import SPREADSHEET_SUFFIXES
from tracker.importers.foundry.sources import is_container
from tracker.importers.import_file import ImportFile
from tracker.importers.spreadsheets.reader import read_delimited_text, read_workbook
from tracker.importers.stat_blocks import game_of_stat_blocks, read_stat_blocks
from tracker.importers.toml_files import read_history, read_toml
from tracker.text import listed

Importer = Callable[[ImportFile], Iterable[FoundEntry]]

# A folder is searched for files with these suffixes. The unread ones are found so that the GM is told what to do.
SUFFIXES = (".json", *SPREADSHEET_SUFFIXES, ".toml", ".db")
# These are taken from a folder only if it has none of the others. Its zips are mostly copies, and its texts about it.
LAST_RESORT_SUFFIXES = (".zip", ".txt", ".md")
UNREAD_SUFFIXES = (".xls", ".ods", ".numbers")

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # A workbook with a password begins so too.


def importer_for(file: ImportFile) -> Importer:
    """What a file holds counts for more than its suffix, which is easily wrong."""
    suffix = file.path.suffix.lower()
    if file.options.pasted is not None:
        return read_stat_blocks
    if is_toml(file.path):
        return read_toml
    if suffix == ".history":
        return read_history
    if file.path.is_dir():
        raise FileError(f"the folder has no {listed(SUFFIXES + LAST_RESORT_SUFFIXES)} file.")
    if file.data.startswith(_OLD_OFFICE_SIGNATURE) or suffix in (".ods", ".numbers"):
        raise FileError("save it as .xlsx or .csv, without a password; we read no other workbook.")
    if file.data.startswith(ZIP_SIGNATURE):
        return read_workbook
    if not file.text.strip():
        raise FileError("the file is empty.")
    if suffix == ".md" or (suffix not in SUFFIXES and game_of_stat_blocks(file.text)):
        return read_stat_blocks
    return read_delimited_text


def holds_foundry_data(file: ImportFile) -> bool:
    if file.options.pasted is not None or is_toml(file.path) or file.path.suffix.lower() == ".history":
        return False
    if is_container(file.path):
        return True
    try:
        if file.data.startswith((ZIP_SIGNATURE, _OLD_OFFICE_SIGNATURE)) or not file.text.strip():
            return False
    except FileError:
        return False  # Asking for its importer gives the error again.
    return file.path.suffix.lower() == ".json" or _begins_like_json(file.text)


def is_toml(path: Path) -> bool:
    """Notepad may add `.txt` to the name."""
    return path.name.lower().removesuffix(".txt").endswith(".toml")


def _begins_like_json(text: str) -> bool:
    start = "".join(text[:200].split())
    return start.startswith(('{"', "[{"))
