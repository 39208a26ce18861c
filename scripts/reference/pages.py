"""Which pages are generated, and where each goes."""

from pathlib import Path

from scripts.reference.entries import entries_page
from scripts.reference.game import commands_page, fields_page, settings_page
from scripts.reference.keys import keys_page
from scripts.reference.shell import shell_page
from tracker.games import registry

REGENERATE = ".venv/bin/python -m scripts.reference"

_FOLDER = Path(__file__).parents[2] / "docs" / "reference"
_BANNER = f"<!-- Generated from the code. Do not edit this page; run: {REGENERATE} -->"


def generated_pages() -> dict[Path, str]:
    pages = {"keys.md": keys_page(), "shell.md": shell_page()}
    for game in registry.game_ids():
        pages[f"{game}/commands.md"] = commands_page(game)
        pages[f"{game}/fields.md"] = fields_page(game)
        pages[f"{game}/entries.md"] = entries_page(game)
        pages[f"{game}/settings.md"] = settings_page(game)
    return {_FOLDER / name: "\n\n".join([_BANNER, *blocks]) + "\n" for name, blocks in pages.items()}
