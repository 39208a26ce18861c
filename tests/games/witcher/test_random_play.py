"""Any command with any of its own words is either played or refused, and leaves a fight that can be shown."""

import os
from random import Random

import pytest

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.rules.common.summary import fight_json, full_card, full_sheet
from tracker.rules.common.verbs import SHARED_VERBS

CAST = """
    rule adrenaline=on
    create Knight hp=200 sta=90 vigor=9 adrenaline=3 weapons=arming-sword,dagger,crossbow,pavise armor=brigandine
    create Mage hp=200 sta=90 vigor=9 weapons=staff,throwing-knife
    add wraith hp=200
    add griffin hp=300 major=yes
    add golem
    add horse side=party
    add cart hp=99
    start
"""
SHARED = ("next", "next", "next", "effect", "clear", "damage", "heal")


def some_value(random, scene, param, args):
    if param.kind == "who":
        return [who.id for who in random.sample(scene.combatants, random.randint(1, 1 + param.many))]
    if param.kind == "option":
        ids = [option.id for option in param.options_for(scene, args)]
        return ids and ([random.choice(ids)] if param.many else random.choice(ids))
    return {"flag": True, "amount": "2d6", "number": random.randint(1, 4)}.get(param.kind, "words")


def some_command(random, scene):
    own = [verb for verb in scene.rules.verbs if verb not in SHARED_VERBS]
    verb = random.choice([*own, *(scene.rules.verbs_by_name[name] for name in SHARED)])
    args = {}
    for param in verb.params:
        wanted = param.required or random.random() < (0.05 if param.rare or param.when else 0.4)
        if wanted and (value := some_value(random, scene, param, args)):
            args[param.name] = value
        elif param.required:
            return Command("next", {})
    return Command(verb.name, args)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_FIGHTS", "2"))))
def test_random_commands(table, seed):
    random, session, played = Random(seed), table.play(CAST).session, 0
    for _ in range(120):
        before = session.fight
        try:
            session.run(some_command(random, session.scene()))
            played += 1
        except Refusal:
            assert session.fight == before
    scene = session.scene()
    assert played > 40
    assert all(0 <= who["sta"] <= who["max_sta"] for who in fight_json(scene, "")["combatants"])
    assert all(full_card(scene, who).meters and full_sheet(scene, who) for who in scene.combatants)
