"""Trying to end a condition or a wound: getting up, pulling free, putting out a fire."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.harm import conditions, landing, vitals, wounds
from tracker.games.argosa.rows.basics import Condition, Influence, Trial
from tracker.games.argosa.sheet import checks, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.ruleset import Option
from tracker.text import listed, spaced


def shakeable(scene: ArgosaScene, args: Data) -> list[Option]:
    found: dict[str, Option] = {}
    for who in scene.many(args.get("who", ())):
        rules: list[tuple[str, Influence]] = [(effect.id, rule) for effect, rule in conditions.held(scene, who)]
        rules += [(wounds.public_id(scene, each), wounds.rule_of(scene, each)) for each in who.wounds]
        found |= {id: Option(id, rule.title, rule.text) for id, rule in rules if rule.ending or rule.urge}
    return list(found.values())


def has_something_to_shake(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and bool(shakeable(scene, {"who": [who.id]}))


def shake(scene: ArgosaScene, args: Data) -> None:
    id, other = args["effect"], scene.one(args.get("by", ()))
    bearers = [who for who in scene.many(args.get("who", ())) if who.effect(id) or wounds.named(scene, who, id)]
    if not bearers:
        raise Refusal(f"No {spaced(id)} on {listed(who.name for who in scene.many(args.get('who', ())))}.")
    for who in bearers:
        wound = held_down_by(scene, who) if id == "prone" else next(iter(wounds.named(scene, who, id)), None)
        if wound:
            try_wound(scene, who, wound, other)
        else:
            _try_condition(scene, who, id, other)


def held_down_by(scene: ArgosaScene, who: Fighter) -> Wound | None:
    return next((each for each in scene.now(who).wounds if wounds.rule_of(scene, each).keeps_prone), None)


def try_those_due(scene: ArgosaScene, who: Fighter, moment: str) -> None:
    for wound in scene.now(who).wounds:
        ending = wounds.rule_of(scene, wound).ending
        due = ending and ending.when == moment and wound.seen_turn and wound.tried_in != scene.round
        if due and scene.now(who).state == "up" and not Profile(scene, scene.now(who)).flagged("helpless"):
            try_wound(scene, who, wound)


def try_conditions_due(scene: ArgosaScene, who: Fighter, moment: str) -> None:
    for effect, rule in conditions.held(scene, who):
        if rule.ending and rule.ending.when == moment and effect.age and scene.now(who).state == "up":
            _try_condition(scene, who, effect.id)


def try_wound(scene: ArgosaScene, who: Fighter, wound: Wound, other: Fighter | None = None) -> None:
    rule = wounds.rule_of(scene, wound)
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
        wounds.mend(scene, who, wound, rule.ending.costs or "check passed")


def _try_condition(scene: ArgosaScene, who: Fighter, id: str, other: Fighter | None = None) -> None:
    rule, effect = scene.content.row(Condition, id), scene.now(who).effect(id)
    if rule.ending is None:
        _resist(scene, who, rule)
    elif effect and _passes(scene, who, rule, rule.ending, effect.by, other):
        conditions.end(scene, who, id, rule.ending.costs)


def _passes(scene: ArgosaScene, who: Fighter, rule: Influence, trial: Trial, cause: str, other: Fighter | None) -> bool:
    """Another of its own side makes the roll for it; one of the other side is who resists."""
    opposed = bool(other and trial.contest and other.side != who.side)
    rival = other if opposed else scene.find(cause) if trial.contest else None
    if rival and not opposed:
        resists = rival.state == "up" and questions.agreed(scene, "resisted", f"Does {rival.name} resist?", True)
        rival = rival if resists else None
    if checks.passes_trial(scene, other if other and not opposed else who, trial, rule.title, rival):
        return True
    scene.say("note", f"{who.name}: {trial.fails or f'{rule.title} remains'}", target=who, told=True)
    if trial.damage:
        vitals.lose_hp(scene, who, landing.rolled_damage(scene, trial.damage, rule.title, who), rule.title)
    return False


def _resist(scene: ArgosaScene, who: Fighter, rule: Influence) -> None:
    trial = rule.urge
    if trial is None:
        raise Refusal(f"No check ends {rule.title}: clear removes it.")
    if checks.passes_trial(scene, who, trial, rule.title):
        scene.say("note", f"{who.name} masters it for the moment", target=who, told=True)
    elif trial.rounds:
        rounds = scene.amount(trial.rounds, "rounds", who=who)
        reminder = effects.ReminderArguments(who=(who.id,), text=(trial.fails or rule.title)[:80], rounds=rounds)
        effects.add_reminder(scene, reminder)
    else:
        scene.say("note", f"{who.name}: {trial.fails or 'gives in'}", target=who, told=True)
