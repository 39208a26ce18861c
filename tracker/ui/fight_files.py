"""Opening and leaving a fight, and what the GM is asked when its files need a decision."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from tracker.errors import FileError, Refusal
from tracker.play.differences import differences
from tracker.play.fights import open_fight
from tracker.play.session import Session
from tracker.storage.disk import places
from tracker.storage.disk.reading import reason
from tracker.storage.saves import manage
from tracker.storage.saves.lock import Locked
from tracker.storage.saves.recovery import BrokenFight, EditConflict
from tracker.storage.saves.store import Prefer
from tracker.text import listed
from tracker.ui.state.controller import Controller
from tracker.ui.widgets.dialogs import AskText, Question, Reply

# For each open fight, how its files looked when they were last attended to.
_attended: WeakKeyDictionary[Session, object] = WeakKeyDictionary()


class _FileQuestion(Question):
    """It goes by itself when the file is saved again."""


def show(controller: Controller, session: Session) -> None:
    controller.take(session)
    _attended[session] = None if session.store.writable else files_stamp(session.store.path)
    if session.store.writable:
        manage.note_last_fight(session.store.path)
    updates = session.library_updates()
    offer = [f"Your library has changed {listed(updates, 'and')}: U accepts that into this fight."] if updates else []
    _pass_on_notices(controller, [*session.library.problems[:2], *offer])


def _pass_on_notices(controller: Controller, more: list[str]) -> None:
    store = controller.session.store
    controller.say(" ".join([*store.notices, *more]), "warn")
    store.notices.clear()


def open_path(controller: Controller, path: Path, writable: bool = True, prefer: Prefer = "") -> None:
    if controller.is_open and controller.session.store.path == path and controller.session.store.writable:
        controller.close_all()
        return
    again = partial(open_path, controller, path)
    try:
        show(controller, open_fight(path, writable, prefer, controller.seed))
    except Locked:
        text = f"{places.fight_name(path)} is open in another tracker, and only one can write to it."
        replies = [Reply("v", "view it read-only", partial(again, False)), Reply("r", "try again", again)]
        controller.open(Question(controller, "Already open", text, replies))
    except (BrokenFight, EditConflict) as error:
        _ask(controller, error, lambda prefer: again(writable, prefer))


def _ask(controller: Controller, error: FileError, settle: Callable[[Prefer], None]) -> None:
    """The letters are capitals: this can open in the middle of typing."""
    if isinstance(error, EditConflict):
        title, replies = "The file was edited", [
            Reply("Y", "take the edit; undo takes it back", partial(settle, "file")),
            Reply("N", "keep the fight as played; the edited file goes to backups", partial(settle, "history")),
        ]  # fmt: skip
    else:
        title, replies = "The file cannot be read, and has not been touched", [
            Reply("R", "I have mended it: read it again", partial(settle, "")),
            Reply("G", "go on from the last good state; the broken file goes to backups", partial(settle, "history")),
        ]  # fmt: skip
    controller.open(_FileQuestion(controller, title, str(error), replies, takes_enter=False))


def files_stamp(path: Path, with_history: bool = True) -> object:
    paths = (path, places.history_of(path)) if with_history else (path,)
    statuses = (each.stat() for each in paths if each.exists())
    try:
        return [(status.st_mtime_ns, status.st_size) for status in statuses]
    except OSError:
        return None


def tend(controller: Controller, is_idle: bool) -> bool:
    """Takes up a hand edit, follows another tracker, and writes the TOML file while the GM is idle."""
    store = controller.session.store
    # Not under a prompt, whose preview would no longer be of this fight.
    may_change = len(controller.modes) == 1 or controller.mode.is_page or isinstance(controller.mode, _FileQuestion)
    if may_change and (not store.writable or store.was_edited()) and _has_news(controller.session):
        if not store.writable:
            stamp = _attended[controller.session]
            controller.take(open_fight(store.path, writable=False), keep_view=True)
            _attended[controller.session] = stamp
            return True
        if isinstance(controller.mode, _FileQuestion):
            controller.mode.close()
        _take_up_edit(controller, "")
        return True
    trouble = store.trouble
    if is_idle or trouble:
        store.save()
    if store.notices:
        _pass_on_notices(controller, [])
        return True
    return store.trouble != trouble


def _has_news(session: Session) -> bool:
    """Once for each change on disk, so that a question left unanswered is not asked again."""
    stamp = files_stamp(session.store.path, with_history=not session.store.writable)
    is_news, _attended[session] = stamp != _attended.get(session), stamp
    return is_news


def _take_up_edit(controller: Controller, prefer: Prefer) -> None:
    before = controller.scene
    try:
        controller.session.store.take_up_edit(prefer)
    except (BrokenFight, EditConflict) as error:
        controller.file_warning = (
            "your edit cannot be read" if isinstance(error, BrokenFight) else "your edit is waiting"
        )
        _ask(controller, error, partial(_take_up_edit, controller))
    else:
        controller.file_warning = ""
        _pass_on_notices(controller, [f"{each}." for each in differences(before, controller.scene)[:3]])


def once_saved(controller: Controller, go_on: Callable[[], None]) -> None:
    """Before the open fight is left: what could not be saved is never dropped unasked."""
    if controller.is_open:
        controller.session.store.save()
    if not controller.is_open or not controller.session.store.trouble:
        go_on()
        return
    replies = [
        Reply("s", "save it elsewhere", partial(save_elsewhere, controller)),
        Reply("L", "leave, and lose them", go_on),
    ]
    text = f"The latest actions may not be on disk: {controller.session.store.trouble}."
    controller.open(Question(controller, "Not saved", text, replies))


def quit_app(controller: Controller) -> None:
    once_saved(controller, controller.leave)


def save_elsewhere(controller: Controller) -> None:
    def accept(text: str) -> None:
        if not text:
            raise Refusal("Give a name, or a path that ends in .toml.")
        path = manage.vacant_path(text)
        try:
            controller.session.store.copy_to(path, same_fight=False)
        except OSError as error:
            raise FileError(f"It could not be saved there either: {reason(error)}.") from None
        show(controller, open_fight(path, seed=controller.seed))
        controller.say(f"Now saving to {path}")

    controller.open(
        AskText(
            controller, "Save as", accept, hint="A name, or a path that ends in .toml. Play goes on in the new file."
        )
    )


def put_away(controller: Controller) -> None:
    """As the app ends, however it ends. A fight that cannot be saved is copied to the temporary folder."""
    controller.has_left = True
    if not controller.is_open:
        return
    controller.session.close()
    store = controller.session.store
    if not store.trouble:
        return
    from tempfile import mkdtemp

    try:
        path = Path(mkdtemp(prefix="combat-tracker-")) / store.path.name
        store.copy_to(path)
        rescue = f"A whole copy is in {path}."
    except OSError:
        rescue = "It opens as it was when last saved."
    raise FileError(f"{controller.session.name} could not be saved: {store.trouble}. {rescue}")
