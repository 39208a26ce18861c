"""Records of arguments, and that every verb's parameters agree with the record that its rule takes."""

from dataclasses import asdict, fields

import pytest

from tracker.games import registry
from tracker.rules.arguments import Arguments, Ids, Who, field_name, record_taken_by, to_record, to_stored

EVERY_VERB = [
    pytest.param(verb, id=f"{game} {verb.name}")
    for game in registry.game_ids()
    for verb in registry.ruleset(game).verbs
]


class Block(Who):
    with_: str = ""
    defense_mod: int = 0
    behind: Ids = ()


def has_only_defaults(record):
    return record is Arguments or all(hasattr(record, field.name) for field in fields(record))


def test_a_record_reads_hyphens_keywords_and_lists():
    stored = {"who": ["wren"], "with": "shield", "defense-mod": -2, "behind": None, "unknown": 1}

    assert asdict(to_record(Block, stored)) == {"who": ("wren",), "with_": "shield", "defense_mod": -2, "behind": ()}


def test_a_record_is_stored_under_its_parameters_names_and_without_its_defaults():
    assert to_stored(Block(who=("wren",), with_="shield")) == {"who": ["wren"], "with": "shield"}


@pytest.mark.parametrize("verb", EVERY_VERB)
def test_a_rule_has_a_field_for_each_of_its_verbs_parameters(verb):
    record = verb.record

    assert [param.name for param in verb.params if not hasattr(record, field_name(param.name))] == []
    assert has_only_defaults(record)


@pytest.mark.parametrize("verb", EVERY_VERB)
def test_a_prompts_callbacks_take_records_too(verb):
    callbacks = [each for param in verb.params for each in (param.options, param.suggest, param.when) if each]

    assert all(has_only_defaults(record_taken_by(callback)) for callback in callbacks)
