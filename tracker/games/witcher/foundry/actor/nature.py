"""What kind of creature an actor is."""

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.basics import CreatureClass
from tracker.model.types import Data
from tracker.text import folded, quoted, spaced

# Foundry has no body plans. The bestiary gives these classes a monster's plan.
_ON_FOUR_LEGS_OR_WINGS = ("beast", "hybrid", "insectoid", "draconid")


def read_nature(actor: Node, ours: Data, reading: Reading) -> Data:
    """Its class and its body's plan. If we ship the creature, `ours` is that sheet, and it decides."""
    creature = _read_class(actor, reading)
    if ours:
        our_class = ours.get("class", "humanoid")
        if creature != our_class:
            reading.tell(f"Foundry has it as {spaced(creature)}; it stays {spaced(our_class)}, as ours is")
        return {"class": our_class, "plan": ours.get("plan", "")}
    is_monster = _has_tail_or_wings(actor["system"]) or creature in _ON_FOUR_LEGS_OR_WINGS
    return {"class": creature, "plan": "monster" if is_monster else ""}


def _has_tail_or_wings(system: Node) -> bool:
    """Where the export has no flag for them, SP on that location shows that it exists."""
    if system["hasTailWing"]:
        return system["hasTailWing"].flag
    return system["armorTailWing"].count > 0


def _read_class(actor: Node, reading: Reading) -> str:
    category = actor["system.category"].text
    creature = reading.content.find(CreatureClass, category) if folded(category) else None
    if category and not creature:
        reading.keep_in_notes("classes", f"Its category {quoted(category)} is no class of ours, so it is a humanoid")
    if creature and creature.id != "humanoid":
        return creature.id
    races_and_professions = [*items_of(actor, "race"), *items_of(actor, "profession")]
    is_witcher = any(words.means(item.name, "witcher") for item in races_and_professions)
    return "witcher" if is_witcher else "humanoid"
