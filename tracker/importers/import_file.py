"""What an importer is given: one file, and the means to report on it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from tracker.importers.findings import Findings
from tracker.rules.ruleset import Scene
from tracker.storage.disk.decoding import SAVE_OR_NAME_ENCODING, decode
from tracker.storage.disk.reading import read_bytes


class ReadOptions(NamedTuple):
    game: str  # It is the game of any file that does not show its own.
    encoding: str | None  # With None, each file's encoding is detected.
    accepts_fights: bool  # A saved fight can be checked, but not imported.
    pasted: str | None = None  # This text is read in place of a file.


class ImportFile:
    """`scene_of` gives an empty fight of a game, with the content that a sheet may name."""

    def __init__(self, findings: Findings, options: ReadOptions, scene_of: Callable[[str], Scene[Any]]) -> None:
        self.path = findings.path
        self.findings = findings
        self.options = options
        self.scene_of = scene_of
        self.encoding = options.encoding  # Once a code page has been guessed, it is that one.

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        """Asking for the text also puts any guess at a code page in the report."""
        if self.options.pasted is not None:
            return self.options.pasted
        content = decode(self.data, str(self.path), self.encoding)
        self.encoding = content.guessed_code_page or self.encoding
        for notice in content.notices(str(self.path), SAVE_OR_NAME_ENCODING):
            self.findings.note(notice)
        return content.text
