"""A page with a list to search and to choose from."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.matching import Searchable, search
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import ClickSpot, Line, Picture, fit_line, fit_text, pad_lines, scroll_to_show, with_role
from tracker.ui.state.controller import Controller, Hints, Mode, WindowSize
from tracker.ui.widgets.scrolling import cut_with_mark, steps_for_key
from tracker.ui.widgets.text_page import TextPage

_WIDTH_FOR_PREVIEW_BESIDE = 100
# A list of this width has room for each name and for what kind of thing it is.
_WIDTH_FOR_DETAILS = 56
_LEAST_LIST_HEIGHT = 4
_TALLEST_WINDOW = 40
_DIVIDER = " │ "


class ListItem(NamedTuple):
    label: str
    detail: str
    value: Any
    key: str = ""
    # Items that stand together with the same group get it as a heading, until a search reorders them.
    group: str = ""


class ListPage(Mode):
    """A subclass gives the items, and says what choosing one does."""

    is_page = True
    is_searchable = True
    # The preview takes this many lines beneath the list. In a wide terminal it stands beside the list instead.
    preview_height = 0
    previews_beside = True
    # A short list gives the width of its window.
    window_width = 0

    def __init__(self, controller: Controller, title: str) -> None:
        super().__init__(controller)
        self.title = title
        self.query = LineEdit()
        self.index = 0
        self._top = 0
        self._list_height = 10

    def items(self) -> Sequence[ListItem]:
        raise NotImplementedError

    def choose(self, item: ListItem) -> None:
        raise NotImplementedError

    def preview(self, item: ListItem, width: int) -> list[Line]:
        return []

    def intro(self, width: int) -> list[Line]:
        return []

    def matches(self) -> Sequence[ListItem]:
        return search(self.query.text, self.items(), lambda item: Searchable(item.label, text=item.detail))

    @property
    def current(self) -> ListItem | None:
        matches = self.matches()
        return matches[min(self.index, len(matches) - 1)] if matches else None

    @property
    def takes_text(self) -> bool:
        return self.is_searchable

    def press(self, key: str) -> None:
        steps = steps_for_key(key, self._list_height, is_typing=self.is_searchable)
        if steps:
            self.index = max(min(self.index + steps, len(self.matches()) - 1), 0)
        elif key == "enter":
            item = self.current
            if item:
                self.choose(item)
        elif key == "tab" and self.preview_height:
            self.open_preview()
        elif self.is_searchable and self.query.press(key):
            self.index = 0

    def open_preview(self) -> None:
        """Give the current item's preview a page of its own, where it can be scrolled."""
        item = self.current
        if item:
            self.controller.open(TextPage(self.controller, self.title, partial(self.preview, item)))

    def paste(self, text: str) -> None:
        if self.is_searchable:
            self.query.insert(text)

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, int):
            self.index = value
            if is_double:
                self.press("enter")
        super().use_mouse(value, wheel, is_double)

    def hints(self) -> Hints:
        hints = [("↑↓", "choose"), ("Enter", "open"), ("Esc", "back")]
        return [("type", "to search"), *hints] if self.is_searchable else hints

    def window_size(self) -> WindowSize | None:
        """The window has room for every item, so that it stays still while a search narrows the list."""
        if not self.window_width:
            return None
        items = self.items()
        headings = len({item.group for item in items if item.group})
        head = len(self.intro(self.window_width)) + (1 if self.is_searchable else 0)
        height = head + len(items) + headings + max(self.preview_height, 1)
        return WindowSize(self.window_width, min(height, _TALLEST_WINDOW))

    def draw_page(self, width: int, height: int) -> Picture:
        matches = self.matches()
        self.index = min(self.index, max(len(matches) - 1, 0))
        head = self.intro(width)
        if self.is_searchable:
            head = [*head, [("› ", "key"), *self.query.draw(width - 2)]]
        if self.preview_height and self.previews_beside and width >= _WIDTH_FOR_PREVIEW_BESIDE:
            list_width = max(width * 2 // 5, min(width // 2, _WIDTH_FOR_DETAILS))
            body = self._list_beside_preview(matches, list_width, width, height - len(head))
        else:
            list_width = width
            body = self._list_above_preview(matches, width, height - len(head))
        rows = self._rows(matches)
        visible = enumerate(rows[self._top : self._top + self._list_height], len(head))
        spots = [ClickSpot(y, 0, list_width, row) for y, row in visible if isinstance(row, int)]
        position = f"{self.index + 1} of {len(matches)}" if len(rows) > self._list_height else ""
        return Picture(head + body, self.title, position, spots)

    def _list_beside_preview(self, matches: Sequence[ListItem], list_width: int, width: int, height: int) -> list[Line]:
        rows = self._list_lines(matches, list_width, height)
        preview = pad_lines(self._preview_lines(matches, width - list_width - len(_DIVIDER), len(rows)), len(rows))
        return [[*fit_line(row, list_width), (_DIVIDER, "muted"), *preview[y]] for y, row in enumerate(rows)]

    def _list_above_preview(self, matches: Sequence[ListItem], width: int, height: int) -> list[Line]:
        preview_height = min(self.preview_height, height - _LEAST_LIST_HEIGHT)
        if preview_height <= 0:
            return self._list_lines(matches, width, height)
        # The preview takes the lines that a short list does not need.
        preview_height = max(preview_height, height - max(len(self._rows(matches)), 1))
        rows = self._list_lines(matches, width, height - preview_height)
        return [*rows, [("─" * width, "muted")], *self._preview_lines(matches, width, preview_height - 1)]

    def _preview_lines(self, matches: Sequence[ListItem], width: int, height: int) -> list[Line]:
        return cut_with_mark(self.preview(matches[self.index], width), height, "Tab") if matches else []

    def _rows(self, matches: Sequence[ListItem]) -> list[int | str]:
        """Each row is the index of an item, or a heading."""
        rows: list[int | str] = []
        group = ""
        for index, item in enumerate(matches):
            if item.group != group and not self.query.text:
                group = item.group
                rows.append(group)
            rows.append(index)
        return rows

    def _list_lines(self, matches: Sequence[ListItem], width: int, height: int) -> list[Line]:
        self._list_height = height = max(height, 1)
        if not matches:
            return pad_lines([[("Nothing matches.", "muted")]], height)
        rows = self._rows(matches)
        current = rows.index(self.index)
        has_heading = current > 0 and isinstance(rows[current - 1], str) and height > 1
        self._top = scroll_to_show(self._top, current - 1 if has_heading else current, current, height, len(rows))
        longest_label = max(cell_len(item.label) for item in matches)
        label_width = min(longest_label + 2, max(width // 2, 26))
        key_width = max((len(item.key) + 1 for item in matches if item.key), default=0)
        lines = []
        for row in rows[self._top : self._top + height]:
            if isinstance(row, str):
                lines.append(heading_line(row, width))
                continue
            item = matches[row]
            columns = [
                (item.key.ljust(key_width), "key"),
                (fit_text(item.label, label_width), ""),
                (item.detail, "muted"),
            ]
            lines.append(list_row(columns, width, is_current=row == self.index))
        return pad_lines(lines, height)


def heading_line(text: str, width: int) -> Line:
    return [(f"{text} ", "info bold"), ("─" * (width - cell_len(text) - 1), "muted")]


def list_row(columns: Line, width: int, is_current: bool) -> Line:
    line = fit_line([("› " if is_current else "  ", "accent"), *columns], width)
    return with_role(line, "selected") if is_current else line
