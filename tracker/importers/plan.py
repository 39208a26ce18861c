"""An import that has been read, and can be shown before it is written."""

from collections import Counter
from collections.abc import Callable, Collection
from enum import Enum

from tracker.errors import FileError
from tracker.importers.findings import Arrival, Findings, Standing
from tracker.storage.disk import places
from tracker.storage.library.entries import SHEETS, LibraryEntry
from tracker.storage.library.library import Library
from tracker.text import counted, inert, listed

# It is called with how many are done, and how many there are in all.
Progress = Callable[[int, int], None]

_STANDING_REMARKS = {
    "same": "already in the library",
    "newer": "replaces its earlier import",
    "edited": "the library has your own version",
}


class _ImportResult(Enum):
    """What became of one arrival. The report lists them in this order."""

    ADDED = "Added"
    UPDATED = "Updated"
    REPLACED = "Replaced"
    UNCHANGED = "Unchanged"
    KEPT = "Kept as you had it"


def standing_in(library: Library, entry: LibraryEntry) -> Standing:
    old = library.namesake(entry)
    if old is None:
        return "new"
    if old.source.path.absolute() == entry.source.path.absolute():
        return "own"
    if old.fingerprint == entry.fingerprint:
        return "same"
    return "newer" if old.is_as_imported else "edited"


class ImportPlan:
    def __init__(self, files: list[Findings]) -> None:
        self.files = files
        self.arrivals: list[Arrival] = [arrival for file in files for arrival in file.arrivals]

    @property
    def conflicts(self) -> list[str]:
        """The names of the entries that the GM wrote or edited, and that this import would replace."""
        titles = (arrival.entry.title for arrival in self.arrivals if arrival.standing == "edited")
        return list(dict.fromkeys(titles))

    @property
    def is_whole(self) -> bool:
        return all(file.is_whole for file in self.files)

    def reasons(self) -> list[str]:
        """Everything that was skipped or noted, each with its file."""
        return [inert(f"{file.path}: {why}") for file in self.files for why in (*file.skipped, *file.notes)]

    def lines(self) -> list[str]:
        """The report of what the import takes, what it skips, and why."""
        lines = []
        for file in self.files:
            lines.append(str(file.path))
            for arrival in file.arrivals:
                lines.append(f"  {_describe(arrival)}")
                lines += [f"    {note}" for note in arrival.notes]
            lines += [f"  {note}" for note in file.notes]
            lines += [f"  skipped: {why}" for why in file.skipped]
        lines.append(self._totals())
        return [inert(line) for line in lines]

    def _totals(self) -> str:
        kinds = Counter("sheet" if arrival.entry.kind == SHEETS else "definition" for arrival in self.arrivals)
        found = listed([counted(number, kind) for kind, number in kinds.items()], "and")
        files = counted(len(self.files), "file")
        read = f"Read {found} from {files}" if found else f"Read {files}"
        skipped = sum(len(file.skipped) for file in self.files)
        return f"{read}; {skipped} skipped." if skipped else f"{read}."

    def apply(self, replace: Collection[str] = (), progress: Progress | None = None) -> list[str]:
        """Write the arrivals to the library, and report on them. A conflict is written only if `replace` names it."""
        # The library is read anew, since it may have changed while the GM looked at the plan.
        games = {arrival.game for arrival in self.arrivals}
        libraries = {game: Library(game) for game in games}
        titles: dict[_ImportResult, list[str]] = {result: [] for result in _ImportResult}
        total = len(self.arrivals)
        for done, arrival in enumerate(self.arrivals):
            try:
                result = _import_entry(libraries[arrival.game], arrival.entry, replace)
            except FileError as error:
                raise FileError(f"{error} The import stopped after {done} of {total}.") from None
            titles[result].append(arrival.entry.title)
            if progress:
                progress(done + 1, total)
        for library in libraries.values():
            library.write_index()
        lines = [f"{result.value}: {listed(names, 'and')}" for result, names in titles.items() if names]
        lines.append(f"The library is in {places.library()}")
        return [inert(line) for line in lines]


def _describe(arrival: Arrival) -> str:
    parts = [arrival.entry.title, arrival.summary]
    if arrival.standing in _STANDING_REMARKS:
        parts.append(_STANDING_REMARKS[arrival.standing])
    return " · ".join(parts)


def _import_entry(library: Library, entry: LibraryEntry, replace: Collection[str]) -> _ImportResult:
    standing = standing_in(library, entry)
    if standing in ("own", "same"):
        return _ImportResult.UNCHANGED
    if standing == "edited" and entry.title not in replace:
        return _ImportResult.KEPT
    library.save(entry, imported=True)
    if standing == "new":
        return _ImportResult.ADDED
    return _ImportResult.UPDATED if standing == "newer" else _ImportResult.REPLACED
