"""The d20 of one attack, and its line in the log."""

from tracker.dice.asks import Roll
from tracker.dice.results import Result
from tracker.errors import Refusal
from tracker.games.argosa.attack.plan import AttackResult, Plan, result_of_roll
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.checks import Edge
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.model.log import CRITICAL_ATTACK


def roll_attack(scene: ArgosaScene, plan: Plan) -> tuple[AttackResult, int, int]:
    """What the roll comes to, the die that was kept, and the total."""
    who = plan.who
    roll = Roll("attack", "1d20", f"{who.name}'s attack", who.id, plan.bonuses, hint="" if scene.quiet else plan.hint)
    results = _roll_dice(scene, plan, roll)
    natural, total = _kept_die(scene, plan, results)
    if natural == 1 and plan.rethrows_fumbles:
        scene.say("note", f"{who.name} throws a fumble again", actor=who, brief="a fumble, thrown again")
        results = _roll_dice(scene, plan, roll)
        natural, total = _kept_die(scene, plan, results)
    if who.rank == "boss" and not result_of_roll(plan, natural, total).hit and checks.spends_reroll(scene, who):
        # Of two dice, only the lower is thrown again.
        results.remove(min(results, key=lambda result: result.total))
        natural, total = _kept_die(scene, plan, [*results, scene.roll(roll)])
    attack_result = result_of_roll(plan, natural, total)
    missed_by_chance = attack_result.hit and scene.chance(plan.miss_chance, "miss chance")
    if missed_by_chance:
        attack_result = AttackResult(hit=False)
    if not scene.quiet:
        _log_attack(scene, plan, attack_result, total, missed_by_chance)
    return attack_result, natural, total


def _roll_dice(scene: ArgosaScene, plan: Plan, roll: Roll) -> list[Result]:
    """One die, or two under advantage or disadvantage. A typed total is final, so it needs no second die."""
    results = [scene.roll(roll)]
    if plan.edge is not Edge.NONE and results[0].faces:
        results.append(scene.roll(roll._replace(purpose=f"{roll.purpose}, second die")))
    return results


def _kept_die(scene: ArgosaScene, plan: Plan, results: list[Result]) -> tuple[int, int]:
    """The die that is kept, and the total."""
    keep = max if plan.edge is Edge.ADVANTAGE else min
    kept = keep(results, key=lambda result: result.total)
    if kept.natural > 20:
        raise Refusal(f"attack.natural: a d20 has no face {kept.natural}.")
    natural = kept.natural or kept.total - plan.bonus
    if not 1 <= natural <= 20:
        scene.warn(
            f"No d20 gives {kept.total} at {plan.bonus:+}, so it counts as no Nat 1, 19 or 20 unless the die is given"
        )
        natural = 0
    return natural, kept.total


def _log_attack(
    scene: ArgosaScene, plan: Plan, attack_result: AttackResult, total: int, missed_by_chance: bool
) -> None:
    who, target = plan.who, plan.target
    opening = f"{who.name} {'shoots at' if plan.ranged else 'attacks'} {target.name} ({plan.weapon.title})"
    result = "miss by the miss chance" if missed_by_chance else _result_word(attack_result)
    text = f"{opening}: {total} v AC {plan.ac}, {result}"
    if attack_result.special:
        text += ", with the Nat 19 effect"
    step = ""
    if plan.edge_reasons:
        step = f"{plan.edge.suffix.strip() or 'no advantage'}: {', '.join(plan.edge_reasons)}"
    kind = CRITICAL_ATTACK if attack_result.critical else "attack"
    brief = _in_brief(f"{total} v AC {plan.ac}", attack_result, result)
    scene.say(kind, text, step, actor=who, target=target, told=f"{opening}: {result}", totals=[total], brief=brief)


def _in_brief(rolls: str, attack_result: AttackResult, result: str) -> str:
    """A plain hit needs no word, since its damage follows."""
    if attack_result.critical:
        return f"{rolls} CRITICAL"
    if attack_result.special:
        return f"{rolls} Nat 19"
    return rolls if attack_result.hit else f"{rolls} {result}"


def _result_word(attack_result: AttackResult) -> str:
    if attack_result.critical:
        return "critical hit"
    if attack_result.hit:
        return "hit"
    return "fumble" if attack_result.fumble else "miss"
