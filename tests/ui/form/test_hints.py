"""Every field of every row has a hint. Add a missing one to content/GAME/hints.toml."""

import pytest

from tracker.games import registry
from tracker.ui.form.hints import hint_for, usual_fields
from tracker.ui.form.shapes import declared_fields, with_their_parts

# The form has this many columns inside its border, in a terminal of 80.
FORM_WIDTH = 76

pytestmark = pytest.mark.parametrize("game", registry.game_ids())


def records_of(game):
    return list(with_their_parts(list(registry.ruleset(game).kinds)))


def hints_of(game):
    fields = [(record, name) for record in records_of(game) for name in declared_fields(record)]
    return {f"{record.__name__}.{name}": hint_for(game, record, name) for record, name in fields}


def test_every_field_has_a_hint_that_fits_on_a_line(game):
    assert [name for name, each in hints_of(game).items() if not 0 < len(each.hint) <= FORM_WIDTH] == []


def test_a_hint_offers_only_kinds_that_the_game_has(game):
    kinds = {kind.KIND for kind in registry.ruleset(game).kinds}
    assert [name for name, each in hints_of(game).items() if not kinds.issuperset(each.rows)] == []


def test_the_usual_fields_exist(game):
    for record in records_of(game):
        assert set(usual_fields(game, record)) <= set(declared_fields(record))
