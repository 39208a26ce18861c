"""The Witcher TRPG. The tags in comments, such as D5, are rulings listed in docs/witcher.md."""

from importlib import import_module
from typing import TYPE_CHECKING

# Showing a fight needs none of these, and they bring in most of the rules. `witcher.care` loads on first use.
__all__ = ["actions", "care", "gear_fields", "mounts", "sheet_fields", "upkeep", "verbal"]

if TYPE_CHECKING:
    from tracker.rules.witcher import actions, care, gear_fields, mounts, sheet_fields, upkeep, verbal
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
