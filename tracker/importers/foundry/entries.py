"""From one whole Foundry document to entries for the library. A game that can read one has a `read_document`."""

from collections.abc import Iterable

from tracker.errors import Refusal
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.model.types import Data
from tracker.rules.imported import FOLDERS, Fate, ImportedDocument, ImportedRow, Remark
from tracker.storage.library.content_file import definition_entry
from tracker.storage.library.entries import SourceFile, sheet_entry


def entries_of(document: Data, place: str, file: ImportFile) -> list[FoundEntry]:
    """An actor's sheet, with its rows as parts, or a loose item's rows. A document that no game reads is refused."""
    game, imported = _read_document(document, file)
    source = SourceFile(file.path, is_from_foundry=True)
    rows, losses = _rows(game, imported.rows, source, place)
    remarks = (*imported.remarks, *losses)
    folder = next(reversed(document.get(FOLDERS, [])), "")
    if imported.sheet is None:
        file.findings.remarks += remarks
        return [row._replace(folder=folder) for row in rows]
    sheet = sheet_entry(game, imported.sheet, source)
    return [FoundEntry(game, sheet, place, remarks=remarks, parts=rows, folder=folder)]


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


def _rows(
    game: str, rows: Iterable[ImportedRow], source: SourceFile, place: str
) -> tuple[tuple[FoundEntry, ...], list[Remark]]:
    """The rows as the library would read them back, and a remark on each that it could not."""
    found = []
    losses = []
    for row in rows:
        parts, lost_parts = _rows(game, row.parts, source, place)
        losses += lost_parts
        try:
            entry = definition_entry(game, row.kind, row.id, row.data, source)
            found.append(FoundEntry(game, entry, place, remarks=row.remarks, parts=parts))
        except Refusal as refusal:
            losses.append(Remark(str(refusal), row.kind, Fate.LOST))
    return tuple(found), losses
