"""Consequences in words, made from the fields that the rules apply."""

from collections.abc import Iterable

from tracker.games.argosa.rows.basics import Consequence
from tracker.games.argosa.rows.phrases import join_present
from tracker.text import listed, spaced

FATES = {"zero": "drops to 0 hp", "dead": "dead at once", "fled": "leaves the fight"}
_AFTER_A_ROLL = {"great": "after a Great Success", "plain": "after a plain success"}
_AFTER_A_SAVE = {"passed": "on a pass", "failed": "on a failure", "terrible": "on a Terrible Failure"}


def luck_text(kind: str) -> str:
    return "Luck" if kind == "plain" else f"Luck ({kind.title()})"


def results_text(results: Iterable[Consequence]) -> str:
    return "; ".join(map(_result_text, results))


def _result_text(result: Consequence) -> str:
    harm, save = _harm_text(result), _save_text(result)
    if save:
        harm = f"{harm}, {save} halves" if result.half else f"{save} or {harm}"
    chance = f"{result.chance}%" if result.chance < 100 else ""
    poison = "poison" if result.nature == "poison" else ""
    might = f"up to {result.most_hd} HD" if result.most_hd else ""
    heading = join_present(
        _AFTER_A_ROLL.get(result.if_roll), might, _AFTER_A_SAVE.get(result.if_save), chance, poison, by=", "
    )
    return join_present(heading, harm, by=": ")


def _save_text(result: Consequence) -> str:
    if result.contest:
        return f"{result.contest.title()} contest"
    if result.check:
        return f"{result.check.title()} check"
    if not result.save:
        return ""
    kinds = join_present(result.save, result.other_save, by="/")
    return f"{luck_text(kinds)} save" + (" at disadvantage" if result.save_disadv else "")


def _harm_text(result: Consequence) -> str:
    parts = []
    if result.damage:
        parts.append(f"{result.damage} {result.type or 'damage'}")
    if result.loss:
        attributes = listed(each.title() for each in result.loss.of)
        parts.append(f"-{result.loss.dice} {attributes}" + (" (dead at 0)" if result.loss.fatal else ""))
    if result.luck:
        parts.append(f"-{result.luck} Luck".replace("--", "+"))
    if result.drains_level:
        parts.append("-1 level")
    if result.heal:
        parts.append(f"heals {result.heal}")
    if result.effect:
        parts.append(_effect_text(result))
    if result.loses:
        parts.append(f"next {result.loses} lost")
    if result.table:
        parts.append(f"{result.table.title()} {result.table_dice}".strip())
    if result.clear:
        parts.append(f"ends {spaced(result.clear)}")
    if result.unleashes:
        parts.append(f"a hostile {spaced(result.unleashes)}")
    parts += [spaced(result.spell), spaced(result.mishap)]
    if result.summons:
        parts.append(f"{result.count or 1} {spaced(result.summons)} joining")
    told = f"{result.note} (left to you)" if result.note else ""
    return join_present(*parts, spaced(result.trauma), FATES.get(result.fate), told, by=", ")


def _effect_text(result: Consequence) -> str:
    times = {"days": result.days, "hours": result.hours, "minutes": result.minutes, "rounds": result.rounds}
    lengths = [f"{amount} {unit}" for unit, amount in times.items() if amount]
    whose = "it gains" if result.on == "user" else ""
    turn = "through its next turn" if result.until == "through-its-turn" else ""
    return join_present(whose, spaced(result.effect), *lengths, turn, by=" ")
