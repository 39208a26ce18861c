import pytest

from tracker.games import registry
from tracker.storage.library.shipped import layered_content


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_article_that_can_be_applied_names_a_verb_and_its_parameters(game):
    verbs = registry.ruleset(game).verbs_by_name
    commands = [article.apply for article in registry.all_articles(game, layered_content(game)) if article.apply]

    assert commands
    assert [command for command in commands if not all(map(verbs[command.verb].param, command.args))] == []
