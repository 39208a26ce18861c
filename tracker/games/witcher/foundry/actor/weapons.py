"""An actor's weapons, the likeliest first."""

from typing import NamedTuple

from tracker.games.witcher.foundry.actor.powers import is_power, read_power
from tracker.games.witcher.foundry.gear.ammunition import is_ammunition
from tracker.games.witcher.foundry.gear.bombs import use_as_bomb
from tracker.games.witcher.foundry.gear.weapons import Owner, read_weapon
from tracker.games.witcher.foundry.node import Node, enhancements_of, is_worn, items_of
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.basics import Skill
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.tactics.powers import mean_of

# In choosing a person's default weapon, a point of skill is worth this many points of average damage.
_DAMAGE_PER_SKILL_POINT = 2


class _Drawbacks(NamedTuple):
    """The reasons against a weapon as its owner's default, the weightiest first. Weapons are sorted by them."""

    deals_no_damage: bool
    is_last_resort: bool
    is_spent_when_used: bool
    is_creatures_special_attack: bool
    is_not_in_hand: bool
    weakness: float


def is_creature(sheet: Data) -> bool:
    return sheet["class"] not in ("humanoid", "witcher")


def add_weapons(sheet: Data, actor: Node, reading: Reading) -> None:
    """The first is the default, and Foundry often lists fists before swords. Bombs and ammunition are stock."""
    is_character = sheet["side"] == "party"
    owner = Owner(is_character, is_creature(sheet), is_character or actor["system.addMeleeBonus"].flag)
    ranked = []
    for item in items_of(actor, "weapon"):
        if is_ammunition(item) or use_as_bomb(item, reading.content, owner.is_creature):
            continue
        if is_power(item, actor):
            power = read_power(item, actor, reading)
            reading.rows.append(power)
            sheet.setdefault("spells", []).append(power.id)
        else:
            weapon = read_weapon(item, owner, enhancements_of(item, actor), reading)
            ranked.append((_drawbacks(item, weapon, owner, sheet, reading.content), weapon))
    if not ranked and "spells" not in sheet:
        reading.tell("It has no weapon in Foundry")
    sheet["weapons"] = [weapon for _, weapon in sorted(ranked, key=lambda pair: pair[0])]


def _drawbacks(item: Node, weapon: Data, owner: Owner, sheet: Data, content: Content) -> _Drawbacks:
    skill = content.row(Skill, weapon["skill"])
    worth = sheet.get(skill.id, 0) + sheet[skill.stat]
    # A creature's attacks are listed in a sensible order already, so only a person's are weighed by damage.
    if not owner.is_creature:
        worth = worth * _DAMAGE_PER_SKILL_POINT + mean_of(weapon.get("damage", ""))
    traits = weapon.get("traits", ())
    is_special = "missile" in weapon or "everywhere" in traits or item["system.rollOnlyDmg"].flag
    return _Drawbacks(
        deals_no_damage="damage" not in weapon,
        is_last_resort="unarmed" in traits or item["system.isStored"].flag,
        is_spent_when_used=item["system.isAmmo"].flag or weapon.get("missile") == "thrown",
        is_creatures_special_attack=owner.is_creature and is_special,
        is_not_in_hand=not is_worn(item),
        weakness=-worth,
    )
