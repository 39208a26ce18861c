"""The records in a JSON file: an export, a list of exports, or one file of an unpacked pack."""

import json
from pathlib import PurePosixPath
from typing import Any

from tracker.errors import FileError
from tracker.importers.foundry.records import Record
from tracker.importers.import_file import ImportFile
from tracker.rules.imported import is_item


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise FileError("it nests far deeper than any actor.") from None
    except json.JSONDecodeError as error:
        raise FileError(f"line {error.lineno}: this is not valid JSON: {error.msg}. Export it again.") from None
    except ValueError:
        raise FileError("it holds a number too long to read.") from None


def json_values(parsed: Any) -> list[Any]:
    return parsed if isinstance(parsed, list) and parsed else [parsed]


def json_records(values: list[Any], file: ImportFile, path: PurePosixPath) -> list[Record]:
    """A value that is no object gives an empty record, which is no actor or item."""
    records = []
    for number, value in enumerate(values, 1):
        data = value if isinstance(value, dict) else {}
        key = data.get("_key")
        position = f"{'item' if is_item(data) else 'actor'} {number}" if len(values) > 1 else ""
        records.append(Record(file, path, data, key if isinstance(key, str) and key.startswith("!") else "", position))
    return records
