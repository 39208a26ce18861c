"""What kind of creature it is, what it resists, and the wounds and effects that it arrives with."""

import re
from difflib import get_close_matches

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL, CreatureClass
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import folded, quoted

# Foundry has no body plans. These are the classes that the bestiary gives a monster's.
_ON_FOUR_LEGS_OR_WINGS = ("beast", "hybrid", "insectoid", "draconid")
_FREE_TEXT = {"resists": "resistances", "immune": "immunities", "susceptible": "susceptibilities"}
_MERE_GOODS = ("alchemical", "component", "diagrams", "spell", "mutagen")
_DAMAGE_TYPES = (*PHYSICAL, "fire", "elemental", "acid")
_PLAIN_WORDS = {each: each for each in (*_DAMAGE_TYPES, "bleed", "poison", "stun", "freeze")} | {"bleeding": "bleed"}


def kind(actor: Node, content: Content, remarks: Remarks) -> Data:
    system, creature = actor["system"], _class(actor, content, remarks)
    has_tail = system["hasTailWing"].flag if system["hasTailWing"] else system["armorTailWing"].count > 0
    fields: Data = {"class": creature.id}
    if has_tail or creature.id in _ON_FOUR_LEGS_OR_WINGS:
        fields["plan"] = "monster"
    fields |= _resistances(system, creature, content, remarks)
    if points := _regeneration(actor, remarks):
        fields["regeneration"] = points
    if abilities := [item.name.removeprefix("Ability: ") for item in items_of(actor, "note") if item.name]:
        remarks.keep(f"Abilities: {', '.join(abilities)}")
    return fields


def _class(actor: Node, content: Content, remarks: Remarks) -> CreatureClass:
    callings = [item.name for type in ("race", "profession") for item in items_of(actor, type)]
    category = actor["system.category"].text
    found = content.find(CreatureClass, category) if folded(category) else None
    if category and not found:
        remarks.tell_and_keep(f"Its category {quoted(category)} is no class of ours, so it is a humanoid")
    if found and found.id != "humanoid":
        return found
    return content.row(
        CreatureClass, "witcher" if any(words.says(each, "witcher") for each in callings) else "humanoid"
    )


def _resistances(system: Node, creature: CreatureClass, content: Content, remarks: Remarks) -> Data:
    """Free text is shown as it stands. Of it, only a bare word such as `Fire` also becomes a rule."""
    lists: dict[str, list[str]] = {}
    for field, key in _FREE_TEXT.items():
        text = re.sub(r"<[^>]*>", " ", system[key].text).strip()
        parts = [words.letters(part).removesuffix("damage") for part in re.split(r"[,;.&/]| and ", text)]
        lists[field] = [_PLAIN_WORDS[part] for part in parts if part in _PLAIN_WORDS]
        if text:
            applied = f" (applied: {', '.join(lists[field])})" if lists[field] else ""
            remarks.keep(f"{key.capitalize()}: {text}{applied}")
    for status in system["statusEffectImmunities"]:
        if id := words.effect_id(content, status.text):
            lists["immune"].append(id)
        elif status.text:
            remarks.tell_and_keep(f"Immune to {status.text}, which has no rule here")
    for type in _DAMAGE_TYPES:
        change = system[f"damageTypeModification.{type}"]
        times = change["multiplication"].fraction if change["multiplication"].text else 1
        if times != 1:
            lists["immune" if times <= 0 else "resists" if times < 1 else "susceptible"].append(type)
        if change["flat"].number:
            remarks.tell_and_keep(f"Not applied: {change['flat'].number:+} to {type} damage taken")
    if system["resistantNonSilver"].flag and not creature.weak_to:
        lists["resists"].append("steel")
    if system["resistantNonMeteorite"].flag:
        remarks.tell_and_keep("In Foundry it halves all but meteorite steel; here its class and the novels rule decide")
    return {field: list(dict.fromkeys(ids)) for field, ids in lists.items()}


def _regeneration(actor: Node, remarks: Remarks) -> int:
    """The field is seldom filled in; an item's name says it instead."""
    if points := actor["system.regeneration"].count or actor["system.regen"].count:
        return points
    named = (item for item in actor["items"] if words.says(item["name"].text, "regeneration"))
    names = [item.name for item in named if item["type"].text not in _MERE_GOODS]
    found = re.search(r"\d{1,3}", " ".join(names), re.ASCII)
    if names and not found:
        remarks.tell_and_keep("It regenerates, but no number is given: set regeneration=N")
    return int(found[0]) if found else 0


def condition(actor: Node, content: Content, remarks: Remarks) -> Data:
    listed = [
        (each["configEntry"].text or each["effect"].text, each, each["mod"]) for each in actor["system.critWounds"]
    ]
    listed += [(each.name, each["system"], each["system.treatment"]) for each in items_of(actor, "criticalWound")]
    wounds = []
    for name, details, stage in listed:
        if rule := _wound_rule(content, name):
            wounds.append(_wound(rule, f"{details['location'].text} {name}".lower(), stage.text.lower()))
        elif name:
            remarks.tell_and_keep(f"The wound {quoted(name)} is not one of ours; give it with the wound command")
    statuses = [each.text for effect in actor["effects"] if not effect["disabled"].flag for each in effect["statuses"]]
    effects = {status: words.effect_id(content, status) for status in statuses if status}
    if unknown := [status for status, id in effects.items() if not id]:
        remarks.tell_and_keep(f"Statuses with no rule here: {', '.join(unknown)}")
    ids = list(dict.fromkeys(filter(None, effects.values())))
    if wounds or ids:
        remarks.tell(f"Arrives with {', '.join([*(wound['id'] for wound in wounds), *ids])}")
    return {"wounds": wounds, "effects": ids}


def _wound_rule(content: Content, name: str) -> WoundRule | None:
    """A name may have its level or its side around it, or a slip in it."""
    rules = {words.letters(each): rule for rule in content.all(WoundRule).values() for each in (rule.id, rule.title)}
    wanted = re.sub("left|right", "", words.letters(name))
    within = sorted((key for key in rules if key and key in wanted), key=len, reverse=True)
    return next((rules[key] for key in within or get_close_matches(wanted, rules, n=1, cutoff=0.9)), None)


def _wound(rule: WoundRule, where: str, stage: str) -> Data:
    limb = {"limb": "right" if "right" in where else "left"} if rule.part in ("arm", "leg") else {}
    return {"id": rule.id, "stage": stage if stage in ("stabilized", "treated") else "fresh"} | limb
