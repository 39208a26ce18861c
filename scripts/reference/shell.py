"""The page of shell commands, from their click declarations."""

import inspect

import click

from scripts.reference.markdown import code, table
from tracker.cli.group import tracker


def shell_page() -> list[str]:
    root = click.Context(tracker, info_name="tracker")
    blocks = [
        "# The shell",
        "`tracker` alone opens the last fight, or the welcome. FIGHT is a fight's name, or the path of a `.toml`\n"
        "save. Every command has `--help`, and its output is plain text when it is piped.",
    ]
    for name in tracker.list_commands(root):
        command = tracker.get_command(root, name)
        if command and not command.hidden:
            blocks += _command_section(click.Context(command, parent=root, info_name=name))
    return blocks


def _command_section(context: click.Context) -> list[str]:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    # Click marks a paragraph that it must not wrap with a backspace.
    description = inspect.cleandoc(command.help or "").replace("\b\n", "")
    blocks = [f"## {context.command_path}", code(usage), description]
    records = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
    flags = [(code(flag), meaning) for flag, meaning in filter(None, records)]
    if flags:
        blocks.append(table(("Flag", "What it does"), flags))
    return blocks
