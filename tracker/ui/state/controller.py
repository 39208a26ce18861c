"""The state of the screen, and the one ordered place through which every key goes. It knows nothing of Textual."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Protocol

from tracker.errors import Refusal, TrackerError
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.play.faults import reported
from tracker.play.session import Done, Session
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import Picture
from tracker.ui.state.headline import headline
from tracker.ui.state.selection import Selection

Hints = list[tuple[str, str]]  # a key, and what it does

_IDLE_SECONDS = 1.5


class Host(Protocol):
    def leave(self) -> None: ...
    def switch_theme(self) -> None: ...
    def in_background(self, job: Callable[[], None]) -> None: ...
    def wake(self) -> None: ...


class Mode:
    """Whatever has the keys. Esc closes it, unless `back` does otherwise."""

    is_page = False  # it takes the place of the panes; any other mode is docked below them

    def __init__(self, controller: "Controller") -> None:
        self.controller = controller

    def press(self, key: str) -> None:
        raise NotImplementedError

    def hints(self) -> Hints:
        return [("Esc", "back")]

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.controller.close(self)

    def paste(self, text: str) -> None:
        """Only where text is being typed."""

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if wheel:
            self.press("down" if wheel > 0 else "up")

    def dock(self, width: int, most: int) -> Picture:
        return Picture([])

    def page(self, width: int, height: int) -> Picture:
        return Picture([])


class Controller:
    host: Host

    def __init__(self, main: Callable[["Controller"], Mode], tend: Callable[["Controller", bool], bool]) -> None:
        """`tend` looks after the fight's files, told whether the GM is idle; it returns whether anything changed."""
        self.modes = [main(self)]
        self.selection = Selection()
        self.message, self.tone = "", ""
        self.tops: Counter[str] = Counter()  # how far each pane is scrolled
        self.page_height = 20  # as last drawn; a page that a burst scrolls has not been drawn itself
        self.lines_typed: list[str] = []
        self.seed: int | None = None
        self.file_warning = ""  # play is still saved, in the history
        self.has_left = False
        self._tend = tend
        self._session: Session | None = None
        self._scene: Scene[Any] | None = None
        self._last_key = monotonic()
        self._faults: dict[str, str] = {}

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

    def take(self, session: Session | None, keep_view: bool = False) -> None:
        """Closes the open fight, and shows this one."""
        if self._session and self._session is not session:
            self._session.close()
        self._session, self.file_warning = session, ""
        if not keep_view:
            del self.modes[1:]
            self.selection, self.tops = Selection(), Counter()
            first = self.selection.one(self.scene) if session else None
            self.selection.id = (session and session.fight.acting) or (first.id if first else "")

    def run(self, command: Command) -> None:
        self.do(lambda: self.session.run(command))

    def do(self, change: Callable[[], Done]) -> None:
        """Makes a change to the fight, and lets the selection follow it."""
        before = self.scene
        done = change()
        self._follow(before.head, done)
        self.tops["log"] = 0
        self.say(done.message or headline(before, self.scene, done.log))

    def _follow(self, before: Fight[Any], done: Done) -> None:
        fight, selection = self.session.fight, self.selection
        attacked = [entry.target for entry in done.log if entry.kind == "attack" and entry.target]
        joined = [entry.actor for entry in done.log if entry.kind == "join"]
        if (fight.acting, fight.round) != (before.acting, before.round) and fight.acting:
            selection.id = fight.acting
        elif attacked or joined:
            selection.id = (attacked or joined)[0]
        if not fight.find(selection.id):
            ids = [who.id for who in before.combatants]
            after = ids[ids.index(selection.id) :] if selection.id in ids else ids
            selection.id = next((id for id in (*after, *reversed(ids)) if fight.find(id)), "")

    # Modes

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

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

    def say(self, message: str, tone: str = "info") -> None:
        self.message, self.tone = message, tone

    def leave(self) -> None:
        self.has_left = True
        self.host.leave()

    # Input

    def press(self, key: str) -> None:
        if self.has_left:
            return
        self._last_key = monotonic()
        self.say("")
        with self._guarded():
            if key in ("ctrl+c", "ctrl+q"):
                self.modes[0].press("q")
            elif key == "escape":
                self.mode.back()
            else:
                self.mode.press(key)

    def paste(self, text: str) -> None:
        with self._guarded():
            self.mode.paste(text)

    def point(self, pane: str, value: object, wheel: int, twice: bool) -> None:
        with self._guarded():
            if pane in ("page", "dock"):
                self.mode.point(value, wheel, twice)
            elif pane == "log":
                self.tops["log"] = max(self.tops["log"] - 3 * wheel, 0)
            elif pane in ("initiative", "cards"):
                self.modes[0].point(value, wheel, twice and len(self.modes) == 1)

    def idle(self) -> bool:
        """Called about once a second. Returns whether the screen needs painting."""
        with self._guarded():
            return self.is_open and self._tend(self, monotonic() - self._last_key > _IDLE_SECONDS)
        return True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except TrackerError as error:
            self.say(str(error), "bad")
        except Exception as fault:
            self.say(self.report(fault), "bad")

    def report(self, fault: Exception) -> str:
        """A fault that comes back on every frame is written down once."""
        if repr(fault) not in self._faults:
            self._faults[repr(fault)] = reported(fault)
        return self._faults[repr(fault)]
