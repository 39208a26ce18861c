"""Noting the last harm done to a fighter, and taking it back for a Rescue or a reaction.

A harm is one blow, spell, fall or tick, with all that comes of it. The fighter keeps the fields that it changed, as
they were before and after, so that whatever has happened since can stay.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from attrs import evolve

from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.options import Reaction
from tracker.games.argosa.sheet.fighter import AVERAGE_SCORE, ArgosaScene, Fighter, Harm, Wound
from tracker.model.log import Entry
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin

P = ParamSpec("P")
T = TypeVar("T")

_DROPPED = "dropped to zero"
_NUMBERS = ("hp", "temporary_hp", "max_hp", "luck")
# Each of these tables has this value for a key that it lacks.
_TABLES = {"losses": 0, "stats": AVERAGE_SCORE}
_LISTS = ("effects", "wounds", "dropped", "unloaded", "weapons", "gear", "magic", "suffered")
_OTHERS = (
    *("state", "departure", "side", "own_side", "level", "hd"),
    *("ac", "armor", "shield", "helmet", "move_lost", "reloaded_in"),
)


@contextmanager
def noting(
    scene: ArgosaScene, who: Fighter, kinds: Sequence[str] = (), margin: int = 0, natural: int = 0
) -> Iterator[None]:
    """Note all that befalls the fighter inside as one harm. Of several that are nested, the outermost counts."""
    mark = ("harm", who.id)
    if scene.quiet or mark in scene.done_once:
        yield
        return
    before, logged = scene.now(who), len(scene.log)
    scene.done_once.add(mark)
    scene.done_once.discard((_DROPPED, who.id))
    try:
        yield
    finally:
        scene.done_once.discard(mark)
    after = scene.find(who.id)
    if after and _is_worse_off(scene, before, after):
        harm = _harm_between(before, after, scene.log[logged:])
        harm = evolve(harm, kinds=tuple(filter(None, kinds)), margin=margin, natural=natural, round=scene.round)
        scene.update(who, last_harm=evolve(harm, drops_to_zero=(_DROPPED, who.id) in scene.done_once))


def note_drop_to_zero(scene: ArgosaScene, who: Fighter) -> None:
    """The harm that is being noted leaves the fighter at 0 hp, whatever its damage is."""
    scene.done_once.add((_DROPPED, who.id))


def one_harm(
    rule: Callable[Concatenate[ArgosaScene, Fighter, P], T],
) -> Callable[Concatenate[ArgosaScene, Fighter, P], T]:
    """Make all that a rule does to its victim count as one harm."""

    @wraps(rule)
    def noted(scene: ArgosaScene, who: Fighter, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if scene.quiet:
            return rule(scene, who, *args, **kwargs)
        with noting(scene, who):
            return rule(scene, who, *args, **kwargs)

    return noted


def _is_worse_off(scene: ArgosaScene, before: Fighter, after: Fighter) -> bool:
    gained = [row for effect, row in effects.with_rows(scene, after, Condition) if effect not in before.effects]
    signs = (
        after.hp < before.hp,
        after.state not in (before.state, "up"),
        sum(after.losses.values()) > sum(before.losses.values()),
        after.stats != before.stats,
        any(row.tone == "bad" for row in gained),
        len(after.dropped) > len(before.dropped),
        any(wound not in before.wounds for wound in after.wounds),
        any(getattr(after, name) != getattr(before, name) for name in ("weapons", "gear", "magic", "shield")),
    )
    return any(signs)


def _harm_between(before: Fighter, after: Fighter, log: Sequence[Entry]) -> Harm:
    names = (*_NUMBERS, *_TABLES, *_LISTS, *_OTHERS)
    changed = [name for name in names if getattr(before, name) != getattr(after, name)]

    def image(who: Fighter) -> Data:
        return {name: to_plain(getattr(who, name)) for name in changed if getattr(who, name) is not None}

    damages = [entry.amount for entry in log if entry.kind == "damage" and entry.target == before.id]
    return Harm(
        before=image(before),
        after=image(after),
        damage=damages[0] if damages else 0,
        later_damage=sum(damages[1:]),
        ends_castings=bool(before.castings) and after.state != "up",
    )


def standing(who: Fighter) -> Harm | None:
    """The last harm, unless the fighter has since died or left for another reason."""
    harm = who.last_harm
    return None if harm and who.gone and harm.after.get("state") != who.state else harm


def fits(scene: ArgosaScene, who: Fighter, reaction: Reaction) -> bool:
    """Whether the fighter's last harm is of the kind that the reaction answers."""
    harm = standing(who)
    if harm is None or ("critical" in harm.kinds and not reaction.stops_critical):
        return False
    if reaction.does == "halve":
        return harm.damage > 0
    if reaction.if_hit_by_under:
        gained = numbers.highest(scene, reaction.if_hit_by_under, Origin(), who)
        return bool(harm.kinds) and harm.round == scene.round and harm.natural != 20 and harm.margin < gained
    return reaction.to in harm.kinds if reaction.to else bool(harm.kinds)


def forget(scene: ArgosaScene, who: Fighter) -> None:
    if scene.now(who).last_harm:
        scene.update(who, last_harm=None)


def without(who: Fighter, harm: Harm) -> Fighter:
    """The fighter as it would be now, had the harm never been done."""
    before, after = (_read_image(image) for image in (harm.before, harm.after))
    changes: Data = {}
    for name in dict.fromkeys((*harm.before, *harm.after)):
        was, became, now = (getattr(each, name) for each in (before, after, who))
        if name in _NUMBERS:
            changes[name] = max(now + was - became, 0)
        elif name in _TABLES:
            changes[name] = _table_without(was, became, now, _TABLES[name])
        elif name in _LISTS:
            changes[name] = _list_without(was, became, now)
        elif now == became:
            changes[name] = was
    who = evolve(who, **changes, last_harm=None)
    return evolve(who, hp=min(who.hp, who.max_hp + who.temporary_hp))


def _read_image(image: Data) -> Fighter:
    return from_plain(Fighter, {"name": "Image", "hp": 1, "max_hp": 1} | image, "last_harm")


def _table_without(was: Data, became: Data, now: Data, absent: int) -> Data:
    table = dict(now)
    for key in was | became:
        table[key] = max(now.get(key, absent) + was.get(key, absent) - became.get(key, absent), 0)
    return {key: value for key, value in table.items() if value != absent or key in was}


def _list_without(was: Sequence[Any], became: Sequence[Any], now: Sequence[Any]) -> tuple[Any, ...]:
    """An effect or a wound may have grown older since, so it is known by its identity alone."""
    kept = list(now)
    for gained in (each for each in became if became.count(each) > was.count(each)):
        places = [place for place, each in enumerate(kept) if _identity(each) == _identity(gained)]
        if len(places) > len([each for each in was if each in became and _identity(each) == _identity(gained)]):
            del kept[places[-1]]
    for place, lost in enumerate(was):
        if lost not in became and _identity(lost) not in map(_identity, kept):
            kept.insert(place, lost)
    return tuple(kept)


def _identity(entry: Any) -> object:
    if isinstance(entry, Wound):
        return entry.id, entry.limb, entry.part, entry.item
    return entry if isinstance(entry, str) else entry.id
