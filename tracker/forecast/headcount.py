"""The same fight with more or fewer of one kind of foe."""

from collections import Counter
from itertools import count
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal, nearest
from tracker.matching import choose
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.text import listed, plural, quoted, slug

# Each step of a sweep adds a quarter to the number, and the last reaches at least this many.
_STRIDE = 4
_LEAST_REACH = 30


def kind_of(who: Combatant) -> str:
    return who.kind or who.name


def of_one_kind(foes: list[Combatant], wanted: str = "") -> list[Combatant]:
    """The foes of the kind that is named, or else of the commonest kind."""
    kinds = [kind for kind, _ in Counter(map(kind_of, foes)).most_common()]
    named = choose(wanted, kinds, lambda kind: (kind, plural(kind)), whole_names_only=True) if wanted else kinds
    kind = next(iter(named), None)
    if kind is None:
        raise Refusal(f"No foe here is a {quoted(wanted)}: choose {listed(kinds)}.{nearest(wanted, kinds)}")
    return [who for who in foes if kind_of(who) == kind]


def steps(fight: Fight[Any], present: int, most: int | None) -> list[int]:
    """The numbers to try: one by one at first, then in longer strides. The present number is among them."""
    room = limits.COMBATANTS - len(fight.combatants) + present
    if most is not None and not 1 <= most <= room:
        raise Refusal(f"A sweep goes up to between 1 and {room}: a fight holds {limits.COMBATANTS} combatants.")
    most = most or min(max(2 * present, _LEAST_REACH), room)
    numbers = [1]
    while numbers[-1] < most:
        numbers.append(min(numbers[-1] + max(numbers[-1] // _STRIDE, 1), most))
    return sorted({*numbers, min(present, most)})


def with_headcount(fight: Fight[Any], members: list[Combatant], number: int) -> Fight[Any]:
    """The last ones leave; newcomers are copies of the healthiest, and share its initiative."""
    leaving = {who.id for who in members[number:]}
    original = max(members, key=lambda who: who.hp)
    model = evolve(original, group=original.group or original.id)
    numbered_ids = (f"{slug(kind_of(model))}-{place}" for place in count(1))
    free_ids = (id for id in numbered_ids if not fight.find(id))
    copies = [evolve(model, id=next(free_ids), habits={}) for _ in range(number - len(members))]
    if original.id == fight.acting:
        copies = [evolve(who, last_turn=max(fight.round - 1, 0)) for who in copies]
    combatants = []
    for who in fight.combatants:
        if who.id == original.id and copies:
            combatants += [model, *copies]
        elif who.id not in leaving:
            combatants.append(who)
    return evolve(fight, combatants=tuple(combatants), acting="" if fight.acting in leaving else fight.acting)
