"""Initiative by side, which is rolled again each round, and surprise.

The fight's memory holds the round's result as `init`, and the id of the PC who rolled it as `roller`. When every PC
rolls, it holds each one's result as `init-` and the PC's id.
"""

from enum import IntEnum, auto

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.sheet import checks, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.arguments import Arguments
from tracker.rules.common import effects, turn_order


class _Place(IntEnum):
    """The places in a round's order, from first to last."""

    PARTY_ON_A_GREAT_SUCCESS = auto()
    HEAVIES_AND_BOSSES = auto()
    PARTY_ON_A_SUCCESS = auto()
    ENEMIES = auto()
    PARTY_ON_A_FAILURE = auto()
    LAST = auto()


_PARTY_PLACES = {
    "great": _Place.PARTY_ON_A_GREAT_SUCCESS,
    "success": _Place.PARTY_ON_A_SUCCESS,
    "failure": _Place.PARTY_ON_A_FAILURE,
}
_ORDER_TEXTS = {
    "great": "the party, then all enemies",
    "success": "Bosses and Heavies, the party, then other enemies",
    "failure": "all enemies, then the party",
}


class SurpriseArguments(Arguments):
    side: str = ""


def round_order(scene: ArgosaScene) -> list[Fighter]:
    memory = scene.head.memory
    result = memory.get("init", "great")

    def place(who: Fighter) -> _Place:
        if who.effects and any("acts-last" in each.flags for each in effects.rows_on(scene, who, Condition)):
            return _Place.LAST
        if who.side == "party":
            own_result = memory.get(f"init-{who.id}", result)
            return _PARTY_PLACES.get(own_result, _Place.PARTY_ON_A_GREAT_SUCCESS)
        return _Place.HEAVIES_AND_BOSSES if who.rank and result == "success" else _Place.ENEMIES

    party = _seats_from(scene, memory.get("roller", ""))
    enemies = [who for who in scene.combatants if who.side != "party"]
    return sorted(party + enemies, key=place)


def _seats_from(scene: ArgosaScene, first_id: str) -> list[Fighter]:
    """The party in seating order, beginning with the one who has this id."""
    party = [who for who in scene.combatants if who.side == "party"]
    for place, who in enumerate(party):
        if who.id == first_id:
            return party[place:] + party[:place]
    return party


def _roll_init(scene: ArgosaScene, who: Fighter) -> str:
    verdict = checks.roll_check(scene, who, checks.init_check(Profile(scene, who)))
    if verdict.great:
        return "great"
    return "success" if verdict.passed else "failure"


def open_fight(scene: ArgosaScene) -> None:
    scene.amend(memory=scene.head.memory | {"init": "opening"})


def open_round(scene: ArgosaScene) -> None:
    memory = {key: value for key, value in scene.head.memory.items() if key != "init" and not key.startswith("init-")}
    for who in scene.combatants:
        limits.renew(scene, who, "round")
    rollers = _possible_rollers(scene)
    if scene.head.memory.get("init") == "opening" and _start_free_round(scene):
        memory["init"] = "great"
    elif not rollers:
        memory["init"] = "failure"
    elif scene.setting("initiative") == "each":
        memory["init"] = "success"
        for who in rollers:
            memory[f"init-{who.id}"] = _roll_init(scene, who)
    else:
        memory["init"] = _roll_init(scene, rollers[0])
        memory["roller"] = rollers[0].id
        scene.say("note", f"Order: {_order_text(scene, memory['init'])}")
    scene.amend(memory=memory)


def _possible_rollers(scene: ArgosaScene) -> list[Fighter]:
    """The PCs who can roll Init, beginning with the seat after the last roller's."""
    last_roller = scene.head.memory.get("roller", "")
    seats = _seats_from(scene, last_roller)
    if seats and seats[0].id == last_roller:
        seats = [*seats[1:], seats[0]]
    return [who for who in seats if who.is_pc and Profile(scene, who).is_active]


def _order_text(scene: ArgosaScene, result: str) -> str:
    """With no Heavy or Boss in the fight, a success gives the same order as a Great Success."""
    has_heavy_or_boss = any(who.rank and not who.gone for who in scene.combatants)
    if result == "success" and not has_heavy_or_boss:
        return _ORDER_TEXTS["great"]
    return _ORDER_TEXTS[result]


def pass_roll_on(scene: ArgosaScene, who: Fighter) -> None:
    """If the roller leaves, the next roll still passes to the next seat."""
    seats = _seats_from(scene, who.id)
    if scene.head.memory.get("roller") == who.id and seats:
        scene.amend(memory=scene.head.memory | {"roller": seats[-1].id})


def surprise(scene: ArgosaScene, args: SurpriseArguments) -> None:
    if scene.head.running:
        raise Refusal("Surprise comes before the first round. For one foe caught unaware, give the effect surprised.")
    side = "party" if args.side == "party" else "foe"
    caught = [who for who in scene.combatants if who.side != side and not who.gone]
    if not caught:
        raise Refusal("There is nobody to surprise: add the other side first.")
    for who in scene.combatants:
        effects.drop(scene, who, "surprised")
    for who in caught:
        effects.put(scene, who, Effect(id="surprised"))
    scene.say("note", f"The {args.side} will have a free round when the fight starts")


def _start_free_round(scene: ArgosaScene) -> bool:
    """Make whoever is surprised as the fight opens sit out this round. It returns False if nobody is."""
    present = [who for who in scene.combatants if not who.gone]
    surprises = {}
    for who in present:
        effect = who.effect("surprised")
        if effect and effect.rounds is None:
            surprises[who.id] = effect
    if not surprises:
        return False
    surprised_sides = {who.side for who in present if who.id in surprises}
    for who in present:
        if who.id in surprises and _acts_anyway(scene, who):
            effects.drop(scene, who, "surprised", "it acts anyway")
        elif who.id in surprises:
            scene.update(who, last_turn=scene.round)
            effects.put(scene, who, evolve(surprises[who.id], until=scene.round))
        elif who.side not in surprised_sides:
            effects.put(scene, who, Effect(id="ambushing", until=scene.round))
    scene.say("note", "A free round for the ambushers", told=True)
    return True


def _acts_anyway(scene: ArgosaScene, who: Fighter) -> bool:
    return Profile(scene, who).has("alert") and checks.roll_attribute(scene, who, "con", "surprise").great


def bosses_due(scene: ArgosaScene, after: Fighter) -> list[Fighter]:
    """The Bosses and their like who get an attack as this turn ends. One whose own turn is next gets none."""
    if after.side != "party" or after.state != "up":
        return []
    foes = [Profile(scene, who) for who in scene.combatants if who.side != "party" and who.state == "up"]
    ready = [foe.who for foe in foes if foe.attacks_off_turn and foe.is_active and not foe.has("surprised")]
    if not ready:
        return []
    next_to_act = turn_order.next_to_act(scene)
    return [boss for boss in ready if boss != next_to_act]
