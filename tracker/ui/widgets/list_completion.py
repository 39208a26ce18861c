"""Help with typing a list of listed things, such as a sheet's weapons."""

from collections.abc import Sequence
from typing import Any

from tracker.rules.ruleset import Field, Scene
from tracker.text import folded


def catalog_of(scene: Scene[Any], field: Field) -> list[str]:
    return [row.title for row in scene.content.all(field.catalog).values()] if field.catalog else []


def offers(catalog: Sequence[str], text: str) -> list[str]:
    """What the entry after the last comma could be."""
    words = [folded(word) for word in text.rpartition(",")[2].split()]
    found = [title for title in catalog if all(word in folded(title) for word in words)]
    return sorted(
        found, key=lambda title: (folded(title) != "".join(words), not folded(title).startswith("".join(words)))
    )


def completed(catalog: Sequence[str], text: str) -> str:
    """Each entry that can mean only one listed thing is spelled out."""
    entries = [entry.strip() for entry in text.split(",") if entry.strip()]
    return ", ".join(found[0] if len(found := offers(catalog, entry)) == 1 else entry for entry in entries)
