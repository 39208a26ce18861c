import re

import pytest

from tracker.games.argosa.reference import trauma_tables


def summaries(table):
    tables = trauma_tables(table.session.content)
    return {(each.id, row.rolls[0]): row.lines[0][1] for each in tables for row in each.rows}


@pytest.mark.parametrize(
    ("row", "in_order"),
    [
        (("blunt", 2), ["Stunned", "Luck (Con)", "helmet", "nothing more"]),
        (("blunt", 4), ["Stunned", "1d6 Int"]),
        (("blade", 8), ["33% miss chance", "eye is lost", "Luck (Dex)", "eye is kept"]),
        (("blade", 9), ["Loses 2d6 hp"]),
        (("blade", 12), ["dead", "Luck (Con)", "0 hp"]),
        (("blast", 12), ["dead", "disadvantage", "0 hp"]),
    ],
)
def test_a_rows_first_line_gives_the_harm_then_the_save(argosa, row, in_order):
    assert re.search(".*".join(map(re.escape, in_order)), summaries(argosa)[row])


def test_every_row_has_a_short_summary(argosa):
    assert all(4 < len(text) < 160 for text in summaries(argosa).values())


def test_a_fighters_20_has_the_nat_19_effect(duel):
    said = duel.play("set Hero class=fighter\nattack Hero Giant attack.die=20 trauma=10 luck=1 extra=3").said
    assert "critical hit, with the Nat 19 effect" in said
    assert "Giant takes 12 damage: 38 → 26 hp" in said
    assert "arm injury roll 3" in said


def test_a_killing_blow_is_told_only_as_a_death(duel):
    assert [each.told for each in duel.session.run_line("damage Giant 99").log if each.told] == ["Giant is dead"]


def test_the_log_names_no_commands(duel):
    script = """
        create Bo
        effect Hero burning
        trauma Hero blade 9
        trauma Hero blade 2
        start init=1 damage=2,1
        attack Giant Bo attack=40 damage=30
        end
    """
    assert not re.search(r"\((save|rest|stitch|shake|do|treat)\b|\w=", duel.play(script).said)


@pytest.mark.parametrize("line", ["save Hero luck luck=19,1 reroll", "check Hero str skilled check=19,1 reroll"])
def test_a_reroll_is_no_ruling(duel, line):
    assert duel.play(line)["Hero"].rerolls == 2
    assert "ruling" not in duel.said
