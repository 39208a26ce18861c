"""Writing what a form made to the library, and telling the GM all that follows from it."""

from tracker.storage.library.entries import SHEETS, LibraryEntry
from tracker.ui.state.controller import Controller


def save_entry(controller: Controller, entry: LibraryEntry, title: str) -> None:
    session = controller.session
    # A file may have been edited by hand while the form was open.
    session.reread_library()
    session.library.save(entry)
    sentences = [f"{title} is saved in your library.", *session.library.remarks]
    session.reread_library()
    if entry.kind != SHEETS and entry.id in session.library_updates():
        sentences.append("Press U on the main screen to accept it into this fight.")
    controller.show_message(" ".join(sentences))


def add_to_message(controller: Controller, sentence: str) -> None:
    first = controller.message.rstrip(".")
    controller.show_message(f"{first}. {sentence}" if first else sentence)
