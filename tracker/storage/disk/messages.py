"""A message about a file, which keeps the file's name and the problem apart."""

from pathlib import Path
from typing import Self

from tracker.text import inert


class FileMessage(str):
    """It reads as `party.toml, line 4: problem`. It is text, so that it can go wherever other messages go."""

    path: Path
    # A report that has named the file already shows this: `line 4: problem`.
    without_path: str

    def __new__(cls, path: Path | str, problem: str, line: int | None = None) -> Self:
        name = inert(str(path))
        without_path = problem if line is None else f"line {line}: {problem}"
        message = super().__new__(cls, f"{name}: {problem}" if line is None else f"{name}, {without_path}")
        message.path = Path(path)
        message.without_path = without_path
        return message
