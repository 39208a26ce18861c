"""The fields of a sheet that come with a race or a class, and what a new character derives from them."""

from typing import Any

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import Ability, Race
from tracker.games.argosa.rows.magic import Spell
from tracker.games.argosa.sheet import class_uses
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.matching import choose
from tracker.model.plain import from_plain
from tracker.model.types import Count
from tracker.rules.fields import attribute_field
from tracker.rules.ruleset import Field
from tracker.text import folded, listed, quoted

_ARMORS = ("", "light", "medium", "heavy")
_BEAST_HP_A_LEVEL = 2


def _is_none(value: Any) -> bool:
    return folded(str(value)) in ("", "none")


def _write_race(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, race="" if _is_none(value) else scene.content.row(Race, str(value)).id)


def _styles(scene: ArgosaScene) -> list[Ability]:
    return [row for row in scene.content.all(Ability).values() if row.style]


def _write_style(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    if _is_none(value):
        return evolve(who, style="")
    matches = choose(str(value), _styles(scene), lambda row: (row.id, row.title))
    if len(matches) != 1:
        raise Refusal(
            f"{quoted(str(value))} is no style. There are {listed((row.id for row in _styles(scene)), 'and')}."
        )
    return evolve(who, style=matches[0].id)


def _write_ranger(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    if _is_none(value):
        return evolve(who, ranger="")
    matches = choose(str(value), scene.combatants, lambda each: (each.name, each.id))
    if len(matches) != 1 or matches[0].id == who.id:
        raise Refusal(f"{quoted(str(value))} does not name one other combatant.")
    return evolve(who, ranger=matches[0].id)


def _write_uses(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, stock=who.stock | {class_uses.POOL: from_plain(Count, value)})


def _write_rescue(scene: ArgosaScene, who: Fighter, value: Any) -> Fighter:
    return evolve(who, rescue_spent=not from_plain(bool, value))


RACE = Field("race", "Kind", lambda who: who.race, _write_race, "a character's race", catalog=Race)
STYLE = Field("style", "Nature", lambda who: who.style, _write_style, "a fighter's default style, which is free")
COUNTS = (
    Field("uses", "Now", class_uses.left, _write_uses, "the uses of its class's ability that it has left"),
    Field(
        "rescue",
        "Now",
        lambda who: not who.rescue_spent,
        _write_rescue,
        "whether a PC still has this adventure's Rescue",
        ("no", "yes"),
    ),
    attribute_field(Fighter, "ammo_tally", "Now", "after a fight with shooting, a d6 at or under this runs it low"),
    Field("ranger", "Now", lambda who: who.ranger, _write_ranger, "the ranger whose beast it is"),
)


def own_skills(scene: ArgosaScene, who: Fighter) -> tuple[str, ...]:
    return Profile(scene, who).calling.skills


def likely_skills(scene: ArgosaScene, who: Fighter) -> tuple[str, ...]:
    return Profile(scene, who).calling.other_skills


def likely_options(scene: ArgosaScene, who: Fighter) -> list[str]:
    """The options that a member of its class chooses from."""
    granted = Profile(scene, who).calling.options
    rows = scene.content.all(Ability).values()
    return [row.id for row in rows if row.calling == who.calling and row.id not in granted]


def likely_spells(scene: ArgosaScene, who: Fighter) -> list[str]:
    """A Cultist chooses from the blessings, and anybody else from the spells."""
    school = "blessing" if Profile(scene, who).calling.casts == "blessings" else "spell"
    return [row.id for row in scene.content.all(Spell).values() if row.school == school]


def with_default_style(scene: ArgosaScene, who: Fighter) -> Fighter:
    """If a sheet names no default style, it is the first that the sheet lists."""
    if who.style:
        return who
    return evolve(who, style=next((id for id in who.ranks if scene.content.row(Ability, id).style), ""))


def with_rangers_numbers(scene: ArgosaScene, who: Fighter, hp_is_typed: bool) -> Fighter:
    """A new beast takes its numbers from its ranger, who is the party's first unless one is named."""
    ranger = scene.find(who.ranger)
    if ranger is None and who.hd and who.traits and Profile(scene, who).has("companion"):
        ranger = next((each for each in scene.combatants if each.calling == "ranger" and each.is_pc), None)
    if ranger is None:
        return who
    # A beast that was kept in the library has its ranger's numbers already.
    if who.bonus is not None:
        return evolve(who, ranger=ranger.id)
    if not hp_is_typed:
        hp = who.max_hp + _BEAST_HP_A_LEVEL * ranger.level
        who = evolve(who, hp=hp, max_hp=hp)
    master = Profile(scene, ranger)
    ac = Profile(scene, who).ac + master.modifier("perc")
    return evolve(who, ranger=ranger.id, level=ranger.level, bonus=master.attack_bonus, ac=ac)


def warn_of_armor(scene: ArgosaScene, who: Fighter) -> None:
    """The rules give no penalty for it."""
    calling = Profile(scene, who).calling
    if _ARMORS.index(who.armor) > _ARMORS.index(calling.armor):
        scene.warn(f"{who.name}'s class does not wear {who.armor} armor", who)
    if who.shield and not calling.shield:
        scene.warn(f"{who.name}'s class carries no shield", who)
