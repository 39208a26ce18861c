"""The page of keys, from the lists that feed the app's own help."""

from collections.abc import Iterable

from scripts.reference.markdown import code, table
from tracker.games import registry
from tracker.ui.actions import borrowed_actions, own_actions
from tracker.ui.prompt.help import HOW_TO_ROLL, HOW_TO_TYPE

KeyRow = tuple[str, str, str]


def keys_page() -> list[str]:
    rows_by_game = {game: _key_rows(game) for game in registry.game_ids()}
    first, *others = rows_by_game.values()
    shared = [row for row in first if all(row in rows for rows in others)]
    blocks = [
        "# Keys",
        "Capitals matter: `S` is Shift+S. [The screen](screen.md) has the keys for selecting, and those of each page.",
        "## In every game",
        _key_table(shared),
    ]
    for game, rows in rows_by_game.items():
        blocks += [f"## In {registry.reference(game).title}", _key_table(row for row in rows if row not in shared)]
    return [
        *blocks,
        "## In a prompt",
        table(("Type", "Meaning"), HOW_TO_TYPE),
        "## On a roll",
        table(("Type", "Meaning"), HOW_TO_ROLL),
    ]


def _key_rows(game: str) -> list[KeyRow]:
    actions = [*own_actions(game), *borrowed_actions(game)]
    return [(_key_name(action.key), action.label, action.summary) for action in actions if action.key]


def _key_name(key: str) -> str:
    if key == " ":
        return "Space"
    return code(key) if len(key) == 1 else key.title()


def _key_table(rows: Iterable[KeyRow]) -> str:
    return table(("Key", "Action", "What it does"), rows)
