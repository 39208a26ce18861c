"""The actor as a whole, put together from the parts that the other modules read."""

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry.actor import namesakes
from tracker.games.witcher.foundry.actor.abilities import add_abilities
from tracker.games.witcher.foundry.actor.armor import add_armor
from tracker.games.witcher.foundry.actor.background import add_background
from tracker.games.witcher.foundry.actor.bonuses import (
    add_bonuses,
    gather_bonuses,
    pool_bonuses,
    take_out_talents_vigor,
)
from tracker.games.witcher.foundry.actor.condition import read_condition
from tracker.games.witcher.foundry.actor.nature import read_nature
from tracker.games.witcher.foundry.actor.resistances import read_resistances
from tracker.games.witcher.foundry.actor.scores import read_amulet, read_pools, read_skills, read_stats
from tracker.games.witcher.foundry.actor.stock import add_stock
from tracker.games.witcher.foundry.actor.weapons import add_weapons
from tracker.games.witcher.foundry.magic.caster import add_magic
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.reading import Reading, filled, remarks_on_bad_numbers
from tracker.games.witcher.foundry.systems import require_our_actor
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedDocument
from tracker.text import counted, quoted


def read_actor(actor: Node, content: Content) -> ImportedDocument:
    """The keys present decide how it is read, and not the stated version."""
    reading = Reading(content, is_of_actor=True)
    _require_fighter(actor)
    _check_items_are_included(actor, reading)
    is_character = actor["type"].text.lower() == "character"
    sheet: Data = {"name": namesakes.name_for(actor, reading), "side": "party" if is_character else "foe"}
    ours = namesakes.find_ours(sheet, actor, content)
    our_sheet = ours.sheet if ours else {}
    bonuses = gather_bonuses(actor, content)
    sheet |= read_stats(actor, reading)
    sheet |= read_pools(actor["system"], sheet, pool_bonuses(bonuses), reading)
    sheet |= read_skills(actor["system.skills"], reading) | read_amulet(actor["system"])
    sheet |= read_nature(actor, our_sheet, reading)
    sheet |= read_resistances(actor["system"], sheet["class"], reading)
    sheet["talents"] = []
    background = add_background(sheet, actor, reading)
    add_abilities(sheet, actor, our_sheet, reading)
    add_weapons(sheet, actor, reading)
    add_armor(sheet, actor, background, reading)
    add_stock(sheet, actor, reading)
    add_magic(sheet, actor, reading)
    sheet |= read_condition(actor, reading)
    take_out_talents_vigor(sheet, background, bonuses, reading)
    add_bonuses(sheet, bonuses, background, reading)
    if ours:
        namesakes.keep_our_rules(sheet, ours, reading)
    sheet["notes"] = "\n".join(reading.notes)[: limits.TEXT_LENGTH]
    return ImportedDocument(filled(sheet), tuple(reading.rows), (*reading.remarks, *remarks_on_bad_numbers(actor)))


def _require_fighter(actor: Node) -> None:
    name = quoted(actor["name"].text)
    actor_type = actor["type"].text.lower()
    if not actor_type or not (actor["system"] or actor["data"]):
        raise Refusal("this is not a Foundry actor: it lacks a type or a system.")
    if not actor["name"].text:
        raise Refusal("the actor has no name.")
    if not actor["system"]:
        raise Refusal(f"{name} is from before Foundry v10. Open its world in a newer one, and export it again.")
    if actor_type not in ("loot", "mystery"):
        require_our_actor(actor)
    if actor_type not in ("character", "monster"):
        raise Refusal(f"{name} is of type {quoted(actor_type)}; only a character or a monster can fight.")


def _check_items_are_included(actor: Node, reading: Reading) -> None:
    """Some exports list only the ids of an actor's items, and not the items themselves."""
    items = list(actor["items"])
    bare_ids = [item for item in items if isinstance(item.value, str)]
    if not bare_ids:
        return
    advice = "Import it into a world, and use Export Data there."
    if len(bare_ids) == len(items):
        name = quoted(actor["name"].text)
        raise Refusal(f"{name} has only the ids of its items, so it would arrive unarmed. {advice}")
    reading.lost("items of actors", f"{counted(len(bare_ids), 'item')} given only by id, and so missing. {advice}")
