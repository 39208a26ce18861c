"""Finding the packs and JSON files in a folder or a zip, and reading their records."""

import os
import re
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from tracker import limits
from tracker.errors import FileError
from tracker.importers.foundry.allowance import Allowance
from tracker.importers.foundry.archives import archive_members, is_archive
from tracker.importers.foundry.json_files import json_records, json_values, parse_json
from tracker.importers.foundry.leveldb import read_leveldb
from tracker.importers.foundry.manifests import Manifest, pack_path, read_manifest
from tracker.importers.foundry.members import (
    MANIFESTS,
    SPREADSHEET_SUFFIXES,
    Member,
    file_member,
    folder_members,
    is_foundry_folder,
    is_leveldb_file,
    marks_a_pack,
    naming,
)
from tracker.importers.foundry.nedb import read_nedb
from tracker.importers.foundry.records import Record
from tracker.importers.import_file import ImportFile
from tracker.importers.progress import Stretch
from tracker.storage.disk.decoding import SAVE_OR_NAME_ENCODING, decode
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.reading import check_size
from tracker.text import listed, quoted

_TOP = PurePosixPath()
_FILES_AS_SLOW_AS_A_PACK = 500
# A module's other JSON is none of our business, even if it is broken.
_MAY_BE_A_DOCUMENT = re.compile(rb'"(_id|_key|name)"|\A[\s\0]*\Z')


def is_container(path: Path) -> bool:
    """Whether it is one of Foundry's folders, a zip or an old pack."""
    return is_foundry_folder(path) or is_archive(path) or (path.suffix.lower() == ".db" and os.path.isfile(path))  # noqa: PTH113


class Source:
    """One folder, zip or old pack that the GM gave. Damage to a pack or a zip in it raises a `FileError`."""

    def __init__(self, file: ImportFile, allowance: Allowance) -> None:
        self.packs: list[list[Record]] = []
        self.json_records: list[Record] = []
        self._file = file
        self._allowance = allowance
        self._manifests: dict[PurePosixPath, Manifest] = {}
        self._other_systems: set[str] = set()

    def read(self, stretch: Stretch) -> None:
        path = self._file.path
        with naming(path):
            if path.is_dir():
                self._read_members(folder_members(path, self._allowance), stretch, zips_around=0)
            elif is_archive(path):
                with archive_members(path, _TOP, self._allowance) as members:
                    self._read_members(members, stretch, zips_around=1)
            else:
                self._read_old_pack(file_member(path, _TOP, self._allowance))
        if self._other_systems:
            systems = listed(map(quoted, sorted(self._other_systems)), "and")
            self._file.findings.note(f"What was made for another game is passed over: {systems}.")

    def _read_members(self, members: list[Member], stretch: Stretch, zips_around: int) -> None:
        for member in members:
            if member.path.name in MANIFESTS:
                self._read_manifest(member, members)
        pack_folders = {member.path.parent for member in members if marks_a_pack(member.path.name)}
        packs: dict[PurePosixPath, dict[str, Member]] = {}
        for member in members:
            if member.path.parent in pack_folders and is_leveldb_file(member.path.name):
                packs.setdefault(member.path.parent, {})[member.path.name] = member
        for_packs, for_others = stretch.split(len(packs) * _FILES_AS_SLOW_AS_A_PACK, len(members))
        for folder, part in for_packs.shared_among(list(filter(self._is_wanted, packs))):
            self._read_pack(folder, packs[folder], part)
        for member, part in for_others.shared_among(members):
            path = member.path
            suffix = path.suffix.lower()
            # Foundry leaves an old pack beside the folder that it made of it.
            if suffix == ".db" and path.with_suffix("") not in packs and self._is_wanted(path):
                self._read_old_pack(member)
            elif suffix == ".json" and path.name not in MANIFESTS and self._is_wanted(path):
                self._read_json(member)
            elif zips_around and not self._manifest_over(path):
                self._read_other_file_in_zip(member, part, zips_around)

    def _read_manifest(self, member: Member, members: list[Member]) -> None:
        manifest = read_manifest(member.path, self._parsed(member))
        self._manifests[manifest.folder] = manifest
        wanted = [path for path, pack in manifest.packs.items() if pack.holds_actors_or_items]
        present = _paths_and_their_folders(members) if wanted else set()
        absent = [
            manifest.packs[path].written for path in wanted if path not in present and not manifest.other_system(path)
        ]
        if absent:
            self._file.findings.note(f"Listed in {member.path.name}, but not there: {listed(absent, 'and')}.")

    def _manifest_over(self, path: PurePosixPath) -> Manifest | None:
        return next((self._manifests[folder] for folder in path.parents if folder in self._manifests), None)

    def _is_wanted(self, path: PurePosixPath) -> bool:
        manifest = self._manifest_over(path)
        if manifest is None:
            return True
        if manifest.rules_out(path):
            return False
        other_system = manifest.other_system(path)
        if other_system:
            self._other_systems.add(other_system)
        return not other_system

    def _read_pack(self, folder: PurePosixPath, files: dict[str, Member], stretch: Stretch) -> None:
        with naming(self._file.path / folder):
            documents = read_leveldb(files, self._allowance, stretch)
        self.packs.append([Record(self._file, folder, data, key) for key, data in documents.items()])

    def _read_old_pack(self, member: Member) -> None:
        with naming(self._file.path / member.path):
            documents = read_nedb(member.read(), self._allowance)
        self.packs.append([Record(self._file, member.path, data) for data in documents])

    def _read_json(self, member: Member) -> None:
        values = json_values(self._parsed(member))
        self._allowance.count_records(len(values))
        self.json_records += json_records(values, self._file, member.path)

    def _parsed(self, member: Member) -> Any:
        """One bad JSON file is reported, and does not lose the rest. It gives None."""
        with naming(self._file.path / member.path):
            data = member.read()
        name = str(member.path)
        try:
            with naming(member.path):
                check_size(len(data), name)
                content = decode(data, name, self._file.options.encoding)
                parsed = parse_json(content.text)
        except FileError as error:
            if _MAY_BE_A_DOCUMENT.search(data):
                self._file.findings.skip(error.message)
            return None
        for notice in content.notices(name, SAVE_OR_NAME_ENCODING):
            self._file.findings.note(notice)
        return parsed

    def _read_other_file_in_zip(self, member: Member, stretch: Stretch, zips_around: int) -> None:
        suffix = member.path.suffix.lower()
        if suffix == ".zip":
            self._read_inner_zip(member, stretch, zips_around)
        elif suffix in SPREADSHEET_SUFFIXES:
            advice = "only Foundry's files are read from a zip. Unpack it to import this."
            self._file.findings.skip(f"{member.path}: {advice}")

    def _read_inner_zip(self, member: Member, stretch: Stretch, zips_around: int) -> None:
        if zips_around >= limits.NESTED_ZIPS:
            problem = f"that is past the limit of {limits.NESTED_ZIPS} zips, one inside another."
            raise FileError(FileMessage(self._file.path / member.path, problem))
        with naming(self._file.path / member.path):
            data = BytesIO(member.read())
            with archive_members(data, member.path, self._allowance) as members:
                self._read_members(members, stretch, zips_around + 1)


def _paths_and_their_folders(members: list[Member]) -> set[PurePosixPath]:
    folders = {member.path.parent for member in members}
    old_packs = {member.path for member in members if member.path.suffix.lower() == ".db"}
    return {pack_path(path) for each in folders | old_packs for path in (each, *each.parents)}
