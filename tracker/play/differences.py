"""How two states of a fight differ, in the words of its cards."""

from collections.abc import Iterator
from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene


def differences(old: Scene[Any], new: Scene[Any]) -> list[str]:
    lines = [f"{who.name} is no longer in the fight" for who in old.combatants if not new.find(who.id)]
    lines += [f"{who.name} is in the fight" for who in new.combatants if not old.find(who.id)]
    for was, who in _changed_combatants(old, new):
        if changes := _card_changes(old, new, was, who):
            lines.append(f"{who.name}: {', '.join(changes)}")
    if _whose_turn(old) != _whose_turn(new):
        lines.append(f"The turn: {_whose_turn(old)} → {_whose_turn(new)}")
    if _order_among(old, new) != _order_among(new, old):
        lines.append("The order changes")
    if old.head.settings != new.head.settings:
        lines.append("The settings change")
    return lines


def harm_done(old: Scene[Any], new: Scene[Any]) -> str:
    """One line for an action whose log is too long to take in: hit points, and what is new on each card."""
    parts = []
    for was, who in _changed_combatants(old, new):
        news = [f"{was.hp} → {who.hp}"] if was.hp != who.hp else []
        old_tags = full_card(old, was).tags
        news += [tag.text for tag in full_card(new, who).tags if tag not in old_tags and tag.tone in ("bad", "muted")]
        if news:
            parts.append(f"{who.name} {', '.join(news)}")
    return " · ".join(parts)


def _changed_combatants(old: Scene[Any], new: Scene[Any]) -> Iterator[tuple[Combatant, Combatant]]:
    """Each one who is in both fights and has changed, as it was and as it is."""
    for who in new.combatants:
        was = old.find(who.id)
        if was and was is not who and was != who:
            yield was, who


def _whose_turn(scene: Scene[Any]) -> str:
    return f"round {scene.round}, {scene.acting.name if scene.acting else 'nobody'}"


def _order_among(scene: Scene[Any], other: Scene[Any]) -> list[str]:
    """The order of those who are in both fights."""
    return [who.id for who in scene.combatants if other.find(who.id)]


def _card_changes(old: Scene[Any], new: Scene[Any], was: Combatant, who: Combatant) -> list[str]:
    before, after = full_card(old, was), full_card(new, who)
    old_values = {meter.label: meter.value for meter in before.meters}
    changes = [
        f"{meter.label} {old_values.get(meter.label)} → {meter.value}"
        for meter in after.meters
        if old_values.get(meter.label) != meter.value
    ]
    if before.figures != after.figures:
        changes.append(f"{' '.join(before.figures) or 'none'} → {' '.join(after.figures) or 'none'}")
    if not who.gone:
        changes += [f"no longer {tag.text}" for tag in before.tags if tag not in after.tags]
    changes += [f"now {tag.text}" for tag in after.tags if tag not in before.tags]
    if not changes and (was.name != who.name or new.rules.sheet(new, who) != old.rules.sheet(old, was)):
        return ["its sheet changes"]
    return changes
