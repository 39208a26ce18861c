"""Every row of the six fumble tables, reached by a natural 1."""

import pytest

LINES = {
    "melee": "attack Knight Target defense=30 attack.die=1,",
    "unarmed": "attack Knight Target punch defense=30 attack.die=1,",
    "ranged": "attack Knight Target long-bow defense=30 attack.die=1,",
    "armed-defense": "attack Target Knight block attack=0 defense.die=1,",
    "defense": "attack Target Knight attack=0 defense.die=1,",
    "magic": "cast Knight rhewi Target defense=0 attack.die=1,",
}
# What differs afterwards: the Knight's losses, effects and trouble, and the losses of the Page, who is an ally.
ROWS = [
    *((table, roll, {}) for table in ("melee", "unarmed", "ranged", "defense") for roll in (1, 5)),
    ("melee", 6, {"effects": {"stagger"}}),
    ("melee", 7, {"trouble": "stuck"}),
    ("melee", 8, {"wear": 4}),
    ("melee", 9, {"hp": 27}),
    ("melee", 12, {"ally": 27}),
    ("armed-defense", 5, {"wear": 1}),
    ("armed-defense", 6, {"wear": 5}),
    ("armed-defense", 7, {"wear": 1, "trouble": "dropped"}),
    ("armed-defense", 8, {"wear": 1, "effects": {"prone", "stun"}}),
    ("armed-defense", 9, {"wear": 5}),
    ("armed-defense", 12, {"wear": 1, "hp": 27}),
    ("unarmed", 6, {"effects": {"stagger"}}),
    ("unarmed", 7, {"effects": {"prone"}}),
    ("unarmed", 8, {"effects": {"prone", "stun"}}),
    ("unarmed", 9, {"effects": {"prone", "stun"}, "sta": 12}),
    ("unarmed", 12, {"effects": {"prone", "stun"}, "hp": 12}),
    *(("ranged", roll, {}) for roll in (6, 7)),
    *(("ranged", roll, {"trouble": "jammed"}) for roll in (8, 9)),
    ("ranged", 12, {"ally": 27}),
    ("defense", 6, {"effects": {"stagger"}}),
    ("defense", 7, {"effects": {"prone"}}),
    ("defense", 8, {"effects": {"prone"}, "trouble": "dropped"}),
    ("defense", 9, {"effects": {"prone", "stun"}, "sta": 4}),
    ("defense", 12, {"effects": {"prone", "stun"}, "hp": 4}),
    *(("magic", roll, {"hp": roll, "sta": 2, "works": True}) for roll in (1, 6)),
    *(("magic", roll, {"hp": roll, "sta": 2, "effects": {"freeze"}}) for roll in (7, 9, 12)),
]


@pytest.mark.parametrize(("name", "roll", "expected"), ROWS)
def test_a_row_applies_itself(duel, name, roll, expected):
    duel.play("set Knight weapons=arming-sword,long-bow vigor=5 spell-casting=9\ncreate Page hp=50")
    duel.play(f"{LINES[name]}{roll if roll < 10 else f'10,{roll - 10}'} extra=4 stun=10 location=1 damage=9")
    knight = duel["Knight"]
    found = {
        "hp": 100 - knight.hp,
        "sta": 25 - knight.sta,
        "effects": knight.effect_ids,
        "wear": 15 - knight.reliability("arming-sword"),
        "trouble": "".join(each.trouble for each in duel.session.scene().find("knight").weapons),
        "ally": 50 - duel["Page"].hp,
        "works": bool(duel["Target"].effects),
    }
    assert {key: value for key, value in found.items() if value} == expected


def test_a_thrown_weapon_breaks_or_is_dropped(duel):
    line = "attack Knight Target attack=3 defense=30 attack.fumble="
    assert "is dropped" in duel.play(f"set Knight weapons=throwing-axe\n{line}8").said
    assert duel.play(f"{line}6")["Knight"].reliability("throwing-axe") == 0


def test_a_fumble_that_still_wins_stands(duel):
    duel.play("attack Knight Target attack.die=1,6 defense=7 location=2 damage=5")
    assert (duel["Target"].hp, duel["Knight"].effect_ids) == (195, {"stagger"})


def test_a_stuck_weapon_is_not_quietly_swapped_for_a_fist(duel):
    duel.play("fumble Knight melee 7\nattack Knight Target attack=16 defense=15 location=2 damage=5")
    assert "was stuck" in duel.said
    assert duel["Target"].hp == 195


def test_with_no_ally_in_reach_nobody_is_hit(duel):
    assert "No ally" in duel.play("fumble Knight melee 10").said
    assert duel.play("create Page\nfumble Knight melee 10 ally=nobody")["Page"].hp == 25


@pytest.mark.parametrize(
    ("spell", "said"),
    [
        ("quen", "Knight: stun"),
        ("aard Target", "back 2 m"),
        ("igni Target", "Knight: fire"),
        ("yrden", "Knight: freeze"),
    ],
)
def test_the_elemental_effect(duel, spell, said):
    assert said in duel.play(f"set Knight vigor=5\ncast Knight {spell} attack.die=1,7 element=water").said


def test_a_priest_counts_as_mixed_and_a_focus_bursts(duel):
    duel.play("set Knight vigor=5 priest=yes weapons=staff")
    knight = duel.play("cast Knight quen attack.die=1,10,1 element=water extra=2")["Knight"]
    assert (knight.hp, knight.effect_ids) == (100 - 11 - 12, {"freeze"})
