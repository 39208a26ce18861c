"""A sheet as named fields. `create`, `set`, the bestiary, the sheet's form and the importers all go through them."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import attrs
from attrs import evolve

from tracker import limits
from tracker.errors import Refusal, nearest
from tracker.matching import choose
from tracker.model.combatant import Combatant
from tracker.model.fight import C
from tracker.model.plain import Misread, from_plain
from tracker.model.types import Data
from tracker.rules.ruleset import Field, Scene
from tracker.text import folded, quoted, slug, split_list


def attribute_field(kind: type[Combatant], name: str, section: str, hint: str, aliases: tuple[str, ...] = ()) -> Field:
    """A field that is one attribute, read by that attribute's type."""
    declared: Any = attrs.fields_dict(kind)[name].type

    def write(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
        return evolve(who, **{name: from_plain(declared, value)})

    return Field(slug(name), section, lambda who: getattr(who, name), write, hint, _options_of(declared), aliases)


def _options_of(declared: Any) -> tuple[str, ...]:
    if declared is bool:
        return ("no", "yes")
    words = tuple(each for each in get_args(declared) if isinstance(each, str))
    return words if len(words) > 1 else ()


def _write_side(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
    spellings = {"foes": "foe", "enemy": "foe", "npc": "foe", "pc": "party", "ally": "party", "player": "party"}
    written: Combatant = _SIDE.write(scene, who, spellings.get(folded(str(value)), value))
    return written


def _write_max_hp(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
    after: Combatant = _MAX_HP.write(scene, who, value)
    return evolve(after, hp=min(after.hp, after.max_hp))


_SIDE = attribute_field(Combatant, "side", "Who", "the side that it fights on")
_MAX_HP = attribute_field(Combatant, "max_hp", "Now", "its hit points when it is unhurt")

IDENTITY = (
    attribute_field(Combatant, "name", "Who", "the name that the cards and the log show"),
    _SIDE._replace(write=_write_side),
    attribute_field(Combatant, "notes", "Who", "your notes, which the players never see", ("note",)),
    attribute_field(Combatant, "hidden", "Who", "whether it is kept out of the players' view"),
    attribute_field(Combatant, "handle", "Who", "one or two letters to type in place of its name"),
    attribute_field(Combatant, "rolls", "Who", "whether the tracker asks for its rolls; if empty, as for its side"),
)
HIT_POINTS = (_MAX_HP._replace(write=_write_max_hp), attribute_field(Combatant, "hp", "Now", "its hit points now"))
STANDING = (attribute_field(Combatant, "state", "Now", "whether it is still in the fight"),)


def field_text(value: Any) -> str:
    """A field's value as a GM would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(map(field_text, value))
    if isinstance(value, dict) and ("name" in value or "id" in value):
        # A piece of gear that is given as a table goes by its name.
        return str(value.get("name") or value.get("id"))
    return "" if value is None else str(value)


def list_items(value: Any) -> list[Any]:
    """The items of a list field, whether they were typed as text or written as a TOML list."""
    if isinstance(value, str):
        return [part for part in split_list(value, ",;\n") if folded(part) not in ("", "none")]
    return list(value) if isinstance(value, list | tuple) else [value]


def list_entries(value: Any) -> list[Any]:
    """The items of a list field. It refuses more than a sheet may hold."""
    found = list_items(value)
    if len(found) > limits.SHEET_LIST:
        raise Refusal(f"a sheet holds at most {limits.SHEET_LIST}.")
    return found


def field_names(field: Field) -> set[str]:
    return {folded(name) for name in (field.id, *field.aliases)}


def flatten_keys(values: Mapping[str, Any], prefix: str = "") -> Data:
    """TOML reads `sp.head = 5` as a table; here it is the one field `sp.head` again."""
    flat: Data = {}
    for key, value in values.items():
        if isinstance(value, dict) and not prefix:
            flat |= flatten_keys(value, f"{key}.")
        else:
            flat[prefix + slug(key)] = value
    return flat


def with_fields(scene: Scene[C], who: C, values: Mapping[str, Any]) -> C:
    """The combatant with these values written in the sheet's own order.

    Some fields exist only once another is set, such as a weapon's reliability, so it may take several passes.
    """
    keys = {folded(key): key for key in values}
    while keys:
        fields = scene.rules.fields(scene, who)
        due = [(field, keys.pop(name)) for field in fields for name in sorted(field_names(field)) if name in keys]
        if not due:
            key = next(iter(keys.values()))
            due = [(_field_named(fields, key), keys.pop(folded(key)))]
        for field, key in due:
            try:
                who = field.write(scene, who, values[key])
            except Refusal as refusal:
                raise Misread(field.id, str(refusal)) from None
    return who


def _field_named(fields: Sequence[Field], key: str) -> Field:
    """A field may be named for a GM's own weapon or skill, and be typed without its accents."""
    matches = choose(key, fields, field_names, whole_names_only=True)
    if len(matches) != 1:
        raise Refusal(f"A sheet has no field {quoted(key)}.{nearest(key, (field.id for field in fields))}")
    return matches[0]


def new_combatant(scene: Scene[C], sheet: Mapping[str, Any], typed: Mapping[str, Any] | None = None) -> C:
    """A new combatant, not yet in the fight, from a sheet and any fields typed over it."""
    typed = flatten_keys(typed or {})
    values = _with_full_pools(scene, flatten_keys(sheet)) | _with_full_pools(scene, typed)
    return scene.rules.finish_new(scene, with_fields(scene, scene.rules.blank(), values), values, typed)


def _with_full_pools(scene: Scene[C], values: Data) -> Data:
    """A new combatant is unhurt, so `hp` alone also gives `max-hp`, and the other way about."""
    for pool in scene.viewer.pools:
        maximum = f"max-{pool}"
        given = values.get(maximum, values.get(pool))
        if given is not None:
            values = {pool: given, maximum: given} | values
    return values
