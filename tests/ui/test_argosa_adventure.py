"""A magic user, a cultist, a bard and a fighter play two fights and a rest, by keys alone."""

import pytest

from tracker.ui.main_footer import MainFooter
from tracker.ui.panes.layout import ScreenLayout

PARTY = (
    "CIlse⏎⏎mag⏎elf⏎3⏎8 13 11 16 12 13 10 {ctrl+f}spells⏎hellb⏎{ctrl+l}",
    "CBrom⏎⏎cul⏎dwa⏎3⏎13 10 14 10 11 16 12 {ctrl+f}spells⏎blessed⏎{ctrl+l}",
    "CLark⏎⏎bard⏎hum⏎3⏎10 15 12 12 11 10 16 {ctrl+l}",
    "CHild⏎⏎fig⏎hum⏎3⏎16 13 14 10 11 10 9 {ctrl+f}weapons⏎long sw⏎{ctrl+f}abil⏎prot⏎two h⏎{ctrl+l}",
)
WYRM = """BARROW WYRM #1 AC 14 HD 5+2 Bite 1d10 Nat 19 Knocked Prone S18 D12 C16 I6 P12 W11 Ch5 L8. Re-
gen (all, fire). Frost Breath (recharge 30%) Close range, 8 damage (Luck (Dex) save for half). Reac 2–12 Hostile."""


@pytest.fixture
def barrow(gm):
    gm.type("n2Barrow⏎")
    for character in PARTY:
        gm.type(character)
    return gm


def footer(gm):
    return dict(MainFooter().hints(gm.controller))


def test_two_fights_and_a_rest(barrow):
    gm = barrow.type("Lhd 7 troll⏎a⏎⎋+2 skel⏎n3⏎")
    gm.type("chell sa,sb⏎9⏎11⏎1⏎9⏎")
    assert (gm["Skeleton 1"]["state"], gm["Ilse"]["uses"], gm["Ilse"]["ddm"]) == ("dead", 2, 1)
    assert "Unsteady Magic" in gm.full_log

    gm.type("ncbless⏎9⏎8⏎")
    assert (gm["Brom"]["uses"], gm["Brom"]["ddm"]) == (2, 2)
    gm.type("upfavour⏎⏎cbless⏎⏎")
    assert (gm["Brom"]["uses"], gm["Brom"]["ddm"], gm["Brom"]["favour"]) == (2, 1, False)

    gm.type("nAhild⏎nAtwo⏎ata⏎18⏎8⏎")
    assert (gm["Lark"]["uses"], gm["Hild"]["style"], gm["Troll 1"]["hp"]) == (2, "two-hander", 23)
    assert footer(gm)["1"] == "exploit the hit"
    gm.type("1trip⏎2⏎nbilse 6⏎")
    assert (gm["Ilse"]["hp"], footer(gm)["1"]) == (8, "rescue Ilse")
    gm.type("1⏎3⏎4⏎")
    assert (gm["Ilse"]["hp"], gm["Lark"]["rescue"], gm["Lark"]["luck"]) == (14, False, 11)

    gm.type("bta 40 fire⏎ZN⏎3⏎3⏎!P⇥2⏎")
    assert (gm["Ilse"]["uses"], gm["Hild"]["style"], gm["Brom"]["castings"]) == (3, "protector", [])

    gm.type("F↓↓⏎⏎⏎")
    gm.controller.paste(WYRM)
    gm.type("⏎+⏎n2⏎dba9⏎nnnn")
    assert footer(gm)["A"] == "Frost Breath"
    gm.type("Alark⏎3⏎")
    assert (gm["Lark"]["hp"], gm["Lark"]["rescue"]) == (14, False)
    assert "no Frost Breath left" in gm.pane("log")
    gm.type("n!")
    assert gm["Barrow Wyrm 1"]["hp"] == 24
    assert gm.type("bba 30 fire⏎Z")["Barrow Wyrm 1"]["state"] == "dead"


def test_favour_is_granted_and_taken_from_the_palette(barrow):
    assert barrow.type("pfavour⏎⏎")["Brom"]["favour"] is True
    assert "Brom has Favour already" in barrow.type("pfavour⏎").dock
    assert barrow.type("⎋pfavour⏎lost⏎")["Brom"]["favour"] is False


def test_a_small_panel_keeps_the_casting_check_the_uses_and_the_style(barrow):
    gm = barrow.type("+skel⏎n3⏎")
    panel = gm.pane("focus", height=3)
    assert "casting 17 or under" in panel
    assert "class uses 3/3" in panel
    assert "style in use two hander" in gm.type("nnnAtwo⏎").pane("focus", height=3)


def test_a_narrow_card_shows_its_rerolls(barrow):
    screen = ScreenLayout(barrow.type("+4 skel⏎n3⏎").controller).draw_screen(120, 36)
    assert "AC 11 Luck 12 Rerolls 3" in "".join(text for row in screen.rows for line in row for text, _ in line)


def test_the_footer_names_all_that_can_be_shaken_off(barrow):
    gm = barrow.type("+skel⏎n3⏎eilse burning⏎eilse prone⏎")
    assert footer(gm)["X"] == "shake off burning or prone"


def test_the_form_offers_a_cultist_blessings_and_lists_a_skill_once(gm):
    gm.type("n2Barrow⏎CBrom⏎⏎cul⏎{ctrl+f}skills⏎divine⏎")
    assert "[apothecary · divine lore ·  " in gm.page
    assert "Holy Smite" in gm.type("⏎").page
    assert "A Wisp Unseen" not in gm.page.partition("Holy Smite")[0]
