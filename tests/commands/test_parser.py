import pytest

from tracker.commands.parser import parse
from tracker.commands.usage import command_line
from tracker.dice.asks import Answer
from tracker.errors import Refusal

PARTY = ["wren", "wrenna", "storm", "odimm-the-grey"]


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("ghoul 1", ["ghoul-1"]),
        ("Ghoul1", ["ghoul-1"]),
        ("GHOUL-1", ["ghoul-1"]),
        ('"ghoul 1"', ["ghoul-1"]),
        ("o’dimm the grey", ["odimm-the-grey"]),
        ("odimm", ["odimm-the-grey"]),
        ("wren", ["wren"]),
        ("wrenn", ["wrenna"]),
        ("w", ["wren"]),
        ("gb", ["ghoul-2"]),
        ("ghoul1,ghoul2", ["ghoul-1", "ghoul-2"]),
        ("ghoul 2, storm ,wren", ["ghoul-2", "storm", "wren"]),
        ("wren,wren", ["wren"]),
        ("party", PARTY),
        ("foes", ["ghoul-1", "ghoul-2"]),
        ("ghouls", ["ghoul-1", "ghoul-2"]),
        ("ALL", [*PARTY, "ghoul-1", "ghoul-2"]),
    ],
)
def test_names_need_no_care(scene, typed, ids):
    assert parse(scene, f"damage {typed} 3").args == {"who": ids, "amount": "3"}


def test_an_exact_name_wins_over_a_handle(table):
    table.play("add ghoul \n create Ga hp=20 \n damage ga 3")
    assert (table["Ga"].hp, table["Ghoul 1"].hp) == (17, 25)


def test_a_name_and_an_amount_are_never_run_together_into_another_name(table):
    table.play("add 12 ghoul \n damage ghoul 1 2 \n remove ghoul 1")
    assert "Ghoul 1" in table.said
    assert table.refusal("damage ghoul 1 2")
    assert table["Ghoul 12"].hp == 25


def test_sides_leave_out_the_dead_where_that_is_meant(table):
    scene = table.play("add 2 ghoul \n set ghoul 1 state=dead").session.scene()
    assert parse(scene, "damage foes 3").args["who"] == ["ghoul-2"]
    assert parse(scene, "remove foes").args["who"] == ["ghoul-1", "ghoul-2"]


@pytest.mark.parametrize(
    ("line", "args"),
    [
        (":DAMAGE Wren 2D6 + 1 STA", {"who": ["wren"], "amount": "2d6+1", "pool": "sta"}),
        ("damage\twren\xa03  # the trap", {"who": ["wren"], "amount": "3"}),
        ("add Scoia'tael archer", {"template": "scoiatael-archer"}),
        ("add 4 ghoul hp=30", {"count": 4, "template": "ghoul", "fields": {"hp": "30"}}),
        ("cast storm Carys' Hail ghoul 1", {"who": ["storm"], "spell": "carys-hail", "target": ["ghoul-1"]}),
        ("effect wren rounds=2 bleed", {"who": ["wren"], "effect": "bleed", "rounds": 2}),
        ("move wren before ghoul 2", {"who": ["wren"], "where": "before", "other": ["ghoul-2"]}),
        ("create Guard #2", {"name": "Guard #2"}),
        ("create ref=8 Old Tom", {"name": "Old Tom", "fields": {"ref": "8"}}),
    ],
)
def test_a_line_gives_its_arguments(scene, line, args):
    assert parse(scene, line).args == args


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ('notes="very tall" REF=8', {"notes": "very tall", "ref": "8"}),
        ("notes='it's \"Tom\" # 1'", {"notes": 'it\'s "Tom" # 1'}),
        ("notes=“very tall”", {"notes": "very tall"}),
        ("notes=Scoia'tael", {"notes": "Scoia'tael"}),
        ("class = witcher ref= 8", {"class": "witcher", "ref": "8"}),
        ("notes= ref=8", {"notes": "", "ref": "8"}),
        ("weapons=dagger, long-bow ref=8", {"weapons": "dagger, long-bow", "ref": "8"}),
        ('weapons="long bow", dagger,"iron long sword"', {"weapons": "long bow,dagger,iron long sword"}),
        ("stun=7 sp.head=3", {"stun": "7", "sp.head": "3"}),
    ],
)
def test_fields_and_their_quotes(scene, typed, fields):
    command = parse(scene, f"create Tom {typed}")
    assert (command.args, command.answers) == ({"name": "Tom", "fields": fields}, ())


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("attack=23", [{"name": "attack", "total": 23}]),
        ("Attack.Die=10,7", [{"name": "attack", "faces": (10, 7)}]),
        ("location=2, 9", [{"name": "location", "total": 2}, {"name": "location", "total": 9}]),
        ("attack.fumble=7 attack=5", [{"name": "attack", "total": 5, "fumble": 7}]),
        ("attack=22 attack.natural=19", [{"name": "attack", "total": 22, "natural": 19}]),
        ("limb=left stun=3", [{"name": "limb", "word": "left"}, {"name": "stun", "total": 3}]),
        ("survive", [{"name": "survive", "word": "yes"}]),
    ],
)
def test_rolls_are_named(scene, typed, answers):
    assert parse(scene, f"attack wren ghoul1 {typed}").answers == tuple(Answer(**each, typed=True) for each in answers)


def test_words_and_rolls_come_in_any_order(scene):
    one = parse(scene, "attack wren ghoul 1 dagger strong aim head mod=-2 attack=20")
    assert parse(scene, "attack attack=20 wren ghoul 1 dagger aim head mod=–2 strong") == one
    assert one.args.items() >= {"weapon": "dagger", "aim": "head", "mod": -2}.items()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atack wren ghoul1", '"atack" is not a command. Did you mean attack?'),
        ("hp=3", "A line starts with a command"),
        ("damage ghoul 1", "The amount is missing: damage WHO AMOUNT"),
        ("damage", "A name is missing"),
        ("set wren", "A field=value is missing"),
        ("damage gh 3", '"gh" could be Ghoul 1 or Ghoul 2.'),
        ("damage strom 3", 'Nobody in this fight is called "strom". Did you mean Storm?'),
        ("damage wren lots", "is not a number or dice"),
        ("damage wren 1,000", '"000" means nothing'),
        ("effect wren bleeed", "Did you mean bleed?"),
        ("effect wren bleed rounds=0", "rounds must be from 1"),
        ("effect wren bleed rounds=two", 'rounds takes a whole number, not "two"'),
        ("effect wren bleed rounds=1 rounds=2", "given twice"),
        ("act party", "must be one combatant, not 4"),
        ("attack wren ghoul1 dodge parry", "cannot both be the defense"),
        ("attack wren ghoul1 defence=12", "Did you mean defense?"),
        ("attack wren ghoul1 attack=", "attack needs a value"),
        ("attack wren ghoul1 attack=7.5", "whole number"),
        ("attack wren ghoul1 attack.dye=7", "after attack comes .die, .fumble or .natural"),
        ("attack wren ghoul1 attack.fumble=7", "stands beside a total"),
        ('set wren notes="tall', "never closed"),
        ("create Tom notes=very tall", "A value with spaces goes in quotes"),
        ("next please", '"please" means nothing in next'),
    ],
)
def test_a_refusal_names_its_cause(scene, line, message):
    with pytest.raises(Refusal) as refused:
        parse(scene, line)
    assert message in str(refused.value)


def test_a_face_that_the_die_lacks_is_refused_and_a_roll_not_needed_is_noted(table):
    table.play("create Wren weapons=dagger \n add ghoul")
    assert "a d10 has no face 11" in table.refusal("attack wren ghoul attack.die=11")
    assert "not needed: damage=9" in table.play("attack wren ghoul attack=5 defense=20 damage=9").said


@pytest.mark.parametrize(
    "line", ["damage ga,w 2d6 sta", "add 2 wolf notes='a b'", "attack w ga dagger aim head mod=-2"]
)
def test_a_command_written_out_reads_back_the_same(scene, line):
    command = parse(scene, line)
    assert parse(scene, command_line(scene, command)) == command
