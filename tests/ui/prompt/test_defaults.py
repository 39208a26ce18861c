"""A prompt opens on what a GM would choose."""

import pytest


def fields(gm):
    """The prompt's first lines, with single spaces."""
    return " ".join(" ".join(gm.dock.splitlines()[1:4]).split())


def last_command(gm):
    return next(gm.controller.session.actions()).command


def logged(gm):
    return "\n".join(entry.text for entry in next(gm.controller.session.actions()).log)


# The party


def test_rest_after_a_fight_is_for_those_of_the_party_who_can_rest(dusk):
    dusk.type(":damage storm 36 death=1⏎aga16v30⏎ZN5⏎")
    assert last_command(dusk).args["who"] == ["wren", "hanson", "johan"]


def test_the_marked_rest_in_place_of_the_whole_party(dusk):
    assert last_command(dusk.type("j N⏎")).args["who"] == ["hanson"]


@pytest.mark.parametrize("verb", ["drink", "oil", "adrenaline", "repair"])
def test_potions_oils_and_repairs_do_not_open_on_the_selected_foe(dusk, verb):
    assert fields(dusk.type(f"aga16v30⏎p{verb}⏎")).startswith("who Wren")


def test_the_end_of_a_fight_takes_the_selection_off_a_foe(dusk):
    assert dusk.type("dw5⏎aga16v30⏎Zh5⏎")["Wren"].hp == 30


def test_a_new_argosa_adventure_is_for_the_whole_party(bridge):
    assert "who Korrin, Ysolde, Tamsin, Dov" in fields(bridge.type("{end}padventure⏎"))


@pytest.mark.parametrize(("days", "kind"), [("", "short"), ("5", "sleep"), ("7", "long")])
def test_the_kind_of_an_argosa_rest_follows_from_its_days(bridge, days, kind):
    assert f"kind {kind}" in fields(bridge.type(f"ZN{days}"))


# The healer


def test_the_best_healer_who_is_up_is_offered_and_then_the_last_one_used(dusk):
    dusk.type(":wound storm cracked-ribs⏎")
    assert "healer Johan" in fields(dusk.type("S"))  # First Aid 4, to Wren's 3.
    assert "healer Wren" in fields(dusk.type("⎋:set johan state=down⏎S"))
    dusk.type("s h⏎11⏎")
    assert "healer Hanson" in fields(dusk.type("S"))
    assert "healer Wren" in fields(dusk.type("⎋:set hanson state=down⏎S"))


def test_the_dying_are_never_offered_as_healers(dusk):
    dusk.type(":set johan first-aid=60⏎:wound storm cracked-ribs⏎S⏎1⏎⏎⎋:damage johan 41 death=1⏎")
    assert dusk["Johan"].state == "dying"
    assert "healer Wren" in fields(dusk.type("Sj "))
    assert "healer Wren" in fields(dusk.type("⎋:wound hanson cracked-ribs⏎Sh "))


def test_a_doctor_treats_by_hand_and_a_mage_by_spell(dusk):
    dusk.type(":set johan healing-hands=6⏎:wound wren cracked-ribs⏎")
    assert "healer Johan" in fields(dusk.type("T"))
    assert "healer Storm" in fields(dusk.type("⏎11⏎Tspell "))


def test_an_apothecary_is_offered_for_stitches(bridge):
    bridge.type(":set party skills=athletics⏎:set tamsin skills=apothecary⏎:trauma dov blade 9⏎")
    assert "healer Tamsin" in fields(bridge.type("T"))
    assert "healer Korrin" in fields(bridge.type("⎋S")), "a bandage is the action of the one whose turn it is"
    assert "healer Tamsin" in fields(bridge.type("⎋ZS"))


def test_a_line_names_no_healer_of_its_own_accord(dusk):
    dusk.type(":wound storm cracked-ribs⏎S⏎11⏎:stabilize storm check=11⏎")
    assert logged(dusk).startswith("Storm, First Aid")


# The weapon


def test_the_weapon_that_does_most_is_drawn_whatever_was_used_last(dusk):
    dusk.type("+bandit 1⏎+griffin 1⏎naba20v30⏎")
    assert last_command(dusk).args["weapon"] == "witchers-steel-sword"
    assert "silver sword" in fields(dusk.type("agrif"))


def test_an_oil_counts_toward_what_a_weapon_does(dusk):
    dusk.type(":set johan weapons=arming-sword,arming-sword⏎:oil johan necrophage arming-sword-2⏎nn")
    assert last_command(dusk.type("aga20v30⏎")).args["weapon"] == "arming-sword-2"


def test_the_gms_own_pick_of_weapon_stays_and_no_line_follows_it(dusk):
    dusk.type("naga steel s⏎20v30⏎")
    assert "steel sword" in fields(dusk.type("agb"))
    assert "silver sword" in logged(dusk.type("⎋:attack hanson ga attack=20 defense=30⏎"))


def test_argosa_draws_the_better_of_two_melee_weapons_but_no_bow(bridge):
    bridge.type(":set korrin weapons=dagger,long-sword,heavy-crossbow⏎")
    assert "weapon long sword" in fields(bridge.type("a"))
    assert "weapon dagger" in fields(bridge.type("oa dagger⏎7⏎a"))


# Words


@pytest.mark.parametrize("key", ["⏎", "⇥", "!", "2", " h"])
def test_a_word_that_fits_two_fields_is_shown_as_both_and_not_taken(dusk, key):
    dock = dusk.type(f"aga long{key}").dock
    assert "weapon: long bow  situations: long range" in dock


@pytest.mark.parametrize("keys", ["long r⏎", "long↓↓⏎", "situations long⏎"])
def test_the_gm_says_which_field_a_word_is_for(dusk, keys):
    assert "- long range 4" in dusk.type(f"aga {keys}").dock


def test_steel_is_not_silently_a_steel_door(dusk):
    assert "could be steel door or witcher's steel sword" in dusk.type("naga steel⏎").dock


def test_a_later_word_of_a_rare_option_is_no_rival_to_a_usual_one(dusk):
    assert "could be" not in dusk.type("aga do⏎").dock


def test_a_field_can_be_given_as_on_a_line(dusk):
    assert "+ mod 2" in dusk.type("aga mod=2").dock
    assert "minutes 10" in fields(dusk.type("⎋Pminutes=10⇥"))


def test_a_match_starts_a_word(dusk):
    assert "Nothing matches" in dusk.type("eoxi").dock
    assert "magic healing" in fields(dusk.type("⎋eheal"))


@pytest.mark.parametrize("keys", ["+3 drowners⏎", "+3drowners 5⏎", ":add 3 drowners⏎"])
def test_a_plural_names_a_monster(dusk, keys):
    assert "Drowner 3" in dusk.type(keys).fight.order


def test_an_irregular_plural_names_a_monster_in_argosa(bridge):
    assert "Wolf 2" in bridge.type("+2 wolves⏎").fight.order


@pytest.mark.parametrize(
    ("typed", "name"),
    [("mudling", "Mudling"), ("2 mudlings", "Mudling"), ("bog witch", "Bog witch"), ("wolf herder", "Wolf herder")],
)
def test_a_monster_that_is_missing_is_offered_to_be_made(bridge, typed, name):
    assert "make a monster called" in bridge.type(f"+{typed}").dock
    assert name in bridge.type("⏎").page


def test_a_rank_may_follow_a_monsters_name(bridge):
    assert "Ogre 2 is a Boss" in logged(bridge.type("+ogre boss⏎"))


def test_a_count_may_be_pasted_with_a_monster(dusk):
    dusk.type("+").controller.paste("3 drowners\n")
    assert "Drowner 3" in dusk.type("⏎").fight.order


@pytest.mark.parametrize("keys", ["P", "pmodify⏎"])
def test_an_empty_prompt_does_not_quote_a_line(dusk, keys):
    dock = dusk.type(keys).dock
    assert "Say " in dock
    assert "=" not in dock


def test_a_number_out_of_range_is_not_previewed_as_another(dusk):
    dock = dusk.type("ZN0").dock
    assert "days must be from 1" in dock
    assert "rests" not in dock


# Defenses


@pytest.mark.parametrize("words", ["", " dodge"])
def test_a_defense_named_at_a_roll_lasts(dusk, words):
    dusk.type(f":set ga weapons=dagger⏎nnnaj fast{words}⏎block⏎40⏎40⏎")
    assert logged(dusk).count("block): ") == 2
    assert "defense block" in fields(dusk.type("aj"))


def test_on_a_line_a_defense_named_at_a_roll_is_for_that_blow(dusk):
    dusk.type(":attack hanson johan fast defense=block,40,40⏎")
    assert (logged(dusk).count("block): "), logged(dusk).count("dodge): ")) == (1, 1)


@pytest.mark.parametrize("keys", ["block,40", "block 40", "block, 40", "bl40"])
def test_a_defense_and_its_total_are_typed_together(dusk, keys):
    dusk.type(f"nnnaj plain⏎{keys}⏎")
    assert "block): " in logged(dusk)
    assert " v 40" in logged(dusk)


def test_a_defense_and_its_total_can_be_pasted(dusk):
    dusk.type("nnnaj plain⏎").controller.paste("block,40")
    assert "block): " in logged(dusk.type("⏎"))


def test_a_sheet_names_its_usual_defense(dusk):
    assert "defense parry" in fields(dusk.type(":set johan usual-defense=parry⏎nnnaj"))
    assert "is no defense" in dusk.type("⎋:set johan usual-defense=hide⏎").dock


def test_a_friend_does_not_defend_against_a_spell_unless_the_gm_says_so(dusk):
    dusk.type("nnnnnnn:effect wren ambushed⏎mhallow w ")
    assert "defense undefended" in fields(dusk)
    assert "(+17)" in dusk.dock  # WILL 10 and Spell Casting 7, with nothing for the ambush.
    assert "defense dodge" in fields(dusk.type("dodge "))
    assert "defense dodge" in fields(dusk.type("⎋mhallow ga "))


# Who acts


def test_before_initiative_the_next_attack_is_by_the_last_attackers_side(gm):
    assert fields(gm.type("⏎agb16v30⏎a")).startswith("who Wren target Ghoul 2")
    assert fields(gm.type("⎋ja")).startswith("who Ghoul 3"), "one whom the GM selects still attacks"


def test_the_attacker_is_the_last_target_offered(dusk):
    dock = dusk.type("a").pane("dock", 196, 30)
    assert dock.index("s Storm") < dock.index("w Wren")


def test_before_initiative_in_argosa_too(gm):
    assert fields(gm.type("↓⏎aoa7⏎a")).startswith("who Korrin")


def test_speaker_and_listener_swap_for_the_reply(dusk):
    assert fields(dusk.type("vj persuade⏎12v30!v")).startswith("speaker Johan listener Wren")
    assert fields(dusk.type("persuade⏎12v30!v")).startswith("speaker Wren listener Johan")


# Warnings


def test_overexertion_shows_as_the_spell_is_chosen(dusk):
    assert "Costs 1 of 35 Stamina · Vigor 2" in dusk.type("nmigni").dock
    assert "3 over it costs 15 HP" in dusk.type(" ga 5").dock


@pytest.mark.parametrize("keys", ["dga3", "bga3t", "aga"])
def test_a_corpse_is_not_harmed_without_a_word(dusk, keys):
    assert "Ghoul 1 is dead already" in dusk.type(f"dga30⏎{keys}").dock
    assert "Ghoul 1 is dead already" in logged(dusk.type("!"))


def test_an_argosa_corpse_gets_the_same_warning(bridge):
    assert "Ogre 1 is dead already" in bridge.type(":set oa state=dead⏎doa3").dock
