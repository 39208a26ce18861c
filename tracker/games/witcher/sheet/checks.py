"""Skill checks: base + modifiers + an open-ended d10, which must exceed the other side."""

from collections.abc import Iterable

from attrs import evolve

from tracker.dice.asks import Bonus, Roll
from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import STATS, Location, Skill
from tracker.games.witcher.rows.consequences import Influence
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.sheet import hands, light
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.sheet.sources import sources_of
from tracker.rules.arguments import WhoAndTarget
from tracker.rules.common import effects

_EXTRA_PENALTY = -3
_BAREBACK_PENALTY = -2


class BonusArguments(WhoAndTarget):
    """What most commands that roll can take: the GM's modifier, points of LUCK, and whether it is an extra action."""

    mod: int = 0
    luck: int = 0
    extra: bool = False


def open_roll(name: str, purpose: str, who: Fighter, bonuses: Iterable[Bonus], hint: str = "") -> Roll:
    return Roll(name, "1d10", purpose, who.id, tuple(bonuses), open_ended=True, hint=hint)


def total(scene: WitcherScene, roll: Roll) -> Result:
    """Make an open-ended roll. Under the setting that keeps a fumble's natural 1, that 1 is added."""
    result = scene.roll(roll)
    if result.fumble and result.faces and scene.setting("fumble-one") == "kept":
        return result._replace(total=max(roll.bonus + 1 - result.fumble, 0))
    return result


def skill_roll(
    scene: WitcherScene,
    who: Fighter,
    skill: str,
    extra: Iterable[Bonus] = (),
    name: str = "check",
    dc: int | None = None,
) -> Roll:
    profile = Profile(scene, scene.now(who))
    extra = (*profile.bonuses("checks"), *extra)
    if skill == "control":
        return open_roll(
            "control", f"{who.name}'s Control", who, (*_control_bonuses(scene, profile), *extra), _dc_hint(dc)
        )
    stat = next((stat for stat in STATS if stat == skill), None)
    if stat:
        title, base = stat.upper(), [Bonus(stat.upper(), profile[stat]), *profile.bonuses("actions")]
    else:
        row = _best_for(profile, profile.skill(skill))
        title, base = row.title, profile.skill_bonuses(row.id) + _arm_bonuses(profile, row)
    return open_roll(name, f"{who.name}'s {title}", who, (*base, *extra), _dc_hint(dc))


def _best_for(profile: Profile, skill: Skill) -> Skill:
    """The skill itself, unless the fighter has a better one that serves as it."""
    stand_ins = [each for each in map(profile.skill, profile.who.skills) if each.serves_as == skill.id]
    return max([skill, *stand_ins], key=lambda each: profile.base(each.id)) if stand_ins else skill


def _arm_bonuses(profile: Profile, skill: Skill) -> list[Bonus]:
    """A check of a weapon's skill suffers from a wounded arm as an attack with the fighter's own weapon would."""
    if not skill.hands:
        return []
    own = (each for each in profile.who.weapons if each.skill == skill.id and not each.shield)
    return hands.grip(profile, next(own, Weapon(id=skill.id, name=f"skill {skill.title}", hands=skill.hands)))


def _dc_hint(dc: int | None) -> str:
    return "" if dc is None else f"must beat {dc}"


def _control_bonuses(scene: WitcherScene, rider: Profile) -> list[Bonus]:
    # One who is trapped has left the saddle, but must still control the mount that fell on it.
    trapped = rider.who.effect("trapped")
    mount = scene.find(rider.who.mount or (trapped.by if trapped else ""))
    bonuses = rider.skill_bonuses(riding_skill(mount)) + rider.bonuses("control")
    if mount:
        bonuses.append(Bonus(mount.kind or mount.name, mount.control))
        bonuses.append(Bonus("no saddle", _BAREBACK_PENALTY if rider.who.bareback else 0))
    return bonuses


def riding_skill(mount: Fighter | None) -> str:
    return "sailing" if mount and mount.vehicle == "sailed" else "riding"


def beats(scene: WitcherScene, who: Fighter, skill: str, dc: int, why: str, extra: Iterable[Bonus] = ()) -> bool:
    """Roll and log a check, and say whether it beats the DC."""
    rolled = total(scene, skill_roll(scene, who, skill, extra, dc=dc)).total
    text = f"{who.name}, {why}: {rolled} v DC {dc}, {'passes' if rolled > dc else 'fails'}"
    scene.say("check", text, actor=who, totals=[rolled])
    return rolled > dc


def wins(
    scene: WitcherScene,
    who: Fighter,
    skill: str,
    other: Fighter,
    other_skill: str,
    why: str,
    extra: Iterable[Bonus] = (),
) -> bool:
    """Roll and log an opposed check. A tie goes to the other side, whose roll is named `defense`."""
    rolled = total(scene, skill_roll(scene, who, skill, extra)).total
    opposed = total(scene, skill_roll(scene, other, other_skill, name="defense")).total
    text = f"{who.name}, {why}: {rolled} v {opposed}, {'wins' if rolled > opposed else 'fails'}"
    scene.say("check", text, actor=who, target=other, totals=[rolled, opposed])
    return rolled > opposed


def _is_gift_of_luck(row: Influence) -> bool:
    """An effect whose strength is in points of LUCK is spent before its bearer's own."""
    return row.modifiers.get("luck") == "+amount"


def spend_luck(scene: WitcherScene, who: Fighter, points: int) -> list[Bonus]:
    if not points:
        return []
    who = scene.now(who)
    gifts = [each.effect for each in sources_of(scene, who) if each.effect and _is_gift_of_luck(each.row)]
    left = who.luck_left + sum(gift.amount for gift in gifts)
    if points > left:
        raise Refusal(f"{who.name} has {left} LUCK left, not {points}.")
    own = points
    for gift in gifts:
        taken = min(own, gift.amount)
        own -= taken
        effects.put(scene, who, evolve(gift, amount=gift.amount - taken))
        if taken == gift.amount:
            effects.drop(scene, who, gift.id, "spent")
    scene.update(who, luck_spent=who.luck_spent + own)
    scene.say("note", f"{who.name} spends {points} LUCK: {left - points} left", actor=who)
    return [Bonus("LUCK", points)]


def extra_action_penalty(args: BonusArguments) -> Bonus:
    return Bonus("extra action", _EXTRA_PENALTY if args.extra else 0)


def aim_penalty(location: Location) -> Bonus:
    return Bonus(f"aim at the {location.title}", location.aim)


def situations_named(scene: WitcherScene, ids: Iterable[str]) -> tuple[Situation, ...]:
    return tuple(scene.content.row(Situation, id) for id in ids) if ids else ()


def situations_felt(profile: Profile, situations: Iterable[Situation]) -> list[Situation]:
    """A word for the light does not count for one who is spared that light, or who suffers it already."""
    scene, felt = profile.scene, []
    for situation in situations:
        if situation.light:
            named = scene.content.row(Light, situation.light)
            suffered = light.light_suffered(scene, sources_of(scene, profile.who))
            is_counted = named is suffered and "attack" in named.modifiers
            if is_counted or light.is_spared(named, profile.flags):
                continue
        felt.append(situation)
    return felt


def attack_bonuses(profile: Profile, situations: Iterable[Situation]) -> list[Bonus]:
    felt = situations_felt(profile, situations)
    bonuses = [Bonus(each.title, each.attack) for each in felt]
    # What lessens the penalty of a range never turns it into a bonus.
    penalty = -sum(each.attack for each in felt if each.up_to and not each.needs)
    for reason, amount in profile.bonuses("range-penalty") if penalty > 0 else ():
        bonuses.append(Bonus(reason, min(-amount, penalty)))
        penalty -= bonuses[-1].amount
    return bonuses


def declared_bonuses(scene: WitcherScene, who: Fighter, args: BonusArguments) -> list[Bonus]:
    """The bonuses that the GM declared with the command. Any LUCK among them is spent here."""
    return [Bonus("mod", args.mod), extra_action_penalty(args), *spend_luck(scene, who, args.luck)]
