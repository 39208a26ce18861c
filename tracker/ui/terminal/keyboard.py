"""Turning Textual's key events into the keys that modes get: a character, or a name such as `enter`."""

from textual import events

_SAME_AS = {"ctrl+h": "backspace", "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+i": "tab"}


def keys_of(event: events.Key) -> list[str]:
    """A terminal sends Alt with a key as Esc and then the key, so that is how it is read."""
    character = event.character if event.character and event.character.isprintable() else None
    if event.key.startswith("alt+"):
        return ["escape", character or event.key.removeprefix("alt+")]
    return [character or _SAME_AS.get(event.key, event.key)]
