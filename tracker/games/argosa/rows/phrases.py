"""Putting a phrase together from parts that may be missing."""

Lines = tuple[tuple[str, str], ...]
"""Each line is a label and the text that stands beside it."""


def join_present(*parts: str | None, by: str = "; ") -> str:
    """Join the parts that are not empty."""
    return by.join(part for part in parts if part)


def present_lines(*lines: tuple[str, str]) -> Lines:
    """The lines that have any text."""
    return tuple((label, text) for label, text in lines if text)


def with_aside(text: str, aside: str) -> str:
    """The text, followed by the aside in brackets if there is one."""
    return f"{text} ({aside})" if aside else text
