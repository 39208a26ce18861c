"""Printing: styled on a terminal, plain in a pipe or under NO_COLOR."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from textwrap import fill
from typing import Any

import click

from tracker.model.log import Entry
from tracker.text import inert


def bold(text: str) -> str:
    return click.style(inert(text), bold=True)


def dim(text: str) -> str:
    return click.style(inert(text), dim=True)


def echo(text: str = "") -> None:
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


@contextmanager
def unless_nobody_reads() -> Iterator[None]:
    """With this, `tracker run … | head` plays the whole script, and not as much as the pipe happened to take."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        with suppress(BrokenPipeError):
            click.echo(inert(message), err=True)


def echo_json(data: Any) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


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
