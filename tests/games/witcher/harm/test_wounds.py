"""The 24 critical wounds, at each stage."""

import pytest

from tests.games.witcher.helpers import HIT, attack_bonus, bonus, defense_bonus, lost

LEVELS = {"simple": (7, 3, 5), "complex": (10, 5, 10), "difficult": (13, 8, 15), "deadly": (15, 10, 20)}
ROWS = [((12,), "head"), ((11,), "head"), ((9, 10), "torso"), ((6, 7, 8), "torso"), ((4, 5), "arm"), ((2, 3), "leg")]
TABLES = {
    "simple": "cracked-jaw disfiguring-scar cracked-ribs foreign-object sprained-arm sprained-leg",
    "complex": "minor-head-wound lost-teeth ruptured-spleen broken-ribs fractured-arm fractured-leg",
    "difficult": "skull-fracture concussion torn-stomach sucking-chest-wound compound-arm-fracture "
    "compound-leg-fracture",
    "deadly": "decapitated damaged-eye heart-damage septic-shock dismembered-arm dismembered-leg",
}
WOUNDS = [
    pytest.param(level, id, rolls, part, id=id)
    for level, ids in TABLES.items()
    for id, (rolls, part) in zip(ids.split(), ROWS, strict=True)
]
ORGANS = {"foreign-object", "ruptured-spleen", "torn-stomach", "sucking-chest-wound", "septic-shock"}
BLEEDING = "ruptured-spleen skull-fracture compound-arm-fracture compound-leg-fracture damaged-eye heart-damage"
BRINGS = dict.fromkeys([*BLEEDING.split(), "dismembered-arm", "dismembered-leg"], "bleed")
BRINGS |= {"sucking-chest-wound": "suffocation", "septic-shock": "poison"}

SKILLS = {
    "ref": "brawling dodge melee riding sailing small-blades staff-spear swordsmanship",
    "dex": "archery athletics crossbow stealth sleight-of-hand",
    "body": "endurance physique tough-as-nails",
    "will": "courage intimidation resist-coercion resist-magic spell-casting hex-weaving ritual-crafting",
    "int": "awareness deduction social-etiquette business education common-speech elder-speech dwarven monster-lore "
    "streetwise tactics teaching wilderness-survival witcher-training practiced-paranoia magic-training well-traveled",
    "emp": "charisma deceit gambling human-perception leadership persuasion seduction fine-arts grooming-and-style "
    "performance initiate-of-the-gods busking",
    "cra": "first-aid healing-hands alchemy crafting disguise forgery pick-lock trap-crafting patch-job",
}
EMPATHIC = "charisma persuasion seduction leadership deceit social-etiquette"
GROUPS = {
    "empathic": EMPATHIC,
    "verbal": f"{EMPATHIC} intimidation",
    "magic": "spell-casting hex-weaving ritual-crafting",
    "mobility": "spd dodge athletics",
    "actions": " ".join(SKILLS.values()),
}
# Fresh, stabilized and treated. A wound of the arm changes no base: it is tested by its rolls.
PENALTIES = {
    "cracked-jaw": ("magic-2 verbal-2", "magic-1 verbal-1", "magic-1"),
    "disfiguring-scar": ("empathic-3", "empathic-1", "seduction-1"),
    "cracked-ribs": ("body-2", "body-1", "enc-10"),
    "foreign-object": ("rec/4", "rec/2", "rec-2"),
    "sprained-arm": ("", "", "physique-1"),
    "sprained-leg": ("mobility-2", "mobility-1", "spd-1"),
    "minor-head-wound": ("int-1 will-1 stun-1", "int-1 will-1", "will-1"),
    "lost-teeth": ("magic-3 verbal-3", "magic-2 verbal-2", "magic-1 verbal-1"),
    "ruptured-spleen": ("", "", "stun-2"),
    "broken-ribs": ("body-2 ref-1 dex-1", "body-1 ref-1", "body-1"),
    "fractured-arm": ("", "", ""),
    "fractured-leg": ("mobility-3", "mobility-2", "mobility-1"),
    "skull-fracture": ("int-1 dex-1", "int-1 dex-1", ""),
    "concussion": ("int-2 ref-2 dex-2", "int-1 ref-1 dex-1", "int-1 dex-1"),
    "torn-stomach": ("actions-2", "actions-2", "actions-1"),
    "sucking-chest-wound": ("body-3 spd-3", "body-2 spd-2", "body-1 spd-1"),
    "compound-arm-fracture": ("", "", ""),
    "compound-leg-fracture": ("mobility/4", "mobility/2", "mobility-2"),
    "damaged-eye": ("awareness-5 dex-4", "awareness-3 dex-2", "awareness-1 dex-1"),
    "heart-damage": ("sta/4 spd/4 body/4", "sta/2 spd/2 body/2", ""),
    "septic-shock": ("sta/4 int-3 will-3 ref-3 dex-3", "sta/2 int-1 will-1 ref-1 dex-1", "sta-5"),
    "dismembered-arm": ("", "", ""),
    "dismembered-leg": ("mobility/4", "mobility/4", "mobility/4"),
}
STAGES = ("fresh", "stabilized", "treated")
NINES = "int=9 ref=9 dex=9 body=9 spd=9 emp=9 cra=9 will=9 dodge=6 athletics=4"


def numbers(who):
    return who.stats | who.bases | {"sta": who.max_sta, "hp": who.max_hp}


def with_penalties(unhurt, penalties):
    expected = dict(unhurt)
    for penalty in penalties.split():
        name, sign, size = penalty.rpartition("/" if "/" in penalty else "-")
        for key in GROUPS.get(name, name).split():
            change = expected[key] // int(size) - expected[key] if sign == "/" else -int(size)
            for follower in (key, *SKILLS.get(key, "").split()):
                expected[follower] += change
    expected["enc"] += 10 * (expected["body"] - unhurt["body"])
    return expected | {"run": 3 * expected["spd"], "leap": 3 * expected["spd"] // 5}


@pytest.mark.parametrize("id", PENALTIES)
def test_each_stage_changes_its_own_numbers_and_no_others(table, id):
    unhurt = numbers(table.play(f"create Knight {NINES}")["Knight"])
    for stage, penalties in zip(STAGES, PENALTIES[id], strict=True):
        knight = table.play(f"wound Knight {id} left {stage} death=1")["Knight"]
        assert numbers(knight) == with_penalties(unhurt, penalties), stage
        assert knight.effect_ids == ({BRINGS[id]} if id in BRINGS and stage == "fresh" else set())
        assert knight.wound(id).stage == stage


@pytest.mark.parametrize(("level", "id", "rolls", "part"), WOUNDS)
def test_a_critical_rolls_its_wound_and_its_location(duel, level, id, rolls, part):
    margin, extra, _ = LEVELS[level]
    damage = {"head": (10 + extra) * 3, "torso": 10 + extra}.get(part, (10 + extra) // 2)
    for roll in rolls:
        line = f"attack Knight Target attack={10 + margin} defense=10 crit={roll} damage=10 stun=10 death=1"
        assert lost(duel, "Target", line) == damage
        target = duel["Target"]
        assert target.wound_ids == [id]
        assert target.state == "dead" if id == "decapitated" else "stun" in target.effect_ids
        assert (target.wound(id).limb in ("left", "right")) == (part in ("arm", "leg"))
        duel.play("undo")


@pytest.mark.parametrize(("level", "id", "rolls", "part"), [each for each in WOUNDS if each.values[3] == "torso"])
@pytest.mark.parametrize("kind", ["specter", "elementa"])
def test_without_anatomy_an_organs_wound_becomes_damage(table, kind, level, id, rolls, part):
    _, extra, instead = LEVELS[level]
    table.play(f"create Thing class={kind} hp=200")
    dealt = lost(table, "Thing", f"hit Thing 4 silver {level} crit={rolls[0]} stun=10 death=1")
    assert dealt == 4 + extra + instead * (id in ORGANS)
    assert table["Thing"].wound_ids == ([] if id in ORGANS else [id])
    assert "stun" in table["Thing"].effect_ids


@pytest.mark.parametrize(
    ("margin", "level"),
    [(6, ""), (7, "simple"), (9, "simple"), (10, "complex"), (12, "complex"), (14, "difficult"), (40, "deadly")],
)
def test_the_margin_sets_the_level(duel, margin, level):
    duel.play(f"attack Knight Target attack={10 + margin} defense=10 crit=2")
    assert duel["Target"].wound_ids == TABLES.get(level, "").split()[-1:]


@pytest.mark.parametrize(
    ("words", "id"),
    [
        ("head crit=4", "disfiguring-scar"),
        ("head crit=5", "cracked-jaw"),
        ("torso crit=4", "foreign-object"),
        ("torso crit=5", "cracked-ribs"),
        ("left-arm", "sprained-arm"),
        ("right-leg", "sprained-leg"),
        ("torso balanced crit.die=4", "cracked-ribs"),
        ("balanced crit.die=4,5", "disfiguring-scar"),
        ("balanced crit.die=6,6", "cracked-jaw"),
    ],
)
def test_aimed_and_balanced_criticals(duel, words, id):
    assert duel.play(f"hit Target 1 simple {words}")["Target"].wound_ids == [id]


def test_a_monsters_tail_takes_the_arms_row_and_a_specter_rolls_a_leg_again(table):
    table.play("add wolf\nadd wraith\nhit wolf1 1 tail simple\nhit wraith1 1 simple crit=2,9")
    assert table["wolf1"].wound_ids == ["sprained-arm"]
    assert table["wraith1"].wound_ids == ["cracked-ribs"]
    assert "no left leg" in table.refusal("hit wraith1 1 left-leg")
    assert "anatomy" in table.refusal("wound wraith1 septic-shock")


def test_a_second_wound_goes_to_the_other_limb_or_is_not_doubled(duel):
    duel.play("hit Knight 1 simple crit=2 limb=left\nhit Knight 1 simple crit=2\nhit Knight 1 simple crit=9")
    assert lost(duel, "Knight", "hit Knight 1 simple crit=9 stun=10") == 4
    knight = duel["Knight"]
    assert [wound["limb"] for wound in knight.wounds] == ["left", "right", None]
    assert (knight.bases["dodge"], knight.stats["body"], knight.effect_ids) == (10, 3, {"stun"})


def test_multipliers_follow_additions_and_no_stat_falls_below_one(table):
    table.play("create Knight body=10 spd=2\nwound Knight heart-damage stabilized\nwound Knight sucking-chest-wound")
    assert (table["Knight"].stats["body"], table["Knight"].stats["spd"]) == (3, 1)


@pytest.mark.parametrize(("id", "penalties"), [("sprained-arm", (2, 1, 0)), ("fractured-arm", (3, 2, 1))])
def test_an_arms_penalty_reaches_what_that_arm_does(duel, id, penalties):
    for stage, penalty in zip(STAGES, penalties, strict=True):
        duel.play(f"wound Knight {id} right {stage}")
        assert (attack_bonus(duel), defense_bonus(duel, "block")) == (14 - penalty, 14 - penalty)
        assert bonus(duel, "throw Knight moon-dust Target", "attack") == 12 - penalty
        assert (attack_bonus(duel, "kick"), defense_bonus(duel)) == (8, 14)


def test_the_other_arm_counts_only_for_two_hands(duel):
    duel.play("wound Knight fractured-arm left\nset Knight weapons=arming-sword,torrwr")
    assert (attack_bonus(duel), attack_bonus(duel, "torrwr")) == (14, 11)


@pytest.mark.parametrize("id", ["compound-arm-fracture", "dismembered-arm"])
@pytest.mark.parametrize("stage", STAGES)
def test_a_useless_arm_holds_no_weapon(duel, id, stage):
    duel.play(f"set Knight weapons=torrwr,long-bow\nwound Knight {id} left {stage}")
    assert attack_bonus(duel) == 11
    assert "useless" in duel.refusal("attack Knight Target long-bow")
    assert "both arms" in duel.play(f"wound Knight {id} right").refusal("attack Knight Target")


def test_penalties_reach_spells_arguments_sight_and_damage(duel):
    duel.play("set Knight vigor=5\nwound Knight lost-teeth extra=4")
    assert "lost teeth (4)" in duel.said
    assert bonus(duel, "cast Knight axii Target defense=30", "attack") == 2
    assert bonus(duel, "argue Knight Target intimidate defense=7", "attack") == 2
    duel.play("set Knight awareness=4\nwound Knight damaged-eye\nwound Knight cracked-ribs")
    assert bonus(duel, "check Knight awareness", "check") == 4
    assert bonus(duel, "check Knight awareness hearing", "check") == 9
    assert lost(duel, "Target", f"attack Knight Target {HIT} location=2 damage.die=3,3") == 8


@pytest.mark.parametrize("stage", STAGES)
def test_a_fractured_skull_takes_four_times(duel, stage):
    assert lost(duel.play(f"wound Knight skull-fracture {stage}"), "Knight", "hit Knight 5 head") == 20


@pytest.mark.parametrize(
    ("wound", "due"),
    [
        ("ruptured-spleen", [5, 10]),
        ("ruptured-spleen stabilized", [10]),
        ("ruptured-spleen treated", []),
        ("concussion extra=3", [3, 5, 7, 9]),
        ("concussion stabilized", []),
    ],
)
def test_timed_stun_saves(table, wound, due):
    table.play(f"create Knight hp=100\nstart\nwound Knight {wound}")
    assert [turn for turn in range(1, 11) if "Stun save (" in table.play("next stun=1 extra=2").said] == due


def test_a_sheet_that_arrives_wounded_counts_from_its_first_turn(table):
    table.play("create Knight hp=100 wounds=ruptured-spleen\nstart\nnext\nnext\nnext\nnext stun=10")
    assert "stun" in table["Knight"].effect_ids


@pytest.mark.parametrize(("stage", "acid"), [("fresh", 4), ("stabilized", 0)])
def test_a_torn_stomach_burns_past_armor(table, stage, acid):
    assert lost(table.play(f"create Knight sp=20\nwound Knight torn-stomach {stage}"), "Knight", "start") == acid


def test_the_heart(duel):
    assert duel.play("wound Target heart-damage death=5")["Target"].state == "dead"
    duel.play("wound Knight heart-damage treated\neffect Knight bleed")
    assert lost(duel, "Knight", "start") == 4


def test_a_lost_head_cannot_be_tended(duel):
    assert "cannot be treated" in duel.refusal("wound Knight decapitated treated")
    duel.play("wound Knight decapitated")
    assert "cannot be stabilized" in duel.refusal("stabilize Knight decapitated")
    assert "cannot be treated" in duel.refusal("treat Knight decapitated hands")
