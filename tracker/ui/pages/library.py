"""The bestiary and the GM's library: browsing, making, copying, editing and deleting entries, and importing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.errors import TrackerError
from tracker.games import registry
from tracker.importers import game_of_stat_blocks
from tracker.model.plain import to_plain
from tracker.model.types import Data
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import AddArguments
from tracker.rules.common.stat_blocks import combatant_of, scene_showing
from tracker.rules.common.verbs import ADD
from tracker.rules.content import Row
from tracker.storage.library.entries import SHEETS
from tracker.storage.library.library import Library
from tracker.text import folded, sentence_case
from tracker.ui.drawing.spans import ClickSpot, Line, Picture, join_with_dots, width_of, wrap_line
from tracker.ui.form.form import open_form
from tracker.ui.form.hints import kinds_in_order, noun_for, usual_kinds
from tracker.ui.form.subjects.library_sheets import NewLibrarySheet, SheetCopy, SheetEdit
from tracker.ui.form.subjects.previews import row_lines
from tracker.ui.form.subjects.rows import RowSubject
from tracker.ui.pages.importing import ask_for_import, import_pasted
from tracker.ui.panes.sheet_lines import sheet_lines
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import Question, Reply
from tracker.ui.widgets.list_page import ListItem, ListPage

# Every other tab is named for a kind of entry.
_ALL, _YOURS, _OTHER = "all", "yours", "other"
_HOW_TO_BROWSE = (
    "To find an entry, type its name or walk the list, and it is shown here. "
    "Enter on it offers to edit it or copy it, or to add a sheet to the fight."
)
# A size is a place in the order, and a heading.
_NO_SIZE = (-1, "")


class _Entry(NamedTuple):
    kind: str
    id: str
    is_own: bool
    # A sheet has no row.
    row: Row | None = None
    size: tuple[int, str] = _NO_SIZE


class _Deed(NamedTuple):
    kind: str
    run: Callable[[], None]
    explanation: str


class _Tab(NamedTuple):
    name: str


def _new_items(controller: Controller) -> list[ListItem]:
    def new_sheet(side: str) -> None:
        open_form(NewLibrarySheet(controller, side))

    def new_row(kind: type[Row]) -> None:
        open_form(RowSubject(controller, kind, {}))

    rules = controller.session.rules
    makers = [("character", SHEETS, partial(new_sheet, "party")), ("monster", SHEETS, partial(new_sheet, "foe"))]
    makers += [(noun_for(rules.id, kind), kind.KIND, partial(new_row, kind)) for kind in kinds_in_order(rules)]
    explanation = "Enter opens an empty form. What you make is kept in your library, for every fight."
    return [ListItem(f"New {noun}…", "", _Deed(kind, run, explanation)) for noun, kind, run in makers]


class _NewEntryPage(ListPage):
    window_width = 40

    def items(self) -> Sequence[ListItem]:
        return [
            item._replace(label=item.label.removeprefix("New ").rstrip("…")) for item in _new_items(self.controller)
        ]

    def choose(self, item: ListItem) -> None:
        self.close()
        item.value.run()


class LibraryPage(ListPage):
    preview_height = 8

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Bestiary and library")
        controller.session.reread_library()
        library = controller.session.library
        # The library finds the problems of its sheets only as it reads them.
        _ = library.sheets
        if library.problems:
            controller.show_message(library.problems[0], "warn")
        self._rules = controller.session.rules
        self._tabs = [_ALL, _YOURS, SHEETS, *(kind.KIND for kind in usual_kinds(self._rules)), _OTHER]
        self._tab = _ALL
        self._listed: tuple[Library, list[ListItem]] | None = None

    # The list

    def items(self) -> Sequence[ListItem]:
        library = self.controller.session.library
        if self._listed is None or self._listed[0] is not library:
            self._listed = library, self._entry_items(library)
        entries = [item for item in self._listed[1] if self._is_on_tab(item.value)]
        if self._tab == SHEETS and any(item.value.size != _NO_SIZE for item in entries):
            by_size = sorted(entries, key=lambda item: (item.value.size, item.label))
            entries = [item._replace(group=item.value.size[1]) for item in by_size]
        makers = _new_items(self.controller)
        if self._tab not in (_ALL, _YOURS):
            return [*(item for item in makers if self._is_on_tab(item.value)), *entries]
        nouns = ["character", "monster", *(noun_for(self._rules.id, kind) for kind in usual_kinds(self._rules))]
        explanation = f"Enter asks what to make: a {', '.join(nouns)} or any other entry. {_HOW_TO_BROWSE}"
        new = _Deed("", self._ask_what_to_make, explanation)
        importing = _Deed("", partial(ask_for_import, self.controller), "Enter asks for a file or a folder.")
        first = [
            ListItem("New…", "", new),
            ListItem("Import…", "Foundry's files, spreadsheets, stat blocks", importing),
        ]
        return [*first, *entries, *(makers if self.query.text else ())]

    def matches(self) -> Sequence[ListItem]:
        """The heading of a size, such as HD 1, finds the sheets of just that size."""
        wanted = folded(self.query.text)
        sized = [item for item in self.items() if isinstance(item.value, _Entry) and item.value.size != _NO_SIZE]
        of_that_size = [item for item in sized if folded(item.value.size[1]) == wanted]
        return sorted(of_that_size, key=lambda item: item.label) or super().matches()

    def _entry_items(self, library: Library) -> list[ListItem]:
        content = library.content()
        items = []
        for id, sheet in sorted(content.sheets.items(), key=lambda pair: folded(pair[1]["name"])):
            size = registry.game(self._rules.id).size_of(sheet) or _NO_SIZE
            entry = _Entry(SHEETS, id, id in library.sheets, size=size)
            items.append(ListItem(sheet["name"], _detail(entry, join_with_dots(_sheet_detail(sheet), size[1])), entry))
        for kind in kinds_in_order(self._rules):
            for id, row in content.all(kind).items():
                entry = _Entry(kind.KIND, id, id in library.definitions.get(kind.KIND, {}), row)
                items.append(ListItem(row.title, _detail(entry, noun_for(self._rules.id, kind)), entry))
        return sorted(items, key=lambda item: not item.value.is_own)

    def _is_on_tab(self, value: _Entry | _Deed) -> bool:
        if self._tab == _YOURS:
            return isinstance(value, _Entry) and value.is_own
        return self._tab in (_ALL, value.kind if value.kind in self._tabs else _OTHER)

    def preview(self, item: ListItem, width: int) -> list[Line]:
        if isinstance(item.value, _Deed):
            return wrap_line([(item.value.explanation, "muted")], width)
        scene = self.controller.scene
        try:
            if item.value.row:
                return row_lines(self._rules.id, self.controller.session.library.content(), item.value.row, width)
            who, _ = combatant_of(scene, scene.content.sheets[item.value.id])
            return sheet_lines(scene_showing(scene, who), who, width)
        except TrackerError as error:
            return wrap_line([(str(error), "bad")], width)

    def _tab_chips(self) -> Line:
        return [(f" {sentence_case(tab)} ", "chosen" if tab == self._tab else "muted") for tab in self._tabs]

    def intro(self, width: int) -> list[Line]:
        return [self._tab_chips()]

    def draw_page(self, width: int, height: int) -> Picture:
        picture, chips = super().draw_page(width, height), self._tab_chips()
        spots = [
            ClickSpot(0, width_of(chips[:index]), width_of(chips[: index + 1]), _Tab(tab))
            for index, tab in enumerate(self._tabs)
        ]
        return picture._replace(spots=[*picture.spots, *spots])

    # Keys

    def press(self, key: str) -> None:
        if key == "ctrl+n":
            self._ask_what_to_make()
        elif key == "ctrl+o":
            ask_for_import(self.controller)
        elif key in ("left", "right"):
            step = 1 if key == "right" else -1
            self._show_tab(self._tabs[(self._tabs.index(self._tab) + step) % len(self._tabs)])
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        if game_of_stat_blocks(text):
            import_pasted(self.controller, text)
        else:
            super().paste(text)

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, _Tab):
            self._show_tab(value.name)
        else:
            super().use_mouse(value, wheel, is_double)

    def _show_tab(self, tab: str) -> None:
        self._tab, self.index = tab, 0

    def hints(self) -> Hints:
        return [
            ("type", "to search"),
            ("Enter", "open"),
            ("←→", "kind"),
            ("Ctrl+N", "new"),
            ("Ctrl+O", "import"),
            ("Esc", "back"),
        ]

    # What can be done with an entry

    def _ask_what_to_make(self) -> None:
        self.controller.open(_NewEntryPage(self.controller, "What do you want to make?"))

    def choose(self, item: ListItem) -> None:
        entry = item.value
        if isinstance(entry, _Deed):
            entry.run()
            return
        replies = [] if entry.row else [Reply("a", "add it to this fight", partial(self._add_to_fight, entry.id))]
        editing = "edit it" if entry.is_own else "edit it: your version takes its place"
        replies.append(Reply("e", editing, partial(self._edit, entry)))
        replies.append(Reply("c", "copy it under a new name", partial(self._copy, entry)))
        if entry.is_own:
            replies.append(Reply("d", "delete it from your library", partial(self._ask_to_delete, entry, item.label)))
        self.controller.open(Question(self.controller, item.label, "", replies))

    def _add_to_fight(self, id: str) -> None:
        self.controller.close_all()
        self.controller.open(Prompt(self.controller, ADD, to_stored(AddArguments(template=id))))

    def _edit(self, entry: _Entry) -> None:
        if entry.row:
            open_form(RowSubject(self.controller, type(entry.row), to_plain(entry.row)))
        else:
            open_form(SheetEdit(self.controller, entry.id))

    def _copy(self, entry: _Entry) -> None:
        if entry.row:
            fields = {key: value for key, value in to_plain(entry.row).items() if key not in ("id", "name")}
            open_form(RowSubject(self.controller, type(entry.row), fields))
        else:
            open_form(SheetCopy(self.controller, entry.id))

    def _ask_to_delete(self, entry: _Entry, title: str) -> None:
        replies = [Reply("n", "keep it", lambda: None), Reply("y", "delete it", partial(self._delete, entry, title))]
        text = "A copy of its file is kept. Fights that use it already keep it too."
        self.controller.open(Question(self.controller, f"Delete {title}?", text, replies))

    def _delete(self, entry: _Entry, title: str) -> None:
        session = self.controller.session
        known_problems = list(session.library.problems)
        session.reread_library()
        copy = session.library.delete(entry.kind, entry.id)
        session.reread_library()
        library = session.library
        is_still_there = entry.id in {SHEETS: library.sheets, **library.definitions}.get(entry.kind, {})
        remarks = [problem for problem in library.problems if problem not in known_problems][:1]
        if is_still_there:
            remarks.insert(0, "Another file of yours has one of that name, which is used now.")
        deleted = f"{title} is deleted. Its file as it was is kept as {copy.name}."
        self.controller.show_message(" ".join([deleted, *remarks]), "warn" if remarks else "info")


def _detail(entry: _Entry, what: str) -> str:
    return join_with_dots("yours" if entry.is_own else "", what)


def _sheet_detail(sheet: Data) -> str:
    if sheet.get("vehicle"):
        return "vehicle"
    what = "character" if sheet.get("side") == "party" else "monster"
    return join_with_dots(what, str(sheet.get("class", "")))
