"""An Argosa sheet as named fields."""

from typing import Any

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.games.argosa.forms.typed_gear import read_weapons
from tracker.games.argosa.rows.basics import ATTRIBUTES, DAMAGE_TYPES, Attribute, Calling, Condition, Skill, Trait
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import full_luck, full_rerolls
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Count, Data
from tracker.rules.common.typed_gear import id_or_table
from tracker.rules.content import Row
from tracker.rules.fields import HIT_POINTS, IDENTITY, STANDING, attribute_field, list_entries
from tracker.rules.ruleset import Field
from tracker.text import folded, quoted, slug

_LONG_NAMES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower", "charisma")
_NOTHING = ("", "none", "no", "normal")


def _own(name: str, section: str, hint: str = "", aliases: tuple[str, ...] = ()) -> Field:
    return attribute_field(Fighter, name, section, hint, aliases)


def _or_none(field: Field) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Any:
        return field.write(scene, who, "" if folded(str(value)) in _NOTHING else value)

    return field._replace(write=write)


def _score(id: Attribute, long_name: str) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        lacks = tuple(each for each in who.lacks if each != id)
        if folded(str(value)) in ("", "none"):
            return evolve(who, lacks=(*lacks, id))
        return evolve(who, lacks=lacks, stats=who.stats | {id: from_plain(Count, value)})

    def read(who: Fighter) -> int | str:
        return "none" if id in who.lacks else who.stats.get(id, 10)

    return Field(id, "Attributes", read, write, aliases=(long_name,))


def _rows(name: str, section: str, kind: type[Row], hint: str) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        ids: Any = tuple(dict.fromkeys(scene.content.row(kind, str(each)).id for each in list_entries(value)))
        return evolve(who, **{name: ids})

    return Field(name, section, lambda who: getattr(who, name), write, hint, catalog=kind)


def _skill(id: str) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        has = folded(str(value)) not in (*_NOTHING, "0", "false", "off")
        return evolve(who, skills=(*(each for each in who.skills if each != id), *[id] * has))

    return Field(id, "", lambda who: id in who.skills, write)


def _harms(name: str, hint: str) -> Field:
    def write(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
        known = [*DAMAGE_TYPES, "mind", "poison", *scene.content.all(Condition), *scene.content.all(Trauma)]
        ids: Any = tuple(slug(str(each)) for each in list_entries(value))
        if stray := next((id for id in ids if id not in known), None):
            raise Refusal(f"{quoted(stray)} is no kind of damage and no condition.{nearest(stray, known)}")
        return evolve(who, **{name: ids})

    return Field(name, "Nature", lambda who: getattr(who, name), write, hint)


def _items(name: str, hint: str) -> Field:
    field = _own(name, "Gear", hint)
    return field._replace(write=lambda scene, who, value: field.write(scene, who, list_entries(value)))


def _write_class(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, calling="" if folded(str(value)) in _NOTHING else scene.content.row(Calling, str(value)).id)


def _write_weapons(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    weapons = read_weapons(scene.content, value, who.weapons)
    ids = {weapon.id for weapon in weapons}
    dropped, unloaded = (tuple(id for id in held if id in ids) for held in (who.dropped, who.unloaded))
    return evolve(who, weapons=weapons, dropped=dropped, unloaded=unloaded)


def _write_wounds(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    if not all(isinstance(each, dict) for each in list_entries(value)):
        raise Refusal("the trauma command gives a wound, and clear removes one.")
    wounds = tuple(from_plain(Wound, each) for each in list_entries(value))
    for wound in wounds:
        scene.content.require(Trauma, wound.id)
    return evolve(who, wounds=wounds)


_SCORES = (
    *map(_score, ATTRIBUTES, _LONG_NAMES),
    _own("init", "Attributes", "empty: half of Dex + Int", ("initiative",)),
    _rows("skills", "Attributes", Skill, "each gives +1, and allows a Reroll"),
)
_KIND = (
    _own("level", "Kind"),
    _or_none(_own("hd", "Kind", "a monster's Hit Dice, such as 4+3; a PC has none", ("hit-dice",))),
    _or_none(_own("rank", "Kind", "heavy or boss")),
    _own("bonus", "Kind", "attack bonus; empty: from the class or the Hit Dice"),
)
_REST = (
    Field(
        "weapons",
        "Gear",
        lambda who: [each.title for each in who.weapons],
        _write_weapons,
        "long sword, or Cleaver 2d6 blade 1d8+4",
        aliases=("weapon",),
        catalog=Weapon,
    ),
    _or_none(_own("armor", "Gear", "light, medium or heavy", ("armour",))),
    _own("shield", "Gear"),
    _own("helmet", "Gear"),
    _own("ac", "Gear", "final; empty: from Dex, armor, shield and level"),
    _items("gear", "other Battle Gear, which a trauma can damage"),
    _items("magic", "which of its items are magic"),
    _rows("traits", "Nature", Trait, "such as undead, veteran or leader"),
    _harms("immune", "kinds of damage, or conditions"),
    _harms("resists", "half damage"),
    _harms("susceptible", "double damage"),
    *HIT_POINTS,
    _own("max_luck", "Now", "0: that of its level"),
    _own("luck", "Now"),
    _own("rerolls", "Now"),
    *STANDING,
    Field("wounds", "", lambda who: [each.id for each in who.wounds], _write_wounds),
)


def fields(scene: ArgosaScene) -> list[Field]:
    classes = ("none", *scene.content.all(Calling))
    skills = (_skill(each.id) for each in scene.content.all(Skill).values() if each.trained)
    calling = Field("class", "Kind", lambda who: who.calling or "none", _write_class, options=classes)
    return [*IDENTITY, calling, *_KIND, *_SCORES, *skills, *_REST]


def exported(scene: ArgosaScene, who: Fighter) -> Data:
    blank = scene.rules.blank()
    kept = (each for each in fields(scene) if each.section in ("Kind", "Attributes", "Gear", "Nature"))
    data = {e.id: to_plain(e.read(who)) for e in kept if e.id in ATTRIBUTES or e.read(who) != e.read(blank)}
    lasting = (
        each for each in who.wounds if getattr(scene.content.row(Trauma, each.id), each.outcome).lasts == "for-good"
    )
    more = {
        "notes": who.notes,
        "weapons": [id_or_table(scene.content, each) for each in who.weapons],
        "wounds": [to_plain(each) for each in lasting],
        "rerolls": 0 if who.is_pc else full_rerolls(who),
    }
    return data | {"hp": who.max_hp, "luck": full_luck(who)} | {key: value for key, value in more.items() if value}
