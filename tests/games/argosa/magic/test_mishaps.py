"""Every roll of Dark & Dangerous Magic, Divine Rebuke and Madness."""

import pytest

from tests.games.argosa.magic.test_every_spell import DAY, FOREVER, HOUR, MINUTE, fact
from tracker.games import registry
from tracker.rules.lookup import table_named

WEEK, MONTH = 7 * DAY, 30 * DAY
MAD = ["tremors-madness"]
# For each row with a time: its rolls, the highest faces of its dice, and what those faces come to.
TIMED = {
    "dark-magic": {
        (1, 2, 3, 4): ("6", 6 * DAY),
        (5, 6): ("6", 6 * MINUTE),
        (7, 10, 13, 14, 18, 25, 26, 27, 30, 40, 43, 44, 48, 57, 65, 66, 67, 78): ("12", 12 * MONTH),
        (8, 88): ("6", 6 * WEEK),
        (9,): ("6,6,6,6", 24 * HOUR),
        (19,): ("3", 3 * DAY),
        (33, 34, 58): ("12,12", 24 * HOUR),
        (37, 73, 74): ("6,6", 12 * MINUTE),
        (39,): ("10", 10 * DAY),
        (45, 46): ("4", 4 * DAY),
        (47, 49): ("4", 4 * MONTH),
        (51, 52): ("6,6", 12 * HOUR),
        (53, 54): ("6", 6 * MONTH),
        (60,): ("12", 12 * DAY),
        (63, 64): ("6,6", 12),
        (75, 76): ("1", FOREVER),
        (79,): ("6,6", 12 * DAY),
        (80,): ("1", MINUTE),
        (83, 84): ("8", 8 * MONTH),
        (87,): ("4,20", 20 * HOUR),
        (89,): ("4", 4 * MINUTE),
    },
    "rebuke": {
        (25, 26, 51, 52, 53, 54): ("6", 6 * MONTH),
        (45, 46, 47, 48): ("6,6", 12),
        (57, 58): ("6,6", 12 * MINUTE),
        (87, 88): ("4", 4 * MONTH),
        (89, 90, 91, 92): ("6", 6),
        (93, 94, 95, 96): ("4", 4 * WEEK),
    },
}
OTHERS = [
    *(("ddm", roll, "extra.die=12,4", {"Spectre 1.side": "foe", "Spectre 1.unleashed": 40}) for roll in (11, 42, 92)),
    ("ddm", 23, "extra.die=7 damage=10 luck=10", {"Foe.hp": 80}),
    ("ddm", 95, "extra.die=5 damage=4 near=ally", {"Ally.hp": 6}),
    ("ddm", 17, "trauma=1", {"Mage.wounds": MAD}),
    ("ddm", 29, "trauma=1 near=ally", {"Ally.wounds": MAD}),
    ("ddm", 50, "trauma=1", {"Foe.wounds": MAD, "Mage.wounds": []}),
    ("ddm", 68, "near=ally luck=1,19 trauma=1", {"Mage.wounds": [], "Ally.wounds": MAD}),
    ("ddm", 90, "near=everyone trauma=1,1,1,1", {"Mage.wounds": MAD, "Foe.wounds": MAD}),
    ("ddm", 59, "near=foe damage=10,10 luck=14,10", {"Mage.hp": 50, "Foe.hp": 80, "Ally.hp": 10}),
    ("ddm", 70, "chance=15 extra.die=4", {"Mage.str": 6}),
    ("ddm", 73, "", {"Mage.state": "down"}),
    ("ddm", 97, "luck=10", {"Foe.state": "dead"}),
    ("ddm", 98, "", {"Balor 1.unleashed": MINUTE}),
    ("ddm", 99, "extra.die=5", {"Mage.feeble": FOREVER}),
    ("ddm", 100, "extra.die=6", {"Mage.tentacle-arm": FOREVER}),
    ("rebuke", 13, "chance=17 trauma=1", {"Mage.wounds": MAD}),
    ("rebuke", 7, "extra.die=6", {"Mage.con": 4}),
    *(
        ("rebuke", roll, "extra.die=4", {f"Mage.{attribute}": left})
        for roll, attribute, left in ((27, "will", 6), (35, "int", 12), (59, "perc", 6), (85, "dex", 6))
    ),
    ("rebuke", 29, "extra.die=1,4", {"Mage.cha": 6}),
    ("rebuke", 19, "", {"Mage.level": 5}),
    ("rebuke", 21, "", {"Mage.effects": {"stunned"}}),
    ("rebuke", 73, "", {"Mage.effects": {"prone", "grovelling"}}),
    ("rebuke", 77, "damage.die=8", {"Mage.hp": 46}),
    ("rebuke", 89, "", {"Mage.luck": 14}),
    ("rebuke", 99, "luck=1", {"Mage.state": "down"}),
    ("rebuke", 99, "luck=19", {"Mage.state": "dead"}),
    ("rebuke", 100, "luck=19 chance=50", {"Mage.state": "dead"}),
]


@pytest.mark.parametrize("table", TIMED)
def test_every_roll_can_be_looked_up_applied_and_undone(coven, table):
    tables = registry.reference("argosa").lookups[1].tables(coven.session.content)
    before = coven.session.fight.combatants
    for roll in range(1, 101):
        coven.play(f"mishap Mage {table} target=Foe chance={roll}")
        assert f"{roll}: {table_named(tables, table).row(roll).title}" in coven.said
        assert "cannot be added" not in coven.said
        assert coven.play("undo").session.fight.combatants == before


@pytest.mark.parametrize("table", TIMED)
def test_a_row_lasts_as_long_as_the_book_says(coven, table):
    for rolls, (faces, rounds) in TIMED[table].items():
        for roll in rolls:
            coven.play(f"mishap Mage {table} {roll} extra.die={faces}")
            assert coven["Mage"].effects[0]["rounds"] == rounds, roll
            coven.play("undo")


@pytest.mark.parametrize(("table", "roll", "rolls", "expected"), OTHERS)
def test_a_row_does_what_the_book_says(coven, table, roll, rolls, expected):
    coven.play(f"mishap Mage {table} {roll} target=Foe {rolls}")
    assert {key: fact(coven, key) for key in expected} == expected


def test_an_unleashed_monster_outlasts_the_caster_and_leaves_on_time(coven):
    coven.play("mishap Mage ddm 98\ndamage Mage 60")
    assert coven["Balor 1"].state == "up"
    assert coven.play("wait minutes=1")["Balor 1"].state == "fled"


def test_one_who_swoons_gets_up_again(coven):
    assert coven.play("mishap Mage ddm 73\nwait minutes=12")["Mage"].state == "up"


def test_mishaps_hinder_later_castings(coven):
    coven.play("mishap Mage ddm 9\ncast Mage arcane-aegis check=1,17 ddm=9")
    coven.play("mishap Priest rebuke 41\ncast Priest blessed-weapon check=15 ddm=9")
    assert not coven["Mage"].castings and not coven["Priest"].castings


def test_every_madness_is_a_label_that_spares_only_golems(coven):
    coven.play("add skeleton\nadd iron golem")
    for roll in range(1, 21):
        coven.play(f"trauma Skeleton1 madness {roll}")
    assert len(set(coven["Skeleton 1"].wound_ids)) == 20
    assert not coven.play("trauma Iron madness 1")["Iron Golem 1"].wounds


def test_a_rift_that_a_foe_opens_adds_nobody_to_the_party(coven):
    coven.play("mishap Foe dark-magic chance=11")

    assert [who.side for who in coven.session.fight.combatants if who.is_summoned] == ["foe"]
