"""Which attack the repeat key means."""

from itertools import islice

from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.play.session import Session

_ACTIONS_SEARCHED = 500


def attack_to_repeat(session: Session) -> Data:
    """The last one of this turn; else the acting one's own last; else the last of all, made anew by a groupmate."""
    fight = session.fight
    acting = fight.find(fight.acting)
    spent = [param.name for param in session.rules.all_verbs["attack"].params if param.spent]
    this_turn, latest = True, None
    for action in islice(session.actions(), _ACTIONS_SEARCHED):
        if action.command and action.command.verb == "attack":
            args = {key: value for key, value in action.command.args.items() if key not in spent}
            if not any((who := fight.find(id)) and not who.gone for id in args["target"]):
                if this_turn or args["who"] == [fight.acting]:
                    raise Refusal("The last attack's target has fallen: a chooses another.")
                continue
            if this_turn or args["who"] == [fight.acting]:
                return args
            latest = latest or args
        this_turn &= not any(entry.kind == "turn" for entry in action.log)
    if latest is None:
        raise Refusal("There is no attack to repeat yet.")
    attacker = fight.find(latest["who"][0])
    if acting and attacker and acting.group and acting.group == attacker.group:
        return latest | {"who": [acting.id]}
    return latest
