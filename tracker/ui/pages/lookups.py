"""Looking things up: a family of tables by letter and number, and the search over everything."""

from collections.abc import Sequence
from string import digits

from tracker.commands.other_games import belongs_elsewhere
from tracker.dice.asks import Roll
from tracker.dice.results import result_of, result_text
from tracker.errors import Refusal
from tracker.play.articles import all_articles
from tracker.rules.arguments import Who, to_stored
from tracker.rules.content import Content
from tracker.rules.lookup import Article, Lookup, Table, search
from tracker.storage.library.library import Library
from tracker.ui.drawing.spans import (
    Line,
    Picture,
    join_with_dots,
    labelled_lines,
)
from tracker.ui.pages.table_drawing import TableRow, detail_lines, draw_tables
from tracker.ui.prompt.prompt import run_or_ask
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.list_page import ListItem, ListPage
from tracker.ui.widgets.text_page import TextPage

# An open-ended table has no highest roll, so two digits are read as one number up to this.
_HIGHEST_OPEN_ENDED_ROLL = 19


def _content_of(controller: Controller, game: str) -> Content:
    return controller.session.content if game == controller.session.viewer.id else Library(game).content()


def _apply_article(controller: Controller, game: str, article: Article) -> None:
    rules = controller.session.rules
    if game != rules.id:
        raise belongs_elsewhere(article.title, "a row", game, rules.id)
    if article.apply is None:
        raise Refusal("This one is only for reading.")
    subjects = tuple(controller.selection.subjects(controller.scene))
    if not subjects:
        raise Refusal("There is nobody to apply it to.")
    controller.close_all()
    run_or_ask(controller, rules.verbs_by_name[article.apply.verb], article.apply.args | to_stored(Who(who=subjects)))


def _apply_hint(controller: Controller) -> tuple[str, str]:
    ids = controller.selection.subjects(controller.scene)
    who = controller.scene.find(ids[0]) if len(ids) == 1 else None
    return "Enter", f"apply to {who.name}" if who else f"apply to {len(ids)} combatants"


class TablesPage(Mode):
    is_page = True
    keeps_fight_in_view = True

    def __init__(self, controller: Controller, game: str, lookup: Lookup) -> None:
        super().__init__(controller)
        self._game = game
        self._title = lookup.title.capitalize()
        self._tables = lookup.tables(_content_of(controller, game))
        self._table = self._tables[0]
        self._index = 0
        # These two last only until the next key.
        self._typed_digits = ""
        self._roll_text = ""

    @property
    def takes_text(self) -> bool:
        return False

    def press(self, key: str) -> None:
        earlier_digits = self._typed_digits
        self._typed_digits = ""
        self._roll_text = ""
        table = next((table for table in self._tables if table.key == key), None)
        if table:
            self._show_table(table)
        elif key in ("left", "right", "tab", "shift+tab"):
            step = 1 if key in ("right", "tab") else -1
            self._show_table(self._tables[(self._tables.index(self._table) + step) % len(self._tables)])
        elif key in ("up", "down", "j", "k"):
            step = 1 if key in ("down", "j") else -1
            self._index = (self._index + step) % len(self._table.rows)
        elif key in tuple(digits):
            self._type_digit(earlier_digits, key)
        elif key in (" ", "!"):
            self._roll()
        elif key == "pagedown":
            self.controller.open(TextPage(self.controller, self._title, self._detail_lines))
        elif key == "enter":
            _apply_article(self.controller, self._game, self._table.rows[self._index])

    def _show_table(self, table: Table) -> None:
        self._table = table
        self._index = min(self._index, len(table.rows) - 1)

    def _type_digit(self, earlier_digits: str, digit: str) -> None:
        """A digit joins those before it if the table goes that high: 1 then 2 is 12, but 9 then 2 is 2."""
        rolls = [roll for row in self._table.rows for roll in row.rolls]
        highest = _HIGHEST_OPEN_ENDED_ROLL if self._table.open_ended else max(rolls)
        joined = earlier_digits + digit
        self._typed_digits = joined if int(joined) <= highest else digit
        # One digit that is no row may yet begin a number that is one.
        if int(self._typed_digits) in rolls or len(self._typed_digits) > 1:
            self._go_to_roll(int(self._typed_digits))

    def _roll(self) -> None:
        roll = Roll("extra", self._table.dice, "Rolled")
        result = result_of(roll, self.controller.session.dice.complete(roll, None))
        self._go_to_roll(result.total)
        self._roll_text = result_text(roll, result)

    def _go_to_roll(self, total: int) -> None:
        self._index = self._table.rows.index(self._table.row(total))

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, TableRow):
            self._table = self._tables[value.table]
            self._index = min(self._index if value.row is None else value.row, len(self._table.rows) - 1)
        super().use_mouse(value, wheel, is_double)

    def hints(self) -> Hints:
        hints = [("letter", "table"), ("number", "row"), ("Space", "roll")]
        if self._game == self.controller.session.viewer.id:
            hints.append(_apply_hint(self.controller))
        return [*hints, ("Esc", "back")]

    def draw_page(self, width: int, height: int) -> Picture:
        picture = draw_tables(self._tables, self._tables.index(self._table), self._index, width, height)
        title = join_with_dots(self._title, self._table.dice)
        return picture._replace(title=title, subtitle=join_with_dots(self._roll_text, picture.subtitle))

    def _detail_lines(self, width: int) -> list[Line]:
        row = self._table.rows[self._index]
        return detail_lines(self._table, row, row.lines, width)


class SearchPage(ListPage):
    preview_height = 14
    keeps_fight_in_view = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Search")
        session = controller.session
        self._articles = all_articles(session.viewer.id, session.content, session.fight.settings)

    def items(self) -> Sequence[ListItem]:
        return [
            ListItem(each.title, f"{each.kind} {each.span}", each) for each in search(self._articles, self.query.text)
        ]

    def matches(self) -> Sequence[ListItem]:
        """The items are the result of a search already, which read each article's whole text."""
        return self.items()

    def preview(self, item: ListItem, width: int) -> list[Line]:
        return [[(item.label, "bold")], *labelled_lines(item.value.lines_to_show(), width)]

    def choose(self, item: ListItem) -> None:
        if item.value.apply:
            _apply_article(self.controller, self.controller.session.viewer.id, item.value)
        else:
            self.open_preview()

    def hints(self) -> Hints:
        hints = [("type", "to search"), ("↑↓", "choose")]
        item = self.current
        if item:
            hints.append(_apply_hint(self.controller) if item.value.apply else ("Enter", "read"))
        return [*hints, ("Esc", "back")]
