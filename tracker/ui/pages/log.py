"""The whole log: scrolled, searched, filtered to one combatant, and corrected."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.matching import without_accents
from tracker.model.log import Entry
from tracker.storage.saves.histories.records import PastAction
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import ClickSpot, Line, Picture, fit_line, indent_line, with_role
from tracker.ui.pages.correction import correct_action, strike_out_action
from tracker.ui.panes.log.full_lines import entry_lines
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.scrolling import steps_for_key

_ACTIONS_PER_PAGE = 5
_LINES_PER_SPACE = 10
_MARGIN = 2


class _ListedAction(NamedTuple):
    # This many actions came after it.
    depth: int
    action: PastAction
    entries: list[Entry]


class _DrawnLine(NamedTuple):
    action_index: int
    line: Line


class LogPage(Mode):
    """The latest action is at the bottom, and indexes count back from it."""

    is_page = True

    def __init__(self, controller: Controller, depth: int = 0) -> None:
        """It opens on the action that has `depth` others after it."""
        super().__init__(controller)
        self._query = LineEdit()
        self._is_searching = False
        # With a combatant's id here, only the entries about it are listed.
        self._filter_id = ""
        self._index = depth
        self._bottom_index = 0
        # Space scrolls inside an action that is too tall for the page.
        self._lines_skipped = 0

    def _listed_actions(self) -> Iterator[_ListedAction]:
        """The actions that hold the query as one phrase or, if there are none, those that hold each of its words."""
        with_phrase = self._actions_holding([self._query.text])
        first = next(with_phrase, None)
        return chain([first], with_phrase) if first else self._actions_holding(self._query.text.split())

    def _actions_holding(self, phrases: list[str]) -> Iterator[_ListedAction]:
        wanted = [without_accents(phrase) for phrase in phrases if phrase]
        for depth, action in enumerate(self.controller.session.actions()):
            entries = list(action.log) or [Entry("note", action.line)]
            if self._filter_id:
                entries = [entry for entry in entries if self._filter_id in (entry.actor, entry.target)]
            if entries and all(phrase in _searchable_text(entries) for phrase in wanted):
                yield _ListedAction(depth, action, entries)

    def _current(self) -> _ListedAction:
        current = next(islice(self._listed_actions(), self._index, None), None)
        if current is None:
            raise Refusal("There is no action here.")
        return current

    # Keys

    @property
    def takes_text(self) -> bool:
        return self._is_searching

    def press(self, key: str) -> None:
        steps = steps_for_key(key, _ACTIONS_PER_PAGE, is_typing=self._is_searching)
        if steps:
            self._move(steps)
        elif self._is_searching:
            self._press_in_query(key)
        elif key == "/":
            self._is_searching = True
        elif key == "f":
            self._toggle_filter()
        elif key in ("left", "right"):
            self._cycle_filter(1 if key == "right" else -1)
        elif key == " ":
            self._lines_skipped += _LINES_PER_SPACE
        elif key in ("e", "enter"):
            self._correct(self._current())
        elif key in ("x", "delete"):
            strike_out_action(self.controller, self._current().depth)
        elif key in ("u", "ctrl+r", "?"):
            self.controller.main_mode.press(key)
        elif key in ("q", "l"):
            self.close()

    def _move(self, steps: int) -> None:
        """The history can be long, so it is read only as far back as the move goes."""
        wanted = max(self._index - steps, 0)
        self._index = 0
        self._lines_skipped = 0
        for index, _ in enumerate(self._listed_actions()):
            self._index = index
            if index == wanted:
                break

    def _press_in_query(self, key: str) -> None:
        if key == "enter":
            self._is_searching = False
        elif self._query.press(key):
            self._index = 0

    def _toggle_filter(self) -> None:
        selected = self.controller.selection.combatant(self.controller.scene)
        self._filter_id = selected.id if selected and not self._filter_id else ""
        self._index = 0

    def _cycle_filter(self, step: int) -> None:
        ids = ["", *(who.id for who in self.controller.scene.combatants)]
        place = ids.index(self._filter_id) if self._filter_id in ids else 0
        self._filter_id = ids[(place + step) % len(ids)]
        self._index = 0

    def _correct(self, listed: _ListedAction) -> None:
        correct_action(self.controller, listed.depth, listed.action.command)

    def back(self) -> None:
        if self._is_searching:
            self._query.set("")
            self._is_searching = False
            self._index = 0
        else:
            self.close()

    def paste(self, text: str) -> None:
        if self._is_searching:
            self._query.insert(text)

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, int):
            self._index = value
            if is_double:
                self._correct(self._current())
        super().use_mouse(value, wheel, is_double)

    # Drawing

    def hints(self) -> Hints:
        if self._is_searching:
            return [("type", "to search"), ("↑↓", "choose"), ("Enter", "keep"), ("Esc", "clear")]
        return [
            ("↑↓", "choose"),
            ("e", "correct"),
            ("x", "strike out"),
            ("/", "search"),
            ("f ←→", "one combatant"),
            ("Esc", "back"),
        ]

    def draw_page(self, width: int, height: int) -> Picture:
        head = [[("/ ", "key"), *self._query.draw(width - 2)]] if self._is_searching or self._query.text else []
        room = height - len(head)
        drawn = self._drawn_lines(width, room)
        lines = [each.line for each in drawn] or [[("Nothing here.", "muted")]]
        spots = [ClickSpot(y, 0, width, each.action_index) for y, each in enumerate(drawn, len(head))]
        who = self.controller.scene.find(self._filter_id)
        title = f"Log: only {who.name}" if who else "Log"
        current_lines = [each for each in drawn if each.action_index == self._index]
        subtitle = "Space: more of it" if len(current_lines) >= room else ""
        return Picture(head + lines, title, subtitle, spots)

    def _drawn_lines(self, width: int, room: int) -> list[_DrawnLine]:
        actions = self._scroll_to_current(width, room)
        drawn: list[_DrawnLine] = []
        for index, lines in enumerate(actions, self._bottom_index):
            if index == self._index:
                marked = self._current_action_lines(lines, width, room)
            else:
                marked = [indent_line(line, _MARGIN) for line in lines]
            drawn = [_DrawnLine(index, line) for line in marked] + drawn
        return drawn[-room:]

    def _scroll_to_current(self, width: int, room: int) -> list[list[Line]]:
        """Scroll until the current action is in view, and return the lines of each action from the bottom one up."""
        self._bottom_index = max(min(self._bottom_index, self._index), self._index - room)
        nearby = islice(self._listed_actions(), self._bottom_index, self._index + room)
        actions = [entry_lines(each.entries, width - _MARGIN) for each in nearby]
        while self._bottom_index < self._index:
            up_to_current = actions[: self._index - self._bottom_index + 1]
            if sum(len(lines) for lines in up_to_current) <= room:
                break
            actions = actions[1:]
            self._bottom_index += 1
        return actions

    def _current_action_lines(self, lines: list[Line], width: int, room: int) -> list[Line]:
        has_passed_the_end = self._lines_skipped >= len(lines) - room + _LINES_PER_SPACE
        if has_passed_the_end:
            self._lines_skipped = 0
        if len(lines) > room:
            lines = lines[self._lines_skipped : self._lines_skipped + room]
        return [with_role(fit_line([("▌ ", "accent"), *line], width), "selected") for line in lines]


def _searchable_text(entries: list[Entry]) -> str:
    return "|".join(without_accents(text) for entry in entries for text in (entry.text, *entry.steps))
