"""Potions, decoctions, oils and other alchemy."""

import re

from attrs import Factory, define

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import ActiveEffect, read_active_effects
from tracker.games.witcher.foundry.gear.common import as_note, describe_changes
from tracker.games.witcher.foundry.names import known_row, new_id, title_of
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import with_chance
from tracker.games.witcher.foundry.prose import Duration, plain_dice, plain_text, read_duration
from tracker.games.witcher.foundry.reading import Reading, filled
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.items import Item
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import quoted

TOPIC = "alchemical items"
_DRUNK = ("potion", "decoction")
# The data does not say whether a dose that lasts an hour heals once or throughout, so its text must.
_ROUND = re.compile(r"\b(round|turn|раунд|ход)", re.IGNORECASE)
_NO_TOXICITY = ("", "n/a", "-", "none", "нет")


@define
class _Workings:
    """What a dose does, as far as the data says."""

    modifiers: dict[str, str] = Factory(dict)
    gives: dict[str, int] = Factory(dict)  # Each of these effects has its chance.
    clears: list[str] = Factory(list)
    immune: list[str] = Factory(list)
    heal: str = ""
    heals_each_round: bool = False
    left: list[str] = Factory(list)

    @property
    def does_anything(self) -> bool:
        return bool(self.modifiers or self.gives or self.clears or self.immune or self.heal)


def oil_class(item: Node, content: Content) -> str:
    """The class of creature that it works on, if it is a blade oil. Such an oil needs no row."""
    stated = next((effect.oil for effect in read_active_effects(item, content) if effect.oil), "")
    return stated or words.oil_class(content, item.name)


def read_alchemy(item: Node, content: Content) -> ImportedRow:
    """Its text is shown whenever it is used, since the data leaves out conditions."""
    reading = Reading(content)
    system, name = item["system"], title_of(item)
    known = known_row(content, Item, name)
    id = known.id if known else new_id(name)
    text = plain_text(system["effect"]) or plain_text(system["description"])
    toxicity = 0 if system["toxicity"].text.lower() in _NO_TOXICITY else system["toxicity"].count
    effects = read_active_effects(item, content)
    workings = _read_workings(system["consumeProperties"], effects, content)
    time = _read_time(item, effects, workings)
    workings.heals_each_round = time.goes_by_rounds or (bool(time.unit) and bool(_ROUND.search(text)))
    bearing = _effect_on_bearer(name, toxicity, time, workings)
    if bearing and not time.lasts:
        workings.left.append("its time is not given, so clear it yourself")
    parts = [ImportedRow(EffectRule.KIND, _effect_id(id, name, content), bearing)] if bearing else []
    results = [{"effect": part.id} | time.clock for part in parts] + _other_results(workings, time)
    note = as_note([*filter(None, [text]), *workings.left])
    is_potion = bool(toxicity) or system["type"].text.lower() in _DRUNK
    availability = system["avail"].text
    data = {
        "name": name,
        "use": known.use if known else "potion" if is_potion else "dose",
        "text": text,
        "for_anyone": (is_potion and bool(availability) and not words.means(availability, "witcher")) or None,
        "results": [*results, *([{"note": f"{name}: {note}"}] if note else [])],
        "left": as_note(workings.left),
    }
    reading.account_for(TOPIC, name, workings.left if workings.does_anything else ["what it does", *workings.left])
    return reading.as_row(Item, id, data, parts)


def _read_workings(consumed: Node, effects: list[ActiveEffect], content: Content) -> _Workings:
    workings = _Workings(heal=plain_dice(consumed["heal"].text) if consumed["doesHeal"].flag else "")
    for entry in consumed["effects"]:
        _add_listed_effect(workings, entry, content)
    for entry in consumed["removesEffects"]:
        status = entry["statusEffect"].text or entry["name"].text
        if id := words.effect_id(content, status):
            workings.clears.append(id)
        elif status:
            workings.left.append(f"it ends {status[:40]}")
    # Effects for the user and for a target are two ways of using it, and only one is applied.
    has_own = any("self" in effect.when for effect in effects)
    for effect in effects:
        if effect.disabled or "weapon" in effect.when or (has_own and "self" not in effect.when):
            workings.left += filter(None, [describe_changes(effect)])
            continue
        workings.modifiers |= effect.modifiers
        workings.gives = dict.fromkeys(effect.statuses, 100) | workings.gives
        workings.heal = workings.heal or str(effect.heals or "")
        workings.left += effect.left_to_gm
    return workings


def _add_listed_effect(workings: _Workings, effect: Node, content: Content) -> None:
    name, status = effect["name"].text, effect["statusEffect"].text
    harm = words.harm_id(content, name)
    if harm and words.means(name, "immunity"):
        workings.immune.append(harm)
    elif harm in content.all(EffectRule) and words.means(name, "clearing"):
        workings.clears.append(harm)
    elif id := words.effect_id(content, status):
        workings.gives[id] = min(effect["percentage"].count, 100) or 100
    elif name and not words.means(status, "bookkeeping"):
        workings.left.append(name)


def _read_time(item: Node, effects: list[ActiveEffect], workings: _Workings) -> Duration:
    """The item's words outrank its effect's count of rounds, which is often a count of minutes."""
    written = item["system.time"].text
    time = read_duration(written)
    if time is None or time.upkeep or "{" in time.length:
        workings.left.append(f"its time, {quoted(written)}")
        return Duration(open_ended=True)
    return time if time.lasts else next((effect.duration for effect in effects if effect.duration.lasts), time)


def _effect_on_bearer(name: str, toxicity: int, time: Duration, workings: _Workings) -> Data:
    """The row of the effect that counts down its time. What is over at once needs none."""
    is_timed_by_what_it_gives = bool(workings.gives or workings.clears) and not workings.heal
    if not (toxicity or workings.modifiers or workings.immune or (time.unit and not is_timed_by_what_it_gives)):
        return {}
    is_harmful = any(size.startswith("-") for size in workings.modifiers.values())
    effect = {
        "name": name,
        "tone": "bad" if is_harmful else "good",
        "toxicity": toxicity or None,
        "modifiers": workings.modifiers,
        "immune": workings.immune,
        "heal": workings.heal if workings.heals_each_round else "",
    }
    return filled(effect)


def _other_results(workings: _Workings, time: Duration) -> list[Data]:
    results: list[Data] = [{"clear": id} for id in workings.clears]
    for id, chance in workings.gives.items():
        results.append(with_chance({"effect": id} | time.clock, chance))
    if workings.heal and not workings.heals_each_round:
        results.append({"heal": workings.heal})
    return results


def _effect_id(id: str, name: str, content: Content) -> str:
    """A flask called Poison must not take the place of that effect."""
    taken = content.all(EffectRule).get(id)
    return f"{id}-dose" if taken and taken.name != name else id
