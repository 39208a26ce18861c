"""Making and editing sheets by keys."""

import pytest
from attrs import evolve

from tests.ui.keyboard import keys
from tracker.storage.library.library import Library
from tracker.ui.form.drawing.inputs import Click
from tracker.ui.form.opening import open_new_monster_form

HANSON = "CHanson⏎⏎wi⏎6⏎9⏎8⏎8⏎7⏎3⏎⏎7⏎⏎2⏎sw7⏎spe7⏎do6⏎at6⏎aw7⏎en6⏎r m5⏎in5⏎⏎sil⏎w st⏎⏎do ga⏎pad⏎⏎aa⏎ig⏎ax⏎qu⏎yr{ctrl+s}"


@pytest.fixture
def ford(gm):
    return gm.type("n1Ford⏎")


def combatant(gm, name):
    return next(who for who in gm.controller.scene.combatants if who.name == name)


def click(gm, wanted):
    """Click where the page draws this."""
    spots = gm.controller.mode.draw_page(116, 32).spots
    gm.controller.use_mouse("page", next(spot.value for spot in spots if spot.value == wanted), 0, False)


def test_hanson_is_entered_whole_in_few_keys(gm):
    shipped = combatant(gm.type("⏎"), "Hanson")
    typed = combatant(gm.type("Fn1Ford⏎").type(HANSON), "Hanson")

    assert evolve(typed, stats={}) == evolve(shipped, stats={})
    assert [typed.score(stat) for stat in ("cra", "luck", *shipped.stats)] == [5, 5, *shipped.stats.values()]
    assert len(keys(HANSON)) <= 150
    assert gm.is_on_main_screen


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("dex4", lambda who: who.score("dex")),
        ("arc4", lambda who: who.skills["archery"]),
        ("hp4", lambda who: who.hp),
        ("spel4", lambda who: who.skills["spell-casting"]),
        ("vi4", lambda who: who.vigor),
    ],
)
def test_one_number_is_changed_in_few_keys(dusk, typed, read):
    pressed = f"⏎e{typed}{{ctrl+s}}⎋"
    assert read(combatant(dusk.type(pressed), "Wren")) == 4
    assert dusk.is_on_main_screen
    assert len([key for key in keys(pressed) if not key.isdigit()]) <= 8


def test_a_field_is_found_by_its_initials(dusk):
    sp = dusk.type("⏎espll4{ctrl+s}⎋")["Wren"].sp
    assert (sp["left-leg"], sp["right-leg"], sp["left-arm"]) == (4, 5, 5)


def test_several_changes_are_one_undo_step(dusk):
    before = combatant(dusk, "Wren")
    after = combatant(dusk.type("⏎ebody9⏎dodge8⏎weapons⏎mace{ctrl+s}⎋"), "Wren")
    assert (after.max_hp, after.skills["dodge"], after.weapons[-1].id) == ((9 + 7) // 2 * 5, 8, "mace")
    assert combatant(dusk.type("u"), "Wren") == before
    assert "[" not in dusk.controller.message


def test_a_field_keeps_its_text_and_can_be_edited(ford):
    assert ford.type("CVesx⏎⇤→⌫k{ctrl+s}").fight.order == ["Vesk"]


def test_the_preview_follows_each_key(ford):
    assert "HP 35" in ford.type("CAda{ctrl+f}body9").page


def test_an_error_stands_at_its_field_and_stops_the_save(ford):
    lines = ford.type("CAda⏎⏎⏎6 x 7{ctrl+s}").page.splitlines()
    boxes = next(index for index, line in enumerate(lines) if "[6" in line)
    assert "REF: expected a whole number" in lines[boxes + 1]
    assert ford.fight.order == []
    assert ford.type("8{ctrl+s}")["Ada"].stats["ref"] == 8


def test_a_name_is_needed_and_must_be_free(dusk):
    assert "must be filled in" in dusk.type("C{ctrl+s}").page
    assert "already a Wren" in dusk.type("wren⏎").page


def test_esc_asks_only_if_there_is_typed_work(ford):
    assert ford.type("C⏎⏎⎋").is_on_main_screen
    assert "drop what you typed" in ford.type("CAda⎋").dock
    assert "Ada" in ford.type("⎋").page
    assert ford.type("⎋d").is_on_main_screen
    assert ford.type("CBo⎋s").fight.order == ["Bo"]


def test_the_arrows_walk_the_suggestions(ford):
    ford.type("CAda{ctrl+f}weapons⏎cross↓⏎{ctrl+s}")
    assert [each["id"] for each in ford["Ada"].weapons] == ["hand-crossbow"]


def test_an_entry_is_removed_and_a_skill_with_it(dusk):
    wren = combatant(dusk.type("⏎eweapons⏎←←{delete}⏎skills⏎{ctrl+u}arc2{ctrl+s}"), "Wren")
    assert ([each.id for each in wren.weapons], wren.skills) == (["dagger"], {"archery": 2})


def test_a_carried_weapon_is_edited_in_its_own_form(dusk):
    dusk.type("⏎eweapons⏎←⏎{ctrl+f}accuracy2{ctrl+s}{ctrl+s}")
    assert combatant(dusk, "Wren").weapon("dagger").accuracy == 2


def test_fields_suggestions_and_buttons_take_a_click(ford):
    ford.type("CAda")
    for wanted in (Click("option", "side", 1), Click("input", "armor"), Click("offer", place=1), Click("button")):
        click(ford, wanted)
    assert (ford["Ada"].side, ford["Ada"].sp["head"]) == ("foe", 12)  # The second armor is the chain coif.


def test_a_paste_fills_numbers_and_lists_and_never_saves(ford):
    ford.type("CAda⏎⏎⏎").controller.paste("6\t9\t8\n")
    ford.type("{ctrl+f}skills⏎").controller.paste("Dodge 6, archery 4\n\n")
    ford.type("{ctrl+f}notes⏎").controller.paste("One\r\nTwo\x1b[31m")
    assert ford.fight.order == []
    ada = combatant(ford.type("{ctrl+s}"), "Ada")
    assert (ada.stats, ada.skills) == ({"int": 6, "ref": 9, "dex": 8}, {"dodge": 6, "archery": 4})
    assert ada.notes == "One\nTwo␛[31m"


def test_a_character_is_kept_in_the_library_too(ford):
    assert ford.type("CAda⏎⏎⏎7{ctrl+l}").fight.order == ["Ada"]
    assert Library("witcher").sheets["ada"]["int"] == 7


def test_the_message_after_keeping_a_character_is_whole_sentences(dusk):
    assert dusk.type("CAda{ctrl+l}").controller.message.startswith("Ada ")


def test_suggestions_cover_neither_the_next_fields_nor_an_error(ford):
    assert "arming sword" in ford.type("CAda{ctrl+f}weapons⏎").page
    assert "arming sword" not in ford.type("dagger⏎").page
    ford.type("⎋dL{ctrl+n}spell⏎Zap⏎⏎⏎banana⏎")
    assert "earth" not in ford.page


def test_a_missing_spell_is_made_there_and_then(ford):
    assert 'Make "Ice lance"' in ford.type("CAda{ctrl+f}spells⏎Ice lance").page
    assert "New spell" in ford.type("⏎").page
    assert combatant(ford.type("4{ctrl+s}{ctrl+s}"), "Ada").spells == ("ice-lance",)
    assert Library("witcher").definitions["spells"]["ice-lance"]["sta"] == 4


@pytest.mark.parametrize(("choice", "is_natural"), [("", True), ("↓", False)])
def test_a_monsters_claws_are_natural_unless_the_gm_says_otherwise(ford, choice, is_natural):
    open_new_monster_form(ford.controller, "troll")
    assert "no melee bonus" in ford.type("{ctrl+f}weapons⏎claws 3d6").page
    troll = combatant(ford.type(choice + "⏎{ctrl+s}"), "Troll 1")
    assert (troll.side, troll.weapons[0].is_body) == ("foe", is_natural)


def test_a_characters_typed_weapon_is_held(ford):
    assert not combatant(ford.type("CAda{ctrl+f}weapons⏎Cleaver 3d6{ctrl+s}"), "Ada").weapons[0].is_body


def test_argosa_has_the_same_form(gm):
    gm.type("n2Ford⏎CBrenna⏎⏎fi⏎⏎3 15 {ctrl+f}weapons⏎long sw⏎⏎m⏎y{ctrl+s}")
    brenna = combatant(gm, "Brenna")
    assert (brenna.calling, brenna.level, brenna.stats) == ("fighter", 3, {"str": 15})
    assert (brenna.weapons[0].id, brenna.armor, brenna.shield) == ("long-sword", "medium", True)

    open_new_monster_form(gm.controller, "cave troll", 2)
    troll = combatant(gm.type("6{ctrl+f}weapons⏎claws 2d6{ctrl+s}"), "Cave troll 2")
    assert (troll.max_hp, troll.weapons[0].natural) == (6 * 9 // 2, True)


def test_a_talent_completes_with_its_rank(ford):
    assert combatant(ford.type("CAda{ctrl+f}talents⏎fer3{ctrl+s}"), "Ada").ranks == {"fervor": 3}


@pytest.mark.parametrize("example", ["⏎", "↓⏎"])
def test_a_sheet_is_given_a_trigger_of_its_own_and_it_fires(gm, example):
    gm.type(f"{example}⏎etrig⏎⏎{{ctrl+f}}at⏎fight-o⏎{{ctrl+f}}results⏎⏎{{ctrl+f}}heal⏎3" + "{ctrl+s}" * 3)
    name = gm.controller.selection.require(gm.controller.scene).name
    assert "heal 3" in gm.type("etrig⏎").page
    hp = gm.type("⎋⎋d5⏎")[name].hp
    assert gm.type(":start⏎")[name].hp == hp + 3


def test_an_ability_with_uses_is_shown_on_a_sheet_that_is_in_no_fight(dusk, write):
    write("library/witcher/bard.toml", '[abilities.song]\nuses = "{will}"\n[sheets.skald]\ntalents = ["song"]\n')
    assert "song" in dusk.type("Lskald").pane("page", 196, 50)
    assert "song" in dusk.type("⏎e").page
