"""An attack before any die is thrown. The real attack and the odds both work from this plan."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tracker.dice.asks import Bonus, Roll, sum_of
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.attack import wielding
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.rows.gear import MOST_ATTACKS, Situation, Weapon
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.checks import Check, Edge, attribute_check
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile, at_level


class AttackResult(NamedTuple):
    """What an attack roll comes to, before any miss chance."""

    hit: bool
    critical: bool = False
    special: bool = False  # The weapon's Nat 19 effect applies.
    fumble: bool = False


class Plan(NamedTuple):
    """One attack roll, with every number that bears on it."""

    who: Fighter
    target: Fighter
    weapon: Weapon
    ranged: bool
    bonuses: tuple[Bonus, ...]
    edge: Edge
    edge_reasons: tuple[str, ...]
    ac: int
    crit_from: int
    crits_fire_nat19: bool
    miss_chance: int
    damage_bonuses: tuple[Bonus, ...]
    sneak_dice: str
    times: int  # A lance's charge multiplies the damage by this.
    crit_bonus: int
    knockout: bool
    charges: bool
    instead: bool  # The GM asked for the weapon's alternative to its Nat 19 effect.
    situations: tuple[str, ...]
    # The attacker's class, style or options give these.
    is_finisher: bool  # The sneak dice are added because the target is Wounded.
    better_damage: bool
    top_damage: bool
    fells_at: int
    can_fumble: bool
    rethrows_fumbles: bool
    never_strays: bool
    materials: tuple[str, ...]  # The weapon counts as these, such as magic or silver.

    @property
    def bonus(self) -> int:
        return sum_of(self.bonuses)

    @property
    def reach(self) -> str:
        """The kind of blow that a trigger or a reaction knows it by."""
        return "ranged" if self.ranged else "melee"

    @property
    def table(self) -> str:
        """The id of the trauma table that a Nat 19 rolls on."""
        if self.ranged and self.weapon.thrown_table:
            return self.weapon.thrown_table
        return self.weapon.table

    @property
    def nat19_row(self) -> str:
        """The id of the row that a Nat 19 applies unless the GM picks another. It is empty if the table is rolled."""
        return self.weapon.instead[0] if self.takes_alternative else self.weapon.special

    @property
    def takes_alternative(self) -> bool:
        """Whether a Nat 19 applies one of the weapon's alternatives, because the GM asked or it has nothing else."""
        has_usual_effect = bool(self.table or self.weapon.special)
        return bool(self.weapon.instead) and (self.instead or not has_usual_effect)

    @property
    def damage_roll(self) -> Roll:
        return Roll("damage", self.weapon.damage, f"{self.weapon.title} damage", self.who.id, self.damage_bonuses)

    @property
    def damage_text(self) -> str:
        """The damage dice with the wielder's bonus, which is what an impaling weapon deals each turn."""
        bonus, written = self.damage_roll.bonus, self.weapon.damage
        return f"{written}{bonus:+}" if bonus and not written.startswith("(") else written

    @property
    def hint(self) -> str:
        return f"AC {self.ac}{self.edge.suffix}: {hit_chance(self):.0%}"


def result_of_roll(plan: Plan, natural: int, total: int | None = None) -> AttackResult:
    """What the roll comes to. `natural` is the die that was kept, or 0 if a typed total leaves it unknown."""
    total = natural + plan.bonus if total is None else total
    if natural == 1 or (total < plan.ac and natural != 20):
        return AttackResult(False, fumble=natural == 1 and plan.can_fumble)
    critical = natural >= plan.crit_from
    return AttackResult(True, critical, natural in plan.weapon.nat19 or (critical and plan.crits_fire_nat19))


def face_chance(natural: int, edge: Edge) -> float:
    """The chance that the die which is kept shows this face."""
    if edge is Edge.ADVANTAGE:
        return (2 * natural - 1) / 400
    if edge is Edge.DISADVANTAGE:
        return (41 - 2 * natural) / 400
    return 1 / 20


def _chance_of_face(plan: Plan, natural: int) -> float:
    """A fumble that is thrown again is thrown only once more."""
    chance = face_chance(natural, plan.edge)
    if not plan.rethrows_fumbles:
        return chance
    return face_chance(1, plan.edge) * chance + (0 if natural == 1 else chance)


def hit_chance(plan: Plan) -> float:
    rolled = sum(_chance_of_face(plan, face) for face in range(1, 21) if result_of_roll(plan, face).hit)
    return rolled * (100 - plan.miss_chance) / 100


def result_chances(plan: Plan) -> dict[AttackResult, float]:
    """The chance of each thing that the roll can come to, with the miss chance counted."""
    chances: defaultdict[AttackResult, float] = defaultdict(float)
    for face in range(1, 21):
        chance, attack_result = _chance_of_face(plan, face), result_of_roll(plan, face)
        lands = (100 - plan.miss_chance) / 100 if attack_result.hit else 0.0
        chances[attack_result] += chance * lands
        chances[AttackResult(hit=False)] += chance * (1 - lands)
    return {attack_result: chance for attack_result, chance in chances.items() if chance}


def hit_damage(plan: Plan, rolled: int, sneak: int = 0) -> int:
    """The damage of an ordinary hit, before the target's resistance. `rolled` is the total of `damage_roll`."""
    return max(rolled * plan.times + sneak, 1)


def critical_damage(plan: Plan) -> int:
    most = dice(plan.weapon.damage).highest + plan.damage_roll.bonus
    sneak = dice(plan.sneak_dice).highest if plan.sneak_dice else 0
    return max(most * plan.times + sneak + plan.crit_bonus, 1)


def is_felled(plan: Plan, dealt: int, hp_left: int) -> bool:
    """Some attackers drop a foe whom their damage leaves with only a few hit points."""
    return bool(dealt) and 0 < hp_left <= plan.fells_at


def can_slay(plan: Plan, victim: Profile) -> bool:
    """A melee attack can kill a Helpless target outright."""
    return not plan.ranged and not plan.knockout and victim.has("helpless")


def is_slain_by_default(target: Fighter) -> bool:
    """A Helpless PC is killed outright only if the GM says so."""
    return not target.is_pc


def can_gore(plan: Plan, attacker: Profile) -> bool:
    """Once in a fight, a goring monster's charge rolls on its trauma table without a Nat 19."""
    has_gored = "goring-charge" in attacker.who.spent
    return plan.charges and bool(plan.table) and attacker.has("goring-charge") and not has_gored


def attacks_again(weapon: Weapon, attack_result: AttackResult) -> bool:
    """Some weapons earn one more attack on a Nat 19, if the target is still up."""
    return attack_result.special and weapon.follow_up == "attack"


def charge_check(attacker: Profile) -> Check | None:
    """The check that an unsteady attacker must pass in order to charge."""
    return attribute_check(attacker, "dex", ("mobility",)) if attacker.has("unsteady") else None


def situations_of(scene: ArgosaScene, args: AttackArguments) -> list[Situation]:
    return [scene.content.row(Situation, id) for id in args.situations] if args.situations else []


def uses_action(scene: ArgosaScene, args: AttackArguments) -> bool:
    """A free attack and its like are single attacks outside the attacker's action."""
    return not args.situations or not any(situation.single for situation in situations_of(scene, args))


def is_ranged(weapon: Weapon, args: AttackArguments) -> bool:
    if args.thrown and not (weapon.thrown or weapon.ranged):
        raise Refusal(f"The {weapon.title} is not made for throwing.")
    if args.melee and weapon.ranged and not weapon.thrown:
        raise Refusal(f"The {weapon.title} cannot be used in melee.")
    return not args.melee and (weapon.ranged or args.thrown)


def chosen_weapon(scene: ArgosaScene, who: Fighter, args: AttackArguments) -> Weapon:
    named = who.weapon(args.weapon)
    if named:
        return named
    if args.weapon == "unarmed":
        return scene.content.row(Weapon, "unarmed")
    usable = gear.usable_weapons(scene, who)
    if "second-weapon" in args.situations and len(usable) > 1:
        return usable[1]
    return gear.default_weapon(scene, who)


def weapons_of_action(scene: ArgosaScene, who: Fighter, args: AttackArguments) -> list[Weapon]:
    """The weapon of each attack that one action makes. One whose attacks are rolled for is listed once."""
    weapon = chosen_weapon(scene, who, args)
    if args.attacks == "once" or weapon.reloads or not uses_action(scene, args):
        return [weapon]
    if weapon.together and (not args.weapon or args.attacks == "full"):
        weapons = []
        for each in gear.usable_weapons(scene, who):
            if each.together:
                weapons += [each] * gear.attacks_with(scene, who, each)
        return weapons or [weapon]
    attacker = Profile(scene, who)
    weapons = [weapon] * max(gear.attacks_with(scene, who, weapon), at_level(attacker.calling.attacks, who))
    weapons += [weapon] * attacker.total("extra-attacks")
    if attacker.has("extra-unarmed") and not is_ranged(weapon, args):
        weapons.append(scene.content.row(Weapon, wielding.UNARMED))
    return weapons


def dice_for_attacks(scene: ArgosaScene, weapon: Weapon, args: AttackArguments) -> str:
    """The dice for the number of attacks that the weapon makes in this action. It is empty if that is fixed."""
    return weapon.rolled_attacks if args.attacks != "once" and uses_action(scene, args) else ""


def repeated(weapon: Weapon, rolled: int) -> list[Weapon]:
    """The attacks that such a roll gives."""
    return [weapon] * min(max(rolled, 1), MOST_ATTACKS)


def order_of_attacks(weapons: Sequence[Weapon], target_count: int) -> list[tuple[Weapon, int]]:
    """Each attack's weapon, and the index of its target. The shorter of the two lists starts over."""
    count = max(len(weapons), target_count)
    return [(weapons[place % len(weapons)], place % target_count) for place in range(count)]
