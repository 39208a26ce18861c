"""Reading every file of an import, and trying what they hold against the rules and the library."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, groupby
from pathlib import Path

from tracker.errors import TrackerError
from tracker.importers.findings import Findings, FoundEntry
from tracker.importers.formats import holds_foundry_data, importer_for, is_toml
from tracker.importers.foundry.documents import gather_documents, read_documents
from tracker.importers.import_file import ImportFile, ReadOptions
from tracker.importers.intake import Intake
from tracker.importers.plan import ImportPlan, Progress

# Trying more sheets than this takes long enough to fill the progress bar a second time.
_MANY_SHEETS = 50
# So does opening more files than this, as an unpacked module has.
_MANY_FILES = 500


def survey_files(
    paths: list[Path], options: ReadOptions, progress: Progress | None, replace_shipped: bool = False
) -> ImportPlan:
    """All the definitions are taken before any sheet, since a sheet may name those of any file."""
    findings = {path: Findings(path) for path in paths}
    intake = Intake(findings)
    files = [ImportFile(findings[path], options, intake.scene) for path in paths]
    # TOML files are read first, since their definitions may name one another, and be a spreadsheet's columns.
    from_toml = [found for file in files if is_toml(file.path) for found in _read(file)]
    intake.take_definitions([found for found in from_toml if not found.is_sheet])
    sheets = [found for found in from_toml if found.is_sheet]
    foundry_files = dict.fromkeys(_foundry_files(files, progress))
    for file in foundry_files:
        file.scene_of = intake.scene_without_imports
    documents = gather_documents(list(foundry_files))
    records = [*documents.items, *(record for actors in documents.actors_by_path.values() for record in actors)]
    advance = _counting(progress, len(files) - len(foundry_files) + len(records))
    from_foundry = [list(read_documents([record], advance)) for record in records]
    for file in files:
        if file not in foundry_files:
            sheets += [] if is_toml(file.path) else _sheets_after_definitions(_read(file), intake)
            advance()
    sheets += intake.take_foundry_rows(from_foundry, replace_shipped)
    foundry_paths = {file.path for file in foundry_files}
    order = {path: place for place, path in enumerate(paths)}
    advance = _counting(progress if len(sheets) > _MANY_SHEETS else None, len(sheets))
    for found in sorted(sheets, key=lambda found: order[found.entry.source.path]):
        intake.take_sheet(found, is_actor=found.entry.source.path in foundry_paths)
        advance()
    return ImportPlan(list(findings.values()))


def _foundry_files(files: list[ImportFile], progress: Progress | None) -> Iterator[ImportFile]:
    advance = _counting(progress if len(files) > _MANY_FILES else None, len(files))
    for file in files:
        if holds_foundry_data(file):
            yield file
        advance()


def _read(file: ImportFile) -> Iterator[FoundEntry]:
    with _skipping_on_error(file.findings):
        yield from importer_for(file)(file)


def _sheets_after_definitions(found_entries: Iterable[FoundEntry], intake: Intake) -> list[FoundEntry]:
    """Take the definitions, and give the sheets. Definitions that stand together may name one another."""
    sheets: list[FoundEntry] = []
    for are_sheets, run in groupby(found_entries, key=lambda found: found.is_sheet):
        if are_sheets:
            sheets += run
        else:
            intake.take_definitions(list(run))
    return sheets


def _counting(progress: Progress | None, total: int) -> Callable[[], None]:
    """A function to call after each step."""
    done = count(1)
    return lambda: progress(next(done), total) if progress else None


@contextmanager
def _skipping_on_error(findings: Findings) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        findings.skip(error.message)
