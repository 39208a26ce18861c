"""The generated pages say what the code declares, and the hand-written ones keep up with it."""

import re

import pytest

from scripts.reference.pages import REGENERATE, generated_pages
from tests.docs.manual import DOCS, PROJECT, page_name

GENERATED = generated_pages()


@pytest.mark.parametrize("page", GENERATED, ids=page_name)
def test_the_generated_page_is_current(page):
    is_current = page.exists() and page.read_text(encoding="utf-8") == GENERATED[page]
    assert is_current, f"{page_name(page)} is stale. Run: {REGENERATE}"


def test_every_ruling_that_the_witchers_code_cites_is_on_its_rules_page():
    sources = (PROJECT / "tracker/games/witcher").rglob("*.py")
    cited = {tag for path in sources for tag in re.findall(r"\b[DTW]\d\d?\b", path.read_text(encoding="utf-8"))}
    listed = set(re.findall(r"\(([DTW]\d\d?)\)", (DOCS / "rules/witcher.md").read_text(encoding="utf-8")))

    assert cited
    assert cited <= listed
