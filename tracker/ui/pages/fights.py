"""The welcome, and the list of fights: opening, making, renaming, copying, deleting and bringing back."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.durations import typed_minutes
from tracker.play import examples, fights, new_fights
from tracker.play.session import Session
from tracker.rules.arguments import TimeArguments, to_stored
from tracker.rules.common.mechanisms.verbs import WAIT
from tracker.rules.common.session_commands import BringArguments
from tracker.rules.common.verbs import BRING
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui.drawing.big_text import LARGE_HEIGHT, big_text
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.pages import fight_files
from tracker.ui.prompt.prompt import run_or_ask
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.list_page import ListItem, ListPage

_WELCOME = (
    "Every action is saved as it happens, and u undoes anything.",
    "The footer shows the keys; ? lists them all.",
)
# Describing a fight means opening it, so an older one is described only while it is selected.
_FIGHTS_DESCRIBED = 8


class FightsPage(ListPage):
    """An item's value is a saved fight's path, or a function to call for the items that make a fight."""

    is_searchable = False
    window_width = 88

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Fights" if controller.is_open else "Welcome")
        self._describe = cache(fights.glance)
        self._is_in_trash = False

    # The list

    def intro(self, width: int) -> list[Line]:
        if self.controller.is_open:
            return [[]]
        title = [[(row, "accent")] for row in big_text("Combat tracker", width, LARGE_HEIGHT)]
        words = [line for sentence in _WELCOME for line in wrap_line([(sentence, "muted")], width)]
        return [[], *title, [], *words, []]

    def items(self) -> Sequence[ListItem]:
        paths = places.saved_fights(manage.trash() if self._is_in_trash else None)
        saved = [ListItem(places.fight_name(path), self._detail(path, index), path) for index, path in enumerate(paths)]
        if self._is_in_trash:
            return saved
        if saved:
            return [*saved, *self._new_fight_items(), *self._example_items()]
        return [*self._example_items(), *self._new_fight_items()]

    def _new_fight_items(self) -> list[ListItem]:
        items = [ListItem("New fight…", "with characters of your own", self._ask_game)]
        if self.controller.is_open:
            items.append(ListItem("Next fight…", "with this one's party and settings", self._ask_next_fight_name))
        return items

    def _example_items(self) -> list[ListItem]:
        items = []
        for example in examples.examples():
            make = partial(examples.example_fight, example, self.controller.seed)
            label = f"Example: {registry.reference(example.game).title}"
            items.append(ListItem(label, example.summary, partial(self._begin_fight, make)))
        return items

    def _detail(self, path: Path, index: int) -> str:
        if self._is_open(path):
            return "open now"
        return self._describe(path) if index < _FIGHTS_DESCRIBED or index == self.index else ""

    def _is_open(self, path: Path) -> bool:
        return self.controller.is_open and self.controller.session.store.path == path

    def _selected_path(self) -> Path | None:
        item = self.current
        return item.value if item and isinstance(item.value, Path) else None

    def _select(self, path: Path) -> None:
        """The list is sorted by date, so a change to a file can move it from under the cursor."""
        self.index = next((index for index, item in enumerate(self.items()) if item.value == path), self.index)

    def _show_trash(self, is_shown: bool) -> None:
        self._is_in_trash = is_shown
        self.index = 0
        self.title = "Deleted fights" if is_shown else "Fights"

    # Keys

    def choose(self, item: ListItem) -> None:
        if not isinstance(item.value, Path):
            item.value()
        elif self._is_in_trash:
            self._restore(item.value)
        else:
            fight_files.save_then(self.controller, partial(fight_files.open_path, self.controller, item.value))

    def press(self, key: str) -> None:
        path = self._selected_path()
        for_a_fight = {"r": self._rename, "c": self._copy, "x": self._delete, "delete": self._delete, "b": self._bring}
        if key == "q" and not self.controller.is_open:
            self.controller.leave()
        elif key in ("?", "f1"):
            self.controller.main_mode.press(key)
        elif key == "t":
            self._show_trash(not self._is_in_trash)
        elif key == "n":
            self._ask_game()
        elif key == "N" and self.controller.is_open:
            self._ask_next_fight_name()
        elif key in for_a_fight and path and not self._is_in_trash:
            for_a_fight[key](path)
        else:
            super().press(key)

    def back(self) -> None:
        if self._is_in_trash:
            self._show_trash(False)
        elif self.controller.is_open:
            self.close()

    def hints(self) -> Hints:
        if self._is_in_trash:
            return [("Enter", "bring back"), ("Esc", "back")]
        for_the_item = (
            [("r", "rename"), ("c", "copy"), ("x", "delete")] if self._selected_path() else [("↑↓", "choose")]
        )
        ways_out = [("b", "bring"), ("Esc", "back")] if self.controller.is_open else [("q", "quit"), ("?", "help")]
        new = [("n", "new"), ("N", "next")] if self.controller.is_open else [("n", "new")]
        return [("Enter", "open"), *new, *for_the_item, ("t", "trash"), *ways_out]

    # Making a fight

    def _begin_fight(self, make: Callable[[], Session]) -> None:
        fight_files.save_then(self.controller, lambda: fight_files.show_fight(self.controller, make()))

    def _ask_game(self) -> None:
        replies = [
            Reply(str(number), registry.reference(game).title, partial(self._ask_new_fight_name, game))
            for number, game in enumerate(registry.game_ids(), 1)
        ]
        self.controller.open(Question(self.controller, "Which game?", "", replies))

    def _ask_new_fight_name(self, game: str) -> None:
        self._ask_name(lambda path: new_fights.new_fight(path, game, self.controller.seed))

    def _ask_next_fight_name(self) -> None:
        def begin(path: Path, minutes: int) -> None:
            def make_and_wait() -> None:
                fight_files.show_fight(self.controller, new_fights.next_fight(path, self.controller.session.store.path))
                if minutes:
                    run_or_ask(self.controller, WAIT, to_stored(TimeArguments(minutes=minutes)))

            fight_files.save_then(self.controller, make_and_wait)

        self._ask_path(lambda path: self._ask_time_passed(partial(begin, path)))

    def _ask_time_passed(self, then: Callable[[int], None]) -> None:
        title, hint = "How much time has passed?", "Minutes, or such as 2h or 3 days. If empty, none has."
        self.controller.open(AskText(self.controller, title, lambda text: then(typed_minutes(text)), hint=hint))

    def _ask_name(self, make_at: Callable[[Path], Session]) -> None:
        self._ask_path(lambda path: self._begin_fight(partial(make_at, path)))

    def _ask_path(self, then: Callable[[Path], None]) -> None:
        def accept(name: str) -> None:
            then(manage.vacant_path(name))

        suggestion = places.fight_name(places.unused_fight_path(places.named_path("Fight")))
        self.controller.open(AskText(self.controller, "The new fight's name", accept, suggestion))

    # Managing fights

    def _copy(self, path: Path) -> None:
        def accept(name: str) -> None:
            copy = manage.copy(path, name)
            self.controller.show_message(f"Copied to {places.fight_name(copy)}.")
            self._select(path)

        suggestion = places.fight_name(places.unused_fight_path(path))
        self.controller.open(AskText(self.controller, "The copy's name", accept, suggestion))

    def _rename(self, path: Path) -> None:
        def accept(name: str) -> None:
            self._move_files(path, partial(manage.rename, path, name), reopens=True)

        self.controller.open(AskText(self.controller, "Its new name", accept, places.fight_name(path)))

    def _delete(self, path: Path) -> None:
        self._move_files(path, partial(manage.delete, path), reopens=False)
        name = places.fight_name(path)
        self.controller.show_message(f"{name} is deleted. t shows the trash, where Enter brings it back.")

    def _restore(self, path: Path) -> None:
        restored = manage.restore(path)
        self.controller.show_message(f"{places.fight_name(restored)} is back among your fights.")
        self._show_trash(False)
        self._select(restored)

    def _move_files(self, path: Path, move: Callable[[], Path], reopens: bool) -> None:
        """The open fight is closed first, which lets go of its lock. It is always opened again if the move fails."""
        was_open = self._is_open(path)
        if was_open:
            if self.controller.session.store.trouble:
                raise Refusal("This fight is not saved just now; Ctrl+S saves it elsewhere.")
            self.controller.set_session(None, keep_view=True)
        try:
            new_path = move()
        except BaseException:
            self._finish_move(path, reopens=was_open)
            raise
        self._finish_move(new_path, reopens=was_open and reopens)

    def _finish_move(self, path: Path, reopens: bool) -> None:
        self._describe.cache_clear()
        if reopens:
            self.controller.set_session(fights.open_fight(path), keep_view=True)
            manage.note_last_fight(path)
        self._select(path)

    def _bring(self, path: Path) -> None:
        def bring(side: str, minutes: int = 0) -> None:
            self.controller.close_all()
            args = BringArguments(side=side, fight=places.fight_name(path), minutes=minutes)
            run_or_ask(self.controller, BRING, to_stored(args))

        if self.controller.is_open:
            replies = [
                Reply("p", "its party", partial(self._ask_time_passed, partial(bring, "party"))),
                Reply("f", "its foes", partial(bring, "foes")),
            ]
            self.controller.open(Question(self.controller, f"Bring into {self.controller.session.name}", "", replies))
