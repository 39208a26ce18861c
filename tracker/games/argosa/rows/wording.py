"""Rows in words. The words are made from the fields that the rules apply, so the two cannot disagree."""

from collections.abc import Iterable

from attrs import evolve

from tracker.dice.expression import dice
from tracker.games.argosa.rows.basics import CheckRule, Influence, Loss
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.phrases import Lines, join_present, present_lines, with_aside
from tracker.games.argosa.rows.result_wording import FATES, luck_text, results_text
from tracker.games.argosa.rows.trauma import Trauma, TraumaResult
from tracker.text import listed, sentence_case, spaced

_LASTS = {
    "for-good": "for good",
    "until-repaired": "until repaired",
    "as-attribute-loss": "returns with a long rest",
}
_CARE = {"too": "needs medical care too", "first": "counted from its treatment", "daily": "under an apothecary's care"}
_SAVERS = {"pcs": "PCs only", "helmeted-pcs": "only a PC in a helmet", "veterans": "only PCs and veterans"}
_PARTS = {"arm": "1d6: 1-3 hand, 4-5 forearm, 6 arm", "leg": "1d6: 1-3 foot, 4-5 shin, 6 leg"}
_FOLLOW_UPS = {"attack": "one more attack", "ally": "one more rises"}
_HANDS = {"either": "+1 in both hands", "two": "both hands"}
_MOMENTS = {"turn-opens": "as its turn opens", "turn-closes": "as its turn ends"}


def _attributes_text(attributes: Iterable[str]) -> str:
    return listed(attribute.title() for attribute in attributes)


def check_text(check_rule: CheckRule | None) -> str:
    if check_rule is None:
        return ""
    ways = []
    if check_rule.contest:
        ways.append(f"{check_rule.contest.title()} contest")
    if check_rule.checks or check_rule.skill:
        ways.append(f"{with_aside(_attributes_text(check_rule.checks), check_rule.skill.title())} check")
    if check_rule.luck:
        ways.append(f"{luck_text(check_rule.luck)} save")
    failure = f"failure: {check_rule.damage} hp" if check_rule.damage else ""
    return join_present(", or ".join(ways), _MOMENTS.get(check_rule.when), check_rule.cost_text, failure)


def _days_text(result: TraumaResult) -> str:
    days = dice(result.days)
    is_whole_weeks = not days.terms and days.constant % 7 == 0
    text = f"{days.constant // 7} weeks" if is_whole_weeks else f"{result.days} days"
    if result.fatal:
        text = f"dies in {text}"
    return f"{text} of rest" if result.rest else text


def result_text(result: TraumaResult) -> str:
    parts = [result.text, *(spaced(id).title() for id in result.effects)]
    if result.loses:
        parts.append(f"next {result.loses} lost")
    if result.damage:
        parts.append(f"{result.damage} damage")
    parts.append(FATES.get(result.fate, ""))
    if result.then:
        parts.append(spaced(result.then).title())
    if result.then_table:
        parts.append(f"{result.then_table.title()} trauma {result.then_dice}".strip())
    parts.append(_LASTS.get(result.lasts, ""))
    if result.days:
        parts.append(_days_text(result))
    times = {"hours": result.hours, "minutes": result.minutes, "rounds": result.rounds}
    parts += [f"{amount} {unit}" for unit, amount in times.items() if amount]
    return join_present(*parts, _CARE.get(result.care))


def _size_text(size: int | str) -> str:
    return f"{size:+}" if isinstance(size, int) else size


def _penalties_text(rule: Influence) -> str:
    parts = [f"{spaced(id)} {_size_text(size)}" for id, size in rule.modifiers.items()]
    parts += [f"{attribute.title()} at most {most}" for attribute, most in rule.caps.items()]
    if rule.fixed_ac:
        parts.append(f"AC {rule.fixed_ac}")
    if rule.adv:
        parts.append("advantage: " + ", ".join(map(spaced, rule.adv)))
    if rule.disadv:
        parts.append("disadvantage: " + ", ".join(map(spaced, rule.disadv)))
    if rule.miss_chance:
        parts.append(f"{rule.miss_chance}% miss chance")
    if rule.tick:
        parts.append(f"loses {rule.tick} hp as its turn opens")
    return "; ".join(parts)


def influence_lines(rule: Influence) -> Lines:
    when_struck = f"{check_text(rule.when_struck)}, or the next action is lost" if rule.when_struck else ""
    return present_lines(
        ("while it lasts", _penalties_text(rule)),
        ("when struck", when_struck),
        ("when acting", check_text(rule.when_acting)),
        ("to resist", check_text(rule.urge)),
        ("ends with", check_text(rule.ending)),
        ("also ends", "when its holder is down, Helpless or gone" if rule.held else ""),
    )


def _save_text(rule: Trauma, by: str) -> str:
    """The row's save, and who is allowed it."""
    save = luck_text(rule.save)
    if rule.save_disadv:
        save += " with disadvantage"
    return join_present(save, _SAVERS.get(rule.save_for), by=by)


def _loss_text(loss: Loss) -> str:
    return f"{loss.dice} {_attributes_text(loss.of)}"


def _without_healing_time(result: TraumaResult) -> TraumaResult:
    return evolve(result, lasts="", days="", hours="", minutes="", rounds="", care="")


def _short_result_text(result: TraumaResult) -> str:
    """The result without its healing time, unless the wound is grave or the time is all that there is to say."""
    is_grave = result.fatal or result.lasts == "for-good"
    text = result_text(_without_healing_time(result))
    if is_grave or not text:
        text = result_text(result)
    return text.replace("; ", ", ") or "nothing more"


def _harm_text(rule: Trauma) -> str:
    """What the row does whether or not the save is passed."""
    parts = [result_text(_without_healing_time(rule.always))]
    if rule.loss:
        parts.append(f"loses {_loss_text(rule.loss)}")
        if rule.loss.daily:
            parts.append(f"{rule.loss.daily} more each dawn")
    if rule.part and rule.always.lasts == "for-good":
        parts.append("part lost")
    if not rule.tick:
        first_sentence = rule.text.partition(". ")[0].rstrip(".")
        parts.append(first_sentence[:1].lower() + first_sentence[1:])
    parts.append(_penalties_text(rule))
    if rule.when_struck:
        parts.append(f"when struck, loses an action on a failed {check_text(rule.when_struck)}")
    if rule.when_acting:
        parts.append(f"each action takes a {check_text(rule.when_acting)}")
    return join_present(*parts)


def trauma_summary(rule: Trauma) -> str:
    """The row in one line: its harm first, and then its save with both outcomes."""
    parts = [_harm_text(rule)]
    if rule.save:
        parts.append(_short_result_text(rule.failure))
        parts.append(f"passing {_save_text(rule, by=', ')}: {_short_result_text(rule.success)}")
    return sentence_case(join_present(*parts) or result_text(rule.always))


def trauma_lines(rule: Trauma) -> Lines:
    summary = trauma_summary(rule)
    lines = [("", summary)]
    if rule.text.rstrip(".").lower() not in summary.lower():
        lines.append(("note", rule.text))
    if rule.needs:
        lines.append(("needs", f"{rule.needs}; otherwise roll again" if rule.otherwise == "roll-again" else rule.needs))
    if rule.loss:
        in_helmet = f"{rule.loss.in_helmet} in a helmet" if rule.loss.in_helmet else ""
        lines.append(("loses", join_present(_loss_text(rule.loss), in_helmet)))
        if rule.loss.daily:
            lines.append(("each dawn", f"{rule.loss.daily} more without care; dead at 0"))
    lines.append(("result", result_text(rule.always)))
    lines.append(("part", _PARTS.get(rule.part, "")))
    if rule.save:
        lines.append(("save", _save_text(rule, by="; ")))
        lines.append(("success", result_text(rule.success) or "nothing more"))
        lines.append(("failure", result_text(rule.failure) or "nothing more"))
    lines += influence_lines(rule)
    lines.append(("on both sides", ", ".join(spaced(id).title() for id in rule.if_both)))
    if rule.cure:
        lines.append(("cure", f"intensive care, and a {luck_text(rule.cure)} save"))
    return present_lines(*lines)


def nat19_text(weapon: Weapon) -> str:
    table = f"{weapon.table.title()} {weapon.die}".strip() if weapon.table else ""
    alternatives = [spaced(id) for id in weapon.instead]
    effect = join_present(table, spaced(weapon.special), _FOLLOW_UPS.get(weapon.follow_up), *alternatives, by=" or ")
    effect = join_present(effect, results_text(weapon.nat19_results))
    faces = "/".join(str(face) for face in weapon.nat19)
    return f"Nat {faces}: {effect}" if effect else ""


def weapon_text(weapon: Weapon) -> str:
    damage = f"{weapon.damage} {weapon.type}".strip() if weapon.deals_damage else "no damage"
    attacks = weapon.rolled_attacks or weapon.attacks
    parts = [damage if attacks == 1 else f"{attacks} × {damage}", results_text(weapon.results), nat19_text(weapon)]
    parts += map(spaced, weapon.counts_as)
    if weapon.init:
        parts.append(f"Init {weapon.init:+}")
    parts.append(_HANDS.get(weapon.hands, ""))
    parts.append(f"thrown {weapon.range}".strip() if weapon.thrown else weapon.range)
    if weapon.thrown_table:
        parts.append(f"{weapon.thrown_table.title()} when thrown")
    if weapon.explodes:
        parts.append("exploding dice")
    if weapon.reach:
        parts.append("reach")
    if weapon.reloads:
        parts.append("reloading is an action")
    if weapon.charge_times > 1:
        parts.append(f"×{weapon.charge_times} on a charge")
    return join_present(*parts, weapon.text, by=" · ")
