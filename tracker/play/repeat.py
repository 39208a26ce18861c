"""What the repeat key means."""

from itertools import islice

from attrs import evolve

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.play.session import Session
from tracker.rules.arguments import Who, WhoAndTarget, to_record, to_stored

_ACTIONS_SEARCHED = 500


def command_to_repeat(session: Session) -> Command:
    """The command comes back without its rolls and what it spent, and without its targets if all have fallen."""
    verbs = session.rules.verbs_by_name
    last = next((action.command for action in session.actions()), None)
    command = last if last and verbs[last.verb].repeats else _attack_to_repeat(session)
    targets = [session.fight.find(id) for id in to_record(WhoAndTarget, command.args).target]
    has_a_target = any(who and not who.gone for who in targets)
    dropped = {
        param.name
        for param in verbs[command.verb].params
        if param.spent or (param.name == "target" and not has_a_target)
    }
    args = {key: value for key, value in command.args.items() if key not in dropped}
    for param in verbs[command.verb].params:
        if param.follows_turn:
            args.pop(param.name, None)
            if suggestion := param.suggestion_for(session.scene(), args):
                args[param.name] = suggestion
    return Command(command.verb, args)


def _attack_to_repeat(session: Session) -> Command:
    """This turn's last attack comes first, then the acting one's own last, and then the last by anybody."""
    fight = session.fight
    is_this_turn, latest = True, None
    for action in islice(session.actions(), _ACTIONS_SEARCHED):
        command = action.command
        if command and command.verb == session.rules.attack.name:
            if is_this_turn or to_record(Who, command.args).who == (fight.acting,):
                return command
            latest = latest or command
        if any(entry.kind == "turn" for entry in action.log):
            is_this_turn = False
    if latest is None:
        raise Refusal("There is no attack to repeat yet.")
    acting = fight.find(fight.acting)
    attacker = fight.find(to_record(Who, latest.args).who[0])
    if acting and attacker and acting.group and acting.group == attacker.group:
        # The next of a group makes the same attack as the one before.
        return evolve(latest, args=latest.args | to_stored(Who(who=(acting.id,))))
    return latest
