"""What a new sheet derives from its class or Hit Dice, and what follows from an edit."""

from attrs import evolve

from tracker.games.argosa.forms.typed_gear import require_valid
from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import Build, Calling, Condition, Trait
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile, full_luck, full_rerolls
from tracker.model.plain import from_plain
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.text import folded

_HALVES = {"": 2, "heavy": 3, "boss": 4}


def usual_hp(scene: ArgosaScene, who: Fighter) -> int:
    """A monster's is the average of its d8s, rounded down; under 1 HD, of a d4."""
    number, extra = who.hit_dice
    if who.hd:
        return max((number * 9 // 2 or 2) + extra, 1)
    return max(who.stats.get("con", 10) + Profile(scene, who).calling.hp_per_level * who.level, 1)


def created(scene: ArgosaScene, who: Fighter, given: Data, typed: Data) -> Fighter:
    named, overridden = set(map(folded, given)), set(map(folded, typed))
    if "maxhp" not in named or (overridden & {"hd", "hitdice"} and not overridden & {"hp", "maxhp"}):
        hp = usual_hp(scene, who) * _HALVES[who.rank] // 2
        who = evolve(who, hp=hp, max_hp=hp)
    elif "rank" in overridden and not overridden & {"hp", "maxhp"}:
        who = _ranked(who, _listed_rank(scene, given))
    if who.hd:
        who = _home_made(scene, who, named)
    elif "luck" not in named:
        who = evolve(who, luck=full_luck(evolve(who, side="party")))
    if who.is_pc:
        rerolls = who.rerolls if "rerolls" in named else full_rerolls(who)
        who = evolve(who, rerolls=rerolls, max_luck=who.luck if who.luck > full_luck(who) else who.max_luck)
    hp = min(max(who.hp, 0), who.max_hp)
    return evolve(who, hp=hp, state=who.state if hp else "down" if who.is_pc else "dead")


def _listed_rank(scene: ArgosaScene, given: Data) -> str:
    """The rank that the sheet's own hit points already count."""
    sheet = next((each for each in scene.content.sheets.values() if each["name"] == given.get("name")), {})
    rank = folded(from_plain(str, sheet.get("rank", "")))
    return rank if rank in _HALVES else ""


def _ranked(who: Fighter, was: str) -> Fighter:
    def scaled(hp: int) -> int:
        return -(-hp * 2 // _HALVES[was]) * _HALVES[who.rank] // 2

    return who if was == who.rank else evolve(who, hp=scaled(who.hp), max_hp=scaled(who.max_hp))


def _home_made(scene: ArgosaScene, who: Fighter, named: set[str]) -> Fighter:
    builds = scene.content.all(Build).values()
    build = max(builds, key=lambda each: each.hd if each.hd <= who.hit_dice[0] else -1)
    strike = Weapon(id="strike", damage=build.damage, table="blunt", natural=True)
    return evolve(
        who,
        ac=build.ac if who.ac is None else who.ac,
        luck=who.luck if "luck" in named else build.luck,
        weapons=who.weapons or (strike,),
    )


def joined(scene: ArgosaScene, who: Fighter) -> None:
    if who.rank == "boss" and not who.rerolls:
        who = scene.update(who, rerolls=scene.amount("1d4+1", f"{who.name}'s Rerolls"))
        scene.say("note", f"{who.name} is a Boss, with {who.rerolls} Rerolls", actor=who)


def edited(scene: ArgosaScene, before: Fighter, after: Fighter) -> None:
    if after.rank != before.rank:
        if (after.hp, after.max_hp) == (before.hp, before.max_hp):
            after = scene.put(_ranked(after, before.rank))
        joined(scene, after)
    after = scene.update(after, hp=min(max(after.hp, 0), after.max_hp))
    if after.is_pc and after.luck > max(before.luck, full_luck(after)):
        scene.update(after, max_luck=after.luck)
    if after.state != before.state:
        if after.state == "up" and not after.hp:
            scene.update(after, hp=1)
    elif before.hp and not after.hp:
        vitals.fall(scene, after)
    else:
        if after.hp and not before.hp:
            effects.drop(scene, after, "knocked-out")
            scene.update(after, state="down" if after.state == "dead" else after.state)
        vitals.update_state(scene, before)


def carried(who: Fighter) -> Fighter:
    wounds = tuple(evolve(each, by="", tried_in=0) for each in who.wounds)
    state = "up" if who.state == "fled" else who.state
    return evolve(who, wounds=wounds, state=state, dropped=(), unloaded=(), reloaded_in=0, spent=())


def verify(scene: ArgosaScene, who: Fighter) -> None:
    for wound in who.wounds:
        scene.content.require(Trauma, wound.id)
    for effect in who.effects:
        if not effect.label:
            scene.content.require(Condition, effect.id)
    for id in who.traits:
        scene.content.require(Trait, id)
    if who.calling:
        scene.content.require(Calling, who.calling)
    for weapon in who.weapons:
        require_valid(scene.content, weapon)
