"""Morale, rallying and the party's retreat."""

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.argosa.harm import landing, vitals
from tracker.games.argosa.sheet import checks, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.text import listed

_SIDES = ("foe", "party")


def checks_morale(who: Fighter) -> bool:
    return not who.is_pc and "will" not in who.lacks


def can_break(scene: ArgosaScene, who: Fighter) -> bool:
    return who.state == "up" and checks_morale(who)


def _breakable(scene: ArgosaScene, side: str) -> list[Fighter]:
    return [who for who in scene.combatants if who.side == side and can_break(scene, who)]


def morale_check(scene: ArgosaScene, who: Fighter, mod: int = 0, leader: Fighter | None = None) -> checks.Check:
    check = checks.attribute_check(Profile(scene, who), "will", ("morale",), checks.Circumstances(mod))
    led = Bonus("leader's Cha", Profile(scene, leader).modifier("cha") if leader else 0)
    return check._replace(bonuses=(*check.bonuses, led))


def run(scene: ArgosaScene, args: Data) -> None:
    """One check for each kind of monster."""
    kinds: dict[tuple[str, str], list[Fighter]] = {}
    for who in scene.many(args.get("who", ())):
        if not checks_morale(who):
            scene.say("note", f"{who.name} never checks morale", target=who)
        elif who.state == "up":
            kinds.setdefault((who.side, who.kind or who.id), []).append(who)
        else:
            scene.say("note", f"{who.standing} already", target=who)
    for side in _SIDES:
        if (everyone := _breakable(scene, side)) and all(who.id in args["who"] for who in everyone):
            scene.amend(memory=scene.head.memory | dict.fromkeys(triggers(scene, side), "checked"))
    for members in kinds.values():
        check = morale_check(scene, members[0], args.get("mod", 0), scene.one(args.get("leader", ())))
        if not checks.make(scene, members[0], check, f"for all {len(members)}" * (len(members) > 1)).passed:
            for who in members:
                vitals.flee(scene, who, "surrenders" if args.get("surrender") else "flees")


def triggers(scene: ArgosaScene, side: str) -> dict[str, str]:
    """Those that hold now, each with its reason."""
    group = [who for who in scene.combatants if who.side == side]
    fallen = [who for who in group if who.state != "up"]
    found = {f"morale-{side}-half": "half of them are down"} if fallen and len(fallen) * 2 >= len(group) else {}
    leaders = (who for who in fallen if who.rank == "boss" or Profile(scene, who).flagged("leader"))
    return found | {f"morale-leader-{who.id}": f"their leader {who.name} is down" for who in leaders}


def due(scene: ArgosaScene, args: Data) -> list[str] | None:
    """Everyone on a side with a trigger that it has not checked for."""
    memory = scene.head.memory
    sides = (side for side in _SIDES if any(memory.get(key) != "checked" for key in triggers(scene, side)))
    return [who.id for side in sides for who in _breakable(scene, side)] or None


def prompt(scene: ArgosaScene) -> None:
    """As the round closes: once for each trigger, and never forced."""
    for side in _SIDES:
        shaken = _breakable(scene, side)
        new = {key: why for key, why in triggers(scene, side).items() if key not in scene.head.memory}
        if not (shaken and new):
            continue
        scene.amend(memory=scene.head.memory | dict.fromkeys(new, "prompted"))
        names = listed((who.name for who in shaken), "and", 6)
        scene.remind(f"Morale is due for {names}: {listed(new.values(), 'and')}")
        if questions.agreed(scene, "morale", "Check morale now?", False):
            run(scene, {"who": [who.id for who in shaken]})


def rally(scene: ArgosaScene, args: Data) -> None:
    (who,) = scene.many(args.get("who", ()))
    shaken = [each for each in scene.many(args.get("ally", ())) if each.state == "fled"]
    if not shaken:
        raise Refusal("Only one who has fled can be rallied.")
    if not landing.takes_action(scene, who):
        return
    verdict = checks.check(scene, who, "cha", "rally", ("leadership",))
    for ally in shaken if verdict.passed else ():
        if verdict.great or checks.make(scene, ally, morale_check(scene, ally)).passed:
            scene.update(ally, state="up")
            scene.say("state", f"{ally.name} rallies", actor=who, target=ally, told=True)


def retreat(scene: ArgosaScene, args: Data) -> None:
    party = [who for who in scene.combatants if who.side == "party" and who.state == "up"]
    rollers = [who for who in party if who.is_pc]
    if not rollers:
        raise Refusal("No PC is up to retreat.")
    how = checks.Circumstances(args.get("mod", 0))
    rolled = [checks.luck_check(Profile(scene, who), "plain", how, ("retreat",)) for who in rollers]
    passed = sum(checks.make(scene, who, check, "retreat").passed for who, check in zip(rollers, rolled, strict=True))
    away = passed * 2 > len(rollers)
    scene.say("note", f"{passed} of {len(rollers)} pass: the party {'gets' if away else 'cannot get'} away", told=True)
    for who in party if away else ():
        vitals.flee(scene, who, "retreats")
