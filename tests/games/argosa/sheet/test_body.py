import re
from random import Random

import pytest

from tests.table import Table
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.rows.basics import ATTRIBUTES
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.profile import Profile
from tracker.storage.disk import places

LOSE_LEFT_ARM = "trauma Hero blade 10 luck=20 extra=6 limb=left"
LOSE_RIGHT_ARM = "trauma Hero blade 10 luck=20 extra=6 limb=right"


def places_hurt(who):
    return [(wound["limb"], wound["part"]) for wound in who.wounds]


def test_a_lost_nose_is_not_split_and_never_heals(duel):
    duel.play("trauma Hero blade 6 luck=20 extra=3\ntrauma Hero blade 6")
    assert "no nose left" in duel.said
    assert (duel["Hero"].stats["cha"], duel["Hero"].luck, len(duel["Hero"].wounds)) == (7, 12, 1)
    assert duel.play("rest Hero long days=70")["Hero"].stats["cha"] == 7


def test_a_split_nose_that_is_then_lost_never_gives_its_cha_back(duel):
    duel.play("trauma Hero blade 6 luck=1 extra=2\ntrauma Hero blade 6 luck=20 extra=1\nrest Hero long days=70")
    assert (duel["Hero"].stats["cha"], len(duel["Hero"].wounds)) == (7, 1)


@pytest.mark.parametrize("row", ["blunt 9", "blast 6"])
def test_a_voice_or_hearing_is_lost_only_once(duel, row):
    assert len(duel.play(f"trauma Hero {row} luck=20\ntrauma Hero {row}")["Hero"].wounds) == 1


def test_a_blast_still_fells_the_deaf(duel):
    duel.play("trauma Hero blast 6 luck=20\nclear Hero prone\nclear Hero stunned\ntrauma Hero blast 6")
    assert duel["Hero"].effect_ids == {"prone", "stunned"}


def test_the_second_wound_finds_the_other_eye_and_blinds(duel):
    duel.play("trauma Hero blade 8 luck=20 limb=left\ntrauma Hero blunt 8 luck=1")
    assert places_hurt(duel["Hero"]) == [("left", None), ("right", None)]
    assert duel.play("attack Hero Giant attack.die=15 chance=66")["Giant"].hp == 38
    assert "with advantage" in duel.play("attack Giant Hero attack.die=2,3").said
    duel.play("treat Hero\nrest Hero long days=56\nattack Hero Giant attack.die=15 chance=34 damage=5")
    assert duel["Giant"].hp == 33


def test_a_side_that_is_named_but_gone_takes_no_wound(duel):
    duel.play(f"{LOSE_LEFT_ARM}\ntrauma Hero blunt 10 luck=1 extra=1 limb=left")
    assert "left arm is lost already" in duel.said
    assert places_hurt(duel["Hero"]) == [("left", "arm")]


def test_a_wound_for_a_lost_hand_lands_on_the_forearm(duel):
    duel.play("trauma Hero blade 10 luck=20 extra=1 limb=left\ntrauma Hero blunt 10 luck=1 extra=1 limb=left")
    assert places_hurt(duel["Hero"]) == [("left", "hand"), ("left", "forearm")]
    assert places_hurt(duel.play(LOSE_LEFT_ARM)["Hero"]) == [("left", "hand"), ("left", "arm")]


def test_one_arm_gives_no_two_handed_damage(duel):
    duel.play(f"{LOSE_LEFT_ARM}\nattack Hero Giant two-handed attack.die=15 damage.die=4")
    assert duel["Giant"].hp == 38 - 4 - 2
    assert "only one hand" in duel.said


def test_a_shield_counts_only_while_there_is_a_hand_for_it(duel):
    duel.play("set Hero shield=yes\ntrauma Hero missile 10 luck=1 extra=1")
    assert duel["Hero"].ac == 13
    assert duel.play("rest Hero long days=28")["Hero"].ac == 14
    assert duel.play(f"{LOSE_LEFT_ARM}\n{LOSE_RIGHT_ARM}")["Hero"].ac == 13
    assert duel.play("attack Giant Hero attack.die=10 damage=5 sacrifice")["Hero"].hp == 18
    assert "neither hand" in duel.play("attack Hero Giant long-sword attack.die=2").said


def test_the_one_armed_take_up_a_weapon_that_they_can_hold(duel):
    duel.play(f'set Hero weapons="great-axe, dagger"\n{LOSE_LEFT_ARM}\nattack Hero Giant attack.die=2')
    assert "(dagger)" in duel.said


@pytest.mark.parametrize(
    ("words", "warns"),
    [("great-axe", True), ("long-sword two-handed", True), ("dagger second-weapon", True), ("long-sword", False)],
)
def test_a_shield_with_both_hands_full_draws_a_warning(duel, words, warns):
    duel.play(f'set Hero shield=yes weapons="long-sword, great-axe, dagger"\nattack Hero Giant {words} attack=8')
    assert ("no hand for the shield" in duel.said) == warns


def test_a_wound_that_an_older_save_holds_says_what_is_lost(duel):
    sheet = 'side = "party"\ncha = 12\nwounds = [{ id = "sliced-nose", outcome = "failure", losses = { cha = 3 } }]'
    with with_library(f"[sheets.old]\n{sheet}") as table:
        assert table.play("add old\ntrauma Old blade 6")["Old"].stats["cha"] == 9


def test_a_house_row_remembers_a_part_only_if_it_names_one():
    row = 'table = "odd"\npart = "arm"\nalways = { lasts = "for-good" }'
    tail = 'table = "odd"\nstrikes = "tail"\nalways = { lasts = "for-good", takes = true }'
    with with_library(f"[trauma.brand]\nrolls = [1]\n{row}\n[trauma.docked]\nrolls = [2]\n{tail}") as table:
        table.play("create Hero shield=yes" + "\ntrauma Hero odd 1 extra=6 limb=left\ntrauma Hero odd 2" * 2)
        assert (table["Hero"].wound_ids, table["Hero"].ac) == (["brand", "docked", "brand"], 11)


def with_library(text):
    path = places.fight_path("house").parent.parent / "library" / "argosa" / "house.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return Table("argosa", "house")


# Each section of a limb, with how far up the limb it is.
HEIGHT = {None: 0, "hand": 1, "forearm": 2, "arm": 3, "foot": 1, "shin": 2, "leg": 3}
ORGAN = re.compile(r"\b(arm|leg|eye|ear|nose|larynx|deafened)\b")


def maulings(seed, count=45):
    """Gives the table, and Korrin before and after each of many traumas. Most are of the kind that maims."""
    random = Random(seed)
    with Table("argosa", seed=seed) as table:
        table.play('add korrin luck=8 hp=999 weapons="long-sword, long-bow"\nadd ogre')
        rows = [row for row in table.session.content.all(Trauma).values() if row.table and row.rolls != (12,)]
        for row in random.choices(rows, [6 if ORGAN.search(row.id) else 1 for row in rows], k=count):
            before = table.session.fight.combatants[0]
            table.play(f"trauma korrin {row.table} {row.rolls[0]}")
            yield table, before, table.session.fight.combatants[0]


@pytest.mark.parametrize("seed", range(4))
def test_no_wound_lands_on_a_lost_part_or_on_another_than_the_log_names(seed):
    lost = []
    for table, before, after in maulings(seed):
        wound = after.wounds[-1] if after.wounds and after.wounds != before.wounds else None
        if not (wound and (organ := ORGAN.search(wound.id))):
            continue
        place, height = (organ[1], wound.limb), HEIGHT[wound.part or None]
        assert not any(place == gone and height <= up_to for gone, up_to in lost), table.said
        assert not wound.limb or f"({wound.limb} {wound.part}".strip() + ")" in table.said
        if table["Korrin"].wounds[-1]["permanent"]:
            lost.append((place, height))
    assert lost


def figures(scene, who):
    profile, ogre = Profile(scene, who), scene.combatants[1]
    found = {id: profile.score(id) for id in ATTRIBUTES} | {"ac": profile.ac, "init": profile.init}
    for weapon in who.weapons:
        plan = plan_attack(scene, who, ogre, weapon, AttackArguments(two_handed=True))
        found |= {(weapon.id, "attack"): plan.bonus, (weapon.id, "damage"): plan.damage_roll.bonus}
        found[weapon.id, "sight"] = 100 - plan.miss_chance
    return found


@pytest.mark.parametrize("seed", range(4, 8))
def test_a_new_injury_never_makes_anyone_better(seed):
    for table, before, after in maulings(seed):
        scene = table.session.scene()
        earlier = figures(scene, before)
        assert [name for name, figure in figures(scene, after).items() if figure > earlier[name]] == [], table.said


def test_one_who_is_hurled_backwards_drops_the_shield_until_it_is_picked_up(duel):
    duel.play("set Hero shield=yes\ntrauma Hero blunt 3\nset Hero weapons=long-sword,dagger")
    assert (duel["Hero"].ac, duel["Hero"].weapons[0]["trouble"]) == (13, "dropped")
    assert duel.play("attack Giant Hero attack.die=10 damage=5 sacrifice")["Hero"].hp == 18
    assert duel.play("do Hero pick-up")["Hero"].ac == 14


def test_a_disarm_leaves_the_shield(duel):
    assert duel.play("set Hero shield=yes\ntrauma Hero blade 2")["Hero"].ac == 14


@pytest.mark.parametrize(("sides", "claws"), [((), 2), (("left",), 1), (("left", "right"), 0)])
def test_a_bear_has_a_claw_for_each_arm_and_keeps_its_bite(duel, sides, claws):
    duel.play("add bear\nset Giant ac=30")
    for side in sides:
        duel.play(f"trauma bear blade 10 luck=20 extra=1 limb={side}")
    said = duel.play(f"attack bear Giant full attack.die={','.join('5' * (claws + 1))}").said
    assert (said.count("(claw)"), said.count("(bite)")) == (claws, 1)
