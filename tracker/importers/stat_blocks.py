"""The importer of stat blocks in plain text or Markdown. A game that can read them has `stat_blocks` in its `Game`."""

from collections.abc import Iterator

from tracker.errors import FileError
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.storage.library.entries import LibraryEntry, SourceFile, sheet_entry


def game_of_stat_blocks(text: str) -> str | None:
    """The game whose stat blocks the text holds, if it holds any."""
    readers = {game: registry.game(game).stat_blocks for game in registry.game_ids()}
    return next((game for game, reader in readers.items() if reader and reader.finds_any(text)), None)


def read_stat_blocks(file: ImportFile) -> Iterator[FoundEntry]:
    game = game_of_stat_blocks(file.text)
    reader = registry.game(game).stat_blocks if game else None
    if game is None or reader is None:
        raise FileError("it holds no stat block that we know. One has a name, AC, HD, attacks and a row of scores.")
    source = SourceFile(file.path)
    sheets = []
    for block in reader.read(file.text, file.scene_of(game).content):
        place = f"line {block.line}"
        if block.problem:
            file.findings.skip(f"{place}, {block.name}: {block.problem}")
            continue
        for kind, rows in block.definitions.items():
            for id, row in rows.items():
                yield FoundEntry(game, LibraryEntry(kind, id, row, source), place)
        sheets.append(FoundEntry(game, sheet_entry(game, dict(block.sheet), source), place, block.remarks))
    yield from sheets
