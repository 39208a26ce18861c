"""Rows put into words from their own data, so that what is shown cannot differ from what is applied."""

from tracker.games.witcher.rows.basics import STATS, TARGETS, Location, Skill
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.model.modifiers import Adjustment, Modifiers, adjustment, factor
from tracker.rules.content import Content
from tracker.text import counted


def target_title(content: Content, target: str) -> str:
    if target in STATS:
        return target.upper()
    if target in TARGETS:
        return TARGETS[target]
    skill = content.all(Skill).get(target)
    return skill.title if skill else f"{target} skills"


def modifiers_text(content: Content, modifiers: Modifiers) -> list[str]:
    """Targets with the same modifier are named together, as in `REF, DEX -1`."""
    grouped: dict[str, list[str]] = {}
    for target, written in modifiers.items():
        grouped.setdefault(_adjustment_text(adjustment(written)), []).append(target_title(content, target))
    return [f"{', '.join(targets)} {size}" for size, targets in grouped.items()]


def _adjustment_text(change: Adjustment) -> str:
    if change.factor:
        return str(change.factor)
    if change.per_amount:
        size = "its strength" if change.step == 1 else f"its strength ÷ {change.step}"
        if abs(change.per_amount) > 1:
            size += f" × {abs(change.per_amount)}"
        return f"less {size}" if change.per_amount < 0 else f"plus {size}"
    return f"{change.add:+}"


def stage_text(content: Content, rule: WoundRule, name: str) -> str:
    if rule.kills:
        return "dead at once" if name == "fresh" else "not possible"
    stage, fresh = rule.stage(name), name == "fresh"
    parts = [
        "Death save at once" if rule.death_save and fresh else "",
        *stage.effects,
        f"{stage.tick} {stage.tick_type} damage a round" if stage.tick else "",
        f"Stun save every {stage.stun_save_every} rounds" if stage.stun_save_every else "",
        *modifiers_text(content, stage.modifiers),
        stage.note or ("the arm is useless" if stage.arm_useless else ""),
    ]
    text = "; ".join(filter(None, parts)) or "no penalty"
    return f"for life: {text}" if rule.for_life and stage is rule.treated else text


def ending_text(content: Content, rule: EffectRule, cast: int | None = None) -> str:
    """How the effect ends, in words that follow "ends"."""
    hp = rule.ending.hp
    if hp and not rule.ending.skill:
        return f"with {hp} damage to it"
    return _own_ending_text(content, rule, cast) + (f", or with {hp} damage to it" if hp else "")


def _own_ending_text(content: Content, rule: EffectRule, cast: int | None) -> str:
    ending = rule.ending
    skill = "Control" if ending.skill == "control" else target_title(content, ending.skill)
    if ending.stun_save:
        return "on a Stun save, which takes the turn"
    if ending.action:
        return f"with {ending.action}"
    if ending.against:
        return f"on {skill} against the holder's {target_title(content, ending.against)}"
    if ending.against_cast:
        return f"on {skill} over the cast" + ("" if cast is None else f" of {cast}")
    if ending.skill and not ending.stays:
        return f"on {skill} DC {ending.dc}"
    if "until-round-ends" in rule.flags:
        return "with the round"
    if rule.rounds is not None:
        return f"after {counted(rule.rounds, 'round')}" if rule.rounds else "as the next turn starts"
    return "on the GM's word"


def location_text(location: Location) -> str:
    parts = [f"aim {location.aim}", f"damage {factor(location.damage)}"]
    for plan, rolls in (("humanoid", location.humanoid), ("monster", location.monster)):
        if rolls:
            parts.append(f"{plan} {', '.join(map(str, rolls))}")
    if location.weak_spot:
        parts.append("a weak spot")
    return " · ".join(parts)
