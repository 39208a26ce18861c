"""From one whole Foundry document to entries for the library. A game that can read one has a `read_document`."""

from collections.abc import Iterator

from tracker.errors import Refusal
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.model.types import Data
from tracker.rules.imported import ImportedDocument, ImportedRow, Remark
from tracker.storage.library.entries import LibraryEntry, SourceFile, sheet_entry


def entries_of(document: Data, place: str, file: ImportFile) -> list[FoundEntry]:
    """The rows come first, since the sheet names them. A document that no game can read is refused."""
    game, imported = _read_document(document, file)
    source = SourceFile(file.path)
    entries = [entry for row in imported.rows for entry in _row_entries(game, row, source, place)]
    if imported.sheet is None:
        for remark in imported.remarks:
            file.findings.note(remark.text)
        return entries
    return [*entries, FoundEntry(game, sheet_entry(game, imported.sheet, source), place, _texts(imported.remarks))]


def _read_document(document: Data, file: ImportFile) -> tuple[str, ImportedDocument]:
    """The first game that accepts the document has it. If none does, the last refusal is given."""
    last_refusal = Refusal("no game of ours reads Foundry's documents.")
    for game in registry.game_ids():
        read_document = registry.game(game).read_document
        if read_document is None:
            continue
        try:
            return game, read_document(document, file.scene_of(game).content)
        except Refusal as refusal:
            last_refusal = refusal
    raise last_refusal


def _row_entries(game: str, row: ImportedRow, source: SourceFile, place: str) -> Iterator[FoundEntry]:
    for part in row.parts:
        yield from _row_entries(game, part, source, place)
    yield FoundEntry(game, LibraryEntry(row.kind, row.id, row.data, source), place, _texts(row.remarks))


def _texts(remarks: tuple[Remark, ...]) -> tuple[str, ...]:
    return tuple(remark.text for remark in remarks)
