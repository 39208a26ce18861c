"""The importer of TOML: a library file, or a saved fight that is being checked."""

from pathlib import Path

from tracker.errors import FileError
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.model.types import Data
from tracker.storage.disk import places
from tracker.storage.disk.toml import parse_toml
from tracker.storage.library.content_file import read_content_file
from tracker.storage.library.entries import SourceFile
from tracker.storage.library.files import folder_game
from tracker.storage.saves.questions import Fork
from tracker.storage.saves.store import Store
from tracker.text import counted, folded

_KEYS_OF_A_FIGHT = ("revision", "combatants", "round")


def read_toml(file: ImportFile) -> list[FoundEntry]:
    # The file may be empty or hold git's conflict markers, and then only its history shows that it is a fight.
    if places.exists(places.history_of(file.path)):
        _check_fight(file, file.path, file.encoding)
        return []
    table = parse_toml(file.text, str(file.path))
    if any(folded(key) in _KEYS_OF_A_FIGHT for key in table):
        _check_fight(file, file.path, file.encoding)
        return []
    return _read_library_file(file, table)


def read_history(file: ImportFile) -> list[FoundEntry]:
    """A history is checked together with its fight."""
    _check_fight(file, file.path.with_suffix(".toml"), file.options.encoding)
    return []


def _read_library_file(file: ImportFile, table: Data) -> list[FoundEntry]:
    folder = folder_game(file.path)
    content = read_content_file(SourceFile(file.path, file.text), table, folder, file.options.game)
    if folder not in ("", content.game):
        raise FileError(f"it is for {content.game}; move it out of the {folder} folder.")
    for problem in content.problems:
        file.findings.skip(problem)
    if not content.entries and not content.problems:
        raise FileError("it has no entries, such as [sheets.its-name] or [effects.its-name].")
    return [FoundEntry(content.game, entry) for entry in content.entries]


def _check_fight(file: ImportFile, path: Path, encoding: str | None) -> None:
    if not file.options.accepts_fights:
        raise FileError("this is a saved fight. In it, keep saves a sheet to the library; bring copies from it.")
    # The store is given the encoding that was used here, so that a guess is not reported twice.
    try:
        store = Store.open(path, writable=False, encoding=encoding, reads_all=True)
    except Fork as fork:
        raise FileError(f"{fork} tracker play asks which to go on with.") from None
    title = registry.reference(store.fight.ruleset).title
    size = counted(len(store.fight.combatants), "combatant")
    file.findings.note(f"a saved fight that opens · {title} · {size}")
    for notice in store.notices:
        if notice == store.damage:
            file.findings.skip(f"{notice} Opening the fight for play mends it.")
        else:
            file.findings.note(notice)
