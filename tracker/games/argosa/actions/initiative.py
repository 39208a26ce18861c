"""Initiative by side, rolled again each round, and surprise."""

from attrs import evolve

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.argosa.harm import conditions
from tracker.games.argosa.sheet import checks, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.model.types import Data
from tracker.rules.common import effects, turns

_PLACES = {"great": 0, "success": 2, "failure": 4}
_HEAVIES, _ENEMIES, _LAST = 1, 3, 5
_ORDERS = {
    "great": "the party, then all enemies",
    "success": "Bosses and Heavies, the party, then other enemies",
    "failure": "all enemies, then the party",
}


def round_order(scene: ArgosaScene) -> list[Fighter]:
    memory, everyone = scene.head.memory, scene.combatants
    result = memory.get("init", "great")
    party = _from(everyone, memory.get("roller", ""))

    def place(who: Fighter) -> int:
        if who.effects and any("acts-last" in rule.flags for _, rule in conditions.held(scene, who)):
            return _LAST
        if who.side == "party":
            return _PLACES.get(memory.get(f"init-{who.id}", result), 0)
        return _HEAVIES if who.rank and result == "success" else _ENEMIES

    return sorted([*party, *(who for who in everyone if who.side != "party")], key=place)


def _from(everyone: list[Fighter], first: str) -> list[Fighter]:
    """The party in seating order, beginning with that one."""
    party = [who for who in everyone if who.side == "party"]
    start = next((place for place, who in enumerate(party) if who.id == first), 0)
    return party[start:] + party[:start]


def init_check(scene: ArgosaScene, who: Fighter) -> checks.Check:
    profile, weapon = Profile(scene, who), gear.in_hand(scene, who)
    free_hand = scene.setting("free-hand") == "on" and weapon.hands != "two" and not who.shield
    bonuses = (Bonus(weapon.title, weapon.init), Bonus("a free hand", int(free_hand)))
    return checks.adjusted(profile, checks.Check("init", "Init check", profile.init, bonuses), checks.PLAIN, "init")


def _rolled(scene: ArgosaScene, who: Fighter) -> str:
    verdict = checks.make(scene, who, init_check(scene, who))
    return "great" if verdict.great else "success" if verdict.passed else "failure"


def open_fight(scene: ArgosaScene) -> None:
    scene.amend(memory=scene.head.memory | {"init": "opening"})


def open_round(scene: ArgosaScene) -> None:
    memory = {key: value for key, value in scene.head.memory.items() if key.partition("-")[0] != "init"}
    last = memory.get("roller", "")
    seats = _from(scene.combatants, last)
    if seats and seats[0].id == last:
        seats = [*seats[1:], seats[0]]
    able = [who for who in seats if who.is_pc and who.state == "up" and not Profile(scene, who).flagged("helpless")]
    if scene.head.memory.get("init") == "opening" and _free_round(scene):
        memory["init"] = "great"
    elif not able:
        memory["init"] = "failure"
    elif scene.setting("initiative") == "each":
        memory |= {"init": "success"} | {f"init-{who.id}": _rolled(scene, who) for who in able}
    else:
        memory |= {"init": _rolled(scene, able[0]), "roller": able[0].id}
        ranked = any(who.rank and not who.gone for who in scene.combatants)
        scene.say(
            "note", f"Order: {_ORDERS['great' if memory['init'] == 'success' and not ranked else memory['init']]}"
        )
    scene.amend(memory=memory)


def left(scene: ArgosaScene, who: Fighter) -> None:
    """If the roller leaves, the duty still passes to the next seat."""
    if scene.head.memory.get("roller") == who.id and (seats := _from(scene.combatants, who.id)):
        scene.amend(memory=scene.head.memory | {"roller": seats[-1].id})


def surprise(scene: ArgosaScene, args: Data) -> None:
    if scene.head.running:
        raise Refusal("Surprise comes before the first round. For one foe caught unaware, give the effect surprised.")
    side = "party" if args["side"] == "party" else "foe"
    caught = [who for who in scene.combatants if who.side != side and not who.gone]
    if not caught:
        raise Refusal("There is nobody to surprise: add the other side first.")
    for who in scene.combatants:
        effects.drop(scene, who, "surprised")
    for who in caught:
        effects.put(scene, who, Effect(id="surprised"))
    scene.say("note", f"The {args['side']} will have a free round when the fight starts")


def _free_round(scene: ArgosaScene) -> bool:
    """Whoever is surprised as the fight opens sits it out."""
    present = [who for who in scene.combatants if not who.gone]
    caught = {who.id: effect for who in present if (effect := who.effect("surprised")) and effect.rounds is None}
    if not caught:
        return False
    sides = {who.side for who in present if who.id in caught}
    for who in present:
        if who.id in caught:
            effects.put(scene, scene.update(who, last_turn=scene.round), evolve(caught[who.id], until=scene.round))
        elif who.side not in sides:
            effects.put(scene, who, Effect(id="ambushing", until=scene.round))
    scene.say("note", "A free round for the ambushers", told=True)
    return True


def bosses_due(scene: ArgosaScene, after: Fighter) -> list[Fighter]:
    """The Bosses who get an attack as this turn ends."""
    if after.side != "party" or after.state != "up":
        return []
    bosses = [who for who in scene.combatants if who.rank == "boss" and who.side != "party" and who.state == "up"]
    following = next(iter(turns.still_to_act(scene)), None) if bosses else None
    ready = (Profile(scene, boss) for boss in bosses if boss != following)
    return [each.who for each in ready if not (each.flagged("helpless") or each.flagged("surprised"))]
