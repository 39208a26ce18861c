"""An Argosa sheet as named fields."""

from typing import Any

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.games.argosa.forms import class_fields
from tracker.games.argosa.forms.typed_gear import read_weapons
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.rows.basics import (
    ATTRIBUTES,
    DAMAGE_TYPES,
    MATERIALS,
    Ability,
    Attribute,
    Calling,
    Condition,
    Skill,
    Trait,
    Trigger,
)
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.gear import SHIELD
from tracker.games.argosa.sheet.profile import full_luck, full_rerolls
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Count, Data
from tracker.rules.common.mechanisms import abilities, sheets, typed_stock
from tracker.rules.common.typed_gear import id_or_table
from tracker.rules.content import Row
from tracker.rules.fields import HIT_POINTS, IDENTITY, STANDING, attribute_field, list_entries
from tracker.rules.ruleset import Field
from tracker.text import folded, quoted, slug

_LONG_NAMES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower", "charisma")
_EXPORTED_SECTIONS = ("Kind", "Attributes", "Gear", "Nature")
_WORDS_FOR_NONE = ("", "none", "no", "normal")


def _plain_field(name: str, section: str, hint: str, aliases: tuple[str, ...] = ()) -> Field:
    return attribute_field(Fighter, name, section, hint, aliases)


def _accepting_none(field: Field) -> Field:
    """The same field, but words such as `none` and `normal` empty it."""

    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Any:
        return field.write(scene, who, "" if folded(str(value)) in _WORDS_FOR_NONE else value)

    return field._replace(write=write)


def _score_field(id: Attribute, long_name: str) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        lacks = tuple(each for each in who.lacks if each != id)
        if folded(str(value)) in ("", "none"):
            return evolve(who, lacks=(*lacks, id))
        return evolve(who, lacks=lacks, stats=who.stats | {id: from_plain(Count, value)})

    def read(who: Fighter) -> int | str:
        return "none" if id in who.lacks else who.unhurt_score(id)

    return Field(
        id, "Attributes", read, write, f"its unhurt {long_name.title()}, or none if it has none", aliases=(long_name,)
    )


def _rows_field(name: str, section: str, kind: type[Row], hint: str) -> Field:
    """A field that lists rows of one kind by their ids."""

    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        ids: Any = tuple(dict.fromkeys(scene.content.row(kind, str(each)).id for each in list_entries(value)))
        return evolve(who, **{name: ids})

    return Field(slug(name), section, lambda who: getattr(who, name), write, hint, catalog=kind)


def _skill_field(id: str) -> Field:
    """A field with which one skill can be switched on or off by its own name."""

    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        others = tuple(each for each in who.skills if each != id)
        is_off = folded(str(value)) in (*_WORDS_FOR_NONE, "0", "false", "off")
        return evolve(who, skills=others if is_off else (*others, id))

    return Field(id, "", lambda who: id in who.skills, write, f"whether {id} is among its skills")


def _harms_field(name: str, hint: str) -> Field:
    """A field that lists kinds of damage, conditions and traumas."""

    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        rows = (*scene.content.all(Condition), *scene.content.all(Trauma))
        known = [*DAMAGE_TYPES, *MATERIALS, "mind", "poison", "madness", *rows]
        ids: Any = tuple(slug(str(each)) for each in list_entries(value))
        stray = next((id for id in ids if id not in known), None)
        if stray:
            raise Refusal(f"{quoted(stray)} is no kind of damage and no condition.{nearest(stray, known)}")
        return evolve(who, **{name: ids})

    return Field(slug(name), "Nature", lambda who: getattr(who, name), write, hint)


def _items_field(name: str, hint: str) -> Field:
    field = _plain_field(name, "Gear", hint)
    return field._replace(write=lambda scene, who, value: field.write(scene, who, list_entries(value)))


def _write_class(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    if folded(str(value)) in _WORDS_FOR_NONE:
        return evolve(who, calling="")
    return evolve(who, calling=scene.content.row(Calling, str(value)).id)


def _write_weapons(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    weapons = read_weapons(scene.content, value, who.weapons)
    ids = {weapon.id for weapon in weapons}
    dropped = tuple(id for id in who.dropped if id in ids or id == SHIELD)
    unloaded = tuple(id for id in who.unloaded if id in ids)
    return evolve(who, weapons=weapons, dropped=dropped, unloaded=unloaded)


def _write_wounds(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    if not all(isinstance(each, dict) for each in list_entries(value)):
        raise Refusal("the trauma command gives a wound, and clear removes one.")
    given = tuple(from_plain(Wound, each) for each in list_entries(value))
    for wound in given:
        scene.content.require(Trauma, wound.id)
    return evolve(who, wounds=given)


_SCORE_FIELDS = (
    *map(_score_field, ATTRIBUTES, _LONG_NAMES),
    _plain_field("init", "Attributes", "its Init score; if empty, the average of Dex and Int", ("initiative",)),
    _rows_field("skills", "Attributes", Skill, "its skills, each of which gives +1 and allows a Reroll")._replace(
        suggest=class_fields.own_skills, likely=class_fields.likely_skills
    ),
)
_KIND_FIELDS = (
    class_fields.RACE,
    _plain_field("level", "Kind", "a character's level, from 1 to 20"),
    _accepting_none(_plain_field("hd", "Kind", "a monster's Hit Dice, such as 4+3; a PC has none", ("hit-dice",))),
    _accepting_none(_plain_field("rank", "Kind", "a monster's rank, if it is a Heavy or a Boss")),
    _plain_field("bonus", "Kind", "its attack bonus; if empty, it follows from the class or Hit Dice"),
)
_OTHER_FIELDS = (
    Field(
        "weapons",
        "Gear",
        lambda who: [each.title for each in who.weapons],
        _write_weapons,
        "its weapons, such as long sword, or Cleaver 2d6 blade 1d8+4",
        aliases=("weapon",),
        catalog=Weapon,
    ),
    _accepting_none(_plain_field("armor", "Gear", "the armor that it wears, if any", ("armour",))),
    _plain_field("shield", "Gear", "whether it carries a shield"),
    _plain_field("helmet", "Gear", "whether it wears a helmet"),
    _plain_field("ac", "Gear", "its whole AC; if empty, it follows from Dex, armor, shield and level"),
    _items_field("gear", "its other Battle Gear, which a trauma can damage"),
    _items_field("magic", "which of its items are magic"),
    typed_stock.STOCK_FIELD,
    abilities.list_field("abilities", "Nature", Ability, "its class's options, or a monster's powers")._replace(
        likely=class_fields.likely_options
    ),
    _rows_field("spells", "Nature", Spell, "the spells or blessings that it knows")._replace(
        likely=class_fields.likely_spells
    ),
    _plain_field("spell_int", "Nature", "the Int with which a monster casts, if that is not its own"),
    class_fields.STYLE,
    _rows_field("trained_with", "Nature", Weapon, "off-class weapons that it uses freely, such as its cult's own"),
    sheets.triggers_field(Trigger),
    _rows_field("traits", "Nature", Trait, "its traits, such as undead, veteran or leader"),
    _plain_field("magic_resistance", "Nature", "the percent chance that harmful magic does nothing to it", ("mr",)),
    _plain_field("fear", "Nature", "foes of up to this many Hit Dice or levels must pass a Will check, or flee"),
    _accepting_none(_plain_field("regen", "Nature", "the hit points that it regains each round: dice, or all")),
    _harms_field("regen_stopped_by", "the kinds of damage that stop that for a round, such as fire or silver"),
    _plain_field("move", "Nature", "how it moves, if not on foot, such as fly Fast"),
    _plain_field("appearing", "Nature", "how many of its kind are met together, such as 2d4"),
    _plain_field("special", "Nature", "what else it can do, in words; the focus panel shows it"),
    _harms_field("immune", "the kinds of damage and the conditions that do nothing to it"),
    _harms_field("resists", "the kinds of damage that are halved against it"),
    _harms_field("susceptible", "the kinds of damage that are doubled against it"),
    *HIT_POINTS,
    _plain_field("max_luck", "Now", "a PC's full Luck, if that is more than its level gives"),
    _plain_field("luck", "Now", "its Luck now"),
    _plain_field("rerolls", "Now", "the Rerolls that it has left"),
    *class_fields.COUNTS,
    _plain_field("ddm", "Now", "its tally of Dark & Dangerous Magic, from 1"),
    _plain_field("favour", "Now", "whether a Cultist has its god's Favour", ("favor",)),
    *STANDING,
    Field(
        "wounds",
        "",
        lambda who: [each.id for each in who.wounds],
        _write_wounds,
        "its injuries, as tables in a library file; in a fight, use trauma",
    ),
)


def sheet_fields(scene: ArgosaScene) -> list[Field]:
    classes = ("none", *scene.content.all(Calling))
    skills = (_skill_field(each.id) for each in scene.content.all(Skill).values() if each.trained)
    calling = Field(
        "class", "Kind", lambda who: who.calling or "none", _write_class, "a character's class", options=classes
    )
    return [*IDENTITY, calling, *_KIND_FIELDS, *_SCORE_FIELDS, *skills, *_OTHER_FIELDS]


def exported_fields(scene: ArgosaScene, who: Fighter) -> Data:
    """The fields that make this fighter anew for the library: rested, but with its permanent wounds."""
    blank = scene.rules.blank()
    data = {}
    for field in sheet_fields(scene):
        if field is typed_stock.STOCK_FIELD:
            continue
        if field.section in _EXPORTED_SECTIONS and (field.id in ATTRIBUTES or field.read(who) != field.read(blank)):
            data[field.id] = to_plain(field.read(who))
    data |= {"hp": who.lasting_max_hp, "luck": full_luck(scene, who)}
    optional = {
        "notes": who.notes,
        "weapons": [id_or_table(scene.content, weapon) for weapon in who.weapons],
        "wounds": [to_plain(wound) for wound in who.wounds if wounds.is_permanent(scene, wound)],
        **sheets.for_the_library(scene, who, who.triggers),
        "rerolls": 0 if who.is_pc else full_rerolls(scene, who),
    }
    return data | {key: value for key, value in optional.items() if value}
