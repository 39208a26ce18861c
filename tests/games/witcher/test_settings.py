"""The optional rules, and each disputed reading both ways."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, lost
from tracker.games.witcher.settings import SETTINGS

CRITICAL = "attack Knight Target attack=22 defense=15 crit=9 damage=4 stun=1"
CASTER = "set Target vigor=9\ncast Target"
# The other reading, a script, what it changes on the Target, and that by default and under the other reading.
READINGS = [
    ("novels=on", "set Target class=beast\nhit Target 10 torso", "hp", 190, 195),
    ("adrenaline=on", "attack Target Knight attack=22 defense=15 crit=9", "adrenaline", 0, 1),
    ("fire=flat", "effect Target fire\nstart\nnext", "hp", 172, 170),
    ("crit-bonus=flat", "set Target class=necrophage\nhit Target 15 head deadly crit=4", "hp", 164, 169),
    ("extra-action=first", f"attack Target Knight extra {MISS}", "sta", 22, 24),
    ("resistance=before-armor", "set Target class=vampire sp=4\nhit Target 20 torso", "hp", 192, 194),
    ("nonlethal=hp", "hit Target 9 torso nonlethal", "hp", 200, 191),
    ("monster-torso=first", "set Target plan=monster\nhit Target 10 location=5", "hp", 190, 195),
    ("quen=first", f"{CASTER} quen attack=9\nhit Target 20 torso\nhit Target 1 torso", "hp", 184, 199),
    ("yrden=first", f"{CASTER} yrden Target sta=3 attack=9", "stats.ref", 3, 2),
    ("death-state=below-0", "damage Target 200 death=1", "state", "dying", "up"),
    ("stun-cap=off", "set Target body=13 will=11", "stats.stun", 10, 12),
    ("armor-piercing=first", "set Target sp=10\nhit Target 20 torso armor-piercing", "hp", 190, 185),
    ("beasts=first", "set Target class=beast\nhit Target 10 torso", "hp", 190, 195),
    ("dodge-stat=dex", "set Target dex=9", "bases.dodge", 5, 9),
    ("fumble-one=kept", "attack Knight Target attack.die=1,4 defense=10 location=2 damage=6", "hp", 200, 194),
    ("ranged-tie=hits", "attack Knight Target thrown attack=9 defense=9 location=2 damage=6", "hp", 200, 194),
    ("stagger=through-turn", "effect Target stagger\nstart\nnext", "effect_ids", set(), {"stagger"}),
    ("bleeding=stacks", "wound Target damaged-eye\nwound Target skull-fracture\nstart\nnext", "hp", 198, 196),
    (
        "spell-crits=off",
        "set Knight vigor=5\ncast Knight earthen-spike Target attack=17 defense=10 crit=9",
        "wound_ids",
        ["cracked-ribs"],
        [],
    ),
    ("overexertion=hp-only", f"cast Target rhewi Knight {MISS}", "effect_ids", {"freeze"}, set()),
]


def test_every_setting_is_tried():
    assert {each[0].partition("=")[0] for each in READINGS} == {setting.id for setting in SETTINGS}


@pytest.mark.parametrize(("rule", "script", "key", "usual", "other"), READINGS, ids=[each[0] for each in READINGS])
@pytest.mark.parametrize("is_set", [False, True])
def test_a_reading(duel, is_set, rule, script, key, usual, other):
    group, _, name = key.partition(".")
    found = getattr(duel.play(f"rule {rule}\n" * is_set + script)["Target"], group)
    assert (found[name] if name else found) == (other if is_set else usual)


def test_adrenaline_is_earned_up_to_body_and_spent_on_damage(duel):
    duel.play("rule adrenaline=on\nset Knight body=2 max_sta=40 sta=40")
    assert [duel.play(CRITICAL)["Knight"].adrenaline for _ in range(3)] == [1, 2, 2]
    assert lost(duel, "Target", f"attack Knight Target strong adrenaline=2 {HIT} location=2 damage=5 extra=7") == 17
    assert (duel["Knight"].adrenaline, duel["Knight"].sta) == (0, 20)
    assert "no adrenaline dice" in duel.refusal("adrenaline Knight 1")


def test_adrenalines_hit_points_go_first_and_are_lost_with_the_fight(duel):
    assert "is off" in duel.play("set Knight adrenaline=3").refusal("adrenaline Knight 1")
    assert duel.play("rule adrenaline=on\nstart\nadrenaline Knight 2 extra=9")["Knight"].hp == 109
    assert "costs 10" in duel.refusal("adrenaline Knight 1")
    knight = duel.play("damage Knight 4\nend")["Knight"]
    assert (knight.hp, knight.adrenaline) == (100, 0)


@pytest.mark.parametrize(("damage", "hp"), [(130, 1), (102, 4)])
def test_a_die_spent_to_survive(duel, damage, hp):
    duel.play(f"rule adrenaline=on\nset Knight adrenaline=1\nhit Knight {damage} torso survive extra=6")
    knight = duel["Knight"]
    assert (knight.hp, knight.state, knight.sta, knight.adrenaline) == (hp, "up", 15, 0)
    assert duel.play("heal Knight 20\nend")["Knight"].hp == 20


@pytest.mark.parametrize(("line", "damage"), [("add wolf name=It", 10), ("add warg name=It", 5)])
def test_the_first_printing_spares_the_wolf_by_its_sheet_whatever_it_is_called(table, line, damage):
    table.play(f"rule beasts=first\n{line}\nset It sp=0")

    assert lost(table, "It", "hit It 10 torso") == damage
