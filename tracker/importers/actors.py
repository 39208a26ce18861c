"""Foundry VTT actors. A game that can read them gives a `read_actor` in its `Game`."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from tracker import limits
from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.importers.findings import Candidate, Findings
from tracker.rules.ruleset import Scene
from tracker.storage.library.content_file import SourceFile, sheet_entry


def drafts(text: str, file: Findings, scene: Callable[[str], Scene[Any]]) -> Iterator[Candidate]:
    """The file holds one actor, or a list of them."""
    parsed = _parsed(text)
    actors = parsed if isinstance(parsed, list) and parsed else [parsed]
    if len(actors) > limits.LIST_LENGTH:
        raise FileError(f"it is past the limit of {limits.LIST_LENGTH:,} actors in a file.")
    for number, actor in enumerate(actors, 1):
        place = f"actor {number}" if len(actors) > 1 else ""
        try:
            yield _draft(actor, file, scene)._replace(place=place)
        except Refusal as refusal:
            file.skip(f"{place}: {refusal}" if place else str(refusal))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise FileError("it nests far deeper than any actor.") from None
    except json.JSONDecodeError as error:
        raise FileError(f"line {error.lineno}: this is not valid JSON: {error.msg}. Export the actor again.") from None
    except ValueError:
        raise FileError("it holds a number too long to read.") from None


def _draft(actor: Any, file: Findings, scene: Callable[[str], Scene[Any]]) -> Candidate:
    refusal = Refusal("this is not a Foundry actor.")
    for game in registry.game_ids():
        read = registry.game(game).read_actor
        if read is None or not isinstance(actor, dict):
            continue
        try:
            sheet, notes = read(actor, scene(game).content)
            return Candidate(game, sheet_entry(game, sheet, SourceFile(file.path)), notes=tuple(notes))
        except Refusal as its_refusal:
            refusal = its_refusal
    raise refusal
