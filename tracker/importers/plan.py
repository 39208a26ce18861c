"""An import that has been read, and can be shown before it is written."""

from collections import Counter
from collections.abc import Callable, Collection

from tracker.errors import FileError
from tracker.importers.findings import Arrival, Findings, Standing
from tracker.storage.disk import places
from tracker.storage.library.content_file import SHEETS, LibraryEntry
from tracker.storage.library.library import Library
from tracker.text import counted, inert, listed

_STANDINGS = {
    "new": "",
    "own": "",
    "same": "already in the library",
    "newer": "replaces its earlier import",
    "edited": "the library has your own version",
}
_OUTCOMES = {
    "new": "Added",
    "newer": "Updated",
    "edited": "Replaced",
    "same": "Unchanged",
    "kept": "Kept as you had it",
}


def standing_in(library: Library, entry: LibraryEntry) -> Standing:
    old = library.namesake(entry)
    if old is None:
        return "new"
    if old.source.path.absolute() == entry.source.path.absolute():
        return "own"
    if old.fingerprint == entry.fingerprint:
        return "same"
    return "newer" if old.source.imported == old.fingerprint else "edited"


class ImportPlan:
    def __init__(self, files: list[Findings]) -> None:
        self.files = files
        self.arrivals: list[Arrival] = [arrival for file in files for arrival in file.arrivals]

    @property
    def conflicts(self) -> list[str]:
        """The names of what the GM wrote or edited, and this would replace."""
        return list(dict.fromkeys(each.entry.title for each in self.arrivals if each.standing == "edited"))

    @property
    def is_whole(self) -> bool:
        return all(file.is_whole for file in self.files)

    def reasons(self) -> list[str]:
        return [inert(f"{file.path}: {why}") for file in self.files for why in (*file.skipped, *file.notes)]

    def lines(self) -> list[str]:
        """What it takes, what it skips and why."""
        lines = []
        for file in self.files:
            lines.append(str(file.path))
            for each in file.arrivals:
                lines.append(
                    "  " + " · ".join(filter(None, (each.entry.title, each.summary, _STANDINGS[each.standing])))
                )
                lines += [f"    {note}" for note in each.notes]
            lines += [f"  {note}" for note in file.notes] + [f"  skipped: {why}" for why in file.skipped]
        return [inert(line) for line in (*lines, self._total())]

    def _total(self) -> str:
        kinds = Counter("sheet" if each.entry.kind == SHEETS else "definition" for each in self.arrivals)
        found = listed([counted(number, kind) for kind, number in kinds.items()], "and")
        skipped = sum(len(file.skipped) for file in self.files)
        read = (
            f"Read {found} from {counted(len(self.files), 'file')}"
            if found
            else f"Read {counted(len(self.files), 'file')}"
        )
        return f"{read}; {skipped} skipped." if skipped else f"{read}."

    def apply(self, replace: Collection[str] = (), progress: Callable[[int, int], None] | None = None) -> list[str]:
        """Writes it, but of the conflicts only those named. The library is read anew: it may have changed since."""
        libraries = {game: Library(game) for game in {each.game for each in self.arrivals}}
        outcomes: dict[str, list[str]] = {outcome: [] for outcome in _OUTCOMES}
        for done, (game, entry, *_) in enumerate(self.arrivals):
            outcome: str = standing_in(libraries[game], entry)
            if outcome == "own":
                outcome = "same"
            elif outcome == "edited" and entry.title not in replace:
                outcome = "kept"
            elif outcome != "same":
                try:
                    libraries[game].save(entry, imported=True)
                except FileError as error:
                    raise FileError(f"{error} The import stopped after {done} of {len(self.arrivals)}.") from None
            outcomes[outcome].append(entry.title)
            if progress:
                progress(done + 1, len(self.arrivals))
        for library in libraries.values():
            library.write_index()
        lines = [f"{_OUTCOMES[outcome]}: {listed(names, 'and')}" for outcome, names in outcomes.items() if names]
        return [inert(line) for line in (*lines, f"The library is in {places.library()}")]
