"""Every way in which one blow that hits can land, with the chance of each amount of damage."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from tracker.dice.chances import Chances, add_into, dice_chances, map_totals, sum_chances
from tracker.games.witcher.attack.order import PlannedBlow
from tracker.games.witcher.attack.plan import BlowDice, build_blow
from tracker.games.witcher.harm import conditions, weapons, wounds
from tracker.games.witcher.harm.criticals import roll_critical
from tracker.games.witcher.harm.damage import (
    Blow,
    ablation_dice,
    armor_wear,
    behind_human_shield,
    is_immune,
    location_factor,
    own_factors,
    work_out_damage,
)
from tracker.games.witcher.odds.target_state import ProtectionLost
from tracker.games.witcher.rows.basics import Limb, Location
from tracker.games.witcher.rows.injuries import Level, WoundRule
from tracker.games.witcher.sheet import armor, save_targets, sources
from tracker.games.witcher.sheet.body import location_named, locations, roll_location
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile, prosthetic_for
from tracker.rules.sandbox import every_way


class Aftereffects(NamedTuple):
    """What a blow brings besides its damage."""

    struck: bool = False
    critical: bool = False
    kills: bool = False
    death_save: bool = False
    # This is the modifier of the Stun save, if the blow calls for one.
    stun_save: int | None = None
    wounds: tuple[tuple[str, Limb], ...] = ()
    wear: ProtectionLost = ProtectionLost()


DamageByAftereffects = dict[Aftereffects, dict[int, float]]


class _Landing(NamedTuple):
    location: Location
    bonus: int = 0
    wound: WoundRule | None = None
    limb: Limb = ""


class BlowOdds:
    """One blow of an attack. It is asked about many states of its target, so it keeps what it has worked out."""

    def __init__(
        self, scene: WitcherScene, who: Fighter, planned: PlannedBlow, behind: Fighter | None, is_first: bool
    ) -> None:
        plan, weapon, target = planned
        # Nothing can stop an attacker's first blow.
        self.is_first = is_first
        self.scene, self.who, self.target, self.plan, self.weapon = scene, who, target, plan, weapon
        self.harmful = plan.deals_damage(weapon)
        self.aimed = location_named(scene, target, plan.aim) if plan.aim else None
        self.blow: Blow = build_blow(scene, plan, weapon, target, BlowDice(0))._replace(steps=())
        if behind:
            self.blow = behind_human_shield(scene, self.blow, behind)
        self._known: dict[Hashable, Any] = {}

    @cached_property
    def _amounts(self) -> Chances:
        """The chance of each amount before armor.

        `build_blow` adds a charge and adrenaline last, so each of those can be worked out alone.
        """
        scene, plan, weapon, target = self.scene, self.plan, self.weapon, self.target

        def amount(rolled: BlowDice) -> int:
            return build_blow(scene, plan, weapon, target, rolled).amount

        roll = weapons.damage_roll(Profile(scene, self.who), weapon)
        own = map_totals(dice_chances(roll.dice, roll.bonus), lambda total: max(total, 0))
        with_silver = sum_chances(own, dice_chances(weapons.silver_dice(scene, weapon, target)))
        amounts = map_totals(with_silver, lambda total: amount(BlowDice(total)))
        if plan.charge_dice:
            charge = map_totals(dice_chances(f"{plan.charge_dice}d6"), lambda total: amount(BlowDice(0, charge=total)))
            amounts = sum_chances(amounts, charge)
        return sum_chances(amounts, dice_chances(f"{plan.adrenaline}d6")) if plan.adrenaline else amounts

    def _landings(self, level: Level | None, aimed: Location | None) -> list[tuple[float, _Landing]]:
        """The chance of each location, and of each wound there if the blow is a critical."""

        def landing(scene: WitcherScene) -> _Landing:
            if level is None:
                return _Landing(aimed or roll_location(scene, self.target))
            critical = roll_critical(scene, self.target, level, aimed, self.who, "balanced" in self.weapon.traits)
            return _Landing(critical.location, critical.bonus, critical.wound, critical.limb)

        key = ("landings", level and level.id, aimed and aimed.id)
        if key not in self._known:
            alike: dict[Hashable, tuple[float, _Landing]] = {}
            for chance, each in every_way(self.scene, [self.target], landing):
                same = (each.location.id, each.bonus, each.wound and each.wound.id, each.limb)
                earlier = alike[same][0] if same in alike else 0.0
                alike[same] = (chance + earlier, each)
            self._known[key] = list(alike.values())
        found: list[tuple[float, _Landing]] = self._known[key]
        return found

    def exposure(self, victim: Profile) -> Hashable:
        """Everything besides worn protection that makes the same blow deal more or less to this victim."""
        worse = tuple(each.factor for each in victim.on("head-hits"))
        return worse, tuple(own_factors(victim, self.blow)), _struck_bonuses(victim)

    def damages_by_aftereffects(
        self, victim: Profile, level: Level | None, aimed: Location | None, detailed: bool
    ) -> DamageByAftereffects:
        """The chance of each amount of damage, for each set of aftereffects.

        Wounds and the wear of armor are told apart only if `detailed` is set.
        """
        if sources.effects_with_flag(victim.scene, victim.who, "wards"):
            return {Aftereffects(wear=ProtectionLost(warded=1)): {0: 1.0}}
        if self.plan.strikes_everywhere:
            return self._damages_everywhere(victim)
        immune = is_immune(victim, self.blow)
        level = None if self.target.vehicle or immune else level
        grouped: DamageByAftereffects = defaultdict(dict)
        for chance, landing in self._landings(level, aimed):
            place = landing.location
            if victim.who.prosthetics and prosthetic_for(victim.who, place.part, place.side):
                add_into(grouped[Aftereffects(wear=ProtectionLost(knocked_off=(place.id,)))], {0: chance})
                continue
            aftereffects = Aftereffects(struck=True)
            if not immune:
                aftereffects = self._besides_damage(landing, level is not None, detailed)
            for (absorbed, wears), damages in self._damages(victim, landing).items():
                ways_to_wear = self._armor_wear(place) if wears and detailed else [(1.0, ())]
                for share, worn in ways_to_wear:
                    with_wear = aftereffects._replace(wear=ProtectionLost(worn, absorbed))
                    add_into(grouped[with_wear], damages, chance * share)
        return grouped

    def _damages_everywhere(self, victim: Profile) -> DamageByAftereffects:
        """One roll strikes each location in turn, and Quen absorbs what it can of the first."""
        who = victim.who
        places = [each for each in locations(victim.scene, who) if not prosthetic_for(who, each.part, each.side)]
        shield = conditions.absorption_left(victim.scene, who)
        grouped: DamageByAftereffects = defaultdict(dict)
        for amount, chance in self._amounts_against(victim).items():
            total = absorbed = 0
            for place in places:
                worked = work_out_damage(victim, self.blow._replace(amount=amount), place, 0, shield - absorbed)
                total, absorbed = total + worked.total, absorbed + worked.absorbed
            add_into(grouped[Aftereffects(struck=True, wear=ProtectionLost((), absorbed))], {total: chance})
        return grouped

    def _amounts_against(self, victim: Profile) -> Chances:
        amounts = self._amounts
        for dice in _struck_bonuses(victim):
            amounts = sum_chances(amounts, dice_chances(dice))
        return amounts

    def _besides_damage(self, landing: _Landing, is_critical: bool, detailed: bool) -> Aftereffects:
        stun_save = save_targets.stun_save_modifier(self.weapon.stun, landing.location, is_critical)
        aftereffects = Aftereffects(struck=True, critical=is_critical, stun_save=stun_save)
        rule = landing.wound
        if rule is None or not wounds.can_suffer(self.scene, self.target, rule, landing.limb):
            return aftereffects
        new_wounds = ((rule.id, landing.limb),) if detailed else ()
        return aftereffects._replace(kills=rule.kills, death_save=rule.death_save, wounds=new_wounds)

    def _armor_wear(self, location: Location) -> Iterator[tuple[float, tuple[tuple[str, int], ...]]]:
        for ablation, chance in dice_chances(ablation_dice(self.blow)).items():
            yield chance, ((location.id, armor_wear(self.blow, ablation)),)

    def _damages(self, victim: Profile, landing: _Landing) -> dict[tuple[int, bool], dict[int, float]]:
        """The chance of each amount of damage, grouped by what Quen absorbs and by whether the armor wears."""
        who, place = victim.who, landing.location
        shield = conditions.absorption_left(victim.scene, who)
        sp = (victim.stopping_power(place), armor.stopping_power(who, place), who.sp.get(place.id, 0))
        more = _struck_bonuses(victim)
        protection = (sp, armor.resists(who, place, self.blow.type), shield, tuple(own_factors(victim, self.blow)))
        key = (protection, place.weak_spot, location_factor(victim, place), landing.bonus, more)
        if key not in self._known:
            damages: dict[tuple[int, bool], dict[int, float]] = defaultdict(dict)
            for amount, chance in self._amounts_against(victim).items():
                worked = work_out_damage(victim, self.blow._replace(amount=amount), place, landing.bonus, shield)
                add_into(damages[worked.absorbed, worked.wears_armor], {worked.total: chance})
            self._known[key] = damages
        found: dict[tuple[int, bool], dict[int, float]] = self._known[key]
        return found


def _struck_bonuses(victim: Profile) -> tuple[str, ...]:
    return tuple(rule.struck_bonus for rule in conditions.worsening_blows(victim.scene, victim.who))
