"""The keys that move through a list or a text, and the marks that say that there is more of it."""

import sys
from collections.abc import Sequence

from tracker.ui.drawing.spans import Line, join_with_dots

_LETTER_STEPS = {"k": -1, "j": 1, "home": -sys.maxsize, "end": sys.maxsize}


def steps_for_key(key: str, page_height: int, is_typing: bool = False) -> int:
    """Return how far the key moves, or 0. While text is being typed, letters, Home and End belong to the text."""
    steps = {"up": -1, "down": 1, "pageup": -page_height, "pagedown": page_height}
    if not is_typing:
        steps |= _LETTER_STEPS
    return steps.get(key, 0)


def more_text(top: int, height: int, total: int) -> str:
    """Say how many lines are out of sight above and below."""
    below = total - top - height
    return join_with_dots(f"↑ {top} more" if top else "", f"↓ {below} more" if below > 0 else "")


def cut_with_mark(lines: Sequence[Line], height: int, key: str) -> list[Line]:
    """The lines that fit. If some do not, the last line says so, and names the key that shows them."""
    if len(lines) <= height:
        return list(lines)
    kept = max(height - 1, 0)
    return [*lines[:kept], [(f"↓ {len(lines) - kept} more · {key} shows all", "accent")]]
