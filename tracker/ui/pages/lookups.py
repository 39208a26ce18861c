"""Looking things up: a family of tables by letter and number, and the search over everything."""

from collections.abc import Sequence

from tracker.commands.other_games import belongs_elsewhere
from tracker.dice.asks import Roll
from tracker.dice.results import result_of, spelled
from tracker.errors import Refusal
from tracker.games import registry
from tracker.rules.content import Content
from tracker.rules.lookup import Article, Lookup, Table, everything, search
from tracker.storage.library.library import Library
from tracker.ui.drawing.spans import Line, Picture, Spot, fitted, flowed, labelled, padded, window, with_role, wrapped
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.lists import Item, Picker

_ROOM_FOR_A_ROW = 7


def _content(controller: Controller, game: str) -> Content:
    return controller.session.content if game == controller.session.rules.id else Library(game).content()


def _apply(controller: Controller, game: str, article: Article) -> None:
    if game != controller.session.rules.id:
        raise belongs_elsewhere(article.title, "a row", game, controller.session.rules.id)
    subjects = controller.selection.subjects(controller.scene)
    if article.apply is None or not subjects:
        raise Refusal("There is nobody to apply it to." if article.apply else "This one is only for reading.")
    controller.close_all()
    Prompt.at_once(
        controller, controller.session.rules.verbs_by_name[article.apply.verb], article.apply.args | {"who": subjects}
    )


def _subjects(controller: Controller) -> str:
    ids = controller.selection.subjects(controller.scene)
    who = controller.scene.find(ids[0]) if len(ids) == 1 else None
    return who.name if who else f"{len(ids)} combatants"


class TablesPage(Mode):
    is_page = True

    def __init__(self, controller: Controller, game: str, lookup: Lookup) -> None:
        super().__init__(controller)
        self._game, self._title = game, lookup.title.capitalize()
        self._tables = lookup.tables(_content(controller, game))
        self._table, self._at = self._tables[0], 0
        self._digits = ""
        self._rolled = ""

    def press(self, key: str) -> None:
        digits, self._digits, self._rolled = self._digits, "", ""
        if table := next((each for each in self._tables if each.key == key), None):
            self._show(table)
        elif key in ("left", "right", "tab", "shift+tab"):
            step = 1 if key in ("right", "tab") else -1
            self._show(self._tables[(self._tables.index(self._table) + step) % len(self._tables)])
        elif key in ("up", "down", "j", "k"):
            self._at = (self._at + (1 if key in ("down", "j") else -1)) % len(self._table.rows)
        elif key in tuple("0123456789"):
            self._type(digits, key)
        elif key in (" ", "!"):
            roll = Roll("extra", self._table.dice, "Rolled")
            result = result_of(roll, self.controller.session.dice.answer(roll))
            self._rolled, self._at = spelled(roll, result), self._table.rows.index(self._table.row(result.total))
        elif key == "enter":
            _apply(self.controller, self._game, self._table.rows[self._at])

    def _show(self, table: Table) -> None:
        self._table, self._at = table, min(self._at, len(table.rows) - 1)

    def _type(self, earlier: str, digit: str) -> None:
        """1 then 2 is 12; 9 then 2 is 2."""
        highest = 19 if self._table.open_ended else max(roll for row in self._table.rows for roll in row.rolls)
        self._digits = earlier + digit if int(earlier + digit) <= highest else digit
        if any(int(self._digits) in row.rolls for row in self._table.rows) or len(self._digits) > 1:
            self._at = self._table.rows.index(self._table.row(int(self._digits)))

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if isinstance(value, int):
            self._at = value
        super().point(value, wheel, twice)

    def hints(self) -> Hints:
        applies = (
            [("Enter", f"apply to {_subjects(self.controller)}")]
            if self._game == self.controller.session.rules.id
            else []
        )
        return [("letter", "table"), ("number", "row"), ("Space", "roll"), *applies, ("Esc", "back")]

    def page(self, width: int, height: int) -> Picture:
        table, row = self._table, self._table.rows[self._at]
        tabs: list[Line] = [
            [(f"{each.key} ", "key"), (each.id, "chosen" if each is table else "")] for each in self._tables
        ]
        head = flowed(tabs, width, "   ")[0] + wrapped(
            [(" · ".join(filter(None, (table.dice, table.note))), "muted")], width
        )
        detail = [
            [("─" * width, "muted")],
            [(f"{table.span(row)}  ", "key"), (row.title, "bold")],
            *labelled(row.lines, width),
        ]
        room = max(min(len(table.rows), height - len(head) - max(len(detail), _ROOM_FOR_A_ROW)), 1)
        top = window(0, self._at, self._at, room, len(table.rows))
        lines, spots = list(head), []
        for at, each in enumerate(table.rows[top : top + room], top):
            gist = each.lines[0][1] if each.lines else ""
            line = [
                ("› " if each is row else "  ", "accent"),
                (f"{table.span(each):>5}  ", "key"),
                (padded(each.title, 26), ""),
            ]
            line = fitted([*line, (gist, "muted")], width)
            spots.append(Spot(len(lines), 0, width, at))
            lines.append(with_role(line, "selected") if each is row else line)
        return Picture(lines + detail, self._title, self._rolled, spots)


class SearchPage(Picker):
    preview_height = 9

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Search")
        self._articles = everything(registry.reference(controller.session.rules.id), controller.session.content)

    def items(self) -> Sequence[Item]:
        return [Item(each.title, f"{each.kind} {each.span}", each) for each in search(self._articles, self.search.text)]

    def matches(self) -> Sequence[Item]:
        return self.items()

    def preview(self, item: Item, width: int) -> list[Line]:
        return [[(item.label, "bold")], *labelled(item.value.lines, width)]

    def choose(self, item: Item) -> None:
        _apply(self.controller, self.controller.session.rules.id, item.value)

    def hints(self) -> Hints:
        applies = (
            [("Enter", f"apply to {_subjects(self.controller)}")] if (item := self.current) and item.value.apply else []
        )
        return [("type", "to search"), ("↑↓", "choose"), *applies, ("Esc", "back")]
