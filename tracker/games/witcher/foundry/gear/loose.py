"""Gear that belongs to no actor, as rows for the library."""

from tracker.games.witcher.foundry.gear import alchemy
from tracker.games.witcher.foundry.gear.ammunition import is_ammunition, read_ammunition
from tracker.games.witcher.foundry.gear.armor import is_shield, read_piece, read_shield
from tracker.games.witcher.foundry.gear.bombs import read_bomb, use_as_bomb
from tracker.games.witcher.foundry.gear.weapons import Owner, read_weapon
from tracker.games.witcher.foundry.names import id_for
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.rules.content import Content
from tracker.rules.imported import Fate, ImportedDocument, Remark
from tracker.text import spaced


def read_loose_weapon(item: Node, content: Content) -> ImportedDocument:
    if use := use_as_bomb(item, content):
        return ImportedDocument(rows=(read_bomb(item, use, content),))
    if is_ammunition(item):
        return ImportedDocument(rows=(read_ammunition(item, content),))
    reading = Reading(content)
    weapon = read_weapon(item, Owner(), [], reading)
    return ImportedDocument(rows=(reading.as_row(Weapon, id_for(content, Weapon, item.name), weapon, reading.rows),))


def read_loose_armor(item: Node, content: Content) -> ImportedDocument:
    reading = Reading(content)
    if is_shield(item):
        shield = read_shield(item, reading)
        return ImportedDocument(rows=(reading.as_row(Weapon, id_for(content, Weapon, item.name), shield),))
    piece = read_piece(item, [], reading)
    if not piece:
        reading.tell(f"{item.name} has no SP where it is worn")
        piece = {"name": item.name, "covers": ["body"], "sp": 0, "layer": "light"}
    return ImportedDocument(rows=(reading.as_row(Armor, id_for(content, Armor, item.name), piece),))


def read_loose_alchemy(item: Node, content: Content) -> ImportedDocument:
    if creature := alchemy.oil_class(item, content):
        remark = Remark(f"{item.name} is our {spaced(creature)} oil", alchemy.TOPIC, Fate.APPLIED)
        return ImportedDocument(remarks=(remark,))
    return ImportedDocument(rows=(alchemy.read_alchemy(item, content),))
