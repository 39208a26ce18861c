"""The names by which keys are shown, and the hotkeys of a Cyrillic keyboard."""

_NAMES = {" ": "Space", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "down": "↑↓", "right": "←→"}
_KEYS = {name: key for key, name in _NAMES.items()}

# Each Cyrillic letter stands over what its key types on a US keyboard. The last few are Ukrainian and Belarusian.
_CYRILLIC = "йцукенгшщзхъфывапролджячсмитьбюіїў"
_ON_US_KEY = "qwertyuiop[]asdfghjkl;zxcvbnm,.s]o"
_WITH_SHIFT = "QWERTYUIOP{}ASDFGHJKL:ZXCVBNM<>S}O"
_HOTKEYS = dict(zip(_CYRILLIC + _CYRILLIC.upper(), _ON_US_KEY + _WITH_SHIFT, strict=True))


def as_hotkey(key: str) -> str:
    return _HOTKEYS.get(key, key)


def with_latin_letter(key: str) -> str:
    """With Ctrl a letter is never text, but the kitty protocol still reports the layout's own."""
    return f"ctrl+{as_hotkey(key.removeprefix('ctrl+'))}" if key.startswith("ctrl+") else key


def key_name(key: str) -> str:
    """The key as the footer, the help and the palette print it."""
    return _NAMES.get(key) or (key if len(key) == 1 else key.title())


def key_named(name: str) -> str:
    """The key that a hint names first. It is empty if the hint names a kind of key, as `type` and `number` do."""
    first = name.split()[0]
    if first in _KEYS:
        return _KEYS[first]
    if len(first) == 1:
        return first
    return first.lower() if first[0].isupper() else ""
