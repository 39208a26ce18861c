import pytest

from tests.ui.keyboard import Keyboard
from tracker.games import registry

BOOK_ROUND = (
    "aga23v22⏎9⏎20⏎n"  # Wren shoots the first ghoul
    "maxii gb⏎25v13⏎n"  # Hanson stuns the second
    "agb head⏎25⏎4⏎15⏎n"  # Johan takes its head
    "aj rep>⇤j⏎⎋"  # a wrong start, abandoned
    "aj rep⏎↑20⏎21⏎n"
    "aj block⏎↑19⏎22⏎n"
    "as⏎↑14⏎18⏎n"
    "mcar gc⏎22v17⏎2⏎4⏎3⏎4⏎9⏎2⏎10⏎4⏎1⏎1⏎n"
)


def test_the_books_round_played_through_the_prompts(dusk):
    dusk.type(BOOK_ROUND)
    assert [dusk[f"Ghoul {number}"].hp for number in (1, 3, 4)] == [20, 11, 25]
    assert dusk["Ghoul 2"].state == "dead"
    assert dusk["Johan"].reliability("krigsverd") == 9
    assert (dusk.fight.round, dusk.fight.turn, dusk.is_on_main_screen) == (2, "Wren", True)


def test_initiative_is_one_prompt_answered_in_any_order(gm):
    gm.type("⏎n")
    assert all(name in gm.dock for name in ("Wren", "Hanson", "Johan", "Storm", "Ghouls"))
    gm.type("↓↓30⏎31⏎29⏎28⏎")
    assert gm.fight.order[:4] == ["Storm", "Johan", "Wren", "Hanson"]


def test_the_result_shows_as_it_is_typed_and_nothing_is_applied(dusk):
    dusk.type("bj22t")
    assert "Johan: 40 → 30 HP" in dusk.dock
    assert "armor -12" in dusk.dock
    assert dusk["Johan"].hp == 40
    dusk.type("⎋")
    assert (dusk["Johan"].hp, dusk.is_on_main_screen) == (40, True)


def test_a_roll_lists_the_modifiers_that_it_should_hold(dusk):
    dusk.type("aga strong head⏎")
    assert "DEX 9 + Archery 7 - strong strike 3 - aim at the head 6" in dusk.dock


def test_a_roll_typed_as_the_die_is_remembered_for_that_combatant(dusk):
    dusk.type("aga⏎⇥3v30⏎")
    assert "19 v 30" in dusk.pane("log")
    dusk.type("aga⏎")
    assert "attack (the DIE)" in dusk.dock


def test_a_ten_asks_for_the_next_die(dusk):
    dusk.type("aga⏎⇥10⏎")
    assert "Another die is due" in dusk.dock
    dusk.type("7v40⏎")
    assert "33 v 40" in dusk.pane("log")


def test_a_fumble_can_stand_beside_a_total(dusk):
    dusk.type("aga8f8v20⏎")
    assert "jammed" in dusk.pane("log")


def test_a_face_that_the_die_lacks_is_refused_in_place(dusk):
    dusk.type("aga23v22⏎11⏎")
    assert "cannot give 11" in dusk.dock
    assert dusk["Ghoul 1"].hp == 25


def test_the_gm_overrules_the_damage_and_the_log_says_so(dusk):
    dusk.type("aga23v22⏎9⏎20↓17⏎")
    assert dusk["Ghoul 1"].hp == 8
    assert "GM's ruling" in dusk.pane("log")


def test_the_trackers_dice_are_kept_while_stepping_back(dusk):
    first = dusk.type("aga23").dock
    assert dusk.type("⌫⌫⇤⏎23").dock == first


def test_a_due_save_of_the_party_is_asked_for_by_next(dusk):
    dusk.type("eh stun⏎n")
    assert "Stun save" in dusk.dock
    assert "60%" in dusk.dock
    dusk.type("6⏎")
    assert (dusk.fight.turn, dusk["Hanson"].effect_ids) == ("Hanson", set())


def test_the_last_weapon_target_and_defense_are_offered_again(dusk):
    dusk.type("agc dagger rep 16v30⏎{home}a")
    assert all(word in dusk.dock.split("\n")[1] for word in ("Ghoul 3", "dagger"))
    assert "defense reposition" in dusk.dock


def test_marked_combatants_take_one_command_as_one_step(dusk):
    dusk.type("jjj  d5⏎")
    assert [dusk[f"Ghoul {number}"].hp for number in (1, 2, 3)] == [20, 20, 25]
    dusk.type("u")
    assert [dusk[f"Ghoul {number}"].hp for number in (1, 2, 3)] == [25, 25, 25]


def test_a_groups_turn_runs_from_one_prompt(dusk):
    dusk.type("nnngw,h,j,s⏎40⏎40⏎40⏎40⏎")
    log = dusk.full_log
    assert all(f"Ghoul {n} attacks {name}" in log for n, name in enumerate(("Wren", "Hanson", "Johan", "Storm"), 1))
    assert dusk.type("n").fight.turn == "Storm"


def test_a_folded_group_is_one_row_and_one_subject(dusk):
    dusk.type("jjjz")
    assert "Ghoul 2" not in dusk.pane("initiative") + dusk.pane("cards")
    dusk.type("d3⏎")
    assert {dusk[f"Ghoul {number}"].hp for number in (1, 2, 3, 4)} == {22}


def test_delay_act_and_reordering_by_keys(dusk):
    assert dusk.type("w").fight.turn == "Hanson"
    assert dusk.type("W⏎").fight.turn == "Wren"
    assert dusk.type("J").fight.order[:2] == ["Hanson", "Wren"]


def test_a_timed_effect_and_a_reminder_show_their_time(dusk):
    dusk.type("epoison3⏎Etorch⇥2⏎")
    assert "poison (3 rounds)" in dusk.pane("cards")
    assert "torch (2 rounds)" in dusk.pane("cards")


def test_names_with_spaces_and_numbers_can_be_typed(dusk):
    dusk.type("+2grave hag⏎dgrave hag 2 10⏎")
    assert (dusk["Grave hag 1"].hp, dusk["Grave hag 2"].hp) == (60, 50)


def test_dice_as_an_amount_and_another_pool(dusk):
    dusk.type("d2d1+1s⏎")
    assert (dusk["Wren"].hp, dusk["Wren"].sta) == (30, 27)


def test_a_character_is_made_in_mid_fight(dusk):
    dusk.type("CAda Swift⇥⇥⇥20⇥6 9 {ctrl+s}")
    assert (dusk["Ada Swift"].stats["int"], dusk["Ada Swift"].stats["ref"], dusk["Ada Swift"].init) == (6, 9, 20)


def test_a_refused_attack_says_why_before_any_roll(dusk):
    dusk.type("aga parry⏎")
    assert "never arrows" in dusk.dock


def test_the_odds_follow_the_words_and_can_be_compared(gm):
    gm.type("⏎:create Ada ref=8 swordsmanship=6 weapons=arming-sword⏎:effect gb stun⏎agb")
    assert "hit 93% · critical 80%" in gm.dock
    assert "hit 93% · critical 80%" not in gm.type(" head").dock
    assert "strong" in gm.type("=").page


def test_what_the_odds_leave_out_stands_beside_them(gm):
    gm.type("⏎:create Ada ref=8 swordsmanship=6 weapons=arming-sword⏎:effect gb stun⏎agb")
    assert "Not counted" not in gm.dock
    assert "Not counted" not in gm.type("=").page
    assert "Not counted: what a fumble does." in gm.type("↓").page
    assert "fumbles aside" in gm.type("⏎").dock
    assert "Not counted" not in gm.dock


def test_repeat_makes_the_last_attack_again(dusk):
    dusk.type("aga23v22⏎9⏎20⏎.23v22⏎2⏎10⏎")
    assert dusk["Ghoul 1"].hp == 15


def test_the_command_line_completes_recalls_and_keeps_a_bad_line(dusk):
    dusk.type(":dam⇥joh⇥5⏎:↑⏎")
    assert dusk["Johan"].hp == 30
    dusk.type(":damage nobody 5⏎")
    assert "damage nobody 5" in dusk.dock
    assert "Nobody in this fight is called" in dusk.dock


def test_pasted_lines_wait_for_enter_and_are_never_keys(dusk):
    dusk.controller.paste("nnn")
    dusk.type(":").controller.paste("damage wren 1\r\ndamage wren 2\n")
    assert (dusk.fight.turn, dusk["Wren"].hp) == ("Wren", 30)
    assert "damage wren 2" in dusk.dock
    assert (dusk.type("⏎")["Wren"].hp, dusk.is_on_main_screen) == (27, True)


@pytest.mark.parametrize("example", range(len(registry.game_ids())))
def test_every_action_opens_from_the_palette_and_closes_with_escape(example):
    with Keyboard() as gm:
        gm.type("↓" * example + "⏎n!")
        labels = [item.label for item in gm.type("p").controller.mode.items()]
        gm.type("⎋")
        assert len(labels) > len(gm.controller.session.rules.verbs_by_name)
        for label in (each for each in labels if each not in ("quit", "simulate")):
            gm.type(f"p{label}⏎")
            assert gm.pane("dock") + gm.pane("page") + gm.pane("footer")
            assert gm.type("⎋⎋").is_on_main_screen


def test_a_healing_spell_is_not_offered_to_a_foe(dusk):
    assert "target   Wren" in dusk.type("mmagic healing⇥").dock


def test_luck_is_not_spent_again_by_a_repeat(dusk):
    dusk.type("aga luck 2⏎20v30⏎.")
    assert "LUCK" not in dusk.dock


def test_the_first_card_stays_selected_through_a_command_on_another(gm):
    assert gm.type("⏎dj1⏎d7⏎")["Wren"].hp == 23
