"""What a new sheet derives from its class or Hit Dice, and what follows from an edit."""

from math import ceil, floor

from attrs import evolve

from tracker.games.argosa.forms import class_fields
from tracker.games.argosa.forms.typed_gear import require_valid
from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import Ability, Build, Calling, Condition, Influence, Race, Trait
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile, full_luck, full_rerolls
from tracker.games.argosa.sheet.spellcraft import objection_to_favour
from tracker.model.plain import from_plain
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.text import folded

# A Heavy has half as many hit points again, and a Boss has twice as many.
_HP_MULTIPLIER = {"": 1, "heavy": 1.5, "boss": 2}


def _usual_hp(scene: ArgosaScene, who: Fighter) -> int:
    """A monster has the average of its d8s, rounded down. Under 1 HD it has the average of a d4."""
    if who.hd:
        number, extra = who.hit_dice
        average = number * 9 // 2 if number else 2
        return max(average + extra, 1)
    return max(who.unhurt_score("con") + Profile(scene, who).calling.hp_per_level * who.level, 1)


def finish_new_sheet(scene: ArgosaScene, who: Fighter, given: Data, typed: Data) -> Fighter:
    """Derive what a new sheet leaves out. `given` holds all its fields, and `typed` those typed over a listed sheet."""
    given_fields = {folded(name) for name in given}
    typed_fields = {folded(name) for name in typed}
    hp_is_typed = "hp" in typed_fields or "maxhp" in typed_fields
    hd_is_typed = "hd" in typed_fields or "hitdice" in typed_fields
    if "maxhp" not in given_fields or (hd_is_typed and not hp_is_typed):
        hp = floor(_usual_hp(scene, who) * _HP_MULTIPLIER[who.rank])
        who = evolve(who, hp=hp, max_hp=hp)
    elif "rank" in typed_fields and not hp_is_typed:
        who = _with_hp_for_rank(who, old_rank=_listed_rank(scene, given))
    if who.hd:
        who = _with_monster_defaults(scene, who, has_luck="luck" in given_fields)
    elif "luck" not in given_fields:
        who = evolve(who, luck=full_luck(scene, evolve(who, side="party")))
    if who.is_pc and "rerolls" not in given_fields:
        who = evolve(who, rerolls=full_rerolls(scene, who))
    if who.is_pc and who.luck > full_luck(scene, who):
        who = evolve(who, max_luck=who.luck)
    who = class_fields.with_rangers_numbers(scene, class_fields.with_default_style(scene, who), hp_is_typed)
    who = _with_hp_in_range(who)
    if who.hp == 0:
        return evolve(who, state="dead" if vitals.dies_at_zero(who, knockout=False) else "down")
    return who


def _with_hp_in_range(who: Fighter) -> Fighter:
    hp = min(max(who.hp, 0), who.max_hp + who.temporary_hp)
    return evolve(who, hp=hp, temporary_hp=min(who.temporary_hp, hp))


def _listed_rank(scene: ArgosaScene, given: Data) -> str:
    """The rank that the listed sheet's own hit points count already."""
    sheet = next((each for each in scene.content.sheets.values() if each["name"] == given.get("name")), {})
    rank = folded(from_plain(str, sheet.get("rank", "")))
    return rank if rank in _HP_MULTIPLIER else ""


def _with_hp_for_rank(who: Fighter, old_rank: str) -> Fighter:
    if old_rank == who.rank:
        return who

    def rescale(hp: int) -> int:
        without_rank = ceil(hp / _HP_MULTIPLIER[old_rank])
        return floor(without_rank * _HP_MULTIPLIER[who.rank])

    return evolve(who, hp=rescale(who.hp), max_hp=rescale(who.max_hp))


def _with_monster_defaults(scene: ArgosaScene, who: Fighter, has_luck: bool) -> Fighter:
    """Fill in the AC, Luck and weapon that a monster's sheet leaves out, from the build for its Hit Dice."""
    builds = list(scene.content.all(Build).values())
    reached = [each for each in builds if each.hd <= who.hit_dice[0]]
    build = max(reached, key=lambda each: each.hd, default=builds[0])
    attack_result = Weapon(id="strike", damage=build.damage, table="blunt", natural=True)
    return evolve(
        who,
        ac=build.ac if who.ac is None else who.ac,
        luck=who.luck if has_luck else build.luck,
        weapons=who.weapons or (attack_result,),
    )


def roll_boss_rerolls(scene: ArgosaScene, who: Fighter) -> None:
    if who.rank == "boss" and not who.rerolls:
        who = scene.update(who, rerolls=scene.amount("1d4+1", f"{who.name}'s Rerolls"))
        scene.say("note", f"{who.name} is a Boss, with {who.rerolls} Rerolls", actor=who)


def follow_edit(scene: ArgosaScene, before: Fighter, after: Fighter) -> None:
    """Bring the rest of a sheet into line with what the GM has just changed."""
    if after.ranks != before.ranks:
        after = scene.put(class_fields.with_default_style(scene, after))
    if (after.armor, after.shield, after.calling) != (before.armor, before.shield, before.calling):
        class_fields.warn_of_armor(scene, after)
    if after.rank != before.rank:
        if (after.hp, after.max_hp) == (before.hp, before.max_hp):
            after = scene.put(_with_hp_for_rank(after, old_rank=before.rank))
        roll_boss_rerolls(scene, after)
    if after.hp != before.hp and after.hp > after.max_hp + after.temporary_hp:
        scene.warn(f"{after.name} has only {after.max_hp} hp, which is the maximum: max_hp raises it", after)
    after = scene.put(_with_hp_in_range(scene.now(after)))
    if after.is_pc and after.luck > max(before.luck, full_luck(scene, after)):
        scene.update(after, max_luck=after.luck)
    if after.favour and not before.favour and (objection := objection_to_favour(Profile(scene, after))):
        scene.warn(objection, after)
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
    vitals.let_go_if_collapsed(scene, after)


def for_next_fight(scene: ArgosaScene, who: Fighter) -> Fighter:
    """The fighter without what made sense only in the fight that it comes from."""
    wounds = tuple(evolve(each, by="", tried_in=0) for each in who.wounds)
    # A hold needs its holder at hand, and the holder stays behind.
    holds = {id for id, condition in scene.content.all(Condition).items() if condition.held}
    kept = tuple(each for each in who.effects if not (each.id in holds and each.by))
    who = evolve(who, used=limits.still_counted(who, "fight"), swapped_style="")
    return evolve(who, wounds=wounds, effects=kept, dropped=(), unloaded=(), reloaded_in=0, spent=(), last_harm=None)


def verify(scene: ArgosaScene, who: Fighter) -> None:
    """Refuse a fighter from a file if it names a row that does not exist."""
    for wound in who.wounds:
        scene.content.require(Trauma, wound.id)
    if who.triggers:
        scene.rules.check_row(scene.content, Influence(id="sheet", triggers=who.triggers))
    for id in who.spells:
        scene.content.require(Spell, id)
    for id in who.traits:
        scene.content.require(Trait, id)
    if who.calling:
        scene.content.require(Calling, who.calling)
    if who.race:
        scene.content.require(Race, who.race)
    for id in filter(None, (who.style, who.swapped_style)):
        scene.content.require(Ability, id)
    for weapon in who.weapons:
        require_valid(scene.content, weapon)
