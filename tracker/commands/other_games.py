"""Telling a GM that what was typed belongs to another game."""

from tracker.errors import Refusal
from tracker.games import registry
from tracker.text import folded


def refuse_their_verb(game: str, word: str) -> None:
    """Refuse the word if it is a command of some other game."""
    for other in registry.game_ids():
        if other != game and folded(word) in map(folded, registry.ruleset(other).verbs_by_name):
            raise belongs_elsewhere(word.lower(), "a command", other, game)


def belongs_elsewhere(name: str, what: str, theirs: str, ours: str) -> Refusal:
    their_title, our_title = registry.reference(theirs).title, registry.reference(ours).title
    return Refusal(f"{name} is {what} of {their_title}; this fight is {our_title}.")
