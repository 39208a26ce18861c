"""Gathering the whole actors and loose items of an import, from all its Foundry files."""

from pathlib import PurePosixPath
from typing import NamedTuple

from tracker import limits
from tracker.errors import FileError, Refusal
from tracker.importers.findings import FoundEntry
from tracker.importers.foundry.allowance import Allowance
from tracker.importers.foundry.assembly import in_present_shape, put_together
from tracker.importers.foundry.entries import entries_of
from tracker.importers.foundry.folders import Folders
from tracker.importers.foundry.json_files import json_records, json_values, parse_json
from tracker.importers.foundry.members import naming
from tracker.importers.foundry.records import Record, is_actor_or_item, is_disguised_folder, is_folder, is_wanted_key
from tracker.importers.foundry.sources import Source, is_container
from tracker.importers.import_file import ImportFile
from tracker.importers.progress import Stretch
from tracker.model.types import Data
from tracker.rules.imported import FOLDERS, is_item


class Documents(NamedTuple):
    items: list[Record]
    actors: list[Record]


def gather_documents(files: list[ImportFile], stretch: Stretch) -> Documents:
    """A damaged pack or zip raises a `FileError`, and so ends the import."""
    documents = _whole_documents(files, stretch)
    order = {file: place for place, file in enumerate(files)}
    actors = sorted((each for each in documents if not is_item(each.data)), key=lambda actor: order[actor.file])
    return Documents([each for each in documents if is_item(each.data)], actors)


def _whole_documents(files: list[ImportFile], stretch: Stretch) -> list[Record]:
    allowance = Allowance()
    containers = {file for file in files if is_container(file.path)}
    packed: list[Record] = []
    unpacked: list[Record] = []
    for file, part in stretch.shared_among(files):
        if file in containers:
            source = Source(file, allowance)
            source.read(part)
            packed += [record for pack in source.packs for record in put_together(pack)]
            unpacked += _not_also_packed(source)
        else:
            unpacked += _records_of_json_file(file, allowance)
    records = [*packed, *put_together(unpacked)]
    documents = [record for record in records if _is_document(record, is_given=record.file not in containers)]
    _report_empty(containers, documents)
    if len(documents) > limits.IMPORT_DOCUMENTS:
        raise FileError(f"That is past the limit of {limits.IMPORT_DOCUMENTS:,} actors and items at a time.")
    folders = Folders(records)
    return [document._replace(data=_finished(document, folders)) for document in documents]


def read_document(document: Record) -> list[FoundEntry]:
    """One that its game refuses is reported, and does not lose the rest."""
    place = document.place
    try:
        return entries_of(document.data, place, document.file)
    except Refusal as refusal:
        document.file.findings.skip(f"{place}: {refusal}" if place else str(refusal))
        return []


def _records_of_json_file(file: ImportFile, allowance: Allowance) -> list[Record]:
    try:
        values = json_values(parse_json(file.text))
    except FileError as error:
        file.findings.skip(error.message)
        return []
    with naming(file.path):
        allowance.count_bytes(len(file.data))
        allowance.count_records(len(values))
    return json_records(values, file, PurePosixPath())


def _is_document(record: Record, is_given: bool) -> bool:
    """What the GM gave as a file of its own goes to the game's reader in any case, which says what is wrong."""
    if is_folder(record) or is_disguised_folder(record.data):
        return False
    if record.key:
        return is_wanted_key(record.key)
    return is_given or is_actor_or_item(record.data)


def _report_empty(containers: set[ImportFile], documents: list[Record]) -> None:
    """Among several modules, one of maps or music is no fault."""
    for file in containers.difference(document.file for document in documents):
        tell = file.findings.note if documents else file.findings.skip
        tell("it holds no Foundry actor or item that we read.")


def _not_also_packed(source: Source) -> list[Record]:
    """A module may hold the JSON that its packs were built from. Foundry uses the packs."""
    packed_keys = {record.key for pack in source.packs for record in pack if record.key}
    return [record for record in source.json_records if record.key not in packed_keys]


def _finished(document: Record, folders: Folders) -> Data:
    return in_present_shape(document.data) | {FOLDERS: folders.names_around(document.data)}
