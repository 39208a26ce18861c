"""The `tracker` command as a shell runs it: in this process for speed, or as a real one."""

import json
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from tracker.cli.group import tracker as group

CHECKOUT = Path(__file__).parents[2]


def tracker(*args, lines=None, status=0):
    result = CliRunner().invoke(group, [str(each) for each in args], input=lines, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "fault of its own" not in result.stderr
    return result


def shown(fight):
    return json.loads(tracker("show", fight, "--json").stdout)


def hit_points(fight):
    return {who["name"]: who["hp"] for who in shown(fight)["combatants"]}


def started(*args, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "tracker", *map(str, args)]
    return subprocess.Popen(command, cwd=CHECKOUT, encoding="utf-8", **pipes | options)


def fed(process, line):
    """Returns the first line of the answer."""
    process.stdin.write(f"{line}\n")
    process.stdin.flush()
    return process.stdout.readline()
