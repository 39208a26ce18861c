"""How the GM is shown what can be done: the help's groups, and the steps that the footer offers."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

# The help lists the groups in this order.
HelpGroup = Literal[
    "Turns",
    "Attacks",
    "Harm",
    "Rolls",
    "Other deeds",
    "Care",
    "Combatants",
    "Selecting",
    "Log",
    "Look up",
    "Fights",
]


class NextStep(NamedTuple):
    """A command that the moment calls for. The footer shows it under a digit, or its verb's key if that will do."""

    verb: str
    label: str
    # The digit opens the verb's prompt with these arguments, as a command stores them.
    args: Mapping[str, Any] = {}
