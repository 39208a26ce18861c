"""The fields of a Witcher sheet."""

from functools import partial
from typing import Any, get_args

from attrs import evolve

from tracker.errors import Refusal, nearest
from tracker.games.witcher.forms import gear_fields, people_fields
from tracker.games.witcher.forms.typed_gear import exported_gear
from tracker.games.witcher.harm import wounds
from tracker.games.witcher.rows.basics import STATS, CreatureClass, DamageType, Skill, Stat, Weight
from tracker.games.witcher.rows.consequences import EffectRule, Trigger
from tracker.games.witcher.rows.defenses import Defense
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.model.combatant import Effect
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Count, Data, Id
from tracker.rules.common.mechanisms import sheets, typed_stock
from tracker.rules.content import Row
from tracker.rules.fields import HIT_POINTS, IDENTITY, STANDING, attribute_field, list_entries
from tracker.rules.ruleset import Field, Scene
from tracker.text import listed, quoted, slug

_attribute = partial(attribute_field, Fighter)

_STAT_HINTS = {
    "int": "Intelligence",
    "ref": "Reflexes",
    "dex": "Dexterity",
    "body": "Body",
    "spd": "Speed",
    "emp": "Empathy",
    "cra": "Craft",
    "will": "Will",
    "luck": "Luck, with none of it spent",
}


def _write_stat(stat: Stat, scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """Set a stat. A maximum that agreed with its formula before the change follows the new stat."""
    after = evolve(who, stats=who.stats | {stat: from_plain(Count, value)})
    gain = after.derived_pool - who.derived_pool
    if who.max_hp == who.derived_pool:
        after = evolve(after, max_hp=who.max_hp + gain, hp=max(who.hp + gain, min(who.hp, 1)))
    if who.max_sta == who.derived_pool:
        after = evolve(after, max_sta=who.max_sta + gain, sta=max(who.sta + gain, 0))
    if who.max_resolve == who.derived_resolve:
        resolve = max(who.resolve + after.derived_resolve - who.max_resolve, 0)
        after = evolve(after, max_resolve=after.derived_resolve, resolve=resolve)
    return after


def _stat_field(stat: Stat) -> Field:
    return Field(stat, "Stats", lambda who: who.score(stat), partial(_write_stat, stat), _STAT_HINTS[stat])


def _skill_field(skill: Skill) -> Field:
    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        ranks = who.skills | {skill.id: from_plain(int, value)}
        return evolve(who, skills={id: rank for id, rank in ranks.items() if rank})

    hint = f"its ranks, to which {skill.stat.upper()} is added"
    return Field(
        skill.id, "Skills", lambda who: who.skills.get(skill.id, 0), write, hint, aliases=(skill.title, *skill.aliases)
    )


def _row_field(scene: WitcherScene, id: str, name: str, kind: type[Row], hint: str) -> Field:
    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        changes: Data = {name: scene.content.row(kind, slug(str(value))).id}
        return evolve(who, **changes)

    return Field(id, "Kind", lambda who: getattr(who, name), write, hint, options=tuple(scene.content.all(kind)))


def _usual_defense_field(scene: WitcherScene) -> Field:
    ids = tuple(each.id for each in scene.content.all(Defense).values() if not each.spells_only)

    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        id = slug(str(value))
        if id not in ids:
            raise Refusal(f"{quoted(value)} is no defense against a blow. There is {listed(ids)}.")
        habits = {name: habit for name, habit in who.habits.items() if name != "defense"}
        return evolve(who, usual_defense=id, habits=habits)

    hint = "the defense that a prompt opens on, until it uses another"
    return Field("usual-defense", "Kind", lambda who: who.usual_defense, write, hint, options=ids)


def _require_kind_of_harm(scene: WitcherScene, kind: str) -> None:
    effects, spells = scene.content.all(EffectRule), scene.content.all(Spell)
    known = {*get_args(DamageType), "physical", "steel", "silver", "magic", "fear", "verbal", *effects, *spells}
    if not kind or kind in known:
        return
    rows: list[Any] = [*effects.values(), *spells.values()]
    known |= {id for row in rows for id in row.counts_as}
    if kind not in known:
        raise Refusal(f"{quoted(kind)} is no kind of damage, effect or spell.{nearest(kind, known)}")


def _kinds_field(name: str, hint: str) -> Field:
    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        kinds = from_plain(tuple[Id, ...], list_entries(value))
        for kind in kinds:
            _require_kind_of_harm(scene, kind)
        changes: Data = {name: kinds}
        return evolve(who, **changes)

    return Field(name, "Kind", lambda who: getattr(who, name), write, hint)


def _maximum_field(pool: str, hint: str) -> Field:
    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        most = from_plain(Count, value)
        return evolve(who, **{f"max_{pool}": most, pool: min(getattr(who, pool), most)})

    return Field(f"max-{pool}", "Now", lambda who: getattr(who, f"max_{pool}"), write, hint)


def _write_wounds(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """Give a new sheet its wounds. Each is an id such as `cracked-ribs`, or a table with `id`, `stage` and `limb`."""
    draft = Scene(scene.rulebook, evolve(scene.head, combatants=(evolve(who, wounds=()),)), scene.content, quiet=True)
    for entry in list_entries(value):
        wound = from_plain(Wound, entry if isinstance(entry, dict) else {"id": entry})
        rule = scene.content.row(WoundRule, wound.id)
        limb = (wound.limb or "left") if rule.part in ("arm", "leg") else ""
        wounds.place(draft, who, evolve(wound, id=rule.id, limb=limb), roll_timer=False)
    kept = {each.key for each in draft.now(who).wounds}
    for wound in who.wounds:
        if wound.key not in kept:
            wounds.remove(draft, who, wound, "GM's word")
    return draft.now(who)


def _write_effects(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    rules = (scene.content.row(EffectRule, slug(str(each))) for each in list_entries(value))
    added = {rule.id: Effect(id=rule.id, rounds=rule.rounds) for rule in rules if not who.effect(rule.id)}
    return evolve(who, effects=(*who.effects, *added.values()))


_TRAITS = (
    _attribute("plan", "Kind", "the table of hit locations that it uses"),
    _attribute("major", "Kind", "whether it makes Death saves as a foe, and does not die at once"),
    _attribute("hand", "Kind", "the hand that holds its weapon"),
    _attribute("priest", "Kind", "whether its magic always counts as the mixed element"),
    _attribute("regeneration", "Kind", "the HP that it regains each round", ("regen",)),
    _attribute("regenerates_under", "Kind", "if given, it regenerates only below this many HP"),
    _attribute("knacks", "Kind", "phase, to defend as a wraith; shared-stealth, to hide its whole band"),
    _attribute("flies", "Kind", "if it can fly, the most damage that a hit can deal without downing it"),
    _attribute("abilities", "Kind", "text that you are reminded of as its turn opens"),
    _kinds_field("resists", "the damage types, effects or spells that it resists"),
    _kinds_field("immune", "the damage types, effects or spells that do nothing to it"),
    _kinds_field("susceptible", "the damage types, effects or spells that harm it more"),
    _attribute("ram", "Kind", "its ramming dice; anything that has them can be ridden"),
    _attribute("control", "Kind", "the modifier that it gives to its rider's Control checks"),
    _attribute("vehicle", "Kind", "how it is moved, if it is a vehicle"),
)
_SCORES = (
    *map(_stat_field, STATS),
    _attribute("stun", "Stats", "the score for its Stun saves; if empty, it follows from the stats"),
    _attribute("rec", "Stats", "its Recovery; if empty, it follows from the stats"),
    _attribute("senses", "Stats", "a score that stands in for INT in its Awareness checks"),
    _attribute("vigor", "Stats", "the Stamina that it can put into magic each round without harm"),
    _attribute("amulet", "Stats", "the focus of an amulet that it wears: 1 if plain, 3 with a gemstone"),
    _attribute("load", "Stats", "the kilograms that it carries"),
)
_NOW = (
    *HIT_POINTS,
    _maximum_field("sta", "its Stamina when it is rested; with 0, it never tires"),
    _attribute("sta", "Now", "its Stamina now", aliases=("stamina",)),
    _maximum_field("resolve", "its Resolve as an argument begins"),
    _attribute("resolve", "Now", "its Resolve now, which verbal attacks wear down"),
    _attribute("init", "Now", "its initiative total; if empty, it is rolled", aliases=("initiative",)),
    *STANDING,
    _attribute("adrenaline", "Now", "the adrenaline dice that it has"),
    _attribute("luck_spent", "Now", "the points of LUCK that it has spent"),
    _attribute("goal", "Now", "what it wants of an argument"),
    Field(
        "wounds", "", lambda who: [each.id for each in who.wounds], _write_wounds, "all its critical wounds, by name"
    ),
    Field(
        "effects",
        "",
        lambda who: [each.id for each in who.effects],
        _write_effects,
        "effects to add to those that it has",
    ),
)


def sheet_fields(scene: WitcherScene, who: Fighter) -> list[Field]:
    return [
        *IDENTITY,
        *people_fields.background_fields(scene),
        *_SCORES,
        *map(_skill_field, scene.content.all(Skill).values()),
        _row_field(
            scene, "class", "creature", CreatureClass, "the kind of creature, which decides what metal and oil harm it"
        ),
        _row_field(scene, "weight", "weight", Weight, "how heavy it is, which multiplies the dice of a charge at it"),
        _usual_defense_field(scene),
        *_TRAITS,
        *people_fields.talent_fields(scene),
        sheets.triggers_field(Trigger),
        *gear_fields.fields(scene, who),
        typed_stock.STOCK_FIELD,
        *_NOW,
    ]


def exported_fields(scene: WitcherScene, who: Fighter) -> Data:
    blank = scene.rules.blank()
    # A race brings a class with it, and a profession a Vigor, so the sheet's own are written even if they are plain.
    always = {*who.stats, "class" if who.race else "", "vigor" if who.profession else ""}
    exported = [each for each in sheet_fields(scene, who) if each.section in ("Stats", "Skills", "Kind")]
    data = {
        each.id: to_plain(each.read(who))
        for each in exported
        if each.id in always or each.read(who) != each.read(blank)
    }
    gear = {
        "notes": who.notes,
        "spells": list(who.spells),
        "own-spells": to_plain(who.own_spells),
        "natural": dict(who.max_sp),
        "weapons": [exported_gear(scene.content, each) for each in who.weapons],
        "armor": [exported_gear(scene.content, each) for each in who.armor],
        "wounds": [to_plain(each) for each in who.wounds if each.stage == "healed"],
        **sheets.for_the_library(scene, who, who.triggers),
    }
    pools = {"hp": who.lasting_max_hp, "sta": who.max_sta, "resolve": who.max_resolve}
    return data | pools | {key: value for key, value in gear.items() if value}
