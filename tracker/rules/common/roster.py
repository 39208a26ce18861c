"""Who is in the fight: adding, creating, editing, removing and bringing combatants."""

from attrs import Factory, evolve, frozen

from tracker import limits
from tracker.errors import Refusal
from tracker.model.fight import C
from tracker.model.plain import from_plain
from tracker.model.types import Data, Definitions
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common import turns
from tracker.rules.common.naming import check_name, free_handle, free_id
from tracker.rules.fields import field_names, field_text, flattened, new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, folded, listed, quoted, slug


@frozen(kw_only=True)
class AddArguments(Arguments):
    count: int = 1
    template: str = ""
    fields: Data = Factory(dict)


@frozen(kw_only=True)
class CreateArguments(Arguments):
    name: str = ""
    fields: Data = Factory(dict)


@frozen(kw_only=True)
class EditArguments(Who):
    fields: Data = Factory(dict)


@frozen(kw_only=True)
class BringArguments(Arguments):
    side: str = ""
    fight: str = ""
    # A rule reads no file, so the session fills these in: the other fight's combatants, and its house content.
    arrivals: tuple[Data, ...] | None = None
    house: Definitions = Factory(dict)


def absent_characters(scene: Scene[C]) -> list[str]:
    """The ids of the library's characters who are not in the fight."""
    present = {folded(who.name) for who in scene.combatants}
    own = scene.content.own_sheets.items()
    return [
        id for id, sheet in own if folded(str(sheet.get("side"))) == "party" and folded(sheet["name"]) not in present
    ]


def add(scene: Scene[C], args: AddArguments) -> None:
    if args.template == "party":
        for id in absent_characters(scene):
            add(scene, evolve(args, template=id))
        return
    number, typed = args.count, flattened(args.fields)
    _require_room(scene, number)
    if args.template not in scene.content.sheets:
        raise Refusal(f"There is no sheet {quoted(args.template)} in the bestiary or the library.")
    sheet = {"side": "foe"} | flattened(scene.content.sheets[args.template])
    model = new_combatant(scene, sheet, typed)
    is_character = folded(str(sheet["side"])) == "party" and model.side == "party"
    if number == 1 and (is_character or "name" in typed):
        _join(scene, [(evolve(model, kind=sheet["name"]), 0)])
        return
    taken = {folded(who.name) for who in scene.combatants}
    last = scene.head.numbers.get(slug(model.name), 0)
    newcomers: list[tuple[C, int]] = []
    while len(newcomers) < number:
        last += 1
        if folded(name := clean_name(f"{model.name} {last}")) not in taken:
            newcomers.append((evolve(model, name=name, kind=model.name, handle=""), last))
    group = slug(newcomers[0][0].name) if number > 1 else ""
    scene.amend(numbers=scene.head.numbers | {slug(model.name): last})
    _join(scene, [(evolve(who, group=group), place) for who, place in newcomers])


def create(scene: Scene[C], args: CreateArguments) -> None:
    _require_room(scene, 1)
    _join(scene, [(new_combatant(scene, {"name": args.name}, args.fields), 0)])


def _require_room(scene: Scene[C], newcomers: int) -> None:
    if len(scene.combatants) + newcomers > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")


def _join(scene: Scene[C], numbered: list[tuple[C, int]]) -> None:
    present = scene.combatants
    ids = {who.id for who in present}
    handles = {who.handle for who in present} | {folded(who.name) for who in present}
    newcomers = []
    for who, number in numbered:
        check_name(who, present)
        id = who.id if who.id and who.id not in ids else free_id(who.name, ids)
        who = scene.put(evolve(who, id=id, handle=who.handle or free_handle(who.name, number, handles)))
        ids.add(who.id)
        handles.add(who.handle)
        newcomers.append(who)
    text = f"{listed((who.name for who in newcomers), 'and', most=6)} join{'s' * (len(newcomers) == 1)}"
    scene.say("join", f"{text} the {'party' if newcomers[0].side == 'party' else 'foes'}", actor=newcomers[0])
    scene.rules.joined(scene, newcomers)
    turns.admit(scene, newcomers)


def edit(scene: Scene[C], args: EditArguments) -> None:
    values = flattened(args.fields)
    for before in map(scene.now, scene.many(args.who)):
        after = with_fields(scene, before, values)
        if (after.name, after.handle) != (before.name, before.handle):
            others = [who for who in scene.combatants if who.id != before.id]
            check_name(after, others)
            after = evolve(after, handle=after.handle or free_handle(after.name, 0, {who.handle for who in others}))
        scene.put(after)
        scene.say("note", f"GM sets {before.name}: {_differences(scene, before, after, values)}", target=after)
        scene.rules.edited(scene, before, after)


def _differences(scene: Scene[C], before: C, after: C, values: Data) -> str:
    named = set(map(folded, values))
    old = {
        field.id: field_text(field.read(before))
        for field in scene.rules.fields(scene, before)
        if field_names(field) & named
    }
    return ", ".join(
        f"{field.id} {old.get(field.id, '')[:40] or 'none'} → {field_text(field.read(after))[:80] or 'none'}"
        for field in scene.rules.fields(scene, after)
        if field_names(field) & named
    )


def remove(scene: Scene[C], args: Who) -> None:
    leaving = {who.id: who for who in scene.many(args.who)}
    for who in leaving.values():
        scene.rules.left(scene, scene.now(who))
        scene.say("leave", f"{who.name} leaves the fight", actor=who)
    scene.arrange([who for who in scene.combatants if who.id not in leaving])
    if scene.head.acting in leaving:
        turns.pass_on(scene)


def bring(scene: Scene[C], args: BringArguments) -> None:
    arrivals = [from_plain(scene.rules.combatant, image) for image in args.arrivals or ()]
    if not arrivals:
        raise Refusal(f"{args.fight} has no {args.side} to bring.")
    present = {folded(who.name): who for who in scene.combatants}
    handles = {who.handle for who in scene.combatants}
    groups: dict[str, str] = {}
    newcomers: list[tuple[C, int]] = []
    for who in map(scene.rules.carried, arrivals):
        lasting = tuple(evolve(effect, by="") for effect in who.effects if effect.until is None)
        who = evolve(who, effects=lasting, last_turn=0, delayed=0, habits=who.habits | {"target": ""})
        namesake = present.get(folded(who.name))
        if namesake and who.side == namesake.side == "party":
            _replace(scene, namesake, who)
            continue
        who, number = _renumbered(scene, who, set(present))
        present[folded(who.name)] = who
        group = who.group and groups.setdefault(who.group, slug(who.name))
        init = who.init if who.side == "foe" else None
        handle = "" if number or who.handle in handles else who.handle
        newcomers.append((evolve(who, group=group, init=init, handle=handle), number))
    _require_room(scene, len(newcomers))
    if newcomers:
        _join(scene, newcomers)


def _replace(scene: Scene[C], old: C, new: C) -> None:
    place = {"id": old.id, "handle": old.handle, "init": old.init, "last_turn": old.last_turn, "delayed": old.delayed}
    scene.put(evolve(new, **place))  # type: ignore[arg-type]
    scene.say("join", f"{new.name} is brought up to date", actor=old)


def _renumbered(scene: Scene[C], who: C, taken: set[str]) -> tuple[C, int]:
    """Numbers are never reused, so a second Ghoul 1 takes the next one free."""
    base, _, digits = who.name.rpartition(" ")
    if not (base and digits.isascii() and digits.isdigit() and len(digits) < 5):
        if folded(who.name) not in taken:
            return who, 0
        base, digits = who.name[: limits.NAME_LENGTH - 5], "2"
    number = max(int(digits), scene.head.numbers.get(slug(base), 0) + 1)
    while folded(f"{base} {number}") in taken:
        number += 1
    scene.amend(numbers=scene.head.numbers | {slug(base): number})
    return evolve(who, id="", name=clean_name(f"{base} {number}")), number
