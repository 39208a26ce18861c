"""An import that has been read, and can be shown before it is written."""

from collections.abc import Collection

from tracker.errors import FileError
from tracker.importers import report
from tracker.importers.findings import Arrival, Findings, Key, Standing
from tracker.importers.progress import Progress, whole_bar
from tracker.importers.report import Result
from tracker.rules.imported import Fate
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.library import Library
from tracker.text import inert

_RESULTS = {"new": Result.ADDED, "newer": Result.UPDATED, "edited": Result.REPLACED}
_AFTER_A_FAILURE = "What it wrote can be used, and importing again adds the rest."


def standing_in(library: Library, entry: LibraryEntry) -> Standing:
    old = library.namesake(entry)
    if old is None:
        return "new"
    if old.source.path.absolute() == entry.source.path.absolute():
        return "own"
    if old.fingerprint == entry.fingerprint:
        return "same"
    if entry.source.is_from_foundry and old.is_gms_definition:
        return "edited"
    return "newer" if old.is_as_imported else "edited"


def without_idle_parts(arrivals: list[Arrival]) -> list[Arrival]:
    """Leave out each part that serves none of the others. A part stands before all that it serves."""
    keys: set[Key] = set()
    wanted = []
    for arrival in reversed(arrivals):
        if not arrival.serves or arrival.serves & keys:
            keys.add(arrival.entry.key)
            wanted.append(arrival)
    return wanted[::-1]


class ImportPlan:
    def __init__(self, files: list[Findings]) -> None:
        self.files = files
        self.arrivals: list[Arrival] = [arrival for file in files for arrival in file.arrivals]

    @property
    def conflicts(self) -> list[str]:
        """The names of the entries that the GM wrote or edited, and that this import would replace."""
        return list(dict.fromkeys(arrival.label for arrival in self.arrivals if arrival.standing == "edited"))

    @property
    def keeps_shipped(self) -> bool:
        """Whether any row is left out because we ship the same thing."""
        return any(file.kept_as_shipped or file.kept_over_shipped for file in self.files)

    @property
    def is_whole(self) -> bool:
        """Whether nothing that bears on a fight is lost."""
        is_lost = any(told.remark.fate is Fate.LOST for told in report.all_remarks(self.files))
        return not is_lost and not any(file.skipped for file in self.files)

    def reasons(self) -> list[str]:
        """Everything that was skipped or noted, each with its file."""
        return [
            inert(f"{file.path}: {why}")
            for file in self.files
            for why in (*file.skipped, *file.notes, *(remark.text for remark in file.remarks))
        ]

    def lines(self, ways: report.Ways = report.IN_THE_SHELL) -> list[str]:
        """The whole report of what the import takes, what it skips, and why."""
        return report.details(self.files, ways)

    def overview(self, ways: report.Ways = report.IN_THE_SHELL) -> list[str]:
        return report.overview(self.files, ways)

    def apply(self, replace: Collection[str] = (), progress: Progress | None = None) -> list[str]:
        """Write the arrivals to the library, and report on them. A conflict is written only if `replace` names it."""
        # The library is read anew, since it may have changed while the GM looked at the plan.
        libraries = {game: Library(game) for game in {arrival.game for arrival in self.arrivals}}
        results: dict[Result, list[Arrival]] = {result: [] for result in Result}
        for arrival in self.arrivals:
            results[_result_of(libraries[arrival.game], arrival, replace)].append(arrival)
        kept = {arrival.entry.key for arrival in results[Result.KEPT]}
        for result in _RESULTS.values():
            results[result] = [each for each in results[result] if not (each.serves and each.serves <= kept)]
        _write([arrival for result in _RESULTS.values() for arrival in results[result]], libraries, progress)
        return report.results(results)


def _result_of(library: Library, arrival: Arrival, replace: Collection[str]) -> Result:
    standing = standing_in(library, arrival.entry)
    if standing == "edited" and arrival.label not in replace:
        return Result.KEPT
    return _RESULTS.get(standing, Result.UNCHANGED)


def _write(arrivals: list[Arrival], libraries: dict[str, Library], progress: Progress | None) -> None:
    """New rows must come before changed ones. Sheets are written last, so that none names a row that is not there."""
    writing, indexing = whole_bar(progress).split(2, 1)
    for done, arrival in enumerate(writing.over(sorted(arrivals, key=lambda each: each.is_sheet))):
        try:
            libraries[arrival.game].save(arrival.entry, imported=True)
        except FileError as error:
            state = f"The import stopped after {done} of {len(arrivals)}. {_AFTER_A_FAILURE}"
            raise FileError(f"{error} {state if done else 'Nothing was imported.'}") from None
    for library in indexing.over(libraries.values()):
        library.write_index()
