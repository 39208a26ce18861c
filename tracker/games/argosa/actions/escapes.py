"""Trying to end a condition or a wound: getting up, pulling free, putting out a fire."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.harm import acting, conditions, landing, vitals, wounds
from tracker.games.argosa.rows.basics import CheckRule, Condition, Influence
from tracker.games.argosa.sheet import checks, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Ids, Who
from tracker.rules.common import effects
from tracker.rules.ruleset import Option
from tracker.text import listed, spaced

_LONGEST_REMINDER = 80


class ShakeArguments(Who):
    effect: str = ""
    by: Ids = ()


def shake_options(scene: ArgosaScene, args: Who) -> list[Option]:
    """The conditions and wounds on these fighters that a check can end or resist."""
    found: dict[str, Option] = {}
    for who in scene.one_by_one(scene.many(args.who)):
        rules: list[tuple[str, Influence]] = [(effect.id, rule) for effect, rule in conditions.current(scene, who)]
        rules += [(wounds.public_id(scene, wound), wounds.trauma_of(scene, wound)) for wound in who.wounds]
        for id, rule in rules:
            if rule.ending or rule.urge:
                found[id] = Option(id, rule.title, rule.text)
    return list(found.values())


def has_something_to_shake(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and bool(shake_options(scene, Who(who=(who.id,))))


def shake(scene: ArgosaScene, args: ShakeArguments) -> None:
    id = args.effect
    other = scene.one(args.by)
    named = scene.many(args.who)
    bearers = [who for who in named if who.effect(id) or wounds.with_public_id(scene, who, id)]
    if not bearers:
        raise Refusal(f"No {spaced(id)} on {listed(who.name for who in named)}.")
    for who in scene.one_by_one(bearers):
        wound = next(iter(wounds.with_public_id(scene, who, id)), None)
        if id == "prone" or (wound and wounds.trauma_of(scene, wound).keeps_prone):
            stand(scene, who, spends_move=False, other=other)
        elif wound:
            try_wound(scene, who, wound, other)
        else:
            _try_condition(scene, who, id, other)


def stand(scene: ArgosaScene, who: Fighter, spends_move: bool, other: Fighter | None = None) -> None:
    """Try to get up, for the move or with the save that makes it free. A wound's own check replaces both."""
    profile, wound = Profile(scene, who), _wound_keeping_prone(scene, who)
    if not profile.is_active or who.move_lost:
        scene.warn(f"{who.name} should not be able to stand now ({profile.why_no_action})", who)
    ending = wounds.trauma_of(scene, wound).ending if wound else None
    if wound and ending and ending.when == "turn-closes" and scene.head.running:
        scene.warn(f"{who.name} may try to stand only as a turn ends ({wounds.title(scene, wound)}): next does it", who)
    sluggish = profile.cause_of("sluggish")
    if wound:
        try_wound(scene, who, wound, other)
    elif sluggish and not checks.roll_attribute(scene, who, "will", sluggish).passed:
        scene.say("note", f"{who.name}: still Prone", target=who, told=True)
    elif spends_move:
        conditions.end(scene, who, "prone", "it costs the move")
    else:
        _try_condition(scene, who, "prone", other)


def _wound_keeping_prone(scene: ArgosaScene, who: Fighter) -> Wound | None:
    return next((each for each in scene.now(who).wounds if wounds.trauma_of(scene, each).keeps_prone), None)


def try_wounds_due(scene: ArgosaScene, who: Fighter, moment: str) -> None:
    for wound in scene.now(who).wounds:
        ending = wounds.trauma_of(scene, wound).ending
        due = ending and ending.when == moment and wound.seen_turn and wound.tried_in != scene.round
        if due and Profile(scene, scene.now(who)).is_active:
            try_wound(scene, who, wound)


def try_conditions_due(scene: ArgosaScene, who: Fighter, moment: str) -> None:
    for effect, rule in conditions.current(scene, who):
        if rule.ending and rule.ending.when == moment and effect.age and scene.now(who).state == "up":
            _try_condition(scene, who, effect.id)


def try_wound(scene: ArgosaScene, who: Fighter, wound: Wound, other: Fighter | None = None) -> None:
    rule = wounds.trauma_of(scene, wound)
    if rule.ending is None:
        _resist(scene, who, rule)
        return
    if scene.head.running and wound.tried_in == scene.round:
        scene.warn(f"{rule.title} allows one try a round, and {who.name} has had it", who)
    if not _passes(scene, who, rule, rule.ending, wound.by, other):
        wounds.replace(scene, who, wound, evolve(wound, tried_in=scene.round))
    elif rule.keeps_prone:
        wounds.replace(scene, who, wound, None)
        conditions.end(scene, who, "prone", "stands up")
    else:
        wounds.mend(scene, who, wound, rule.ending.cost_text or "check passed")


def _try_condition(scene: ArgosaScene, who: Fighter, id: str, other: Fighter | None = None) -> None:
    rule, effect = scene.content.row(Condition, id), scene.now(who).effect(id)
    if rule.ending is None:
        _resist(scene, who, rule)
    elif effect and _passes(scene, who, rule, rule.ending, effect.by, other):
        conditions.end(scene, who, id, rule.ending.cost_text)


def _passes(
    scene: ArgosaScene, who: Fighter, rule: Influence, check_rule: CheckRule, cause_id: str, other: Fighter | None
) -> bool:
    """Roll the check, and apply a failure.

    `other` is an enemy who resists in a contest, or else a helper who rolls in the fighter's place.
    """
    is_resisted = bool(other and other.side != who.side and check_rule.contest)
    roller = other if other and not is_resisted else who
    if check_rule.action and not acting.takes_action(scene, roller, to_end=rule if roller is who else None):
        return False
    rival = other if is_resisted else None
    if check_rule.contest and not is_resisted and not check_rule.contest_if_named:
        rival = _resisting_rival(scene, cause_id)
    if checks.passes(scene, roller, check_rule, rule.title, rival):
        return True
    failure = check_rule.fails or f"{rule.title} remains"
    scene.say("note", f"{who.name}: {failure}", target=who, told=True)
    if check_rule.damage:
        vitals.lose_hp(scene, who, landing.roll_damage(scene, check_rule.damage, rule.title, who), rule.title)
    return False


def _resisting_rival(scene: ArgosaScene, id: str) -> Fighter | None:
    """The one who caused the condition or wound, if that one is able and the GM says that it resists."""
    rival = scene.find(id)
    if rival is None or not Profile(scene, rival).is_active:
        return None
    return rival if questions.ask_yes_or_no(scene, "resisted", f"Does {rival.name} resist?", True) else None


def _resist(scene: ArgosaScene, who: Fighter, rule: Influence) -> None:
    """Roll against an urge. No check ends it, but a success masters it for the moment."""
    check_rule = rule.urge
    if check_rule is None:
        raise Refusal(f"No check ends {rule.title}: clear removes it.")
    if checks.passes(scene, who, check_rule, rule.title):
        scene.say("note", f"{who.name} masters it for the moment", target=who, told=True)
    elif check_rule.rounds:
        rounds = scene.amount(check_rule.rounds, "rounds", who=who)
        text = (check_rule.fails or rule.title)[:_LONGEST_REMINDER]
        effects.add_reminder(scene, effects.ReminderArguments(who=(who.id,), text=text, rounds=rounds))
    else:
        scene.say("note", f"{who.name}: {check_rule.fails or 'gives in'}", target=who, told=True)
