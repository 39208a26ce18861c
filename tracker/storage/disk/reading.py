"""Reading a file's bytes, up to the limit on its size."""

from pathlib import Path

from tracker import limits
from tracker.errors import FileError
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.messages import FileMessage


def reason(error: OSError) -> str:
    """The system's own words for what went wrong, without the number and the path."""
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with when_free(lambda: path.open("rb")) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise FileError(FileMessage(path, f"{reason(error)}.")) from None
    check_size(len(data), str(path))
    return data


def check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise FileError(FileMessage(name, f"the file is past the limit of {limits.FILE_BYTES // 1_000_000} MB."))
