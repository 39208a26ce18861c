"""Working out the plan of an attack from its attacker, its target, its weapon and the GM's words."""

from tracker.dice.asks import Bonus
from tracker.games.argosa.attack import hands, wielding
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.plan import Plan, is_ranged, situations_of
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import limits
from tracker.games.argosa.sheet.checks import edge_of
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile, at_level

KNOCKOUT_PENALTY = -2
WARD_CHANCE = 50


def plan_attack(scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: AttackArguments) -> Plan:
    return _Planner(scene, who, target, weapon, args).plan()


class _Planner:
    """Works out each number of a plan."""

    def __init__(
        self, scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: AttackArguments
    ) -> None:
        self.who = who
        self.args = args
        self.attacker = Profile(scene, who)
        self.victim = Profile(scene, target)
        self.calling = self.attacker.calling
        self.ranged = is_ranged(weapon, args)
        self.wielded = wielding.wield(scene, who, weapon, self.ranged, hands.uses_both_hands(weapon, self.ranged, args))
        self.weapon = self.wielded.weapon
        self.materials = (*self.wielded.materials, *args.counts_as)
        self.is_sneak_attack = self._is_sneak_attack()
        self.situations = [each for each in situations_of(scene, args) if each.applies_to(self.ranged)]
        # A modifier bears on this attack if it names one of these on the attacker, or on the target.
        self.attacking = ["attack"] if self.ranged else ["attack", "melee-attack"]
        self.attacked = ["attacked"] if self.ranged else ["attacked", "melee-attacked"]
        if not self.attacker.has("sightless") and not self.victim.finds_foes_unseen:
            self.attacked.append("attacked-by-sighted")
        if "second-weapon" in args.situations:
            self.attacking.append("second-weapon")
        if "leaving" in args.situations:
            self.attacked.append("attacked-leaving")

    def plan(self) -> Plan:
        advantages, disadvantages = self._advantages(), self._disadvantages()
        situations = tuple(each.id for each in self.situations)
        is_finisher = self._is_finisher()
        return Plan(
            who=self.who,
            target=self.victim.who,
            weapon=self.weapon,
            ranged=self.ranged,
            bonuses=self._attack_bonuses(),
            edge=edge_of(bool(advantages), bool(disadvantages)),
            edge_reasons=(*advantages, *disadvantages),
            ac=self._ac(),
            crit_from=self.wielded.crit_from,
            crits_fire_nat19=self.wielded.crits_fire_nat19,
            miss_chance=max(self.wielded.miss_chance, self.args.miss, self._ward_chance(), self._unseen_chance()),
            damage_bonuses=self.wielded.damage_bonuses,
            sneak_dice=at_level(self.calling.sneak_dice, self.who) if self.is_sneak_attack or is_finisher else "",
            times=self.weapon.charge_times if "charge" in situations else 1,
            crit_bonus=self.wielded.crit_bonus,
            knockout=self.args.knockout,
            charges=self.args.charges,
            instead=self.args.instead,
            situations=situations,
            is_finisher=is_finisher,
            better_damage=self.wielded.better_damage,
            top_damage=self.attacker.has("top-ranged-damage" if self.ranged else "top-melee-damage"),
            fells_at=self.wielded.fells_at,
            can_fumble=self.weapon.natural or not self.attacker.has("no-fumbles"),
            rethrows_fumbles=self.attacker.has("rethrows-fumbles"),
            never_strays=self.attacker.has("sure-shot"),
            materials=self.materials,
        )

    def _unseen_chance(self) -> int:
        if not self.victim.has("invisible") or self.attacker.has("sees-invisible"):
            return 0
        return self.victim.scene.content.row(Condition, "blind").miss_chance

    def _ward_chance(self) -> int:
        return WARD_CHANCE if self.victim.has("wards-off-weapons") and "magic" not in self.materials else 0

    def _is_sneak_attack(self) -> bool:
        can_sneak = bool(self.calling.sneak_bonus) and "sneak" not in self.who.spent
        return can_sneak and not self.ranged and self.victim.has("surprised")

    def _is_finisher(self) -> bool:
        target = self.victim.who
        is_open_to_it = target.wounded and not target.gone
        if self.ranged or not is_open_to_it or not self.attacker.has("finisher") or self.is_sneak_attack:
            return False
        return not limits.times_used(self.who, "target", f"finisher-{target.id}")

    def _attack_bonuses(self) -> tuple[Bonus, ...]:
        outnumbering = ["outnumbering"] if any(each.outnumbering for each in self.situations) else []
        bonuses = [*self.wielded.bonuses, *self.attacker.bonuses(*self.attacking, *outnumbering)]
        for reason, amount in self.victim.bonuses(*self.attacked):
            bonuses.append(Bonus(f"target {reason}", amount))
        for situation in self.situations:
            bonuses.append(Bonus(situation.title, situation.bonus))
        if self.is_sneak_attack:
            bonuses.append(Bonus("sneak attack", self.calling.sneak_bonus))
        if self.args.knockout and self.weapon.id != wielding.UNARMED:
            bonuses.append(Bonus("knockout", KNOCKOUT_PENALTY))
        if self.args.mod:
            bonuses.append(Bonus("GM", self.args.mod))
        return tuple(bonus for bonus in bonuses if bonus.amount)

    def _advantages(self) -> list[str]:
        reasons = self.attacker.advantages(*self.attacking) + self.victim.advantages(*self.attacked)
        if self.args.adv:
            reasons.append("adv")
        return reasons

    def _disadvantages(self) -> list[str]:
        reasons = self.attacker.disadvantages(*self.attacking) + self.victim.disadvantages(*self.attacked)
        if self.args.disadv:
            reasons.append("disadv")
        if wielding.is_off_class(self.attacker, self.weapon):
            reasons.append("off-class weapon")
        spared = "second-weapon" if self.attacker.has("off-hand") else ""
        return reasons + [each.title for each in self.situations if each.disadv and each.id != spared]

    def _ac(self) -> int:
        """Only the best cover counts, and the target's AC includes the cover that it has of its own."""
        if self.ranged and self.attacker.has("sure-shot"):
            return self.victim.ac - self.victim.cover
        best_cover = max((each.cover for each in self.situations), default=0)
        return self.victim.ac + max(best_cover - self.victim.cover, 0)
