"""The party from fight to fight: `end`, `new --from`, `bring` and `keep`."""

import pytest

from tests.cli.shell import shown, tracker
from tests.table import Seen, Table
from tracker.games import registry
from tracker.storage.library.shipped import shipped_entries


def play(fight, script):
    return tracker("run", fight, lines=script).stdout


def roster(fight):
    return {who["name"]: Seen(who) for who in shown(fight)["combatants"]}


@pytest.fixture
def dusk():
    """Ada ends it at 40 - (30 - 12) - 3 = 19 HP, with worn armor and ribs that heal in 8 - BODY 5 = 3 days."""
    play("dusk", "rule adrenaline=on\ncreate Ada hp=40 armor=brigandine\ncreate Bo\nadd 2 ghoul\nstart")
    play("dusk", "hit Ada 30 simple crit=9 stun=1\nwound Ada cracked-ribs treated\nend")


def test_new_from_carries_the_party_and_the_settings(dusk):
    tracker("new", "bridge", "--from", "dusk")
    ada = roster("bridge")["Ada"]

    assert sorted(roster("bridge")) == ["Ada", "Bo"]
    assert (ada.hp, ada.max_hp, ada.sp["torso"], ada.sp["left-arm"], ada.init) == (19, 40, 11, 12, None)
    assert (ada.wound("cracked-ribs").stage, ada.wound("cracked-ribs").days) == ("treated", 3)
    assert (shown("bridge")["round"], shown("bridge")["settings"]["adrenaline"]) == (0, "on")
    assert len(roster("dusk")) == 4


def test_healing_days_go_on_from_fight_to_fight(dusk):
    play("dusk", "rest Ada days=2 care=none")
    tracker("new", "bridge", "--from", "dusk")
    assert roster("bridge")["Ada"].wound("cracked-ribs").days == 1

    play("bridge", "rest Ada days=1 care=none")
    assert roster("bridge")["Ada"].wounds == []


def test_new_from_never_overwrites_or_mixes_games(dusk):
    assert "already" in tracker("new", "dusk", "--from", "dusk", status=1).stderr
    assert "Did you mean dusk?" in tracker("new", "b", "--from", "dusc", status=1).stderr
    assert "Witcher" in tracker("new", "b", "--from", "dusk", "--ruleset", "argosa", status=1).stderr
    assert "dusk" in tracker("list").stdout and len(tracker("list").stdout.splitlines()) == 1


def test_an_argosa_party_is_carried_with_its_trauma():
    tracker(
        "run", "cave", "--ruleset", "argosa", lines="create Ada hp=20\ndamage Ada 6\ntrauma Ada blunt 6 extra=9\nend"
    )
    tracker("new", "pit", "--from", "cave")
    ada = roster("pit")["Ada"]

    assert (shown("pit")["ruleset"], ada.hp, ada.wound("broken-ribs").days) == ("argosa", 14, 9)


def test_bringing_the_party_replaces_namesakes_and_can_be_undone(dusk):
    play("ambush", "create Ada\nadd nekker\nbring party dusk")
    assert sorted(roster("ambush")) == ["Ada", "Bo", "Nekker 1"]
    assert roster("ambush")["Ada"].hp == 19

    play("ambush", "undo")
    assert {name: who.hp for name, who in roster("ambush").items() if who.side == "party"} == {"Ada": 25}


def test_reinforcements_are_numbered_on_and_get_turns():
    play("reserve", "add 3 ghoul\nset ghoul3 state=dead\ncreate Spy")
    play("dusk", "create Ada init=20\nadd 2 ghoul init=15\nstart\nbring foes reserve init=10")

    assert shown("dusk")["order"] == ["Ada", "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"]
    play("dusk", "next\nnext\nnext")
    assert shown("dusk")["turn"] == "Ghoul 3"


@pytest.mark.parametrize("command", [("new", "bridge", "--from", "dusk"), ("run", "bridge")])
def test_a_house_effect_travels_with_its_bearer(write, command):
    path = write("library/mine.toml", '[effects.frost]\ntick = "4"')
    play("dusk", "create Ada\neffect Ada frost")
    path.unlink()
    tracker(*command, lines="bring party dusk")
    play("bridge", "start")

    assert roster("bridge")["Ada"].hp == 21


def test_the_end_says_who_needs_care_and_care_can_still_be_given(table):
    table.play("create Ada\ncreate Bo\ncreate Cy\ncreate Di\nstart")
    table.play("effect Ada bleed\ndamage Bo 27 death=1\nwound Cy sprained-leg left\nend")
    lines = {line.partition(":")[0]: line.lower() for line in table.said.splitlines()}
    assert "bleed" in lines["Ada"] and "dying" in lines["Bo"] and "sprained leg" in lines["Cy"]
    assert "Di" not in lines

    table.play("shake Ada bleed by=Di check=20\nstabilize Bo by=Di check=20\nstabilize Cy by=Di check=20")
    assert (table["Ada"].effects, table["Bo"].hp, table["Cy"].wound("sprained-leg").stage) == ([], 1, "stabilized")


def test_keep_saves_a_sheet_unhurt_and_asks_before_replacing(table):
    table.play("create Ada ref=9 hp=40 armor=brigandine weapons='Cleaver 3d6+1 slashing'\nhit Ada 20 torso\nkeep Ada")
    assert "replace" in table.refusal("keep Ada")
    table.play("set Ada will=9\nkeep Ada replace")

    with Table(name="later") as later:
        ada = later.play("add Ada")["Ada"]
    assert (ada.side, ada.hp, ada.stats["will"], ada.sp["torso"]) == ("party", 40, 9, 12)
    assert ada.weapons[0]["id"] == "cleaver"


def test_a_kept_foe_is_saved_without_its_number(table):
    table.play("add 2 ghoul hp=60\nkeep ghoul2\nadd ghoul")
    assert table["Ghoul 3"].hp == 60


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_shipped_sheet_is_the_same_after_being_kept(game):
    def added(name, then=""):
        with Table(game, name) as table:
            table.play("\n".join(f"add {id} hp=30" for id in shipped_entries(game, "sheets")))
            return table.play(then).fight.combatants

    assert added("before", then="keep all") == added("after")


@pytest.mark.parametrize(
    ("game", "grab", "held"),
    [
        ("witcher", "add bandit \n attack bandit1 Ada grapple attack=15 defense=14", "grappled"),
        ("argosa", "add bandit \n exploit bandit1 Ada grab check=1,20", "grabbed"),
    ],
)
def test_a_hold_does_not_come_along_without_its_holder(game, grab, held):
    with Table(game, "dusk") as dusk:
        assert held in dusk.play(f"create Ada \n {grab}")["Ada"].effect_ids
    with Table(game, "bridge") as bridge:
        assert bridge.play("bring party dusk")["Ada"].effect_ids == set()
