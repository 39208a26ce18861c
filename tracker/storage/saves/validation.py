"""Making sure that a fight from a file is one that the rules can run."""

from typing import Any

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal, nearest
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data, Definitions
from tracker.rules.common.mechanisms import sheets
from tracker.rules.common.naming import check_name, free_handle, free_id
from tracker.rules.common.settings import setting_value
from tracker.rules.ruleset import Scene, Viewer
from tracker.storage.library.shipped import layered_content
from tracker.text import folded


def fight_from_table(table: Data, unknown_keys: list[Misread] | None = None) -> Fight[Any]:
    """Read the shape of a fight. An unknown key is an error, unless there is a list to report it in."""
    fight: Fight[Any] = from_plain(Fight, table, unknown=unknown_keys)
    try:
        combatant_type = registry.viewer(fight.ruleset).combatant
    except Refusal as refusal:
        raise Misread("ruleset", str(refusal)) from None
    if len(fight.combatants) > limits.COMBATANTS:
        raise Misread("combatants", f"a fight holds at most {limits.COMBATANTS}.")
    combatants = [
        from_plain(combatant_type, data, f"combatants[{number}]", unknown_keys)
        for number, data in enumerate(fight.combatants, 1)
    ]
    return evolve(fight, combatants=tuple(combatants))


def validate_fight(fight: Fight[Any]) -> Fight[Any]:
    """Refuse a fight that the rules could not run. Otherwise return it, with what a hand edit left out filled in."""
    rulebook = registry.rulebook(fight.ruleset)
    settings = _read_settings(rulebook.viewer, fight)
    fight = evolve(fight, settings=settings, combatants=_with_ids_and_handles(fight.combatants))
    scene = Scene(rulebook, fight, layered_content(fight.ruleset, fight.house))
    if fight.house:
        _check_house_content(scene, fight.house)
    for number, who in enumerate(fight.combatants, 1):
        try:
            _check_combatant(scene, who)
        except Refusal as refusal:
            raise Misread(f"combatants[{number}]", f"{who.name}: {refusal}", refusal.value) from None
    if fight.acting and not fight.find(fight.acting):
        # The GM has deleted the block of whoever was acting.
        fight = evolve(fight, acting="")
    return fight


def require_loadable(scene: Scene[Any], changed: list[Data]) -> None:
    """Refuse a fight whose file would be refused. `changed` holds the combatants that have not passed this yet."""
    name = "The fight"
    try:
        from_plain(Fight, to_plain(evolve(scene.head, combatants=(), house={})))
        for image in changed:
            name = image["name"]
            _check_combatant(scene, from_plain(scene.viewer.combatant, image))
    except Refusal as refusal:
        raise Refusal(f"{name} could not be saved like that. {refusal}") from None


def _read_settings(viewer: Viewer[Any], fight: Fight[Any]) -> dict[str, str]:
    """The settings under their own ids, however the file spells them."""
    settings = {}
    for name, written in fight.settings.items():
        try:
            setting, value = setting_value(viewer.settings, name, written)
        except Refusal as refusal:
            raise Misread(f"settings.{name}", str(refusal)) from None
        settings[setting.id] = value
    return settings


def _check_house_content(scene: Scene[Any], house: Definitions) -> None:
    row_types = scene.viewer.kinds_by_name
    for kind, entries in house.items():
        if kind not in row_types:
            raise Misread(f"house.{kind}", f"unknown kind of content.{nearest(kind, row_types)}")
        for id in entries:
            try:
                problem = scene.content.row(row_types[kind], id).problem()
            except Misread as misread:
                raise Misread(f"house.{misread.key}", misread.problem) from None
            if problem:
                raise Misread(f"house.{kind}.{id}", problem)


def _check_combatant(scene: Scene[Any], who: Combatant) -> None:
    # An effect with a label is the GM's own note. Any other must name a row of the content.
    for effect in who.effects:
        if not effect.label:
            scene.content.require(scene.viewer.effect_row, effect.id)
    sheets.verify(scene, who)
    scene.viewer.verify(scene, who)


def _with_ids_and_handles(combatants: tuple[Any, ...]) -> tuple[Any, ...]:
    """Give an id and a handle to each combatant that was typed in without them, or copied with another's."""
    written_ids = {who.id for who in combatants}
    written_handles = {who.handle for who in combatants}
    ids: set[str] = set()
    handles: set[str] = set()
    by_name: dict[str, Any] = {}
    result = []
    for number, who in enumerate(combatants, 1):
        if not who.id or who.id in ids:
            who = evolve(who, id=free_id(who.name, written_ids | ids))
        if not who.handle or who.handle in handles:
            who = evolve(who, handle=free_handle(who.name, 0, written_handles | handles))
        namesake = by_name.get(folded(who.name))
        try:
            check_name(who, [namesake] if namesake else [])
        except Refusal as refusal:
            raise Misread(f"combatants[{number}].name", str(refusal)) from None
        ids.add(who.id)
        handles.add(who.handle)
        by_name[folded(who.name)] = who
        result.append(who)
    return tuple(result)
