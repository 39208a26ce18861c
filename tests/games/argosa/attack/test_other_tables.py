import pytest
from attrs import evolve

from tests.table import Table
from tracker.games import registry
from tracker.rules.lookup import table_named


@pytest.mark.parametrize(
    ("line", "state", "effects", "wounds"),
    [
        ("missile 1", "up", "stunned", ""),
        ("missile 5 luck=12", "up", "", ""),
        ("missile 5 luck=13", "fled", "", ""),
        ("missile 7 luck=1", "up", "prone stunned", ""),
        ("missile trauma=8,9", "up", "", "stomach-wound"),
        ("missile trauma=8,9 present=yes", "up", "", ""),
        ("blast 1", "up", "prone", ""),
        ("blast 2", "up", "prone", ""),
        ("blast 3", "up", "prone stunned", ""),
        ("blast 4 luck=12", "up", "prone stunned", ""),
        ("blast 4 luck=13 trauma=6", "up", "prone stunned", "broken-ribs"),
        ("blast 6 luck=13", "up", "prone stunned", "deafened"),
        ("blast trauma=8,1", "up", "prone", ""),
        ("blast 9 luck=14", "up", "", ""),
        ("blast 9 luck=15", "up", "helpless", ""),
        ("blast 10", "down", "", "arm-or-hand-blown-off"),
        ("blast 11", "down", "", "leg-or-foot-blown-off"),
        ("blast 12 luck=2,13", "down", "", ""),
        ("blast 12 luck=2,14", "dead", "", ""),
        ("injuries 2", "up", "", "scarring"),
        ("setbacks trauma=11,13", "up", "", "disfigured"),
        ("injuries 20", "up", "helpless", "neck-injury"),
    ],
)
def test_a_row_leaves_what_it_says(duel, line, state, effects, wounds):
    hero = duel.play(f"trauma Hero {line}")["Hero"]
    assert (hero.state, hero.effect_ids, hero.wound_ids) == (state, set(effects.split()), wounds.split())


@pytest.mark.parametrize(
    ("line", "id", "days", "permanent"),
    [
        ("missile 10 luck=13", "wounded-arm-or-hand", 28, False),
        ("missile 11 luck=13", "wounded-leg-or-foot", 28, False),
        ("missile 11 luck=14", "wounded-leg-or-foot", None, False),
        ("blast 6 luck=14", "deafened", None, True),
        ("injuries 4 extra.die=3", "system-shock", 3, False),
        ("injuries 5 extra.die=6", "sprained-ankle", 6, False),
        ("injuries 12 extra.die=10", "swelling-on-the-brain", 10, False),
        ("injuries 14 extra.die=6,6,6", "broken-ribs", 18, False),
        ("injuries 15 extra.die=1,2,3", "internal-bleeding", 6, False),
        ("injuries 20", "neck-injury", 84, False),
        *(
            (f"injuries {row} luck={die}", id, days, days is None)
            for row, id in enumerate(("ear-injury", "leg-or-foot-injury", "arm-or-hand-injury", "eye-injury"), 16)
            for die, days in ((13, 56), (14, None))
        ),
    ],
)
def test_an_injury_lasts_as_long_as_its_row_says(duel, line, id, days, permanent):
    wound = duel.play(f"trauma Hero {line}")["Hero"].wound(id)
    assert (wound.days, wound.permanent) == (days, permanent)


def test_a_shot_can_disarm_stray_or_strike_twice(duel):
    assert "off: left" in duel.play("trauma Hero missile 3 direction=left").said
    assert duel.play("add bandit\ntrauma Giant missile 4 damage.die=1,1")["Bandit 1"].hp == 0
    duel.play("add archer\nattack archer1 Hero attack.die=19 trauma=6 damage.die=2,8")
    assert duel["Hero"].hp == 13


def test_only_pcs_and_veterans_may_stand_their_ground(duel):
    duel.play("add guard\nadd veteran guard\ntrauma guard1,veteranguard1 missile 5 luck=1")
    assert (duel["Guard 1"].state, duel["Veteran Guard 1"].state) == ("fled", "up")
    assert "Hero: stays" in duel.play("trauma Hero blast 7 luck=12").said
    assert "falls back" in duel.play("trauma Giant blast 7 luck=1").said


def test_after_a_skull_tap_standing_needs_a_check(duel):
    duel.play("set Hero helmet=yes\ntrauma Hero missile 7 luck=13\nshake Hero prone check=17")
    assert duel["Hero"].effect_ids == {"prone"}
    assert duel.play("shake Hero prone check=16")["Hero"].effects == []


def test_a_stomach_wound_bleeds_1d8_until_an_apothecary_check(duel):
    duel.play("create Medic int=13 skills=apothecary\ntrauma Hero missile 9\nstart init=1 damage.die=8")
    assert duel.play("stitch Hero by=Medic check=15")["Hero"].hp == 15
    assert "one try a round" in duel.play("stitch Hero by=Medic check=14").said
    assert duel["Hero"].wounds == []


def test_a_limb_that_needs_an_apothecary_mends_only_from_then(duel):
    assert duel.play("trauma Hero missile 10 luck=20\nrest Hero days=60\ntreat Hero")["Hero"].wounds[0]["days"] == 28


def test_a_blast_destroys_an_item(duel):
    hero = duel.play("trauma Hero blast 5")["Hero"]
    assert (hero.weapons, hero.effect_ids) == ([], {"prone", "stunned"})


TOXINS = "sweaty slurring distractible suggestible nausea lethargic clumsy twitchy hallucinating paranoid"


@pytest.mark.parametrize(("row", "id"), list(enumerate(TOXINS.split(), 1)))
def test_a_toxin_lasts_1d6_hours(duel, row, id):
    assert duel.play(f"trauma Hero toxin {row} extra.die=6")["Hero"].wound(id).rounds == 3600
    assert duel.play("rest Hero sleep")["Hero"].wounds == []


@pytest.mark.parametrize(
    ("row", "line", "words"),
    [
        (1, "rest Hero short", "gives nothing"),
        (1, "check Hero social check=1,19", "19 v 10"),
        (2, "shake Hero slurring luck=13", "cannot get the words out"),
        (3, "shake Hero distractible check=11 extra=2", "distraction (2 rounds)"),
        (4, "shake Hero suggestible check=10", "masters it"),
        (5, "attack Hero Giant attack.die=18,2", "7 v AC 12, miss"),
        (6, "start init=1,19", "19 v 12"),
        (6, "effect Hero prone\ndo Hero stand check=11", "11 v 10, failure"),
        (7, "check Hero dex check=7", "7 v 6"),
    ],
)
def test_a_toxin_has_its_effect(duel, row, line, words):
    assert words in duel.play(f"trauma Hero toxin {row}").play(line).said


def test_a_toxin_lasts_twice_a_long_drug_and_spares_the_undead(duel):
    assert duel.play("trauma Hero toxin 5 hours=4 extra=6")["Hero"].wound("nausea").rounds == 8 * 600
    assert duel.play("add skeleton\ntrauma skeleton1 toxin 5")["Skeleton 1"].wounds == []


def test_a_rage_runs_out_in_rounds(argosa):
    assert "must be an attack" in argosa.play("create Hero\ntrauma Hero toxin 11 extra=2\nstart").play("next").said
    assert argosa.play("next")["Hero"].wounds == []


def test_one_who_survives_a_black_out_has_swelling_on_the_brain(duel):
    assert duel.play("trauma Hero toxin 12")["Hero"].state == "down"
    assert duel.play("save Hero death death=1")["Hero"].wound_ids == ["swelling-on-the-brain"]


def test_setbacks_take_attributes(duel):
    duel.play("trauma Hero injuries 6 attribute=perc extra=3\ntrauma Hero injuries 7 attribute=str extra=5")
    stats = duel.play("trauma Hero injuries 20")["Hero"].stats
    assert (stats["perc"], stats["str"], stats["con"]) == (7, 11, 13)
    stats = duel.play("treat Hero\nrest Hero long days=84")["Hero"].stats
    assert (stats["perc"], stats["str"], stats["con"], duel["Hero"].effects) == (10, 16, 13, [])


def test_an_infection_takes_con_each_dawn_until_it_is_treated(duel):
    assert duel.play("trauma Hero injuries 8 extra=6,2\nrest Hero days=1 extra=4")["Hero"].stats["con"] == 4
    assert duel.play("rest Hero days=1 extra=4")["Hero"].state == "dead"
    hero = duel.play("undo\ntreat Hero\nrest Hero days=2")["Hero"]
    assert (hero.wounds, hero.stats["con"], duel.play("rest Hero long")["Hero"].stats["con"]) == ([], 4, 14)


def test_damaged_armor_gives_half_unless_its_magic_holds(argosa):
    argosa.play("create Knight armor=heavy magic=armour\ntrauma Knight injuries 10 chance=50")
    assert argosa["Knight"].ac == 15
    assert argosa.play("trauma Knight injuries 10 chance=51")["Knight"].ac == 12


def test_setbacks_damage_items(duel):
    duel.play("set Hero magic=ring\ntrauma Hero injuries 9\ntrauma Hero injuries trauma=11")
    assert [each["item"] for each in duel["Hero"].wounds] == ["long sword", "ring"]
    assert "mishap" in duel.play("shake Hero damaged-magical-item luck=20").said


def test_internal_bleeding_punishes_each_action(duel):
    assert duel.play("trauma Hero injuries 15\nattack Hero Giant attack.die=2 check=14")["Hero"].hp == 23
    assert duel.play("attack Hero Giant attack.die=2 check=15 damage=6")["Hero"].hp == 17


def test_a_sprained_ankle_trips_a_charge_and_disfigurement_costs_2(duel):
    assert duel.play("trauma Hero injuries 5\nattack Hero Giant charge check=1,16")["Hero"].effect_ids == {"prone"}
    assert "9 v 8" in duel.play("trauma Hero injuries 13\ncheck Hero social check=9").said


def test_every_table_is_whole_and_has_its_own_key(duel):
    tables = registry.reference("argosa").lookups[0].tables(duel.session.content)
    rolls = {table.id: [roll for row in table.rows for roll in row.rolls] for table in tables}
    twelves = {id: list(range(1, 13)) for id in ("blunt", "blade", "missile", "blast", "toxin")}
    assert rolls == twelves | {id: list(range(1, 21)) for id in ("injuries", "madness")}
    assert len({table.key for table in tables}) == len(tables)
    apply = table_named(tables, "setbacks").row(13).apply
    duel.session.run(evolve(apply, args=apply.args | {"who": ["hero"]}))
    assert duel["Hero"].wound_ids == ["disfigured"]


def test_the_shipped_rows_pass_the_checks_that_a_house_row_must(argosa):
    rules, content = argosa.session.rules, argosa.session.content
    rows = [row for kind in rules.kinds for row in content.all(kind).values()]
    for row in rows:
        rules.check_row(content, row)
    assert [row.id for row in rows if row.problem()] == []


def test_a_house_table_and_condition_need_no_code(home):
    (home / "library").mkdir()
    (home / "library" / "frost.toml").write_text("""
        ruleset = "argosa"
        [effects.chilled]
        modifiers = { attack = -1 }
        tick = "1d4"
        [trauma.frostbite]
        table = "frost"
        rolls = [1, 2, 3, 4]
        save = "con"
        failure = { effects = ["chilled"], days = "1d6" }
        disadv = ["dex"]
    """)
    with Table("argosa") as table:
        table.play("create Hero hp=20\ntrauma Hero frost luck=20 extra=4\nstart init=1 damage=3")
        assert (table["Hero"].hp, table["Hero"].wound("frostbite").days) == (17, 4)
        assert "19 v 10" in table.play("check Hero dex check=1,19").said
