"""From a margin to a critical's level, and from its roll to a wound and a location."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.dice.asks import Bonus, Choice, Roll
from tracker.errors import Refusal
from tracker.games.witcher.harm import wounds
from tracker.games.witcher.rows.basics import Limb, Location
from tracker.games.witcher.rows.injuries import Level, WoundRule, wounds_by_roll
from tracker.games.witcher.sheet.body import creature_class, location_of
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.content import Content, from_content_alone

_LOWEST_ROW = 2
HIGHEST_ROW = 12
# An aimed critical's 1d6 gives the lesser wound up to this roll.
LESSER_UP_TO = 4
# An aimed critical takes one of these two rows: the lesser wound, or the greater.
AIMED_ROWS = {"head": (11, 12), "torso": (7, 9), "arm": (4, 4), "tail": (4, 4), "leg": (2, 2)}
# These locations of a monster take the wounds of a person's parts (D5).
_PARTS_AT: dict[str, tuple[str, ...]] = {"limb": ("arm", "leg"), "tail": ("arm",)}
_MOST_REROLLS = 100


class Critical(NamedTuple):
    level: Level
    # There is no wound if the victim lacks the organ.
    wound: WoundRule | None
    limb: Limb
    location: Location
    bonus: int


@from_content_alone
def level_for(content: Content, margin: int) -> Level | None:
    reached = [level for level in content.all(Level).values() if margin >= level.margin]
    return max(reached, key=lambda level: level.margin, default=None)


def bonus_damage(scene: WitcherScene, victim: Fighter, level: Level, rule: WoundRule) -> int:
    """The damage for a missing organ comes on top of the level's own bonus (T2)."""
    if lacks_organ(scene, victim, rule):
        return level.bonus + level.without_anatomy
    return level.bonus


def lacks_organ(scene: WitcherScene, victim: Fighter, rule: WoundRule) -> bool:
    return rule.organ and not creature_class(scene, victim).anatomy


def roll_critical(
    scene: WitcherScene, victim: Fighter, level: Level, aimed: Location | None, roller: Fighter | None, balanced: bool
) -> Critical:
    rows = wounds_by_roll(scene.content, level.id)
    bonuses = Profile(scene, roller).bonuses("criticals") if roller else []
    if balanced:
        bonuses.append(Bonus("balanced", 1 if aimed else 2))
    dice, ids = "1d6" if aimed else "2d6", _wound_ids(scene.content, level.id)
    roll = Roll("crit", dice, "wound", roller.id if roller else "", tuple(bonuses), bounded=True, words=ids)
    rule = _aimed_row(scene, victim, rows, roll, aimed) if aimed else _unaimed_row(scene, victim, rows, roll)
    if aimed and rule.part in _PARTS_AT.get(aimed.part, (aimed.part,)):
        limb, location = aimed.side, aimed
    else:
        # The wound decides where the blow lands, also when the GM names one of another part than was aimed at.
        limb = wounds.random_limb(scene, victim, rule)
        location = location_of(scene, victim, rule.part, limb)
    wound = None if lacks_organ(scene, victim, rule) else rule
    return Critical(level, wound, limb, location, bonus_damage(scene, victim, level, rule))


@from_content_alone
def _wound_ids(content: Content, level: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rule.id for rule in wounds_by_roll(content, level).values()))


def _aimed_row(
    scene: WitcherScene, victim: Fighter, rows: Mapping[int, WoundRule], roll: Roll, aimed: Location
) -> WoundRule:
    limbs = _PARTS_AT["limb"] if creature_class(scene, victim).legs else ("arm",)
    part = scene.choose(Choice("part", limbs, "arm or leg")) if aimed.part == "limb" else aimed.part
    lesser, greater = AIMED_ROWS[part]
    if lesser == greater:
        return _row(rows, lesser)
    result = scene.roll(roll)
    if result.word:
        return scene.content.row(WoundRule, result.word)
    return _row(rows, lesser if result.total <= LESSER_UP_TO else greater)


def _unaimed_row(scene: WitcherScene, victim: Fighter, rows: Mapping[int, WoundRule], roll: Roll) -> WoundRule:
    for _ in range(_MOST_REROLLS):
        result = scene.roll(roll)
        rule = (
            scene.content.row(WoundRule, result.word)
            if result.word
            else _row(rows, min(max(result.total, _LOWEST_ROW), HIGHEST_ROW))
        )
        if rule.part != "leg" or creature_class(scene, victim).legs:
            return rule
    raise Refusal(f"This critical table holds only leg wounds, and {victim.name} has no legs.")


def _row(rows: Mapping[int, WoundRule], roll: int) -> WoundRule:
    if roll not in rows:
        raise Refusal(f"This critical table has no row {roll}; check the library's wounds.")
    return rows[roll]
