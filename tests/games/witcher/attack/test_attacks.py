"""Checks, strikes, defenses, other actions and situations."""

import pytest

from tests.games.witcher.helpers import HIT, MISS, attack_bonus, bonus, defense_bonus, lost


@pytest.mark.parametrize(("dice", "total"), [("10,7", 30), ("1,7", 6), ("1,10,4", 0), ("10,10,2", 35)])
def test_a_check_explodes_and_fumbles(table, dice, total):
    table.play(f"create Knight ref=8 dodge=5\ncheck Knight dodge dc={total} check.die={dice}")
    assert f"{total} v DC {total}, fails" in table.said


@pytest.mark.parametrize(("body", "more"), [(1, -4), (2, -4), (4, -2), (5, 0), (7, 2), (10, 4), (12, 6), (13, 8)])
def test_the_melee_bonus_counts_for_blades_and_throws_but_not_bows(duel, body, more):
    duel.play(f"set Knight body={body} weapons=dagger,throwing-knife,long-bow")
    for weapon, dice, damage in [("dagger", 6, 8 + more), ("throwing-knife", 6, 6 + more), ("long-bow", "1,1,1,1", 4)]:
        assert lost(duel, "Target", f"attack Knight Target {weapon} {HIT} location=2 damage.die={dice}") == damage


MODIFIERS = (
    "strong:-3 charge:-3 pommel:0 trip:0 disarm:0 extra:-3 mod=-4:-4 luck=2:2 aim-head:-6 aim-torso:-1 aim-left-arm:-3 "
    "aim-right-leg:-2 point-blank:5 close-range:0 medium-range:-2 long-range:-4 extreme-range:-6 immobilized:4 "
    "silhouetted:2 moving:-3 unseen:3 out-of-view:-3 ricochet:-5 one-handed:-3 glare:-3 darkness:-2 snatch:-9 thrown:-2"
)


def test_modifiers_to_an_attack(duel):
    expected = {word: 14 + int(size) for word, size in (each.split(":") for each in MODIFIERS.split())}
    assert {word: attack_bonus(duel, word) for word in expected} == expected


def test_modifiers_to_a_defense(duel):
    expected = {"dodge": 14, "reposition": 12, "block": 14, "parry": 11, "arm-block": 8, "darkness": 12}
    expected |= {"target-in-glare": 11, "swamp": 12, "brush reposition": 10, "swamp block": 14, "attackers=3": 12}
    expected |= {"thrown parry": 9, "defense-luck=2": 16, "defense-mod=-1": 13}
    assert {words: defense_bonus(duel, words) for words in expected} == expected


@pytest.mark.parametrize(
    ("words", "dc"),
    [
        ("point-blank", 10),
        ("close-range", 15),
        ("medium-range", 20),
        ("long-range small", 27),
        ("extreme-range large", 28),
        ("close-range huge", 11),
    ],
)
def test_an_unaware_target_sets_a_dc(duel, words, dc):
    line = f"attack Knight Target unaware {words} location=2 damage=5"
    assert [lost(duel, "Target", f"{line} attack={total}") for total in (dc, dc + 1)] == [0, 5]


@pytest.mark.parametrize("footing", ["ice", "snow"])
@pytest.mark.parametrize(
    "line",
    [
        f"attack Knight Target {MISS}",
        "do Knight run",
        "throw Knight samum Target attack=16 stun=1",
        f"cast Knight aard Target {MISS}",
    ],
)
def test_bad_footing(duel, footing, line):
    duel.play("set Knight vigor=5")
    assert duel.play(f"{line} {footing} check=15")["Knight"].effects == []
    assert duel.play(f"{line} {footing} check=14")["Knight"].effect_ids == {"prone"}


@pytest.mark.parametrize(
    ("words", "hp", "sta"),
    [
        ("strong damage=9", 18, 0),
        ("charge damage=9", 18, 0),
        ("pommel damage=9", 0, 4),
        ("punch damage.die=3", 0, 3),
        ("kick damage.die=3", 0, 7),
        ("kick strong damage.die=3", 0, 14),
        ("push-kick damage.die=3", 0, 3),
    ],
)
def test_what_a_strike_deals(duel, words, hp, sta):
    target = duel.play(f"attack Knight Target {words} {HIT} location=2")["Target"]
    assert (200 - target.hp, 25 - target.sta) == (hp, sta)


def test_a_push_kick_goes_by_body(duel):
    assert "pushed back 3 m" in duel.play(f"set Knight body=9\nattack Knight Target push-kick {HIT}").said


def test_fast_strikes(duel):
    blows = "attack=16,16 defense=15,15 location=2,2 damage=5,7"
    duel.play(f"create Other\nattack Knight Target,Other fast {blows}")
    assert (duel["Target"].hp, duel["Other"].hp) == (195, 18)
    assert lost(duel.play("set Knight weapons=long-bow,crossbow"), "Target", f"attack Knight Target fast {blows}") == 5
    for strike in ("fast", "strong"):
        assert "crossbow" in duel.refusal(f"attack Knight Target crossbow {strike}")
    assert "the rules allow 1" in duel.play(f"attack Knight Target,Other {blows}").said


@pytest.mark.parametrize(("physique", "effects"), [(16, {"prone"}), (15, set())])
def test_a_blocked_charge_is_a_contest_of_physique(duel, physique, effects):
    duel.play(f"attack Knight Target charge block attack=10 defense=15,15 check={physique}")
    assert duel["Target"].effect_ids == effects


@pytest.mark.parametrize(("deceit", "total"), [(16, 22), (15, 19)])
def test_a_feint(duel, deceit, total):
    assert f"{total} v 30" in duel.play(f"attack Knight Target feint check={deceit} defense=15,30 attack.die=5").said


def test_two_weapons_are_blocked_only_with_two_items(duel):
    assert "two one-handed" in duel.refusal("attack Knight Target dual")
    line = "attack Knight Target dual block attack.die=5,5 defense=30,30"
    duel.play(f"set Knight weapons=arming-sword,dagger\n{line}")
    assert "block): 16 v 30" in duel.said
    assert "dodge): 10 v 30" in duel.said
    target = duel.play(f"set Target weapons=dagger,steel-buckler\n{line}")["Target"]
    assert (target.reliability("dagger"), target.reliability("steel-buckler")) == (8, 5)


@pytest.mark.parametrize(("shield", "damage"), [("steel-buckler", 3), ("steel-kite-shield", 7), ("pavise", 11)])
def test_a_shield_bash(duel, shield, damage):
    duel.play(f"set Knight shield={shield}")
    assert lost(duel, "Target", f"attack Knight Target bash {HIT} location=2 damage.die=3") == damage


@pytest.mark.parametrize(
    ("strike", "said"),
    [("trip", "prone"), ("disarm", "lands 5 m away"), ("wrest", "lands 2 m away"), ("grapple", "grappled")],
)
def test_trips_disarms_and_holds_do_no_harm(duel, strike, said):
    assert lost(duel, "Target", f"attack Knight Target {strike} attack=40 defense=5 extra.die=5") == 0
    assert said in duel.said
    assert (duel["Target"].wounds, duel["Target"].sta) == ([], 25)


def test_a_snatched_weapon_changes_hands(duel):
    duel.play(f"attack Knight Target snatch {HIT}")
    assert (duel["Target"].weapons, duel["Knight"].reliability("dagger")) == ([], 10)
    assert "lands" not in duel.play(f"attack Knight Target disarm {HIT}").said


def test_holds_last_until_the_escape(duel):
    assert "grappled" in duel.refusal("attack Knight Target pin")
    for strike in ("grapple", "pin", "choke"):
        duel.play(f"attack Knight Target {strike} {HIT}")
    assert attack_bonus(duel) == 18
    duel.play("shake Target grappled check=15 defense=15")
    assert duel["Target"].effect_ids == {"grappled", "pinned", "suffocation"}
    assert duel.play("shake Target grappled check=16 defense=15")["Target"].effects == []


def test_a_throw(duel):
    duel.play(f"attack Knight Target grapple {HIT}\nstart")
    target = duel.play("attack Knight Target throw attack=40 defense=5 location=2 damage=4 stun=4")["Target"]
    assert (target.sta, target.effect_ids, target.wounds) == (21, {"prone", "stun"}, [])


def test_what_each_defense_can_stop(duel):
    duel.play("set Target weapons=long-bow,throwing-axe,dagger")
    assert "Only a shield" in duel.refusal("attack Target Knight block")
    assert "Only a shield" in duel.refusal("attack Target Knight throwing-axe block")
    assert "never arrows" in duel.refusal("attack Target Knight parry")
    duel.play(f"set Knight shield=leather-shield\nattack Target Knight block {MISS}")
    assert duel["Knight"].reliability("leather-shield") == 3
    assert lost(duel, "Knight", f"attack Target Knight dagger arm-block {MISS} damage=9") == 4
    assert "may move 2 m" in duel.play(f"attack Target Knight reposition {MISS}").said


def test_a_broken_weapon_neither_attacks_nor_blocks_until_repaired(duel):
    duel.play(f"set Knight reliability.arming-sword=1 sp=5\nattack Target Knight block {MISS}\nhit Knight 9 torso")
    assert "broken" in duel.refusal("attack Knight Target")
    assert "broken" in duel.refusal("attack Target Knight block")
    knight = duel.play("repair Knight")["Knight"]
    assert (knight.reliability("arming-sword"), knight.sp["torso"]) == (15, 5)


def test_defenses_cost_stamina_after_the_rounds_first(duel):
    line = f"attack Target Knight {MISS}"
    duel.play("start")
    assert [lost(duel, "Knight", each, "sta") for each in (line, line, f"next\nnext\n{line}")] == [0, 1, 0]
    duel.play("set Knight sta=0")
    assert lost(duel, "Knight", "attack Target Knight attack=11 defense=30 location=2 damage=5") == 5


def test_actively_dodging(duel):
    duel.play("set Knight weapons=arming-sword,long-bow\nstart\ndo Target dodge")
    assert (attack_bonus(duel), attack_bonus(duel, "long-bow")) == (12, 8)
    assert lost(duel, "Target", "attack Knight Target fast attack=1,1 defense=9,9", "sta") == 0
    assert duel.play("next")["Target"].effects == []


def test_aiming_adds_up_to_three_for_turns_in_a_row(duel):
    duel.play("set Knight weapons=long-bow")
    assert [attack_bonus(duel.play("do Knight aim")) for _ in range(4)] == [9, 10, 11, 11]
    assert attack_bonus(duel.play(f"attack Knight Target {MISS}")) == 8
    assert attack_bonus(duel.play("do Knight aim\ndo Knight recover")) == 8


def test_running_recovering_and_standing(duel):
    assert "15 m" in duel.play("do Knight run").said
    assert duel.play("damage Knight 9 sta\ndo Knight recover")["Knight"].sta == 21
    assert duel.play("effect Knight prone\ndo Knight stand")["Knight"].effects == []


def test_one_extra_action_of_any_kind(duel):
    assert bonus(duel.play("start"), "check Knight athletics extra", "check") == 9
    assert lost(duel, "Knight", "check Knight athletics extra", "sta") == 3
    assert "no extra action" not in duel.said
    assert "no extra action" in duel.play(f"attack Knight Target extra {MISS}").said
    assert "no extra action" in duel.play(f"do Target run\nattack Target Knight extra {MISS}").said
    assert "whole turn" in duel.refusal("attack Knight Target charge extra")
    assert "costs 3" in duel.play("set Knight sta=2").refusal("attack Knight Target extra")


def test_a_fast_draw_lasts_one_round(duel):
    duel.play("set Target init=22\ndo Knight fast-draw\nstart")
    assert (duel.fight.turn, attack_bonus(duel)) == ("Knight", 11)
    assert "cannot aim" in duel.refusal("attack Knight Target aim head")
    assert (duel.play("next\nnext").fight.turn, attack_bonus(duel)) == ("Target", 14)


def test_an_ambush_gives_five_through_the_first_round(duel):
    assert attack_bonus(duel.play("ambush Knight Target check=15 defense=15")) == 14
    assert attack_bonus(duel.play("ambush Knight Target check=16 defense=15\nstart\nnext")) == 19
    assert attack_bonus(duel.play("next")) == 14


def test_a_crossbow_needs_reloading(duel):
    shot = f"attack Knight Target {MISS}"
    assert "was unloaded" in duel.play(f"set Knight weapons=crossbow\n{shot}\n{shot}").said
    assert "was unloaded" not in duel.play(f"do Knight ready\n{shot}").said


def test_initiative_is_ref_and_a_plain_die_with_ties_rolled_off(table):
    table.play("create Knight ref=8\ncreate Bard\nadd 2 ghoul\nstart init.die=3,10,5 tie=2,9")
    order = [(who["name"], who["init"]) for who in table.fight.combatants]
    assert order == [("Bard", 15), ("Ghoul 1", 11), ("Ghoul 2", 11), ("Knight", 11)]


def test_a_vehicle_takes_no_part_in_an_ambush(duel):
    assert "Stealth 30" in duel.play("add cart side=party hp=9\nambush party Target check=30").said
    assert "vehicle" in duel.refusal("ambush cart1 Target")
