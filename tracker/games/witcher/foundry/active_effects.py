"""An Active Effect as modifiers, statuses and a duration. Foundry 14 moved its changes into `system`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from attrs import Factory, define

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import Duration, fixed_duration, plain_text, read_duration
from tracker.games.witcher.rows.basics import STATS, CreatureClass
from tracker.games.witcher.sheet.fighter import SECONDS_IN_A_ROUND
from tracker.model.modifiers import adjustment
from tracker.rules.content import Content
from tracker.text import decimal_number

# `always` is on whoever has the effect, or owns its item. `weapon` improves a weapon, and not its owner.
When = Literal["always", "self", "target", "hit", "damage", "weapon"]

_WHEN_FLAGS: dict[str, When] = {
    "applySelf": "self",
    "applyOnTarget": "target",
    "applyOnHit": "hit",
    "applyOnDamage": "damage",
}
# Until Foundry 14, a mode was a number.
_MODES = {"0": "custom", "1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_SIGNS = {"multiply": "×", "override": "=", "downgrade": "at most ", "upgrade": "at least "}
# These parts of a key such as `system.stats.ref.totalModifiers` do not say what is changed.
_KEY_PREFIXES = {"system", "data", "stats", "skills", "derivedStats", "coreStats", "attackStats"}
_KEY_SUFFIXES = {
    "activeEffectModifiers",
    "totalModifiers",
    "modifiers",
    "modifier",
    "value",
    "current",
    "max",
    "unmodifiedMax",
}
# This maps what is left of a key, if it is no stat or skill, to the target of our modifier.
_TARGETS = {
    "hp": "max-hp",
    "sta": "max-sta",
    "vigor": "vigor",
    "stun": "stun",
    "rec": "rec",
    "enc": "enc",
    "leap": "leap",
    "woundTreshold": "wound-threshold",
    "meleeBonus": "melee-damage",
    # The system declares this one as a flag, but items write their bonus to it.
    "addMeleeBonus": "melee-damage",
    "critEffectModifier": "criticals",
}
# The rules only ever add to these.
_ONLY_ADDED_TO = ("max-hp", "melee-damage", "criticals")
_OUTSIDE_A_FIGHT = ("reputation",)
_PRESENT_HP = "derivedStats.hp.value"
_OIL = "damageProperties.oilEffect"
_DAMAGE_FACTOR = re.compile(r"damageTypeModification\.(\w+)\.multiplication$")
# These statuses only put a picture on a token.
MARKERS = ("buffed", "healing", "shielded")
_LARGEST_CHANGE = 999


@define(kw_only=True)
class ActiveEffect:
    name: str
    text: str = ""
    # With none of these, Foundry leaves it for the GM to apply.
    when: tuple[When, ...] = ()
    disabled: bool = False
    # These are written as a row's `modifiers`.
    modifiers: dict[str, str] = Factory(dict)
    # It sets these stats to a score, which a modifier can do only for a known bearer. See `modifiers_for`.
    scores: dict[str, int] = Factory(dict)
    # These are the ids of our effects.
    statuses: tuple[str, ...] = ()
    # These are Foundry's names for the statuses that have no rule here.
    unknown_statuses: tuple[str, ...] = ()
    # It adds this to its bearer's present HP. The data does not say whether once or in each round.
    heals: int = 0
    # It is an oil against this class of creature.
    oil: str = ""
    # Its bearer takes each of these types of damage times this.
    damage_factors: dict[str, float] = Factory(dict)
    # An item's own words for its time are more to be trusted than this.
    duration: Duration = Factory(Duration)
    # Each of these tells a GM of something that no field above holds, such as `ENC at most 3`.
    unread: list[str] = Factory(list)

    def modifiers_for(self, stats: Mapping[str, int]) -> dict[str, str]:
        """Its modifiers on a bearer with these stats, with the ones that bring each stat to its set score."""
        differences = {stat: score - stats[stat] for stat, score in self.scores.items()}
        return self.modifiers | {stat: str(difference) for stat, difference in differences.items() if difference}

    @property
    def befalls_target(self) -> bool:
        return not self.disabled and not {"target", "hit", "damage"}.isdisjoint(self.when)

    @property
    def left_to_gm(self) -> list[str]:
        """All that a row for any bearer cannot hold in its modifiers, besides statuses, healing and an oil."""
        scores = [f"{stat.upper()} ={score}" for stat, score in self.scores.items()]
        factors = [f"{kind} damage taken ×{times:g}" for kind, times in self.damage_factors.items()]
        return [*scores, *factors, *self.unread, *(f"the status {each}" for each in self.unknown_statuses)]


def read_active_effects(document: Node, content: Content) -> list[ActiveEffect]:
    """All the effects of an actor or an item, the disabled ones too. An actor's do not include its items'."""
    is_actor = bool(document["system.stats"])
    return [_read_effect(effect, content, is_actor) for effect in document["effects"] if isinstance(effect.value, dict)]


def _read_effect(stored: Node, content: Content, is_on_actor: bool) -> ActiveEffect:
    effect = ActiveEffect(
        name=stored.name or stored["label"].text,
        text=plain_text(stored["description"]),
        when=("always",) if is_on_actor else _when_it_applies(stored),
        disabled=stored["disabled"].flag,
    )
    for change in list(stored["changes"]) or list(stored["system.changes"]):
        _add_change(effect, change, content)
    _add_statuses(effect, stored, content)
    duration = _read_duration(stored["duration"])
    if duration is None:
        effect.unread.append("a duration that makes no sense")
    else:
        effect.duration = duration
    return effect


def _when_it_applies(stored: Node) -> tuple[When, ...]:
    if stored["type"].text == "temporaryItemImprovement":
        return ("weapon",)
    marked = tuple(when for flag, when in _WHEN_FLAGS.items() if stored["system"][flag].flag)
    # Foundry transfers an effect unless told not to. The system holds back one that has a moment of its own.
    return marked or (() if stored["transfer"].value is False else ("always",))


def _add_statuses(effect: ActiveEffect, stored: Node, content: Content) -> None:
    statuses = [status.text for status in (*stored["statuses"], stored["flags.core.statusId"])]
    ids = {status: words.effect_id(content, status) for status in statuses if status and status not in MARKERS}
    effect.statuses = tuple(dict.fromkeys(id for id in ids.values() if id))
    effect.unknown_statuses = tuple(status[:40] for status, id in ids.items() if not id)


def _read_duration(stored: Node) -> Duration | None:
    lengths = {unit: stored[unit].text for unit in ("rounds", "turns", "seconds")}
    lengths[stored["units"].text] = stored["value"].text
    unit, length = next(((unit, length) for unit, length in lengths.items() if length not in ("", "0")), ("", ""))
    if unit != "seconds":
        return read_duration(f"{length} {unit}")
    seconds = int(decimal_number(length) or -1)
    if seconds % 60 == 0:
        return fixed_duration(Fraction(seconds // 60), "minutes")
    return fixed_duration(Fraction(max(seconds // SECONDS_IN_A_ROUND, 1)), "rounds") if seconds > 0 else None


def _add_change(effect: ActiveEffect, change: Node, content: Content) -> None:
    key, value = change["key"].text, change["value"].text
    mode = change["type"].text or _MODES.get(change["mode"].text or "2", "custom")
    number = decimal_number(value)
    if mode == "subtract" and number is not None:
        mode, number = "add", -number
    subject = _subject_of(key)
    if subject in _OUTSIDE_A_FIGHT or (mode == "add" and (number == 0 or not value)):
        return
    if key.endswith(_OIL) and (creature := _oil_class(value, content)):
        effect.oil = creature
    elif number is None or abs(number) > _LARGEST_CHANGE or not _add_number(effect, key, mode, number, content):
        sign = "+" if mode == "add" and value[:1].isdigit() else _SIGNS.get(mode, "")
        effect.unread.append(f"{_title_of(subject, content) or effect.name or 'Something'} {sign}{value[:40]}")


def _subject_of(key: str) -> str:
    """The part of a key that says what is changed. Some keys of skills lack `skills.`."""
    parts = [part for part in key.split(".") if part not in _KEY_PREFIXES]
    if len(parts) > 1 and parts[-1] in _KEY_SUFFIXES:
        parts.pop()
    is_skill = len(parts) == 2 and parts[0] in STATS
    return ".".join(parts[1:] if is_skill else parts)


def _title_of(subject: str, content: Content) -> str:
    if subject in (*STATS, "hp", "sta", "enc", "rec", "stun", "leap"):
        return subject.upper()
    return _target_of(subject, content) or subject[:60]


def _target_of(subject: str, content: Content) -> str:
    if subject in STATS:
        return subject
    return _TARGETS.get(subject) or (words.skill_id(content, subject) if subject.isalpha() else "")


def _oil_class(value: str, content: Content) -> str:
    """Foundry shortens one of them: `Cursed` is the class of cursed ones."""
    wanted = words.letters(value)
    return next((id for id in content.all(CreatureClass) if wanted and words.letters(id).startswith(wanted)), "")


def _add_number(effect: ActiveEffect, key: str, mode: str, number: float, content: Content) -> bool:
    """Give the effect this change, if one of its fields can hold it."""
    if damage := _DAMAGE_FACTOR.search(key):
        # Authors write the factor that they mean, whatever the mode.
        effect.damage_factors[damage[1]] = number
        return True
    if key.endswith(_PRESENT_HP):
        is_healing = mode == "add" and number > 0 and number.is_integer()
        effect.heals += int(number) if is_healing else 0
        return is_healing
    target = _target_of(_subject_of(key), content)
    if not target or key.endswith("derivedStats.sta.value"):
        return False
    if mode == "override" and target in STATS and number >= 0 and number.is_integer():
        effect.scores[target] = int(number)
        return True
    return _add_modifier(effect.modifiers, target, mode, Fraction(number).limit_denominator(10))


def _add_modifier(modifiers: dict[str, str], target: str, mode: str, number: Fraction) -> bool:
    """A row has one modifier for each target, so additions are summed, and a multiplier must stand alone."""
    before = adjustment(modifiers.get(target, 0))
    if mode == "add" and number.denominator == 1 and not before.factor and abs(before.add + number) <= _LARGEST_CHANGE:
        modifiers[target] = str(before.add + number)
        return True
    can_multiply = target not in modifiers and target not in _ONLY_ADDED_TO
    if mode == "multiply" and can_multiply and 0 <= number.numerator <= _LARGEST_CHANGE:
        modifiers[target] = f"x{number}"
        return True
    return False
