"""Every field that could change a blow is in the odds, or is said to be left out. The cases are in `fields.py`."""

import pytest
from attrs import evolve

from tests.forecast import every_field
from tests.forecast.every_field import Moves, Said, field_names, of_kind, value_names, with_field, with_rows
from tests.games.witcher.odds.fields import FIELDS
from tracker.games import registry
from tracker.games.witcher.rows.basics import TARGETS
from tracker.games.witcher.rows.consequences import Consequence, EffectRule, Flag
from tracker.games.witcher.rows.defenses import Defense, Situation
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.rows.gear import Armor, Missile, Trait, Weapon
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet.fighter import Fighter
from tracker.model.combatant import Effect
from tracker.model.fight import Fight
from tracker.rules.ruleset import Scene
from tracker.storage.library.shipped import layered_content

RULES = registry.ruleset("witcher")
ROWS = {
    "weapon": Weapon,
    "result": Consequence,
    "armor": Armor,
    "strike": Strike,
    "defense": Defense,
    "situation": Situation,
    "effect": EffectRule,
    "ammo": Ammunition,
}


@pytest.fixture(scope="module")
def stage():
    """Ana hits Bo's torso for 10, base 10 against base 10. No blow is a critical, and no fumble does anything."""
    shipped = layered_content("witcher")
    idle_fumbles = [evolve(row, results=()) for row in shipped.all(Fumble).values()]

    def stage(setup):
        def part(name, **usual):
            return usual | setup.get(name, {})

        results = (Consequence(**setup["result"]),) if "result" in setup else ()
        weapon = Weapon(**part("weapon", id="blade", damage="10", types=("slashing",), results=results))
        weapons = (weapon, *setup.get("more_weapons", ()))
        rows = [
            *idle_fumbles,
            Strike(**part("strike", id="test-strike", criticals=False, location="torso")),
            Defense(**part("defense", id="test-defense", skill="dodge")),
            Situation(**part("situation", id="test-situation")),
            EffectRule(**part("effect", id="test-effect")),
            Ammunition(**part("ammo", id="test-ammo")),
            *setup.get("rows", ()),
        ]
        effects = {
            setup.get("bearer", "bo"): (
                Effect(id="test-effect", amount=setup.get("amount", 0), by=setup.get("by", "")),
            )
        }
        armor = (Armor(**part("armor", id="coat", covers=("all",), sp=0)), *setup.get("more_armor", ()))
        people = [
            fighter("ana", part("ana", weapons=weapons, effects=effects.get("ana", ()))),
            fighter("bo", part("bo", side="foe", armor=armor, effects=effects.get("bo", ()))),
            fighter("cy", part("cy", weapons=weapons)),
        ]
        fight = Fight(ruleset="witcher", combatants=tuple(people), settings=setup.get("settings", {}))
        fight = evolve(fight, memory=setup.get("memory", {}))
        words = setup.get("line", "Ana Bo test-strike test-defense test-situation")
        return Scene(registry.rulebook(RULES.id), fight, with_rows(shipped, rows)), f"{words} {setup.get('words', '')}"

    return stage


def fighter(id, given):
    usual = {"hp": 100, "max_hp": 100, "sta": 50, "max_sta": 50, "resolve": 25, "max_resolve": 25}
    return Fighter(**{"id": id, "name": id.title(), "skills": {"melee": 5, "dodge": 5}} | usual | given)


def without_and_with(name):
    case = FIELDS[name]
    part, field = name.partition(",")[0].split(".")
    if part == "trait":
        given = with_field(case.setup, "weapon", "traits", (field,))
    elif part == "missile":
        given = with_field(case.setup, "weapon", "missile", field)
    elif part == "flag":
        given = with_field(case.setup, "effect", "flags", (field,))
    elif part == "modifier":
        given = with_field(case.setup, "effect", "modifiers", {field: case.value})
    else:
        given = with_field(case.setup, part, field, case.value)
    return case.setup, given


def test_every_declared_field_is_listed():
    declared = {name for part, row in ROWS.items() for name in field_names(part, row)}
    declared |= value_names("trait", Trait) | value_names("missile", Missile) | value_names("flag", Flag)
    declared |= {f"modifier.{target}" for target in TARGETS}
    declared |= {f"attack.{param.name}" for param in RULES.attack.params}

    every_field.assert_all_listed(FIELDS, declared)


@pytest.mark.parametrize("name", of_kind(FIELDS, Moves))
def test_the_field_moves_the_odds_as_it_moves_real_attacks(stage, name):
    every_field.assert_moves(stage, *without_and_with(name), seed=name)


@pytest.mark.parametrize("name", of_kind(FIELDS, Said))
def test_the_field_is_said_to_be_left_out(stage, name):
    every_field.assert_said(stage, *without_and_with(name), FIELDS[name].words)
