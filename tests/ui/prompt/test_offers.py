"""What a prompt offers by itself, and what the screen says when it matters."""

from tests.ui.pages.test_fight_files import edit_file, rest


def test_each_of_a_group_uses_its_own_weapon(dusk):
    dusk.type("+2bandit 30⏎:fumble ba melee 7⏎nnnnnnnngj⏎40⏎40⏎")
    log = dusk.full_log
    assert "Bandit 1 attacks Johan (dagger" in log
    assert "Bandit 2 attacks Johan (iron long sword" in log


def test_each_defender_chooses_as_the_blow_comes(dusk):
    dusk.type("nnngj,j,s,s⏎rep⏎40⏎block⏎40⏎")
    assert all(chip in dusk.dock for chip in ("Ghoul 2: attack", "Johan: block 40", "Storm: dodge (total)"))
    dusk.type("40⏎40⏎")
    assert "Ghoul 1 attacks Johan (claws, reposition)" in dusk.full_log
    assert dusk["Johan"].reliability("krigsverd") == 9


def test_an_unknown_spell_is_cast_as_unlisted_with_its_dice(dusk):
    dusk.type("nnnnnnnmfireball gb 4 3d6⏎25v15⏎2⏎9⏎")
    assert "Storm casts fireball" in dusk.full_log
    assert (dusk["Storm"].sta, dusk["Ghoul 2"].hp) == (31, 16)


def test_care_is_offered_to_one_who_needs_it_and_a_second_name_is_the_healer(dusk):
    dusk.type(":wound storm cracked-ribs⏎S")
    assert "Storm" in dusk.dock.split("\n")[1]
    assert "Johan's First Aid" in dusk.type("s j⏎").dock


def test_repeat_makes_the_next_roll_of_a_treatment(dusk):
    dusk.type(":wound storm cracked-ribs stabilized⏎T⏎13⏎.13⏎")
    assert dusk["Storm"].wound("cracked-ribs").stage == "treated"


def test_repeat_asks_for_a_target_when_the_last_has_fallen(dusk):
    dusk.type("aga dagger 16v30⏎dga30⏎.")
    assert all(word in dusk.dock for word in ("Ghoul 2", "dagger"))


def test_a_dead_fighter_is_not_offered_as_the_attacker(dusk):
    assert "Wren" not in dusk.type(":set wren state=dead⏎a").dock.split("\n")[1]


def test_a_mount_is_not_offered_as_a_rider_and_joins_its_riders_side(dusk):
    dusk.type("+horse⏎pmount⏎h⏎")
    assert (dusk["Hanson"].mount, dusk["Horse 1"].side) == ("Horse 1", "party")


def test_a_witcher_is_offered_steel_for_a_man_and_silver_for_a_monster(dusk):
    assert "steel sword" in dusk.type("+bandit⏎naba").dock
    assert "silver sword" in dusk.type("⎋aga").dock


def test_weapons_are_completed_on_the_sheet(dusk):
    assert "witcher's silver sword" in dusk.type("⏎eweapons⏎silv").page
    assert [each["id"] for each in dusk.type("{ctrl+s}")["Wren"].weapons] == [
        "long-bow",
        "dagger",
        "witchers-silver-sword",
    ]


def test_a_field_is_found_by_what_it_is_for(dusk):
    assert "Dodge/Escape 6 - outnumbered 2" in dusk.type("nnnaw outn 3⏎").dock


def test_the_gms_own_sheets_come_first_and_the_party_is_added_at_once(gm, home):
    (home / "party.csv").write_text("Name,Side\nSir Zażółć,party\nAda,party\n", encoding="utf-8")
    gm.type(f"n1Ford⏎I{home}/party.csv⏎⏎⎋")
    assert gm.type("+sir⏎").fight.order == ["Sir Zażółć"]
    assert gm.type("dsir zazolc3⏎")["Sir Zażółć"].hp == 22
    assert gm.type("+party⏎").fight.order == ["Sir Zażółć", "Ada"]


def test_a_refused_roll_is_said_once_and_typed_over(dusk):
    assert dusk.type("aga23v22⏎11⏎").dock.count("cannot give 11") == 1
    assert dusk.type("2⏎10⏎")["Ghoul 1"].hp == 20


def test_a_long_action_is_summed_up_and_the_last_foe_is_announced(dusk):
    dusk.type(":hit ghouls 4 torso⏎")
    assert "Ghoul 1 25 → 23 · Ghoul 2 25 → 23" in dusk.pane("footer")
    assert "Z ends the fight" in dusk.type("dghouls 30⏎").pane("footer")
    assert "Ghoul 2" not in dusk.pane("cards"), "a group that has all fallen is one row"
    assert "N rest" in dusk.type("Zj").pane("footer")


def test_the_acting_card_stays_in_view_wherever_the_selection_is(dusk):
    assert "Wren" in dusk.type("+30wolf 1⏎{end}").pane("cards", 55, 11)


def test_no_letter_is_lost_where_a_line_wraps(dusk):
    dusk.type("agb!")
    whole = "".join(dusk.pane("log", 300, 99).replace("━", "").replace("·", "").split())
    for width in range(60, 80):
        assert "".join(dusk.pane("log", width, 99).replace("━", "").replace("·", "").split()) == whole


def test_a_phrase_wins_over_its_words_in_the_logs_search(dusk):
    dusk.type("dga3⏎dgc1⏎l/ghoul 1: 25⏎x⏎")
    assert (dusk["Ghoul 1"].hp, dusk["Ghoul 3"].hp) == (25, 24)


def test_the_cursor_stays_on_its_fight_when_the_list_reorders(dusk):
    assert "› Battlefield at dusk" in dusk.type("FcSpare⏎").page


def test_the_question_about_a_broken_file_goes_when_the_file_is_mended(dusk):
    rest(dusk)
    edit_file("\nhp = 30", "\nhp = lots")
    rest(dusk)
    edit_file("hp = lots", "hp = 9")
    assert rest(dusk).is_on_main_screen
    assert "Wren: HP 30 → 9" in dusk.pane("footer")


def test_an_enter_too_many_does_not_hold_up_the_fight(dusk):
    dusk.type("d7⏎⏎n")
    assert (dusk.fight.turn, dusk.is_on_main_screen) == ("Hanson", True)


def test_the_rolls_of_a_landed_blow_can_be_typed(dusk):
    dusk.type("bga10 simple>9⏎")
    assert dusk["Ghoul 1"].wound_ids == ["cracked-ribs"]


def test_only_one_who_can_phase_is_offered_it(dusk):
    dusk.type(":rule foe-rolls=ask⏎:add wraith init=1⏎")
    at_a_ghoul = dusk.type("agb⏎24⏎").dock
    assert "reposition" in at_a_ghoul
    assert "phase" not in at_a_ghoul
    assert "phase" in dusk.type("⎋awraith⏎24⏎").dock
