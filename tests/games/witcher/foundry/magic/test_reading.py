import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.witcher.foundry.magic.items import active_effect, blast, old_blast, row_of, spell, status, told
from tracker.games.witcher.foundry.magic.spell import read_spell
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.rows.spells import Spell
from tracker.rules.imported import Fate
from tracker.storage.library.vetting import empty_scene

EVERY_OPTION = ["dodge", "reposition", "block", "parry", "parryThrown", "magicResist"]


def scene_with(row):
    definitions = {"spells": {row.id: row.data}, "effects": {part.id: part.data for part in row.parts}}
    return empty_scene("witcher", definitions)


@pytest.mark.parametrize(
    ("name", "sta", "id"),
    [
        ("Igni (Sign)", 0, "igni"),
        ("Sign: Quen", 0, "quen"),
        ("Огненный Поток", 0, "fire-stream"),
        ("Carys’ Hail", 3, "carys-hail"),
        ("Flaming Vortx", 15, "flaming-vortex"),
        ("Aenye (Greater)", 9, "aenye-greater"),
        ("Unlisted", 3, "unlisted-spell"),
        ("Moth / Flame!", 3, "moth-flame"),
    ],
)
def test_the_same_spell_takes_our_id(name, sta, id):
    assert row_of(spell(name, stamina=sta)).id == id


def test_an_earlier_import_does_not_swallow_a_like_name():
    content = scene_with(row_of(spell("Bound Moth Calling", effect="It comes."))).content
    ids = [read_spell(Node(spell(name)), content).id for name in ("Unbound Moth Calling", "Bound Moth Calling")]
    assert ids == ["unbound-moth-calling", "bound-moth-calling"]


@pytest.mark.parametrize(
    ("text", "options", "defenses"),
    [
        ("Dodge or Block", ["dodge", "reposition"], ["dodge", "block"]),
        ("None", ["dodge"], None),
        ("", ["dodge", "reposition", "magicResist"], ["dodge", "resist-magic"]),
        ("", EVERY_OPTION, None),
        ("укл. или блок", [], ["dodge", "block"]),
        ("Сопр.магии", [], ["resist-magic"]),
        ("Изм поз", [], ["reposition"]),
        ("нет", [], None),
    ],
)
def test_the_text_of_a_defense_comes_before_its_list(text, options, defenses):
    assert row_of(spell(defence=text, defenseOptions=options)).data.get("defenses") == defenses


def test_a_multiple_of_will_is_a_dc():
    assert row_of(spell(defence="Beast's WILL x2")).data["must_beat"] == "{2*will}"


@pytest.mark.parametrize(
    ("data", "damage"),
    [
        (blast("2d6*"), "2d6"),
        (blast("0"), None),
        (blast("2d6", causeDamages=False), None),
        (blast("2d6", damageProperties={"damageIsAblation": True}), None),
        (blast("2d6", range="Self"), None),
        (old_blast("2d6", "Наносит 2к6 урона.", duration="2d6 раундов"), "2d6"),
        (old_blast("2d6", "Урон не проходит сквозь стену.", duration="2d6 раундов"), None),
        (old_blast("1d10", "Цель видит сны."), None),
        (old_blast("1d10+4d6", "Урон растёт."), None),
    ],
)
def test_dice_are_damage_only_where_they_can_be_trusted(data, damage):
    assert row_of(data).data.get("damage") == damage


def test_stamina_buys_dice_unless_it_buys_time():
    assert row_of(blast(staminaIsVar=True)).data["damage_per_sta"]
    assert "damage_per_sta" not in row_of(blast(staminaIsVar=True, duration="1 Round/STA")).data


def test_only_a_status_with_a_chance_is_applied():
    effects = [
        status(None, 0),
        status("bleed", "25%"),
        status("prone", 10, varEffect=True),
        status("stun", 0, "Daze"),
        status(None, "", "Stun (-2)"),
    ]
    data = row_of(blast(damageProperties={"effects": dict(enumerate(effects))})).data
    assert data["results"] == [
        {"effect": "bleed", "chance": 25},
        {"effect": "prone", "chance_per_sta": 10},
        {"stun_save": -2},
    ]
    assert data["left"] == "Daze."


@pytest.mark.parametrize(
    ("system", "shown"),
    [
        ({"damage": "lots"}, "lots"),
        ({"stamina": "-3"}, "-3"),
        ({"duration": "a moon"}, "a moon"),
        ({"defence": "Luck"}, "Luck"),
        ({"damageType": "gloom"}, "gloom"),
        ({"effects": [status("fire", 750)]}, "750"),
    ],
)
def test_a_value_that_makes_no_sense_is_reported_and_left_to_the_gm(system, shown):
    data = blast(**system)
    assert shown in told(data)
    assert shown in row_of(data).data["left"]


def test_each_spell_is_counted_once_as_applied_or_as_a_note():
    fates = [[each.fate for each in row_of(data).remarks] for data in (blast(), blast("0"))]
    assert fates == [[Fate.APPLIED], [Fate.NOTE]]


def test_what_our_status_gives_is_not_given_twice():
    unseen = active_effect("skills.dex.stealth.activeEffectModifiers", "+10", statuses=["invisible"])
    row = row_of(spell(active=[unseen]))
    assert (row.data["results"], row.parts) == ([{"effect": "invisible"}], ())


ODD = st.sampled_from(
    [None, True, -1, 0, 2.5, 10**9, "", "0", "x", "1d6/STA", "999d6", "(1d6)*2", "9 Years", "Self", [], [1], {"a": {}}]
)
KEYS = """stamina staminaIsVar damage damageType defence defenseOptions duration range heal shield effect effects
selfEffects templateSize difficultyCheck damageProperties class source"""


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(KEYS.split()), ODD, max_size=8))
def test_any_values_give_a_sound_row(system):
    row = row_of(blast(doesHeal=True, createsShield=True, **system))
    scene = scene_with(row)
    sound = scene.content.row(Spell, row.id)
    scene.rules.check_row(scene.content, sound)
    assert sound.title == "Glimmer"


@pytest.mark.parametrize(("damage", "id"), [("4d6", "aenye"), ("9d6", "aenye-greater")])
def test_a_variant_with_other_dice_is_another_spell(damage, id):
    assert row_of(blast(damage, "Aenye (Greater)", stamina=5)).id == id


def test_lightning_counts_as_electric():
    assert row_of(blast(damageType="electricity")).data["counts_as"] == ["electric"]


@pytest.mark.parametrize("defence", ["Block (shield only)", "Resist Coercion or Resist Magic"])
def test_a_defense_that_is_only_partly_understood_keeps_its_words(defence):
    assert row_of(blast(defence=defence)).data["left"] == f"Its defense: {defence}."


def test_dice_that_are_switched_off_are_not_dealt_but_are_shown():
    data = row_of(blast("2d6", causeDamages=False)).data
    assert (data.get("damage"), data["left"]) == (None, "Its roll of 2d6.")
