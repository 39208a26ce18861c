"""An attack before any die is thrown. These are plain functions, which the odds call too."""

from typing import NamedTuple

from tracker.dice.asks import Bonus, Roll
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.checks import edge_of, edge_text
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile, at_level, half_level
from tracker.model.types import Data

KNOCKOUT_PENALTY = -2


class Strike(NamedTuple):
    """What an attack roll comes to, before any miss chance."""

    hit: bool
    critical: bool = False
    special: bool = False  # the Nat 19 effect
    fumble: bool = False


class Plan(NamedTuple):
    who: Fighter
    target: Fighter
    weapon: Weapon
    ranged: bool
    bonuses: tuple[Bonus, ...]
    edge: int  # 1 with advantage, -1 with disadvantage
    edge_reasons: tuple[str, ...]
    ac: int
    crit_from: int
    crits_fire_nat19: bool
    miss_chance: int
    damage_bonuses: tuple[Bonus, ...]
    sneak_dice: str
    times: int  # a lance's charge
    crit_bonus: int

    @property
    def bonus(self) -> int:
        return sum(bonus.amount for bonus in self.bonuses)

    @property
    def table(self) -> str:
        return (self.ranged and self.weapon.thrown_table) or self.weapon.table

    @property
    def damage_roll(self) -> Roll:
        return Roll("damage", self.weapon.damage, f"{self.weapon.title} damage", self.who.id, self.damage_bonuses)

    @property
    def damage_text(self) -> str:
        """The dice with the wielder's bonus, as an impaling weapon repeats them."""
        bonus, written = self.damage_roll.bonus, self.weapon.damage
        return f"{written}{bonus:+}" if bonus and not written.startswith("(") else written

    @property
    def hint(self) -> str:
        return f"AC {self.ac}{edge_text(self.edge)}: {hit_chance(self):.0%}"


def strike_of(plan: Plan, natural: int, total: int | None = None) -> Strike:
    """`natural` is the die kept, or 0 where a typed total leaves it unknown."""
    total = natural + plan.bonus if total is None else total
    if natural == 1 or (total < plan.ac and natural != 20):
        return Strike(False, fumble=natural == 1)
    critical = natural >= plan.crit_from
    return Strike(True, critical, natural in plan.weapon.nat19 or (critical and plan.crits_fire_nat19))


def face_chance(natural: int, edge: int) -> float:
    """That the die kept shows this face."""
    return 1 / 20 if not edge else (2 * natural - 1) / 400 if edge > 0 else (41 - 2 * natural) / 400


def hit_chance(plan: Plan) -> float:
    rolled = sum(face_chance(face, plan.edge) for face in range(1, 21) if strike_of(plan, face).hit)
    return rolled * (100 - plan.miss_chance) / 100


def hit_damage(plan: Plan, rolled: int, sneak: int = 0) -> int:
    """`rolled` is the total of `damage_roll`. What the target resists comes after, in `blows.damage_taken`."""
    return max(rolled * plan.times + sneak, 1)


def critical_damage(plan: Plan) -> int:
    most = dice(plan.weapon.damage).highest + plan.damage_roll.bonus
    sneak = dice(plan.sneak_dice).highest if plan.sneak_dice else 0
    return max(most * plan.times + sneak + plan.crit_bonus, 1)


def situations(scene: ArgosaScene, args: Data) -> list[Situation]:
    return [scene.content.row(Situation, id) for id in args.get("situations", ())]


def is_ranged(weapon: Weapon, args: Data) -> bool:
    if args.get("thrown") and not (weapon.thrown or weapon.ranged):
        raise Refusal(f"The {weapon.title} is not made for throwing.")
    if args.get("melee") and weapon.ranged and not weapon.thrown:
        raise Refusal(f"The {weapon.title} cannot be used in melee.")
    return not args.get("melee") and (weapon.ranged or bool(args.get("thrown")))


def chosen_weapon(scene: ArgosaScene, who: Fighter, args: Data) -> Weapon:
    if args.get("weapon") == "unarmed":
        return who.weapon("unarmed") or scene.content.row(Weapon, "unarmed")
    if named := who.weapon(args.get("weapon", "")):
        return named
    second = gear.usable(who)[1:2] if "second-weapon" in args.get("situations", ()) else []
    return second[0] if second else gear.default_weapon(scene, who)


def routine(scene: ArgosaScene, who: Fighter, args: Data) -> list[Weapon]:
    """The weapon of each attack that one action makes."""
    weapon = chosen_weapon(scene, who, args)
    if args.get("attacks") == "once" or weapon.reloads or any(each.single for each in situations(scene, args)):
        return [weapon]
    if weapon.together and ("weapon" not in args or args.get("attacks") == "full"):
        return [each for each in gear.usable(who) if each.together for _ in range(each.attacks)] or [weapon]
    return [weapon] * max(weapon.attacks, at_level(Profile(scene, who).calling.attacks, who))


def planned(scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: Data) -> Plan:
    """`args` are those of the `attack` command."""
    own, theirs = Profile(scene, who), Profile(scene, target)
    calling, ranged = own.calling, is_ranged(weapon, args)
    around = [each for each in situations(scene, args) if each.only != ("melee" if ranged else "ranged")]
    attacking = ("attack",) if ranged else ("attack", "melee-attack")
    attacked = ["attacked"] if ranged else ["attacked", "melee-attacked"]
    attacked += [] if own.flagged("sightless") else ["attacked-by-sighted"]
    modifier = Bonus("Perc", own.modifier("perc")) if ranged else Bonus("Str", own.modifier("str"))
    attribute = () if who.hd else (modifier,)
    sneaks = bool(calling.sneak_bonus and not ranged and "sneak" not in who.spent and theirs.flagged("surprised"))
    bonuses = (
        Bonus("bonus", own.attack_bonus),
        *attribute,
        Bonus(weapon.title, weapon.accuracy),
        *own.bonuses(*attacking, *["outnumbering"] * any(each.outnumbering for each in around)),
        *(Bonus(f"target {reason}", amount) for reason, amount in theirs.bonuses(*attacked)),
        *(Bonus(each.title, each.bonus) for each in around),
        Bonus("sneak attack", calling.sneak_bonus * sneaks),
        Bonus("knockout", KNOCKOUT_PENALTY if args.get("knockout") and weapon.id != "unarmed" else 0),
        Bonus("GM", args.get("mod", 0)),
    )
    adv = [*own.advantages(*attacking), *theirs.advantages(*attacked), *["adv"] * bool(args.get("adv"))]
    disadv = [*own.disadvantages(*attacking), *theirs.disadvantages(*attacked), *["disadv"] * bool(args.get("disadv"))]
    disadv += [each.title for each in around if each.disadv]
    both_hands = Bonus("both hands", int(bool(args.get("two-handed")) and weapon.hands == "either" and not ranged))
    trained = weapon.id != "unarmed" or not calling.crit_needs_weapon
    crits = (at_level(calling.crit, who) if trained else 20, at_level(calling.ranged_crit, who) if ranged else 20)
    return Plan(
        who=who,
        target=target,
        weapon=weapon,
        ranged=ranged,
        bonuses=tuple(bonus for bonus in bonuses if bonus.amount),
        edge=edge_of(adv, disadv),
        edge_reasons=(*adv, *disadv),
        ac=theirs.ac + max([0, *(each.cover - theirs.cover for each in around)]),
        crit_from=min(weapon.crit, *crits),
        crits_fire_nat19=calling.crits_fire_nat19 and trained,
        miss_chance=max(own.miss_chance, args.get("miss", 0)),
        damage_bonuses=tuple(bonus for bonus in (*attribute, both_hands, *own.bonuses("damage")) if bonus.amount),
        sneak_dice=at_level(calling.sneak_dice, who) if sneaks else "",
        times=weapon.charge_times if any(each.id == "charge" for each in around) else 1,
        crit_bonus=half_level(who) if who.is_pc else 0,
    )
