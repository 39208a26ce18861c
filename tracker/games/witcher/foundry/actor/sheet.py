"""The actor as a whole: its stats, skills and pools, and the parts that the other modules read."""

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.actor.bonuses import describe_bonuses
from tracker.games.witcher.foundry.actor.condition import read_condition
from tracker.games.witcher.foundry.actor.traits import read_traits
from tracker.games.witcher.foundry.gear.armor import read_armor, read_shields
from tracker.games.witcher.foundry.gear.weapons import read_weapons
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import STATS
from tracker.games.witcher.sheet.fighter import physique_of, pool_of
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import counted, listed, quoted


def read_actor(data: Data, content: Content) -> tuple[Data, list[str]]:
    """The sheet, and what the GM should be told of the reading. The keys present decide, not the stated version."""
    actor = Node(data)
    remarks = Remarks()
    _require_fighter(actor)
    _check_items_are_included(actor, remarks)
    is_character = actor["type"].text.lower() == "character"
    sheet: Data = {"name": actor["name"].text, "side": "party" if is_character else "foe"}
    sheet |= _read_stats(actor)
    physique = physique_of(sheet["body"], sheet["will"])
    sheet |= _read_pools(actor["system"], physique, remarks)
    sheet |= _read_skills(actor["system.skills"], content)
    sheet |= read_traits(actor, content, remarks)
    sheet |= read_armor(actor, sheet, remarks)
    sheet["weapons"] = [*read_weapons(actor, sheet, content, remarks), *read_shields(actor)]
    sheet |= read_condition(actor, content, remarks)
    bonuses = describe_bonuses(actor)
    if bonuses:
        remarks.report_and_note(f"Bonuses not applied: {'; '.join(bonuses)}")
    if actor.bad_numbers:
        remarks.report(f"Not numbers, and read as 0: {listed(dict.fromkeys(actor.bad_numbers), 'and')}")
    sheet["notes"] = "\n".join(remarks.for_notes)[: limits.TEXT_LENGTH]
    filled_fields = {key: value for key, value in sheet.items() if value not in ([], {}, "")}
    return filled_fields, remarks.for_report


def _require_fighter(actor: Node) -> None:
    name = quoted(actor["name"].text)
    actor_type = actor["type"].text.lower()
    if not actor_type or not (actor["system"] or actor["data"]):
        raise Refusal("this is not a Foundry actor: it lacks a type or a system.")
    if not actor["name"].text:
        raise Refusal("the actor has no name.")
    if actor_type not in ("character", "monster"):
        raise Refusal(f"{name} is of type {quoted(actor_type)}; only a character or a monster can fight.")
    if not actor["system"]:
        raise Refusal(f"{name} is from before Foundry v10. Open its world in a newer one, and export it again.")
    if not (actor["system.stats.ref"] and actor["system.stats.body"]):
        raise Refusal(f"{name} is not an actor of TheWitcherTRPG: it has no REF and BODY.")


def _check_items_are_included(actor: Node, remarks: Remarks) -> None:
    """Some exports list only the ids of an actor's items, and not the items themselves."""
    items = list(actor["items"])
    bare_ids = [item for item in items if isinstance(item.value, str)]
    if not bare_ids:
        return
    advice = "Import it into a world, and use Export Data there."
    if len(bare_ids) == len(items):
        name = quoted(actor["name"].text)
        raise Refusal(f"{name} has only the ids of its items, so it would arrive unarmed. {advice}")
    remarks.report(f"{counted(len(bare_ids), 'item')} given only by id, and so missing. {advice}")


def _base_score(stat: Node) -> int:
    return stat["unmodifiedMax"].count or stat["max"].count


def _read_stats(actor: Node) -> Data:
    stats: Data = {stat: _base_score(actor[f"system.stats.{stat}"]) for stat in STATS}
    name = quoted(actor["name"].text)
    if actor.bad_numbers:
        raise Refusal(f"{name} has a stat that is not a number: {actor.bad_numbers[0]}.")
    if not any(stats.values()):
        raise Refusal(f"{name} is a blank template or a marker: every stat is 0.")
    return stats


def _read_pools(system: Node, physique: int, remarks: Remarks) -> Data:
    """Read HP, STA and Vigor. STUN, REC and Resolve are left to the rules, since the stored ones are often stale."""
    fields = _read_pool(system, "hp", physique, remarks) | _read_pool(system, "sta", physique, remarks)
    vigor = _base_score(system["derivedStats.vigor"]) or system["derivedStats.vigor.value"].count
    if vigor:
        fields["vigor"] = vigor
    return fields


def _read_pool(system: Node, pool: str, physique: int, remarks: Remarks) -> Data:
    stored = system[f"derivedStats.{pool}"]
    stored_maximum = stored["max"].count
    now = stored["value"].number
    is_v11 = bool(system["coreStats"]) and not system["derivedStats.shield"]
    custom_maximum = stored_maximum if is_v11 else _base_score(stored)
    by_the_rules = pool_of(physique)
    maximum = custom_maximum if system["customStat"].flag else max(by_the_rules, stored_maximum)
    if pool == "hp" and maximum == 0:
        maximum = max(by_the_rules, 1)
    # A present value of 0 was never filled in, and one at the stored maximum is full even if that is stale.
    is_full = now == 0 or now >= min(maximum, stored_maximum or maximum)
    if is_full:
        return {pool: maximum}
    present = max(now, 1)
    in_foundry = f" ({now} in Foundry)" if now < 0 else ""
    remarks.report(f"Arrives with {present} of {maximum} {pool.upper()}{in_foundry}")
    return {pool: present, f"max-{pool}": maximum}


def _read_skills(groups: Node, content: Content) -> Data:
    ranks: Data = {}
    for group in groups:
        for key, skill in group.pairs():
            if not skill["value"].value:
                continue
            id = words.skill_id(content, key)
            rank = skill["value"].number if id else 0
            if rank:
                ranks[id] = rank
    return ranks
