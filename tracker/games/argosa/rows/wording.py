"""Rows in words. They are made from the fields that the rules apply, so the two cannot disagree."""

from attrs import evolve

from tracker.dice.expression import dice
from tracker.games.argosa.rows.basics import Influence, Trial
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Result, Trauma
from tracker.text import listed, sentence_case, spaced

Lines = tuple[tuple[str, str], ...]

_LASTS = {
    "for-good": "for good",
    "until-repaired": "until repaired",
    "as-attribute-loss": "returns with a long rest",
}
_CARE = {"too": "needs medical care too", "first": "counted from its treatment", "daily": "under an apothecary's care"}
_FATES = {"zero": "drops to 0 hp", "dead": "dead at once", "fled": "leaves the fight"}
_SAVERS = {"pcs": "PCs only", "helmeted-pcs": "only a PC in a helmet", "veterans": "only PCs and veterans"}
_PARTS = {"arm": "1d6: 1-3 hand, 4-5 forearm, 6 arm", "leg": "1d6: 1-3 foot, 4-5 shin, 6 leg"}
_MOMENTS = {"turn-opens": "as its turn opens", "turn-closes": "as its turn ends"}


def _joined(*parts: str | None, by: str = "; ") -> str:
    return by.join(filter(None, parts))


def luck_text(kind: str) -> str:
    return "Luck" if kind == "plain" else f"Luck ({kind.title()})"


def trial_text(trial: Trial | None) -> str:
    if trial is None:
        return ""
    plain = listed(each.title() for each in trial.checks) + f" ({trial.skill.title()})" * bool(trial.skill)
    ways = _joined(
        trial.contest and f"{trial.contest.title()} contest",
        plain and f"{plain} check",
        trial.luck and f"{luck_text(trial.luck)} save",
        by=", or ",
    )
    return _joined(ways, _MOMENTS.get(trial.when), trial.costs, trial.damage and f"failure: {trial.damage} hp")


def _days(written: str) -> str:
    thrown = dice(written)
    return f"{written} days" if thrown.terms or thrown.constant % 7 else f"{thrown.constant // 7} weeks"


def result_text(result: Result) -> str:
    times = (("hours", result.hours), ("minutes", result.minutes), ("rounds", result.rounds))
    return _joined(
        result.text,
        *(spaced(id).title() for id in result.effects),
        result.loses and f"next {result.loses} lost",
        result.damage and f"{result.damage} damage",
        _FATES.get(result.fate),
        result.then and spaced(result.then).title(),
        result.then_table and f"{result.then_table.title()} trauma {result.then_dice}".strip(),
        _LASTS.get(result.lasts),
        result.days and f"{'dies in ' * result.fatal}{_days(result.days)}{' of rest' * result.rest}",
        *(f"{amount} {unit}" for unit, amount in times if amount),
        _CARE.get(result.care),
    )


def penalties(rule: Influence) -> str:
    return _joined(
        *(f"{spaced(id)} {amount:+}" for id, amount in rule.modifiers.items()),
        *(f"{id.title()} at most {most}" for id, most in rule.caps.items()),
        "advantage: " + ", ".join(map(spaced, rule.adv)) if rule.adv else "",
        "disadvantage: " + ", ".join(map(spaced, rule.disadv)) if rule.disadv else "",
        f"{rule.miss_chance}% miss chance" if rule.miss_chance else "",
        rule.tick and f"loses {rule.tick} hp as its turn opens",
    )


def influence_lines(rule: Influence) -> Lines:
    lines = (
        ("while it lasts", penalties(rule)),
        ("when struck", rule.when_struck and f"{trial_text(rule.when_struck)}, or the next action is lost"),
        ("when acting", trial_text(rule.when_acting)),
        ("to resist", trial_text(rule.urge)),
        ("ends with", trial_text(rule.ending)),
    )
    return tuple((label, text) for label, text in lines if text)


def _save_text(rule: Trauma) -> str:
    return f"{luck_text(rule.save)}{' with disadvantage' * rule.save_disadv}"


def _untimed(result: Result) -> Result:
    return evolve(result, lasts="", days="", hours="", minutes="", rounds="", care="")


def _outcome_gist(result: Result) -> str:
    """Without its healing time, unless that is all there is."""
    is_grave = result.fatal or result.lasts == "for-good"
    return (result_text(result if is_grave else _untimed(result)) or result_text(result)).replace("; ", ", ")


def _harm(rule: Trauma) -> str:
    """What the row does whatever the save gives."""
    said = rule.text.partition(". ")[0].rstrip(".") if not rule.tick else ""
    return _joined(
        result_text(_untimed(rule.always)),
        f"loses {rule.loss.dice} {listed(each.title() for each in rule.loss.of)}" if rule.loss else "",
        f"{rule.loss.daily} more each dawn" if rule.loss and rule.loss.daily else "",
        "part lost" if rule.part and rule.always.lasts == "for-good" else "",
        said[:1].lower() + said[1:],
        penalties(rule),
        f"when struck, loses an action on a failed {trial_text(rule.when_struck)}" if rule.when_struck else "",
        f"each action takes a {trial_text(rule.when_acting)}" if rule.when_acting else "",
    )


def trauma_summary(rule: Trauma) -> str:
    """The harm first, then the save with both of its outcomes."""
    saved = ""
    if rule.save:
        save = _joined(_save_text(rule), _SAVERS.get(rule.save_for), by=", ")
        worse, better = (_outcome_gist(each) or "nothing more" for each in (rule.failure, rule.success))
        saved = f"{worse}; passing {save}: {better}"
    text = _joined(_harm(rule), saved) or result_text(rule.always)
    return sentence_case(text)


def trauma_lines(rule: Trauma) -> Lines:
    summary = trauma_summary(rule)
    loss = rule.loss
    lost = f"{loss.dice} {listed(each.title() for each in loss.of)}" if loss else ""
    save = rule.save and _save_text(rule)
    lines = (
        ("", summary),
        ("note", "" if rule.text.rstrip(".").lower() in summary.lower() else rule.text),
        ("needs", rule.needs and rule.needs + "; otherwise roll again" * (rule.otherwise == "roll-again")),
        ("loses", loss and _joined(lost, loss.in_helmet and f"{loss.in_helmet} in a helmet")),
        ("each dawn", loss and loss.daily and f"{loss.daily} more without care; dead at 0"),
        ("result", result_text(rule.always)),
        ("part", _PARTS.get(rule.part)),
        ("save", _joined(save, _SAVERS.get(rule.save_for))),
        ("success", rule.save and (result_text(rule.success) or "nothing more")),
        ("failure", rule.save and (result_text(rule.failure) or "nothing more")),
        *influence_lines(rule),
        ("cure", rule.cure and f"intensive care, and a {luck_text(rule.cure)} save"),
    )
    return tuple((label, text) for label, text in lines if text)


def weapon_text(weapon: Weapon) -> str:
    effect = _joined(
        weapon.table and f"{weapon.table.title()} {weapon.die}".strip(),
        spaced(weapon.special),
        {"attack": "one more attack", "ally": "one more rises"}.get(weapon.follow_up),
        *map(spaced, weapon.instead),
        by=" or ",
    )
    return _joined(
        f"{weapon.attacks} × " * (weapon.attacks > 1) + f"{weapon.damage} {weapon.type}".strip(),
        effect and f"Nat {'/'.join(map(str, weapon.nat19))}: {effect}",
        f"Init {weapon.init:+}" * bool(weapon.init),
        {"either": "+1 in both hands", "two": "both hands"}.get(weapon.hands),
        f"{'thrown ' * weapon.thrown}{weapon.range}".strip(),
        weapon.thrown_table and f"{weapon.thrown_table.title()} when thrown",
        "reach" * weapon.reach,
        "reloading is an action" * weapon.reloads,
        f"×{weapon.charge_times} on a charge" * (weapon.charge_times > 1),
        weapon.text,
        by=" · ",
    )
