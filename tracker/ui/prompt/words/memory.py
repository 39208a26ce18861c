"""What prompts remember: the fight's latest actions, and the options that the GM picked by hand."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from attrs import evolve

from tracker.model.command import Command
from tracker.model.log import Entry
from tracker.play.session import Session
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.params import pick_habit
from tracker.rules.perform import Outcome
from tracker.storage.saves.histories.records import PastAction

_ACTIONS_SEARCHED = 50


def recent_actions(session: Session) -> list[PastAction]:
    """The latest comes first."""
    return list(islice(session.actions(), _ACTIONS_SEARCHED))


def uses_of(verb_name: str, actions: list[PastAction]) -> Iterator[Command]:
    return (action.command for action in actions if action.command and action.command.verb == verb_name)


def in_this_turn(actions: list[PastAction]) -> list[PastAction]:
    for index, action in enumerate(actions):
        if any(entry.kind == "turn" for entry in action.log):
            return actions[:index]
    return actions


def last_attack(actions: list[PastAction]) -> Entry | None:
    """The first blow of the latest attack. Its target is the one whom the selection went to."""
    entries = (entry for action in actions for entry in action.log)
    return next((entry for entry in entries if entry.is_attack and entry.target), None)


def with_picks(outcome: Outcome[Any], picks: dict[str, str]) -> Outcome[Any]:
    """Note the picks among the actor's habits. No rule reads them, so no line depends on them."""
    actors = to_record(WhoAndTarget, outcome.command.args).who
    if not picks or len(actors) != 1:
        return outcome
    habits = {pick_habit(name): option for name, option in picks.items()}
    combatants = tuple(
        evolve(who, habits=who.habits | habits) if who.id in actors else who for who in outcome.fight.combatants
    )
    return outcome._replace(fight=evolve(outcome.fight, combatants=combatants))
