"""`NAME.toml`: the whole present fight, for a GM to read and edit."""

from typing import Any, NamedTuple

import tomli_w
from attrs import evolve

from tracker import limits
from tracker.errors import FileError, Refusal, nearest
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Count, Data, Positive
from tracker.rules.common.naming import check_name, free_handle, free_id
from tracker.rules.common.settings import setting_value
from tracker.rules.ruleset import Scene
from tracker.storage.disk.toml import parse_toml, with_location
from tracker.storage.library.shipped import layered_content
from tracker.text import counted, folded, inert, quoted, slug

FORMAT = 1

_HEADER = """\
# A fight of the combat tracker. Edit it as you like, even while it is open: the edit becomes one step
# that can be undone. Leave format, id and revision alone. Comments are not kept, but a file that you
# have edited is copied to the backups folder before it is written again.
"""


class NewerFormat(FileError):
    """Written by a later release, so there is no good state of ours to offer in its place."""


class FightFile(NamedTuple):
    id: str
    revision: int | None  # None if the key was deleted
    fight: Fight[Any]
    warnings: list[str]


def fight_file_text(id: str, revision: int, fight: Fight[Any]) -> str:
    data = to_plain(fight)
    # tomli-w would put a short combatant on one line; a block for each is what a GM can edit.
    blocks = [tomli_w.dumps({"combatants": each}) for each in data.pop("combatants", [])]
    head = tomli_w.dumps({"format": FORMAT, "id": id, "revision": revision} | data)
    return "\n".join([_HEADER, head, *(block.replace("[combatants]", "[[combatants]]", 1) for block in blocks)])


def parse_fight_file(text: str, name: str) -> FightFile:
    unknown: list[str] = []
    try:
        table = _tidy_keys(parse_toml(text, name))
        if "format" not in table:
            raise Misread("format", f"this key is missing, so this is not a saved fight.{nearest('format', table)}")
        if (version := from_plain(Positive, table.pop("format"), "format")) > FORMAT:
            advice = "Update the tracker to open it; the file has not been touched."
            raise NewerFormat(f"{inert(name)} is in format {version}, and this tracker reads {FORMAT}. {advice}")
        id = from_plain(str, table.pop("id", ""), "id").strip().lower()
        revision = from_plain(Count, table.pop("revision"), "revision") if "revision" in table else None
        written = fight_from(table, unknown)
        fight = checked(written)
    except Misread as misread:
        raise FileError(with_location(name, text, misread.key, str(misread))) from None
    if written.acting and not fight.acting:
        ids = (who.id for who in fight.combatants)
        unknown.insert(0, f"acting: nobody has the id {quoted(written.acting)}.{nearest(written.acting, ids)}")
    shown = unknown[: limits.WARNINGS]
    warnings = [with_location(name, text, each.partition(":")[0], f"{each} It is ignored.") for each in shown]
    if rest := len(unknown) - len(shown):
        warnings.append(f"{inert(name)}: {counted(rest, 'more unknown key')}, ignored too.")
    return FightFile(id, revision, fight, warnings)


def _tidy_keys(table: Data) -> Data:
    tidy: Data = {}
    for key, value in table.items():
        if slug(key) in tidy:
            raise Misread(inert(key), f"{inert(slug(key))} is given twice.")
        tidy[slug(key)] = value
    return tidy


def fight_from(table: Data, unknown: list[str] | None = None) -> Fight[Any]:
    fight: Fight[Any] = from_plain(Fight, table, unknown=unknown)
    try:
        kind = registry.ruleset(fight.ruleset).combatant
    except Refusal as refusal:
        raise Misread("ruleset", str(refusal)) from None
    if len(fight.combatants) > limits.COMBATANTS:
        raise Misread("combatants", f"a fight holds at most {limits.COMBATANTS}.")
    numbered = enumerate(fight.combatants, 1)
    return evolve(
        fight, combatants=tuple(from_plain(kind, each, f"combatants[{at}]", unknown) for at, each in numbered)
    )


def checked(fight: Fight[Any]) -> Fight[Any]:
    """Refuses what the rules could not run, and gives a combatant that was typed in its id and handle."""
    rules = registry.ruleset(fight.ruleset)
    settings = {}
    for name, value in fight.settings.items():
        try:
            setting, settings[name] = setting_value(rules.settings, name, value)
        except Refusal as refusal:
            raise Misread(f"settings.{name}", str(refusal)) from None
        settings[setting.id] = settings.pop(name)
    fight = evolve(fight, settings=settings, combatants=_identified(fight.combatants))
    scene = Scene(rules, fight, layered_content(fight.ruleset, fight.house))
    kinds = {kind.KIND: kind for kind in rules.kinds} if fight.house else {}
    for kind in fight.house:
        if kind not in kinds:
            raise Misread(f"house.{kind}", f"unknown kind of content.{nearest(kind, kinds)}")
        for id in fight.house[kind]:
            try:
                problem = scene.content.row(kinds[kind], id).problem()
            except Misread as misread:
                raise Misread(f"house.{misread.key}", misread.problem) from None
            if problem:
                raise Misread(f"house.{kind}.{id}", problem)
    for at, who in enumerate(fight.combatants, 1):
        try:
            _verify(scene, who)
        except Refusal as refusal:
            raise Misread(f"combatants[{at}]", f"{who.name}: {refusal}") from None
    if fight.acting and not fight.find(fight.acting):
        fight = evolve(fight, acting="")  # its block was deleted; next goes on from there
    return fight


def require_loadable(scene: Scene[Any], changed: list[Data]) -> None:
    """Refuses a fight whose file would be refused. `changed` are the combatants that have not passed this yet."""
    name = "The fight"
    try:
        from_plain(Fight, to_plain(evolve(scene.head, combatants=(), house={})))
        for image in changed:
            name = image["name"]
            _verify(scene, from_plain(scene.rules.combatant, image))
    except Refusal as refusal:
        raise Refusal(f"{name} could not be saved like that. {refusal}") from None


def _verify(scene: Scene[Any], who: Combatant) -> None:
    for effect in who.effects:
        if not effect.label:
            scene.content.require(scene.rules.effect_row, effect.id)
    scene.rules.verify(scene, who)


def _identified(combatants: tuple[Any, ...]) -> tuple[Any, ...]:
    """A block copied and renamed by hand still has its twin's id and handle; it gets its own."""
    all_ids, all_handles = {who.id for who in combatants}, {who.handle for who in combatants}
    by_id: dict[str, Any] = {}
    by_name: dict[str, Any] = {}
    handles: set[str] = set()
    for at, who in enumerate(combatants, 1):
        if not who.id or who.id in by_id:
            who = evolve(who, id=free_id(who.name, all_ids | by_id.keys()))
        if not who.handle or who.handle in handles:
            who = evolve(who, handle=free_handle(who.name, 0, all_handles | handles))
        try:
            check_name(who, filter(None, [by_name.get(folded(who.name))]))
        except Refusal as refusal:
            raise Misread(f"combatants[{at}].name", str(refusal)) from None
        by_id[who.id] = by_name[folded(who.name)] = who
        handles.add(who.handle)
    return tuple(by_id.values())
