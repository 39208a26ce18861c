import pytest

from tracker.commands.parser import parse
from tracker.forecast.odds import attack_odds
from tracker.storage.library.library import Library

GAMES = pytest.mark.parametrize("game", ["witcher", "argosa"])
HIT = {"witcher": "attack=16 defense=15 location=2 damage=4", "argosa": "attack.die=15 damage=4"}
MISS = {"witcher": "attack=5 defense=15", "argosa": "attack.die=2"}


@pytest.fixture
def bearing(with_library, game):
    """Ana and Bo have 30 HP, and Ana has an effect with this trigger."""

    def bearing(trigger):
        table = with_library(f"[effects.odd]\ntriggers = [{{ {trigger} }}]", game)
        table.play("create Ana hp=30 weapons=dagger\ncreate Bo side=foe hp=30 weapons=dagger")
        return table.play("effect Ana odd")

    return bearing


@GAMES
@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("hits", "attack Ana Bo {hit}"),
        ("deals-damage", "attack Ana Bo {hit}"),
        ("misses", "attack Ana Bo {miss}"),
        ("is-hit", "attack Bo Ana {hit}"),
        ("is-missed", "attack Bo Ana {miss}"),
        ("takes-damage", "damage Ana 1"),
        ("becomes-wounded", "damage Ana 25"),
        ("falls", "damage Ana 30"),
        ("kills", "set Bo hp=1\nattack Ana Bo {hit}"),
        ("fight-opens", "start"),
        ("turn-opens", "start\nnext"),
        ("before-acting", "start\nnext"),
        ("turn-closes", "start\nnext\nnext"),
        ("round-closes", "start\nnext\nnext\nnext"),
        ("fight-ends", "end"),
        ("ends", "clear Ana odd"),
    ],
)
def test_each_moment_comes(bearing, game, moment, line):
    table = bearing(f'at = "{moment}", on = "enemies", results = [{{ note = "it came" }}]').play("create Cy side=foe")
    assert "it came" not in table.said
    assert "Cy: it came" in table.play(line.format(hit=HIT[game], miss=MISS[game])).said


@GAMES
def test_falling_under_comes_only_as_the_line_is_crossed(bearing):
    table = bearing('at = "falls-under", under = 20, on = "enemies", results = [{ damage = "5" }]')
    assert table.play("damage Ana 10")["Bo"].hp == 30
    assert table.play("damage Ana 1\ndamage Ana 1")["Bo"].hp == 25


@GAMES
def test_a_formula_reads_the_damage_and_a_condition_can_ask_for_enough(bearing, game):
    table = bearing('at = "takes-damage", over = 3, on = "other", results = [{ damage = "{dealt/2}" }]')
    assert table.play(f"attack Bo Ana {HIT[game]}")["Bo"].hp == 28
    assert table.play(f"attack Bo Ana {HIT[game].replace('damage=4', 'damage=3')}")["Bo"].hp == 28


@GAMES
def test_triggers_that_set_each_other_off_come_to_an_end(bearing):
    table = bearing('at = "takes-damage", on = "enemies", results = [{ damage = "1" }]')
    table.play("effect Bo odd\ndamage Ana 1")
    assert (table["Ana"].hp, table["Bo"].hp) == (28, 29)


@GAMES
def test_an_optional_trigger_waits_for_the_gm_s_word(bearing):
    table = bearing('at = "takes-damage", optional = true, results = [{ heal = "2" }]')
    assert table.play("damage Ana 5")["Ana"].hp == 25
    assert table.play("damage Ana 5 react=yes")["Ana"].hp == 22


@GAMES
def test_the_odds_name_what_they_leave_out(bearing):
    scene = bearing('at = "hits", on = "other", results = [{ damage = "1d6" }]').session.scene()
    assert "what odd sets off" in attack_odds(scene, parse(scene, "attack Ana Bo").args).left_out


def test_a_sheet_s_own_regeneration_is_stopped_by_fire_for_a_round(with_library):
    trigger = '{ at = "round-closes", name = "regeneration", unless_suffered = ["fire"], results = [{ heal = "3" }] }'
    table = with_library(f'[sheets.hydra]\nhd = "4"\nhp = 30\ntriggers = [{trigger}]', "argosa")
    assert table.play("add hydra\nstart\nhit hydra1 10 fire\nnext")["Hydra 1"].hp == 20
    assert table.play("next")["Hydra 1"].hp == 23


def test_the_wyvern_decoction_grows_with_each_hit_until_its_drinker_is_hurt(table):
    table.play("create Ana class=witcher weapons=dagger\ncreate Bo side=foe hp=50\ndrink Ana wyvern-decoction")
    blow = "\nattack Ana Bo attack=16 defense=15 location=2 damage.die=2"
    assert table.play(blow * 3)["Bo"].hp == 50 - 4 - 5 - 6
    assert table.play(f"damage Ana 1{blow}")["Bo"].hp == 35 - 4


@GAMES
@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        ('at = "hitz"', "Did you mean hits?"),
        ('at = "hits", results = [{ effect = "pron" }]', "Did you mean prone?"),
        ('at = "hits", results = [{ heal = "{rnak}d6" }]', "Did you mean rank?"),
        ('at = "hits", results = [{ heal = "{rank" }]', "not a number or dice"),
    ],
)
def test_a_slip_in_the_library_is_named(write, game, trigger, message):
    write(f"library/{game}/house.toml", f"[effects.odd]\ntriggers = [{{ {trigger} }}]")
    library = Library(game)
    assert library.definitions == {}
    (problem,) = library.problems
    assert message in problem
