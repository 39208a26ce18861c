"""A record is one JSON object as Foundry stores it: an actor, an item, an effect, a folder, or something else."""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tracker.importers.import_file import ImportFile
from tracker.model.types import Data

_WANTED_COLLECTIONS = ("actors", "items", "folders", "adventures")
# An add-on kept its folders in packs, disguised as documents of this name.
_DISGUISED_FOLDER = "#[CF_tempEntity]"


class Record(NamedTuple):
    file: ImportFile
    # This is the pack or JSON file that holds it, within `file`.
    path: PurePosixPath
    data: Data
    # `!actors.items!A.I` is item I of actor A. An export and a line of an old pack have no key.
    key: str = ""
    # It is set for one of a list in a JSON file, as `actor 2`.
    position: str = ""

    @property
    def place(self) -> str:
        return ", ".join(filter(None, ["/".join(self.path.parts), self.position]))


def collection_of(key: str) -> str:
    """`actors.items`, for the key `!actors.items!A.I`."""
    return key.removeprefix("!").partition("!")[0]


def is_wanted_key(key: str) -> bool:
    return collection_of(key).partition(".")[0] in _WANTED_COLLECTIONS


def is_disguised_folder(data: Data) -> bool:
    return data.get("name") == _DISGUISED_FOLDER


def is_folder(record: Record) -> bool:
    if record.key:
        return collection_of(record.key) == "folders"
    return record.data.get("type") in ("Actor", "Item") and "sorting" in record.data


def is_actor_or_item(data: Data) -> bool:
    """Cards and journal pages also have a name, a type and a system."""
    has_system = any(isinstance(data.get(key), dict) for key in ("system", "data"))
    return has_system and "name" in data and "type" in data and "cards" not in data and "title" not in data


def objects_in(value: Any) -> list[Data]:
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []
