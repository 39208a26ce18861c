import pytest


@pytest.fixture
def band(argosa):
    return argosa.play("create Ann dex=14\ncreate Bo\nadd bandit\nadd ogre rank=heavy")


@pytest.mark.parametrize(
    ("die", "order"),
    [(6, "Ann,Bo,Bandit 1,Ogre 1"), (12, "Ogre 1,Ann,Bo,Bandit 1"), (13, "Bandit 1,Ogre 1,Ann,Bo")],
)
def test_the_init_check_orders_the_round(band, die, order):
    assert band.play(f"start init={die}").fight.order == order.split(",")


def test_the_duty_passes_round_the_party_and_skips_the_fallen(band):
    assert band.play("start init=1\nnext\nnext\nnext\nnext init=5").fight.order[:2] == ["Bo", "Ann"]
    assert "Bo's Init" in band.play("damage Ann 99\nnext\nnext\nnext").play("next").said


@pytest.mark.parametrize(("weapon", "target"), [("dagger", 14), ("polearm", 10), ("club", 12)])
def test_a_weapon_changes_the_init_target(band, weapon, target):
    assert f"9 v {target}" in band.play(f"set Ann weapons={weapon}\nstart init=9").said


def test_each_pc_may_roll_for_themselves(band):
    order = band.play("rule initiative=each free-hand=on\nstart init=14,11").fight.order
    assert order == ["Ogre 1", "Bo", "Bandit 1", "Ann"]


def test_ambushers_get_a_free_round_and_advantage_on_their_first_attack(band):
    assert band.play("surprise foes\nstart").fight.turn == "Bandit 1"
    assert "with advantage" in band.play("attack bandit1 Ann attack.die=2,3").said
    assert "advantage" not in band.play("attack bandit1 Ann attack.die=2").said
    band.play("next\nnext init=1")
    assert (band.fight.turn, band["Ann"].effects, band["Ogre 1"].effects) == ("Ann", [], [])


def test_surprise_in_the_middle_of_a_fight_gives_no_free_round(band):
    band.play("start init=20\nnext\neffect bandit1 surprised\nnext\nnext\nnext init=20")
    assert band.fight.turn == "Bandit 1"
    assert band.play("next")["Bandit 1"].effects == []


def test_a_stun_takes_the_next_action_once(band):
    assert "may move, but not act" in band.play("effect Bo stunned\neffect Bo stunned\nstart init=1\nnext").said
    assert band.play("next")["Bo"].effects == []


def test_the_dazed_act_last(band):
    assert band.play("effect Ann dazed\nstart init=1\nnext\nnext\nnext").fight.turn == "Ann"
    assert band.play("next")["Ann"].effects == []


def test_a_boss_attacks_after_each_party_turn_unless_its_own_is_next(argosa):
    argosa.play("create Ann\ncreate Bo\nadd ogre rank=boss\nstart init=1")
    assert "may make one attack" in argosa.play("next").said
    assert "may make one attack" not in argosa.play("next").said


def test_a_surprised_boss_has_no_extra_attack(argosa):
    argosa.play("create Ann\ncreate Bo\nadd ogre rank=boss\nsurprise party\nstart")
    assert "attack" not in argosa.play("next").said


def test_a_line_can_aim_a_bosss_attack_and_an_ogres_free_ones(argosa):
    argosa.play("create Ann hp=20\ncreate Bo hp=20\nadd ogre rank=boss\nstart init=1")
    assert argosa.play("next boss=Bo attack.die=15 damage=4")["Bo"].hp == 16
    argosa.play("damage ogre1 21 rampage=Ann,Bo attack.die=15,15 damage=3,5")
    assert (argosa["Ann"].hp, argosa["Bo"].hp) == (17, 11)


def test_guards_on_opposite_sides_check_morale_apart(argosa):
    argosa.play("add guard\nadd guard side=party\nmorale guard1,guard2 check=20,1")
    assert (argosa["Guard 1"].state, argosa["Guard 2"].state) == ("fled", "up")
    assert "Guard 1 has fled" in argosa.play("attack guard2 guard1 attack.die=2").said


def test_morale_is_prompted_once_and_checked_once_for_a_kind(argosa):
    argosa.play("create Ann\nadd 4 bandit\nstart init=1\ndamage bandit1,bandit2 9\nnext\nnext")
    assert "Morale is due" in argosa.play("next init=1").said
    assert "Morale" not in argosa.play("next\nnext\nnext init=1").said
    assert argosa.play("morale foes check=10")["Bandit 4"].state == "up"
    assert argosa.play("morale foes check=11")["Bandit 4"].state == "fled"


def test_pcs_and_the_mindless_never_check_and_berserkers_have_advantage(argosa):
    argosa.play("create Ann\nadd skeleton\nadd berserker\nmorale all check=20,12")
    assert {each["state"] for each in argosa.fight.combatants} == {"up"}


def test_a_hireling_can_be_rallied(band):
    band.play("add guard side=party\nmorale guard1 check=11\nrally Ann guard1 check=10,11")
    assert band["Guard 1"].state == "fled"
    assert band.play("rally Ann guard1 check=5")["Guard 1"].state == "up"


def test_a_retreat_needs_more_than_half(band):
    assert band.play("retreat luck=1,20")["Ann"].state == "up"
    assert band.play("retreat luck=1,1")["Bo"].state == "fled"


@pytest.mark.parametrize(
    ("before", "die", "state"),
    [("", 11, "up"), ("", 12, "dead"), ("heal Hero 5", 13, "up"), ("heal Hero 5\nheal Hero 5", 14, "dead")],
)
def test_the_death_save(duel, before, die, state):
    assert "Death save" in duel.play(f"damage Hero 99\n{before}").play("end").said
    hero = duel.play(f"save Hero death death={die} trauma=1")["Hero"]
    assert (hero.state, hero.hp, hero.luck) == (state, int(state == "up"), 12)


def test_an_attribute_at_0_incapacitates_until_it_returns(duel):
    assert duel.play("set Hero cha=4\ntrauma Hero blunt 4 attribute=cha extra=6")["Hero"].state == "down"
    hero = duel.play("rest Hero long")["Hero"]
    assert (hero.state, hero.effects, hero.stats["cha"]) == ("up", [], 4)


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("short check=11,11", 6),
        ("short check=10,11", 16),
        ("short check=10,10", 21),
        ("short check=10,10 buy=ability,hp", 16),
        ("short kit check=10,11,10", 21),
        ("sleep", 7),
        ("sleep safe", 8),
        ("days=3", 9),
        ("long", 26),
    ],
)
def test_a_rest_gives_hit_points(argosa, words, hp):
    assert argosa.play(f"create Hero hp=26\ndamage Hero 20\nrest Hero {words}")["Hero"].hp == hp


def test_a_short_rest_skips_one_with_nothing_to_regain_and_wastes_no_success(argosa):
    argosa.play("create Hero class=fighter level=3")
    assert "Will check" not in argosa.play("rest Hero short").said
    assert argosa.play("rest Hero short abilities").said.count("Will check (short rest):") == 2
    assert argosa.play("set Hero rerolls=2 uses=1\ndamage Hero 1\nrest Hero short check=9,9")["Hero"].rerolls == 3
    assert argosa["Hero"].uses == 2
    assert "regains 0" not in argosa.said


def test_only_a_great_success_buys_an_attribute_point(duel):
    duel.play("trauma Hero blade 5 attribute=str extra=2")
    assert "buy takes" in duel.refusal("rest Hero short check=6,20 buy=str")
    assert duel.play("rest Hero short check=5,20 buy=str")["Hero"].stats["str"] == 15


def test_a_long_rest_gives_one_luck_and_a_new_adventure_all(duel):
    hero = duel.play("set Hero luck=8 rerolls=0\nrest Hero long")["Hero"]
    assert (hero.luck, hero.rerolls) == (9, 3)
    assert duel.play("adventure Hero\nrest Hero long")["Hero"].luck == 12


def test_fatigue_costs_con_each_time_and_sleep_does_not_return_it(duel):
    hero = duel.play("effect Hero fatigued\neffect Hero fatigued\nrest Hero sleep")["Hero"]
    assert (hero.stats["con"], hero.effects) == (12, [])
    assert duel.play("rest Hero long")["Hero"].stats["con"] == 14


def test_a_broken_arm_needs_both_its_days_of_rest_and_care(duel):
    duel.play("trauma Hero blunt 10 luck=1\nrest Hero long\nrest Hero days=9 active")
    assert duel["Hero"].wound("broken-arm-or-hand").days == 49
    assert duel.play("rest Hero days=49")["Hero"].wound_ids == ["broken-arm-or-hand"]
    assert duel.play("treat Hero")["Hero"].wounds == []


def test_setting_hit_points_changes_the_state(duel):
    duel.play("set all hp=0")
    assert (duel["Hero"].state, duel["Giant"].state) == ("down", "dead")
    duel.play("set all hp=3")
    assert (duel["Hero"].state, duel["Giant"].state) == ("up", "up")
