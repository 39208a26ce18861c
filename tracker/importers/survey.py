"""Reading every file of an import, and trying what they hold against the rules and the library."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tracker.errors import Refusal, TrackerError
from tracker.games import registry
from tracker.importers.findings import Arrival, Findings, FoundEntry
from tracker.importers.formats import importer_for, is_toml
from tracker.importers.import_file import ImportFile, ReadOptions
from tracker.importers.plan import ImportPlan, Progress, standing_in
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.library.entries import SHEETS
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.library.vetting import as_definitions, empty_scene, vet_definitions, vet_sheet


def survey_files(paths: list[Path], options: ReadOptions, progress: Progress | None) -> ImportPlan:
    survey = _Survey(paths, options)
    # Only TOML holds definitions. They are taken first, since a sheet in any of the files may name them.
    from_toml = {path: list(survey.read(path)) for path in paths if is_toml(path)}
    survey.take_definitions([each for candidates in from_toml.values() for each in candidates])
    for done, path in enumerate(paths, 1):
        with _skipping_on_error(survey.findings[path]):
            survey.take_sheets(from_toml[path] if path in from_toml else survey.read(path))
        if progress:
            progress(done, len(paths))
    return ImportPlan(list(survey.findings.values()))


@contextmanager
def _skipping_on_error(findings: Findings) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        findings.skip(str(error))


class _Survey:
    def __init__(self, paths: list[Path], options: ReadOptions) -> None:
        self.findings = {path: Findings(path) for path in paths}
        self._options = options
        self._libraries: dict[str, Library] = {}
        self._scenes: dict[str, Scene[Any]] = {}
        self._taken: dict[tuple[str, str, str], FoundEntry] = {}  # The key is the game, the kind and the folded id.

    def read(self, path: Path) -> Iterator[FoundEntry]:
        file = ImportFile(self.findings[path], self._options, self._scene)
        with _skipping_on_error(file.findings):
            importer = importer_for(file)
            yield from importer(file)

    def take_definitions(self, candidates: list[FoundEntry]) -> None:
        by_game: dict[str, list[FoundEntry]] = {}
        for candidate in candidates:
            if candidate.entry.kind != SHEETS and self._claim_name(candidate):
                by_game.setdefault(candidate.game, []).append(candidate)
        for game, definitions in by_game.items():
            self._take_definitions_of(game, definitions)

    def _take_definitions_of(self, game: str, candidates: list[FoundEntry]) -> None:
        """They are tried together with the library's, since either may name the other."""
        coming = {candidate.entry.key: candidate for candidate in candidates}
        staying = [entry for entry in self._library(game).definition_entries if entry.key not in coming]
        sound, faults = vet_definitions(game, [*staying, *(candidate.entry for candidate in candidates)])
        self._scenes[game] = empty_scene(game, as_definitions(sound))
        for entry, fault in faults:
            if entry.key in coming:
                self._findings_of(coming[entry.key]).skip(fault)
        for entry in sound:
            if entry.key in coming:
                self._add_arrival(coming[entry.key], figures=[])

    def take_sheets(self, candidates: Iterable[FoundEntry]) -> None:
        for candidate in candidates:
            if candidate.entry.kind == SHEETS:
                self._take_sheet(candidate)

    def _take_sheet(self, candidate: FoundEntry) -> None:
        entry = candidate.entry
        findings = self._findings_of(candidate)
        try:
            vetted = vet_sheet(self._scene(candidate.game), entry.data)
        except Refusal as refusal:
            has_lines = bool(entry.source.text)
            findings.skip(entry.explain(refusal) if has_lines else f"{candidate.label}: {refusal}")
            return
        notes = (*candidate.notes, *map(str, vetted.left_out))
        candidate = candidate._replace(entry=entry._replace(data=vetted.sheet), notes=notes)
        if not self._claim_name(candidate):
            return
        if vetted.left_out:
            findings.is_whole = False
        self._add_arrival(candidate, figures=[vetted.who.side, f"{vetted.who.max_hp} HP"])

    def _claim_name(self, candidate: FoundEntry) -> bool:
        """Whether the candidate gets its name. The library holds one of each, so a later namesake is reported."""
        findings = self._findings_of(candidate)
        winner = self._overriding_library_file(candidate)
        if winner:
            findings.note(f"{candidate.entry.title} is not used, since {winner} has it too.")
            return False
        first = self._taken.setdefault((candidate.game, *candidate.entry.key), candidate)
        if first is candidate:
            return True
        where = first.entry.source.path.name
        if first.place:
            where += f", {first.place}"
        if first.entry.data == candidate.entry.data:
            findings.note(f"{candidate.label}: the same as in {where}, so it is taken once.")
        else:
            findings.skip(f"{candidate.label}: {where} has another of that name. Rename one to have both.")
        return False

    def _overriding_library_file(self, candidate: FoundEntry) -> Path | None:
        """For a candidate that lies in the library, the other library file whose namesake is used instead."""
        path = candidate.entry.source.path.absolute()
        if places.library().absolute() not in path.parents:
            return None
        namesake = self._library(candidate.game).namesake(candidate.entry)
        if namesake and namesake.source.path.absolute() != path:
            return namesake.source.path
        return None

    def _add_arrival(self, candidate: FoundEntry, figures: list[str]) -> None:
        game, entry = candidate.game, candidate.entry
        summary = [registry.reference(game).title, *figures]
        if entry.id in shipped_entries(game, entry.kind):
            summary.append("in place of the shipped one")
        standing = standing_in(self._library(game), entry)
        arrival = Arrival(game, entry, standing, " · ".join(summary), candidate.notes)
        self._findings_of(candidate).arrivals.append(arrival)

    def _findings_of(self, candidate: FoundEntry) -> Findings:
        return self.findings[candidate.entry.source.path]

    def _library(self, game: str) -> Library:
        if game not in self._libraries:
            self._libraries[game] = Library(game)
        return self._libraries[game]

    def _scene(self, game: str) -> Scene[Any]:
        if game not in self._scenes:
            self._scenes[game] = empty_scene(game, self._library(game).definitions)
        return self._scenes[game]
