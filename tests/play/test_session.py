import pytest

from tests.table import Table
from tracker.play import faults
from tracker.play.examples import example_fight, examples
from tracker.play.fights import open_fight
from tracker.rules.common import adjustments


def reopened(table):
    table.session.close()
    table.session = open_fight(table.session.store.path)
    return table


def test_undo_and_redo_say_what_they_did_and_work_after_a_restart(table):
    table.play("create Wren hp=30 \n damage wren 4 \n damage wren 5 \n undo")
    assert table.said.endswith("Undid: damage Wren 5")
    assert reopened(table).play("undo")["Wren"].hp == 30
    assert reopened(table).play("redo").said == "Redid: damage Wren 4"
    assert table.play("redo")["Wren"].hp == 21
    assert table.refusal("redo") == "There is nothing to redo."


def test_a_new_action_ends_the_redo_and_the_undone_leave_the_log(table):
    table.play("create Wren \n damage wren 4 \n undo \n damage wren 1")
    assert "nothing to redo" in table.refusal("redo")
    assert [action.line for action in reopened(table).session.actions()] == ["damage Wren 1", "create Wren"]
    assert "nothing to undo" in table.play("undo \n undo").refusal("undo")


def test_redo_brings_back_the_same_dice(table):
    hp = table.play("create Wren hp=900 \n damage wren 100d6")["Wren"].hp
    assert table.play("undo \n redo")["Wren"].hp == hp


def test_resuming_ticks_nothing_twice(table):
    table.play("create Wren hp=30 \n effect wren bleed \n start")
    assert (reopened(table)["Wren"].hp, table.fight.turn) == (28, "Wren")


def test_a_blank_line_or_a_comment_is_no_step(table):
    assert table.session.run_line("  # later").log == table.session.run_line("").log == ()
    assert list(table.session.actions()) == []


def test_a_line_refused_halfway_keeps_nothing_of_its_first_half(table):
    table.play("add 2 ghoul")
    assert "already" in table.refusal("set ghouls name=Tom")


def test_what_could_not_be_opened_again_is_not_done(table):
    table.play("create Wren \n damage wren 1000000")
    assert "past the limit" in table.refusal("damage wren 1000000")


def test_a_fault_in_a_rule_leaves_the_fight_as_it_was_and_its_details_in_a_file(table, monkeypatch, home):
    before = table.play("create Wren").session.fight
    monkeypatch.setattr(adjustments, "_amount", lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError) as fault:
        table.play("damage wren 3")
    assert "tracker-faults.log" in faults.report_fault(fault.value)
    assert "ZeroDivisionError" in (home / "saves" / "tracker-faults.log").read_text(encoding="utf-8")
    assert reopened(table).session.fight == before


def test_bring_reads_a_fight_that_is_open_elsewhere(table):
    with Table(name="road") as road:
        road.play("create Wren hp=30 \n damage wren 4")
        assert table.play("bring party road")["Wren"].hp == 26
    assert "Did you mean road?" in table.refusal("bring party raod")


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.game)
def test_an_example_never_writes_over_the_last_one(example):
    with example_fight(example) as first, example_fight(example) as second:
        assert (first.name, second.name) == (example.name, f"{example.name} 2")
        assert {who.side for who in second.fight.combatants} == {"party", "foe"}
