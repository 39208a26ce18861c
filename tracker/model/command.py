"""A command, however it was entered: by keys, on a line or by the simulator."""

from attrs import Factory, frozen

from tracker.dice.asks import Answer
from tracker.model.types import Data


@frozen
class Command:
    verb: str
    # The arguments are plain data, by parameter name. Combatants are lists of ids, and what was not given is absent.
    args: Data = Factory(dict)
    answers: tuple[Answer, ...] = ()
