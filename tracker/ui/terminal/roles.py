"""The roles that a span of text can have, and the style that each takes in a theme."""

from collections.abc import Mapping

from rich.style import Style
from textual.color import Color

from tracker.ui.drawing.spans import Line

# The theme's own muted text is translucent, which a style cannot carry, so ours is a solid grey.
_DARK_COLORS = {"muted": "#8f96a0", "party": "#56c8d8", "foe": "#c9a0f5"}
_LIGHT_COLORS = {"muted": "#5c636e", "party": "#00636f", "foe": "#7030b0"}
# A space looks the same in any of these, since they change only the letters.
_UNSEEN_ON_A_SPACE = {"bold", "faint", "muted", "good", "warn", "bad", "info", "accent", "key", "party", "foe"}


def with_gaps_joined(line: Line) -> Line:
    """Join each gap to the span before it. Every change of style costs the terminal some forty bytes."""
    joined: Line = []
    for text, roles in line:
        if joined and not text.strip(" ") and _UNSEEN_ON_A_SPACE.issuperset(f"{joined[-1][1]} {roles}".split()):
            joined[-1] = (joined[-1][0] + text, joined[-1][1])
        elif text:
            joined.append((text, roles))
    return joined


def role_styles(theme_colors: Mapping[str, str], is_dark: bool) -> dict[str, Style]:
    colors = {**theme_colors, **(_DARK_COLORS if is_dark else _LIGHT_COLORS)}

    def text_in(name: str) -> Style:
        return Style.from_color(Color.parse(colors[name]).rich_color)

    bold, reverse = Style(bold=True), Style(reverse=True)
    panel = Style.from_color(bgcolor=Color.parse(colors["panel"]).rich_color)
    return {
        # Every span has this role beneath its own.
        "plain": text_in("foreground") + Style.from_color(bgcolor=Color.parse(colors["background"]).rich_color),
        "bar": panel,
        "bold": bold,
        "muted": text_in("muted"),
        "good": text_in("text-success"),
        "warn": text_in("text-warning"),
        "bad": text_in("text-error"),
        "info": text_in("text-primary"),
        "accent": text_in("text-accent") + bold,
        "key": text_in("text-accent") + bold,
        "typed": bold + Style(underline=True),
        "cursor": reverse,
        "chosen": text_in("text-primary") + bold + reverse,
        "selected": panel + bold,
        "party": text_in("party"),
        "foe": text_in("foe"),
        "faint": Style(dim=True),
        "solid": bold + reverse,
        "gone": text_in("muted") + Style(strike=True),
    }
