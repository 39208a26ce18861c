"""Reading every file of an import, and trying what they hold against the rules and the library."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from tracker.errors import TrackerError
from tracker.importers.findings import Findings, FoundEntry
from tracker.importers.formats import holds_foundry_data, importer_for, is_toml
from tracker.importers.foundry.documents import gather_documents, read_document
from tracker.importers.import_file import ImportFile, ReadOptions
from tracker.importers.intake import Intake
from tracker.importers.plan import ImportPlan
from tracker.importers.progress import Progress, Stretch, whole_bar


def survey_files(
    paths: list[Path], options: ReadOptions, progress: Progress | None, replace_shipped: bool = False
) -> ImportPlan:
    """All the definitions are taken before any sheet, since a sheet may name those of any file."""
    opening, reading_others, reading_foundry, trying = whole_bar(progress).split(1, 1, 14, 4)
    findings = {path: Findings(path) for path in paths}
    intake = Intake(findings)
    files = [ImportFile(findings[path], options, intake.scene) for path in paths]
    # TOML files are read first, since their definitions may name one another, and be a spreadsheet's columns.
    from_toml = [found for file in files if is_toml(file.path) for found in _read(file)]
    intake.take_definitions([found for found in from_toml if not found.is_sheet])
    sheets = [found for found in from_toml if found.is_sheet]
    is_foundrys = {file: holds_foundry_data(file) for file in opening.over(files) if not is_toml(file.path)}
    for file in reading_others.over([file for file in is_foundrys if not is_foundrys[file]]):
        sheets += _sheets_after_definitions(_read(file), intake)
    documents = _read_foundry([file for file in is_foundrys if is_foundrys[file]], intake, reading_foundry)
    sheets += intake.take_foundry_rows(documents, replace_shipped)
    order = {path: place for place, path in enumerate(paths)}
    for found in trying.over(sorted(sheets, key=lambda found: order[found.entry.source.path])):
        intake.take_sheet(found)
    return ImportPlan(list(findings.values()))


def _read_foundry(files: list[ImportFile], intake: Intake, stretch: Stretch) -> list[list[FoundEntry]]:
    """The entries of each document. The loose items come before the actors."""
    for file in files:
        file.scene_of = intake.scene_without_foundry
    gathering, reading = stretch.split(1, 2)
    documents = gather_documents(files, gathering)
    return [read_document(record) for record in reading.over([*documents.items, *documents.actors])]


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


@contextmanager
def _skipping_on_error(findings: Findings) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        findings.skip(error.message)
