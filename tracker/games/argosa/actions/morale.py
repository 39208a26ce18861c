"""Morale, rallying and the party's retreat."""

from collections.abc import Iterable

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.argosa.harm import acting, vitals
from tracker.games.argosa.sheet import checks, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Arguments, Ids, Who
from tracker.text import listed

_SIDES = ("foe", "party")


class MoraleArguments(Who):
    leader: Ids = ()
    surrender: bool = False
    mod: int = 0


class RallyArguments(Who):
    ally: Ids = ()


class RetreatArguments(Arguments):
    mod: int = 0


def checks_morale(who: Fighter) -> bool:
    return not who.is_pc and "will" not in who.lacks


def can_break(scene: ArgosaScene, who: Fighter) -> bool:
    return who.state == "up" and checks_morale(who)


def _those_who_can_break(scene: ArgosaScene, side: str) -> list[Fighter]:
    return [who for who in scene.combatants if who.side == side and can_break(scene, who)]


def morale_check(scene: ArgosaScene, who: Fighter, mod: int = 0, leader: Fighter | None = None) -> checks.Check:
    check = checks.attribute_check(Profile(scene, who), "will", ("morale",), checks.Circumstances(mod))
    led = Bonus("leader's Cha", Profile(scene, leader).modifier("cha") if leader else 0)
    return check._replace(bonuses=(*check.bonuses, led))


def check_morale(scene: ArgosaScene, args: MoraleArguments) -> None:
    """Roll one check for each kind of monster."""
    groups = _groups_by_kind(scene, scene.many(args.who))
    for side in _SIDES:
        everyone = _those_who_can_break(scene, side)
        if everyone and all(who.id in args.who for who in everyone):
            _mark_triggers(scene, _triggers(scene, side), "checked")
    for members in groups:
        check = morale_check(scene, members[0], args.mod, scene.one(args.leader))
        why = f"for all {len(members)}" if len(members) > 1 else ""
        if not checks.roll_check(scene, members[0], check, why).passed:
            for who in members:
                vitals.flee(scene, who, "surrenders" if args.surrender else "flees")


def _groups_by_kind(scene: ArgosaScene, fighters: list[Fighter]) -> list[list[Fighter]]:
    """Group those who can break by side and kind. The log says why each of the others cannot."""
    groups: dict[tuple[str, str], list[Fighter]] = {}
    for who in fighters:
        if not checks_morale(who):
            scene.say("note", f"{who.name} never checks morale", target=who)
        elif who.state == "up":
            groups.setdefault((who.side, who.kind or who.id), []).append(who)
        else:
            scene.say("note", f"{who.standing} already", target=who)
    return list(groups.values())


def _triggers(scene: ArgosaScene, side: str) -> dict[str, str]:
    """Each reason that this side now has to check morale, by its key in the fight's memory."""
    members = [who for who in scene.combatants if who.side == side]
    fallen = [who for who in members if who.state != "up"]
    reasons = {}
    if fallen and len(fallen) * 2 >= len(members):
        reasons[f"morale-{side}-half"] = "half of them are down"
    for who in scene.one_by_one(fallen):
        if who.rank == "boss" or Profile(scene, who).has("leader"):
            reasons[f"morale-leader-{who.id}"] = f"their leader {who.name} is down"
    return reasons


def _mark_triggers(scene: ArgosaScene, keys: Iterable[str], mark: str) -> None:
    scene.amend(memory=scene.head.memory | dict.fromkeys(keys, mark))


def those_due(scene: ArgosaScene, args: Arguments) -> list[str] | None:
    """The ids of everyone on a side that has a trigger which it has not checked for."""
    ids = []
    for side in _SIDES:
        if any(scene.head.memory.get(key) != "checked" for key in _triggers(scene, side)):
            ids += [who.id for who in _those_who_can_break(scene, side)]
    return ids or None


def offer_check(scene: ArgosaScene) -> None:
    """Offer a morale check as the round closes. Each trigger is offered once, and the GM may decline."""
    for side in _SIDES:
        shaken = _those_who_can_break(scene, side)
        new_triggers = {key: why for key, why in _triggers(scene, side).items() if key not in scene.head.memory}
        if not (shaken and new_triggers):
            continue
        _mark_triggers(scene, new_triggers, "prompted")
        names = listed((who.name for who in shaken), "and", most=6)
        scene.remind(f"Morale is due for {names}: {listed(new_triggers.values(), 'and')}")
        if questions.ask_yes_or_no(scene, "morale", "Check morale now?", False):
            check_morale(scene, MoraleArguments(who=tuple(who.id for who in shaken)))


def rally(scene: ArgosaScene, args: RallyArguments) -> None:
    (who,) = scene.many(args.who)
    fled = [ally for ally in scene.many(args.ally) if ally.state == "fled"]
    if not fled:
        raise Refusal("Only one who has fled can be rallied.")
    if not acting.takes_action(scene, who):
        return
    verdict = checks.roll_attribute(scene, who, "cha", "rally", ("leadership",))
    if not verdict.passed:
        return
    for ally in fled:
        if verdict.great or checks.roll_check(scene, ally, morale_check(scene, ally)).passed:
            scene.update(ally, state="up")
            scene.say("state", f"{ally.name} rallies", by=who, target=ally, told=True)


def retreat(scene: ArgosaScene, args: RetreatArguments) -> None:
    party = [who for who in scene.combatants if who.side == "party" and who.state == "up"]
    rollers = [who for who in party if who.is_pc]
    if not rollers:
        raise Refusal("No PC is up to retreat.")
    verdicts = []
    for who in rollers:
        check = checks.luck_check(Profile(scene, who), "plain", checks.Circumstances(args.mod), ("retreat",))
        verdicts.append(checks.roll_check(scene, who, check, "retreat"))
    gets_away = checks.group_passes(verdicts)
    result = "gets away" if gets_away else "cannot get away"
    scene.say("note", f"{checks.count_passed(verdicts)} of {len(rollers)} pass: the party {result}", told=True)
    if gets_away:
        for who in party:
            vitals.flee(scene, who, "retreats")
        if fallen := [who for who in scene.combatants if who.side == "party" and who.state == "down"]:
            names = listed((who.name for who in fallen), "and")
            scene.say("note", f"The party takes {names} along", others=fallen, told=True)
    elif passed := [who.name for who, verdict in zip(rollers, verdicts, strict=True) if verdict.passed]:
        scene.remind(f"You may let {listed(passed, 'and')} go alone. The rest may try again next round")
