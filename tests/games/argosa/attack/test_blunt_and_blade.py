import pytest

PASS, FAIL = {"con": 13, "dex": 14}, {"con": 14, "dex": 15}
MAIMINGS = [
    ("blunt 7", "mangled-ear", "con", 42, True),
    ("blunt 8", "smashed-eye", "con", 56, True),
    ("blunt 9", "crushed-larynx", "con", 28, False),
    ("blunt 10", "broken-arm-or-hand", "con", 56, True),
    ("blunt 11", "fractured-leg-or-foot", "con", 56, True),
    ("blade 6", "sliced-nose", "dex", 42, False),
    ("blade 7", "shorn-ear", "dex", 42, False),
    ("blade 8", "stabbed-eye", "dex", 42, False),
    ("blade 10", "severed-arm-or-hand", "con", 56, True),
    ("blade 11", "severed-leg-or-foot", "con", 56, True),
]


@pytest.mark.parametrize(("row", "id", "save", "days", "care"), MAIMINGS)
def test_a_maiming_heals_on_a_passed_save_and_is_for_good_on_a_failed_one(duel, row, id, save, days, care):
    wound = duel.play(f"trauma Hero {row} luck={PASS[save]}")["Hero"].wound(id)
    assert (wound.permanent, wound.days, wound.needs_care, duel["Hero"].luck) == (False, days, care, 11)
    wound = duel.play(f"undo\ntrauma Hero {row} luck={FAIL[save]}")["Hero"].wound(id)
    assert (wound.permanent, wound.days, duel["Hero"].luck) == (True, None, 12)


@pytest.mark.parametrize(
    ("row", "parts"), [("blunt 10", "hand hand hand forearm forearm arm"), ("blade 11", "foot foot foot shin shin leg")]
)
def test_a_d6_says_how_much_of_the_limb(duel, row, parts):
    for face in range(1, 7):
        duel.play(f"trauma Hero {row} luck=1 extra={face} limb=left")
    assert [(each["part"], each["limb"]) for each in duel["Hero"].wounds] == [(part, "left") for part in parts.split()]


def test_the_winded_try_to_stand_as_each_later_turn_ends(duel):
    duel.play("start init=1\ntrauma Hero blunt 1\nnext check=1")
    assert (duel["Hero"].effect_ids, duel["Hero"].wounds) == ({"prone"}, [])
    assert duel.play("next init=1\nnext check=17")["Hero"].effect_ids == {"prone"}
    assert duel.play("next init=1\nnext check=16")["Hero"].effect_ids == set()
    assert duel["Hero"].luck == 12


def test_the_winded_have_no_other_way_up_but_may_use_luck(duel):
    assert duel.play("trauma Hero blunt 1\ndo Hero stand check=17")["Hero"].effect_ids == {"prone"}
    hero = duel.play("shake Hero prone luck=13")["Hero"]
    assert (hero.effect_ids, hero.luck) == (set(), 11)


@pytest.mark.parametrize(
    ("helmet", "die", "effects"), [("yes", 13, set()), ("yes", 14, {"stunned"}), ("no", 1, {"stunned"})]
)
def test_a_head_knock_stuns_unless_a_helmet_saves(duel, helmet, die, effects):
    assert duel.play(f"set Hero helmet={helmet}\ntrauma Hero blunt 2 luck={die}")["Hero"].effect_ids == effects


def test_a_monsters_helmet_gives_no_save(duel):
    assert duel.play("set Giant helmet=yes\ntrauma Giant blunt 2 luck=1")["Giant"].effect_ids == {"stunned"}


def test_the_hurled_fall_prone_and_drop_their_weapon(duel):
    assert duel.play("trauma Hero blunt 3")["Hero"].effect_ids == {"prone"}
    assert "(unarmed)" in duel.play("attack Hero Giant attack.die=2").said
    assert "(long sword)" in duel.play("do Hero pick-up\nattack Hero Giant attack.die=2").said


def test_a_concussion_takes_1d6_or_1d2_in_a_helmet(duel):
    hero = duel.play("trauma Hero blunt 4 attribute=int extra.die=6")["Hero"]
    assert (hero.stats["int"], hero.stats["init"], hero.effect_ids) == (4, 9, {"stunned"})
    assert "d2 has no face 3" in duel.play("set Hero helmet=yes").refusal("trauma Hero blunt 4 extra.die=3")


@pytest.mark.parametrize("row", ["blunt 5", "blade 4", "missile 2"])
def test_damaged_gear_is_unusable_until_repaired(duel, row):
    assert duel.play(f"trauma Hero {row}")["Hero"].wound("damaged-gear").item == "long sword"
    assert "(unarmed)" in duel.play("attack Hero Giant attack.die=2").said
    assert duel.play("repair Hero")["Hero"].wounds == []


def test_broken_ribs_are_set_off_by_later_blows_only(duel):
    duel.play("attack Giant Hero attack.die=19 damage=1 trauma=6 extra=10 check=20")
    assert (duel["Hero"].effect_ids, duel["Hero"].wound("broken-ribs").days) == (set(), 10)
    assert duel.play("hit Hero 1 check=14")["Hero"].effect_ids == set()
    assert "its check is due" in duel.play("damage Hero 1").said
    assert duel.play("hit Hero 1 check=15")["Hero"].effect_ids == {"stunned"}


def test_bleeding_spares_broken_ribs_but_impalement_does_not(duel):
    duel.play("trauma Hero blunt 6\ntrauma Hero blade 9\nstart init=1 damage=2 check=20")
    assert (duel["Hero"].hp, duel["Hero"].effect_ids) == (21, set())
    duel.play("trauma Hero blade 3\nnext\nnext init=1 damage=2,3 check=20")
    assert (duel["Hero"].hp, duel["Hero"].effect_ids) == (16, {"stunned"})
    assert duel.play("next")["Hero"].effect_ids == set()


def test_a_crushed_skull_kills_now_or_when_the_coma_runs_out(duel):
    assert duel.play("trauma Hero blunt 12 luck=14")["Hero"].state == "dead"
    hero = duel.play("undo\ntrauma Hero blunt 12 luck=13 extra=5\nrest Hero days=4")["Hero"]
    assert (hero.state, hero.effect_ids, hero.wound("skull-crush").days) == ("down", {"helpless"}, 1)
    assert duel.play("treat Hero luck=13\nrest Hero days=1")["Hero"].state == "dead"


def test_intensive_care_and_a_second_save_end_the_coma(duel):
    hero = duel.play("trauma Hero blunt 12 luck=13\ntreat Hero luck=12")["Hero"]
    assert (hero.state, hero.effects, hero.wounds, hero.luck) == ("up", [], [], 10)


def test_the_pinned_get_one_str_check_a_turn(duel):
    assert duel.play("trauma Hero blade 1 present=no")["Hero"].wounds == []
    assert duel.play("trauma Hero blade 1\nstart init=1 check=17")["Hero"].wound_ids == ["pinned"]
    assert duel.play("next\nnext init=1 check=16")["Hero"].wounds == []


@pytest.mark.parametrize(("die", "words"), [(15, "Hero catches"), (16, "Hero does not get")])
def test_the_attacker_may_catch_a_lost_weapon(duel, die, words):
    assert words in duel.play(f"trauma Giant blade 2 by=Hero check={die}").said
    assert duel["Giant"].weapons[0]["trouble"] == "dropped"


def test_an_impaling_weapon_repeats_its_damage_until_a_contest_is_won(duel):
    duel.play("attack Hero Giant attack.die=19 damage.die=1 trauma.die=1\nstart init=20 damage.die=8")
    assert duel["Giant"].hp == 38 - 3 - 10
    assert duel.play("shake Giant impaled check=10,6")["Giant"].wound_ids == ["impaled"]
    assert duel.play("shake Giant impaled check=10,7")["Giant"].wounds == []


def test_pulling_out_a_weapon_that_nobody_holds_is_a_will_check(duel):
    assert duel.play("trauma Hero blade 3\nshake Hero impaled check=11")["Hero"].wound_ids == ["impaled"]
    assert duel.play("shake Hero impaled check=10")["Hero"].wounds == []


def test_ac_and_init_follow_a_slashed_ligament_but_hit_points_do_not(duel):
    duel.play("trauma Hero blade 5 attribute=dex extra=4\ntrauma Hero blade 5 attribute=con extra=6")
    assert (duel["Hero"].ac, duel["Hero"].init, duel["Hero"].max_hp) == (12, 10, 23)
    assert (duel.play("rest Hero long")["Hero"].ac, duel["Hero"].wounds) == (14, [])


def test_the_cha_of_a_sliced_nose_returns_only_when_it_heals(duel):
    assert duel.play("trauma Hero blade 6 luck=1 extra=3\nrest Hero long")["Hero"].stats["cha"] == 7
    assert duel.play("rest Hero days=35")["Hero"].stats["cha"] == 10


@pytest.mark.parametrize(
    ("row", "check"),
    [("blunt 7", "hearing"), ("blade 7", "balance"), ("blunt 8", "sight"), ("blade 11", "athletics")],
)
def test_an_injury_gives_disadvantage_on_its_checks(duel, row, check):
    assert ": 19 v" in duel.play(f"trauma Hero {row} luck=1\ncheck Hero {check} check=2,19").said


def test_a_bandage_holds_for_a_hundred_rounds_and_stitches_for_good(argosa):
    argosa.play("create Hero hp=23\ntrauma Hero blade 9\nbandage Hero\nrest Hero short check=20,20\nstart")
    assert argosa.play("next\n" * 49)["Hero"].hp == 23
    assert argosa.play("next damage.die=3,4")["Hero"].hp == 16
    assert argosa.play("stitch Hero\nnext")["Hero"].hp == 16
    assert "no bleeding" in argosa.refusal("bandage Hero")


def test_ticks_add_up_and_pause_at_0(duel):
    assert duel.play("trauma Hero blade 9\ntrauma Hero blade 9\nstart init=1 damage=5,6")["Hero"].hp == 12
    assert "not needed: damage=9" in duel.play("next\nnext init=1 damage=12,9").said
    assert duel["Hero"].state == "down"


@pytest.mark.parametrize("row", ["blade 12", "missile 12"])
@pytest.mark.parametrize(("who", "die", "state"), [("Hero", 13, "down"), ("Hero", 14, "dead"), ("Giant", 1, "dead")])
def test_a_mortal_blow_leaves_0_hp_at_best(duel, row, who, die, state):
    victim = duel.play(f"trauma {who} {row} luck={die}")[who]
    assert (victim.hp, victim.state) == (0, state)


@pytest.mark.parametrize(("die", "wounds"), [(7, []), (8, ["bleeding-out"])])
def test_a_heavy_may_cancel_a_trauma_with_plain_luck(argosa, die, wounds):
    assert argosa.play(f"add ogre rank=heavy\ntrauma ogre1 blade 9 luck={die}")["Ogre 1"].wound_ids == wounds


def test_a_row_that_is_not_there_is_refused(duel):
    assert "runs from 1 to 12" in duel.refusal("trauma Hero blade 13")
