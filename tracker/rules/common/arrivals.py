"""Bringing the party or the foes over from another fight."""

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.model.fight import C
from tracker.model.plain import from_plain
from tracker.rules.common.mechanisms import castings, clock, triggers, uses
from tracker.rules.common.roster import join, require_room
from tracker.rules.common.session_commands import BringArguments
from tracker.rules.params import pick_habit
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, folded, slug


def bring(scene: Scene[C], args: BringArguments) -> None:
    arrivals = [from_plain(scene.viewer.combatant, image) for image in args.arrivals or ()]
    if not arrivals:
        raise Refusal(f"{args.fight} has no {args.side} to bring.")
    present = {folded(who.name): who for who in scene.combatants}
    handles = {who.handle for who in scene.combatants}
    groups: dict[str, str] = {}
    newcomers: list[tuple[C, int]] = []
    # This holds the name that each arrival has here, by the id that it had there.
    names: dict[str, str] = {}
    for arrival in arrivals:
        who = _ready_for_a_new_fight(scene.rules.for_next_fight(scene, arrival))
        names[arrival.id] = who.name
        namesake = present.get(folded(who.name))
        if namesake and who.side == namesake.side == "party":
            _bring_up_to_date(scene, namesake, who)
            continue
        who, number = _with_free_name(scene, who, set(present))
        names[arrival.id] = who.name
        present[folded(who.name)] = who
        group = groups.setdefault(who.group, slug(who.name)) if who.group else ""
        init = who.init if who.side == "foe" else None
        handle = "" if number or who.handle in handles else who.handle
        newcomers.append((evolve(who, group=group, init=init, handle=handle), number))
    require_room(scene, len(newcomers))
    if newcomers:
        join(scene, newcomers)

    by_name = {who.name: who for who in scene.combatants}
    arrived = {old_id: by_name[name] for old_id, name in names.items()}
    for who in arrived.values():
        _leave_the_old_fight_behind(scene, who, arrived)
    if args.seconds:
        clock.pass_time(scene, [scene.now(who) for who in arrived.values()], args.seconds)


def _ready_for_a_new_fight(who: C) -> C:
    habits = {name: value for name, value in who.habits.items() if name != pick_habit("weapon")}
    return evolve(
        who,
        effects=tuple(evolve(effect, by="") for effect in who.effects if effect.until is None),
        side=who.true_side,
        own_side=None,
        state="up" if who.state == "fled" else who.state,
        departure="",
        suffered=(),
        last_turn=0,
        delayed=0,
        habits=habits | {"target": ""},
    )


def _leave_the_old_fight_behind(scene: Scene[C], who: C, arrived: dict[str, C]) -> None:
    """Its castings go on for those who came with it. An area stays where it was."""
    carried = []
    for casting in scene.now(who).castings:
        under = tuple(arrived[id].id for id in casting.under if id in arrived)
        carried.append(evolve(casting, under=under, summoned=(), turned=(), began_in=0))
    scene.update(who, castings=tuple(carried))
    for casting in carried:
        if casting.area:
            castings.end(scene, casting.key, "it is left behind")
    castings.free_from_lost_castings(scene, scene.now(who))
    for effect in scene.now(who).effects:
        if effect.turn_of:
            scene.rules.end_effect(scene, scene.now(who), effect.id, "the fight is over")
    triggers.reset_for_next_fight(scene, who)
    uses.renew(scene, who, "fight")


def _bring_up_to_date(scene: Scene[C], old: C, new: C) -> None:
    """The character who arrives takes the place in the order of the one who is here already."""
    castings.end_all(scene, old, f"{old.name} is brought up to date")
    scene.put(evolve(new, id=old.id, handle=old.handle, init=old.init, last_turn=old.last_turn, delayed=old.delayed))
    scene.say("join", f"{new.name} is brought up to date", actor=old)


def _with_free_name(scene: Scene[C], who: C, taken: set[str]) -> tuple[C, int]:
    """Numbers are never reused, so a second Ghoul 1 takes the next one free."""
    base, _, digits = who.name.rpartition(" ")
    ends_in_a_number = base and digits.isascii() and digits.isdigit() and len(digits) < 5
    if not ends_in_a_number:
        if folded(who.name) not in taken:
            return who, 0
        base, digits = who.name[: limits.NAME_LENGTH - 5], "2"
    number = max(int(digits), scene.head.numbers.get(slug(base), 0) + 1)
    while folded(f"{base} {number}") in taken:
        number += 1
    scene.amend(numbers=scene.head.numbers | {slug(base): number})
    return evolve(who, id="", name=clean_name(f"{base} {number}")), number
