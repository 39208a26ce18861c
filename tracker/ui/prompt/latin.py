"""Reading what was typed on a Cyrillic layout as the Latin letters on the same keys."""

from tracker.ui.state.key_names import as_hotkey


def as_latin(text: str) -> str:
    return "".join(map(as_hotkey, text))
