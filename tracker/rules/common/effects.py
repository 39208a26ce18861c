"""Effects coming, going and running out, in any game. What one does is the game's affair."""

from typing import Any, NamedTuple

from attrs import evolve

from tracker.model.combatant import Combatant, Effect
from tracker.model.durations import MINUTE, duration_text, seconds_in, short_duration_text
from tracker.model.fight import C
from tracker.rules.arguments import Who
from tracker.rules.common import hit_points
from tracker.rules.content import R
from tracker.rules.draft import with_changes
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, counted, slug

_LONGEST_IN_ROUNDS = 2 * MINUTE


class Terms(NamedTuple):
    """What ends an effect besides its rounds: somebody's next turn, or the casting that keeps it up."""

    turn_of: str = ""
    through: bool = False
    casting: str = ""

    def on(self, effect: Effect) -> Effect:
        if self.turn_of:
            effect = evolve(effect, turn_of=self.turn_of, turn_edge="closes" if self.through else "opens")
        return evolve(effect, kept_by=(self.casting,)) if self.casting else effect


NO_TERMS = Terms()


class TimedArguments(Who):
    rounds: int | None = None
    minutes: int = 0
    hours: int = 0

    def in_rounds(self, scene: Scene[Any]) -> int | None:
        """The whole length of time, or None if none is given."""
        if not (self.minutes or self.hours):
            return self.rounds
        return scene.rounds_in(seconds_in(hours=self.hours, minutes=self.minutes)) + (self.rounds or 0)


def row_of(scene: Scene[Any], effect: Effect, kind: type[R]) -> R | None:
    """The row that says what the effect does. A GM's own reminder has none."""
    if effect.own:
        return scene.content.unlisted_row(kind, effect.own | {"id": effect.id, "name": effect.label})
    return None if effect.label else scene.content.row(kind, effect.id)


def with_rows(scene: Scene[Any], who: Combatant, kind: type[R]) -> list[tuple[Effect, R]]:
    """Each effect on this combatant with its row. A GM's own reminders are left out, since they have no rules."""
    if not who.effects:
        return []
    return [(effect, row) for effect in who.effects if (row := row_of(scene, effect, kind))]


def rows_on(scene: Scene[Any], who: Combatant, kind: type[R]) -> list[R]:
    """The rows of the effects on this combatant."""
    if not who.effects:
        return []
    return [row for effect in who.effects if (row := row_of(scene, effect, kind))]


def title(scene: Scene[Any], effect: Effect) -> str:
    return effect.label or scene.content.row(scene.viewer.effect_row, effect.id).title


def rounds_text(scene: Scene[Any], rounds: int) -> str:
    """A number of rounds in words. Many are given as time on the clock."""
    seconds = rounds * scene.viewer.seconds_a_round
    return counted(rounds, "round") if seconds < _LONGEST_IN_ROUNDS else duration_text(seconds)


def rounds_on_a_card(scene: Scene[Any], rounds: int) -> str:
    """A card has no room for minutes and seconds in full."""
    seconds = rounds * scene.viewer.seconds_a_round
    if seconds < _LONGEST_IN_ROUNDS:
        return counted(rounds, "round")
    return short_duration_text(seconds) if seconds % MINUTE else duration_text(seconds)


def short_rounds_text(scene: Scene[Any], rounds: int) -> str:
    seconds = rounds * scene.viewer.seconds_a_round
    return f"{rounds}r" if seconds < _LONGEST_IN_ROUNDS else short_duration_text(seconds)


def time_left(scene: Scene[Any], effect: Effect) -> str:
    if effect.turn_of:
        whose = scene.find(effect.turn_of)
        turn = f"{whose.name}'s next turn" if whose else "this round"
        return f"until {turn}" if effect.turn_edge == "opens" else f"through {turn}"
    if effect.rounds is not None:
        return rounds_text(scene, effect.rounds) if effect.rounds else "until next turn"
    return "" if effect.until is None else f"through round {effect.until}"


def free_id(scene: Scene[Any], label: str, suffix: str) -> str:
    """The id for something that the GM has named. The rules must not take it for the real effect of that name."""
    id = slug(label)
    return f"{id}-{suffix}" if id in scene.content.all(scene.viewer.effect_row) else id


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
    if not scene.quiet:
        _announce_gain(scene, who, effect, is_renewed=held is not None)
    row = None if held else row_of(scene, effect, scene.viewer.effect_row)
    if row is None:
        return put(scene, who, effect)
    who = put(scene, who, hit_points.change_maximum(scene, who, effect, row))
    points = hit_points.temporary_given(effect, row)
    # One who is down with no hit points is past the help of temporary ones.
    if points and not (who.state == "down" and not who.hp):
        hit_points.gain_temporary(scene, who, points)
    return scene.now(who)


def _announce_gain(scene: Scene[C], who: Combatant, effect: Effect, is_renewed: bool) -> None:
    name, lasts = title(scene, effect), time_left(scene, effect)
    text = f"{who.name} still has {name}" if is_renewed else f"{who.name}: {name}"
    told = "" if is_renewed or effect.label else text
    totals = [effect.rounds] if effect.rounds else []
    length = f" ({lasts})" if lasts else ""
    does = str(effect.own.get("text", ""))
    steps = [does] if does != name else []
    scene.say("effect", text + length, *steps, target=who, told=told, totals=totals, brief=name + length)


def set_strength(scene: Scene[C], who: Combatant, effect: Effect, amount: int) -> None:
    if amount != effect.amount:
        put(scene, who, evolve(effect, amount=amount))
        name = title(scene, effect)
        scene.say("effect", f"{who.name}'s {name}: {effect.amount} → {amount}", target=who, brief=f"{name} {amount}")


def _renewed(held: Effect, new: Effect) -> Effect:
    """An effect that is gained again keeps its age, and takes the longer time and the greater strength."""
    rounds = None if held.rounds is None or new.rounds is None else max(held.rounds, new.rounds)
    sources = tuple(dict.fromkeys((*held.sources, *new.sources)))
    amount = max(held.amount, new.amount)
    both = evolve(
        new, rounds=rounds, sources=sources, amount=amount, age=held.age, by=new.by or held.by, max_hp=held.max_hp
    )
    if any(not each.is_timed and not each.kept_by for each in (held, new)):
        return evolve(both, turn_of="", turn_edge="opens", kept_by=())
    if bool(held.turn_of) != bool(new.turn_of):
        by_turn, other = (held, new) if held.turn_of else (new, held)
        longer = by_turn if other.rounds == 0 else other
        both = evolve(both, rounds=longer.rounds, turn_of=longer.turn_of, turn_edge=longer.turn_edge)
    return evolve(both, kept_by=tuple(dict.fromkeys((*held.kept_by, *new.kept_by))))


def drop(scene: Scene[C], who: Combatant, id: str, why: str = "") -> C:
    current = scene.now(who)
    effect = current.effect(id)
    if effect is None:
        return current
    if not scene.quiet:
        brief = f"{title(scene, effect)} ends"
        text = f"{who.name}: {brief}"
        kind = "reminder" if effect.label and not effect.own else "effect"
        told = "" if effect.label else text
        scene.say(kind, f"{text} ({why})" if why else text, target=who, told=told, brief=brief)
    scene.update(who, effects=tuple(each for each in current.effects if each is not effect))
    hit_points.restore_maximum(scene, who, effect)
    if current.temporary_hp and (row := row_of(scene, effect, scene.viewer.effect_row)):
        # Damage is taken to have used this effect's points before those of any other.
        spare = current.temporary_hp - temporary_hp_from_effects(scene, scene.now(who))
        hit_points.lose_temporary(scene, who, min(hit_points.temporary_given(effect, row), spare))
    return scene.now(who)


def temporary_hp_from_effects(scene: Scene[Any], who: Combatant) -> int:
    return sum(hit_points.temporary_given(*each) for each in with_rows(scene, who, scene.viewer.effect_row))


def count_down(scene: Scene[C], who: C) -> None:
    """As a turn opens, end the effects that have run out, and make the rest a round older."""
    if not who.effects:
        return
    for effect in who.effects:
        if effect.rounds == 0:
            scene.rules.end_effect(scene, scene.now(who), effect.id, "time is up")
    older = tuple(
        with_changes(each, {"age": each.age + 1, "rounds": None if each.rounds is None else each.rounds - 1})
        for each in scene.now(who).effects
    )
    scene.update(who, effects=older)
    for effect in older:
        if effect.label and not effect.own:
            scene.remind(f"{who.name}: {effect.label}", who)


def _tied_to_turn_of(scene: Scene[C], whose: C) -> list[tuple[C, Effect]]:
    tied = []
    for who in scene.combatants:
        for effect in who.effects:
            if effect.turn_of == whose.id:
                tied.append((who, effect))
    return tied


def expire_as_turn_opens(scene: Scene[C], whose: C) -> None:
    for who, effect in _tied_to_turn_of(scene, whose):
        if effect.turn_edge == "closes":
            put(scene, who, evolve(effect, turn_edge="closing"))
        else:
            scene.rules.end_effect(scene, scene.now(who), effect.id, f"{whose.name}'s turn has come")


def expire_as_turn_closes(scene: Scene[C], whose: C) -> None:
    for who, effect in _tied_to_turn_of(scene, whose):
        if effect.turn_edge == "closing":
            scene.rules.end_effect(scene, scene.now(who), effect.id, f"{whose.name}'s turn is over")


def expire_with_round(scene: Scene[C]) -> None:
    """An effect that waits for the turn of one who has no more turns ends here too."""
    for who in scene.with_effects:
        for effect in who.effects:
            is_due = effect.until is not None and effect.until <= scene.round
            if is_due or (effect.turn_of and not _still_takes_turns(scene, effect.turn_of)):
                scene.rules.end_effect(scene, scene.now(who), effect.id, "the round is over")


def _still_takes_turns(scene: Scene[C], id: str) -> bool:
    who = scene.find(id)
    return who is not None and scene.viewer.takes_turns(who)


class ReminderArguments(Who):
    text: str = ""
    rounds: int | None = None


def add_reminder(scene: Scene[C], args: ReminderArguments) -> None:
    label = clean_name(args.text)
    id = free_id(scene, label, "reminder")
    for who in scene.many(args.who):
        gain(scene, who, Effect(id=id, label=label, rounds=args.rounds))
