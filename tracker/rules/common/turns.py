"""Passing the turn.

The next to act is always the first in this round's order whose turn has not yet opened. So however the order
changes, nobody is skipped and nobody ticks twice.
"""

from dataclasses import replace

from tracker.errors import Refusal
from tracker.model.fight import C
from tracker.rules.arguments import Arguments, Ids, Who, WhoAndTarget, to_stored
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import castings, clock, triggers, uses
from tracker.rules.common.turn_order import group_of, is_waiting, next_to_act
from tracker.rules.ruleset import Scene
from tracker.text import listed


def _anybody_takes_turns(scene: Scene[C]) -> bool:
    return any(map(scene.viewer.takes_turns, scene.combatants))


def start(scene: Scene[C], args: Arguments) -> None:
    if scene.head.running:
        raise Refusal(f"The fight has begun already: this is round {scene.round}.")
    if not _anybody_takes_turns(scene):
        raise Refusal("There is nobody to fight: add or create a combatant first.")
    scene.rules.open_fight(scene)
    scene.amend(ended=False)
    _open_round(scene)
    triggers.fire_for_all(scene, "fight-opens")
    pass_on(scene)


def next_turn(scene: Scene[C], args: Arguments) -> None:
    _require_running(scene)
    if not _anybody_takes_turns(scene):
        raise Refusal("Nobody is left to take a turn: end closes the fight.")
    if who := scene.acting:
        _close_turn(scene, who)
    pass_on(scene)


def pass_on(scene: Scene[C]) -> None:
    """Open the next turn, in a new round if this one has none left."""
    castings.settle(scene)
    who = next_to_act(scene)
    if who is None and _anybody_takes_turns(scene):
        _close_round(scene)
        _open_round(scene)
        who = next_to_act(scene)
    scene.amend(acting=who.id if who else "")
    if who:
        who = scene.update(who, last_turn=scene.round)
        scene.flush()
        scene.say("turn", f"{who.name}'s turn", actor=who, told=True)
        with scene.occasion("start of turn", who):
            effects.expire_as_turn_opens(scene, who)
            effects.count_down(scene, scene.now(who))
            castings.open_turn(scene, scene.now(who))
            uses.recharge(scene, scene.now(who))
            scene.rules.open_turn(scene, scene.now(who))


def _close_turn(scene: Scene[C], who: C) -> None:
    with scene.occasion("end of turn", who):
        triggers.fire(scene, who, "turn-closes")
        effects.expire_as_turn_closes(scene, who)
        scene.rules.close_turn(scene, scene.now(who))


def _open_round(scene: Scene[C]) -> None:
    scene.flush()
    scene.amend(round=scene.round + 1)
    scene.say("round", f"Round {scene.round}", amount=scene.round, told=True)
    scene.rules.open_round(scene)


def _close_round(scene: Scene[C]) -> None:
    for who in scene.combatants:
        if is_waiting(scene, who):
            scene.warn(f"{who.name} never took the delayed turn, and loses it", who)
            _close_turn(scene, who)
    castings.close_round(scene)
    triggers.fire_for_all(scene, "round-closes")
    scene.rules.close_round(scene)
    effects.expire_with_round(scene)
    castings.settle(scene)
    clock.advance(scene, scene.viewer.seconds_a_round)


def delay(scene: Scene[C], args: Arguments) -> None:
    _require_running(scene)
    who = scene.acting
    if who is None or who.gone:
        raise Refusal("Nobody who could wait has the turn: next passes it on.")
    scene.update(who, delayed=scene.round)
    scene.say("note", f"{who.name} waits", actor=who, told=True)
    pass_on(scene)


def act(scene: Scene[C], args: Who) -> None:
    _require_running(scene)
    (who,) = scene.many(args.who)
    if not is_waiting(scene, who):
        waiting = [each.name for each in scene.combatants if is_waiting(scene, each)]
        others = f"Waiting: {listed(waiting, 'and')}." if waiting else "Nobody is waiting."
        raise Refusal(f"{who.name} has not delayed a turn this round. {others}")
    if scene.acting:
        _close_turn(scene, scene.acting)
    scene.update(who, delayed=0)
    scene.amend(acting=who.id)
    scene.say("turn", f"{who.name}'s delayed turn", actor=who, told=True)


class MoveArguments(Who):
    where: str = ""
    other: Ids = ()


def move(scene: Scene[C], args: MoveArguments) -> None:
    moved = {who.id: who for who in scene.many(args.who)}
    (other,) = scene.many(args.other)
    if other.id in moved:
        raise Refusal(f"{other.name} cannot be moved past itself.")
    rest = [who for who in scene.combatants if who.id not in moved]
    place = rest.index(other) + 1 if args.where == "after" else rest.index(other)
    scene.arrange([*rest[:place], *moved.values(), *rest[place:]])
    names = listed((who.name for who in moved.values()), "and")
    scene.say("note", f"Order: {names} {args.where} {other.name}")


def admit(scene: Scene[C], newcomers: list[C]) -> None:
    """One who joins at a place that the round has already passed first acts in the next."""
    if not scene.head.running:
        return
    new = {who.id for who in newcomers}
    order = scene.viewer.order(scene)
    # The round has passed the acting one's place, and that of each leader of the order who has had a turn.
    passed = next((place for place, who in enumerate(order) if who.id == scene.head.acting), -1)
    for place, who in enumerate(order):
        if who.id in new or not scene.viewer.takes_turns(who):
            continue
        if who.last_turn < scene.round:
            break
        passed = max(passed, place)
    for who in order[: passed + 1]:
        if who.id in new:
            scene.update(who, last_turn=scene.round)


def group_turn(scene: Scene[C], args: WhoAndTarget) -> None:
    """Each member's turn opens and it attacks. The last keeps the turn, so `next` goes on as ever.

    The arguments are the game's own record for an attack, with no attacker.
    """
    _require_running(scene)
    if scene.acting is None:
        raise Refusal("Nobody has the turn: next passes it on.")
    targets = scene.many(args.target)
    for place, member in enumerate(group_of(scene, scene.acting)):
        if place:
            if next_to_act(scene) != scene.now(member):
                # It fell during the group's turn.
                continue
            next_turn(scene, Arguments())
        victim = scene.now(targets[place % len(targets)])
        if not scene.viewer.can_act(scene, scene.now(member)):
            scene.warn(f"{member.name} cannot attack now", member)
        elif victim.gone:
            scene.warn(f"{member.name} does not attack: {victim.standing}", member)
        else:
            scene.rules.attack.run(scene, to_stored(replace(args, who=(member.id,), target=(victim.id,))))


def group_plan(scene: Scene[C], args: WhoAndTarget) -> list[tuple[str, str]]:
    """Who would attack whom in the group's turn, and who would be passed over. A prompt shows it before any roll."""
    targets = scene.many(args.target)
    if scene.acting is None or not targets:
        return []
    members = group_of(scene, scene.acting)
    able = [who for who in members if scene.viewer.can_act(scene, who)]
    pairs = [f"{who.name} → {targets[place % len(targets)].name}" for place, who in enumerate(members) if who in able]
    # The command's own first warning tells of the first member.
    unable = [who.name for who in members[1:] if who not in able]
    warning = [(f"! {listed(unable, 'and')} cannot attack now", "warn")] if unable else []
    return [*warning, (" · ".join(pairs), "")] if pairs else warning


def end(scene: Scene[C], args: Arguments) -> None:
    if scene.head.ended:
        raise Refusal("The fight is over already: start takes it up again.")
    scene.say("note", "The fight is over", told=True)
    effects.expire_with_round(scene)
    triggers.fire_for_all(scene, "fight-ends")
    for who in scene.combatants:
        uses.renew(scene, who, "fight")
    scene.rules.close_fight(scene)
    scene.amend(ended=True, acting="")
    needy = [(who, scene.rules.needs(scene, who)) for who in scene.combatants if not who.gone]
    for who, needs in needy:
        if needs:
            scene.remind(f"{who.name}: {'; '.join(needs)}", who)
    if dead := [who.name for who in scene.combatants if who.state == "dead" and who.side == "party"]:
        scene.remind(f"Dead: {listed(dead, 'and')}")
    if not any(needs for _, needs in needy):
        scene.say("note", "Nobody living needs care")


def _require_running(scene: Scene[C]) -> None:
    if not scene.head.running:
        raise Refusal(f"The fight {'is over' if scene.head.ended else 'has not begun'}: start opens a round.")
