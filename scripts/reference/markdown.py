"""The few pieces of Markdown that the generated pages use. A page is a list of blocks."""

from collections.abc import Iterable, Sequence


def code(text: str) -> str:
    return f"`{text}`"


def code_list(texts: Iterable[str]) -> str:
    return ", ".join(code(text) for text in texts if text)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column that is empty in every row is left out."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    head, *body = zip(*columns, strict=True)
    return "\n".join([_row(head), "|" + "---|" * len(head), *map(_row, body)])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
