"""The two kinds of page that the others are made from: text to scroll, and a list to pick from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.text import folded
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, Spot, fitted, padded, window, with_role
from tracker.ui.state.controller import Controller, Hints, Mode

_SIDE_BY_SIDE = 100


def steps_for(key: str, page: int, letters: bool) -> int:
    """How far the key moves in a list."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
    return (steps | {"k": -1, "j": 1, "home": -(10**9), "end": 10**9} if letters else steps).get(key, 0)


class Reader(Mode):
    is_page = True

    def __init__(
        self, controller: Controller, title: str = "", lines: Callable[[int], list[Line]] | None = None
    ) -> None:
        super().__init__(controller)
        self.title, self._lines = title, lines
        self.top = 0

    def lines(self, width: int) -> list[Line]:
        return self._lines(width) if self._lines else []

    def press(self, key: str) -> None:
        if key in ("q", "?", "enter"):
            self.back()
        self.top = max(
            self.top + steps_for("pagedown" if key == " " else key, self.controller.page_height - 1, letters=True), 0
        )

    def hints(self) -> Hints:
        return [("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]

    def page(self, width: int, height: int) -> Picture:
        lines = self.lines(width)
        self.top = min(self.top, max(len(lines) - height, 0))
        below = len(lines) - self.top - height
        return Picture(lines[self.top : self.top + height], self.title, f"↓ {below} more" if below > 0 else "")


class Item(NamedTuple):
    label: str
    detail: str
    value: Any
    key: str = ""


class Picker(Mode):
    """A subclass gives the items, and says what choosing one does."""

    is_page = True
    searchable = True
    preview_height = 0  # in a narrow terminal; in a wide one the preview stands beside the list

    def __init__(self, controller: Controller, title: str) -> None:
        super().__init__(controller)
        self.title = title
        self.search = LineEdit()
        self.at = 0
        self._top, self._height = 0, 10

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def choose(self, item: Item) -> None:
        raise NotImplementedError

    def preview(self, item: Item, width: int) -> list[Line]:
        return []

    def intro(self, width: int) -> list[Line]:
        return []

    def matches(self) -> Sequence[Item]:
        words = [folded(word) for word in self.search.text.split()]
        if not words:
            return self.items()

        def rank(item: Item) -> int:
            label, typed = folded(item.label), "".join(words)
            if label.startswith(typed):
                return label != typed
            if all(word in label for word in words):
                return 2
            return 3 if all(word in folded(f"{item.label}|{item.detail}") for word in words) else 4

        return [item for item in sorted(self.items(), key=rank) if rank(item) < 4]

    @property
    def current(self) -> Item | None:
        matches = self.matches()
        return matches[min(self.at, len(matches) - 1)] if matches else None

    def press(self, key: str) -> None:
        if steps := steps_for(key, self._height, letters=not self.searchable):
            self.at = min(max(self.at + steps, 0), max(len(self.matches()) - 1, 0))
        elif key == "enter" and (item := self.current):
            self.choose(item)
        elif self.searchable and self.search.press(key):
            self.at = 0

    def paste(self, text: str) -> None:
        if self.searchable:
            self.search.insert(text)

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if isinstance(value, int):
            self.at = value
        if twice:
            self.press("enter")
        super().point(value, wheel, twice)

    def hints(self) -> Hints:
        return [
            *([("type", "to search")] if self.searchable else []),
            ("↑↓", "choose"),
            ("Enter", "open"),
            ("Esc", "back"),
        ]

    def page(self, width: int, height: int) -> Picture:
        matches, beside = self.matches(), bool(self.preview_height) and width >= _SIDE_BY_SIDE
        self.at = min(self.at, max(len(matches) - 1, 0))
        head = self.intro(width) + ([[("› ", "key"), *self.search.drawn(width - 2)]] if self.searchable else [])
        below = 0 if beside else min(self.preview_height, height - len(head) - 4)
        self._height = max(height - len(head) - max(below, 0), 1)
        list_width = width * 2 // 5 if beside else width
        rows = self._rows(matches, list_width)
        spots = [
            Spot(len(head) + y, 0, list_width, self._top + y)
            for y in range(min(self._height, len(matches) - self._top))
        ]
        preview = self.preview(matches[self.at], width - list_width - 3 if beside else width) if matches else []
        if beside:
            rows = [
                [*fitted(row, list_width), (" │ ", "muted"), *(preview[y] if y < len(preview) else [])]
                for y, row in enumerate(rows)
            ]
        elif below > 0:
            rows += [[("─" * width, "muted")], *preview[: below - 1]]
        return Picture(
            head + rows, self.title, f"{self.at + 1}/{len(matches)}" if len(matches) > self._height else "", spots
        )

    def _rows(self, matches: Sequence[Item], width: int) -> list[Line]:
        self._top = window(self._top, self.at, self.at, self._height, len(matches))
        label_width = min(max((cell_len(item.label) for item in matches), default=0) + 2, max(width // 2, 26))
        key_width = max((len(item.key) + 1 for item in matches if item.key), default=0)
        rows: list[Line] = [] if matches else [[("Nothing matches.", "muted")]]
        for at, item in enumerate(matches[self._top : self._top + self._height], self._top):
            row = [("› " if at == self.at else "  ", "accent"), (item.key.ljust(key_width), "key")]
            row = fitted([*row, (padded(item.label, label_width), ""), (item.detail, "muted")], width)
            rows.append(with_role(row, "selected") if at == self.at else row)
        return rows + [[]] * (self._height - len(rows))
