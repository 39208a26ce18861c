"""Reading every file of an import, and trying what they hold against the rules and the library."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, groupby
from pathlib import Path
from typing import Any

from tracker.errors import Refusal, TrackerError
from tracker.games import registry
from tracker.importers.findings import Arrival, Findings, FoundEntry
from tracker.importers.formats import holds_foundry_data, importer_for, is_toml
from tracker.importers.foundry.documents import gather_documents, read_documents
from tracker.importers.import_file import ImportFile, ReadOptions
from tracker.importers.plan import ImportPlan, Progress, standing_in
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.library.vetting import as_definitions, empty_scene, vet_definitions, vet_sheet


def survey_files(paths: list[Path], options: ReadOptions, progress: Progress | None) -> ImportPlan:
    survey = _Survey(paths, options)
    # TOML files are read first, since a sheet in any of the files may name their definitions.
    from_toml = {path: list(survey.read(path)) for path in paths if is_toml(path)}
    survey.take_definitions([found for in_file in from_toml.values() for found in in_file if not found.is_sheet])
    foundry_files = [file for file in survey.files.values() if holds_foundry_data(file)]
    documents = gather_documents(foundry_files)
    advance = _counting(progress, len(paths) - len(foundry_files) + documents.total)
    # Foundry's loose items come next, for the same reason.
    survey.take_in_order(read_documents(documents.items, advance))
    for path in paths:
        with _skipping_on_error(survey.findings[path]):
            if path in documents.actors_by_path:
                survey.take_in_order(read_documents(documents.actors_by_path[path], advance))
            elif path in from_toml:
                survey.take_in_order(found for found in from_toml[path] if found.is_sheet)
            else:
                survey.take_in_order(survey.read(path))
        if path not in documents.actors_by_path:
            advance()
    return ImportPlan(list(survey.findings.values()))


def _counting(progress: Progress | None, total: int) -> Callable[[], None]:
    """A function to call after each file, and after each of Foundry's documents."""
    done = count(1)
    return lambda: progress(next(done), total) if progress else None


@contextmanager
def _skipping_on_error(findings: Findings) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        findings.skip(error.message)


class _Survey:
    def __init__(self, paths: list[Path], options: ReadOptions) -> None:
        self.findings = {path: Findings(path) for path in paths}
        self.files = {path: ImportFile(self.findings[path], options, self._scene) for path in paths}
        self._libraries: dict[str, Library] = {}
        self._scenes: dict[str, Scene[Any]] = {}
        self._definitions: dict[str, list[LibraryEntry]] = {}  # Each game has the library's, and those taken so far.
        self._taken: dict[tuple[str, str, str], FoundEntry] = {}  # The key is the game, the kind and the folded id.

    def read(self, path: Path) -> Iterator[FoundEntry]:
        file = self.files[path]
        with _skipping_on_error(file.findings):
            importer = importer_for(file)
            yield from importer(file)

    def take_definitions(self, found_entries: list[FoundEntry]) -> None:
        by_game: dict[str, list[FoundEntry]] = {}
        for found in found_entries:
            if self._claim_name(found):
                by_game.setdefault(found.game, []).append(found)
        for game, definitions in by_game.items():
            self._take_definitions_of(game, definitions)

    def _take_definitions_of(self, game: str, found_entries: list[FoundEntry]) -> None:
        """They are tried together with the library's and those taken so far, since any may name another."""
        coming = {found.entry.key: found for found in found_entries}
        earlier = self._definitions.get(game, self._library(game).definition_entries)
        staying = [entry for entry in earlier if entry.key not in coming]
        sound, faults = vet_definitions(game, [*staying, *(found.entry for found in found_entries)])
        self._definitions[game] = sound
        self._scenes[game] = empty_scene(game, as_definitions(sound))
        for entry, fault in faults:
            if entry.key in coming:
                self._findings_of(coming[entry.key]).skip(fault)
        for entry in sound:
            if entry.key in coming:
                self._add_arrival(coming[entry.key], figures=[])

    def take_in_order(self, found_entries: Iterable[FoundEntry]) -> None:
        """Definitions that stand next to each other are taken together, since they may name one another."""
        for are_sheets, run in groupby(found_entries, key=lambda found: found.is_sheet):
            if are_sheets:
                for found in run:
                    self._take_sheet(found)
            else:
                self.take_definitions(list(run))

    def _take_sheet(self, found: FoundEntry) -> None:
        entry = found.entry
        findings = self._findings_of(found)
        try:
            vetted = vet_sheet(self._scene(found.game), entry.data)
        except Refusal as refusal:
            has_lines = bool(entry.source.text)
            findings.skip(entry.explain(refusal) if has_lines else f"{found.label}: {refusal}")
            return
        notes = (*found.notes, *map(str, vetted.left_out))
        found = found._replace(entry=entry._replace(data=vetted.sheet), notes=notes)
        if not self._claim_name(found):
            return
        if vetted.left_out:
            findings.is_whole = False
        self._add_arrival(found, figures=[vetted.who.side, f"{vetted.who.max_hp} HP"])

    def _claim_name(self, found: FoundEntry) -> bool:
        """Whether the entry gets its name. The library holds one of each, so a later namesake is reported."""
        findings = self._findings_of(found)
        winner = self._overriding_library_file(found)
        if winner:
            findings.note(f"{found.entry.title} is not used, since {winner} has it too.")
            return False
        first = self._taken.setdefault((found.game, *found.entry.key), found)
        if first is found:
            return True
        where = first.entry.source.path.name
        if first.place:
            where += f", {first.place}"
        if first.entry.data == found.entry.data:
            findings.note(f"{found.label}: the same as in {where}, so it is taken once.")
        else:
            findings.skip(f"{found.label}: {where} has another of that name. Rename one to have both.")
        return False

    def _overriding_library_file(self, found: FoundEntry) -> Path | None:
        """For an entry that lies in the library, the other library file whose namesake is used instead."""
        path = found.entry.source.path.absolute()
        if places.library().absolute() not in path.parents:
            return None
        namesake = self._library(found.game).namesake(found.entry)
        if namesake and namesake.source.path.absolute() != path:
            return namesake.source.path
        return None

    def _add_arrival(self, found: FoundEntry, figures: list[str]) -> None:
        game, entry = found.game, found.entry
        summary = [registry.reference(game).title, *figures]
        if entry.id in shipped_entries(game, entry.kind):
            summary.append("in place of the shipped one")
        standing = standing_in(self._library(game), entry)
        arrival = Arrival(game, entry, standing, " · ".join(summary), found.notes)
        self._findings_of(found).arrivals.append(arrival)

    def _findings_of(self, found: FoundEntry) -> Findings:
        return self.findings[found.entry.source.path]

    def _library(self, game: str) -> Library:
        if game not in self._libraries:
            self._libraries[game] = Library(game)
        return self._libraries[game]

    def _scene(self, game: str) -> Scene[Any]:
        if game not in self._scenes:
            self._scenes[game] = empty_scene(game, self._library(game).definitions)
        return self._scenes[game]
