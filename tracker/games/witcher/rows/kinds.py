"""Every kind of row in the content."""

from tracker.games.witcher.rows.basics import CreatureClass, Location, Skill, Weight
from tracker.games.witcher.rows.consequences import Ability, EffectRule
from tracker.games.witcher.rows.defenses import Defense, Situation
from tracker.games.witcher.rows.fumbles import Fumble, Mishap
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.rows.injuries import Level, ProstheticRule, WoundRule
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.rows.moves import OtherAction, Strike
from tracker.games.witcher.rows.people import Profession, Race, School
from tracker.games.witcher.rows.spells import Element, Spell
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.rules.rule_text import RuleText

KINDS = (
    *(Skill, Location, CreatureClass, Weight, EffectRule, Fumble, Mishap, Level, WoundRule, ProstheticRule),
    *(Weapon, Armor, Item, Strike, Defense, Situation, OtherAction, Spell, Element, VerbalMove, RuleText),
    *(Ability, Race, School, Profession, Light, Ammunition),
)
