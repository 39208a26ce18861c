"""What a character is born as and trained in: races, witcher schools and professions."""

from attrs import frozen

from tracker.games.witcher.rows.basics import CreatureClass, Skill
from tracker.games.witcher.rows.consequences import Ability, Influence
from tracker.model.types import Count, Id, Prose
from tracker.rules.content import References, Row


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Background(Influence):
    """Its modifiers count on top of the numbers that a sheet lists."""

    # Its bearer has these abilities, at rank 1.
    grants: tuple[Id, ...] = ()
    # The tracker does not apply this part of the rule.
    left: Prose = ""
    # The sources are in doubt about this.
    unsure: Prose = ""

    def references(self) -> References:
        return [*super().references(), *((Ability, id) for id in self.grants)]

    def problem(self) -> str:
        return "only an effect can change max-hp or temp-hp." if self.hp_modifiers() else ""


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class Race(Background):
    KIND = "races"

    # A humanoid who is given this race takes this class.
    creature: Id = ""

    def references(self) -> References:
        return [*super().references(), *([(CreatureClass, self.creature)] if self.creature else [])]


class School(Background):
    KIND = "schools"


@frozen(kw_only=True, eq=False, repr=False)
class Profession(Row):
    KIND = "professions"

    # This is its defining skill.
    skill: Id
    # A sheet that lists no Vigor starts with this much.
    vigor: Count = 0
    talents: tuple[Id, ...] = ()
    unsure: Prose = ""

    def references(self) -> References:
        return [(Skill, self.skill), *((Ability, id) for id in self.talents)]
