"""The GM's own effect: a row that is typed on the spot, and kept on its bearer."""

from typing import Any

from tracker.errors import Refusal
from tracker.model.combatant import Effect
from tracker.model.modifiers import MAX_HP, TEMPORARY_HP
from tracker.model.types import Data
from tracker.rules.arguments import Arguments, Ids
from tracker.rules.common import effects
from tracker.rules.common.effects import Terms, TimedArguments
from tracker.rules.ruleset import Option, Scene
from tracker.text import clean_name, quoted, slug, spaced, split_list

_LONGEST_MADE_UP_NAME = 40
_USUAL_TARGETS = ("attack", "defense", "ac", "damage")
# A higher number on these is worse for the one who bears it.
_BAD_WHEN_HIGHER = ("against", "attacked", "head-hits", "healing-days", "-damage")


class ModifyArguments(TimedArguments):
    name: str = ""
    what: str = ""
    by: int | None = None
    changes: str = ""
    tick: str = ""
    temp_hp: int = 0
    until: Ids = ()
    through: Ids = ()


def targets(scene: Scene[Any], args: Arguments) -> list[Option]:
    """What a prompt offers to change, with the usual ones first."""
    # The Witcher has a target for each effect's tick, and most effects have no tick to change.
    of_ticks = {f"{id}-damage" for id in scene.content.all(scene.viewer.effect_row)}
    known = scene.rules.modifier_targets(scene.content) - of_ticks - {TEMPORARY_HP}
    usual = [id for id in _USUAL_TARGETS if id in known]
    return [Option(id, id) for id in (*usual, *sorted(known.difference(usual)))]


def modify(scene: Scene[Any], args: ModifyArguments) -> None:
    changes = _changes(args)
    fields: Data = scene.rules.mechanisms.own_effect_fields(changes) if changes else {}
    if args.tick:
        fields["tick"] = args.tick
    if args.temp_hp:
        fields["temporary_hp"] = args.temp_hp
    if not fields and not args.name:
        raise Refusal("Say what it changes and by how much, or give it a tick of damage or temporary HP.")
    if args.until and args.through:
        raise Refusal("It lasts until a turn or through one: give only one of them.")

    summary = _summary(changes, args)
    label = clean_name(args.name or summary[:_LONGEST_MADE_UP_NAME])
    if fields:
        fields |= {"text": summary, "tone": "bad" if _is_bad(changes, args) else "good"}
    effect = Effect(id=effects.free_id(scene, label, "own"), label=label, own=fields, rounds=args.in_rounds(scene))
    if row := effects.row_of(scene, effect, scene.viewer.effect_row):
        scene.rules.check_row(scene.content, row)

    whose_turn = scene.one(args.until or args.through)
    terms = Terms(turn_of=whose_turn.id if whose_turn else "", through=bool(args.through))
    for who in scene.one_by_one(scene.many(args.who)):
        if who.state == "dead":
            scene.say("note", f"{who.name} is dead: no {label}", target=who)
            continue
        scene.rules.end_effect(scene, who, effect.id, "replaced")
        effects.gain(scene, who, terms.on(effect))
        scene.rules.mechanisms.after_own_effect(scene, who)


def _changes(args: ModifyArguments) -> dict[str, str]:
    """Each target with its change, as it was typed."""
    if args.what and args.by is None:
        raise Refusal(f"Say by how much {spaced(args.what)} changes, as in +2.")
    changes = {} if args.by is None else {args.what or _USUAL_TARGETS[0]: f"{args.by:+}"}
    for pair in split_list(args.changes, " ,"):
        name, _, size = pair.partition("=")
        if not size:
            raise Refusal(f"{quoted(pair)} is not a change such as attack=+2.")
        if slug(name) in changes:
            raise Refusal(f"{quoted(name)} is given twice.")
        changes[slug(name)] = f"+{size}" if size[0].isdigit() else size
    return changes


def _summary(changes: dict[str, str], args: ModifyArguments) -> str:
    parts = [f"{'max HP' if target == MAX_HP else spaced(target)} {size}" for target, size in changes.items()]
    if args.tick:
        parts.append(f"{args.tick} damage a turn")
    if args.temp_hp:
        parts.append(f"{args.temp_hp} temporary HP")
    return ", ".join(parts)


def _is_bad(changes: dict[str, str], args: ModifyArguments) -> bool:
    """This only chooses its color. It is bad if it ticks, or if its first change is for the worse."""
    if args.tick or not changes:
        return bool(args.tick)
    target, size = next(iter(changes.items()))
    is_lower = size.startswith(("-", "dis")) or "/" in size
    return is_lower != target.endswith(_BAD_WHEN_HIGHER)
