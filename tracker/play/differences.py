"""How two states of a fight differ, in the words of its cards."""

from collections.abc import Iterator
from typing import Any

from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene


def differences(old: Scene[Any], new: Scene[Any]) -> list[str]:
    lines = [f"{who.name} is no longer in the fight" for who in old.combatants if not new.find(who.id)]
    lines += [f"{who.name} is in the fight" for who in new.combatants if not old.find(who.id)]
    for was, who in _changed(old, new):
        if changes := _card_changes(old, new, was, who):
            lines.append(f"{who.name}: {', '.join(changes)}")
    turns = [f"round {each.round}, {each.acting.name if each.acting else 'nobody'}" for each in (old, new)]
    if turns[0] != turns[1]:
        lines.append(f"The turn: {turns[0]} → {turns[1]}")
    if _order_among(old, new) != _order_among(new, old):
        lines.append("The order changes")
    if old.head.settings != new.head.settings:
        lines.append("The settings change")
    return lines


def harm_done(old: Scene[Any], new: Scene[Any]) -> str:
    """One line for an action whose log is too long to take in: hit points, and what is new on each card."""
    parts = []
    for was, who in _changed(old, new):
        known = full_card(old, was).tags
        news = [tag.text for tag in full_card(new, who).tags if tag not in known and tag.tone in ("bad", "muted")]
        if said := [f"{was.hp} → {who.hp}"] * (was.hp != who.hp) + news:
            parts.append(f"{who.name} {', '.join(said)}")
    return " · ".join(parts)


def _changed(old: Scene[Any], new: Scene[Any]) -> Iterator[tuple[Any, Any]]:
    pairs = ((old.find(who.id), who) for who in new.combatants)
    return ((was, who) for was, who in pairs if was and was is not who and was != who)


def _order_among(scene: Scene[Any], other: Scene[Any]) -> list[str]:
    return [who.id for who in scene.combatants if other.find(who.id)]


def _card_changes(old: Scene[Any], new: Scene[Any], was: Any, who: Any) -> list[str]:
    before, after = full_card(old, was), full_card(new, who)
    values = {meter.label: meter.value for meter in before.meters}
    changes = [f"{m.label} {values.get(m.label)} → {m.value}" for m in after.meters if values.get(m.label) != m.value]
    if before.figures != after.figures:
        changes.append(f"{' '.join(before.figures) or 'none'} → {' '.join(after.figures) or 'none'}")
    if not who.gone:
        changes += [f"no longer {tag.text}" for tag in before.tags if tag not in after.tags]
    changes += [f"now {tag.text}" for tag in after.tags if tag not in before.tags]
    if not changes and (was.name != who.name or new.rules.sheet(new, who) != old.rules.sheet(old, was)):
        return ["its sheet changes"]
    return changes
