import pytest

from tests.games.witcher.helpers import lost


@pytest.fixture
def witcher(table):
    return table.play("create Geralt class=witcher hp=100 init=9\ncreate Foe side=foe init=1")


def drink(table, potions):
    return table.play("\n".join(f"drink Geralt {id}" for id in potions.split()))["Geralt"]


def test_the_limit_itself_is_safe(witcher):
    geralt = drink(witcher, "thunderbolt cat")
    assert (geralt.toxicity, "poison" in geralt.effect_ids) == (100, False)


def test_over_the_limit_it_costs_three_a_turn_until_the_sum_falls(witcher):
    drink(witcher, "tawny-owl blizzard")
    witcher.play("start\n" + "next\n" * 20)

    assert (witcher["Geralt"].hp, witcher["Geralt"].effect_ids) == (100 - 3 * 10, {"tawny-owl"})


def test_endurance_18_ends_the_poison_and_the_latest_potion(witcher):
    drink(witcher, "thunderbolt cat swallow thunderbolt")

    assert "poison" in witcher.play("shake Geralt poison check=18")["Geralt"].effect_ids
    assert witcher.play("shake Geralt poison check=19")["Geralt"].effect_ids == {"cat", "swallow"}


def test_the_check_ends_the_poison_even_if_the_sum_is_still_too_high(witcher):
    drink(witcher, "thunderbolt blizzard cat")
    assert witcher.play("shake Geralt poison check=19")["Geralt"].effect_ids == {"thunderbolt", "blizzard"}


def test_white_honey_leaves_a_poison_of_another_source(witcher):
    witcher.play("effect Geralt poison")
    assert drink(witcher, "thunderbolt swallow white-honey").effect_ids == {"poison"}


def test_golden_oriole_bars_the_poison_only_while_it_lasts(witcher):
    assert "poison" not in drink(witcher, "golden-oriole thunderbolt blizzard").effect_ids
    assert "poison" in witcher.play("clear Geralt golden-oriole")["Geralt"].effect_ids


def test_golden_oriole_ends_every_kind_of_poison(witcher):
    witcher.play("blast Geralt devils-puffball\ndose Foe black-venom Geralt")
    assert drink(witcher, "golden-oriole").effect_ids == {"golden-oriole"}


@pytest.mark.parametrize(
    ("rank", "potions", "is_poisoned"),
    [(9, "swallow blizzard", True), (10, "thunderbolt blizzard", False), (10, "thunderbolt blizzard cat", True)],
)
def test_iron_stomach_raises_the_limit(witcher, rank, potions, is_poisoned):
    witcher.play(f"set Geralt iron-stomach={rank}")
    assert ("poison" in drink(witcher, potions).effect_ids) == is_poisoned


def test_the_poison_follows_a_limit_that_moves(witcher):
    drink(witcher, "swallow blizzard")

    assert "poison" not in witcher.play("modify Geralt hardy toxicity-limit=+25")["Geralt"].effect_ids
    assert "poison" in witcher.play("clear Geralt hardy")["Geralt"].effect_ids
    assert "poison" not in witcher.play("set Geralt iron-stomach=10")["Geralt"].effect_ids


def test_a_second_dose_renews_the_first(witcher):
    assert drink(witcher, "swallow swallow").toxicity == 50


def test_a_wait_ends_the_poison_with_the_potion(witcher):
    drink(witcher, "cat full-moon thunderbolt")

    assert lost(witcher, "Geralt", "wait minutes=1") == 0
    assert witcher["Geralt"].effect_ids == {"cat", "full-moon"}
