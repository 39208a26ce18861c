"""How a defender meets a blow or a spell: with what roll, or what DC. Nothing here changes the fight."""

from typing import NamedTuple

from tracker.dice.asks import Bonus, Roll, sum_of
from tracker.errors import Refusal
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.rows.defenses import Defense, Situation
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import checks, hands, talents
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.text import listed, sentence_case, spaced

HELPLESS_DC = 10
CLOSE_RANGE_DC = 15
# This word stands for each defender's last defense, or a dodge where that cannot serve.
USUAL = "usual"


class Threat(NamedTuple):
    """Everything about an attack that the defense against it depends on."""

    missile: str = ""
    crushing: bool = False
    # With any listed, the weapon allows only these defenses.
    met_by: tuple[str, ...] = ()
    is_spell: bool = False
    situations: tuple[Situation, ...] = ()
    # These three go on the defense roll.
    bonuses: tuple[Bonus, ...] = ()
    luck: int = 0
    other_attackers: int = 0
    # The GM named this item to block or parry with.
    item: str = ""
    attacker: str = ""
    # This item met the attacker's first weapon, and cannot meet the second.
    busy_item: str = ""


class Guard(NamedTuple):
    """How a defender meets one attack: with a roll, or else with a DC that the attacker must beat."""

    title: str
    row: Defense | None = None
    roll: Roll | None = None
    dc: int = 0
    item: Weapon | None = None
    cost: int = 0

    @property
    def takes_it_on_the_arm(self) -> bool:
        return self.row is not None and self.row.takes_it_on_the_arm

    @property
    def counts_as_defense(self) -> bool:
        """Whether it uses up the round's free defense."""
        return self.row is not None and not self.row.free

    @property
    def fumble_table(self) -> str:
        """It is empty if the defense cannot be fumbled."""
        if self.row is None:
            return ""
        return "armed-defense" if self.item else self.row.fumbles


def usual_defense(defender: Fighter) -> str:
    """Its last defense, or else the one that its sheet names."""
    return defender.habits.get("defense") or defender.usual_defense


def guard(scene: WitcherScene, defender: Fighter, id: str, threat: Threat) -> Guard:
    """How the defender meets the threat with the defense of this id. It changes nothing, so the odds call it too."""
    return guard_of(Profile(scene, defender), id, threat)


def guard_of(defender: Profile, id: str, threat: Threat, or_plain: bool = False) -> Guard:
    """A defense that cannot serve gives way to a plain one, if it is only the usual one or `or_plain` is set."""
    row = defender.scene.content.row
    try:
        return guard_by(defender, row(Defense, usual_defense(defender.who) if id == USUAL else id), threat)
    except Refusal:
        if id != USUAL and not or_plain:
            raise
        return guard_by(defender, row(Defense, plain_defense(threat.met_by)), threat)


def guard_by(profile: Profile, row: Defense, threat: Threat) -> Guard:
    scene, defender = profile.scene, profile.who
    if defender.vehicle or (threat.situations and any(each.unaware for each in threat.situations)):
        return Guard("inanimate" if defender.vehicle else "unaware", dc=fixed_dc(threat))
    if "helpless" in profile.flags or defender.state in ("down", "dead"):
        return Guard("helpless", dc=HELPLESS_DC)
    is_free = row.free or defender.tireless or defender.defended_in != scene.round or "free-defenses" in profile.flags
    if not is_free and not defender.sta:
        return Guard("no Stamina to defend", dc=HELPLESS_DC)
    if row.needs and (row.needs not in defender.knacks or "solid" in profile.flags):
        raise Refusal(f"{defender.name} cannot {row.title}.")
    if not talents.has(scene, defender, row.talent):
        raise Refusal(f"{defender.name} has no rank in {row.title}.")
    if threat.busy_item and not row.skill and len(hands.usable_arms(profile)) < 2:
        raise Refusal(f"{defender.name} needs two arms to {row.title} a second weapon.")
    if not is_allowed(row, threat.met_by):
        raise Refusal(f"That weapon is met only by {listed(map(spaced, threat.met_by))}.")
    item = None if row.skill else _defending_item(defender, row, threat)
    if not row.skill and not item and row.wears:
        row = scene.content.row(Defense, "arm-block")
    _check_that_it_can_stop(row, item, threat)
    title = row.title
    roll = checks.open_roll("defense", title, defender, _bonuses(profile, row, item, threat))
    return Guard(title, row, roll, item=item, cost=0 if is_free else 1)


def is_allowed(row: Defense, met_by: tuple[str, ...]) -> bool:
    """Whether a weapon that lists these defenses allows this one. An arm serves wherever a block does."""
    is_block = row.takes_it_on_the_arm and "block" in met_by
    return not met_by or row.id in met_by or is_block or bool(row.needs or row.talent)


def plain_defense(met_by: tuple[str, ...]) -> str:
    """A dodge, or else the first defense that the weapon allows."""
    return "dodge" if not met_by or "dodge" in met_by else met_by[0]


def guard_or_dodge(scene: WitcherScene, defender: Fighter, id: str, threat: Threat) -> Guard:
    return guard_of(Profile(scene, defender), id, threat, or_plain=True)


def fixed_dc(threat: Threat) -> int:
    """The DC of a target that does not roll, by its range and its size."""
    dc = max((each.dc for each in threat.situations), default=0)
    if not dc:
        dc = CLOSE_RANGE_DC if threat.missile else HELPLESS_DC
    return dc + sum(each.size for each in threat.situations)


def _defending_item(defender: Fighter, row: Defense, threat: Threat) -> Weapon | None:
    """The weapon or shield to block or parry with, if the defender holds one."""
    suited = [each for each in defender.weapons if not each.missile and not each.is_body]
    named = defender.weapon(threat.item)
    if threat.busy_item:
        suited = [each for each in suited if each.id != threat.busy_item]
    elif named:
        suited = [named]
    held = [each for each in suited if each in weapons.in_hand(defender)]
    # The weapon that it last attacked with is the one that is drawn.
    held.sort(key=lambda each: each.id != defender.habits.get("weapon"))
    if held:
        # A shield is preferred for blocking, and a blade for parrying.
        wants_shield = row.wears
        return next((each for each in held if bool(each.shield) == wants_shield), held[0])
    if threat.busy_item:
        raise Refusal(f"{defender.name} needs a second item to {row.title} a second weapon.")
    for item in suited:
        if item.broken:
            raise Refusal(
                f"{defender.name}'s {item.title} is broken, and cannot {row.title}. There is still arm-block."
            )
    return None


def _check_that_it_can_stop(row: Defense, item: Weapon | None, threat: Threat) -> None:
    if row.spells_only and not threat.is_spell and row.id not in threat.met_by:
        raise Refusal(f"{row.title.capitalize()} is a defense against spells alone.")
    if row.crushed and threat.crushing:
        raise Refusal(f"A crushing blow cannot be met with a {row.title}.")
    if row.stops == "missiles" and not threat.missile:
        raise Refusal(f"{sentence_case(row.title)} stops only missiles.")
    if not threat.missile or row.stops == "all":
        return
    if row.stops == "thrown" and threat.missile != "thrown":
        raise Refusal(f"A {row.title} stops only melee and thrown weapons, never arrows or bolts.")
    if row.stops == "melee" or (row.stops == "shield" and not (item and item.shield)):
        raise Refusal("Only a shield blocks a ranged attack.")


def _bonuses(profile: Profile, row: Defense, item: Weapon | None, threat: Threat) -> list[Bonus]:
    skill = row.skill or (item.skill if item else "brawling")
    bonuses = profile.skill_bonuses(skill) + profile.bonuses("defense") + profile.versus(threat.attacker)
    if item or skill == "brawling":
        held = item or profile.scene.content.row(Weapon, "punch")
        bonuses += hands.grip(profile, held, off_hand=bool(held.shield) or row.takes_it_on_the_arm)
        bonuses += profile.bonuses("blocks")
    thrown = row.thrown_modifier if threat.missile == "thrown" else None
    if modifier := row.modifier if thrown is None else thrown:
        bonuses.append(Bonus(row.title, modifier))
    if threat.situations and not row.free:
        for situation in checks.situations_felt(profile, threat.situations):
            evasion = situation.evasion if skill in ("dodge", "athletics") else 0
            bonuses.append(Bonus(situation.title, situation.defense + evasion))
            bonuses += _terrain_eased(profile, evasion)
    bonuses += threat.bonuses
    if threat.luck:
        bonuses.append(Bonus("LUCK", threat.luck))
    if threat.other_attackers:
        bonuses.append(Bonus("outnumbered", -threat.other_attackers))
    return [bonus for bonus in bonuses if bonus.amount]


def _terrain_eased(profile: Profile, penalty: int) -> list[Bonus]:
    """Training lessens a penalty of the ground, but never turns it into a bonus."""
    training = profile.bonuses("terrain")
    if penalty >= 0 or not training:
        return []
    return [Bonus(training[0].reason, min(sum_of(training), -penalty))]


def against_blows(scene: WitcherScene, defenders: list[Fighter], met_by: tuple[str, ...] = ()) -> list[Defense]:
    """The defenses against a weapon. One that needs a talent is among them only if a defender has that talent."""
    allowed = (each for each in scene.content.all(Defense).values() if is_allowed(each, met_by))
    rows = (each for each in allowed if not each.spells_only or each.id in met_by)
    return [row for row in rows if not row.talent or any(talents.has(scene, who, row.talent) for who in defenders)]
