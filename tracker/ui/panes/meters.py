"""Bars and tags, as every kind of card draws them."""

from collections.abc import Iterable

from tracker.rules.views import Meter, Tag
from tracker.ui.drawing.spans import Line, flowed


def bar(meter: Meter, width: int, is_health: bool) -> Line:
    """Anything above 0 shows at least one cell, and anything below the maximum lacks one."""
    share = min(max(meter.value / meter.maximum, 0), 1) if meter.maximum > 0 else 0
    cells = min(max(round(share * width), share > 0), width - (share < 1)) if width > 0 else 0
    tone = "info" if not is_health else "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    full, empty = ("■", "·") if is_health else ("━", "┄")
    return [(full * cells, tone), (empty * (width - cells), "muted")]


def tag_lines(tags: Iterable[Tag], width: int) -> list[Line]:
    return flowed([[(tag.text, tag.tone)] for tag in tags], width, " · ")[0]
