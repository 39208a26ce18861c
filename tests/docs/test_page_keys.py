"""The tables of keys in `screen.md` agree with the footer of each page.

A footer changes with the page's state, and has room for only a word or two, so the tables are written by hand.
"""

import re

import pytest

from tests.docs.manual import DOCS
from tests.ui.keyboard import Keyboard

# Each section is about the page that this key opens.
OPENING_KEYS = {"The log": "l", "The tables": "c", "The list of fights": "F"}
# The manual gives these once, for all pages.
ON_EVERY_PAGE = {"↑↓", "Esc"}
AS_IN_THE_FOOTER = {"a letter": "letter", "a number": "number", "Left, Right": "←→"}


def keys_by_section():
    text = (DOCS / "reference/screen.md").read_text(encoding="utf-8")
    tables = {}
    for section in text.split("\n## ")[1:]:
        heading, _, body = section.partition("\n")
        _, has_table, rows = body.partition("| Key | Does |\n|---|---|\n")
        if has_table:
            cells = re.findall(r"(?m)^\| (.+?) \|", rows)
            tables[heading] = {AS_IN_THE_FOOTER.get(cell, cell.strip("`")) for cell in cells}
    return tables


def test_every_table_of_a_pages_keys_is_checked():
    assert set(keys_by_section()) == {"Selecting", *OPENING_KEYS}


@pytest.mark.parametrize("section", OPENING_KEYS)
def test_the_table_has_the_keys_that_the_page_offers_and_no_others(section):
    with Keyboard() as gm:
        gm.type("⏎" + OPENING_KEYS[section])
        offered = {key for keys, _ in gm.controller.mode.hints() for key in keys.split()}

    assert keys_by_section()[section] == offered - ON_EVERY_PAGE
