"""The abilities that a sheet gives in words, one to a line."""

import re
from typing import NamedTuple

from tracker.games.witcher.sheet.fighter import Fighter

_NAMED = re.compile(r"(?P<name>[^:.]{1,60}): (?P<text>.+)")
_LONGEST_REMINDER = 100


class AbilityLine(NamedTuple):
    # It is empty unless the line reads `Name: what it does`.
    name: str
    text: str

    @property
    def whole(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


def ability_lines(who: Fighter) -> list[AbilityLine]:
    lines = []
    for line in filter(None, who.abilities.splitlines()):
        named = _NAMED.fullmatch(line)
        lines.append(AbilityLine(named["name"], named["text"]) if named else AbilityLine("", line))
    return lines


def reminders(who: Fighter) -> list[str]:
    """Long abilities would fill the log in every round, so those that have names are only named."""
    lines = ability_lines(who)
    long = [line for line in lines if line.name and len(line.text) > _LONGEST_REMINDER]
    names = [f"{', '.join(line.name for line in long)} (see its sheet)"] if long else []
    return [*(line.whole for line in lines if line not in long), *names]
