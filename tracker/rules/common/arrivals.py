"""Bringing the party or the foes over from another fight."""

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.model.fight import C
from tracker.model.plain import from_plain
from tracker.model.types import Data, Definitions
from tracker.rules.arguments import Arguments
from tracker.rules.common.roster import join, require_room
from tracker.rules.params import pick_habit
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, folded, slug


class BringArguments(Arguments):
    side: str = ""
    fight: str = ""
    # A rule reads no file, so the session fills these in: the other fight's combatants, and its house content.
    arrivals: tuple[Data, ...] | None = None
    house: Definitions | None = None


def bring(scene: Scene[C], args: BringArguments) -> None:
    arrivals = [from_plain(scene.rules.combatant, image) for image in args.arrivals or ()]
    if not arrivals:
        raise Refusal(f"{args.fight} has no {args.side} to bring.")
    present = {folded(who.name): who for who in scene.combatants}
    handles = {who.handle for who in scene.combatants}
    groups: dict[str, str] = {}
    newcomers: list[tuple[C, int]] = []
    for arrival in arrivals:
        who = scene.rules.for_next_fight(scene, arrival)
        lasting = tuple(evolve(effect, by="") for effect in who.effects if effect.until is None)
        habits = {name: value for name, value in who.habits.items() if name != pick_habit("weapon")}
        who = evolve(who, effects=lasting, last_turn=0, delayed=0, habits=habits | {"target": ""})
        namesake = present.get(folded(who.name))
        if namesake and who.side == namesake.side == "party":
            _bring_up_to_date(scene, namesake, who)
            continue
        who, number = _with_free_name(scene, who, set(present))
        present[folded(who.name)] = who
        group = groups.setdefault(who.group, slug(who.name)) if who.group else ""
        init = who.init if who.side == "foe" else None
        handle = "" if number or who.handle in handles else who.handle
        newcomers.append((evolve(who, group=group, init=init, handle=handle), number))
    require_room(scene, len(newcomers))
    if newcomers:
        join(scene, newcomers)


def _bring_up_to_date(scene: Scene[C], old: C, new: C) -> None:
    """The character who arrives takes the place in the order of the one who is here already."""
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
