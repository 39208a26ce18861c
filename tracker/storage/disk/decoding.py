"""Turning the bytes of a GM's file into text, however it was saved."""

import re
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from typing import NamedTuple

from tracker import limits
from tracker.errors import FileError
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.reading import check_size
from tracker.text import inert

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = {"cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic"}
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"

# These end the notice of a guess. Only the commands that take --encoding can offer it.
SAVE_AS_UTF8 = "save the file as UTF-8"
SAVE_OR_NAME_ENCODING = "save the file as UTF-8, or name its encoding with --encoding in the shell"


class FileText(NamedTuple):
    text: str  # Every line ends in a plain line feed.
    guessed_code_page: str = ""

    def notices(self, name: str, remedy: str = SAVE_AS_UTF8) -> list[str]:
        """What to tell the GM. A guess at a code page may rest on one name, so it is never made silently."""
        code_page = self.guessed_code_page
        if not code_page:
            return []
        guess = f"read as the {_CODE_PAGES[code_page]} Windows code page ({code_page})"
        return [FileMessage(name, f"{guess}. If a name looks wrong, {remedy}.")]


def decode(data: bytes, name: str, encoding: str | None = None) -> FileText:
    """Read the bytes in the encoding that is given, or else in the one that chardet finds."""
    if encoding:
        misfit = f"this is not text in {inert(encoding)}. Name another encoding, or save it as UTF-8."
        return FileText(_decode_as(data, encoding, FileMessage(name, misfit)))
    import chardet  # It is slow to load, and the files that the tracker wrote do not need it.

    sample = data.rstrip(_DOS_END_OF_FILE.encode())
    detected = chardet.detect(
        sample, include_encodings=[*_UNICODE, *_CODE_PAGES], max_bytes=limits.FILE_BYTES, compat_names=False
    )
    # chardet names no encoding for what it takes to be binary, which includes good text that holds a control
    # character or begins as a font does, with OTTO. A file that really is binary is refused when it is decoded.
    found = detected["encoding"] or "utf-8"
    text = _decode_as(data, found, FileMessage(name, "this is not a text file that we can read. Save it as UTF-8."))
    # Plain ASCII reads the same in every code page, so there is no guess to tell of.
    is_guess = found in _CODE_PAGES and not text.isascii()
    return FileText(text, found if is_guess else "")


def _decode_as(data: bytes, encoding: str, message_if_not_text: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise FileError(message_if_not_text) from None
    if "\0" in text:
        raise FileError(message_if_not_text)
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    return re.sub(r"\r+\n?", "\n", text)


def arriving_lines(
    pipe: BufferedIOBase, name: str, encoding: str | None, tell: Callable[[list[str]], None]
) -> Iterator[str]:
    """A pipe's lines as they come, so that a program can feed a fight and read each answer.

    Once a code page is guessed, `tell` is given the notice. The guess then holds for the rest of the pipe, so that
    a name reads the same on every line.
    """
    for data in _runs_of_whole_lines(pipe, name):
        piece = decode(data, name, encoding)
        if piece.guessed_code_page:
            encoding = piece.guessed_code_page
            tell(piece.notices(name, SAVE_OR_NAME_ENCODING))
        yield from piece.text.removesuffix("\n").split("\n")


def _runs_of_whole_lines(pipe: BufferedIOBase, name: str) -> Iterator[bytes]:
    size = 0
    pending = b""
    while chunk := pipe.read1(limits.FILE_BYTES + 1):
        size += len(chunk)
        check_size(size, name)
        pending += chunk
        # Text with zero bytes has wide characters, which a cut after one byte would split. It waits for its end.
        if b"\n" in chunk and b"\0" not in pending:
            whole_lines, line_feed, pending = pending.rpartition(b"\n")
            yield whole_lines + line_feed
    if pending:
        yield pending
