"""Checking a sheet from a file: every row that it names must exist."""

from tracker.games.witcher.rows.basics import CreatureClass, Location, Skill, Weight
from tracker.games.witcher.rows.consequences import Influence
from tracker.games.witcher.rows.injuries import ProstheticRule, WoundRule
from tracker.games.witcher.rows.people import Profession, Race, School
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.content import References


def verify(scene: WitcherScene, who: Fighter) -> None:
    named: References = [
        (CreatureClass, who.creature),
        (Weight, who.weight),
        *((kind, id) for kind, id in ((Race, who.race), (School, who.school), (Profession, who.profession)) if id),
        *((Skill, id) for id in who.skills),
        *((Location, id) for id in (*who.sp, *who.max_sp)),
        *((WoundRule, wound.id) for wound in who.wounds),
        *((ProstheticRule, f"{each.grade}-{each.part}") for each in who.prosthetics),
        *((VerbalMove, sway.source) for sway in who.sways),
        *(reference for weapon in who.weapons for reference in weapon.references()),
    ]
    for kind, id in named:
        scene.content.require(kind, id)
    for piece in (*who.weapons, *who.armor):
        if piece.modifiers:
            scene.rules.check_row(scene.content, piece)
    if who.triggers:
        scene.rules.check_row(scene.content, Influence(id="sheet", triggers=who.triggers))
