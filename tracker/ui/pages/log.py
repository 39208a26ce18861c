"""The whole log: scrolled, searched, filtered to one combatant, and corrected."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.model.log import Entry
from tracker.play import corrections
from tracker.play.session import Done
from tracker.rules.perform import Outcome
from tracker.storage.saves.records import PastAction
from tracker.text import counted, folded, sentence_case
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, Spot, fitted, with_role, wrapped
from tracker.ui.panes.log import entry_lines
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.lists import Reader, steps_for


class Listed(NamedTuple):
    depth: int  # how many actions came after it
    action: PastAction
    entries: list[Entry]


class LogPage(Mode):
    is_page = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._search = LineEdit()
        self._is_searching = False
        self._only = ""  # a combatant's id
        self._at = 0  # counted back from the latest
        self._bottom = 0
        self._skipped = 0  # lines of an action too tall for the page

    def _listed(self) -> Iterator[Listed]:
        """What holds the search as one phrase; failing that, what holds each of its words."""
        as_phrase = self._holding([folded(self._search.text)])
        first = next(as_phrase, None)
        return chain([first], as_phrase) if first else self._holding(list(map(folded, self._search.text.split())))

    def _holding(self, wanted: list[str]) -> Iterator[Listed]:
        for depth, action in enumerate(self.controller.session.actions()):
            entries = list(action.log) or [Entry("note", action.line)]
            if self._only:
                entries = [each for each in entries if self._only in (each.actor, each.target)]
            texts = (text for each in entries for text in (each.text, *each.steps))
            searched = folded.__wrapped__("|".join(texts)) if any(wanted) else ""
            if entries and all(each in searched for each in wanted):
                yield Listed(depth, action, entries)

    def _current(self) -> Listed:
        listed = next(islice(self._listed(), self._at, None), None)
        if listed is None:
            raise Refusal("There is no action here.")
        return listed

    def press(self, key: str) -> None:
        if steps := steps_for(key, 5, letters=not self._is_searching):
            wanted = max(self._at - steps, 0)
            self._at, self._skipped = max(min(wanted, sum(1 for _ in islice(self._listed(), wanted + 1)) - 1), 0), 0
        elif self._is_searching:
            self._is_searching = key != "enter"
            self._at = 0 if self._search.press(key) else self._at
        elif key == "/":
            self._is_searching = True
        elif key in ("f", "left", "right"):
            self._filter(key)
        elif key == " ":
            self._skipped += 10
        elif key in ("e", "enter"):
            self._correct(self._current())
        elif key in ("x", "delete"):
            self._review(self._current().depth, None)
        elif key in ("u", "ctrl+r"):
            self.controller.modes[0].press(key)
        elif key in ("q", "l"):
            self.close()

    def _filter(self, key: str) -> None:
        ids = ["", *(who.id for who in self.controller.scene.combatants)]
        if key == "f":
            selected = self.controller.selection.one(self.controller.scene)
            self._only = "" if self._only or not selected else selected.id
        else:
            self._only = ids[
                ((ids.index(self._only) if self._only in ids else 0) + (1 if key == "right" else -1)) % len(ids)
            ]
        self._at = 0

    def _correct(self, listed: Listed) -> None:
        command, session = listed.action.command, self.controller.session
        before = corrections.fight_before(session, listed.depth)
        if command is None or not (command.args or command.answers):
            raise Refusal("This has no roll or word to correct; x strikes it out.")
        prompt = Prompt(
            self.controller,
            session.rules.verbs_by_name[command.verb],
            None,
            (before, command, partial(self._review, listed.depth)),
        )
        self.controller.open(prompt)
        if not command.args:
            prompt.press("enter")

    def _review(self, depth: int, instead: Outcome[Any] | None) -> None:
        self.controller.open(
            CorrectionPage(self.controller, corrections.correction(self.controller.session, depth, instead))
        )

    def back(self) -> None:
        if self._is_searching:
            self._search.set("")
            self._is_searching, self._at = False, 0
        else:
            self.close()

    def paste(self, text: str) -> None:
        if self._is_searching:
            self._search.insert(text)

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if isinstance(value, int):
            self._at = value
        super().point(value, wheel, twice)

    def hints(self) -> Hints:
        if self._is_searching:
            return [("type", "to search"), ("↑↓", "choose"), ("Enter", "keep"), ("Esc", "clear")]
        return [
            ("↑↓", "choose"),
            ("e", "correct"),
            ("x", "strike out"),
            ("/", "search"),
            ("f ←→", "filter"),
            ("Esc", "back"),
        ]

    def page(self, width: int, height: int) -> Picture:
        head = [[("/ ", "key"), *self._search.drawn(width - 2)]] if self._is_searching or self._search.text else []
        room = height - len(head)
        self._bottom = max(min(self._bottom, self._at), self._at - room)
        blocks = [
            entry_lines(each.entries, width - 2) for each in islice(self._listed(), self._bottom, self._at + room)
        ]
        while self._bottom < self._at and sum(map(len, blocks[: self._at - self._bottom + 1])) > room:
            blocks, self._bottom = blocks[1:], self._bottom + 1
        rows: list[tuple[int, Line]] = []
        for at, block in enumerate(blocks, self._bottom):
            if at == self._at:
                self._skipped = self._skipped if self._skipped < len(block) - room + 10 else 0
                block = [with_role(fitted([("▌ ", "accent"), *line], width), "selected") for line in block]
                block = block[self._skipped : self._skipped + room] if len(block) > room else block
            rows = [(at, line if at == self._at else [("  ", ""), *line]) for line in block] + rows
        rows = rows[-room:]
        who = self.controller.scene.find(self._only)
        spots = [Spot(len(head) + y, 0, width, at) for y, (at, _) in enumerate(rows)]
        lines = [line for _, line in rows] or [[("Nothing here.", "muted")]]
        is_tall = sum(at == self._at for at, _ in rows) >= room
        return Picture(head + lines, f"Log: only {who.name}" if who else "Log", "Space: more of it" * is_tall, spots)


class CorrectionPage(Reader):
    def __init__(self, controller: Controller, correction: corrections.Correction) -> None:
        super().__init__(controller, sentence_case(correction.line))
        self._correction = correction
        self._made_from = controller.session.fight

    def lines(self, width: int) -> list[Line]:
        later = counted(self._correction.replaces - 1, "later action")
        lines: list[Line] = [[(f"Nothing is changed yet. With {later} run again, the differences are:", "muted")]]
        for text in self._correction.differences or ["None: the fight ends up the same."]:
            lines += wrapped([(f"  {text}", "bold")], width, 4)
        log = [entry for action in self._correction.actions for entry in action.log]
        return lines + ([[], [("The log would then read:", "muted")], *entry_lines(log, width)] if log else [])

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
            return
        self.controller.close_all()
        if self.controller.session.fight is not self._made_from:
            raise Refusal("The fight has changed meanwhile; make the correction again.")
        self.controller.do(self._apply)

    def _apply(self) -> Done:
        corrections.apply_correction(self.controller.session, self._correction)
        return Done(message=f"Done: {self._correction.line}. u takes it back.")

    def hints(self) -> Hints:
        return [("Enter", "apply as one step"), ("↑↓", "scroll"), ("Esc", "leave it as it was")]
