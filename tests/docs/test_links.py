"""Every way into the manual leads somewhere."""

import re

import pytest

from tests.docs.manual import PAGES, PROJECT, page_name


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links_on(page):
    """The file and the anchor of each relative link."""
    links = []
    for address in re.findall(r"\]\(([^)]+)\)", prose_of(page)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            links.append(((page.parent / path).resolve() if path else page, anchor))
    return links


def anchors_on(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_every_relative_link_resolves(page):
    for target, anchor in links_on(page):
        assert target.exists()
        if anchor:
            assert anchor in anchors_on(target)


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert {page.resolve() for page in pages} <= {target for target, _ in links_on(readme)}


def test_every_page_that_the_code_names_exists():
    files = [*PROJECT.glob("tracker/**/*.py"), *PROJECT.glob("content/**/*.toml"), *PROJECT.glob("scripts/**/*.py")]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.\w+", file.read_text(encoding="utf-8"))}

    assert named
    assert [name for name in named if not (PROJECT / name).exists()] == []
