"""Effects coming, going and running out, in any game. What one does is the game's affair."""

from typing import Any

from attrs import evolve

from tracker.model.combatant import Combatant, Effect
from tracker.model.fight import C
from tracker.rules.arguments import Who
from tracker.rules.content import R
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, counted, slug


def row_of(scene: Scene[Any], effect: Effect, kind: type[R]) -> R | None:
    """The row that says what the effect does. A GM's own reminder has none."""
    return None if effect.label else scene.content.row(kind, effect.id)


def with_rows(scene: Scene[Any], who: Combatant, kind: type[R]) -> list[tuple[Effect, R]]:
    """Each effect on this combatant with its row. A GM's own reminders are left out, since they have no rules."""
    return [(effect, row) for effect in who.effects if (row := row_of(scene, effect, kind))]


def rows_on(scene: Scene[Any], who: Combatant, kind: type[R]) -> list[R]:
    """The rows of the effects on this combatant."""
    return [row for _, row in with_rows(scene, who, kind)]


def title(scene: Scene[Any], effect: Effect) -> str:
    return effect.label or scene.content.row(scene.rules.effect_row, effect.id).title


def time_left(effect: Effect) -> str:
    if effect.rounds is not None:
        return counted(effect.rounds, "round") if effect.rounds else "until next turn"
    return "" if effect.until is None else f"through round {effect.until}"


def put(scene: Scene[C], who: Combatant, effect: Effect) -> C:
    """Add the effect without a word in the log, or replace the one of its id in its place."""
    held = scene.now(who).effects
    if any(each.id == effect.id for each in held):
        return scene.update(who, effects=tuple(effect if each.id == effect.id else each for each in held))
    return scene.update(who, effects=(*held, effect))


def gain(scene: Scene[C], who: Combatant, effect: Effect) -> C:
    """Add the effect and log it. A second source never doubles an effect, but may make it last longer."""
    held = scene.now(who).effect(effect.id)
    if held:
        effect = _renewed(held, effect)
    name, lasts = title(scene, effect), time_left(effect)
    text = f"{who.name} still has {name}" if held else f"{who.name}: {name}"
    told = "" if held or effect.label else text
    totals = [effect.rounds] if effect.rounds else []
    length = f" ({lasts})" if lasts else ""
    scene.say("effect", text + length, target=who, told=told, totals=totals, brief=name + length)
    return put(scene, who, effect)


def _renewed(held: Effect, new: Effect) -> Effect:
    """An effect that is gained again keeps its age, and takes the longer time and the greater strength."""
    rounds = None if held.rounds is None or new.rounds is None else max(held.rounds, new.rounds)
    sources = tuple(dict.fromkeys((*held.sources, *new.sources)))
    amount = max(held.amount, new.amount)
    return evolve(new, rounds=rounds, sources=sources, amount=amount, age=held.age, by=new.by or held.by)


def drop(scene: Scene[C], who: Combatant, id: str, why: str = "") -> C:
    current = scene.now(who)
    effect = current.effect(id)
    if effect is None:
        return current
    brief = f"{title(scene, effect)} ends"
    text = f"{who.name}: {brief}"
    kind, told = ("reminder", "") if effect.label else ("effect", text)
    scene.say(kind, f"{text} ({why})" if why else text, target=who, told=told, brief=brief)
    return scene.update(who, effects=tuple(each for each in current.effects if each is not effect))


def count_down(scene: Scene[C], who: C) -> None:
    """As a turn opens, end the effects that have run out, and make the rest a round older."""
    if not who.effects:
        return
    for effect in who.effects:
        if effect.rounds == 0:
            scene.rules.end_effect(scene, scene.now(who), effect.id, "time is up")
    older = tuple(
        evolve(each, age=each.age + 1, rounds=None if each.rounds is None else each.rounds - 1)
        for each in scene.now(who).effects
    )
    scene.update(who, effects=older)
    for effect in older:
        if effect.label:
            scene.remind(f"{who.name}: {effect.label}", who)


def expire_with_round(scene: Scene[C]) -> None:
    for who in scene.combatants:
        for effect in who.effects:
            if effect.until is not None and effect.until <= scene.round:
                scene.rules.end_effect(scene, scene.now(who), effect.id, "the round is over")


class ReminderArguments(Who):
    text: str = ""
    rounds: int | None = None


def add_reminder(scene: Scene[C], args: ReminderArguments) -> None:
    label = clean_name(args.text)
    id = slug(label)
    if id in scene.content.all(scene.rules.effect_row):
        # The rules must not take a reminder for the real effect of the same name.
        id = f"{id}-reminder"
    for who in scene.many(args.who):
        gain(scene, who, Effect(id=id, label=label, rounds=args.rounds))
