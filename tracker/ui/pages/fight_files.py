"""Opening and leaving a fight, and what the GM is asked when its files need a decision."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.errors import FileError, Refusal
from tracker.play.differences import differences
from tracker.play.fights import glance, open_fight
from tracker.play.session import Session
from tracker.storage.disk import places
from tracker.storage.disk.reading import reason
from tracker.storage.disk.typed_paths import without_shell_quoting
from tracker.storage.saves import manage, rescue
from tracker.storage.saves.lock import Locked
from tracker.storage.saves.questions import BrokenFight, EditConflict, Fork, Prefer
from tracker.text import listed
from tracker.ui.pages.file_questions import FileQuestion, file_question, waiting_warning
from tracker.ui.state.controller import Controller
from tracker.ui.widgets.dialogs import AskText, Question, Reply

_MOST_LIBRARY_PROBLEMS = 2
_MOST_DIFFERENCES = 3


# Opening


def open_path(controller: Controller, path: Path, writable: bool = True, prefer: Prefer = "") -> None:
    if controller.is_open and controller.session.store.path == path and controller.session.store.writable:
        controller.close_all()
        if controller.file_warning:
            _take_up_edit(controller, "")
        return
    open_again = partial(open_path, controller, path)
    try:
        show_fight(controller, open_fight(path, writable, prefer, controller.seed))
    except Locked:
        text = f"{places.fight_name(path)} is open in another tracker, and only one can write to it."
        replies = [
            Reply("v", "view it read-only", partial(open_again, writable=False)),
            Reply("r", "try again", open_again),
        ]
        controller.open(Question(controller, "Already open", text, replies))
    except (BrokenFight, EditConflict, Fork) as error:
        controller.open(file_question(controller, error, partial(open_again, writable)))


def show_fight(controller: Controller, session: Session) -> None:
    controller.set_session(session)
    if session.store.writable:
        manage.note_last_fight(session.store.path)
    else:
        controller.files_stamp = files_stamp(session.store.path)
    updates = session.library_updates()
    notices = session.library.problems[:_MOST_LIBRARY_PROBLEMS]
    if updates:
        notices.append(f"Your library has changed {listed(updates, 'and')}: U accepts that into this fight.")
    _show_notices(controller, notices)


def _show_notices(controller: Controller, more_notices: list[str]) -> None:
    store = controller.session.store
    controller.show_message(" ".join([*store.notices, *more_notices]), "warn")
    store.notices.clear()


def offer_rescue(controller: Controller) -> None:
    """Offer a fight that could not be saved when the app last closed."""
    path = next(iter(rescue.waiting_rescues()), None)
    if path is None:
        return

    def take() -> None:
        save_then(controller, lambda: open_path(controller, rescue.take_rescue(path, places.saves())))
        offer_rescue(controller)

    def discard() -> None:
        rescue.take_rescue(path, manage.trash())
        controller.show_message("The copy is in the trash, among your fights.")
        offer_rescue(controller)

    name = places.fight_name(path)
    text = f"{name} could not be saved when the tracker closed, so its latest play was put in a copy: {glance(path)}."
    replies = [
        Reply("o", f"open the copy, as {name} (rescued)", take),
        Reply("x", "put the copy in the trash", discard),
    ]
    controller.open(Question(controller, "Unsaved play was rescued", text, replies))


# Watching the files


def files_stamp(path: Path, with_history: bool = True) -> object:
    """A value that changes whenever the fight's files do."""
    paths = (path, places.history_of(path)) if with_history else (path,)
    try:
        statuses = [each.stat() for each in paths if each.exists()]
    except OSError:
        return None
    return [(status.st_mtime_ns, status.st_size) for status in statuses]


def watch_files(controller: Controller, is_idle: bool) -> bool:
    """Take up a hand edit or play that has arrived, follow another tracker, or write the TOML file while idle.

    Return whether the screen has changed.
    """
    store = controller.session.store
    old_trouble = store.trouble
    if _may_replace_fight(controller):
        if store.writable and not store.history.file.is_in_place:
            store.save()
        if not store.writable and _note_new_stamp(controller):
            _follow_other_tracker(controller)
            return True
        if store.writable and store.was_edited() and _note_new_stamp(controller):
            if isinstance(controller.mode, FileQuestion):
                controller.mode.close()
            _take_up_edit(controller, "")
            return True
    if is_idle or old_trouble:
        store.save()
    if store.notices:
        _show_notices(controller, [])
        return True
    return store.trouble != old_trouble


def _may_replace_fight(controller: Controller) -> bool:
    """The fight must not change under a prompt, whose preview would then be wrong."""
    return controller.is_on_main_screen or controller.mode.is_page or isinstance(controller.mode, FileQuestion)


def _note_new_stamp(controller: Controller) -> bool:
    """Return True once for each change on disk, so that a question left unanswered is not asked again."""
    store = controller.session.store
    stamp = files_stamp(store.path, with_history=not store.writable)
    if store.writable:
        # Our own play changes the history too, and is no reason to ask again.
        stamp = (stamp, store.arrivals, store.history.is_sound, store.trouble)
    is_new = stamp != controller.files_stamp
    controller.files_stamp = stamp
    return is_new


def _follow_other_tracker(controller: Controller) -> None:
    stamp = controller.files_stamp
    controller.set_session(open_fight(controller.session.store.path, writable=False), keep_view=True)
    controller.files_stamp = stamp


def _take_up_edit(controller: Controller, prefer: Prefer) -> None:
    before = controller.scene
    try:
        controller.session.store.take_up_edit(prefer)
    except (BrokenFight, EditConflict, Fork) as error:
        controller.file_warning = waiting_warning(error)
        controller.open(file_question(controller, error, partial(_take_up_edit, controller)))
    else:
        controller.file_warning = ""
        changes = differences(before, controller.scene)[:_MOST_DIFFERENCES]
        _show_notices(controller, [f"{change}." for change in changes])


# Leaving


def save_then(controller: Controller, leave_fight: Callable[[], None]) -> None:
    """Save the open fight and then leave it. If it cannot be saved, ask the GM first."""
    if controller.is_open:
        controller.session.store.save()
    if not controller.is_open or not controller.session.store.trouble:
        leave_fight()
        return
    replies = [
        Reply("s", "save it elsewhere", partial(save_elsewhere, controller)),
        Reply("L", "leave, and lose them", leave_fight),
    ]
    text = f"The latest actions may not be on disk: {controller.session.store.trouble}."
    controller.open(Question(controller, "Not saved", text, replies))


def quit_app(controller: Controller) -> None:
    save_then(controller, controller.leave)


def save_elsewhere(controller: Controller) -> None:
    def accept(text: str) -> None:
        if not text:
            raise Refusal("Give a name, or a path that ends in .toml.")
        path = manage.vacant_path(_unquote_path(text))
        try:
            controller.session.store.copy_to(path, same_fight=False)
        except OSError as error:
            raise FileError(f"It could not be saved there either: {reason(error)}.") from None
        show_fight(controller, open_fight(path, seed=controller.seed))
        controller.show_message(f"Now saving to {path}")

    hint = "A name, or a path that ends in .toml. Play goes on in the new file."
    controller.open(AskText(controller, "Save as", accept, hint=hint))


def _unquote_path(text: str) -> str:
    """A path may have been dragged in. A plain name keeps its quotes and backslashes."""
    unquoted = without_shell_quoting(text)
    return unquoted if unquoted.endswith(".toml") else text


def close_before_exit(controller: Controller) -> None:
    """Close the fight, however the app ends. One that cannot be saved is copied to the temporary folder."""
    controller.has_left = True
    if not controller.is_open:
        return
    controller.session.close()
    store = controller.session.store
    if not store.trouble:
        return
    try:
        outlook = f"A whole copy is in {rescue.make_rescue(store)}, and the next start offers it."
    except OSError:
        outlook = "It opens as it was when last saved."
    raise FileError(f"{controller.session.name} could not be saved: {store.trouble}. {outlook}")
