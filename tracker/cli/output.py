"""Printing: styled on a terminal, plain in a pipe or under NO_COLOR."""

import errno
import json
import os
import sys
from collections.abc import Iterable
from textwrap import fill
from typing import Any

import click

from tracker.model.log import Entry
from tracker.text import inert

# Windows gives the second of these.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


def bold(text: str) -> str:
    return click.style(inert(text), bold=True)


def dim(text: str) -> str:
    return click.style(inert(text), dim=True)


def echo(text: str = "") -> None:
    _print(text, color=False if os.environ.get("NO_COLOR") else None)


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        _print(inert(message), to_stderr=True)


def echo_json(data: Any) -> None:
    _print(json.dumps(data, ensure_ascii=False))


def _print(text: str, to_stderr: bool = False, color: bool | None = None) -> None:
    """A command goes on once nobody reads it, so that `tracker run … | head` plays the whole script."""
    try:
        click.echo(text, err=to_stderr, color=color)
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        stream = sys.stderr if to_stderr else sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def echo_log(log: Iterable[Entry]) -> None:
    for entry in log:
        mark = {"warning": "! ", "reminder": "> "}.get(entry.kind, "")
        echo(bold(entry.text) if entry.kind in ("round", "turn") else mark + inert(entry.text))
        for step in entry.steps:
            echo(dim(f"  {step}"))


def echo_labelled(lines: Iterable[tuple[str, str]]) -> None:
    pairs = list(lines)
    margin = max((len(label) for label, _ in pairs), default=0)
    width = (os.get_terminal_size().columns or 80) if sys.stdout.isatty() else 10_000
    for label, text in pairs:
        lead = f"  {label:<{margin}}  " if label else "  "
        echo(fill(inert(text), width, initial_indent=inert(lead), subsequent_indent=" " * len(lead)))
