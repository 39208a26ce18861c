"""Verbal combat: attacks, defenses and tools that wear down Resolve."""

from attrs import evolve

from tracker.dice.asks import Bonus, Roll, sum_of
from tracker.errors import Refusal
from tracker.games.witcher.harm import acting, vitals
from tracker.games.witcher.rows.verbal import VerbalMove
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, Sway, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.arguments import Arguments, Who

_TORTURE = 3
_TORTURE_PAST_THRESHOLD = 10


class ArgueArguments(BonusArguments):
    move: str = ""
    reply: str = "ignore"
    with_: str = ""
    crowns: int | None = None
    public: bool = False
    torture: bool = False


def argue(scene: WitcherScene, args: ArgueArguments) -> None:
    (who,) = scene.many(args.who)
    move = scene.content.row(VerbalMove, args.move)
    listeners = list({each.id: each for each in scene.many(args.target)}.values())
    _check_move(scene, who, listeners, move, args)
    if move.role == "tool" and move.skills:
        acting.note_action(scene, who, move.title)
        acting.spend_whole_turn(scene, who)
    declared_bonuses = checks.declared_bonuses(scene, who, args)
    die: int | None = None
    for listener in scene.one_by_one(listeners):
        who = scene.now(who)
        if Profile(scene, listener).is_immune("verbal", move.id):
            scene.say("argue", f"{listener.name} is immune to {who.name}'s {move.title}", actor=who, target=listener)
            continue
        if not move.skills:
            scene.say("argue", f"{who.name} and {listener.name}: {move.title}", actor=who, target=listener)
            _leave_sway(scene, who, listener, move, args)
            continue
        roll = _verbal_roll(
            scene, "attack", who, listener, move, move, [*declared_bonuses, *_torture_bonuses(listener, move, args)]
        )
        # One die serves every listener, unless the GM gave a roll for each.
        if die is None or scene.offers("attack"):
            die = checks.total(scene, roll).total - roll.bonus
        _answer(scene, who, listener, move, die + roll.bonus, args)


def _check_move(
    scene: WitcherScene, who: Fighter, listeners: list[Fighter], move: VerbalMove, args: ArgueArguments
) -> None:
    if args.crowns is not None and args.crowns < move.per_crowns:
        raise Refusal(f"A {move.title} takes at least {move.per_crowns} crowns. Say how many crowns.")
    if not who.resolve:
        scene.warn(f"{who.name} has lost this argument already", who)
    for listener in listeners:
        if listener.id == who.id:
            raise Refusal(f"{who.name} cannot argue alone.")
        if move.once and any((sway.source, sway.by) == (move.id, who.id) for sway in listener.sways):
            raise Refusal(f"{who.name} has used {move.title} on {listener.name} already; it works once a combat.")


def _torture_bonuses(listener: Fighter, move: VerbalMove, args: ArgueArguments) -> list[Bonus]:
    """Torture helps intimidation, and hinders an empathetic attack by as much."""
    if not args.torture:
        return []
    size = _TORTURE_PAST_THRESHOLD if listener.below_threshold else _TORTURE
    if "intimidation" in move.skills:
        return [Bonus("torture", size)]
    return [Bonus("torture", -size)] if move.kind == "empathetic" else []


def _sway_bonuses(
    scene: WitcherScene, holder: Fighter, what: str, move: VerbalMove, by: Fighter | None = None
) -> list[Bonus]:
    """The bonuses that the holder's sways of this sort give for this move.

    With `by`, only the sways that this speaker left count.
    """
    bonuses = []
    for sway in holder.sways:
        row = scene.content.row(VerbalMove, sway.source)
        in_time = sway.until is None or sway.until >= scene.round
        if row.sways == what and row.scope in ("", move.id, move.kind) and in_time and (not by or sway.by == by.id):
            bonuses.append(Bonus(row.title, sway.amount))
    return bonuses


def _verbal_roll(
    scene: WitcherScene, name: str, who: Fighter, other: Fighter, row: VerbalMove, move: VerbalMove, extra: list[Bonus]
) -> Roll:
    """Either side's roll in an exchange that `move` began. `row` is what this side answers or attacks with."""
    profile = Profile(scene, who)
    bonuses = [
        *profile.skill_bonuses(max(row.skills, key=profile.base)),
        *profile.bonuses("checks"),
        *_sway_bonuses(scene, other, "own-rolls", row, by=who),
        *_sway_bonuses(scene, who, "their-rolls", move, by=other),
        *extra,
    ]
    return checks.open_roll(name, f"{who.name}'s {row.title}", who, (bonus for bonus in bonuses if bonus.amount))


def _answer(
    scene: WitcherScene, who: Fighter, listener: Fighter, move: VerbalMove, said: int, args: ArgueArguments
) -> None:
    reply = scene.content.row(VerbalMove, args.reply if move.role == "attack" else "ignore")
    retort = scene.content.row(VerbalMove, args.with_ or move.id) if reply.counters else reply
    if move.dc_stat:
        answered, how = 3 * Profile(scene, listener)[move.dc_stat], f"against 3 × {move.dc_stat.upper()}"
    else:
        shaken = _sway_bonuses(scene, listener, "their-defense", move, by=who)
        roll = _verbal_roll(scene, "defense", listener, who, retort, move, shaken)
        answered, how = checks.total(scene, roll).total, reply.title
    lead = f"{who.name} tries to {move.verb or move.title} {listener.name}"
    verdict = _verdict(said, answered)
    scene.say(
        "argue",
        f"{lead} ({how}): {said} v {answered}, {verdict}",
        actor=who,
        target=listener,
        told=f"{lead}: {verdict}",
        totals=[said, answered],
        brief=f"{move.title} {said} v {answered}"
        if said > answered
        else f"{move.title} {said} v {answered}, {verdict}",
    )
    if not scene.head.running:
        # With no rounds to count, what lasts a round lasts for one exchange.
        scene.update(listener, sways=tuple(each for each in listener.sways if each.until is None or each.by != who.id))
    if said > answered:
        _succeed(scene, who, scene.now(listener), move, args)
    elif said < answered and move.role == "attack" and reply.ends:
        scene.say("argue", f"{listener.name} disengages", actor=listener, told=True)
        _disengage(scene, listener, who)
    elif said < answered and move.role == "attack":
        _succeed(scene, scene.now(listener), who, retort, args)


def _verdict(said: int, answered: int) -> str:
    if said == answered:
        return "a tie"
    return "it works" if said > answered else "it fails"


def _succeed(scene: WitcherScene, winner: Fighter, loser: Fighter, move: VerbalMove, args: ArgueArguments) -> None:
    if move.damage:
        stat = [Bonus(move.stat.upper(), Profile(scene, winner)[move.stat])] if move.stat else []
        rolled = scene.roll(Roll("damage", move.damage, "damage", winner.id, tuple(stat))).total
        more = _sway_bonuses(scene, loser, "damage", move)
        total = max(rolled + sum_of(more), 0)
        steps = "".join(f" + earlier {reason} {amount}" for reason, amount in more)
        vitals.change_resolve(scene, loser, -total, f"{rolled}{steps} = {total}" if more else "")
    if move.sways and (move.sways != "reputation" or args.public):
        _leave_sway(scene, winner, loser, move, args)
    if loser.resolve and not scene.now(loser).resolve:
        _win_argument(scene, winner, scene.now(loser), move)


def _leave_sway(scene: WitcherScene, who: Fighter, listener: Fighter, move: VerbalMove, args: ArgueArguments) -> None:
    amount = move.amount
    if move.per_crowns and args.crowns is not None:
        amount *= args.crowns // move.per_crowns
    sway = _add_sway(scene, who, listener, move, amount)
    scene.say(
        "note",
        f"{listener.name}: {move.title} {sway.amount:+}",
        move.text if sway.amount == amount else "",
        actor=who,
        target=listener,
        brief=f"{move.title} {sway.amount:+}",
    )


def _add_sway(scene: WitcherScene, who: Fighter, listener: Fighter, move: VerbalMove, amount: int) -> Sway:
    held = scene.now(listener).sways
    earlier = [each for each in held if each.by == who.id and each.source in (move.id, move.replaces)]
    total = amount
    if move.stacks:
        total += sum(each.amount for each in earlier)
    sway = Sway(source=move.id, by=who.id, amount=total, until=scene.round + 1 if move.lasts == "round" else None)
    scene.update(listener, sways=(*(each for each in held if each not in earlier), sway))
    return sway


def _win_argument(scene: WitcherScene, winner: Fighter, loser: Fighter, move: VerbalMove) -> None:
    times = _add_sway(scene, winner, loser, move, 1).amount if len(move.closings) > 1 else 1
    results = [
        f"is convinced: {winner.goal}" if winner.goal else "is convinced",
        move.closings[min(times, len(move.closings)) - 1] if move.closings else "",
        f"will avoid {winner.name}, or be hostile" if move.kind == "antagonistic" else "",
    ]
    scene.remind(f"{loser.name} {'; '.join(filter(None, results))}", loser)


def sways_lasting(scene: WitcherScene, who: Fighter, spans: tuple[str, ...]) -> tuple[Sway, ...]:
    return tuple(each for each in who.sways if scene.content.row(VerbalMove, each.source).lasts in spans)


def forget_the_round(scene: WitcherScene) -> None:
    for who in scene.combatants:
        if who.sways:
            kept = tuple(each for each in who.sways if each.until is None or each.until > scene.round)
            scene.update(who, sways=kept)


def is_arguing(scene: WitcherScene, who: Fighter) -> bool:
    return bool(who.goal) or who.resolve < who.max_resolve or who.sways != sways_lasting(scene, who, ("day", "life"))


def _disengage(scene: WitcherScene, who: Fighter, attacker: Fighter) -> None:
    """Take the listener out of the argument. That ends the argument, unless others are still in it."""
    others = [each for each in scene.combatants if each.id not in (who.id, attacker.id) and is_arguing(scene, each)]
    if others:
        _leave_argument(scene, scene.now(who))
    else:
        settle(scene, Arguments())


def _leave_argument(scene: WitcherScene, who: Fighter) -> None:
    scene.put(evolve(who, resolve=who.max_resolve, goal="", sways=sways_lasting(scene, who, ("day", "life"))))


def settle(scene: WitcherScene, args: Arguments) -> None:
    for who in scene.combatants:
        if is_arguing(scene, who):
            _leave_argument(scene, who)
    scene.say("note", "The argument is over: Resolve is restored", told=True)


class GoalArguments(Who):
    goal: str = ""


def set_goal(scene: WitcherScene, args: GoalArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        scene.update(who, goal=args.goal)
        scene.say("note", f"{who.name}'s goal: {args.goal}", actor=who)
