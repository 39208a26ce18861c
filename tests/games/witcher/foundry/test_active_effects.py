import pytest

from tests.games.witcher.foundry.actors import CONTENT
from tracker.games.witcher.foundry.active_effects import read_active_effects
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import Duration


def read(*changes, **fields):
    stored = [{"key": f"system.{key}", "mode": mode, "value": value} for key, mode, value in changes]
    return read_active_effects(Node({"effects": [{"name": "Charm", "changes": stored} | fields]}), CONTENT)[0]


@pytest.mark.parametrize(
    ("change", "modifiers"),
    [
        (("skills.will.resistmagic.activeEffectModifiers", 2, "+2"), {"resist-magic": "2"}),
        (("emp.perception.activeEffectModifiers", 2, "-5"), {"human-perception": "-5"}),
        (("stats.ref.totalModifiers", 2, "1"), {"ref": "1"}),
        (("derivedStats.hp.max", 2, "15"), {"max-hp": "15"}),
        (("coreStats.enc.totalModifiers", 1, "2"), {"enc": "x2"}),
        (("stats.spd.max", 1, "0.5"), {"spd": "x1/2"}),
        (("addMeleeBonus", 2, "3"), {"melee-damage": "3"}),
        (("reputation.totalModifiers", 2, "1"), {}),
    ],
)
def test_a_change_becomes_a_modifier(change, modifiers):
    effect = read(change)
    assert (effect.modifiers, effect.left_to_gm) == (modifiers, [])


def test_foundry_14_keeps_changes_in_the_system():
    changes = [{"key": "system.stats.dex.modifier", "type": kind, "value": 3} for kind in ("add", "add", "subtract")]
    effect = read(system={"changes": changes}, duration={"value": 2, "units": "hours"})
    assert (effect.modifiers, effect.duration) == ({"dex": "3"}, Duration("hours", "2"))


def test_a_set_score_is_a_modifier_only_for_a_known_bearer():
    effect = read(("stats.spd.max", 5, "12"))
    assert (effect.modifiers, effect.left_to_gm) == ({}, ["SPD =12"])
    assert effect.modifiers_for({"spd": 5}) == {"spd": "7"}


def test_healing_oils_and_factors_of_damage_have_fields_of_their_own():
    effect = read(
        ("derivedStats.hp.value", 2, "3"),
        ("damageProperties.oilEffect", 2, "Cursed"),
        ("damageTypeModification.fire.multiplication", 2, "2"),
    )
    assert (effect.heals, effect.oil, effect.damage_factors) == (3, "cursed-one", {"fire": 2})


def test_what_cannot_be_read_is_said():
    effect = read(
        ("coreStats.enc.max", 3, "3"),
        ("stats.ref.totalModifiers", 2, "lots"),
        ("mood", 2, "1"),
        statuses=["staggered", "buffed", "giddy"],
    )
    assert (effect.modifiers, effect.statuses) == ({}, ("stagger",))
    assert effect.left_to_gm == ["ENC at most 3", "REF lots", "mood +1", "the status giddy"]


@pytest.mark.parametrize(
    ("fields", "when"),
    [
        ({"transfer": True}, ("always",)),
        ({"transfer": False}, ()),
        ({"transfer": False, "system": {"applySelf": True, "applyOnHit": True}}, ("self", "hit")),
        ({"transfer": True, "system": {"applyOnTarget": True}}, ("target",)),
        ({"transfer": True, "type": "temporaryItemImprovement"}, ("weapon",)),
    ],
)
def test_when_it_applies(fields, when):
    assert read(**fields).when == when


@pytest.mark.parametrize(
    ("stored", "duration"),
    [({"rounds": 5}, Duration("rounds", "5")), ({"seconds": 120}, Duration("minutes", "2")), ({}, Duration())],
)
def test_its_duration(stored, duration):
    assert read(duration=stored).duration == duration
