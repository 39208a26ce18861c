"""Weapons that pass armor, strike every location, or allow only some defenses."""

import pytest

from tests.table import Table

HIT = "attack=16 defense=15 location=2 damage=20"


@pytest.fixture
def armed(home):
    """Ana has a weapon with these fields. Bo has a hide of 3, under a torso piece of 10."""
    with Table() as table:

        def armed(fields):
            (home / "library").mkdir(parents=True, exist_ok=True)
            (home / "library" / "arms.toml").write_text(
                f'ruleset = "witcher"\n[weapons.odd]\ndamage = "2d6"\n{fields}\n', encoding="utf-8"
            )
            table.session.reread_library()
            return table.play('create Ana weapons=odd\ncreate Bo side=foe hp=200 natural=3 armor="Coat 10 body"')

        yield armed


@pytest.mark.parametrize(
    ("traits", "damage", "sp_left"),
    [('"past-armor"', 20 - 3, 13), ('"past-hide"', 20 - 10, 12), ('"past-armor", "past-hide"', 20, 13)],
)
def test_a_weapon_neither_meets_nor_wears_what_it_passes(armed, traits, damage, sp_left):
    bo = armed(f"traits = [{traits}]").play(f"attack Ana Bo {HIT}")["Bo"]
    assert (bo.hp, bo.sp["torso"]) == (200 - damage, sp_left)


def test_a_weapon_can_strike_every_location(armed):
    bo = armed('traits = ["everywhere"]').play("attack Ana Bo attack=16 defense=15 damage=15")["Bo"]
    head, torso, arm, leg = (15 - 3) * 3, 15 - 13, (15 - 13) // 2, (15 - 3) // 2
    assert bo.hp == 200 - head - torso - 2 * arm - 2 * leg


def test_a_weapon_can_allow_only_some_defenses(armed):
    table = armed('defenses = ["reposition"]')
    assert "met only by reposition" in table.refusal(f"attack Ana Bo dodge {HIT}")
    assert table.play(f"attack Ana Bo {HIT}")["Bo"].hp == 200 - (20 - 13)
    assert table.play(f"attack Ana Bo usual {HIT}")["Bo"].hp == 200 - (20 - 13) - (20 - 12)


def test_a_weapon_can_be_met_by_resist_magic(armed):
    table = armed('defenses = ["resist-magic"]').play("attack Ana Bo resist-magic attack=15 defense=16")
    assert "Resist Magic" in table.said
    assert table["Bo"].hp == 200
