"""What some monsters do as a round opens or closes: frighten their foes, and get up again from 0 hp."""

from tracker.games.argosa.attack import consequences
from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import Consequence
from tracker.games.argosa.sheet import questions
from tracker.games.argosa.sheet.fighter import ALL_DAMAGE, ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.hooks import Origin

_FRIGHT = Consequence(check="will", nature="mind", effect="fleeing", rounds="2d6")
# These marks go in a fighter's `spent`.
_FACED_FEAR = "faced-fear"
_STAYS_DEAD = "stays-dead"


def spread_fear(scene: ArgosaScene) -> None:
    """Each small enough foe of a fearsome monster checks once in a fight, however many such monsters there are."""
    fearsome = [who for who in scene.combatants if who.fear and not who.hidden and Profile(scene, who).is_active]
    for monster in fearsome:
        foes = [who for who in scene.combatants if _must_face(scene, who, monster)]
        if foes:
            scene.say("note", f"{monster.name} spreads fear", actor=monster, told=True, brief="spreads fear")
        for who in scene.one_by_one(foes, "fear"):
            scene.update(who, spent=(*who.spent, _FACED_FEAR))
            consequences.apply(scene, who, (_FRIGHT,), Origin(monster, f"fear of {monster.name}"))


def _must_face(scene: ArgosaScene, who: Fighter, monster: Fighter) -> bool:
    is_foe = who.side != monster.side and Profile(scene, who).is_active
    return is_foe and who.hd_or_level <= monster.fear and _FACED_FEAR not in who.spent


def regenerate_the_fallen(scene: ArgosaScene) -> None:
    """One that fell in a round in which its regeneration was stopped stays dead."""
    fallen = [who for who in scene.combatants if who.state == "dead" and _STAYS_DEAD not in who.spent]
    for who in scene.one_by_one([each for each in fallen if vitals.will_rise(scene, each)], "regeneration"):
        question = f"{who.name} regenerates at 0 hp, unless it was burnt or the like. Does it get up?"
        if not questions.ask_yes_or_no(scene, "rises", question, True):
            scene.update(who, spent=(*who.spent, _STAYS_DEAD))
            continue
        amount = who.max_hp if who.regen == ALL_DAMAGE else scene.amount(who.regen, "healing")
        scene.update(who, state="up")
        scene.say("state", f"{who.name} gets up again", target=who, told=True, brief="gets up again")
        vitals.regain(scene, who, max(amount, 1), "regeneration")
