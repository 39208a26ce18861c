"""Reading a zip. Nothing is unpacked to disk, so nothing can be written outside its place or be left behind."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from tracker.errors import FileError
from tracker.importers.foundry.allowance import Allowance
from tracker.importers.foundry.members import Member, is_passed_over, is_wanted
from tracker.text import quoted

ZIP_SIGNATURE = b"PK\x03\x04"

_PARTS_OF_A_WORKBOOK = ("[Content_Types].xml", "xl/")
_DIRECTORY_SIGNATURE = b"PK\x01\x02"
_HAS_PASSWORD = 1
_DAMAGED = "the zip is damaged or cut short. Download or copy it again."


def is_archive(path: Path) -> bool:
    """A workbook is a zip too. The suffix decides only for a file that cannot be opened."""
    # To look into a pipe would use up its beginning.
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    suffix = path.suffix.lower()
    try:
        with _reporting_damage(), path.open("rb") as file:
            if suffix != ".zip" and file.read(len(ZIP_SIGNATURE)) != ZIP_SIGNATURE:
                return False
            is_workbook = any(name.startswith(_PARTS_OF_A_WORKBOOK) for name in ZipFile(file).namelist())
            return not is_workbook and suffix not in (".ods", ".numbers")
    except FileError:
        return suffix == ".zip"


@contextmanager
def archive_members(source: Path | BytesIO, path: PurePosixPath, allowance: Allowance) -> Iterator[list[Member]]:
    """The members can be read only while the zip is open. `path` is put before the path of each."""
    with _reporting_damage():
        archive = ZipFile(source)
    with archive:
        members = []
        for info in archive.infolist():
            inner_path = _inner_path(info)
            _check_member(archive, info)
            if is_wanted(inner_path.name) and not any(map(is_passed_over, inner_path.parts)) and not info.is_dir():
                _check_is_no_link(info)
                allowance.count_file()
                # The size can be trusted, since zipfile unpacks no more than it, and then finds a wrong checksum.
                allowance.count_bytes(info.file_size)
                members.append(Member(path / inner_path, partial(_unpack, archive, info)))
        yield sorted(members, key=lambda member: member.path)


def _inner_path(info: ZipInfo) -> PurePosixPath:
    """Some of Windows' programs write backslashes."""
    path = PureWindowsPath(info.filename)
    if path.anchor or ".." in path.parts:
        raise FileError(f"{quoted(info.filename)} points outside the zip, so none of it is trusted.")
    return PurePosixPath(*path.parts)


def _check_member(archive: ZipFile, info: ZipInfo) -> None:
    if info.flag_bits & _HAS_PASSWORD:
        raise FileError("the zip has a password. Unpack it, and import the folder.")
    # zipfile puts no bound on what the other methods unpack to.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise FileError("the zip is compressed in a way that we do not read. Unpack it, and import the folder.")
    # The list of members has no checksum, and damage to it could hide a file. A wrong length turns the members that
    # follow into a comment. A wrong name shows on opening, since each member has its name a second time.
    if _DIRECTORY_SIGNATURE in info.comment:
        raise FileError(_DAMAGED)
    with _reporting_damage():
        archive.open(info).close()


def _check_is_no_link(info: ZipInfo) -> None:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise FileError(f"{quoted(info.filename)} is a link, and no link in a zip is followed.")


def _unpack(archive: ZipFile, info: ZipInfo) -> bytes:
    with _reporting_damage(), archive.open(info) as member:
        # With no size given, zipfile would unpack all that there is before it cut that to the stated size.
        return member.read(info.file_size + 1)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise FileError("the zip cannot be read: permission is denied.") from None
    except Exception:  # zipfile raises errors of many kinds for a damaged file.
        raise FileError(_DAMAGED) from None
