"""The actor as a whole: its stats, skills and pools, and the parts that the other modules read."""

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry import armor, bonuses, traits, weapons, words
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import STATS
from tracker.games.witcher.rows.moves import Spell
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import counted, listed, quoted


def read_actor(data: Data, content: Content) -> tuple[Data, list[str]]:
    """The sheet, and what the GM should be told of the reading. The keys present decide, not the stated version."""
    actor, remarks = Node(data), Remarks()
    _require_fighter(actor, remarks)
    is_character = actor["type"].text.lower() == "character"
    sheet: Data = {"name": actor["name"].text, "side": "party" if is_character else "foe"}
    sheet |= _stats(actor)
    sheet |= _pools(actor["system"], (sheet["body"] + sheet["will"]) // 2, remarks)
    sheet |= _skills(actor["system.skills"], content)
    sheet |= traits.kind(actor, content, remarks)
    sheet |= armor.protection(actor, sheet, remarks)
    sheet["weapons"] = [*weapons.carried(actor, sheet, content, remarks), *armor.shields(actor)]
    sheet["spells"] = _spells(actor, content, remarks)
    sheet |= traits.condition(actor, content, remarks)
    if unapplied := bonuses.listed_bonuses(actor):
        remarks.tell_and_keep(f"Bonuses not applied: {'; '.join(unapplied)}")
    if actor.unread:
        remarks.tell(f"Not numbers, and read as 0: {listed(dict.fromkeys(actor.unread), 'and')}")
    sheet["notes"] = "\n".join(remarks.kept)[: limits.TEXT_LENGTH]
    return {key: value for key, value in sheet.items() if value not in ([], {}, "")}, remarks.told


def _require_fighter(actor: Node, remarks: Remarks) -> None:
    name, type = quoted(actor["name"].text), actor["type"].text.lower()
    if not type or not (actor["system"] or actor["data"]):
        raise Refusal("this is not a Foundry actor: it lacks a type or a system.")
    if not actor["name"].text:
        raise Refusal("the actor has no name.")
    if type not in ("character", "monster"):
        raise Refusal(f"{name} is of type {quoted(type)}; only a character or a monster can fight.")
    if not actor["system"]:
        raise Refusal(f"{name} is from before Foundry v10. Open its world in a newer one, and export it again.")
    if not (actor["system.stats.ref"] and actor["system.stats.body"]):
        raise Refusal(f"{name} is not an actor of TheWitcherTRPG: it has no REF and BODY.")
    ids = sum(isinstance(item.value, str) for item in actor["items"])
    advice = "Import it into a world, and use Export Data there."
    if ids and ids == len(list(actor["items"])):
        raise Refusal(f"{name} has only the ids of its items, so it would arrive unarmed. {advice}")
    if ids:
        remarks.tell(f"{counted(ids, 'item')} given only by id, and so missing. {advice}")


def _score(stat: Node) -> int:
    return stat["unmodifiedMax"].count or stat["max"].count


def _stats(actor: Node) -> Data:
    stats: Data = {stat: _score(actor[f"system.stats.{stat}"]) for stat in STATS}
    if actor.unread:
        raise Refusal(f"{quoted(actor['name'].text)} has a stat that is not a number: {actor.unread[0]}.")
    if not any(stats.values()):
        raise Refusal(f"{quoted(actor['name'].text)} is a blank template or a marker: every stat is 0.")
    return stats


def _pools(system: Node, physique: int, remarks: Remarks) -> Data:
    """STUN, REC and Resolve are left to the rules: what is stored of them is often stale."""
    derived, fields = system["derivedStats"], {}
    is_v11 = bool(system["coreStats"]) and not derived["shield"]
    for pool in ("hp", "sta"):
        stored, now = derived[pool]["max"].count, derived[pool]["value"].number
        custom = stored if is_v11 else _score(derived[pool])
        most = custom if system["customStat"].flag else max(5 * physique, stored)
        fields[pool] = most = most or (max(5 * physique, 1) if pool == "hp" else 0)
        # A value of 0 is one that was never filled in.
        if now and now < min(most, stored or most):
            fields |= {f"max-{pool}": most, pool: max(now, 1)}
            remarks.tell(f"Arrives with {max(now, 1)} of {most} {pool.upper()}" + f" ({now} in Foundry)" * (now < 0))
    vigor = _score(derived["vigor"]) or derived["vigor.value"].count
    return fields | ({"vigor": vigor} if vigor else {})


def _skills(skills: Node, content: Content) -> Data:
    ranks = (
        (words.skill_id(content, key), skill)
        for group in skills
        for key, skill in group.pairs()
        if skill["value"].value
    )
    return {id: rank for id, skill in ranks if id and (rank := skill["value"].number)}


def _spells(actor: Node, content: Content, remarks: Remarks) -> list[str]:
    names = [
        item.name for type in ("spell", "hex", "ritual") for item in items_of(actor, type) if words.letters(item.name)
    ]
    rows = {name: content.find(Spell, words.SIGNS.get(words.letters(name), name)) for name in names}
    if unknown := [name for name, row in rows.items() if row is None]:
        remarks.tell_and_keep(f"Magic with no entry here: {', '.join(unknown)}")
    return list(dict.fromkeys(row.id for row in rows.values() if row))
