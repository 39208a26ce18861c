"""What a game makes of one document from Foundry: an actor with its items, or a loose item."""

from enum import Enum
from typing import NamedTuple

from tracker.model.types import Data

# A loose item or an actor has under this key the names of the folders that it lies in, the outermost first.
FOLDERS = "_folders"

_ACTOR_KEYS = ("items", "prototypeToken", "token")
_ACTOR_TYPES = ("character", "monster", "npc")


def is_item(document: Data) -> bool:
    """Foundry does not write which of the two a document is. Only an actor holds items or has a token."""
    its_type = document.get("type")
    if not isinstance(its_type, str) or not isinstance(document.get("system"), dict):
        return False
    return its_type.lower() not in _ACTOR_TYPES and not any(key in document for key in _ACTOR_KEYS)


class Fate(Enum):
    """What became of one thing in a document."""

    APPLIED = "applied"
    # The tracker plays it as far as it can, and shows the GM the rest.
    NOTE = "kept as a note"
    # It bears on a fight, and neither a sheet nor a row holds it.
    LOST = "lost"


class Remark(NamedTuple):
    """Something that the GM is told of a reading. The report's summary counts remarks by topic and fate."""

    text: str
    # This is a plural noun, such as `spells` or `bonuses`.
    topic: str = ""
    # A remark with no fate only informs, as of a value that made no sense and was put right.
    fate: Fate | None = None


class ImportedRow(NamedTuple):
    """One row for the library, as a TOML file would hold it. A namesake of a shipped row has that row's id."""

    kind: str
    id: str
    data: Data
    remarks: tuple[Remark, ...] = ()
    # These rows serve this one alone, as a potion's effect does. They are taken only if it is.
    parts: tuple["ImportedRow", ...] = ()


class ImportedDocument(NamedTuple):
    """A document that has no part in a fight, such as a diagram, gives nothing at all."""

    sheet: Data | None = None
    rows: tuple[ImportedRow, ...] = ()
    remarks: tuple[Remark, ...] = ()
