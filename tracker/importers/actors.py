"""The importer of Foundry VTT actors."""

import json
from collections.abc import Iterator
from typing import Any

from tracker import limits
from tracker.errors import FileError, Refusal
from tracker.importers.findings import FoundEntry
from tracker.importers.foundry.entries import entries_of
from tracker.importers.import_file import ImportFile


def read_actors(file: ImportFile) -> Iterator[FoundEntry]:
    """The file holds one actor, or a list of them."""
    data = _parse_json(file.text)
    actors = data if isinstance(data, list) and data else [data]
    if len(actors) > limits.LIST_LENGTH:
        raise FileError(f"it is past the limit of {limits.LIST_LENGTH:,} actors in a file.")
    for number, actor in enumerate(actors, 1):
        place = f"actor {number}" if len(actors) > 1 else ""
        try:
            if not isinstance(actor, dict):
                raise Refusal("this is not a Foundry actor.")
            yield from entries_of(actor, place, file)
        except Refusal as refusal:
            file.findings.skip(f"{place}: {refusal}" if place else str(refusal))


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise FileError("it nests far deeper than any actor.") from None
    except json.JSONDecodeError as error:
        raise FileError(f"line {error.lineno}: this is not valid JSON: {error.msg}. Export the actor again.") from None
    except ValueError:
        raise FileError("it holds a number too long to read.") from None
