"""What a spell leaves on its target and its caster: statuses, healing, a shield and Active Effects."""

import re
from textwrap import shorten
from typing import NamedTuple

from attrs import Factory, define

from tracker.games.witcher.foundry.active_effects import ActiveEffect, read_active_effects
from tracker.games.witcher.foundry.magic.reading import SpellReading
from tracker.games.witcher.foundry.magic.statuses import read_statuses
from tracker.games.witcher.foundry.prose import Duration, Range
from tracker.games.witcher.rows.consequences import PLAIN_EFFECTS, EffectRule
from tracker.games.witcher.rows.wording.common import modifiers_text
from tracker.model.modifiers import adjustment
from tracker.model.types import Data
from tracker.rules.imported import ImportedRow
from tracker.text import sentence_case

_MOST_MODIFIERS_NAMED = 8
_LONGEST_EXCERPT = 240
_TERM = re.compile(r"(?<![d\d])(\d+)")


class Results(NamedTuple):
    consequences: list[Data]
    # These are the rows of the effects that the consequences give.
    parts: tuple[ImportedRow, ...]


@define
class _OwnEffect:
    """The spell's own effect on one bearer."""

    modifiers: dict[str, str] = Factory(dict)
    heal: str = ""
    shield: str = ""
    # It does nothing but show on its bearer's card.
    is_marker: bool = False


def read_results(
    reading: SpellReading, effect_id: str, duration: Duration, reach: Range, deals_damage: bool
) -> Results:
    """`effect_id` is for the row of the spell's own effect."""
    consequences = read_statuses(reading, deals_damage)
    own = {"": _OwnEffect(), "user": _OwnEffect()}
    _add_healing(reading, duration, consequences, own[""])
    if reading.system["createsShield"].flag:
        own[""].shield = _amount_formula(reading, "shield")
    for effect in read_active_effects(reading.item, reading.content):
        for bearer in _bearers_of(reading, effect):
            _add_active_effect(reading, effect, bearer, consequences, own[bearer])
    if reach.text == "self":
        consequences = _all_on_target(consequences, own)
    parts = []
    for bearer, effect_on_one in own.items():
        _drop_what_statuses_give(
            reading, effect_on_one, [each for each in consequences if each.get("on", "") == bearer]
        )
        # A casting that is kept up shows by itself who is under it.
        needs_marker = effect_on_one.is_marker and not (duration.unit or duration.upkeep)
        if effect_on_one.modifiers or effect_on_one.heal or effect_on_one.shield or needs_marker:
            id = f"{effect_id}-caster" if bearer else effect_id
            parts.append(ImportedRow(EffectRule.KIND, id, _effect_row(reading, effect_on_one)))
            consequences.append({"effect": id, "on": bearer, "strength": effect_on_one.shield})
    return Results([_timed(each, duration) for each in consequences], tuple(parts))


def _amount_formula(reading: SpellReading, key: str) -> str:
    """Foundry multiplies it by a cost that the caster chooses, whether or not it says `/STA`."""
    dice, is_marked_per_sta = reading.amount(key)
    if not (is_marked_per_sta or reading.has_variable_cost):
        return dice
    if not re.fullmatch(r"(\d{1,3}(d\d+)?[+-]?)*", dice):
        reading.leave_unread(key, reading.system[key].text)
        return ""
    return _TERM.sub(r"{\1*cost}", dice).replace("{1*", "{")


def _add_healing(reading: SpellReading, duration: Duration, consequences: list[Data], effect: _OwnEffect) -> None:
    """Healing that lasts for rounds comes in each of them."""
    heal = _amount_formula(reading, "heal") if reading.system["doesHeal"].flag else ""
    if duration.goes_by_rounds and "{" not in heal:
        effect.heal = heal
    elif heal:
        consequences.append({"heal": heal})


def _bearers_of(reading: SpellReading, effect: ActiveEffect) -> list[str]:
    """Merely knowing a spell does nothing, so an effect that is marked for its owner is taken as for its target."""
    if effect.disabled or "weapon" in effect.when:
        why = "is switched off" if effect.disabled else "is for a weapon"
        reading.left.append(f"Its effect {effect.name}, which {why}")
        return []
    return list(dict.fromkeys("user" if when == "self" else "" for when in effect.when)) or [""]


def _add_active_effect(
    reading: SpellReading, effect: ActiveEffect, bearer: str, consequences: list[Data], own: _OwnEffect
) -> None:
    own.modifiers |= effect.modifiers
    own.is_marker = not effect.statuses
    given = {each.get("effect") for each in consequences if each.get("on", "") == bearer}
    consequences += [{"effect": id, "on": bearer} for id in effect.statuses if id not in given]
    if effect.heals and not reading.system["doesHeal"].flag:
        consequences.append({"heal": str(effect.heals), "on": bearer})
    reading.left += [each.replace(" =", " becomes ") for each in effect.left_to_gm]


def _all_on_target(consequences: list[Data], own: dict[str, _OwnEffect]) -> list[Data]:
    """The target of a spell on oneself is its caster, who then bears one effect of it and not two."""
    on_caster = own.pop("user")
    own[""].modifiers |= on_caster.modifiers
    own[""].is_marker |= on_caster.is_marker
    moved = [{key: value for key, value in each.items() if key != "on"} for each in consequences]
    return [each for place, each in enumerate(moved) if each not in moved[:place]]


def _drop_what_statuses_give(reading: SpellReading, own: _OwnEffect, consequences: list[Data]) -> None:
    """A status has no numbers in Foundry, so an effect spells them out. Ours has them, and they count only once."""
    for id in (each["effect"] for each in consequences if "effect" in each):
        for target, written in reading.content.row(EffectRule, id).modifiers.items():
            if target in own.modifiers and adjustment(own.modifiers[target]) == adjustment(written):
                del own.modifiers[target]


def _effect_row(reading: SpellReading, own: _OwnEffect) -> Data:
    changes = modifiers_text(reading.content, own.modifiers)
    if len(own.modifiers) > _MOST_MODIFIERS_NAMED:
        sizes = ", ".join(dict.fromkeys(change.rpartition(" ")[2] for change in changes))
        changes = [f"{len(own.modifiers)} skills or stats {sizes}"]
    does = [
        *changes,
        f"{own.heal} HP a round" if own.heal else "",
        "absorbs its strength in damage" if own.shield else "",
    ]
    text = "; ".join(filter(None, does))
    left = f"Left to you. {shorten(reading.prose, _LONGEST_EXCERPT, placeholder='…')}".strip()
    is_good = own.heal or own.shield or any(adjustment(each).add > 0 for each in own.modifiers.values())
    row = {
        "name": reading.item.name,
        "text": f"{sentence_case(text)}." if text else left,
        "tone": "good" if is_good else "",
        "modifiers": own.modifiers,
        "heal": own.heal,
        "flags": ["absorbs"] if own.shield else [],
    }
    return {key: value for key, value in row.items() if value}


def _timed(consequence: Data, duration: Duration) -> Data:
    """An effect ends with the casting, unless no magic is needed to keep it going."""
    is_kept = "effect" in consequence and consequence["effect"] not in PLAIN_EFFECTS
    timed = consequence | {"kept": is_kept and bool(duration.unit or duration.upkeep)}
    return {key: value for key, value in timed.items() if value}
