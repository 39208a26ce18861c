import pytest

from tracker.model.combatant import Combatant, Effect
from tracker.model.plain import Misread, from_plain, to_plain

ADA = {"name": "Ada", "hp": 10, "max_hp": 10}


def test_defaults_are_left_out_except_those_that_a_gm_looks_for():
    assert to_plain(from_plain(Combatant, ADA)) == ADA | {"side": "party", "state": "up"}


def test_harmless_slips_are_forgiven():
    typed = {"Name": " Ada ", "HP": "10", "max-hp": 10.0, "hidden": "Yes", "init": "", "effects": {"id": "On Fire"}}
    assert from_plain(Combatant, typed) == Combatant(**ADA, hidden=True, effects=(Effect(id="on-fire"),))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"hp": True}, "hp: expected a whole number"),
        ({"hp": "1,000"}, "hp: expected a whole number"),
        ({"HP": 3}, "hp is given twice"),
        ({"hidden": "perhaps"}, "expected true or false"),
        ({"notes": ["a"]}, "expected text, found a list"),
        ({"effects": [{"id": "bleed"}, {"id": "fire", "rounds": -1}]}, r"effects\[2\].rounds: expected 0 or more"),
        ({"effects": [{}]}, "id must be given"),
        ({"stat": "dead"}, "unknown key. Did you mean state"),
    ],
)
def test_a_real_mistake_is_named_by_its_key(slip, message):
    with pytest.raises(Misread, match=message):
        from_plain(Combatant, ADA | slip)


def test_control_characters_are_shown_and_only_notes_keep_their_lines():
    who = from_plain(Combatant, ADA | {"name": "A\x1b[2J\nda", "notes": "one\r\ntwo\x07"})
    assert (who.name, who.notes) == ("A␛[2J da", "one\ntwo␇")
