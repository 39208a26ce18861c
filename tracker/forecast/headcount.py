"""The same fight with more or fewer of one kind of foe."""

from collections import Counter
from itertools import count
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal, nearest
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.text import folded, listed, plural, quoted, slug

_STRIDE = 4  # each step adds a quarter
_LEAST_REACH = 30


def kind_of(who: Combatant) -> str:
    return who.kind or who.name


def of_one_kind(foes: list[Combatant], wanted: str = "") -> list[Combatant]:
    """Of the kind that is named, or else of the commonest."""
    kinds = Counter(map(kind_of, foes))
    named = (kind for kind, _ in kinds.most_common() if folded(wanted) in ("", folded(kind), folded(plural(kind))))
    kind = next(named, None)
    if kind is None:
        raise Refusal(f"No foe here is a {quoted(wanted)}: choose {listed(kinds)}.{nearest(wanted, kinds)}")
    return [who for who in foes if kind_of(who) == kind]


def steps(fight: Fight[Any], present: int, most: int | None) -> list[int]:
    """One by one at first, then in longer strides. The present number is among them."""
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
    ids = (id for place in count(1) if not fight.find(id := f"{slug(kind_of(model))}-{place}"))
    copies = [evolve(model, id=next(ids), habits={}) for _ in range(number - len(members))]
    if original.id == fight.acting:
        copies = [evolve(who, last_turn=max(fight.round - 1, 0)) for who in copies]
    kept = (who for who in fight.combatants if who.id not in leaving)
    combatants = [each for who in kept for each in ([model, *copies] if who.id == original.id and copies else [who])]
    return evolve(fight, combatants=tuple(combatants), acting="" if fight.acting in leaving else fight.acting)
