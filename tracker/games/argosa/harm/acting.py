"""A turn's one action: whether a fighter still has it, and the checks that using it calls for."""

from tracker.games.argosa.harm import landing, vitals
from tracker.games.argosa.rows.basics import Influence
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile

# One of these in a fighter's `spent` says what became of this turn's action. They differ because an action's attacks
# may be called out one at a time, so only another kind of action is one too many after an attack.
ACTED = "action"
ATTACKED = "attack-action"


def takes_action(scene: ArgosaScene, who: Fighter, to_attack: bool = False, to_end: Influence | None = None) -> bool:
    """Spend the action, make the checks that acting calls for, and say whether the action goes ahead.

    A fighter who should have no action gets only a warning. What the action is meant `to_end` does not hinder it.
    """
    profile = Profile(scene, scene.now(who))
    spent = profile.who.spent
    if profile.why_no_action:
        scene.warn(f"{who.name} should have no action now ({profile.why_no_action})", who)
    elif ACTED in spent or (ATTACKED in spent and not to_attack):
        scene.warn(f"{who.name} has used this turn's action already", who)
    _mark(scene, who, ATTACKED if to_attack else ACTED)
    for each in profile.influences:
        check_rule = each.when_acting
        if check_rule is None or each is to_end or checks.passes(scene, who, check_rule, each.title):
            continue
        if not check_rule.damage:
            scene.say("note", f"{who.name} cannot act ({each.title})", actor=who, told=True)
            _mark(scene, who, ACTED)
            return False
        vitals.lose_hp(scene, who, landing.roll_damage(scene, check_rule.damage, each.title, who), each.title)
    has_just_fallen = profile.who.hp > 0 and scene.now(who).hp == 0
    return not has_just_fallen


def _mark(scene: ArgosaScene, who: Fighter, mark: str) -> None:
    """Only an action in the fighter's own turn is counted. The simulator's tactics never take two."""
    spent = scene.now(who).spent
    if not scene.quiet and scene.head.acting == who.id and mark not in spent:
        scene.update(who, spent=(*spent, mark))


def forget_action(scene: ArgosaScene, who: Fighter) -> None:
    spent = scene.now(who).spent
    if ACTED in spent or ATTACKED in spent:
        scene.update(who, spent=tuple(each for each in spent if each not in (ACTED, ATTACKED)))
