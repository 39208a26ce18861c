"""Meters and tags, as every kind of card draws them."""

from collections.abc import Iterable

from tracker.rules.views import Meter, Tag
from tracker.ui.drawing.spans import DOT, Line, lay_out_chips


def meter_line(meter: Meter, width: int, is_health: bool) -> Line:
    share = meter.value / meter.maximum if meter.maximum > 0 else 0
    filled = _filled_cells(share, width)
    if is_health:
        return [("■" * filled, _health_tone(share)), ("·" * (width - filled), "muted")]
    return [("━" * filled, "info"), ("┄" * (width - filled), "muted")]


def _filled_cells(share: float, width: int) -> int:
    """Anything above 0 shows at least one cell, and anything below the maximum lacks one."""
    if share <= 0 or width <= 0:
        return 0
    if share >= 1:
        return width
    return min(max(round(share * width), 1), width - 1)


def _health_tone(share: float) -> str:
    if share > 0.5:
        return "good"
    return "warn" if share > 0.25 else "bad"


def tag_lines(tags: Iterable[Tag], width: int) -> list[Line]:
    return lay_out_chips([[(tag.text, tag.tone)] for tag in tags], width, DOT).lines
