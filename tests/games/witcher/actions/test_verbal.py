"""Verbal combat."""

import pytest

from tests.games.witcher.helpers import bonus, lost

WINS = "attack=20 defense=10"
LOSES = "attack=10 defense=20"


@pytest.fixture
def talk(table):
    ranks = "seduction=1 persuasion=2 leadership=3 charisma=4 deceit=5 social-etiquette=6 intimidation=9"
    return table.play(f"""
        create Bard emp=8 int=7 will=6 {ranks}
        create Captain side=foe emp=3 int=4 will=9 resolve=100 resist-coercion=2 persuasion=4
    """)


def test_resolve_is_halved_before_it_is_multiplied(talk):
    assert talk["Bard"].resolve == 30


@pytest.mark.parametrize(
    ("move", "base", "die", "first", "second"),
    [
        ("seduce", 9, 5, 13, 15),
        ("persuade", 10, 5, 10, 10),
        ("appeal", 11, 10, 18, 19),
        ("befriend", 12, 5, 13, 13),
        ("deceive", 13, 5, 12, 12),
        ("ridicule", 13, 5, 11, 11),
        ("intimidate", 15, 10, 16, 20),
    ],
)
def test_an_attack_and_what_it_adds_to_the_next(talk, move, base, die, first, second):
    assert bonus(talk, f"argue Bard Captain {move} defense={base + 5}", "attack") == base
    line = f"argue Bard Captain {move} {WINS} damage.die={die}"
    assert [lost(talk, "Captain", line, "resolve") for _ in range(3)] == [first, second, 2 * second - first]


def test_an_appeal_helps_only_empathetic_attacks(talk):
    talk.play(f"argue Bard Captain appeal {WINS}")
    dealt = [
        lost(talk, "Captain", f"argue Bard Captain {each} {WINS} damage=9", "resolve")
        for each in ("befriend", "deceive")
    ]
    assert dealt == [10, 9]


@pytest.mark.parametrize(
    ("move", "said"), [("persuade", "agrees"), ("deceive", "believes the lie"), ("intimidate", "or be hostile")]
)
def test_the_final_blow(talk, move, said):
    talk.play(f"goal Bard open the gate\nset Captain resolve=1\nargue Bard Captain {move} {WINS}")
    assert "open the gate" in talk.said
    assert said in talk.said
    assert talk.play("settle")["Captain"].resolve == 100


def test_friendship_deepens_over_three_arguments(talk):
    for bond in ("an acquaintance", "a friend", "a blood-brother"):
        assert bond in talk.play(f"settle\nset Captain resolve=1\nargue Bard Captain befriend {WINS}").said


def test_ridicule_costs_reputation_only_in_public(talk):
    assert "Reputation" not in talk.play(f"argue Bard Captain ridicule {WINS}").said
    assert "ridicule -4" in talk.play(f"argue Bard Captain ridicule public {WINS}\n" * 2).said


@pytest.mark.parametrize(
    ("reply", "base", "die", "damage"),
    [
        ("ignore", 11, 10, 13),
        ("change-subject", 7, 6, 10),
        ("counterargue with=intimidate", 9, 10, 19),
        ("disengage", 11, 1, 0),
    ],
)
def test_a_defense(talk, reply, base, die, damage):
    assert bonus(talk, f"argue Bard Captain seduce {reply} attack={base + 5}", "defense") == base
    assert lost(talk, "Bard", f"argue Bard Captain seduce {reply} {LOSES} damage.die={die}", "resolve") == damage


def test_disengaging_ends_the_argument(talk):
    talk.play(f"argue Bard Captain seduce {WINS}\nargue Bard Captain seduce disengage {LOSES}")
    assert lost(talk, "Captain", f"argue Bard Captain seduce {WINS} damage=9", "resolve") == 9
    assert talk["Captain"].resolve == 91


def test_each_listener_defends_alone_against_one_roll(talk):
    talk.play(
        "create Priest\ncreate Judge\nargue Bard Captain,Priest,Judge deceive attack=15 defense=9,16,17 damage=9,6,7"
    )
    assert [who["resolve"] for who in talk.fight.combatants] == [17, 91, 25, 25]


@pytest.mark.parametrize(
    ("tool", "attack", "defense"),
    [
        ("romance", 9, 8),
        ("study", 11, 11),
        ("imply", 9, 7),
        ("bribe", 10, 11),
        ("bribe crowns=170", 12, 11),
        ("spurn", 9, 14),
    ],
)
def test_a_tool_shifts_rolls_and_deals_nothing(talk, tool, attack, defense):
    assert lost(talk, "Captain", f"argue Bard Captain {tool} {WINS}", "resolve") == 0
    assert bonus(talk, "argue Bard Captain seduce defense=0 damage=9", "attack") == attack
    assert bonus(talk, "argue Bard Captain seduce attack=0 damage=9", "defense") == defense


def test_the_limits_of_the_tools(talk):
    assert lost(talk, "Bard", f"argue Bard Captain imply {LOSES}", "resolve") == 0
    assert "once" in talk.play(f"argue Bard Captain imply {WINS}").refusal("argue Bard Captain imply")
    assert "50 crowns" in talk.refusal("argue Bard Captain bribe crowns=49")
    assert "a tie" in talk.play("start\nargue Bard Captain study attack=12").said
    talk.play("argue Bard Captain study attack=13")
    line = "argue Bard Captain seduce defense=0 damage=9"
    assert [bonus(talk.play("next\nnext"), line, "attack") for _ in range(2)] == [11, 9]


@pytest.mark.parametrize(("hp", "size"), [(20, 3), (1, 10)])
def test_torture(talk, hp, size):
    talk.play(f"set Captain hp={hp}")
    assert bonus(talk, "argue Bard Captain intimidate torture defense=0", "attack") == 15 + size
    assert bonus(talk, "argue Bard Captain befriend torture defense=0", "attack") == 12 - size
