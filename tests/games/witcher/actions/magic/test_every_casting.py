"""Every shipped casting is played against the numbers of the rules."""

from collections import Counter

import pytest

from tests.games.witcher.actions.magic.cases import CASES, DEFENSES, next_round
from tests.games.witcher.helpers import lost
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.wording.spells import changes, spell_lines

NOT_OF_THE_103 = ("ritual-of-life", "unlisted")


def castings_in(table):
    rows = table.session.content.all(Spell)
    return {id: row for id, row in rows.items() if not row.innate and id not in NOT_OF_THE_103}


def seen_at(table, path):
    name, first, *rest = path.split(".")
    found = getattr(table[name], first)
    for key in rest:
        found = found[int(key) if key.isdigit() else key]
    return found


def check(table, wanted):
    assert wanted.get("log", "") in table.said
    paths = {path: value for path, value in wanted.items() if path != "log"}
    assert {path: seen_at(table, path) for path in paths} == paths


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.spell)
def test_a_casting(mage, case):
    mage.play(case.first)
    assert lost(mage, "Mage", f"cast Mage {case.spell} {case.words}", "sta") == case.sta
    assert "not needed" not in mage.said.lower()
    assert sum(each["upkeep"] for each in mage["Mage"].castings) == case.upkeep
    check(mage, case.sees)

    if case.upkeep:
        assert lost(mage, "Mage", case.then or next_round(), "sta") == case.upkeep
    else:
        mage.play(case.then)
    check(mage, case.later)


def test_every_casting_has_a_case(table):
    shipped = castings_in(table)
    assert set(shipped) == {case.spell for case in CASES}
    assert Counter(row.kind for row in shipped.values()) == {"spell": 65, "invocation": 28, "sign": 10}


def test_each_has_the_defenses_of_the_rules(table):
    wanted = {id: defenses for defenses, ids in DEFENSES.items() for id in ids.split()}
    assert {id: row.defenses for id, row in castings_in(table).items() if row.defenses} == wanted


def test_most_are_applied_and_the_rest_say_what_is_left(table):
    content = table.session.content
    notes = [row for row in castings_in(table).values() if not changes(content, row)]
    assert 103 - len(notes) >= 60
    for row in notes:
        lines = dict(spell_lines(content, row))
        assert lines["applied"].startswith("only its cost")
        assert lines["left to you"]
