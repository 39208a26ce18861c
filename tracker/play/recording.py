"""Finding where each recorded answer of an old command belongs."""

from contextlib import suppress

from tracker.dice.replay import Recorder, Recording
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import C
from tracker.rules.perform import perform
from tracker.rules.ruleset import Scene


def recording_of(before: Scene[C], command: Command) -> Recording:
    """Find the place of each answer of a recorded command, by running it again on the fight that it was made in."""
    recorder = Recorder(command.answers)
    # Rules that were mended since may refuse it now. The answers that found their places are good all the same.
    with suppress(Refusal):
        perform(Scene(before.rulebook, before.fight, before.content, recorder), command)
    return recorder.recording
