"""What a weapon, an arrow or a bomb does beside its damage. Foundry gives that as flags, statuses or free text."""

import re

from attrs import Factory, define

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import ActiveEffect, read_active_effects
from tracker.games.witcher.foundry.names import new_id
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import (
    flagged_traits,
    has_flag,
    listed_effects,
    percent_in,
    status_given_by,
    with_chance,
)
from tracker.games.witcher.foundry.prose import plain_dice
from tracker.games.witcher.foundry.reading import filled
from tracker.games.witcher.rows.basics import PHYSICAL
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import whole_number, with_plain_minus

_FLAGS_LEFT_TO_GM = {
    "damageIsAblation": "its damage only wears armor",
    "defenseDifferenceMultiplier": "a hit for each point of margin",
    "variableDamage": "its damage varies",
}
_DICE = re.compile(r"\d*[dкд]\d+(?:\s*[+-]\s*\d+)?", re.IGNORECASE)
_PERCENTAGE_FIELD = re.compile(r"^([+-]?\d{1,6})(?:[.,]\d+)?\s*%?$", re.ASCII)
_MODIFIER_IN_NAME = re.compile(r"(?<!\d)([+-]?\d{1,2})(?!\d|\s*%)", re.ASCII)
_ROUNDS_IN_NAME = re.compile(r"^\w+ \(?((?:\d+[dк])?\d{1,3}) (?:round|раунд)\w*\)?$", re.IGNORECASE)
_SKILL_BONUS = re.compile(r"([+-]\d{1,2}) ([^\d(]+)")
# A trait's name may come with words that change it, as in `Greater Focus (Fire)`. These are the usual ablation.
_CHANGED_TRAIT = re.compile(r"\((?!1d6/2\))")
# These words say more than a chance can hold, as in `Fire (4m)` or `Poison, if it is wet`.
_MORE_THAN_A_CHANCE = re.compile(r"\((?!\d+ ?%?\))|[,;:] *[^\W\d]")
_SILVER_WITHOUT_DICE = "0"


@define
class Qualities:
    traits: list[str] = Factory(list)
    chances: dict[str, int] = Factory(dict)
    results: list[Data] = Factory(list)
    modifiers: dict[str, str] = Factory(dict)
    silver: str = ""
    stun: int | None = None
    focus: int = 0
    # The results give these effects of its own.
    parts: list[ImportedRow] = Factory(list)
    # The rules have no place for these.
    left: list[str] = Factory(list)

    @property
    def all_results(self) -> list[Data]:
        """Its chances and its save as results too, for a row that has no fields for them."""
        chances = [with_chance({"effect": id}, percent) for id, percent in self.chances.items()]
        return [*chances, *self.results, *self.stun_saves]

    @property
    def stun_saves(self) -> list[Data]:
        """The save as a result, for what lands on no single location."""
        return [] if self.stun is None else [{"stun_save": self.stun}]


def read_qualities(item: Node, content: Content, enhancements: list[Node]) -> Qualities:
    system = item["system"]
    properties = system["damageProperties"]
    qualities = Qualities(
        traits=flagged_traits(system),
        silver=_find_dice(properties["silverDamage"].text),
        stun=-abs(properties["stun"].number) or None,
        left=[text for key, text in _FLAGS_LEFT_TO_GM.items() if has_flag(system, key)],
    )
    for each in (item, *enhancements):
        for effect in listed_effects(each["system"]):
            if not _add_effect(qualities, effect, content):
                qualities.left.append(_describe_effect(effect))
    for active in read_active_effects(item, content):
        _add_active_effect(qualities, active, item.name)
    if properties["silverTrait"].flag and not qualities.silver:
        qualities.silver = _SILVER_WITHOUT_DICE
    qualities.traits = list(dict.fromkeys(qualities.traits))
    return qualities


def damage_types(item: Node, qualities: Qualities) -> list[str]:
    """Foundry has one flag for all the elements, so the name or a chance of fire must say which it is."""
    types = [kind for kind in PHYSICAL if item[f"system.type.{kind}"].flag]
    if not item["system.type.elemental"].flag:
        return types
    if words.means(item.name, "acid"):
        return [*types, "acid"]
    is_fire = "fire" in qualities.chances or words.means(item.name, "flame")
    return [*types, "fire" if is_fire else "elemental"]


def skill_bonus(name: str, content: Content) -> dict[str, str]:
    """The modifier that words such as `+2 Seduction` give. It is empty if they have a condition."""
    found = _SKILL_BONUS.fullmatch(with_plain_minus(name))
    skill = words.skill_id(content, found[2]) if found else ""
    return {skill: str(int(found[1]))} if found and skill else {}


def _add_effect(qualities: Qualities, effect: Node, content: Content) -> bool:
    """Add as much of the effect as the rules have a place for, and say whether that is all of it."""
    name = effect["name"].text
    id = status_given_by(effect, content)
    stated = _find_number(_PERCENTAGE_FIELD, effect["percentage"].text) or 0
    percent = stated or percent_in(name)
    modifier = _find_number(_MODIFIER_IN_NAME, name)
    if words.means(name, "knock-back") and modifier:
        qualities.results.append({"push": str(abs(modifier))})
        qualities.chances |= {id: min(percent, 100)} if id and percent > 0 else {}
        return True
    if id and (timed := _ROUNDS_IN_NAME.match(name)):
        qualities.results.append(with_chance({"effect": id, "rounds": plain_dice(timed[1])}, percent))
        return True
    if id == "stun" and (modifier is not None or percent <= 0):
        return _add_stun_save(qualities, name, percent if modifier is None else modifier)
    if id and percent > 0:
        is_first = id not in qualities.chances
        qualities.chances.setdefault(id, min(percent, 100))
        return is_first and percent <= 100 and not _MORE_THAN_A_CHANCE.search(name)
    return _add_named_quality(qualities, name, modifier or stated, content)


def _add_active_effect(qualities: Qualities, effect: ActiveEffect, item_name: str) -> None:
    """What is marked for a target comes with a hit. A status that is listed too keeps its listed chance."""
    if not effect.befalls_target:
        return
    listed = {*qualities.chances, *(result.get("effect") for result in qualities.results)}
    ids = [id for id in effect.statuses if id not in listed]
    if effect.modifiers:
        data = filled({"name": f"{item_name[:60]} (hit)", "text": effect.text, "modifiers": effect.modifiers})
        qualities.parts.append(ImportedRow(EffectRule.KIND, _part_id(item_name, len(qualities.parts)), data))
        ids.append(qualities.parts[-1].id)
    qualities.results += [{"effect": id} | effect.duration.clock for id in ids]
    qualities.left += effect.left_to_gm


def _part_id(item_name: str, earlier_parts: int) -> str:
    return new_id(f"{item_name[:60]} hit {earlier_parts + 1 if earlier_parts else ''}")


def _add_stun_save(qualities: Qualities, name: str, modifier: int) -> bool:
    """A stunning weapon calls for a save, whatever percentage is stored beside the modifier."""
    has_condition = not modifier and "(" in name and "0" not in name
    if not has_condition:
        qualities.stun = -abs(modifier)
    return not has_condition


def _add_named_quality(qualities: Qualities, name: str, number: int, content: Content) -> bool:
    if trait := words.trait_id(content, name):
        qualities.traits.append(trait)
        return not _CHANGED_TRAIT.search(name)
    if words.means(name, "silver"):
        qualities.silver = qualities.silver or _find_dice(name) or _SILVER_WITHOUT_DICE
    elif words.means(name, "focus") and number:
        qualities.focus = abs(number)
    elif bonus := skill_bonus(name, content):
        qualities.modifiers |= bonus
    else:
        return False
    return True


def _describe_effect(effect: Node) -> str:
    description = effect["name"].text or effect["statusEffect"].text
    percent = effect["percentage"].text.strip("%")
    if percent not in ("", "0", "100"):
        description += f" {percent}%"
    return description[:200]


def _find_number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(with_plain_minus(text))
    return whole_number(found[1]) if found else None


def _find_dice(text: str) -> str:
    found = _DICE.search(text)
    return plain_dice(found[0]) if found else ""
