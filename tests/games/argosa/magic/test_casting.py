"""A casting's cost, its check and its tally, what bars it, Favour, and monsters' spells."""

import pytest

from tests.table import Table
from tracker.games.argosa.rows.magic import Mishap, Spell
from tracker.play.articles import all_articles
from tracker.play.fights import open_fight
from tracker.storage.disk import places

BOLT = "cast Mage lightning-bolt Foe"


def test_a_failure_spends_the_use_and_still_checks_the_tally(coven):
    coven.play(f"{BOLT} check=17 ddm=2")
    assert (coven["Foe"].hp, coven["Mage"].uses, coven["Mage"].ddm) == (90, 5, 2)


def test_a_terrible_failure_brings_dark_magic_with_no_check(coven):
    coven.play(f"set Mage ddm=4\n{BOLT} check=20 chance=38")
    assert (coven["Foe"].hp, coven["Mage"].ddm) == (90, 1)
    assert "Bald" in coven.said and "DDM check" not in coven.said


def test_the_lore_adds_one(coven):
    coven.play(f"set Mage skills=arcane-lore\n{BOLT} check=17 damage=10 luck=10 ddm=9")
    assert coven["Foe"].hp == 80


def test_a_reroll_is_spent_only_when_the_gm_says_so(coven):
    coven.play(f"{BOLT} check=17 ddm=9")
    assert coven["Mage"].rerolls == 4
    coven.play(f"{BOLT} check=17,12 reroll damage=10 luck=10 ddm=9")
    assert (coven["Mage"].rerolls, coven["Foe"].hp) == (3, 80)


def test_a_typed_total_is_final_after_a_great_success(coven):
    coven.play(f"{BOLT} check=1 damage=6 luck=10 ddm=9")
    assert coven["Foe"].hp == 84


@pytest.mark.parametrize(("level", "sides"), [(3, 8), (4, 10), (6, 10), (7, 12)])
def test_the_die_grows_with_the_level(coven, level, sides):
    coven.play(f"set Mage level={level}\nddm Mage ddm={sides}")
    assert coven["Mage"].ddm == 2
    assert coven.refusal(f"ddm Mage ddm={sides + 1}")


def test_an_item_rolls_a_d20_and_only_an_adventure_resets_the_tally(coven):
    coven.play("ddm Ally item ddm=20\nrest Ally long")
    assert coven["Ally"].ddm == 2
    assert coven.play("adventure party")["Ally"].ddm == 1


def test_the_daily_limit_is_the_int_modifier_and_returns_with_sleep(coven):
    line = f"{BOLT} check=17 ddm=10"
    assert "daily limit" not in coven.play(f"{line}\n{line}").said
    assert "daily limit" in coven.play(f"rest Mage short\n{line}").said
    assert "daily limit" not in coven.play(f"rest Mage sleep\n{line}").said


@pytest.mark.parametrize(
    ("cause", "warning"),
    [
        ("trauma Mage blunt 9", "clear speech"),
        ("trauma Mage toxin 2", "clear speech"),
        ("effect Mage silenced", "clear speech"),
        ("effect Mage blind", "cannot see"),
        ("trauma Mage blunt 10 limb=left\ntrauma Mage blunt 10 limb=right", "no free hand"),
        ("set Mage armor=heavy", "heavy armor"),
        ("set Mage uses=0", "no class uses left"),
        ("set Mage spells=hellblast", "lacks Lightning Bolt"),
        ("mishap Mage ddm 5", "Writhing Fingers"),
    ],
)
def test_what_bars_casting_is_warned_of_and_allowed(coven, cause, warning):
    coven.play(cause).play(f"{BOLT} check=12 damage=10 luck=10 ddm=9")
    assert warning in coven.said
    assert coven["Foe"].hp == 80


def test_the_blind_may_cast_by_touch_and_a_blessing_needs_no_hand(coven):
    coven.play("effect Priest blind\ntrauma Priest blunt 10 limb=left\ntrauma Priest blunt 10 limb=right")
    coven.play("cast Priest mend-flesh Ally check=12 ddm=9")
    assert "cannot see" not in coven.said and "free hand" not in coven.said


def test_a_spell_for_a_foe_needs_a_target(coven):
    assert "needs a target" in coven.refusal("cast Mage hellblast")


def test_magic_resistance_comes_before_the_save(coven):
    coven.play(f"set Foe mr=30\n{BOLT} check=12 chance=30 ddm=9")
    assert coven["Foe"].hp == 90
    assert coven.play(f"{BOLT} check=12 chance=31 damage=10 luck=10 ddm=9")["Foe"].hp == 80


def test_a_boss_may_save_against_a_spell_that_allows_none(coven):
    coven.play("set Foe rank=boss hp=50\ncast Mage brain-burst Foe check=12 luck=9 ddm=9")
    assert coven["Foe"].hp == 50


def test_a_shield_can_be_sacrificed_to_a_directional_spell(coven):
    coven.play("set Ally shield=yes\ncast Foe lightning-bolt Ally check=10 sacrifice ddm=9")
    assert (coven["Ally"].hp, coven["Ally"].ac) == (10, 10)


def test_a_monster_casts_on_its_int_at_level_ten_at_most_and_regains_its_spells_with_a_rest(coven):
    coven.play("add storm giant\ncast Storm lightning-bolt Foe check=18 damage.die=1,1,1,1,1,1,1,1,1,1 luck=10 ddm=12")
    assert (coven["Foe"].hp, coven["Storm Giant 1"].uses_left) == (80, {"spells": 2})
    assert coven.play("rest Storm short")["Storm Giant 1"].uses_left == {"spells": 3}


@pytest.mark.parametrize(
    ("id", "count"),
    {"hag": 2, "imp": 3, "lich": 5, "ntarc": 3, "ogre-mage": 5, "razkarrt": 6, "sorcerer": 5, "wight": 4}.items(),
)
def test_monsters_have_the_spells_of_their_stat_blocks(argosa, id, count):
    assert argosa.play(f"add {id} name=It")["It"].uses_left["spells"] == count


def test_a_spell_ends_with_its_time_or_when_its_caster_falls(coven):
    coven.play("cast Mage crush Foe check=12 luck=10 extra=2 ddm=9\nstart init=1")
    assert "helpless" in coven["Foe"].effect_ids
    assert not coven.play("damage Mage 60")["Foe"].effect_ids
    coven.play("undo\nwait minutes=1")
    assert not coven["Foe"].effect_ids and not coven["Mage"].castings


def test_a_spell_that_all_resist_is_not_kept_up(coven):
    assert not coven.play("cast Mage dark-slumber Foe check=12 luck=9 ddm=9")["Mage"].castings


def test_an_area_strikes_one_who_enters_and_lets_go_of_one_who_leaves(coven):
    coven.play("cast Mage fetid-fog check=12 ddm=9\nenter Foe fetid-fog luck=10")
    assert coven["Foe"].effect_ids == {"near-blind", "retching"}
    assert coven.play("leave Foe fetid-fog")["Foe"].effect_ids == {"retching"}


def test_losing_sever_arcarnums_contest_brings_dark_magic(coven):
    coven.play("cast Foe arcane-aegis check=10 ddm=9\ncast Mage sever Foe check=12,19,1 chance=38 ddm=9")
    assert coven["Foe"].ac == 13 and "Bald" in coven.said


def test_mend_flesh_restores_an_attribute_or_helps_the_death_save(coven):
    coven.play(
        "trauma Ally blade 5 attribute=str extra=5\ncast Priest mend Ally check=12 option=attribute extra=4 ddm=9"
    )
    assert coven["Ally"].stats["str"] == 9
    coven.play("damage Ally 10\ncast Priest mend Ally check=12 ddm=9")
    assert coven["Ally"].hp == 0
    assert coven.play("save Ally death death=12 trauma=1")["Ally"].state == "up"


def test_favour_buys_a_blessing_with_no_roll_and_no_tally(coven):
    coven.play("set Priest favour=yes\ncast Priest blessed-weapon")
    priest = coven["Priest"]
    assert (priest.favour, priest.ddm, priest.uses, priest.effect_ids) == (False, 1, 5, {"blessed-weapon"})
    assert "check" not in coven.said


def test_favour_turns_even_a_terrible_failure_of_a_spell_like_blessing_into_a_success(coven):
    coven.play("set Priest favour=yes\ncast Priest mend-flesh Ally check=20 extra.die=1")
    assert (coven["Ally"].hp, coven["Priest"].ddm) == (17, 1)


def test_a_blessing_without_favour_risks_rebuke(coven):
    coven.play("set Priest favour=yes\ncast Priest blessed-weapon favour=no check=12 ddm=1 chance=75 damage.die=8")
    assert (coven["Priest"].hp, coven["Priest"].favour) == (46, True)


def test_no_favour_is_due_before_atonement(coven):
    assert "atoning" in coven.play("mishap Priest rebuke 5\nset Priest favour=yes").said


def test_a_blessing_that_takes_no_action_leaves_the_attack(coven):
    coven.play("start init=1\nnext\ncast Priest blessed-weapon check=12 ddm=9\nattack Priest Foe attack=5")
    assert coven.fight.turn == "Priest" and "action already" not in coven.said


def test_watched_over_begins_with_the_fight_and_ends_at_zero(coven):
    assert coven.play("set Priest spells=watched-over\nstart")["Ally"].ac == 11
    assert coven.play("damage Priest 60")["Ally"].ac == 10


def test_the_unseen_are_missed_two_times_in_three_until_they_cast(coven):
    coven.play("cast Mage a-wisp-unseen check=12 ddm=9\nattack Foe Mage attack.die=15 chance=66")
    assert coven["Mage"].hp == 60
    assert not coven.play(f"{BOLT} check=17 ddm=9")["Mage"].effect_ids


def test_hunger_for_blood_adds_an_attack_and_asks_its_price(coven):
    coven.play("cast Mage hunger Ally check=12 ddm=9\nattack Ally Foe attack.die=15,15 damage=3,4")
    assert coven["Foe"].hp == 83
    assert coven.play("wait minutes=2 check=16 trauma=17")["Ally"].wound_ids == ["rage-madness"]


@pytest.mark.parametrize(
    ("power", "rolls", "effects", "foe_hp", "own_hp"),
    [
        ("dimming", "attack.die=15 damage=3 luck=10", {"near-blind"}, 87, 10),
        ("keen", "attack.die=18", set(), 81, 10),
        ("binding", "attack.die=15 damage=3 luck=10", {"dazed", "hex-bound"}, 87, 10),
        ("thirsting", "attack.die=15 damage=3", set(), 87, 12),
        ("mighty", "attack.die=11 damage.die=3", set(), 86, 10),
        ("flaming", "attack.die=15 damage=3 luck=10", {"burning"}, 87, 10),
    ],
)
def test_each_power_of_a_witchblade(coven, power, rolls, effects, foe_hp, own_hp):
    coven.play(f"cast Mage witchblade Ally check=1 option={power} ddm=9\nattack Ally Foe {rolls}")
    assert (coven["Foe"].effect_ids, coven["Foe"].hp, coven["Ally"].hp) == (effects, foe_hp, own_hp)


def test_magic_is_saved_and_undone(coven):
    before = coven.session.fight
    coven.play("set Mage spells=crush-of-the-warp favour=yes\ncast Mage crush Foe check=12 luck=10 ddm=1 chance=88")
    after, path = coven.session.fight, places.fight_path("test")
    coven.session.close()
    coven.session = open_fight(path)
    assert coven.session.fight == after
    assert coven.play("undo\nundo").session.fight.combatants == before.combatants


def test_the_library_can_add_a_spell_and_a_mishap():
    folder = places.library() / "argosa"
    folder.mkdir(parents=True)
    (folder / "magic.toml").write_text("""
        [spells.spark]
        aim = "foe"
        results = [{ damage = "{level}" }]
        [mishaps.echo]
        rolls = [38]
        results = [{ mishap = "echo" }]
    """)
    with Table("argosa") as table:
        table.play("create Mage level=4\nadd ogre\ncast Mage spark Ogre1 check=9 ddm=9")
        assert table["Ogre 1"].hp == 17
        assert "without end" in table.refusal("mishap Mage ddm 38")


def test_every_row_names_only_what_exists(argosa):
    rules, content = argosa.session.rules, argosa.session.content
    for kind in rules.kinds:
        for row in content.all(kind).values():
            rules.check_row(content, row)
            assert not row.problem()
    for row in (*content.all(Spell).values(), *content.all(Mishap).values()):
        results = [result for variant in row.variants for result in variant.results]
        assert {each.summons or each.unleashes for each in (*results, *row.results)} <= {"", *content.sheets}


def test_a_lookup_says_what_is_applied_and_what_is_left(argosa):
    articles = {each.title: dict(each.lines) for each in all_articles("argosa", argosa.session.content)}
    assert "Luck (Dex) save halves" in articles["Hellblast"]["applied"]
    assert "Madness" in articles["Brain Burst"]["left to you"] and articles["Brain Burst"]["unsure"]


def test_dark_slumber_spends_its_hit_dice_on_the_weakest_whom_it_can_touch(coven):
    coven.play("add ogre\nadd 2 gnoll\nadd skeleton\nadd goblin")
    coven.play("cast Mage dark-slumber ogre,gnolls,skeleton,goblin check=12 extra=8,30 luck=20,20,20 ddm=9")
    asleep = [who["name"] for who in coven.fight.combatants if who["effects"]]
    assert asleep == ["Gnoll 1", "Gnoll 2", "Goblin 1"]
    assert "reaches 8 HD: not Ogre 1" in coven.said


@pytest.mark.parametrize("spell", ["crush-of-the-warp", "flesh-to-stone"])
def test_one_who_saves_is_safe_from_that_spell_for_the_fight(coven, spell):
    cast = f"cast Mage {spell} Foe check=12 ddm=9"
    assert "Foe is not affected" in coven.play(f"start\n{cast} luck=2\n{cast}").said
    assert coven.play(f"end\n{cast} luck=20")["Foe"].effect_ids & {"helpless", "petrified"}


def test_mist_has_ac_14_whatever_it_wore(coven):
    coven.play("set Ally armor=heavy shield=yes\ncast Mage cradle-of-formlessness Ally check=12 ddm=9")
    assert coven["Ally"].ac == 14
    assert coven.play("drop Mage")["Ally"].ac == 16


@pytest.mark.parametrize(("spell", "effect"), [("a-wisp-unseen", "unseen"), ("silent-shroud", "silenced")])
def test_a_caster_who_names_itself_makes_no_save_and_is_not_left_out(coven, spell, effect):
    assert coven.play(f"cast Mage {spell} Mage check=12 ddm=9")["Mage"].effect_ids == {effect}
    assert "save (" not in coven.said
    assert "not Mage" not in coven.said


def test_one_whom_a_spell_cannot_touch_rolls_nothing_and_is_named_once(coven):
    said = coven.play("add lich\ncast Priest turning lich check=12 ddm=9").said
    assert (said.count("not affected"), said.count("resistance"), said.count("Luck save")) == (1, 0, 0)


def test_one_who_is_spared_only_the_poison_of_a_fog_is_not_called_unaffected(coven):
    coven.play("add skeleton\ncast Mage fetid-fog-of-the-pit-people skeleton check=12 ddm=9")
    assert coven["Skeleton 1"].effect_ids == {"near-blind"}
    assert "not affected" not in coven.said


def test_a_spell_that_wounds_an_ogre_brings_its_free_attack(coven):
    coven.play("add ogre\ncast Mage hellblast ogre check=12 luck=15 damage=11,4 ddm=9 rampage=Mage attack=18")
    assert "Ogre 1 attacks Mage" in coven.said


def test_falling_stones_set_off_broken_ribs(coven):
    coven.play("trauma Foe blunt 6\ncast Mage rain-of-stone Foe check=12,20 luck=10 damage=5 ddm=9")
    assert "stunned" in coven["Foe"].effect_ids


def test_a_rebuke_does_not_kill_by_taking_the_last_level(coven):
    priest = coven.play("set Priest level=1\nmishap Priest rebuke 19")["Priest"]
    assert (priest.state, priest.level) == ("up", 1)


def test_a_corpse_may_be_named_for_the_spell_that_raises_it(coven):
    coven.play("damage Foe 90\ncast Mage undead-servant Foe,Ally check=12 chance=38")
    assert [who["name"] for who in coven.fight.combatants if "Skeleton" in who["name"]] == ["Skeleton 1"]
    assert "caster alone" not in coven.said


@pytest.mark.parametrize(
    ("healing", "state"), [("cast Mage mend-flesh Ally check=12 ddm=9", "up"), ("use Mage healing-salve Ally", "dead")]
)
def test_only_healing_magic_helps_the_death_save(coven, healing, state):
    coven.play(f"damage Ally 10\n{healing}\nsave Ally death death=12 trauma=1")
    assert coven["Ally"].state == state


def test_a_charm_that_finds_no_poison_says_so(coven):
    assert "bears no poison" in coven.play("cast Mage cleansing-charm Ally check=12 ddm=9").said


def test_a_spell_on_the_casters_self_replaces_its_earlier_casting(coven):
    before = coven["Mage"].ac
    coven.play(
        "cast Mage arcane-aegis check=15 ddm=9 extra.die=6,6\ncast Mage arcane-aegis check=15 ddm=9 extra.die=1,2"
    )
    assert (len(coven["Mage"].castings), coven["Mage"].ac) == (1, before + 1)


def test_a_spell_cast_on_oneself_frees_nobody_from_an_earlier_casting(coven):
    coven.play("create Guard side=foe\ncast Mage silent-shroud Guard check=15 ddm=9 luck=20")
    coven.play("cast Mage silent-shroud check=15 ddm=9")
    assert "silenced" in coven["Guard"].effect_ids
