"""How much one import may read. A zip or a pack can hold far more than its size suggests."""

from tracker import limits
from tracker.errors import FileError


class Allowance:
    """All of an import's packs, zips and JSON files draw on one allowance."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0
        self._records = 0

    def count_file(self) -> None:
        self._files += 1
        if self._files > limits.IMPORT_FILES:
            raise FileError(f"that is past the limit of {limits.IMPORT_FILES:,} files at a time.")

    def count_bytes(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.IMPORT_BYTES:
            raise FileError(f"unpacked, that is past the limit of {limits.IMPORT_BYTES // 1_000_000} MB at a time.")

    def count_records(self, number: int) -> None:
        self._records += number
        if self._records > limits.IMPORT_RECORDS:
            raise FileError(f"that is past the limit of {limits.IMPORT_RECORDS:,} records at a time.")
