"""Help with typing a list whose entries come from a catalog, such as a sheet's weapons."""

from collections.abc import Sequence
from typing import Any

from tracker.matching import Searchable, search
from tracker.rules.ruleset import Field, Scene
from tracker.text import split_list


def catalog_of(scene: Scene[Any], field: Field) -> list[str]:
    return [row.title for row in scene.content.all(field.catalog).values()] if field.catalog else []


def offers_for_last_entry(catalog: Sequence[str], text: str) -> list[str]:
    """The titles that the entry after the last comma could mean, the best first."""
    _, _, last_entry = text.rpartition(",")
    return search(last_entry, catalog, Searchable)


def complete_entries(catalog: Sequence[str], text: str) -> str:
    """Spell out each entry that can mean only one title."""
    entries = []
    for entry in split_list(text):
        titles = search(entry, catalog, Searchable)
        entries.append(titles[0] if len(titles) == 1 else entry)
    return ", ".join(entries)
