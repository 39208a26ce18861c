"""What the GM is asked when a fight's files disagree.

The replies are capital letters, because such a question can open in the middle of typing.
"""

from collections.abc import Callable
from functools import partial

from tracker.errors import FileError
from tracker.play.versions import describe
from tracker.storage.saves.questions import BrokenFight, EditConflict, Fork, MissingFile, Prefer
from tracker.ui.drawing.spans import Line, Picture, clip_text
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import Question, Reply

Settle = Callable[[Prefer], None]

_INDENT = " " * len("Shift+A  ")


class FileQuestion(Question):
    """This question closes by itself when the files change again."""


class _ForkQuestion(FileQuestion):
    def __init__(self, controller: Controller, fork: Fork, settle: Settle) -> None:
        shown = controller.session.fight if controller.is_open else None
        # The version that is on the screen comes first.
        versions = sorted(fork.versions.items(), key=lambda pair: pair[1].fight != shown)
        self._described = []
        replies = []
        for key, (prefer, version), (_, other) in zip("AB", versions, reversed(versions), strict=True):
            described = describe(version, other)
            label = described.moment + (" (on the screen now)" if version.fight == shown else "")
            self._described.append(described)
            replies.append(Reply(key, label, partial(settle, prefer)))
        text = "Which do you go on with? The other is kept as a fight of its own."
        super().__init__(controller, f"{fork.name} was played in two places", text, replies, takes_enter=False)

    def back(self) -> None:
        self.close()
        where = "the list, F" if self.controller.is_open else "the list"
        self.controller.show_message(f"Both versions are kept. To choose, open this fight again from {where}.")

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "accept"), ("Esc", "decide later")]

    def draw_dock(self, width: int, max_height: int) -> Picture:
        picture = super().draw_dock(width, max_height)
        *lines, first, second = picture.lines
        for reply, described in zip((first, second), self._described, strict=True):
            lines += [reply, _detail("Hurt", described.hurt, width), _detail("Last", described.last_actions, width)]
        return Picture(lines, picture.title)


def _detail(label: str, text: str, width: int) -> Line:
    lead = f"{_INDENT}{label}: "
    return [(lead, "muted"), (clip_text(text, max(width - len(lead), 1)), "")]


def file_question(controller: Controller, error: FileError, settle: Settle) -> FileQuestion:
    if isinstance(error, Fork):
        return _ForkQuestion(controller, error, settle)
    if isinstance(error, EditConflict):
        title = "The file was edited"
        replies = [
            Reply("Y", "take the edit; undo takes it back", partial(settle, "file")),
            Reply("N", "keep the fight as played; the edited file goes to backups", partial(settle, "history")),
        ]
    elif isinstance(error, MissingFile):
        title = "The fight's file is missing"
        replies = [
            Reply("R", "it has arrived now: look again", partial(settle, "")),
            Reply("G", "go on from the history, which writes the file again", partial(settle, "history")),
        ]
    else:
        title = "The file cannot be read, and has not been touched"
        replies = [
            Reply("R", "I have mended it: read it again", partial(settle, "")),
            Reply("G", "go on from the last good state; the broken file goes to backups", partial(settle, "history")),
        ]
    return FileQuestion(controller, title, str(error), replies, takes_enter=False)


def waiting_warning(error: FileError) -> str:
    """What the header says until the question is answered."""
    if isinstance(error, Fork):
        return "two versions"
    return "your edit cannot be read" if isinstance(error, BrokenFight) else "your edit is waiting"
