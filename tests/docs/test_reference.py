"""The generated pages say what the code declares, and the hand-written ones keep up with it."""

import re

import pytest

from scripts.reference.game import listed_fields
from scripts.reference.pages import REGENERATE, generated_pages
from tests.docs.manual import DOCS, PROJECT, page_name
from tracker.games import registry

GENERATED = generated_pages()
# A prompt has this many columns inside its border, in a terminal of 80.
PROMPT_WIDTH = 76


@pytest.mark.parametrize("page", GENERATED, ids=page_name)
def test_the_generated_page_is_current(page):
    is_current = page.exists() and page.read_text(encoding="utf-8") == GENERATED[page]
    assert is_current, f"{page_name(page)} is stale. Run: {REGENERATE}"


def hints_of(game):
    verbs = registry.ruleset(game).verbs
    of_params = {f"{verb.name} {param.name}": param.hint for verb in verbs for param in verb.params}
    return of_params | {field.id: field.hint for field in listed_fields(game)}


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_field_parameter_and_roll_has_a_meaning(game):
    meanings = [*hints_of(game).items(), *registry.ruleset(game).rolls.items()]
    assert [name for name, meaning in meanings if not meaning] == []


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_hint_fits_on_one_line_of_a_prompt(game):
    assert [name for name, hint in hints_of(game).items() if len(hint) > PROMPT_WIDTH] == []


def test_a_field_that_is_named_for_a_weapon_has_one_row():
    assert GENERATED[DOCS / "reference/witcher/fields.md"].count("| `reliability.") == 1


def test_every_ruling_that_the_witchers_code_cites_is_on_its_rules_page():
    sources = (PROJECT / "tracker/games/witcher").rglob("*.py")
    cited = {tag for path in sources for tag in re.findall(r"\b[DTW]\d\d?\b", path.read_text(encoding="utf-8"))}
    pages = (DOCS / "rules").glob("witcher*.md")
    listed = {tag for page in pages for tag in re.findall(r"\(([DTW]\d\d?)\)", page.read_text(encoding="utf-8"))}

    assert cited
    assert cited <= listed
