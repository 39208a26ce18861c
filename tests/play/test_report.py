import pytest
from markdown_it import MarkdownIt

from tests.table import Table
from tracker.play.players.report import escape_markdown, markdown

FIGHT = """
create Ana init=20 hp=40 weapons=krigsverd notes=owes-the-baron
add 2 bandit init=10 hp=30 sp=0 notes=secretly-a-prince
start
attack Ana bandit1 attack=20 defense=13 crit=9 damage=6 stun=1
next
attack bandit1 Ana attack=20 defense=10 crit=4 limb=left damage=9 stun=1
next
next
damage Ana 2
"""


@pytest.fixture
def report(table):
    table.play(FIGHT)
    return lambda lines="": markdown(table.play(lines).session)


def test_it_tells_the_rounds_the_criticals_the_damage_and_the_injuries(report):
    """6 + 3 for a simple critical, to the torso; (9 + 5) / 2 for a complex one to an arm."""
    text = report("end")

    assert "over after 2 rounds." in text
    assert "| Ana | party | 9 | 9 | 1 | up, 31/40 HP |\n| Bandit 1 | foe | 7 | 9 | 1 | up |" in text
    assert "- Round 1: Simple critical on Bandit 1's torso; Bandit 1: cracked ribs\n" in text
    assert "## Injuries carried away\n\n- Ana: fractured arm (left)" in text
    assert "## Round 1\n\n- Ana's turn\n  - Ana attacks Bandit 1: hit\n" in text
    assert text.index("## Round 2") < text.index("Ana: 33 → 31 HP")
    assert "Bandit 1: hurt (9 damage)" in text


def test_in_argosa_a_nat_20_and_a_trauma_are_criticals_and_both_at_once_are_one():
    with Table("argosa") as table:
        table.play("create Ana class=fighter weapons=long-sword\ncreate Bo weapons=club\nadd ogre hp=99")
        table.play("attack Ana ogre attack.die=20 trauma=9\nattack Bo ogre attack.die=20")
        table.play("attack Bo ogre attack.die=19 damage=1 trauma=6")

        text = markdown(table.session)

    assert "| Ana | party | 9 | 0 | 1 |" in text
    assert "| Bo | party | 8 | 0 | 2 |" in text
    assert "critical hit; Ogre 1: Bleeding Out" in text


def test_what_was_undone_did_not_happen(report):
    assert "| Ana | party | 9 | 7 |" in report("undo")


def test_one_who_was_removed_keeps_its_row(report):
    assert "| Bandit 1 | foe | 7 | 9 | 1 | left |" in report("remove bandit1")


def test_it_holds_no_notes_and_no_foes_hit_points(report):
    text = report("remind Ana the-baron-arrives\nnext")

    assert not any(secret in text for secret in ("baron", "prince", "21 HP", "21/30"))


@pytest.mark.parametrize("afterwards", ["", "remove ghoul1"])
def test_the_hidden_never_appear_though_their_damage_counts(report, afterwards):
    text = report(f"add ghoul hidden=yes\nhit Ana 5 torso by=ghoul1\nwound ghoul1 cracked-jaw\n{afterwards}")

    assert "Ghoul" not in text
    assert "| Ana | party | 9 | 14 |" in text


def test_one_hidden_later_is_left_out_of_the_past_too(report):
    assert "Bandit 1" not in report("set bandit1 hidden=yes")


@pytest.mark.parametrize(
    "name",
    ["a|b", "*x* _y_", "[x](y)", "![x](y)", "<b>x</b>", "`x`", "# x", "1. x", "- x", "> x", "a\\", "&amp;", "~~x~~"],
)
def test_a_name_stays_text(table, name):
    table.play("create Ana\nstart").session.run_line(f"set Ana name='{name}'")
    table.play("next\ndamage party 1\nwound party cracked-jaw")

    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown(table.session))

    texts = [[(child.type, child.content) for child in token.children] for token in tokens if token.type == "inline"]
    assert [("text", name)] in texts
    assert [("text", f"{name}'s turn")] in texts
    assert {kind for text in texts for kind, _ in text} == {"text"}


def test_an_address_is_no_link():
    assert escape_markdown("www.a.b http://a") == "www\\.a.b http\\://a"


def test_an_empty_fight_has_a_report(table):
    assert markdown(table.session).startswith("# test\n\nThe Witcher")
