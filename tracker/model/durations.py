"""Lengths of time, in seconds: putting them into words, and reading them as a GM types them."""

import re

from tracker import limits
from tracker.errors import Refusal
from tracker.text import counted, quoted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SPELLINGS = {
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minutes"), MINUTE),
}
_PART = r"(\d{1,9}) *([a-z]*)[ ,]*"


def seconds_in(days: int = 0, hours: int = 0, minutes: int = 0) -> int:
    seconds = days * DAY + hours * HOUR + minutes * MINUTE
    if seconds > limits.DAYS * DAY:
        raise Refusal(f"That is past the limit of {limits.DAYS:,} days.")
    return seconds


def duration_text(seconds: int) -> str:
    """The two largest units, as in `1 hour 30 minutes`."""
    parts = []
    for unit, length in _UNITS.items():
        number, seconds = divmod(seconds, length)
        if number:
            parts.append(counted(number, unit))
    return " ".join(parts[:2]) or "no time"


def short_duration_text(seconds: int) -> str:
    """The nearest whole number of one unit, as in `30m`, for a card."""
    if seconds < 2 * HOUR:
        return f"{round(seconds / MINUTE)}m"
    return f"{round(seconds / HOUR)}h" if seconds < 2 * DAY else f"{round(seconds / DAY)}d"


def typed_minutes(text: str) -> int:
    """Read `10`, `2h`, `1h30` or `3 days` as minutes. Empty text is no time."""
    typed = text.strip().lower()
    parts = re.findall(_PART, typed)
    if re.sub(_PART, "", typed) or any(unit not in _SPELLINGS for _, unit in parts):
        raise Refusal(f"{quoted(text)} is no length of time such as 10, 2h, 1h30 or 3 days.")
    minutes = sum(int(number) * _SPELLINGS[unit] for number, unit in parts) // MINUTE
    return seconds_in(minutes=minutes) // MINUTE
