"""The fields of a Witcher sheet."""

from functools import partial
from typing import Any, get_args

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.model.combatant import Effect
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Count, Data, Id
from tracker.rules.content import Row
from tracker.rules.fields import HIT_POINTS, IDENTITY, STANDING, Field, attribute
from tracker.rules.scene import Scene
from tracker.rules.witcher import armor, wounds
from tracker.rules.witcher.body import plan_locations
from tracker.rules.witcher.fighter import Battle, Fighter, Wound
from tracker.rules.witcher.rows.basics import STATS, CreatureClass, DamageType, Location, Skill, Stat, Weight
from tracker.rules.witcher.rows.consequences import EffectRule
from tracker.rules.witcher.rows.gear import Armor, Weapon
from tracker.rules.witcher.rows.injuries import WoundRule
from tracker.rules.witcher.rows.moves import Spell
from tracker.rules.witcher.typed_gear import entries, exported_gear, read_gear
from tracker.text import quoted, slug

_own = partial(attribute, Fighter)


def _write_stat(stat: Stat, scene: Battle, who: Fighter, value: Any) -> Fighter:
    """A maximum that follows its formula goes on following it."""
    after = evolve(who, stats=who.stats | {stat: from_plain(Count, value)})
    gain = 5 * (max(after.physique, 1) - max(who.physique, 1))
    if who.max_hp == 5 * max(who.physique, 1):
        after = evolve(after, max_hp=who.max_hp + gain, hp=max(who.hp + gain, min(who.hp, 1)))
    if who.max_sta == 5 * max(who.physique, 1):
        after = evolve(after, max_sta=who.max_sta + gain, sta=max(who.sta + gain, 0))
    if who.max_resolve == who.derived_resolve:
        resolve = max(who.resolve + after.derived_resolve - who.max_resolve, 0)
        after = evolve(after, max_resolve=after.derived_resolve, resolve=resolve)
    return after


def _stat_field(stat: Stat) -> Field:
    return Field(stat, "Stats", lambda who: who.score(stat), partial(_write_stat, stat))


def _skill_field(skill: Skill) -> Field:
    def write(scene: Battle, who: Fighter, value: Any) -> Fighter:
        ranks = who.skills | {skill.id: from_plain(int, value)}
        return evolve(who, skills={id: rank for id, rank in ranks.items() if rank})

    hint = f"ranks; {skill.stat.upper()} is added"
    return Field(
        skill.id, "Skills", lambda who: who.skills.get(skill.id, 0), write, hint, aliases=(skill.title, *skill.aliases)
    )


def _row_field(scene: Battle, id: str, name: str, kind: type[Row]) -> Field:
    def write(scene: Battle, who: Fighter, value: Any) -> Fighter:
        changes: Data = {name: scene.content.row(kind, slug(str(value))).id}
        return evolve(who, **changes)

    return Field(id, "Kind", lambda who: getattr(who, name), write, options=tuple(scene.content.all(kind)))


def _kinds_field(name: str) -> Field:
    def write(scene: Battle, who: Fighter, value: Any) -> Fighter:
        kinds = from_plain(tuple[Id, ...], entries(value))
        rows: list[Any] = [*scene.content.all(EffectRule).values(), *scene.content.all(Spell).values()]
        known = {*get_args(DamageType), "physical", "steel", "silver", "fear"}
        known |= {id for row in rows for id in (row.id, *row.counts_as)}
        if stray := next((kind for kind in kinds if kind not in known), None):
            raise Refusal(f"{quoted(stray)} is no kind of damage, effect or spell.{nearest(stray, known)}")
        changes: Data = {name: kinds}
        return evolve(who, **changes)

    return Field(name, "Kind", lambda who: getattr(who, name), write, "damage types, effects or spells")


def _maximum_field(pool: str) -> Field:
    def write(scene: Battle, who: Fighter, value: Any) -> Fighter:
        most = from_plain(Count, value)
        return evolve(who, **{f"max_{pool}": most, pool: min(getattr(who, pool), most)})

    return Field(f"max-{pool}", "Now", lambda who: getattr(who, f"max_{pool}"), write)


def _write_weapons(scene: Battle, who: Fighter, value: Any) -> Fighter:
    return evolve(who, weapons=read_gear(scene.content, Weapon, value, who.weapons))


def _write_shield(scene: Battle, who: Fighter, value: Any) -> Fighter:
    shields = read_gear(scene.content, Weapon, value, who.weapons)
    if stray := next((each for each in shields if not each.shield), None):
        raise Refusal(f"{stray.title} is not a shield.")
    return evolve(who, weapons=(*(each for each in who.weapons if not each.shield), *shields))


def _write_armor(scene: Battle, who: Fighter, value: Any) -> Fighter:
    named = entries(value)
    listed = {each: scene.content.find(Weapon, each) for each in named if isinstance(each, str)}
    shields = [name for name, weapon in listed.items() if weapon and weapon.shield]
    pieces = read_gear(scene.content, Armor, [each for each in named if each not in shields], who.armor)
    armor.check_layers(pieces)
    return evolve(_write_shield(scene, who, shields) if shields else who, armor=pieces)


def _with_own_sp(who: Fighter, locations: list[Location], value: Any, as_new: bool) -> Fighter:
    sp = from_plain(Count, value)
    own = who.sp | {each.id: sp for each in locations}
    most = who.max_sp | {each.id: sp if as_new else max(sp, who.max_sp.get(each.id, 0)) for each in locations}
    most = {id: each for id, each in most.items() if each}
    return evolve(who, sp={id: each for id, each in own.items() if each or id in most}, max_sp=most)


def _sp_fields(scene: Battle, who: Fighter) -> list[Field]:
    """`natural` lies beneath the pieces and adds to them; `sp` is the whole of it, whatever is worn."""
    everywhere = plan_locations(scene, who)

    def natural(where: list[Location] | None, scene: Battle, who: Fighter, value: Any) -> Fighter:
        return _with_own_sp(who, where or plan_locations(scene, who), value, as_new=True)

    def whole(scene: Battle, who: Fighter, value: Any) -> Fighter:
        return natural(None, scene, evolve(who, armor=(), sp={}, max_sp={}), value)

    def whole_at(location: Location, scene: Battle, who: Fighter, value: Any) -> Fighter:
        sp, now = from_plain(Count, value), armor.stopping_power(who, location)
        while sp < now and armor.stopping_power(worn := armor.worn_down(who, location, 1), location) >= sp:
            who, now = worn, armor.stopping_power(worn, location)
        if now == sp:
            return who
        who = armor.stripped(who, location) if sp < now else who
        pieces = armor.stopping_power(who, location) - who.sp.get(location.id, 0)
        return _with_own_sp(who, [location], sp - pieces, as_new=False)

    def read_whole(who: Fighter) -> int | None:
        found = {armor.stopping_power(who, each) for each in everywhere}
        return found.pop() if len(found) == 1 else None

    fields = [Field("natural", "", lambda who: None, partial(natural, None))]
    fields += [Field(f"natural.{each.id}", "", lambda who: None, partial(natural, [each])) for each in everywhere]
    fields.append(Field("sp", "Armor", read_whole, whole, "everywhere, in place of any pieces"))
    return fields + [
        Field(f"sp.{each.id}", "Armor", partial(_sp_at, each), partial(whole_at, each)) for each in everywhere
    ]


def _sp_at(location: Location, who: Fighter) -> int:
    return armor.stopping_power(who, location)


def _reliability_field(weapon: Weapon) -> Field:
    def read(who: Fighter) -> int | None:
        return (who.weapon(weapon.id) or weapon).reliability

    def write(scene: Battle, who: Fighter, value: Any) -> Fighter:
        points = from_plain(Count, value)
        changed = (
            evolve(each, reliability=points, max_reliability=max(points, each.max_reliability or 0))
            if each.id == weapon.id
            else each
            for each in who.weapons
        )
        return evolve(who, weapons=tuple(changed))

    return Field(f"reliability.{weapon.id}", "Weapons", read, write, aliases=(f"reliability.{weapon.title}",))


def _write_spells(scene: Battle, who: Fighter, value: Any) -> Fighter:
    return evolve(who, spells=tuple(scene.content.row(Spell, slug(str(each))).id for each in entries(value)))


def _write_wounds(scene: Battle, who: Fighter, value: Any) -> Fighter:
    """For a sheet that arrives wounded: `cracked-ribs`, or a table with `id`, `stage` and `limb`."""
    draft = Scene(scene.rules, evolve(scene.head, combatants=(evolve(who, wounds=()),)), scene.content, quiet=True)
    for entry in entries(value):
        wound = from_plain(Wound, entry if isinstance(entry, dict) else {"id": entry})
        rule = scene.content.row(WoundRule, wound.id)
        limb = (wound.limb or "left") if rule.part in ("arm", "leg") else ""
        wounds.place(draft, who, evolve(wound, id=rule.id, limb=limb), roll_timer=False)
    return draft.now(who)


def _write_effects(scene: Battle, who: Fighter, value: Any) -> Fighter:
    rules = (scene.content.row(EffectRule, slug(str(each))) for each in entries(value))
    added = {rule.id: Effect(id=rule.id, rounds=rule.rounds) for rule in rules if not who.effect(rule.id)}
    return evolve(who, effects=(*who.effects, *added.values()))


def _titles(name: str) -> Any:
    return lambda who: [each.title for each in getattr(who, name)]


_TRAITS = (
    _own("plan", "Kind", "which table of hit locations"),
    _own("major", "Kind", "a foe who gets Death saves"),
    _own("hand", "Kind", "its weapon arm"),
    _own("priest", "Kind", "its magic always counts as mixed"),
    _own("regeneration", "Kind", "HP a round", ("regen",)),
    _own("regenerates_under", "Kind", "only below this many HP"),
    _own("knacks", "Kind", "special defenses, such as phase"),
    _own("abilities", "Kind", "reminded as its turn opens"),
    *map(_kinds_field, ("resists", "immune", "susceptible")),
    _own("ram", "Kind", "its ramming dice; it can then be ridden"),
    _own("control", "Kind", "its modifier to Control checks"),
    _own("vehicle", "Kind"),
)
_SCORES = (
    *map(_stat_field, STATS),
    _own("stun", "Stats", "empty: derived"),
    _own("rec", "Stats", "empty: derived"),
    _own("senses", "Stats", "stands in for INT in Awareness"),
    _own("vigor", "Stats"),
    _own("load", "Stats", "kg carried"),
)
_GEAR = (
    Field(
        "weapons",
        "Weapons",
        _titles("weapons"),
        _write_weapons,
        "dagger, or Cleaver 3d6+1 slashing",
        aliases=("weapon",),
    ),
    Field("shield", "", lambda who: [each.title for each in who.weapons if each.shield], _write_shield),
    Field("spells", "Weapons", lambda who: who.spells, _write_spells, "offered first when it casts"),
    Field("armor", "Armor", _titles("armor"), _write_armor, "brigandine, or Hauberk 14 body", aliases=("armour",)),
)
_NOW = (
    *HIT_POINTS,
    _maximum_field("sta"),
    _own("sta", "Now", aliases=("stamina",)),
    _maximum_field("resolve"),
    _own("resolve", "Now"),
    _own("init", "Now", aliases=("initiative",)),
    *STANDING,
    _own("adrenaline", "Now", "dice"),
    _own("luck_spent", "Now"),
    _own("goal", "Now", "in an argument"),
    Field("wounds", "", lambda who: [each.id for each in who.wounds], _write_wounds),
    Field("effects", "", lambda who: [each.id for each in who.effects], _write_effects),
)


def fields(scene: Battle, who: Fighter) -> list[Field]:
    return [
        *IDENTITY,
        *_SCORES,
        *map(_skill_field, scene.content.all(Skill).values()),
        _row_field(scene, "class", "creature", CreatureClass),
        _row_field(scene, "weight", "weight", Weight),
        *_TRAITS,
        *_GEAR,
        *map(_reliability_field, who.weapons),
        *_sp_fields(scene, who),
        *_NOW,
    ]


def exported(scene: Battle, who: Fighter) -> Data:
    blank = scene.rules.blank()
    listed = [each for each in fields(scene, who) if each.section in ("Stats", "Skills", "Kind")]
    data = {
        each.id: to_plain(each.read(who)) for each in listed if each.id in STATS or each.read(who) != each.read(blank)
    }
    gear = {
        "notes": who.notes,
        "spells": list(who.spells),
        "natural": dict(who.max_sp),
        "weapons": [exported_gear(scene.content, each) for each in who.weapons],
        "armor": [exported_gear(scene.content, each) for each in who.armor],
        "wounds": [to_plain(each) for each in who.wounds if each.stage == "healed"],
    }
    pools = {"hp": who.max_hp, "sta": who.max_sta, "resolve": who.max_resolve}
    return data | pools | {key: value for key, value in gear.items() if value}
