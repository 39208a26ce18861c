"""Meters and tags, as every kind of card draws them."""

from collections.abc import Iterable, Sequence

from tracker.rules.views import Meter, Tag
from tracker.ui.drawing.spans import DOT, Line, clip_text, lay_out_chips, shorten_name, width_of, wrap_line

# A tag is not cut shorter than this to make room for a count of the others.
_LEAST_TAG_WIDTH = 6


def meter_line(meter: Meter, width: int, is_health: bool) -> Line:
    filled = _filled_cells(_share(meter), width)
    if is_health:
        return [("■" * filled, health_tone(meter)), ("·" * (width - filled), "muted")]
    return [("━" * filled, "info"), ("┄" * (width - filled), "muted")]


def _share(meter: Meter) -> float:
    return meter.value / meter.maximum if meter.maximum > 0 else 0


def _filled_cells(share: float, width: int) -> int:
    """Anything above 0 shows at least one cell, and anything below the maximum lacks one."""
    if share <= 0 or width <= 0:
        return 0
    if share >= 1:
        return width
    return min(max(round(share * width), 1), width - 1)


def health_tone(meter: Meter) -> str:
    share = _share(meter)
    if share > 0.5:
        return "good"
    return "warn" if share > 0.25 else "bad"


def tag_lines(tags: Iterable[Tag], width: int) -> list[Line]:
    """A tag is broken only if it is too long for a line of its own."""
    chips = [line for tag in tags for line in wrap_line([(tag.text, tag.tone)], width)]
    return lay_out_chips(chips, width, DOT).lines


def cut_tag_lines(tags: Sequence[Tag], width: int, height: int) -> list[Line]:
    """The tags that fit in so many lines, and a count of any that do not."""
    lines = tag_lines(tags, width)
    if len(lines) <= height:
        return lines
    for kept in range(min(len(tags) - 1, width * height), 0, -1):
        lines = tag_lines(tags[:kept], width)
        mark = _more(len(tags) - kept)
        if len(lines) <= height and width_of(lines[-1]) + len(mark) <= width:
            return [*lines[:-1], [*lines[-1], (mark, "warn")]]
    # Not even the first fits whole.
    first = tags[0]
    if len(tags) == 1:
        return [[(shorten_name(first.text, width), first.tone)]]
    mark = _more(len(tags) - 1)
    if width - len(mark) < _LEAST_TAG_WIDTH:
        return [[(clip_text(f"{first.text} …", width), first.tone)]]
    return [[(shorten_name(first.text, width - len(mark)), first.tone), (mark, "warn")]]


def _more(count: int) -> str:
    return f" +{count} more"
