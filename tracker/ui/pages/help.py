"""The help: the keys in groups, what to type in a prompt, and the command line. Typing searches all three."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from tracker.commands.usage import usage
from tracker.games import registry
from tracker.matching import Searchable, search
from tracker.rules.next_steps import HelpGroup
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    join_with_dots,
    pad_lines,
    scroll_to_show,
    width_of,
    wrap_line,
)
from tracker.ui.pages.help_columns import ColumnStyle, Topic, in_columns
from tracker.ui.prompt.help import HOW_TO_ROLL, HOW_TO_TYPE
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.state.key_names import key_name
from tracker.ui.state.screen_action import ScreenAction
from tracker.ui.widgets.scrolling import more_text, steps_for_key

_HOW_TO_MOVE = (
    Topic("Selecting", "↑↓", "select", "so do j, k and a click"),
    Topic("Selecting", "Esc", "go back", "from anywhere; it loses nothing"),
    Topic("Log", "PgUp", "scroll", "so does the wheel; PgDn comes back"),
)
# An action with no key of its own is reached through the palette.
_NO_KEY = "·"
_NARROWEST_WITH_SUMMARIES = 56
_NARROWEST_WITHOUT = 19


class _Tab(NamedTuple):
    title: str
    topics: list[Topic]


class HelpPage(Mode):
    is_page = True

    def __init__(self, controller: Controller, actions: Sequence[ScreenAction]) -> None:
        super().__init__(controller)
        self._tabs = [_Tab("Keys", _key_topics(actions)), _Tab("Prompts", _prompt_topics())]
        if controller.is_open:
            self._tabs.append(_Tab("Commands", _command_topics(controller)))
        self._tab = self._tabs[0]
        self._query = LineEdit()
        self._current: Topic | None = None
        # The arrows walk the topics in the order in which the last frame drew them.
        self._drawn = self._tab.topics
        self._top = 0

    def _matches(self) -> list[Topic]:
        topics = [topic for tab in self._tabs for topic in tab.topics]
        return search(self._query.text, topics, _searchable)

    # Keys

    def press(self, key: str) -> None:
        steps = steps_for_key(key, self.controller.page_height // 2, is_typing=True)
        if steps:
            self._move(steps)
        elif key == "enter":
            self._run_current()
        elif key in ("?", "f1") and not self._query.text:
            self.close()
        elif key in ("tab", "shift+tab") or (key in ("left", "right") and not self._query.text):
            step = 1 if key in ("tab", "right") else -1
            self._show(self._tabs[(self._tabs.index(self._tab) + step) % len(self._tabs)])
        elif self._query.press(key):
            self._follow_query()

    def _move(self, steps: int) -> None:
        place = self._drawn.index(self._current) if self._current in self._drawn else -1
        if self._drawn:
            self._current = self._drawn[min(max(place + steps, 0), len(self._drawn) - 1)]

    def _run_current(self) -> None:
        self.close()
        if self._current and self._current.action and self.controller.is_open:
            self.controller.close_all()
            self._current.action.run(self.controller)

    def _show(self, tab: _Tab) -> None:
        self._tab = tab
        self._query.set("")
        self._follow_query()

    def _follow_query(self) -> None:
        self._drawn = self._matches() if self._query.text else self._tab.topics
        self._current = next(iter(self._drawn), None) if self._query.text else None
        self._top = 0

    def paste(self, text: str) -> None:
        self._query.insert(text)
        self._follow_query()

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, _Tab):
            self._show(value)
        elif isinstance(value, Topic):
            self._current = value
            if is_double and value.action:
                self._run_current()
        super().use_mouse(value, wheel, is_double)

    # Drawing

    def hints(self) -> Hints:
        can_run = self._current and self._current.action and self.controller.is_open
        run = [("Enter", "do it")] if can_run else []
        return [("type", "to search"), ("↑↓", "choose"), *run, ("Tab", "next tab"), ("Esc", "back")]

    def draw_page(self, width: int, height: int) -> Picture:
        head, tab_spots = self._head(width)
        room = max(height - 1, 1)
        body = self._body(width, room)
        by_column = sorted(body.spots, key=lambda spot: (spot.start, spot.row))
        self._drawn = list(dict.fromkeys(spot.value for spot in by_column if isinstance(spot.value, Topic)))
        rows = [spot.row for spot in body.spots if spot.value == self._current] or [0]
        self._top = scroll_to_show(self._top, max(rows[0] - 1, 0), rows[-1], room, len(body.lines))
        lines = list(body.lines[self._top : self._top + room]) or [[("Nothing matches.", "muted")]]
        credit = self._credit(width)
        if len(lines) + len(credit) < room:
            lines = [*pad_lines(lines, room - len(credit)), *credit]
        visible = [spot for spot in body.spots if 0 <= spot.row - self._top < room]
        spots = [*tab_spots, *(spot._replace(row=spot.row - self._top + 1) for spot in visible)]
        subtitle = join_with_dots(more_text(self._top, room, len(body.lines)), self._explanation())
        return Picture([head, *lines], "Help", subtitle, spots)

    def _head(self, width: int) -> tuple[Line, list[ClickSpot]]:
        tabs: Line = []
        spots = []
        for tab in self._tabs:
            is_shown = tab is self._tab and not self._query.text
            spots.append(ClickSpot(0, width_of(tabs), width_of(tabs) + len(tab.title) + 2, tab))
            tabs.append((f" {tab.title} ", "chosen" if is_shown else "info"))
        line = [*tabs, ("  › ", "key"), *self._query.draw(width - width_of(tabs) - 4)]
        return line, spots

    def _body(self, width: int, room: int) -> Picture:
        """The fullest layout that fits. A small screen drops the summaries, and then the actions with no key."""
        wordy = ColumnStyle(max(width // _NARROWEST_WITH_SUMMARIES, 1), has_summaries=True)
        if self._query.text:
            return in_columns(self._matches(), wordy._replace(columns=1), width, self._current)
        topics = self._tab.topics
        choices = [(topics, wordy)]
        if self._tab is self._tabs[0]:
            terse = ColumnStyle(max(width // _NARROWEST_WITHOUT, 1), has_summaries=False)
            keyed = [topic for topic in topics if topic.key != _NO_KEY]
            choices += [(keyed, wordy), (topics, terse), (keyed, terse), (keyed, terse._replace(is_tight=True))]
            choices.append((keyed, ColumnStyle(terse.columns + 1, has_summaries=False, is_tight=True)))
        for shown, style in choices:
            body = in_columns(shown, style, width, self._current)
            if len(body.lines) <= room:
                break
        return body

    def _credit(self, width: int) -> list[Line]:
        if not self.controller.is_open or self._query.text:
            return []
        return wrap_line([(registry.reference(self.controller.session.viewer.id).notice, "muted")], width)

    def _explanation(self) -> str:
        if self._current:
            return self._current.note or (self._current.summary if self._current.label else "")
        if self._tab is not self._tabs[0]:
            return ""
        if not self.controller.is_open:
            return "These are the keys of a fight. Each game adds some."
        return f"↑↓ explains each. p finds those with no key ({_NO_KEY})."


def _searchable(topic: Topic) -> Searchable:
    return Searchable(topic.label or topic.key, text=topic.summary, aliases=(topic.key,), keywords=topic.group)


def _key_topics(actions: Sequence[ScreenAction]) -> list[Topic]:
    topics = [Topic(each.group, key_name(each.key) or _NO_KEY, each.label, each.summary, each) for each in actions]
    groups = get_args(HelpGroup)
    return sorted([*_HOW_TO_MOVE, *topics], key=lambda topic: (groups.index(topic.group), topic.key == _NO_KEY))


def _prompt_topics() -> list[Topic]:
    return [
        *(Topic("In a prompt", key, "", text) for key, text in HOW_TO_TYPE),
        *(Topic("On a roll", key, "", text) for key, text in HOW_TO_ROLL),
    ]


def _command_topics(controller: Controller) -> list[Topic]:
    rules = controller.session.rules
    verbs = sorted(rules.verbs, key=lambda verb: get_args(HelpGroup).index(verb.group))
    rolls = "Rolls: attack=23 is a total, attack.die=7 a die"
    topics = []
    for verb in verbs:
        words = usage(verb, brief=True).removeprefix(verb.name).strip()
        topics.append(
            Topic(f"{verb.group}, on the : line", verb.name, "", words or f"({verb.summary})", note=verb.summary)
        )
    return topics + [Topic(rolls, name, "", text) for name, text in rules.rolls.items()]
