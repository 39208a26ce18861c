"""Every field that could change a blow is in the odds, or is said to be left out. The cases are in `fields.py`."""

import pytest

from tests.forecast import every_field
from tests.forecast.every_field import Moves, Said, field_names, of_kind, value_names, with_field, with_rows
from tests.games.argosa.odds.fields import FIELDS
from tracker.games import registry
from tracker.games.argosa.rows.basics import TARGETS, Condition, Flag, Influence
from tracker.games.argosa.rows.gear import Situation, Weapon
from tracker.games.argosa.rows.trauma import Trauma, TraumaResult
from tracker.games.argosa.sheet.fighter import Fighter
from tracker.model.combatant import Effect
from tracker.model.fight import Fight
from tracker.rules.ruleset import Scene
from tracker.storage.library.shipped import layered_content

RULES = registry.ruleset("argosa")
ROWS = {"weapon": Weapon, "situation": Situation, "effect": Condition, "result": TraumaResult}


@pytest.fixture(scope="module")
def stage():
    """Ana hits Bo for 10, at +0 against AC 11. With a `result`, each of her hits has it as its Nat 19 effect."""
    shipped = layered_content("argosa")

    def stage(setup):
        def part(name, **usual):
            return usual | setup.get(name, {})

        on_every_hit = {"special": "test-trauma", "nat19": tuple(range(2, 21))} if "result" in setup else {}
        weapon = Weapon(**part("weapon", id="blade", damage="10", **on_every_hit))
        weapons = (weapon, *setup.get("more_weapons", ()))
        rows = [
            *setup.get("rows", ()),
            Situation(**part("situation", id="test-situation")),
            Condition(**part("effect", id="test-effect")),
            Trauma(**part("trauma", id="test-trauma", always=TraumaResult(**part("result")))),
        ]
        effects = {setup.get("bearer", "bo"): (Effect(id="test-effect"),)}
        people = [
            fighter("ana", part("ana", weapons=weapons, effects=effects.get("ana", ()))),
            fighter("bo", part("bo", side="foe", ac=11, effects=effects.get("bo", ()))),
            fighter("cy", part("cy", weapons=weapons)),
        ]
        fight = Fight(ruleset="argosa", combatants=tuple(people), settings=setup.get("settings", {}))
        words = setup.get("line", "Ana Bo test-situation")
        return Scene(registry.rulebook(RULES.id), fight, with_rows(shipped, rows)), f"{words} {setup.get('words', '')}"

    return stage


def fighter(id, given):
    return Fighter(**{"id": id, "name": id.title(), "hp": 100, "max_hp": 100} | given)


def without_and_with(name):
    case = FIELDS[name]
    part, field = name.partition(",")[0].split(".")
    if part == "flag":
        given = with_field(case.setup, "effect", "flags", (field,))
    elif part == "modifier":
        given = with_field(case.setup, "effect", "modifiers", {field: case.value})
    else:
        given = with_field(case.setup, part, field, case.value)
    return case.setup, given


def test_every_declared_field_is_listed():
    declared = {name for part, row in ROWS.items() for name in field_names(part, row)} | value_names("flag", Flag)
    # A trauma has every field of an Influence, and those are listed once, under `effect`.
    declared |= field_names("trauma", Trauma) - field_names("trauma", Influence)
    declared |= {f"modifier.{target}" for target in TARGETS}
    declared |= {f"attack.{param.name}" for param in RULES.attack.params}

    every_field.assert_all_listed(FIELDS, declared)


@pytest.mark.parametrize("name", of_kind(FIELDS, Moves))
def test_the_field_moves_the_odds_as_it_moves_real_attacks(stage, name):
    every_field.assert_moves(stage, *without_and_with(name), seed=name)


@pytest.mark.parametrize("name", of_kind(FIELDS, Said))
def test_the_field_is_said_to_be_left_out(stage, name):
    every_field.assert_said(stage, *without_and_with(name), FIELDS[name].words)
