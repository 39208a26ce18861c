"""The manual's pages, and the examples on them. docs/internals/manual.md describes how an example is written."""

import re
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).parents[2]
DOCS = PROJECT / "docs"
PAGES = [PROJECT / "README.md", *sorted(DOCS.rglob("*.md"))]

_CODE = re.compile(r"`([^`]+)`")
_EXAMPLE = re.compile(
    r"`(?P<name>[^`\s]+\.\w+)`:\n\n```\w+\n(?P<text>.*?)```"
    r"|```console\n(?P<console>.*?)```"
    r"|\| Press \| You see \|\n[-|]+\n(?P<rows>(?:\|[^\n]*\n)+)",
    re.DOTALL,
)


class File(NamedTuple):
    name: str
    text: str


class ShellCommand(NamedTuple):
    line: str
    output: list[str]


class KeyPresses(NamedTuple):
    cell: str
    seen: list[str]

    @property
    def keys(self):
        """Text in backticks is typed letter by letter, and any other word is the name of a key."""
        keys = []
        for typed, name in re.findall(r"`([^`]+)`|(\S+)", self.cell):
            if typed:
                keys += typed
            else:
                keys.append({"Esc": "escape", "Space": " "}.get(name, name.lower()))
        return keys


def page_name(page):
    return page.relative_to(PROJECT).as_posix()


def examples_on(page):
    """The page's files, shell commands and key presses, from top to bottom."""
    examples = []
    for found in _EXAMPLE.finditer(page.read_text(encoding="utf-8")):
        if found["name"]:
            examples.append(File(found["name"], found["text"]))
        elif found["console"]:
            for command in re.split(r"(?m)^\$ ", found["console"])[1:]:
                line, *output = command.splitlines()
                examples.append(ShellCommand(line, output))
        else:
            for row in found["rows"].splitlines():
                pressed, seen = row.strip("|").split("|")
                examples.append(KeyPresses(pressed.strip(), _CODE.findall(seen)))
    return examples


def example_files():
    """The text of every example file in the manual, by its name."""
    return {each.name: each.text for page in PAGES for each in examples_on(page) if isinstance(each, File)}
