"""The three boxes of free text, in English and Russian, and the factors of damage."""

import pytest

from tests.games.witcher.foundry.actors import actor, sheet_of

PHYSICAL = ["slashing", "piercing", "bludgeoning"]


def sheet_with(**boxes):
    return sheet_of(actor("Bog Stalker", "monster", category="Relict", **boxes))


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Кровотечение, Яд, Страх", ["bleed", "poison", "fear"]),
        ("Невосприимчивость к кровопусканию, ядам и болезням.", ["bleed", "poison", "disease"]),
        ("Иммунитет к огню И оглушению; к сбиванию с ног", ["fire", "stun", "prone"]),
        ("рубящему, колющему или дробящему урону", PHYSICAL),
        ("Режущий/колющий/дробящий", PHYSICAL),
        ("урон от огня + урон кислотой", ["fire", "acid"]),
        ("<ul><li>— Отравлению</li><li>— Заморозке</li></ul>", ["poison", "freeze"]),
        ("кровопотеря - ошеломление • магическому очарованию", ["bleed", "stagger", "mind-magic"]),
        ("огнём, а также молниям", ["fire", "electric"]),
        ("Poison OR Fear", ["poison", "fear"]),
        ("Нет", None),
    ],
)
def test_a_list_of_harms_is_applied_in_any_inflection(text, ids):
    sheet = sheet_with(immunities=text)
    assert (sheet.get("immune"), sheet.get("notes")) == (ids, None)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Всё, кроме огня и яда", None),
        ("Anything but fire, poison and acid", None),
        ("Яд, огонь, если он мокрый", ["poison"]),
        ("Blades (silver, fire, acid), fear", ["fear"]),
        ("Нет иммунитета к огню", None),
        ("Fire 50%", None),
        ("Ядро", None),
    ],
)
def test_a_phrase_with_a_condition_is_only_noted(text, ids):
    sheet = sheet_with(immunities=text)
    assert sheet.get("immune") == ids
    assert text in sheet["notes"]


def test_a_phrases_own_word_outranks_its_box():
    sheet = sheet_with(resistances="Колющий урон. Иммунитет к яду и страху. Уязвимость к огню, серебру")
    assert [sheet[key] for key in ("resists", "immune", "susceptible")] == [["piercing"], ["poison", "fear"], ["fire"]]
    assert "notes" not in sheet


def test_no_factor_of_damage_is_dropped():
    sheet = sheet_with(damageTypeModification={"electricity": {"multiplication": 0}, "ice": {"multiplication": 2}})
    assert (sheet["immune"], sheet["notes"]) == (["electric"], "Not applied: ice damage taken ×2")
