"""The welcome, and the list of fights: opening, making, renaming, copying, deleting and bringing back."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from tracker.errors import Refusal
from tracker.games import registry
from tracker.play import fights
from tracker.play.session import Session
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.ui import fight_files
from tracker.ui.drawing.spans import Line, wrapped
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.lists import Item, Picker

_WELCOME = "Every action is saved as it happens, and u undoes anything. The footer shows the keys; ? lists them all."
_GLANCED = 8  # each glance opens a fight, so older ones wait until they are chosen


class FightsPage(Picker):
    searchable = False
    preview_height = 0

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Fights" if controller.is_open else "Welcome")
        self._glance = cache(fights.glance)
        self._in_trash = False

    def intro(self, width: int) -> list[Line]:
        return [[]] if self.controller.is_open else [[], *wrapped([(_WELCOME, "muted")], width), []]

    def items(self) -> Sequence[Item]:
        paths = places.saved_fights(manage.trash() if self._in_trash else None)
        saved = [
            Item(places.fight_name(path), self._detail(path, at < _GLANCED or at == self.at), path)
            for at, path in enumerate(paths)
        ]
        if self._in_trash:
            return saved
        examples = [
            Item(
                f"Example: {registry.reference(each.game).title}",
                each.summary,
                partial(self._begin, partial(fights.example_fight, each, self.controller.seed)),
            )
            for each in fights.examples()
        ]
        carry = Item("Next fight…", "with this one's party and settings", partial(self._ask_name, None))
        new = [Item("New fight…", "", self._ask_game), *([carry] if self.controller.is_open else [])]
        return [*saved, *new, *examples] if saved else [*examples, *new]

    def _detail(self, path: Path, glanced: bool) -> str:
        return "open now" if self._is_open(path) else self._glance(path) if glanced else ""

    def _is_open(self, path: Path) -> bool:
        return self.controller.is_open and self.controller.session.store.path == path

    def choose(self, item: Item) -> None:
        if not isinstance(item.value, Path):
            item.value()
        elif self._in_trash:
            restored = manage.restore(item.value)
            self.controller.say(f"{places.fight_name(restored)} is back among your fights.")
            self._show_trash(False)
            self._point_at(restored)
        else:
            fight_files.once_saved(self.controller, partial(fight_files.open_path, self.controller, item.value))

    def press(self, key: str) -> None:
        item = self.current
        with_a_fight = {"r": self._rename, "c": self._copy, "x": self._delete, "delete": self._delete, "b": self._bring}
        if key == "q" and not self.controller.is_open:
            self.controller.leave()
        elif key == "t":
            self._show_trash(not self._in_trash)
        elif key == "n":
            self._ask_game()
        elif key in with_a_fight and item and isinstance(item.value, Path) and not self._in_trash:
            with_a_fight[key](item.value)
        else:
            super().press(key)

    def back(self) -> None:
        if self._in_trash:
            self._show_trash(False)
        elif self.controller.is_open:
            self.close()

    def _show_trash(self, shown: bool) -> None:
        self._in_trash, self.at, self.title = shown, 0, "Deleted fights" if shown else "Fights"

    def hints(self) -> Hints:
        if self._in_trash:
            return [("Enter", "bring back"), ("Esc", "back")]
        item = self.current
        keys = (
            [("r", "rename"), ("c", "copy"), ("x", "delete")]
            if item and isinstance(item.value, Path)
            else [("↑↓", "choose")]
        )
        way_out = [("b", "bring"), ("Esc", "back")] if self.controller.is_open else [("q", "quit")]
        return [("Enter", "open"), ("n", "new"), *keys, ("t", "trash"), *way_out]

    # Making

    def _begin(self, make: Callable[[], Session]) -> None:
        fight_files.once_saved(self.controller, lambda: fight_files.show(self.controller, make()))

    def _ask_game(self) -> None:
        replies = [
            Reply(str(number), registry.reference(game).title, partial(self._ask_name, game))
            for number, game in enumerate(registry.game_ids(), 1)
        ]
        self.controller.open(Question(self.controller, "Which game?", "", replies))

    def _ask_name(self, game: str | None) -> None:
        """With no game, the fight follows on from the open one."""

        def accept(name: str) -> None:
            path = manage.vacant_path(name)
            self._begin(
                lambda: (
                    fights.new_fight(path, game, self.controller.seed)
                    if game
                    else fights.next_fight(path, self.controller.session.store.path)
                )
            )

        self.controller.open(
            AskText(
                self.controller,
                "The new fight's name",
                accept,
                places.fight_name(places.unused_path(places.named_path("Fight"))),
            )
        )

    # Managing

    def _point_at(self, path: Path) -> None:
        """The list is by date, so it reorders under the cursor."""
        self.at = next((at for at, item in enumerate(self.items()) if item.value == path), self.at)

    def _copy(self, path: Path) -> None:
        def accept(name: str) -> None:
            self.controller.say(f"Copied to {places.fight_name(manage.copy(path, name))}.")
            self._point_at(path)

        self.controller.open(
            AskText(self.controller, "The copy's name", accept, places.fight_name(places.unused_path(path)))
        )

    def _rename(self, path: Path) -> None:
        def accept(name: str) -> None:
            self._moving(path, partial(manage.rename, path, name), stays_open=True)

        self.controller.open(AskText(self.controller, "Its new name", accept, places.fight_name(path)))

    def _delete(self, path: Path) -> None:
        self._moving(path, partial(manage.delete, path), stays_open=False)
        self.controller.say(f"{places.fight_name(path)} is deleted. t shows the trash, where Enter brings it back.")

    def _moving(self, path: Path, move: Callable[[], Path], stays_open: bool) -> None:
        """The open fight is closed first, which lets go of its lock."""
        was_open = self._is_open(path)
        if was_open and self.controller.session.store.trouble:
            raise Refusal("This fight is not saved just now; Ctrl+S saves it elsewhere.")
        if was_open:
            self.controller.take(None, keep_view=True)
        try:
            path = move()
        except BaseException:
            stays_open = True
            raise
        finally:
            self._glance.cache_clear()
            if was_open and stays_open:
                self.controller.take(fights.open_fight(path), keep_view=True)
                manage.note_last_fight(path)
            self._point_at(path)

    def _bring(self, path: Path) -> None:
        def bring(side: str) -> None:
            self.controller.close_all()
            fight = places.fight_name(path)
            Prompt.at_once(
                self.controller, self.controller.session.rules.verbs_by_name["bring"], {"side": side, "fight": fight}
            )

        if self.controller.is_open:
            replies = [Reply("p", "its party", partial(bring, "party")), Reply("f", "its foes", partial(bring, "foes"))]
            self.controller.open(Question(self.controller, f"Bring into {self.controller.session.name}", "", replies))
