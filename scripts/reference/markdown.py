"""The few pieces of Markdown that the generated pages use. A page is a list of blocks."""

from collections.abc import Iterable, Sequence


def code(text: str) -> str:
    return f"`{text}`"


def code_list(texts: Iterable[str]) -> str:
    return ", ".join(code(text) for text in texts if text)


def joined(*parts: str) -> str:
    """One cell made of whichever parts are not empty."""
    return "; ".join(part for part in parts if part)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = "|" + "---|" * len(headings)
    return "\n".join([_row(headings), rule, *map(_row, rows)])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
