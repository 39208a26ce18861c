"""An attack's words read into a plan, and the rolls and the blow that follow. Nothing here changes the fight."""

from typing import NamedTuple

from attrs import evolve

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.games.witcher.attack import missiles
from tracker.games.witcher.attack.guards import USUAL, Threat, plain_defense
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.harm.weapons import base_bonuses
from tracker.games.witcher.rows.basics import Location, Weight
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.gear import Trait, Weapon
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import checks, hands, ranges, talents
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.modifiers import Factor, Modifier, factor
from tracker.rules.arguments import Ids
from tracker.rules.content import Content, from_content_alone

MOST_CHARGE_DICE = 5
_MOST_BLOWS = 20
_UNCHANGED = Factor(1, 1)


class RangedArguments(BonusArguments):
    situations: tuple[str, ...] = ()
    distance: int | None = None


class AttackArguments(RangedArguments):
    weapon: str = ""
    strike: str = ""
    aim: str = ""
    defense: str = ""
    meters: int = 0
    gallop: bool = False
    adrenaline: int = 0
    ammo: str = ""
    type: str = ""
    thrown: bool = False
    melee: bool = False
    nonlethal: bool = False
    cover: int = 0
    attackers: int | None = None
    with_: str = ""
    behind: Ids = ()
    defense_mod: int = 0
    defense_luck: int = 0


class Plan(NamedTuple):
    """What the attacker has chosen, before any die is rolled."""

    strike: Strike
    # There is one weapon for each blow.
    weapons: tuple[Weapon, ...]
    aim: str
    defense: str
    threat: Threat
    # These go on the attack roll, whoever the target is.
    bonuses: tuple[Bonus, ...]
    luck: int
    type: str
    nonlethal: bool
    cover: int
    charge_dice: int
    adrenaline: int
    ammo: Ammunition | None
    # Their factors multiply the damage, after the strike's.
    weakened_by: tuple[Modifier, ...]
    won_feint: bool = False

    @property
    def strikes_everywhere(self) -> bool:
        return is_a_blast(self.weapons[0], self.ammo)

    @property
    def most_hits(self) -> int:
        return self.hits_at(self.ammo.hits_by_margin if self.ammo else 0)

    def hits_at(self, margin: int) -> int:
        """How many times one roll lands, if it hits by this margin."""
        by_margin = min(margin, self.ammo.hits_by_margin) if self.ammo else 0
        return max(by_margin, 1) + self.strike.hits - 1

    @property
    def one_handed(self) -> bool:
        situations = self.threat.situations
        return bool(situations) and any(each.one_handed for each in situations)

    def deals_damage(self, weapon: Weapon) -> bool:
        return bool(weapon.damage) and not self.strike.harmless

    def scores_criticals(self, weapon: Weapon) -> bool:
        return self.deals_damage(weapon) and self.strike.criticals

    def passes_through(self, target: Profile) -> bool:
        """A trip, a grapple and their like do nothing to one who is not solid."""
        return bool(self.strike.results) and target.is_immune("physical")


class BlowDice(NamedTuple):
    """The dice of one blow."""

    damage: int
    silver: int = 0
    charge: int = 0
    adrenaline: int = 0


def plan_attack(scene: WitcherScene, who: Fighter, args: AttackArguments, weapon: Weapon | None = None) -> Plan:
    """Read an attack's words, and refuse those that the rules forbid. A ram gives its own `weapon`."""
    strike = scene.content.row(Strike, args.strike or "plain")
    if strike.monsters_use and who.weapon(strike.monsters_use):
        weapon = who.weapon(strike.monsters_use)
        strike = evolve(scene.content.row(Strike, "plain"), whole_turn=strike.whole_turn)
    weapon = _as_struck_with(weapon or _chosen_weapon(scene, who, strike, args), strike)
    if weapon.id in _weapons_that_take_the_turn(scene.content):
        # A monster's rush is its charge, under either name.
        strike = evolve(strike, whole_turn=True)
    ammo = missiles.ammunition_named(scene, weapon, args.ammo)
    if is_a_blast(weapon, ammo):
        strike = evolve(strike, damage="x1", criticals=False)
    situations = checks.situations_named(scene, args.situations)
    if args.distance is not None:
        situations = ranges.with_band(Profile(scene, who), weapon, args.distance, situations)
    _check_attack(scene, who, strike, weapon, situations, args)
    usual_defense = strike.defenses[0] if strike.defenses else plain_defense(weapon.defenses)
    bonuses = [Bonus(strike.title, strike.to_hit)] if strike.to_hit else []
    if args.extra:
        bonuses.append(checks.extra_action_penalty(args))
    cover = args.cover
    if situations:
        bonuses += checks.attack_bonuses(Profile(scene, who), situations)
        cover += sum(each.cover for each in situations)
    if args.mod:
        bonuses.append(Bonus("mod", args.mod))
    in_turn = _weapon_for_each_blow(who, strike, weapon)
    return Plan(
        strike,
        tuple(missiles.loaded(each, ammo) for each in in_turn) if ammo else in_turn,
        aim=strike.location or args.aim,
        defense=args.defense or usual_defense,
        threat=_threat(who, strike, weapon, situations, args),
        bonuses=tuple(bonuses),
        luck=args.luck,
        type=args.type,
        nonlethal=strike.nonlethal or args.nonlethal or bool(ammo and ammo.nonlethal),
        cover=cover,
        charge_dice=MOST_CHARGE_DICE if args.gallop else min(args.meters // 2, MOST_CHARGE_DICE),
        adrenaline=args.adrenaline,
        ammo=ammo,
        weakened_by=tuple(Profile(scene, who).on("shot-damage")) if weapon.shoots else (),
    )


@from_content_alone
def _weapons_that_take_the_turn(content: Content) -> frozenset[str]:
    return frozenset(each.monsters_use for each in content.all(Strike).values() if each.whole_turn)


def is_a_blast(weapon: Weapon, ammo: Ammunition | None) -> bool:
    """Whether it strikes every location."""
    return "everywhere" in weapon.traits or bool(ammo and ammo.everywhere)


def _threat(
    who: Fighter, strike: Strike, weapon: Weapon, situations: tuple[Situation, ...], args: AttackArguments
) -> Threat:
    return Threat(
        missile=weapon.missile,
        crushing="crushing" in weapon.traits,
        met_by=() if strike.defenses else weapon.defenses,
        situations=situations,
        bonuses=(Bonus("mod", args.defense_mod),) if args.defense_mod else (),
        luck=args.defense_luck,
        other_attackers=args.attackers - 1 if args.attackers and not weapon.missile else 0,
        item=args.with_,
        attacker=who.id,
    )


def _chosen_weapon(scene: WitcherScene, who: Fighter, strike: Strike, args: AttackArguments) -> Weapon:
    if strike.weapon:
        return weapons.weapon_named(scene, who, strike.weapon)
    if strike.with_shield:
        shield = next((each for each in weapons.in_hand(who) if each.shield), None)
        if shield is None:
            raise Refusal(f"{who.name} has no shield in hand.")
        return shield
    weapon = weapons.weapon_named(scene, who, args.weapon) if args.weapon else weapons.attack_weapon(scene, who)
    if args.melee and args.thrown:
        raise Refusal("A weapon is either swung or thrown: say melee or thrown, not both.")
    if args.melee and weapon.missile:
        return _swung(scene, weapon)
    if args.thrown and not weapon.missile:
        if weapon.is_body:
            raise Refusal(f"{weapon.title.capitalize()} cannot be thrown.")
        return evolve(weapon, missile="thrown", skill="athletics", hands=1)
    return weapon


def _as_struck_with(weapon: Weapon, strike: Strike) -> Weapon:
    """The weapon with the skill and the piercing that the strike gives it."""
    if strike.rolls_talent:
        weapon = evolve(weapon, skill=strike.talent)
    if strike.pierces:
        step: Trait = "improved-piercing" if "armor-piercing" in weapon.traits else "armor-piercing"
        weapon = evolve(weapon, traits=(*weapon.traits, step))
    return weapon


def _swung(scene: WitcherScene, weapon: Weapon) -> Weapon:
    if weapon.missile != "thrown":
        raise Refusal(f"The {weapon.title} cannot be swung; only a throwing weapon can.")
    listed = scene.content.all(Weapon).get(weapon.id, weapon)
    return evolve(weapon, missile="", skill=weapon.swung_with or listed.swung_with or "melee")


def _check_attack(
    scene: WitcherScene,
    who: Fighter,
    strike: Strike,
    weapon: Weapon,
    situations: tuple[Situation, ...],
    args: AttackArguments,
) -> None:
    if weapon.broken:
        raise Refusal(f"{who.name}'s {weapon.title} is broken: at reliability 0 it cannot attack.")
    if not talents.has(scene, who, strike.talent):
        raise Refusal(f"{who.name} has no rank in {strike.title}: set {strike.talent}=N gives one.")
    reaches = {weapon.missile, "missile"} if weapon.missile else {"melee"}
    if not reaches.isdisjoint(strike.not_with):
        raise Refusal(f"There is no {strike.title} with the {weapon.title}.")
    if strike.two_weapons and len(hands.usable_arms(Profile(scene, who))) < 2:
        raise Refusal(f"{who.name} needs two arms for a {strike.title}.")
    if strike.whole_turn and args.extra:
        raise Refusal("That attack takes the whole turn, and cannot be an extra action.")
    if strike.defenses and args.defense not in (*strike.defenses, USUAL, ""):
        raise Refusal(f"A {strike.title} is met only by {' or '.join(strike.defenses)}.")
    if args.aim and (any(each.no_aiming for each in situations) or "no-aiming" in Profile(scene, who).flags):
        raise Refusal(f"{who.name} cannot aim: not on a fast draw, nor at a target out of view.")
    if args.type and weapon.types and args.type not in weapon.types:
        raise Refusal(f"The {weapon.title} deals {' or '.join(weapon.types)} damage, not {args.type}.")
    if args.nonlethal and not {"nonlethal", "unarmed"} & set(weapon.traits):
        raise Refusal(f"The {weapon.title} is not a non-lethal weapon; a pommel strike is the way.")
    if (args.meters or args.gallop) and (not who.mount or weapon.missile):
        lacks = "a melee weapon" if who.mount else "a mount or a vehicle; on foot, the word is charge"
        raise Refusal(f"Charging for extra dice needs {lacks}.")


def _weapon_for_each_blow(who: Fighter, strike: Strike, weapon: Weapon) -> tuple[Weapon, ...]:
    if strike.two_weapons:
        others = (each for each in weapons.in_hand(who) if each.id != weapon.id and each.hands == 1)
        second = next((each for each in others if each.missile == weapon.missile), None)
        if second is None or weapon.hands != 1:
            raise Refusal(f"{who.name} needs two one-handed weapons for that, both for melee or both alike.")
        return weapon, second
    if weapon.missile == "bow" and strike.bow_blows:
        return (weapon,) * min(strike.bow_blows, _MOST_BLOWS)
    return (weapon,) * min(weapon.attacks if strike.all_attacks else strike.blows, _MOST_BLOWS)


def attack_roll(attacker: Profile, target: Profile, plan: Plan, weapon: Weapon, aimed: Location | None) -> Roll:
    off_hand = bool(weapon.shield) or weapon.id != plan.weapons[0].id
    bonuses = [
        *base_bonuses(attacker, weapon, off_hand, plan.one_handed),
        *attacker.versus(target.who.id),
        *target.as_target("" if weapon.missile else "melee-against"),
        *plan.bonuses,
        *attacker.bonuses(f"{plan.strike.id}-strike"),
    ]
    if plan.luck:
        bonuses.append(Bonus("LUCK", plan.luck))
    if plan.won_feint:
        bonuses.append(Bonus("feint", plan.strike.feint))
    if aimed and not plan.strike.location:
        bonuses.append(checks.aim_penalty(aimed))
    return checks.open_roll("attack", "attack", attacker.who, [bonus for bonus in bonuses if bonus.amount])


def build_blow(scene: WitcherScene, plan: Plan, weapon: Weapon, target: Fighter, rolled: BlowDice) -> Blow:
    """A strike multiplies the dice, the melee bonus and the silver, and nothing else (D7)."""
    total = max(rolled.damage, 0)
    steps = [str(total)]

    def step(label: str, value: int) -> None:
        nonlocal total
        total = value
        steps.append(f"{label} = {total}")

    if rolled.silver:
        step(f"silver +{rolled.silver}", total + rolled.silver)
    multiplier = factor(plan.strike.damage)
    if multiplier != _UNCHANGED:
        step(f"{plan.strike.title} {multiplier}", multiplier.of(total))
    for each in plan.weakened_by:
        if each.factor:
            step(f"{each.reason} {each.factor}", each.factor.of(total))
    if rolled.charge:
        weight = factor(scene.content.row(Weight, target.weight).charge)
        step(f"charge +{rolled.charge} {weight}", total + weight.of(rolled.charge))
    if rolled.adrenaline:
        step(f"adrenaline +{rolled.adrenaline}", total + rolled.adrenaline)
    blow = weapons.weapon_blow(weapon, total, steps)
    if not (plan.type or plan.nonlethal or plan.cover):
        return blow
    return blow._replace(type=plan.type or blow.type, nonlethal=blow.nonlethal or plan.nonlethal, cover=plan.cover)


def is_hit(scene: WitcherScene, margin: int, weapon: Weapon) -> bool:
    return margin > 0 or (margin == 0 and bool(weapon.missile) and scene.setting("ranged-tie") == "hits")
