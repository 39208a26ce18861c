"""One fight on disk: its TOML file, its history and its lock, kept in step."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from tracker.errors import FileError, nearest
from tracker.model.fight import Fight
from tracker.storage.disk import places
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.lines import State, origin
from tracker.storage.saves.open_files import OpenFiles
from tracker.storage.saves.questions import Prefer
from tracker.storage.saves.reconciler import Reconciler
from tracker.storage.saves.writing_fights import new_id, write_fight
from tracker.text import inert


class Store(OpenFiles):
    @classmethod
    def create(cls, path: Path, fight: Fight[Any]) -> "Store":
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        store = cls(path, writable=True)
        if places.fight_exists(path):
            store.release()
            raise FileError(f"There is already a fight called {places.fight_name(path)}.")
        store.id, store.fight, store.history = new_id(), fight, History(places.history_of(path))
        store.history.rewrite([origin(State(fight, revision=0), store.id)])
        store.save()
        return store

    @classmethod
    def open(
        cls,
        path: Path,
        writable: bool = True,
        prefer: Prefer = "",
        encoding: str | None = None,
        reads_all: bool = False,
    ) -> "Store":
        """With `reads_all`, the whole history is checked. The GM may name the `encoding` of the TOML file."""
        if not places.fight_exists(path):
            name = places.fight_name(path)
            known = map(places.fight_name, places.saved_fights())
            raise FileError(f"There is no fight called {name} in {inert(str(path.parent))}.{nearest(name, known)}")
        store = cls(path, writable)
        try:
            Reconciler(store, prefer, encoding, is_open=False).read_both(reads_all or (writable and bool(prefer)))
            store.save()
        except BaseException:
            store.release()
            raise
        return store

    def was_edited(self) -> bool:
        """Whether either file holds something that `take_up_edit` should look at."""
        return self.file.was_edited() or self._is_history_in_doubt()

    def take_up_edit(self, prefer: Prefer = "") -> None:
        """Take up a hand edit, or play that has arrived. On one of the `questions`, it waits for the GM's answer."""
        if self._is_history_in_doubt() or not Reconciler(self, prefer, None, is_open=True).read_file():
            # The files are read afresh, so all that was played here must be in them first.
            self.try_to_write(file_too=False)
            if self.trouble:
                return
            Reconciler(self, prefer, None, is_open=True).read_both(reads_all=True)
        # If an edited file were still there after a crash, its edit would be taken up a second time.
        self.save()

    def _is_history_in_doubt(self) -> bool:
        return self.has_arrival or not self.history.is_sound or not self.history.file.is_in_place

    def copy_to(self, path: Path, same_fight: bool = True) -> None:
        """Write the fight and all its history as new files. It raises OSError."""
        write_fight(path, self.id if same_fight else new_id(), self.line)
