import json

import pytest
from attrs import evolve

from tracker.model.change import change_between, reversed_change, with_change
from tracker.model.combatant import Combatant, Effect
from tracker.model.fight import Fight

ADA, BO, CY, DI = (Combatant(id=name.lower(), name=name, hp=10, max_hp=10) for name in ("Ada", "Bo", "Cy", "Di"))
BEFORE = Fight(ruleset="any", combatants=(ADA, BO, CY))


@pytest.mark.parametrize(
    "after",
    [
        evolve(BEFORE, round=2, acting="bo", settings={"fire": "flat"}),
        evolve(BEFORE, combatants=(ADA, evolve(BO, name="Bob", hp=0, init=0, effects=(Effect(id="bleed"),)), CY)),
        evolve(BEFORE, combatants=(CY, BO, ADA)),
        evolve(BEFORE, combatants=(DI, CY, ADA)),
        evolve(BEFORE, combatants=()),
    ],
)
def test_a_change_leads_there_and_its_reverse_leads_back(after):
    change = json.loads(json.dumps(change_between(BEFORE, after)))
    assert with_change(BEFORE, change, Combatant) == after
    assert with_change(after, reversed_change(change), Combatant) == BEFORE


def test_it_holds_only_what_changed():
    after = evolve(BEFORE, combatants=(ADA, evolve(BO, hp=7), CY))
    assert change_between(BEFORE, after) == {"edited": {"bo": {"hp": [10, 7]}}}
