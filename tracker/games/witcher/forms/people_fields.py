"""The fields for a sheet's race, school, profession and talents."""

from typing import Any

from attrs import evolve

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.people import Profession, Race, School
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.common.mechanisms import abilities
from tracker.rules.content import R
from tracker.rules.ruleset import Field
from tracker.text import folded

_PLAIN_CLASS = "humanoid"


def _row_or_none(scene: WitcherScene, kind: type[R], value: Any) -> R | None:
    return None if folded(str(value)) in ("", "none") else scene.content.row(kind, str(value))


def _class_of(race: Race | None) -> str:
    return race.creature if race and race.creature else _PLAIN_CLASS


def _write_race(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """A class that agreed with the old race follows the new one."""
    old, new = _row_or_none(scene, Race, who.race), _row_or_none(scene, Race, value)
    creature = _class_of(new) if who.creature == _class_of(old) else who.creature
    return evolve(who, race=new.id if new else "", creature=creature)


def _write_school(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    school = _row_or_none(scene, School, value)
    return evolve(who, school=school.id if school else "")


def _starting_vigor(profession: Profession | None) -> int:
    return profession.vigor if profession else 0


def _write_profession(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
    """A Vigor that agreed with the old profession follows the new one."""
    old, new = _row_or_none(scene, Profession, who.profession), _row_or_none(scene, Profession, value)
    vigor = _starting_vigor(new) if who.vigor == _starting_vigor(old) else who.vigor
    return evolve(who, profession=new.id if new else "", vigor=vigor)


def background_fields(scene: WitcherScene) -> list[Field]:
    """They are written before the class and the Vigor, so that those can be typed over them."""
    races, schools, professions = (("", *scene.content.all(kind)) for kind in (Race, School, Profession))
    return [
        Field("race", "Kind", lambda who: who.race, _write_race, "its bonuses count on top of the stats typed", races),
        Field("school", "Kind", lambda who: who.school, _write_school, "a witcher's school, with its perk", schools),
        Field(
            "profession",
            "Kind",
            lambda who: who.profession,
            _write_profession,
            "it gives a defining skill and the starting Vigor",
            professions,
        ),
    ]


def _talents_of_profession(scene: WitcherScene, who: Fighter) -> tuple[str, ...]:
    profession = scene.content.all(Profession).get(who.profession)
    return (profession.skill, *profession.talents) if profession else ()


def talent_fields(scene: WitcherScene) -> list[Field]:
    """A defining skill keeps its ranks among the skills, even if it is typed among the talents."""
    skills = scene.content.all(Skill)
    listing = abilities.list_field("talents", "Kind", Ability, "its talents and powers, each with its rank: fervor 3")

    def write(scene: WitcherScene, who: Fighter, value: Any) -> Fighter:
        typed: Fighter = listing.write(scene, who, value)
        defining = {id: rank for id, rank in typed.ranks.items() if id in skills and skills[id].is_ability}
        talents = {id: rank for id, rank in typed.ranks.items() if id not in defining}
        return evolve(typed, skills=typed.skills | defining, ranks=talents)

    ranked = (id for id in scene.content.all(Ability) if id not in skills)
    return [listing._replace(write=write, likely=_talents_of_profession), *map(abilities.rank_field, ranked)]
