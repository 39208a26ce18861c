"""The keys that move through a list or a text."""

import sys

_LETTER_STEPS = {"k": -1, "j": 1, "home": -sys.maxsize, "end": sys.maxsize}


def steps_for_key(key: str, page_height: int, is_typing: bool = False) -> int:
    """Return how far the key moves, or 0. While text is being typed, letters, Home and End belong to the text."""
    steps = {"up": -1, "down": 1, "pageup": -page_height, "pagedown": page_height}
    if not is_typing:
        steps |= _LETTER_STEPS
    return steps.get(key, 0)
