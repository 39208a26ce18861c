"""The importer of Foundry VTT actors. A game that can read them gives a `read_actor` in its `Game`."""

import json
from collections.abc import Iterator
from typing import Any

from tracker import limits
from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.storage.library.entries import SourceFile, sheet_entry


def read_actors(file: ImportFile) -> Iterator[FoundEntry]:
    """The file holds one actor, or a list of them."""
    data = _parse_json(file.text)
    actors = data if isinstance(data, list) and data else [data]
    if len(actors) > limits.LIST_LENGTH:
        raise FileError(f"it is past the limit of {limits.LIST_LENGTH:,} actors in a file.")
    for number, actor in enumerate(actors, 1):
        place = f"actor {number}" if len(actors) > 1 else ""
        try:
            yield _read_actor(actor, place, file)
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


def _read_actor(actor: Any, place: str, file: ImportFile) -> FoundEntry:
    """The first game that accepts the actor has it. If none does, the last refusal is given."""
    last_refusal = Refusal("this is not a Foundry actor.")
    if not isinstance(actor, dict):
        raise last_refusal
    for game in registry.game_ids():
        read_actor = registry.game(game).read_actor
        if read_actor is None:
            continue
        try:
            sheet, notes = read_actor(actor, file.scene_of(game).content)
            return FoundEntry(game, sheet_entry(game, sheet, SourceFile(file.path)), place, tuple(notes))
        except Refusal as refusal:
            last_refusal = refusal
    raise last_refusal
