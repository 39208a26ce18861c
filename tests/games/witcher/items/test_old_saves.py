"""A fight that the first release saved while potions and an oil were at work."""

import pytest

from tests.table import seen_in
from tracker.play.fights import open_fight
from tracker.storage.disk import places

SAVED = """
format = 1
ruleset = "witcher"
round = 0

[[combatants]]
id = "geralt"
name = "Geralt"
hp = 40
max_hp = 40
sta = 25
max_sta = 25
resolve = 25
max_resolve = 25
creature = "witcher"
effects = [
    { id = "full-moon", rounds = 300, sources = ["direct"] },
    { id = "swallow", rounds = 20, sources = ["direct"] },
]
weapons = [{ id = "long-bow", skill = "archery", damage = "4d6", missile = "bow", range = "200 m", oil = "humanoid" }]
"""


@pytest.fixture
def session(write):
    write("saves/old.toml", SAVED)
    with open_fight(places.fight_path("old")) as session:
        yield session


def test_it_opens_as_it_was_left_and_its_potions_run_out(session):
    geralt = seen_in(session, "Geralt")
    assert (geralt.toxicity, geralt.effect_ids) == (125, {"full-moon", "swallow"})

    session.run_line("wait minutes=1")
    assert seen_in(session, "Geralt").toxicity == 75


def test_its_oil_has_a_whole_half_hour_and_its_bow_has_its_range(session):
    session.run_line("create Foe side=foe hp=100")
    shot = "attack Geralt Foe distance=60 attack.die=8 defense=10 location=2 damage=4"
    for line in ("wait minutes=29", shot, "wait minutes=1", shot):
        session.run_line(line)

    assert seen_in(session, "Foe").hp == 100 - 9 - 4
