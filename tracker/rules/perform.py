"""The one way in: a command and a source of rolls give an outcome."""

from typing import Any, Generic, NamedTuple

from attrs import evolve

from tracker.dice.asks import Answer, Roll
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import C, Fight
from tracker.model.log import Entry
from tracker.model.types import Data
from tracker.rules.common.mechanisms import castings
from tracker.rules.ruleset import Scene, Verb


class Outcome(NamedTuple, Generic[C]):
    # The command holds every answer that it used, so that it can be run again.
    command: Command
    fight: Fight[C]
    log: tuple[Entry, ...]
    before: Fight[C]

    def require_made_from(self, fight: Fight[C]) -> None:
        """An outcome is a whole fight, so putting it in the place of any other would lose what happened since."""
        if self.before != fight:
            raise Refusal("The fight has changed since that was worked out. Enter it again.")


def perform(scene: Scene[C], command: Command) -> Outcome[C]:
    """Run the command's rule on a fresh scene. A refusal leaves the scene to show how far it got."""
    verb = scene.rules.verbs_by_name.get(command.verb)
    if verb is None:
        raise Refusal(f"{command.verb} is not a command of the rules.")
    before = scene.head
    _warn_of_the_dead(scene, verb, command.args)
    verb.run(scene, command.args)
    castings.settle(scene)
    scene.flush()
    _note_how_rolls_were_typed(scene)
    return Outcome(evolve(command, answers=_used_answers(scene)), scene.fight, tuple(scene.log), before)


def _warn_of_the_dead(scene: Scene[Any], verb: Verb, args: Data) -> None:
    """A command that is meant for the living may still be used on a corpse, but that is more often a slip."""
    for param in verb.params:
        if param.role in ("subject", "target") and not param.fallen:
            for who in map(scene.find, dict.fromkeys(args.get(param.name, ()))):
                if who and who.state == "dead":
                    scene.warn(f"{who.name} is dead already", who)


def _note_how_rolls_were_typed(scene: Scene[Any]) -> None:
    for ask, _, answer, _ in scene.asked:
        if isinstance(ask, Roll) and ask.bonuses and answer.typed and (who := scene.find(ask.who)):
            calls = "die" if answer.faces else "total"
            if who.calls != calls:
                scene.update(who, calls=calls)


def _used_answers(scene: Scene[Any]) -> tuple[Answer, ...]:
    """The answers to record. A ruling left alone is kept only to hold the place of a later one of its name."""
    answered_later: set[str] = set()
    kept = []
    for asked in reversed(scene.asked):
        if not asked.answer.blank:
            answered_later.add(asked.answer.name)
        if asked.answer.name in answered_later:
            kept.append(asked.answer)
    return tuple(reversed(kept))
