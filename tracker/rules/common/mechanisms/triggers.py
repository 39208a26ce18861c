"""Firing triggers. A rule says that a moment has come, and whatever waits for it follows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.rules.common.mechanisms import uses
from tracker.rules.hooks import Origin, Source, Triggers
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import BaseTrigger, Moment
from tracker.text import listed

_LONGEST_CHAIN = 8
_OWN_MOMENTS_OF_A_BLOW = ("hits", "misses", "deals-damage")
_MOMENTS_OF_DAMAGE = ("takes-damage", "falls-under", "becomes-wounded", "falls")
_TARGETS_MOMENTS_OF_A_BLOW = ("is-hit", "is-missed", *_MOMENTS_OF_DAMAGE)


class Event(NamedTuple):
    """What is known of a moment, besides whose it is."""

    other: Combatant | None = None
    # This much damage was dealt, by a blow of these kinds.
    dealt: int = 0
    kinds: tuple[str, ...] = ()


_PLAIN = Event()


def waiting_for(scene: Scene[Any], who: Combatant, *moments: str) -> list[tuple[Source[Any], Any]]:
    """The combatant's triggers for these moments, each with what has it."""
    sources = scene.viewer.sources(scene, scene.now(who))
    return [(source, each) for source in sources for each in source.row.all_triggers if each.at in moments]


def fire(
    scene: Scene[Any],
    who: Combatant,
    moment: Moment,
    other: Combatant | None = None,
    dealt: int = 0,
    kinds: tuple[str, ...] = (),
) -> None:
    waiting = scene.viewer.influences(scene, scene.now(who)).triggers.get(moment)
    if not waiting:
        return
    event = Event(other, dealt, kinds)
    for source, trigger in waiting:
        if not scene.now(who).gone or moment == "falls":
            fire_one(scene, who, source, trigger, event)
    if any(trigger.unless_suffered for _, trigger in waiting):
        scene.update(who, suffered=())


def fire_for_all(scene: Scene[Any], moment: Moment) -> None:
    for who in scene.combatants:
        if not who.gone:
            fire(scene, who, moment)


def reset_for_next_fight(scene: Scene[Any], who: Combatant) -> None:
    """The last fight may or may not have been ended, so only what does no harm a second time is fired."""
    for source, trigger in waiting_for(scene, who, "fight-ends"):
        if source.effect and all(result.sets or result.clear for result in trigger.results):
            fire_one(scene, who, source, trigger)


def after_ending(scene: Scene[Any], who: Combatant, ended: Source[Any]) -> None:
    for trigger in ended.row.all_triggers:
        if trigger.at == "ends":
            fire_one(scene, who, ended, trigger)


def after_hit(scene: Scene[Any], victim: Combatant, by: Combatant | None, dealt: int, kinds: tuple[str, ...]) -> None:
    if by:
        fire(scene, by, "hits", victim, dealt, kinds)
    fire(scene, victim, "is-hit", by, dealt, kinds)


def after_miss(scene: Scene[Any], target: Combatant, by: Combatant, kinds: tuple[str, ...]) -> None:
    fire(scene, by, "misses", target, kinds=kinds)
    fire(scene, target, "is-missed", by, kinds=kinds)


def after_damage(
    scene: Scene[Any], before: Combatant, by: Combatant | None, dealt: int, kinds: tuple[str, ...] = ()
) -> None:
    """Fire all that a loss of hit points sets off. `before` is the victim as it was before that loss."""
    if not dealt or before.gone:
        return
    if by:
        fire(scene, by, "deals-damage", before, dealt, kinds)
    who = scene.now(before)
    waiting = scene.viewer.influences(scene, who).triggers
    if not waiting:
        return
    _note_what_was_suffered(scene, who, waiting, kinds)
    if waiting.keys().isdisjoint(_MOMENTS_OF_DAMAGE):
        return
    fire(scene, who, "takes-damage", by, dealt, kinds)
    for source, trigger in waiting_for(scene, who, "falls-under"):
        if before.hp >= trigger.under and not scene.now(who).gone:
            fire_one(scene, who, source, trigger, Event(by, dealt, kinds))
    game = scene.rules.mechanisms
    if game.is_wounded(who) and not game.is_wounded(before):
        fire(scene, who, "becomes-wounded", by, dealt, kinds)
    if before.state == "up" and who.state != "up":
        fire(scene, who, "falls", by, dealt, kinds)


def _note_what_was_suffered(scene: Scene[Any], who: Combatant, waiting: Triggers, kinds: tuple[str, ...]) -> None:
    watched = {kind for each in waiting.values() for _, trigger in each for kind in trigger.unless_suffered}
    if watched and (new := watched.intersection(kinds).difference(who.suffered)):
        scene.update(who, suffered=(*who.suffered, *sorted(new)))


def fire_one(
    scene: Scene[Any], who: Combatant, source: Source[Any], trigger: BaseTrigger, event: Event = _PLAIN
) -> None:
    """Fire the trigger if its conditions hold.

    Triggers may set one another off. Each comes only once in such a chain, so a chain always ends.
    """
    who = scene.now(who)
    if not _conditions_hold(scene, who, source, trigger, event):
        return
    victims, key = _victims(scene, who, trigger, event), (who.id, source.row.id, trigger)
    if not victims or key in scene.fired_in_chain or scene.chain_length >= _LONGEST_CHAIN:
        return
    scene.fired_in_chain.add(key)
    scene.chain_length += 1
    try:
        with scene.occasion(source.row.id, who):
            if _goes_ahead(scene, who, source, trigger):
                _apply(scene, who, source, trigger, event, victims)
    finally:
        scene.chain_length -= 1
        if not scene.chain_length:
            scene.fired_in_chain.clear()


def _victims(scene: Scene[Any], who: Combatant, trigger: BaseTrigger, event: Event) -> list[Combatant]:
    if not trigger.on:
        return [who]
    if trigger.on == "other":
        return [event.other] if event.other else []
    others = [each for each in scene.combatants if not each.gone and each.id != who.id]
    return [each for each in others if (each.side == who.side) == (trigger.on == "allies")]


def _conditions_hold(
    scene: Scene[Any], who: Combatant, source: Source[Any], trigger: BaseTrigger, event: Event
) -> bool:
    turns = source.effect.age if source.effect else scene.round
    conditions = (
        not trigger.under or who.hp < trigger.under,
        not trigger.wounded or scene.rules.mechanisms.is_wounded(who),
        not trigger.hurt or who.hp < who.max_hp,
        not trigger.over or event.dealt > trigger.over,
        not trigger.kinds or any(kind in event.kinds for kind in trigger.kinds),
        not trigger.has or who.effect(trigger.has) is not None,
        not trigger.lacks or who.effect(trigger.lacks) is None,
        not trigger.every or turns % trigger.every == 0,
        not trigger.spends or uses.left(scene, who, source) != 0,
    )
    return all(conditions)


def _goes_ahead(scene: Scene[Any], who: Combatant, source: Source[Any], trigger: BaseTrigger) -> bool:
    """Settle the conditions that are logged, rolled or asked for."""
    title = trigger.name or source.row.title
    why_not = scene.rules.mechanisms.why_trigger_fails(scene, who, source, trigger)
    if stoppers := [kind for kind in trigger.unless_suffered if kind in who.suffered]:
        why_not = f"{who.name} took {listed(stoppers, 'and')} damage: no {title}"
    if why_not:
        scene.say("note", why_not, target=who)
        return False
    if trigger.optional and not scene.volunteered("react", f"{who.name} uses {title}"):
        return False
    return scene.chance(trigger.chance, title)


def _apply(
    scene: Scene[Any], who: Combatant, source: Source[Any], trigger: BaseTrigger, event: Event, victims: list[Combatant]
) -> None:
    title = trigger.name or source.row.title
    if trigger.spends:
        uses.spend(scene, who, source)
    if trigger.on or any(_needs_its_cause_named(result) for result in trigger.results):
        scene.say("effect", f"{who.name}'s {title} is set off", actor=who)
    origin = Origin(
        user=who if trigger.on else None,
        title=title,
        numbers={"amount": source.amount, "rank": source.amount, "dealt": event.dealt},
        effect=source.effect.id if source.effect else "",
        bearer=who,
    )
    for victim in scene.one_by_one(victims):
        scene.rules.mechanisms.apply(scene, victim, trigger.results, origin)


def _needs_its_cause_named(result: Any) -> bool:
    """Damage, healing and a change of strength name their own cause in the log."""
    return bool(result.effect or result.summons or result.restores)


def left_out_of_odds(scene: Scene[Any], who: Combatant, target: Combatant, has_later_blow: bool) -> Iterator[str]:
    """Name each trigger that could change the odds of an attack. The odds follow none of them."""
    waiting = waiting_for(scene, who, *_OWN_MOMENTS_OF_A_BLOW) + waiting_for(scene, target, *_TARGETS_MOMENTS_OF_A_BLOW)
    for source, trigger in waiting:
        befalls_target = bool(trigger.on) == (trigger.at in _OWN_MOMENTS_OF_A_BLOW)
        if has_later_blow or (befalls_target and any(result.changes_hp for result in trigger.results)):
            yield f"what {trigger.name or source.row.title} sets off"
