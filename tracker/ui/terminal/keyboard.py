"""Turning Textual's key events into the keys that modes get: a character, or a name such as `enter`."""

from textual import events

_SAME_AS = {
    # Other terminals send the same byte for both keys of each pair. The kitty protocol tells them apart.
    "ctrl+h": "backspace",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+i": "tab",
    "ctrl+left_square_bracket": "escape",
    "shift+backspace": "backspace",
    "shift+delete": "delete",
    "shift+enter": "enter",
    "shift+escape": "escape",
    "shift+space": " ",
    # These move and delete by words. A Mac's Option key is Alt.
    "alt+left": "ctrl+left",
    "alt+b": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+f": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    # The space bar and the number pad may come by name, without their characters.
    "space": " ",
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "equal": "=",
}

# The kitty protocol reports these as keys, with names such as `left_shift` and `caps_lock`.
_MODIFIER_ENDINGS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")


def keys_of(event: events.Key) -> list[str]:
    """A modifier alone is no key: on a French keyboard, Shift goes down between the digits of a number."""
    if event.key.endswith(_MODIFIER_ENDINGS):
        return []
    if event.character and event.character.isprintable():
        # Textual takes Esc and a letter for Alt with that letter. A real Alt comes with no character.
        return ["escape", event.character] if event.key.startswith("alt+") else [event.character]
    letter = event.key.removeprefix("shift+")
    if len(letter) == 1 and letter.isalpha() and letter != event.key:
        return [letter.upper()]
    return [_SAME_AS.get(event.key, event.key)]
