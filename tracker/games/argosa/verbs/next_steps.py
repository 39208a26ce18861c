"""The commands that a moment of the fight calls for."""

from collections.abc import Iterator, Sequence

from tracker.games.argosa.actions import care, escapes, morale
from tracker.games.argosa.harm import last_harm, vitals
from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.sheet import limits, rescuers, spellcraft
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.log import Entry
from tracker.rules.arguments import Arguments, Who, WhoAndTarget, to_stored
from tracker.rules.common.mechanisms import uses
from tracker.rules.common.mechanisms.abilities import UseArguments
from tracker.rules.next_steps import NextStep
from tracker.text import listed

# The footer is drawn before the verbs are loaded, so their keys stand here too. A test holds the two together.
STEP_KEYS = {
    "bandage": "S",
    "shake": "X",
    "morale": "m",
    "use": "A",
    "cast": "c",
    "save": "s",
    "stitch": "T",
    "rest": "N",
}

_HARMFUL_ENTRIES = ("damage", "critical", "death")


def next_steps(scene: ArgosaScene, last_log: Sequence[Entry]) -> list[NextStep]:
    party = [who for who in scene.combatants if who.side == "party" and not who.gone]
    bandages = [NextStep("bandage", f"bandage {who.name}") for who in party if care.needs_bandage(scene, who)]
    if scene.head.ended:
        return _rescue_steps(scene, last_log) + _care_steps(scene, party, bandages)
    steps = _rescue_steps(scene, last_log) + _reaction_steps(scene, last_log) + _exploit_steps(scene, last_log)
    if scene.acting and scene.acting.state == "up":
        if options := escapes.shake_options(scene, Who(who=(scene.acting.id,))):
            steps.append(NextStep("shake", f"shake off {listed(option.label for option in options)}"))
        steps += _power_steps(scene, scene.acting) + _casting_steps(scene, scene.acting)
    steps += bandages
    if scene.head.running and morale.those_due(scene, Arguments()):
        steps.append(NextStep("morale", "morale is due"))
    return steps


def _just_harmed(scene: ArgosaScene, last_log: Sequence[Entry]) -> list[Fighter]:
    """The party's members whom the last command has harmed, the worst off first."""
    # An effect counts only if a foe's spell or power has just given it.
    doers = (scene.find(entry.actor) for entry in last_log if entry.kind == "action")
    is_foes_deed = any(who and who.side != "party" for who in doers)
    kinds = (*_HARMFUL_ENTRIES, "effect") if is_foes_deed else _HARMFUL_ENTRIES
    ids = dict.fromkeys(entry.target for entry in last_log if entry.kind in kinds)
    harmed = [who for who in map(scene.find, ids) if who and who.side == "party" and last_harm.standing(who)]
    return sorted(harmed, key=lambda who: who.hp)


def _rescue_steps(scene: ArgosaScene, last_log: Sequence[Entry]) -> list[NextStep]:
    steps = []
    for target in _just_harmed(scene, last_log):
        if who := rescuers.likeliest(scene, target.id):
            args = to_stored(WhoAndTarget(who=(who.id,), target=(target.id,)))
            steps.append(NextStep("rescue", f"rescue {target.name}", args))
    return steps


def _reaction_steps(scene: ArgosaScene, last_log: Sequence[Entry]) -> list[NextStep]:
    """The options with which the harmed, or their allies, can answer the blow."""
    steps = []
    for victim in _just_harmed(scene, last_log):
        allies = [who for who in scene.combatants if who.is_pc and who.state == "up" and who.id != victim.id]
        for who in (victim, *allies):
            for row in _reactions_of(scene, who, victim):
                target = () if who is victim else (victim.id,)
                args = to_stored(UseArguments(who=(who.id,), ability=row.id, target=target))
                steps.append(NextStep("use", row.title, args))
    return steps


def _reactions_of(scene: ArgosaScene, who: Fighter, victim: Fighter) -> Iterator[Ability]:
    for source in uses.abilities_of(scene, who):
        row = source.row
        if not isinstance(row, Ability) or row.reaction is None or row.reaction.for_target == (who is victim):
            continue
        can_pay = uses.left(scene, who, source) != 0 and (who.rerolls or not row.costs_reroll)
        if can_pay and not limits.is_reached(scene, who, row, victim) and last_harm.fits(scene, victim, row.reaction):
            yield row


def _power_steps(scene: ArgosaScene, who: Fighter) -> list[NextStep]:
    """A monster's breath or the like is easily forgotten, so it is offered whenever it is ready."""
    if not who.hd or not scene.viewer.can_act(scene, who):
        return []
    ready = [each.row for each in uses.abilities_of(scene, who) if uses.left(scene, who, each) != 0]
    return [NextStep("use", row.title) for row in ready if row.results and row.needs_target][:1]


def _casting_steps(scene: ArgosaScene, who: Fighter) -> list[NextStep]:
    can_cast = spellcraft.is_caster(Profile(scene, who)) and spellcraft.casts_left(who) != 0
    return [NextStep("cast", "cast")] if can_cast and scene.viewer.can_act(scene, who) else []


def _exploit_steps(scene: ArgosaScene, last_log: Sequence[Entry]) -> list[NextStep]:
    """An exploit may follow an attack that dealt damage, while both sides are still up."""
    attacks = {(entry.actor, entry.target) for entry in last_log if entry.is_attack}
    for entry in reversed(last_log):
        if entry.kind == "damage" and entry.amount and (entry.actor, entry.target) in attacks:
            who, target = scene.find(entry.actor), scene.find(entry.target)
            if who and target and who.state == target.state == "up" and _has_an_exploit_left(who):
                args = to_stored(WhoAndTarget(who=(who.id,), target=(target.id,)))
                return [NextStep("exploit", "exploit the hit", args)]
    return []


def _has_an_exploit_left(who: Fighter) -> bool:
    return "minor-exploit" not in who.spent or (who.is_pc and "major-exploit" not in who.spent)


def _care_steps(scene: ArgosaScene, party: list[Fighter], bandages: list[NextStep]) -> list[NextStep]:
    steps = [NextStep("save", f"{who.name}'s Death save") for who in party if vitals.awaits_death_save(scene, who)]
    steps += bandages
    steps += [NextStep("stitch", f"stitch {who.name}") for who in party if care.needs_stitches(scene, who)]
    steps += [NextStep("treat", f"treat {who.name}") for who in party if care.needs_treatment(scene, who)]
    steps += [NextStep("repair", "repair gear") for who in party if care.needs_repairs(scene, who)]
    return [*steps, NextStep("rest", "rest")]
