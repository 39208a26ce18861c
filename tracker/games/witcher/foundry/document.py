"""One document from Foundry, given to the reader of its type."""

from tracker.games.witcher.foundry.actor.sheet import read_actor
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedDocument, Remark, is_item


def read_document(document: Data, content: Content) -> ImportedDocument:
    if is_item(document):
        return ImportedDocument()
    sheet, remarks = read_actor(document, content)
    return ImportedDocument(sheet, remarks=tuple(Remark(text) for text in remarks))
