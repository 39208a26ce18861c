"""Temporary hit points, and the changes that an effect makes to them and to the maximum."""

from typing import Any

from attrs import evolve

from tracker.model.combatant import Combatant, Effect
from tracker.model.modifiers import MAX_HP, TEMPORARY_HP, adjustment
from tracker.rules.content import EffectRow
from tracker.rules.ruleset import Scene


def gain_temporary(scene: Scene[Any], who: Combatant, points: int) -> None:
    who = scene.now(who)
    scene.update(who, hp=who.hp + points, temporary_hp=who.temporary_hp + points)
    scene.say("note", f"{who.name}: {who.hp} → {who.hp + points} HP ({points} temporary)", target=who)


def lose_temporary(scene: Scene[Any], who: Combatant, points: int) -> None:
    """Take away temporary hit points. Losing them never kills."""
    who = scene.now(who)
    lost = min(points, who.temporary_hp)
    if lost > 0:
        hp = max(who.hp - lost, min(who.hp, 1))
        scene.update(who, hp=hp, temporary_hp=who.temporary_hp - lost)
        scene.say("note", f"{who.name}: {who.hp} → {hp} HP (temporary HP are lost)", target=who)


def temporary_given(effect: Effect, row: EffectRow) -> int:
    """The temporary hit points that the effect gave as it was gained."""
    return row.temporary_hp + max(adjustment(row.modifiers.get(TEMPORARY_HP, 0)).size(effect.amount), 0)


def change_maximum(scene: Scene[Any], who: Combatant, effect: Effect, row: EffectRow) -> Effect:
    """Apply a new effect's change to the maximum, and return the effect with that change noted on it.

    A higher maximum brings its points with it.
    """
    if MAX_HP not in row.modifiers:
        return effect
    who, change = scene.now(who), adjustment(row.modifiers[MAX_HP])
    wanted = change.factor.of(who.max_hp) if change.factor else who.max_hp + change.size(effect.amount)
    most = max(wanted, 1)
    is_gaining = most > who.max_hp and who.hp > 0
    _set_maximum(scene, who, most, who.hp + most - who.max_hp if is_gaining else who.hp)
    return evolve(effect, max_hp=most - who.max_hp)


def restore_maximum(scene: Scene[Any], who: Combatant, ended: Effect) -> None:
    who = scene.now(who)
    if ended.max_hp:
        _set_maximum(scene, who, max(who.max_hp - ended.max_hp, 1), who.hp)


def _set_maximum(scene: Scene[Any], who: Combatant, most: int, hp: int) -> None:
    hp = min(hp, most + who.temporary_hp)
    scene.update(who, max_hp=most, hp=hp)
    scene.say("note", f"{who.name}: {who.hp}/{who.max_hp} → {hp}/{most} HP", target=who)
