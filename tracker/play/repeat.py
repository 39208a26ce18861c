"""What the repeat key means."""

from itertools import islice

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.play.session import Session

_ACTIONS_SEARCHED = 500


def command_to_repeat(session: Session) -> Command:
    """An attack whose targets have all fallen comes back without them."""
    verbs = session.rules.verbs_by_name
    last = next((action.command for action in session.actions()), None)
    command = last if last and verbs[last.verb].repeats else Command("attack", _attack_to_repeat(session))
    dropped = [param.name for param in verbs[command.verb].params if param.spent]
    if not any((who := session.fight.find(id)) and not who.gone for id in command.args.get("target", ())):
        dropped.append("target")
    return Command(command.verb, {key: value for key, value in command.args.items() if key not in dropped})


def _attack_to_repeat(session: Session) -> Data:
    """The last one of this turn; else the acting one's own last; else the last of all, made anew by a groupmate."""
    fight = session.fight
    this_turn, latest = True, None
    for action in islice(session.actions(), _ACTIONS_SEARCHED):
        if action.command and action.command.verb == "attack":
            if this_turn or action.command.args["who"] == [fight.acting]:
                return action.command.args
            latest = latest or action.command.args
        this_turn &= not any(entry.kind == "turn" for entry in action.log)
    if latest is None:
        raise Refusal("There is no attack to repeat yet.")
    acting, attacker = fight.find(fight.acting), fight.find(latest["who"][0])
    if acting and attacker and acting.group and acting.group == attacker.group:
        return latest | {"who": [acting.id]}
    return latest
