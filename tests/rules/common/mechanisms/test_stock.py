import pytest

from tracker.play.new_fights import next_fight
from tracker.storage.disk import places


def test_setting_changing_and_ending_a_count(either):
    either.play("stock Ana 20 arrows, healing salve x2\nstock Ana arrow -3\nstock Ana rope +1")
    assert either["Ana"].stock == {"arrows": 17, "healing-salve": 2, "rope": 1}
    either.play("stock Ana rope none\nstock Ana arrows -99")
    assert either["Ana"].stock == {"arrows": 0, "healing-salve": 2}
    assert "has only 17" in either.said


@pytest.mark.parametrize("items", ["arrow", "20", "arrow 2.5", "arrow 99999999"])
def test_a_slip_is_refused(either, items):
    assert "arrow" in either.refusal(f"stock Ana {items}")


def test_it_is_kept_in_the_library_and_goes_on_to_the_next_fight(either):
    either.play('set Ana stock="arrow 20, swallow 2"\nkeep Ana')
    with next_fight(places.fight_path("next"), either.session.store.path) as later:
        assert later.fight.combatants[0].stock == {"arrow": 20, "swallow": 2}
    assert either.play("remove Ana\nadd Ana")["Ana"].stock == {"arrow": 20, "swallow": 2}


def test_each_shot_takes_one_and_an_empty_quiver_only_warns(either):
    either.play('set Ana weapons=long-bow stock="arrows 1"\nattack Ana Bo attack=5')
    assert either["Ana"].stock == {"arrows": 0}
    assert "no arrow left" in either.play("attack Ana Bo attack=5").said
    assert either["Ana"].stock == {"arrows": 0}


def test_a_throw_a_drink_and_an_oiling_each_take_one(table):
    table.play('create Ana class=witcher weapons=dagger stock="samum 2, swallow 2, necrophage oil 2, dagger 2"')
    table.play("create Bo side=foe\nthrow Ana samum Bo attack=30\ndrink Ana swallow\noil Ana necrophage")
    table.play("attack Ana Bo attack=1 defense=20\nattack Ana Bo thrown attack=1 defense=20\ndrink Ana blizzard")
    assert table["Ana"].stock == {"samum": 1, "swallow": 1, "necrophage-oil": 1, "dagger": 1}
