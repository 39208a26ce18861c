import pytest

from tests.games.witcher.foundry.actors import actor, exported
from tests.games.witcher.foundry.magic.items import CONTENT, active_effect, blast, spell, status
from tests.table import Table
from tracker.games.witcher.foundry.document import read_document
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.wording.spells import spell_lines
from tracker.importers import read_imports

HITS = "attack=16 defense=15 location=2"


@pytest.fixture
def imported(home):
    """A fight with the document in the library, a Mage whose turn it is, and a Target."""
    with Table() as table:

        def imported(data):
            read_imports([exported(home, data)]).apply()
            table.session.reread_library()
            return table.play("""
                create Mage init=20 hp=50 sta=50 vigor=20 will=5 spell-casting=1 hex-weaving=3 ritual-crafting=7
                create Target init=10 side=foe major=yes hp=100 ref=6
                start
            """)

        yield imported


def test_a_blast_costs_harms_and_ignites(imported):
    table = imported(blast(effects=[status("fire", 40)]))
    table.play(f"cast Mage glimmer Target {HITS} damage=11 chance=40")
    assert (table["Mage"].sta, table["Target"].hp, table["Target"].effect_ids) == (46, 89, {"fire"})


def test_elemental_damage_of_a_fire_spell_spares_the_fire_immune(imported):
    table = imported(blast(source="fire")).play(f"set Target immune=fire\ncast Mage glimmer Target {HITS} damage=11")
    assert table["Target"].hp == 100


@pytest.mark.parametrize(
    ("flag", "lost"), [("variableDamage", 4), ("bypassesWornArmor", 9), ("damageToAllLocations", 12 + 4 + 4 * 2)]
)
def test_the_flags_of_its_damage_count(imported, flag, lost):
    table = imported(blast(damageProperties={flag: True, "bypassesNaturalArmor": flag == "bypassesWornArmor"}))
    location = "" if flag == "damageToAllLocations" else "location=2"
    table.play(f"set Target sp=5\ncast Mage glimmer Target attack=16 defense=15 {location} damage=9")
    assert table["Target"].hp == 100 - lost


def test_an_active_effect_lasts_while_the_spell_is_kept_up(imported):
    table = imported(spell(duration="Active (2 STA)", active=[active_effect("stats.ref.totalModifiers", "-2")]))
    table.play("cast Mage glimmer Target attack=16\nnext\nnext")
    assert (table["Mage"].sta, table["Target"].stats["ref"]) == (50 - 4 - 2, 4)
    assert table.play("drop Mage glimmer")["Target"].stats["ref"] == 6


def test_an_effect_on_the_caster_needs_no_target(imported):
    table = imported(spell(duration="2 Rounds", selfEffects=[status("invisible", 0)]))
    assert table.play("cast Mage glimmer attack=16")["Mage"].effect_ids == {"invisible"}
    assert table.play("next\nnext\nnext\nnext")["Mage"].effect_ids == set()


def test_a_shield_grows_with_the_stamina_put_in(imported):
    table = imported(spell(range="Self", staminaIsVar=True, createsShield=True, shield="4"))
    assert table.play("cast Mage glimmer sta=3 attack=16\nhit Mage 15 torso")["Mage"].hp == 50 - (15 - 12)


@pytest.mark.parametrize(("duration", "hp"), [("Immediate", 82), ("5 Rounds", 84)])
def test_healing_that_lasts_comes_in_each_round(imported, duration, hp):
    table = imported(spell(duration=duration, doesHeal=True, heal="2"))
    assert table.play("damage Target 20\ncast Mage glimmer Target attack=16\nnext\nnext\nnext")["Target"].hp == hp


def test_a_note_is_paid_for_resisted_and_shown(imported):
    table = imported(spell(defence="Resist Magic", effect="<p>Moths <b>fill</b> its sleeves.</p>"))
    assert "Moths" not in table.play("cast Mage glimmer Target attack=15 defense=15").said
    assert "Moths fill its sleeves." in table.play("cast Mage glimmer Target attack=16 defense=15").said
    assert table["Mage"].sta == 42


def test_a_ritual_must_beat_its_dc_with_ritual_crafting(imported):
    table = imported(spell(kind="ritual", difficultyCheck="16", preparationTime="5 Rounds", duration="1 Hour"))
    assert "16 v DC 16, fails" in table.play("cast Mage glimmer attack.die=4").said
    assert (table["Mage"].sta, table["Mage"].castings) == (46, [])
    assert "Its preparation: 5 Rounds" in table.play("cast Mage glimmer attack.die=5").said
    assert len(table["Mage"].castings) == 1


def test_a_hex_is_woven_against_resist_magic_and_stays(imported):
    lifted = {"class": "Hexes", "liftRequirement": "Eat a moth.", "duration": ""}
    table = imported(spell(active=[active_effect("emp.seduction.activeEffectModifiers", "-5")], **lifted))
    assert "Resist Magic: 12 v 13" in table.play("cast Mage glimmer Target attack.die=5 defense=12").said
    assert table["Target"].effect_ids == {"glimmer-hex"}
    content = table.session.scene().content
    lines = dict(spell_lines(content, content.row(Spell, "glimmer")))
    assert (lines["does"], lines["roll"], lines["its rule"]) == (
        "Seduction -5.",
        "Hex Weaving",
        "To lift it: Eat a moth.",
    )


def test_a_monster_with_no_vigor_casts_for_nothing(imported):
    table = imported(actor("Imp", "monster", category="Relict", items=[blast(name="Aenye", stamina=5)]))
    table.play(f"add Imp name=It\ncast It aenye-power Target {HITS} damage=9")
    assert (table["It"].hp, table["It"].sta, table["Target"].hp) == (35, 35, 91)


def test_a_mage_with_no_vigor_gets_enough_for_its_dearest_spell():
    read = read_document(actor(items=[spell("Игни", stamina=0), spell(stamina=9), spell("")]), CONTENT)
    assert (read.sheet["spells"], read.sheet["vigor"]) == (["igni", "glimmer"], 9)
    told = [each.text for each in read.remarks[-2:]]
    assert told == ["Left out: a spell has no name.", "It has spells but no Vigor, so it gets 9, for its dearest spell"]
