"""Modifiers and Active Effects on an actor. Its totals come out as Foundry's, with nothing counted twice."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import evolve

from tracker import limits
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import ActiveEffect, read_active_effects
from tracker.games.witcher.foundry.actor.background import Background
from tracker.games.witcher.foundry.actor.resistances import add_damage_factor
from tracker.games.witcher.foundry.gear.common import POOL_TARGETS, describe_changes
from tracker.games.witcher.foundry.names import new_id, without_label
from tracker.games.witcher.foundry.node import Node, equipped_mark, is_worn
from tracker.games.witcher.foundry.reading import Reading, filled
from tracker.games.witcher.foundry.words import name_key
from tracker.games.witcher.rows.basics import STATS, Skill
from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.model.modifiers import adjustment
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.imported import ImportedRow

TOPIC = "bonuses"
# What these give comes only when they are used.
_USED_ITEMS = ("alchemical", "spell", "hex", "ritual")

# A weapon or a piece of armor holds its own modifiers, all but those to HP and Stamina.
Origin = Literal["actor", "race", "gear", "item"]
_ORIGINS: dict[str, Origin] = {"race": "race", "weapon": "gear", "armor": "gear"}


class Bonus(NamedTuple):
    effect: ActiveEffect
    origin: Origin


def gather_bonuses(actor: Node, content: Content) -> list[Bonus]:
    """The race's come first. An item passes on none while it is stored or unequipped."""
    own = [*_stored_modifiers(actor["system"], content), *read_active_effects(actor, content)]
    bonuses = [Bonus(effect, "actor") for effect in own]
    for item in actor["items"]:
        item_type = item["type"].text.lower()
        is_unequipped = bool(equipped_mark(item)) and not is_worn(item)
        if not item["effects"].value or item_type in _USED_ITEMS or is_unequipped or item["system.isStored"].flag:
            continue
        effects = [each for each in read_active_effects(item, content) if "always" in each.when]
        bonuses += [
            Bonus(evolve(each, name=each.name or item.name), _ORIGINS.get(item_type, "item")) for each in effects
        ]
    return sorted(bonuses, key=lambda bonus: bonus.origin != "race")


def _stored_modifiers(system: Node, content: Content) -> list[ActiveEffect]:
    """Older versions list modifiers on each stat and skill. Those of one name are read as one effect."""
    changes: dict[str, list[Data]] = {}
    for key, modifier in _modifiers_by_key(system):
        changes.setdefault(modifier.name or "modifier", []).append({"key": key, "value": modifier["value"].text})
    effects = [{"name": name, "changes": each} for name, each in changes.items()]
    return read_active_effects(Node({"effects": effects}), content)


def _modifiers_by_key(system: Node) -> Iterator[tuple[str, Node]]:
    for group in (system["stats"], system["coreStats"], system["derivedStats"], *system["skills"]):
        for key, score in group.pairs():
            for modifier in score["modifiers"]:
                yield f"{key}.modifiers", modifier


def _is_standing(effect: ActiveEffect) -> bool:
    return not effect.disabled and not effect.duration.unit


def pool_bonuses(bonuses: list[Bonus]) -> dict[str, int]:
    """What they add to the maximum of `hp` and of `sta`."""
    standing = [bonus.effect for bonus in bonuses if _is_standing(bonus.effect)]
    return {
        target.removeprefix("max-"): sum(adjustment(effect.modifiers.get(target, 0)).add for effect in standing)
        for target in POOL_TARGETS
    }


def take_out_talents_vigor(sheet: Data, background: Background, bonuses: list[Bonus], reading: Reading) -> None:
    """Foundry's talents add nothing by themselves, so the stored Vigor holds what ours will add."""
    given_apart = {name_key(each.effect.name) for each in bonuses if "vigor" in each.effect.modifiers}
    added = sum(sizes.get("vigor", 0) for name, sizes in background.talent_modifiers.items() if name not in given_apart)
    stored = sheet.get("vigor", 0)
    if not added or not background.is_vigor_stored:
        return
    if stored >= added:
        sheet["vigor"] = stored - added
    else:
        reading.tell(f"Its Vigor of {stored} cannot hold the {added} that its talents give, so they are added to it")


def add_bonuses(sheet: Data, bonuses: list[Bonus], background: Background, reading: Reading) -> None:
    stats: dict[str, int] = {stat: sheet[stat] for stat in STATS}
    owed = dict(background.race_modifiers)
    for effect, origin in bonuses:
        if effect.disabled:
            if origin in ("actor", "item"):
                _keep_for_later(sheet, effect, effect.modifiers_for(stats), reading)
            continue
        if origin == "gear":
            if effect.modifiers:
                reading.applied(TOPIC, f"{effect.name}: {describe_changes(effect)}")
            continue
        if _is_effect_of_ours(sheet, effect, origin, reading):
            continue
        modifiers = _not_given_by_rows(effect, effect.modifiers_for(stats), origin, owed, background)
        _add_effect(sheet, effect, modifiers, reading)
    _take_race_out_of_scores(sheet, owed, background, reading)


def _keep_for_later(sheet: Data, effect: ActiveEffect, modifiers: dict[str, str], reading: Reading) -> None:
    """The GM switches such an effect on as its time comes, as when the sun falls on a vampire."""
    name, changes = effect.name or "Bonus", describe_changes(effect)
    if modifiers:
        id = _add_row(EffectRule, sheet, name, effect, modifiers, reading)
        reading.keep_in_notes(TOPIC, f"{name} is switched off; the effect {id} gives it: {changes}")
    elif changes:
        reading.keep_in_notes(TOPIC, f"{name} is switched off: {changes}")


def _numbers_of(effect: ActiveEffect) -> ActiveEffect:
    return ActiveEffect(name=effect.name, modifiers=effect.modifiers, scores=effect.scores)


def _is_effect_of_ours(sheet: Data, effect: ActiveEffect, origin: Origin, reading: Reading) -> bool:
    """A potion or a condition that is working on the actor is given as ours, whose rule holds its modifiers."""
    if origin != "actor":
        return False
    rule = reading.content.find(EffectRule, effect.name)
    if rule and (rule.toxicity or rule.modifiers) and effect.modifiers:
        sheet["effects"] = list(dict.fromkeys([*sheet["effects"], rule.id]))
        reading.applied(TOPIC, f"{effect.name} is our effect of that name")
        return True
    return False


def _not_given_by_rows(
    effect: ActiveEffect, modifiers: dict[str, str], origin: Origin, owed: dict[str, str], background: Background
) -> dict[str, str]:
    """Leave out what the race's row or a talent's gives, and strike the former from what is `owed`."""
    from_talent = background.talent_modifiers.get(name_key(effect.name), {})
    own = {}
    for target, size in modifiers.items():
        if target in from_talent or (target in POOL_TARGETS and _is_standing(effect)):
            continue
        theirs, ours = adjustment(size), adjustment(owed.get(target, 0))
        if target in owed and theirs == ours:
            del owed[target]
        elif target in owed and origin == "race" and not (theirs.factor or ours.factor):
            del owed[target]
            own[target] = str(theirs.add - ours.add)
        else:
            own[target] = size
    return own


def _add_effect(sheet: Data, effect: ActiveEffect, modifiers: dict[str, str], reading: Reading) -> None:
    name = effect.name or "Bonus"
    if words.means(name, "feral"):
        modifiers = _take_feral_senses(sheet, modifiers)
    if modifiers and _is_standing(effect):
        sheet["talents"].append(_add_row(Ability, sheet, name, effect, modifiers, reading))
    elif modifiers:
        sheet["effects"].append(_add_row(EffectRule, sheet, name, effect, modifiers, reading))
    for damage_type, times in effect.damage_factors.items():
        add_damage_factor(sheet, damage_type, times, reading)
    if effect.modifiers or effect.scores:
        reading.applied(TOPIC, f"{name}: {describe_changes(_numbers_of(effect))}")
    unread = [*effect.unread, *([f"HP {effect.heals:+}"] if effect.heals else [])]
    if unread:
        reading.keep_in_notes(TOPIC, f"{name}, not applied: {'; '.join(unread)}")


def _take_feral_senses(sheet: Data, modifiers: dict[str, str]) -> dict[str, str]:
    """Foundry gives a beast's instinct as a bonus to two skills. Here it is a score that stands in for INT."""
    others = dict(modifiers)
    if "awareness" in others:
        sheet["senses"] = max(sheet["int"] + adjustment(others.pop("awareness")).add, 0)
    if "wilderness-survival" in others:
        bonus = adjustment(others.pop("wilderness-survival")).add
        sheet["wilderness-survival"] = sheet.get("wilderness-survival", 0) + bonus
    return others


def _add_row(
    kind: type[Row], sheet: Data, name: str, effect: ActiveEffect, modifiers: dict[str, str], reading: Reading
) -> str:
    """Add a row whose name says whose own it is, and return its id."""
    title = f"{without_label(name)[:30]} ({Node(sheet).name[:40]})"
    id = stem = new_id(title)
    taken = {row.id for row in reading.rows}
    for number in range(2, limits.LIST_LENGTH):
        if id not in taken:
            break
        id = f"{stem}-{number}"
    data = {"name": title, "text": effect.text, "modifiers": modifiers}
    rounds = effect.duration.rounds if kind is EffectRule and effect.duration.unit else None
    reading.rows.append(ImportedRow(kind.KIND, id, filled(data | {"rounds": rounds})))
    return id


def _take_race_out_of_scores(sheet: Data, owed: dict[str, str], background: Background, reading: Reading) -> None:
    """What Foundry does not add for the race, the stored scores hold already. The race's row will put it back."""
    held = []
    for target, written in owed.items():
        size = adjustment(written).add
        is_score = target in STATS or target in reading.content.all(Skill)
        if is_score and size and target in sheet and sheet[target] >= size:
            sheet[target] -= size
            held.append(target.upper() if target in STATS else reading.content.row(Skill, target).title)
    if held:
        reading.applied(TOPIC, f"{background.race_name}: {', '.join(held)} held the race's bonus, which counts once")
