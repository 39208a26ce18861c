"""The state of the screen, and the one ordered place through which every key goes. It knows nothing of Textual."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple, Protocol

from tracker.errors import Refusal, TrackerError
from tracker.model.command import Command
from tracker.play.faults import report_fault
from tracker.play.session import Done, Session
from tracker.rules.arguments import WhoAndTarget
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import Picture
from tracker.ui.state.headline import headline
from tracker.ui.state.key_names import as_hotkey, with_latin_letter
from tracker.ui.state.selection import Selection

# Each hint in the footer is a key and what it does.
Hints = list[tuple[str, str]]

_IDLE_SECONDS = 1.5
_LOG_LINES_PER_WHEEL_STEP = 3


class KeyClick(NamedTuple):
    """The value of a spot in any pane that does what this key does."""

    key: str


class LogClick(NamedTuple):
    # This many actions came after the one that was clicked.
    depth: int


class WindowSize(NamedTuple):
    """The cells inside a window's border."""

    width: int
    height: int


class Host(Protocol):
    """What the controller needs from the app that it runs in."""

    def leave(self) -> None: ...

    def switch_theme(self) -> None: ...

    def run_in_background(self, job: Callable[[], None]) -> None: ...

    def request_repaint(self) -> None:
        """Any thread may call this."""


class Mode:
    """Something that takes keys: the main screen, a page, a prompt or a dialog. The last one opened gets them."""

    # A page takes the place of the panes. Any other mode is docked below them.
    is_page = False
    # A wide terminal shows the names and the hit points beside such a page.
    keeps_fight_in_view = False

    def __init__(self, controller: "Controller") -> None:
        self.controller = controller

    @property
    def takes_text(self) -> bool:
        """While it takes none, a Cyrillic letter reaches it as the Latin one on the same key."""
        return True

    def press(self, key: str) -> None:
        raise NotImplementedError

    def hints(self) -> Hints:
        return [("Esc", "back")]

    def back(self) -> None:
        """Handle Esc."""
        self.close()

    def close(self) -> None:
        self.controller.close(self)

    def paste(self, text: str) -> None:
        """A mode ignores pasted text unless text is being typed in it."""

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if wheel:
            self.press("down" if wheel > 0 else "up")

    def named_combatants(self) -> WhoAndTarget:
        """Whom it is about. The cards and the focus panel follow them."""
        return WhoAndTarget()

    def window_size(self) -> WindowSize | None:
        """A page that gives a size is drawn as a window over the fight, in a terminal that is wider."""
        return None

    def draw_dock(self, width: int, max_height: int) -> Picture:
        return Picture([])

    def draw_page(self, width: int, height: int) -> Picture:
        return Picture([])


class Controller:
    host: Host

    def __init__(
        self,
        make_main_mode: Callable[["Controller"], Mode],
        watch_files: Callable[["Controller", bool], bool],
        seed: int | None,
    ) -> None:
        """`watch_files` is told whether the GM is idle, and returns whether it changed anything on the screen."""
        self.modes = [make_main_mode(self)]
        self.selection = Selection()
        self.seed = seed
        self.message = ""
        self.tone = ""
        # This counts the lines by which each pane is scrolled.
        self.scroll: Counter[str] = Counter()
        self.shows_every_sum = False
        # A burst of keys can open a page and scroll it before it is drawn, so the last frame's height is kept here.
        self.page_height = 20
        self.command_history: list[str] = []
        # The header shows this while a hand edit is not taken up. Play is still saved, in the history.
        self.file_warning = ""
        # This is how the fight's files looked when they were last checked.
        self.files_stamp: object = None
        self.has_left = False
        self._watch_files = watch_files
        self._session: Session | None = None
        self._scene: Scene[Any] | None = None
        self._last_key_time = monotonic()
        self._fault_messages: dict[str, str] = {}
        self._next_enter_is_spare = False

    # The fight

    @property
    def is_open(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise Refusal("No fight is open.")
        return self._session

    @property
    def scene(self) -> Scene[Any]:
        """A view of the present fight."""
        session = self.session
        if self._scene is None or self._scene.head is not session.fight or self._scene.content is not session.content:
            self._scene = session.scene()
        return self._scene

    def set_session(self, session: Session | None, keep_view: bool = False) -> None:
        """Close the open fight, and show this one."""
        if self._session and self._session is not session:
            self._session.close()
        self._session = session
        self.file_warning = ""
        self.files_stamp = None
        if keep_view:
            return
        self.close_all()
        self.selection = Selection()
        self.scroll = Counter()
        if session:
            self.selection.select_acting_or_first(self.scene)

    def run(self, command: Command) -> None:
        self.apply(lambda: self.session.run(command))

    def apply(self, change: Callable[[], Done]) -> None:
        """Make a change to the fight, and let the selection, the log and the footer follow it."""
        before = self.scene
        done = change()
        self.selection.follow_change(before.head, self.session.fight, done.log)
        self.scroll["log"] = 0
        self.show_message(done.message or headline(before, self.scene, done.log))

    def scroll_log_back(self, lines: int) -> None:
        self.scroll["log"] = max(self.scroll["log"] + lines, 0)

    # Modes

    @property
    def mode(self) -> Mode:
        """The mode that has the keys."""
        return self.modes[-1]

    @property
    def main_mode(self) -> Mode:
        return self.modes[0]

    @property
    def is_on_main_screen(self) -> bool:
        return self.mode is self.main_mode

    @property
    def page(self) -> Mode | None:
        return next((mode for mode in reversed(self.modes) if mode.is_page), None)

    def open(self, mode: Mode) -> None:
        self.modes.append(mode)

    def close(self, mode: Mode) -> None:
        if mode in self.modes[1:]:
            self.modes.remove(mode)

    def close_all(self) -> None:
        del self.modes[1:]

    def show_message(self, message: str, tone: str = "info") -> None:
        """The message stands above the footer until the next key."""
        self.message = message
        self.tone = tone

    def leave(self) -> None:
        self.has_left = True
        self.host.leave()

    # Input

    def expect_spare_enter(self) -> None:
        """An Enter has just applied a command. If the very next key is Enter too, it does nothing."""
        self._next_enter_is_spare = True

    def press(self, key: str) -> None:
        if self.has_left:
            return
        key = with_latin_letter(key)
        is_spare = self._next_enter_is_spare and key == "enter"
        self._next_enter_is_spare = False
        if is_spare:
            self.show_message(self.message or "That was applied already, so this Enter did nothing.", self.tone)
            return
        self._last_key_time = monotonic()
        self.show_message("")
        with self._errors_as_messages():
            if key in ("ctrl+c", "ctrl+q"):
                self.main_mode.press("q")
            elif key == "escape":
                self.mode.back()
            else:
                self.mode.press(key if self.mode.takes_text else as_hotkey(key))

    def paste(self, text: str) -> None:
        with self._errors_as_messages():
            self.mode.paste(text)

    def use_mouse(self, pane: str, value: object, wheel: int, is_double: bool) -> None:
        self._next_enter_is_spare = False
        if pane == "page" and self.mode is not self.page and not wheel:
            # A dialog has the keys, and the page behind it waits.
            return
        if isinstance(value, KeyClick):
            # The first click of two has moved things, so the second could land on another key.
            if not is_double:
                self.press(value.key)
            return
        with self._errors_as_messages():
            if pane in ("page", "dock"):
                self.mode.use_mouse(value, wheel, is_double)
            elif isinstance(value, LogClick):
                if self.is_on_main_screen:
                    self.main_mode.use_mouse(value, wheel, is_double)
            elif pane == "log":
                self.scroll_log_back(-wheel * _LOG_LINES_PER_WHEEL_STEP)
            elif pane in ("initiative", "cards"):
                self.main_mode.use_mouse(value, wheel, is_double and self.is_on_main_screen)

    @property
    def seconds_since_a_key(self) -> float:
        return monotonic() - self._last_key_time

    def poll(self) -> bool:
        """Check the fight's files, and return whether the screen needs painting. The app calls this every second."""
        is_idle = self.seconds_since_a_key > _IDLE_SECONDS
        with self._errors_as_messages():
            return self.is_open and self._watch_files(self, is_idle)
        return True

    @contextmanager
    def _errors_as_messages(self) -> Iterator[None]:
        try:
            yield
        except TrackerError as error:
            self.show_message(str(error), "bad")
        except Exception as fault:
            self.show_message(self.report_fault(fault), "bad")

    def report_fault(self, fault: Exception) -> str:
        """Log a fault, and return what to tell the GM. One that comes back on every frame is logged only once."""
        if repr(fault) not in self._fault_messages:
            self._fault_messages[repr(fault)] = report_fault(fault)
        return self._fault_messages[repr(fault)]
