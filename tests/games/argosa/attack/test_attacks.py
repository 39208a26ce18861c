import pytest


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        ("attack.die=6 damage.die=4", 0),
        ("attack.die=7 damage.die=4", 6),
        ("attack=12 damage=4", 4),
        ("attack.die=7 damage.die=4 two-handed", 7),
        ("attack.die=20", 12),
        ("attack=25", 12),
        ("attack=25 attack.natural=18 damage=3", 3),
        ("attack.die=20 mod=-30", 12),
        ("attack.die=2,7 adv damage=3", 3),
        ("attack.die=7,2 disadv damage=3", 0),
        ("attack.die=7,2 adv disadv damage=3", 3),
        ("attack.die=7 damage=0", 1),
        ("attack.die=6 outnumber damage=3", 3),
        ("attack.die=5 three-to-one damage=3", 3),
        ("attack.die=8 half-cover damage=3", 0),
        ("attack.die=10 three-quarter-cover damage=3", 0),
        ("attack.die=8 knockout damage=3", 0),
        ("attack.die=18,2 second-weapon damage=3", 0),
        ("attack.die=19 mod=-20 damage=3", 0),
    ],
)
def test_an_attack_meets_ac(duel, words, lost):
    giant = duel.play(f"attack Hero Giant {words}")["Giant"]
    assert (38 - giant.hp, giant.wounds) == (lost, [])


@pytest.mark.parametrize(
    ("effect", "rolls", "words"),
    [
        ("Hero prone", "10", "13 v AC 12"),
        ("Giant prone", "10", "17 v AC 12"),
        ("Hero grabbed", "10", "13 v AC 12"),
        ("Giant grabbed", "10", "17 v AC 12"),
        ("Giant charging", "10", "17 v AC 12"),
        ("Giant dodging", "10,3", "8 v AC 12"),
        ("Giant blind", "3,10", "15 v AC 12"),
        ("Giant half-cover", "10", "15 v AC 14"),
        ("Hero blind", "20 chance=66", "miss by the miss chance"),
        ("Hero blind", "10 chance=67", "12, hit"),
        ("Hero near-blind", "10 chance=33", "miss by the miss chance"),
    ],
)
def test_conditions_count_by_themselves(duel, effect, rolls, words):
    assert words in duel.play(f"effect {effect}\nattack Hero Giant attack.die={rolls}").said


def test_a_shot_uses_perc_and_ignores_prone(duel):
    duel.play("set Hero perc=13 weapons=long-bow\neffect Giant prone\nattack Hero Giant attack.die=8 damage.die=4")
    assert "12 v AC 12" in duel.said
    assert duel["Giant"].hp == 33


def test_a_monster_adds_no_attribute_and_crits_for_its_maximum(duel):
    assert duel.play("add guard\nattack guard1 Hero attack.die=13 damage.die=2")["Hero"].hp == 20
    assert duel.play("attack guard1 Hero attack.die=20")["Hero"].hp == 11


@pytest.mark.parametrize(
    ("weapon", "words", "row"),
    [
        ("dagger", "trauma.die=9", "blade 9"),
        ("dagger", "thrown trauma.die=9", "missile 9"),
        ("long-sword", "trauma.die=7", "blade 9"),
        ("great-axe", "trauma.die=5", "blade 9"),
        ("polearm", "trauma.die=3", "blade 9"),
        ("heavy-mace", "trauma.die=4", "blunt 6"),
        ("light-hammer", "thrown trauma.die=6", "blunt 6"),
        ("javelin", "trauma.die=7", "missile 9"),
        ("javelin", "melee trauma.die=7", "blade 9"),
        ("lance", "", "blade 3"),
    ],
)
def test_each_weapon_has_its_own_trauma_die(duel, weapon, words, row):
    assert f"({row})" in duel.play(f"set Hero weapons={weapon}\nattack Hero Giant attack.die=19 {words}").said


def test_the_attacker_may_take_the_alternative(duel):
    assert "loses the club" in duel.play("attack Hero Giant attack.die=19 damage=1 instead").said
    giant = duel.play("set Hero weapons=flail\nattack Hero Giant attack.die=19 damage=1 instead")["Giant"]
    assert (giant.effect_ids, giant.wounds) == ({"prone"}, [])


def test_a_killing_blow_rolls_no_trauma(duel):
    assert "not needed: trauma=9" in duel.play("attack Hero Giant attack.die=19 damage=38 trauma=9").said


def test_a_roll_in_both_ranges_gets_both(duel):
    hero = duel.play("attack Giant Hero attack.die=20 trauma.die=3 luck=1")["Hero"]
    assert (hero.hp, hero.wound_ids) == (5, ["crushed-larynx"])
    giant = duel.play("set Hero class=fighter\nattack Hero Giant attack.die=19 trauma=9")["Giant"]
    assert (giant.hp, giant.wound_ids) == (26, ["bleeding-out"])


@pytest.mark.parametrize(
    ("sheet", "die", "critical"),
    [
        ("class=fighter level=6", 18, False),
        ("class=fighter level=7", 18, True),
        ("class=fighter weapons=none", 19, False),
        ("class=barbarian level=4", 19, False),
        ("class=barbarian level=5", 19, True),
        ("class=ranger level=7", 19, False),
        ("class=ranger level=7 weapons=sling", 19, True),
    ],
)
def test_a_class_widens_the_crit_range(duel, sheet, die, critical):
    assert ("critical hit" in duel.play(f"set Hero {sheet}\nattack Hero Giant attack.die={die}").said) is critical


def test_one_action_makes_every_listed_attack(duel):
    assert duel.play("add bear\nattack bear1 Hero attack.die=15,15,15 damage.die=1,2,3,4")["Hero"].hp == 23 - 2 - 3 - 7
    assert (
        duel.play("set Hero class=ranger level=5\nattack Hero Giant full attack.die=2").said.count("Hero attacks") == 2
    )
    assert duel.play("attack Hero Giant attack.die=2").said.count("Hero attacks") == 1


def test_a_fumble_gives_one_free_attack_unless_the_target_is_dazed(duel):
    assert duel.play("attack Hero Giant mod=30 attack.die=1,10 damage=5")["Hero"].hp == 18
    assert "not needed: attack.die=10" in duel.play("attack Hero Giant attack.die=1,1,10").said
    assert duel.play("effect Giant dazed\nattack Hero Giant attack.die=1,10")["Hero"].hp == 18


def test_a_fumbled_shot_is_answered_only_by_a_ready_bow(duel):
    assert duel.play("set Hero weapons=sling\nattack Hero Giant attack.die=1,15 damage=5")["Hero"].hp == 23
    assert duel.play("add archer\nattack Hero archer1 attack.die=1,15 damage=5")["Hero"].hp == 18


@pytest.mark.parametrize(("rolls", "hp"), [("1,15", 15), ("5,15 chance=33", 15), ("5,15 chance=34", 20)])
def test_a_shot_into_a_melee_may_find_an_ally(duel, rolls, hp):
    duel.play(f"create Friend hp=20\nset Hero weapons=sling\nattack Hero Giant into-melee damage=5 attack.die={rolls}")
    assert duel["Friend"].hp == hp


def test_a_charge_doubles_a_lance_and_exposes_the_charger_until_its_next_turn(duel):
    duel.play("set Hero weapons=lance\nstart init=1\nattack Hero Giant charge attack.die=5 damage=6\nnext")
    assert (duel["Giant"].hp, duel["Hero"].effect_ids) == (26, {"charging"})
    assert duel.play("next init=1")["Hero"].effects == []


def test_a_rogue_sneak_attacks_once_a_turn(duel):
    duel.play("set Hero class=rogue\neffect Giant surprised\nattack Hero Giant attack.die=3 damage=3 extra.die=8")
    assert duel["Giant"].hp == 27
    assert duel.play("attack Hero Giant attack.die=3")["Giant"].hp == 27


def test_the_knocked_out_live_and_wake_with_1_hp(duel):
    assert duel.play("attack Hero Giant knockout attack.die=15 damage=50 extra=4")["Giant"].state == "down"
    giant = duel.play("rest Giant short check=20,20")["Giant"]
    assert (giant.state, giant.hp, giant.effects) == ("up", 1, [])


def test_one_melee_action_kills_the_helpless(duel):
    assert duel.play("effect Giant helpless\nattack Hero Giant slay=no attack.die=2")["Giant"].state == "up"
    assert duel.play("attack Hero Giant")["Giant"].state == "dead"


def test_a_shield_is_sacrificed_only_on_the_gms_word(argosa):
    argosa.play("create Hero shield=yes hp=20\nadd bandit\nattack bandit1 Hero attack.die=15 damage=3")
    hero = argosa.play("attack bandit1 Hero attack.die=20 sacrifice")["Hero"]
    assert (hero.hp, hero.ac) == (17, 10)


def test_a_crossbows_reloading_is_lost_to_damage(duel):
    duel.play("set Hero weapons=light-crossbow\nstart init=1\nattack Hero Giant attack.die=2\ndo Hero reload")
    assert "must reload again" in duel.play("hit Hero 1").said
    assert "had not been reloaded" in duel.play("attack Hero Giant attack.die=2").said


def test_burning_ticks_and_needs_a_will_check_to_act(duel):
    assert duel.play("effect Hero burning\nstart init=1 damage.die=6")["Hero"].hp == 17
    assert duel.play("attack Hero Giant check=11 attack.die=20")["Giant"].hp == 38
    assert duel.play("shake Hero burning")["Hero"].effects == []


@pytest.mark.parametrize(
    ("monster", "words", "hp", "effects", "wounds"),
    [
        ("goblin", "attack.die=19,15 damage=2,3", 18, set(), []),
        ("wolf", "attack.die=19 damage=2", 21, {"prone"}, []),
        ("bear", "attack.die=19 damage=2 luck=13", 21, set(), []),
        ("bear", "attack.die=19 damage=2 luck=14", 21, set(), ["broken-ribs"]),
        ("berserker", "attack.die=11 damage=2", 21, set(), []),
        ("wolf", "outnumber attack.die=11 damage=2", 21, set(), []),
        ("minotaur", "charge attack.die=7 damage=2 trauma.die=5", 21, set(), ["bleeding-out"]),
    ],
)
def test_monsters_have_their_own_tricks(duel, monster, words, hp, effects, wounds):
    hero = duel.play(f"add {monster}\nattack {monster}1 Hero {words}")["Hero"]
    assert (hero.hp, hero.effect_ids, hero.wound_ids) == (hp, effects, wounds)


def test_skeletons_ignore_points_and_stuns_and_raise_more(duel):
    duel.play("add skeleton\nset Hero weapons=spear\nattack Hero skeleton1 attack.die=15\neffect skeleton1 stunned")
    assert (duel["Skeleton 1"].hp, duel["Skeleton 1"].effects) == (4, [])
    assert duel.play("attack skeleton1 Hero attack.die=19")["Skeleton 2"].side == "foe"


def test_goblins_are_near_blind_in_sunlight_and_a_wounded_ogre_lashes_out_once(duel):
    assert duel.play("add goblin\nrule sunlight=on\nattack goblin1 Hero attack.die=18 chance=33")["Hero"].hp == 23
    assert "free attack" not in duel.play("add ogre\ndamage ogre1 10").said
    assert "free attack" in duel.play("damage ogre1 1").said
    assert "free attack" not in duel.play("damage ogre1 1").said


def test_a_giant_frightens_only_the_weak(duel):
    duel.play("create Squire level=2\nterrify party check=11 extra=7")
    assert (duel["Hero"].effects, duel["Squire"].effects) == ([], [{"id": "fleeing", "rounds": 7}])


def test_exploits(duel):
    assert duel.play("exploit Hero Giant grab check=1,10")["Giant"].effect_ids == {"grabbed"}
    assert duel.play("shake Giant grabbed check=1,10")["Giant"].effects == []
    assert "not yet Wounded" in duel.play("set Giant rank=heavy\nexploit Hero Giant major luck=1").said
    assert "bars it" in duel.play("exploit Hero Giant major").said


def test_a_save_cancels_only_a_falls_trauma(duel):
    assert (duel.play("fall Hero damage=9 luck=14")["Hero"].hp, duel["Hero"].wounds) == (14, [])
    assert duel.play("fall Hero damage=9 luck=14 trauma=6")["Hero"].wound_ids == ["broken-ribs"]


def test_the_players_are_told_none_of_a_foes_numbers(duel):
    lines = ("attack Hero Giant attack.die=19 damage=5 trauma=5", "save Giant luck", "heal Giant 2", "morale Giant")
    told = [entry.told for line in lines for entry in duel.session.run_line(line).log if entry.kind != "critical"]
    assert "Hero attacks Giant (long sword): hit" in told
    assert not any(character.isdigit() for character in "".join(told))
