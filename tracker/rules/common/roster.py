"""Who is in the fight: adding, creating, editing and removing combatants."""

from dataclasses import replace

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.matching import without_accents
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common import turns
from tracker.rules.common.mechanisms import castings
from tracker.rules.common.naming import check_name, free_handle, free_id
from tracker.rules.fields import field_names, field_text, flatten_keys, new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, folded, listed, quoted, slug


class AddArguments(Arguments):
    count: int = 1
    template: str = ""
    fields: Data | None = None


class CreateArguments(Arguments):
    name: str = ""
    fields: Data | None = None


class EditArguments(Who):
    fields: Data | None = None


def absent_characters(scene: Scene[C]) -> list[str]:
    """The ids of the library's characters who are not in the fight."""
    present = {folded(who.name) for who in scene.combatants}
    sheets = scene.content.own_sheets
    return [id for id, sheet in sheets.items() if _is_a_character(sheet) and folded(sheet["name"]) not in present]


def _is_a_character(sheet: Data) -> bool:
    return folded(str(sheet.get("side"))) == "party"


def add(scene: Scene[C], args: AddArguments) -> None:
    if args.template == "party":
        for id in absent_characters(scene):
            add(scene, replace(args, template=id))
        return
    number, typed = args.count, flatten_keys(args.fields or {})
    require_room(scene, number)
    if args.template not in scene.content.sheets:
        raise Refusal(f"There is no sheet {quoted(args.template)} in the bestiary or the library.")
    sheet = {"side": "foe"} | flatten_keys(scene.content.sheets[args.template])
    model = new_combatant(scene, sheet, typed)
    keeps_its_name = "name" in typed or (_is_a_character(sheet) and model.side == "party")
    if number == 1 and keeps_its_name:
        join(scene, [(evolve(model, kind=sheet["name"]), 0)])
    else:
        _add_numbered(scene, model, number)


def _add_numbered(scene: Scene[C], model: C, number: int) -> None:
    """Add copies of the model as Ghoul 1, Ghoul 2 and so on. A number is never used twice in a fight."""
    taken = {folded(who.name) for who in scene.combatants}
    last = scene.head.numbers.get(slug(model.name), 0)
    newcomers: list[tuple[C, int]] = []
    while len(newcomers) < number:
        last += 1
        name = clean_name(f"{model.name} {last}")
        if folded(name) not in taken:
            newcomers.append((evolve(model, name=name, kind=model.name, handle=""), last))
    group = slug(newcomers[0][0].name) if number > 1 else ""
    scene.amend(numbers=scene.head.numbers | {slug(model.name): last})
    join(scene, [(evolve(who, group=group), place) for who, place in newcomers])


def create(scene: Scene[C], args: CreateArguments) -> None:
    require_room(scene, 1)
    join(scene, [(new_combatant(scene, {"name": args.name}, args.fields), 0)])


def require_room(scene: Scene[C], newcomers: int) -> None:
    if len(scene.combatants) + newcomers > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")


def join(scene: Scene[C], numbered: list[tuple[C, int]]) -> None:
    """Put newcomers into the fight. Each comes with the number in its name, or 0, from which its handle is made."""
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
    names = listed((who.name for who in newcomers), "and", most=6)
    verb = "joins" if len(newcomers) == 1 else "join"
    side = "party" if newcomers[0].side == "party" else "foes"
    scene.say("join", f"{names} {verb} the {side}", actor=newcomers[0])
    scene.rules.after_joining(scene, newcomers)
    turns.admit(scene, newcomers)


def edit(scene: Scene[C], args: EditArguments) -> None:
    values = flatten_keys(args.fields or {})
    for before in scene.one_by_one(scene.many(args.who)):
        after = with_fields(scene, before, values)
        if (after.name, after.handle) != (before.name, before.handle):
            others = [who for who in scene.combatants if who.id != before.id]
            check_name(after, others)
            after = evolve(after, handle=after.handle or free_handle(after.name, 0, {who.handle for who in others}))
        scene.put(after)
        scene.say("note", f"GM sets {before.name}: {_differences(scene, before, after, values)}", target=after)
        scene.rules.after_edit(scene, before, after)


def _differences(scene: Scene[C], before: C, after: C, values: Data) -> str:
    """The fields that were set, each with its old and its new value."""
    old, new = _named_fields(scene, before, values), _named_fields(scene, after, values)
    return ", ".join(f"{id} {old.get(id, '')[:40] or 'none'} → {text[:80] or 'none'}" for id, text in new.items())


def _named_fields(scene: Scene[C], who: C, values: Data) -> dict[str, str]:
    named = set(map(without_accents, values))
    fields = [each for each in scene.rules.fields(scene, who) if named & set(map(without_accents, field_names(each)))]
    return {field.id: field_text(field.read(who)) for field in fields}


def remove(scene: Scene[C], args: Who) -> None:
    leaving = {who.id: who for who in scene.many(args.who)}
    for who in leaving.values():
        castings.end_all(scene, who, f"{who.name} is removed")
        scene.rules.before_leaving(scene, scene.now(who))
        scene.say("leave", f"{who.name} leaves the fight", actor=who)
    scene.arrange([who for who in scene.combatants if who.id not in leaving])
    if scene.head.acting in leaving:
        turns.pass_on(scene)
