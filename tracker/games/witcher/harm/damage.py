"""The order in which a blow's damage is worked out. Nothing here changes the fight, so the odds call it too."""

from typing import NamedTuple

from tracker.games.witcher.rows.basics import PHYSICAL, CreatureClass, Location, damage_kinds
from tracker.games.witcher.sheet import armor
from tracker.games.witcher.sheet.body import creature_class, location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.matching import Closeness, closeness
from tracker.model.modifiers import Factor, factor
from tracker.rules.draft import depends_only_on

_OIL_BONUS = 5
_HALF = Factor(1, 2)


class Blow(NamedTuple):
    amount: int
    # These say how the amount came about. With none, the log simply states it.
    steps: tuple[str, ...] = ()
    type: str = ""
    # It is steel, silver or meteorite. A spell, a bomb or a tick has none.
    metal: str = ""
    # A creature that resists any of these resists the blow too.
    counts_as: tuple[str, ...] = ()
    # These are the traits of the weapon.
    traits: tuple[str, ...] = ()
    nonlethal: bool = False
    oil: str = ""
    cover: int = 0
    # Quen does not absorb it.
    past_shields: bool = False


class WorkedDamage(NamedTuple):
    total: int
    # Each step ends with the running total.
    steps: tuple[str, ...]
    absorbed: int = 0
    wears_armor: bool = False

    @property
    def line(self) -> str:
        return " → ".join(self.steps)


@depends_only_on("creature", "kind", "resists", "susceptible")
def weak_to(scene: WitcherScene, who: Fighter) -> str:
    """The metal whose damage the creature does not halve. It is empty if the creature halves no weapon."""
    if "steel" in who.susceptible:
        return ""
    kind = creature_class(scene, who)
    if scene.setting("novels") == "on":
        metal: str = kind.novels_weak_to
    elif scene.setting("beasts") == "first" and not _is_excepted(who, kind):
        metal = kind.first_printing_weak_to or kind.weak_to
    else:
        metal = kind.weak_to
    if not metal and ("steel" in who.resists or "silver" in who.susceptible):
        return "silver"
    return metal


def _is_excepted(who: Fighter, kind: CreatureClass) -> bool:
    """A save holds nothing but the name of its sheet to tell a wolf from another beast, so the row names sheets."""
    return any(closeness(name, [who.kind]) != Closeness.NONE for name in kind.first_printing_except)


def is_nonlethal(blow: Blow, victim: Fighter) -> bool:
    """A vehicle cannot be knocked out, so every blow damages it."""
    return blow.nonlethal and not victim.vehicle


def behind_human_shield(scene: WitcherScene, blow: Blow, shield: Fighter) -> Blow:
    """The blow as it reaches one who hides behind another. The shield's BODY and torso armor count as cover."""
    torso = location_named(scene, shield, "torso")
    profile = Profile(scene, shield)
    cover = profile["body"] + profile.stopping_power(torso)
    return blow._replace(cover=blow.cover + cover)


def ablation_dice(blow: Blow) -> str:
    """The dice for the further wear that the blow does to armor which it pierces."""
    return "1d6/2" if "ablating" in blow.traits else "0"


def armor_wear(blow: Blow, ablation: int) -> int:
    """The SP that pierced armor loses, given the roll of the blow's `ablation_dice`."""
    points = 1 + ablation
    return 2 * points if "crushing" in blow.traits else points


def location_factor(victim: Profile, location: Location) -> Factor:
    if location.part != "head":
        return factor(location.damage)
    worse = [each.factor for each in victim.on("head-hits") if each.factor]
    return max(worse, default=factor(location.damage))


def trigger_kinds(blow: Blow) -> tuple[str, ...]:
    """All the names by which a trigger may ask for this blow."""
    return tuple(filter(None, (*_kinds(blow), blow.metal)))


def is_immune(victim: Profile, blow: Blow) -> bool:
    return victim.is_immune(*_kinds(blow))


def _is_weapon(blow: Blow) -> bool:
    return bool(blow.metal) and (not blow.type or blow.type in PHYSICAL)


def _kinds(blow: Blow) -> tuple[str, ...]:
    """All the names under which a creature may resist the blow."""
    kinds = damage_kinds(blow.type) + blow.counts_as
    return (*kinds, "physical") if blow.type in PHYSICAL or _is_weapon(blow) else kinds


def own_factors(victim: Profile, blow: Blow, weak_spot: bool = False) -> list[tuple[str, Factor]]:
    """The creature's own immunity, resistances and susceptibility. Two resistances both apply (D7)."""
    who, kinds = victim.who, _kinds(blow)
    if victim.is_immune(*kinds):
        return [("immune", Factor(0))]
    factors = []
    if _is_weapon(blow) and weak_to(victim.scene, who) not in ("", blow.metal):
        factors.append((blow.metal, _HALF))
    if who.resists and not weak_spot and not set(kinds).isdisjoint(who.resists):
        factors.append(("resistant", _HALF))
    if who.susceptible and not set(kinds).isdisjoint(who.susceptible):
        factors.append(("susceptible", Factor(2)))
    return factors


def work_out_damage(
    victim: Profile, blow: Blow, location: Location | None, critical: int = 0, shield: int = 0, multiplied: bool = True
) -> WorkedDamage:
    """Take a blow through each step of the damage order.

    `critical` is the critical's bonus, and `shield` is what Quen has left. With no location, the blow meets neither
    armor nor a multiplier.
    """
    scene, who = victim.scene, victim.who
    total, steps = blow.amount, list(blow.steps or [str(blow.amount)])

    def step(label: str, value: int) -> None:
        nonlocal total
        total = max(value, 0)
        if not scene.quiet:
            steps.append(f"{label} = {total}")

    def multiply(factors: list[tuple[str, Factor]]) -> None:
        for label, each in factors:
            step("" if scene.quiet else f"{label} {each}", each.of(total))

    own = own_factors(victim, blow, location is not None and location.weak_spot)
    resists_first = own and scene.setting("resistance") == "before-armor"
    flat_bonus = critical and scene.setting("crit-bonus") == "flat"
    if blow.oil and blow.oil == (creature_class(scene, who).counts_as or who.creature):
        step(f"oil +{_OIL_BONUS}", total + _OIL_BONUS)
    absorbed = 0 if blow.past_shields else min(shield, total)
    if absorbed:
        step(f"Quen -{absorbed}", total - absorbed)
    if blow.cover:
        step(f"cover -{blow.cover}", total - blow.cover)
    if resists_first:
        multiply(own)
    sp, armor_resists = _armor_met(victim, blow, location)
    wears_armor = total > sp and location is not None and _meets_what_can_wear(who, blow, location)
    if sp:
        step(f"armor -{sp}", total - sp)
    if armor_resists:
        multiply([("armor resists", _HALF)])
    bonus = critical if critical and not is_immune(victim, blow) else 0
    if bonus and not flat_bonus:
        step(f"critical +{bonus}", total + bonus)
    if not resists_first:
        multiply(own)
    if location and multiplied and not who.vehicle:
        multiply([(location.title, location_factor(victim, location))])
    if bonus and flat_bonus:
        step(f"critical +{bonus}", total + bonus)
    return WorkedDamage(total, tuple(steps), absorbed, wears_armor)


def _meets_what_can_wear(who: Fighter, blow: Blow, location: Location) -> bool:
    """Wear falls on the worn pieces, or on the hide where there are none."""
    whole, hide = armor.stopping_power(who, location), who.sp.get(location.id, 0)
    if whole > hide:
        return "past-armor" not in blow.traits
    return hide > 0 and "past-hide" not in blow.traits


def _armor_met(victim: Profile, blow: Blow, location: Location | None) -> tuple[int, bool]:
    """The SP that the blow meets, and whether the armor also halves it."""
    if location is None:
        return 0, False
    scene, who = victim.scene, victim.who
    sp = victim.stopping_power(location)
    worn = armor.stopping_power(who, location) - who.sp.get(location.id, 0)
    if "past-hide" in blow.traits:
        sp = min(sp, worn)
    if "past-armor" in blow.traits:
        sp = max(sp - worn, 0)
    improved = "improved-piercing" in blow.traits
    piercing = improved or "armor-piercing" in blow.traits
    first_printing = piercing and scene.setting("armor-piercing") == "first"
    if improved or (piercing and first_printing):
        sp = (sp + 1) // 2
    skips_resistance = improved or (piercing and not first_printing) or "past-armor" in blow.traits
    return sp, not skips_resistance and armor.resists(who, location, blow.type)
