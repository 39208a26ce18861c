import os
import re

import pytest

from tests.ui.keyboard import Keyboard
from tracker.games import registry
from tracker.storage.disk import places
from tracker.storage.library.library import Library
from tracker.ui.actions import action_for
from tracker.ui.state.key_names import key_named


def test_the_sheet_explains_a_stat_and_edits_one(dusk):
    dusk.type(":wound wren broken-ribs⏎⏎")
    assert "6 = 7, -1 broken ribs" in dusk.page
    dusk.type("edex⏎4⏎weapons⏎{ctrl+u}Cleaver 3d6+1 slashing⏎{ctrl+s}⎋")
    assert (dusk["Wren"].stats["dex"], dusk["Wren"].weapons[0]["id"]) == (3, "cleaver")


def test_a_bad_value_stays_to_be_mended(dusk):
    dusk.type("⏎eref⏎nine⏎")
    assert "expected a whole number" in dusk.page
    assert dusk["Wren"].stats["ref"] == 7


def test_a_critical_row_shows_its_stages_and_is_applied_to_the_selected(dusk):
    dusk.type("jcc9")
    assert all(word in dusk.page for word in ("ruptured spleen", "fresh", "stabilized", "treated", "every 10 rounds"))
    dusk.type("⏎")
    assert (dusk["Hanson"].wound_ids, dusk["Hanson"].effect_ids) == (["ruptured-spleen"], {"bleed"})


def test_a_row_can_be_rolled(dusk):
    assert "Rolled" in dusk.type("c ").page


def test_search_finds_an_effect_and_applies_it(dusk):
    assert "Endurance DC 15" in dusk.type("/poison").page
    assert dusk.type("⏎")["Wren"].effect_ids == {"poison"}


def test_trauma_can_be_read_but_not_applied_from_the_other_game(dusk):
    dusk.type("t⏎")
    assert "Tales of Argosa" in dusk.controller.message


def test_a_setting_says_what_it_does_and_is_switched(dusk):
    assert "each critical earns a d6" in dusk.type(",adren").page
    assert dusk.type("⏎").fight.settings["adrenaline"] == "on"


def test_the_log_is_searched_and_filtered(dusk):
    dusk.type("dj3⏎dh4⏎ds5⏎l/hanson⏎")
    assert "35 → 31" in dusk.page
    assert "Johan: 40" not in dusk.page
    dusk.type("⎋jjlf")
    assert "Johan: 40 → 37" in dusk.page
    assert "35 → 31" not in dusk.page


def test_an_old_attack_is_moved_to_another_target_after_showing_the_differences(dusk):
    dusk.type("aga23v22⏎9⏎20⏎ndga4⏎l↑↑egc!")
    assert "Ghoul 1: HP 16 → 21" in dusk.page
    assert "Ghoul 3: HP 25 → 20" in dusk.page
    assert dusk["Ghoul 1"].hp == 16
    dusk.type("⏎")
    assert (dusk["Ghoul 1"].hp, dusk["Ghoul 3"].hp, dusk.fight.turn) == (21, 20, "Hanson")
    dusk.type("u")
    assert (dusk["Ghoul 1"].hp, dusk["Ghoul 3"].hp) == (16, 25)


def test_an_old_roll_is_corrected(dusk):
    dusk.type("aga23v22⏎9⏎20⏎nl↑e⏎↓↓↓2!⏎")
    assert dusk["Ghoul 1"].hp == 15


def test_an_old_action_is_struck_out(dusk):
    dusk.type("dj3⏎dj4⏎l↑x⏎")
    assert dusk["Johan"].hp == 36
    assert "40 → 37" not in dusk.pane("log")


def test_the_bestiary_previews_copies_edits_and_adds(dusk):
    assert "claws" in dusk.type("Lnekker").pane("page", 116, 32)
    dusk.type("⏎cNekker elder{ctrl+f}max-hp⏎30{ctrl+s}⎋+nekker el⏎")
    assert dusk["Nekker elder 1"].max_hp == 30
    assert Library("witcher").sheets["nekker-elder"]["hp"] == 30


def test_a_combatant_is_saved_to_the_library(dusk):
    dusk.type("pkeep⏎⏎")
    assert Library("witcher").sheets["wren"]["dex"] == 9


def test_importing_shows_what_it_takes_before_it_writes(dusk, home):
    (home / "party.csv").write_text("Name,Side,REF\nAda,party,9\n")
    dusk.type(f"I{home}/par⇥⏎")
    assert "Ada" in dusk.page
    assert not Library("witcher").sheets
    dusk.type("⏎⎋+ada⏎20⏎")
    assert dusk["Ada"].stats["ref"] == 9


def test_a_file_that_is_dragged_into_the_terminal_is_found(dusk, write):
    path = str(write("party (1).csv", "Name,Side,REF\nAda,party,9\n"))
    dusk.type("I").controller.paste(f'"{path}"' if os.name == "nt" else re.sub(r"[ ()]", r"\\\g<0>", path))
    assert "Ada" in dusk.type("⏎").page


def test_the_simulator_refuses_an_empty_side(dusk):
    assert "foe" in dusk.type(":remove foes⏎M").page


def test_the_report_is_written_beside_the_save(dusk):
    dusk.type("dj3⏎preport⏎")
    assert "Johan" in (places.saves() / "Battlefield at dusk.md").read_text(encoding="utf-8")


def test_argosas_help_and_footer_offer_nothing_of_the_witchers(gm):
    text = gm.type("↓⏎").pane("footer", 200) + gm.type("?").pane("page", 200, 300)
    assert "CC BY-SA 4.0" in text
    assert not any(word in text for word in ("Stamina", "criticals", "Resolve", "silver", "Witcher"))


@pytest.mark.parametrize("name", ["[bold]x[/]", "[/]", "龍の騎士 🐉", "שומר", "a\x1b[31mb"])
def test_a_name_stays_text_in_every_pane(gm, name):
    gm.type("⏎:").controller.paste(f'create "{name}" init=30\n')
    gm.type("⏎n!")
    shown = name.replace("\x1b", "␛")
    assert all(shown in gm.pane(pane) for pane in ("header", "initiative", "cards", "log"))


def test_forty_combatants_keep_the_acting_one_in_view(gm):
    gm.type("⏎+32nekker⏎n!")
    for _ in range(45):
        turn = gm.type("n").fight.turn
        assert turn in gm.pane("initiative", 21, 11)
        assert turn in gm.pane("cards", 55, 11)


def test_a_new_fight_asks_which_game():
    with Keyboard() as gm:
        assert "Tales of Argosa" in gm.type("n").dock
        assert gm.type("2Bridge⏎").fight.ruleset == "argosa"


@pytest.mark.parametrize("example", range(len(registry.game_ids())))
def test_each_key_in_the_footer_has_an_action(gm, example):
    game = gm.type("↓" * example + "⏎n!").controller.session.rules.id
    hints = gm.controller.mode.hints() + gm.type("Z").controller.mode.hints()
    assert all(key.isdigit() or action_for(game, key_named(key)) for key, _ in hints)


def test_a_list_is_searched_without_regard_to_accents(dusk):
    dusk.type(":set Wren name=Jaskółka⏎:keep Jaskółka⏎Ljaskolka")
    assert "› Jaskółka" in dusk.page


def test_the_log_is_searched_without_regard_to_accents(dusk):
    dusk.type(":set Wren name=Jaskółka⏎d7⏎l/jaskolka: 30")
    assert "Jaskółka: 30 → 23 HP" in dusk.page


def test_a_prompt_prefers_the_name_whose_accents_were_typed(dusk):
    dusk.type(":set Wren name=Zoë⏎:set Hanson name=Zoe⏎dzoe 3⏎dzoë 5⏎")
    assert [who.max_hp - who.hp for who in dusk.controller.scene.combatants if who.name == "Zoe"] == [3]
    assert [who.max_hp - who.hp for who in dusk.controller.scene.combatants if who.name == "Zoë"] == [5]


def test_moving_up_the_order_stores_where_the_combatant_went(dusk):
    dusk.type("jK")
    command = next(dusk.controller.session.actions()).command
    assert command.args == {"who": ["hanson"], "where": "before", "other": ["wren"]}


TWO_TARGETS = (
    ":remove all⏎:create Ana hp=90 init=20 weapons=arming-sword⏎"
    ":create Bo side=foe hp=90 init=10⏎:create Cy side=foe hp=90 init=5⏎:start⏎"
)


def test_a_blow_corrected_into_a_miss_leaves_the_next_its_own_dice(gm):
    gm.type(f"⏎{TWO_TARGETS}:attack Ana Bo,Cy fast attack=16,16 defense=15,15 location=1,2 damage=13,6⏎")
    gm.type("le⏎10!!⏎")
    assert (gm["Bo"].hp, gm["Cy"].hp) == (90, 90 - 6)


def test_a_blow_corrected_to_another_target_takes_its_dice_along(gm):
    gm.type(f"⏎{TWO_TARGETS}:attack Ana Bo attack=16 defense=15 location=2 damage=6⏎")
    gm.type("leCy⏎!⏎")
    assert (gm["Bo"].hp, gm["Cy"].hp) == (90, 90 - 6)


def test_stepping_back_to_make_a_blow_miss_leaves_the_next_its_own_dice(gm):
    gm.type(f"⏎{TWO_TARGETS}:rule foe-rolls=ask⏎")
    gm.type("aBo,Cy fast⏎16⏎15⏎1⏎13⏎16⏎15⏎2⏎6")
    gm.type("↑" * 10 + "10⏎!")
    assert (gm["Bo"].hp, gm["Cy"].hp) == (90, 90 - 6)


@pytest.mark.parametrize(("damage", "to_cy"), [("7", 7), ("7,9", 9)])
def test_a_spells_damage_stays_with_the_others_when_its_first_target_now_dodges(gm, damage, to_cy):
    gm.type(f"⏎{TWO_TARGETS}:set Ana vigor=9⏎")
    gm.type(f":cast Ana igni Bo,Cy sta=2 attack=16 defense=15,15 damage={damage} chance=99,99⏎")
    gm.type("le⏎↓20⏎!⏎")
    assert (gm["Bo"].hp, gm["Cy"].hp) == (90, 90 - to_cy)
