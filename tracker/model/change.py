"""What an action changed, before and after, as plain data.

Undo and resume apply these images and run no rule, so a later fix to a rule never rewrites an old fight.
A change has up to four keys:

    fight    {key: [before, after]}, null for a key that is absent
    edited   {id: {key: [before, after]}}
    swapped  {id: [whole combatant or null, whole combatant or null]}, for those who join or leave
    order    [[[position, id], ...] taken out of the order, [[position, id], ...] put in]
"""

from difflib import SequenceMatcher
from typing import Any

from attrs import evolve

from tracker.model.fight import C, Fight
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data

Change = Data


def change_between(before: Fight[C], after: Fight[C]) -> Change:
    old = {each.id: each for each in before.combatants}
    new = {each.id: each for each in after.combatants}
    edited = {
        id: _differences(to_plain(old[id]), to_plain(each))
        for id, each in new.items()
        if id in old and each is not old[id] and each != old[id]
    }
    swapped = {id: [to_plain(old.get(id)), to_plain(new.get(id))] for id in sorted(old.keys() ^ new.keys())}
    parts = {
        "fight": _differences(_own_fields(before), _own_fields(after)),
        "edited": edited,
        "swapped": swapped,
        "order": _reordering(list(old), list(new)),
    }
    return {key: part for key, part in parts.items() if part}


def reversed_change(change: Change) -> Change:
    def flipped(pairs: Data) -> Data:
        return {key: pair[::-1] for key, pair in pairs.items()}

    parts = {
        "fight": flipped(change.get("fight", {})),
        "edited": {id: flipped(pairs) for id, pairs in change.get("edited", {}).items()},
        "swapped": flipped(change.get("swapped", {})),
        "order": change.get("order", [])[::-1],
    }
    return {key: part for key, part in parts.items() if part}


def with_change(fight: Fight[C], change: Change, kind: type[C]) -> Fight[C]:
    """The fight after the change. On a fight that has since moved on, it applies what still can be."""
    combatants = {each.id: each for each in fight.combatants}
    order = list(combatants)
    for id, pairs in change.get("edited", {}).items():
        if id in combatants:
            combatants[id] = from_plain(kind, _with_new_values(to_plain(combatants[id]), pairs))
    for id, (_, image) in change.get("swapped", {}).items():
        combatants.pop(id, None)
        if image is not None:
            combatants[id] = from_plain(kind, image)
    taken_out, put_in = change.get("order", ([], []))
    moved = {id for _, id in (*taken_out, *put_in)}
    order = [id for id in order if id not in moved]
    for position, id in put_in:
        order.insert(position, id)
    if "fight" in change:
        fight = from_plain(Fight, _with_new_values(_own_fields(fight), change["fight"]))
    return evolve(fight, combatants=tuple(combatants[id] for id in order if id in combatants))


def touched_keys(change: Change) -> set[tuple[str, str]]:
    """The (combatant, key) pairs that it sets. The fight's own keys have no combatant."""
    keys = {("", key) for key in change.get("fight", {})}
    keys |= {(id, key) for id, pairs in change.get("edited", {}).items() for key in pairs}
    return keys | {(id, "") for id in change.get("swapped", {})}


def _own_fields(fight: Fight[Any]) -> Data:
    data: Data = to_plain(evolve(fight, combatants=()))
    return data


def _differences(before: Data, after: Data) -> Data:
    pairs = {key: [before.get(key), after.get(key)] for key in before | after}
    return {key: [old, new] for key, (old, new) in pairs.items() if old != new}


def _with_new_values(data: Data, pairs: Data) -> Data:
    merged = data | {key: after for key, (_, after) in pairs.items()}
    return {key: value for key, value in merged.items() if value is not None}


def _reordering(old: list[str], new: list[str]) -> list[list[list[Any]]]:
    if old == new:
        return []
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    stayed = {id for block in blocks for id in old[block.a : block.a + block.size]}
    taken_out = [[position, id] for position, id in enumerate(old) if id not in stayed]
    put_in = [[position, id] for position, id in enumerate(new) if id not in stayed]
    return [taken_out, put_in]
