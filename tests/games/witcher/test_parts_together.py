"""Where magic, talents, alchemy, the clock and the players' view meet."""

import pytest

from tests.games.witcher.helpers import lost
from tests.table import Table
from tracker.play.players.view import players_view

WINS = "attack=30 defense=5"
MISSES = "attack=5 defense=20"


@pytest.fixture
def three(table):
    """A Mage whose turn it is, a Friend, and a Foe who can cast too."""
    return table.play("""
        create Mage init=20 hp=100 sta=100 vigor=60 weapons=dagger
        create Friend init=15 hp=100 sta=100 weapons="Dagger 1d6"
        create Foe init=10 side=foe hp=100 sta=100 vigor=60 weapons=dagger
        start
    """)


# The clock


def test_after_a_wait_each_has_its_actions_and_its_free_defense_again(three):
    three.play(f"attack Mage Foe {MISSES}\nattack Mage Foe extra {MISSES}\nwait hours=1")
    assert lost(three, "Foe", f"attack Mage Foe {MISSES}", "sta") == 0
    assert "already" not in three.said
    assert "no extra action" not in three.play(f"attack Mage Foe extra {MISSES}").said


def test_a_wait_ends_a_spell_s_stun_but_not_a_cursed_illness(three):
    three.play(f"cast Mage web-of-lies Foe {WINS}\ncast Foe cursed-illness Friend sta=4 {WINS}\nwait minutes=10")
    assert (three["Foe"].effect_ids, three["Friend"].effect_ids) == (set(), {"cursed-stupor"})


def test_what_a_decoction_gained_in_a_fight_stays_there_though_it_was_never_ended(three):
    three.play("drink Friend grave-hag-decoction check=30\ndamage Friend 20\nhit Foe 200 torso by=Friend")
    assert lost(three, "Friend", "next") == -2
    with Table(name="later") as later:
        assert later.play("bring party test minutes=1")["Friend"].hp == 82
        assert later["Friend"].effect_ids == {"grave-hag-decoction"}


def test_a_crowd_does_not_watch_for_hours(three):
    three.play("set Mage raise-a-crowd=5\nuse Mage raise-a-crowd Foe check=30 defense=3\nwait hours=2")
    assert (three["Foe"].effect_ids, three["Mage"].castings) == (set(), [])


# Castings and their casters


def test_no_upkeep_is_paid_for_a_spell_that_its_target_is_immune_to(three):
    assert three.play(f"effect Foe air-pocket\ncast Mage suffocate Foe {WINS}")["Mage"].castings == []


@pytest.mark.parametrize("mishap", ["damage Foe 200", "flee Foe", "hit Foe 200 torso nonlethal"])
def test_yrden_outlasts_its_caster(three, mishap):
    three.play(f"cast Foe yrden Friend sta=3 attack=20\n{mishap}")
    assert three["Friend"].stats["ref"] == 3


def test_a_dead_caster_s_circle_still_ends_after_five_rounds(three):
    three.play("cast Foe yrden sta=3 attack=20\ndamage Foe 200" + "\nnext" * 9)
    assert (three.fight.round, len(three["Foe"].castings)) == (5, 1)
    assert three.play("next\nnext\nnext")["Foe"].castings == []


def test_a_wait_runs_down_a_dead_caster_s_circle(three):
    assert three.play("cast Foe yrden attack=20\ndamage Foe 200\nwait minutes=1")["Foe"].castings == []


def test_an_area_strikes_no_more_once_its_upkeep_has_killed_the_caster(three):
    three.play("cast Foe merigolds-hailstorm Friend attack=20 defense=25\nset Foe vigor=0 hp=5\nnext")
    assert lost(three, "Friend", "next defense=1 damage=9 location=2") == 0
    assert (three["Foe"].state, three["Foe"].castings) == ("dead", [])


def test_later_rounds_keep_the_dice_of_the_cast(three):
    three.play(f"cast Mage mirror-effect Foe dice=10d6/2 {WINS} damage=5 location=2 extra=7\nnext\nnext")
    assert lost(three, "Foe", f"next defense=5 location=2 damage.die={','.join('2' * 10)}") == 10


def test_later_rounds_keep_the_aim_of_the_cast(three):
    three.play(f"cast Mage fire-stream Foe sta=2 aim head {WINS} damage=2 chance=99\nnext\nnext")
    assert lost(three, "Foe", "next defense=5 damage=4 chance=99 location=2") == 12


# An effect's end


def test_an_active_shield_bursts_when_it_is_used_up(three):
    assert "the shield bursts" in three.play("cast Mage active-shield sta=2 attack=20\nhit Mage 25 torso").said


def test_what_follows_an_effect_comes_once_when_a_spell_ends_it(three):
    three.play(f"effect Foe intoxication\ncast Mage waters-of-clearance Foe {WINS} chance=25,25")
    assert three.said.count("remembers only patches") == 1


def test_immunity_to_stun_does_not_end_a_knockout(three):
    assert three.play("hit Friend 200 torso nonlethal\neffect Friend noon-wraith-decoction")["Friend"].state == "down"


# Effects that count as others


@pytest.mark.parametrize("venom", ["poison", "black-venom", "puffball-poison", "cursed-fever"])
def test_any_poison_sets_off_frenzy(three, venom):
    three.play(f"set Friend frenzy=4\neffect Friend {venom}")
    assert lost(three, "Foe", "attack Friend Foe attack=16 defense=15 location=2 damage.die=3") == 7


def test_the_touch_of_dimeritium_weakens_a_golem_as_the_bomb_does(table):
    assert (
        table.play("add golem")["Golem 1"].stats["ref"] - 2
        == (table.play("dimeritium golem1 check=20")["Golem 1"].stats["ref"])
    )


def test_immutable_is_over_when_dimeritium_would_be_rolled_again(three):
    three.play("set Mage immutable=5\ndimeritium Mage check=20\nuse Mage immutable check=17")
    assert three["Mage"].effect_ids == {"immutable"}
    assert three.play("wait minutes=30")["Mage"].effect_ids == set()


@pytest.mark.parametrize("ice", ["freeze", "frozen-solid", "ice-spike"])
def test_white_flame_thaws_any_ice(three, ice):
    assert three.play(f"effect Foe {ice}\ncast Mage white-flame Foe {WINS}")["Foe"].effect_ids == {"magic-light"}


def test_clotting_powder_stops_a_doctor_s_cut(three):
    assert (
        lost(three.play("effect Friend opened-vein\ndose Mage clotting-powder Friend extra=5"), "Friend", "next") == 0
    )


# Single rows


def test_a_web_breaks_at_ten_damage(three):
    assert three.play("effect Foe webbed\nshake Foe webbed cut=9")["Foe"].effect_ids == {"webbed"}
    assert three.play("shake Foe webbed cut=1")["Foe"].effect_ids == set()


def test_aard_sweep_downs_a_flier(three):
    three.play(f"effect Foe flying\ncast Mage aard-sweep Foe sta=4 {WINS} chance=40")
    assert three["Foe"].effect_ids == {"prone", "stagger"}


def test_anialwch_takes_hit_points_once_under_either_non_lethal_rule(three):
    assert lost(three.play("rule nonlethal=hp"), "Foe", f"cast Mage anialwch Foe {WINS} extra=10,10") == 10
    assert "4d6 Stamina" in three.said


# The players' view


def test_changing_sides_neither_shows_a_foe_s_numbers_nor_hides_a_character_s(three):
    three.play(f"cast Mage puppet Foe sta=3 {WINS}\ndamage Foe 7\nheal Foe 2")
    view = players_view(three.session)
    assert [each.name for each in view.order if each.card] == ["Mage", "Friend"]
    assert not any("93" in entry.text for entry in view.log)

    three.play(f"drop Mage\ncast Foe puppet Friend sta=3 {WINS}")
    assert [each.name for each in players_view(three.session).order if each.card] == ["Mage", "Friend"]


def test_a_hidden_caster_s_area_is_not_named_to_the_players(three):
    three.play("set Foe hidden=yes\ncast Foe illusion attack=20\nenter Friend illusion\nleave Friend illusion")
    assert not any("Illusion" in entry.text for entry in players_view(three.session).log)
