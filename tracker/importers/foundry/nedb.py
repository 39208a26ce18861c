"""Reading a pack of Foundry 10 or earlier, which is a NeDB file: one document a line, with each change appended."""

import codecs
import json
from pathlib import Path

from tracker import limits
from tracker.errors import FileError
from tracker.importers.foundry.allowance import Allowance
from tracker.model.types import Data

_SQLITE_SIGNATURE = b"SQLite format"
_ENOUGH_TO_TELL = 4096


def looks_like_nedb(path: Path) -> bool:
    """Many programs call a file `.db`. One that cannot be opened is taken for a pack, so that it is reported."""
    try:
        with path.open("rb") as file:
            start = file.read(_ENOUGH_TO_TELL)
    except OSError:
        return True
    return start.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{") or b'"_id":' in start


def read_nedb(data: bytes, allowance: Allowance) -> list[Data]:
    """The last line for an id wins. A pack that is damaged anywhere gives nothing."""
    if data.startswith(_SQLITE_SIGNATURE):
        return []
    allowance.count_records(max(data.count(b"\n"), data.count(b"\r")))
    documents: dict[str | int, Data] = {}
    for number, line in enumerate(data.splitlines(), 1):
        if not line.strip():
            continue
        document = _parse(line, number)
        id = str(document.get("_id") or "") or number
        if document.get("$$deleted"):
            documents.pop(id, None)
        else:
            documents[id] = document
    return list(documents.values())


def _parse(line: bytes, number: int) -> Data:
    if len(line) > limits.PACK_BLOCK_BYTES:
        raise FileError(f"line {number} is past the limit of {limits.PACK_BLOCK_BYTES // 1_000_000} MB.")
    try:
        document = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise FileError(
            f"the pack is damaged: line {number} is not a JSON document in UTF-8. Install or copy it again."
        )
    return document
