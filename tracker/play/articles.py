"""What the search covers, in the app and in the shell."""

from collections.abc import Mapping

from tracker.games import registry
from tracker.rules.content import Content
from tracker.rules.lookup import Article, table_rows


def all_articles(game: str, content: Content, settings: Mapping[str, str] | None = None) -> list[Article]:
    """Everything that a GM can search for in a game, as it is under a fight's settings."""
    return [*registry.game(game).articles(content, settings or {}), *table_rows(registry.reference(game), content)]
