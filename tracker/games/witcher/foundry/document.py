"""One document from Foundry, given to the reader of its type."""

from tracker.games.witcher.foundry.actor.sheet import read_actor
from tracker.games.witcher.foundry.magic.caster import read_magic
from tracker.games.witcher.foundry.magic.spell import is_magic, read_spell
from tracker.games.witcher.foundry.node import Node
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedDocument, Remark, is_item


def read_document(document: Data, content: Content) -> ImportedDocument:
    node = Node(document)
    if is_item(document):
        return ImportedDocument(rows=(read_spell(node, content),) if is_magic(node) else ())
    sheet, remarks = read_actor(document, content)
    magic = read_magic(node, sheet, content)
    return ImportedDocument(sheet | magic.fields, magic.rows, (*map(Remark, remarks), *magic.remarks))
