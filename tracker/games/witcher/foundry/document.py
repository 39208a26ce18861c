"""One document from Foundry, given to the reader of its type."""

from collections.abc import Callable

from tracker.errors import Refusal
from tracker.games.witcher.foundry.actor.sheet import read_actor
from tracker.games.witcher.foundry.gear.loose import read_loose_alchemy, read_loose_armor, read_loose_weapon
from tracker.games.witcher.foundry.magic.spell import is_magic, read_spell
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.people import read_profession, read_race
from tracker.games.witcher.foundry.reading import remarks_on_bad_numbers
from tracker.games.witcher.foundry.systems import require_our_item
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedDocument, is_item
from tracker.text import slug

# An item of any other type, such as a diagram or a component, has no part in a fight.
_ITEM_READERS: dict[str, Callable[[Node, Content], ImportedDocument]] = {
    "weapon": read_loose_weapon,
    "armor": read_loose_armor,
    "alchemical": read_loose_alchemy,
    "profession": lambda item, content: ImportedDocument(rows=read_profession(item, content).rows),
    "race": lambda item, content: ImportedDocument(rows=(read_race(item, content),)),
}


def read_document(document: Data, content: Content) -> ImportedDocument:
    node = Node(document)
    return _read_item(node, content) if is_item(document) else read_actor(node, content)


def _read_item(item: Node, content: Content) -> ImportedDocument:
    require_our_item(item)
    if is_magic(item):
        return ImportedDocument(rows=(read_spell(item, content),))
    item_type = item["type"].text.lower()
    if item_type not in _ITEM_READERS:
        return ImportedDocument()
    if not slug(item.name):
        raise Refusal(f"an item of type {item_type} has no name.")
    read = _ITEM_READERS[item_type](item, content)
    if not read.rows:
        return read
    *others, own = read.rows
    return read._replace(rows=(*others, own._replace(remarks=(*own.remarks, *remarks_on_bad_numbers(item)))))
