"""Spells and mishaps in words. What is said to be applied is made from the fields that the rules apply."""

from collections.abc import Sequence

from tracker.games.argosa.rows import wording
from tracker.games.argosa.rows.magic import Mishap, Spell, Variant
from tracker.games.argosa.rows.phrases import Lines, join_present, present_lines
from tracker.games.argosa.rows.result_wording import results_text
from tracker.rules.shapes import Lasting

_COSTS = {"action-and-use": "the action, a use and the checks", "use": "a use and the checks", "nothing": ""}
_UNDOES = {"spell": "the contest that ends a spell", "poison": "ends poison", "attribute-loss": "1d4 points return"}
_VICTIMS = {
    "target": "the spell's target",
    "random": "one at random, unless you name one",
    "near-caster": "the caster, and those whom you name",
    "near-target": "the spell's target, and those whom you name",
}


def _time_text(lasting: Lasting | None, endless: str) -> str:
    if lasting is None:
        return ""
    times = {"days": lasting.days, "hours": lasting.hours, "minutes": lasting.minutes, "rounds": lasting.rounds}
    return join_present(*(f"{amount} {unit}" for unit, amount in times.items() if amount), by=" and ") or endless


def _variants_text(variants: Sequence[Variant], is_rolled: bool) -> str:
    texts = []
    for face, each in enumerate(variants, start=1):
        does = join_present(results_text(each.results), _UNDOES.get(each.undoes))
        texts.append(join_present(str(face) if is_rolled else f"{each.name}:", does or each.name, by=" "))
    return " · ".join(texts)


def _with_great(usual: str, great: str) -> str:
    return f"{usual}; after a Great Success, {great}" if great else usual


def spell_lines(spell: Spell) -> Lines:
    lasts = _with_great(_time_text(spell.lasting, "until it is ended"), _time_text(spell.great_lasting, ""))
    applied = join_present(_COSTS[spell.takes], "its time" if spell.lasting else "", results_text(spell.results))
    return present_lines(
        ("", spell.text),
        ("range", spell.range),
        ("lasts", lasts),
        ("HD reached" if spell.counts_hd else "targets", _with_great(spell.targets, spell.great_targets)),
        ("Great Success", spell.great),
        ("applied", applied),
        (f"1d{len(spell.variants)}" if spell.rolled else "one of", _variants_text(spell.variants, spell.rolled)),
        ("on the caster", results_text(spell.on_caster)),
        ("left to you", spell.left),
        ("unsure", spell.unsure),
    )


def mishap_lines(row: Mishap) -> Lines:
    lasts = _time_text(row.lasts, "until you clear it")
    flags = ", ".join(flag.replace("-", " ") for flag in row.flags)
    has_rules = row.results or row.variants or row.flags or row.immune or row.modifier_targets()
    return present_lines(
        ("", row.text),
        ("befalls", _VICTIMS.get(row.on, "")),
        ("applied", join_present(f"on the card, {lasts}" if lasts else "", flags, results_text(row.results))),
        *wording.influence_lines(row),
        (f"1d{len(row.variants)}", _variants_text(row.variants, is_rolled=True)),
        ("left to you", row.left or ("" if has_rules else "what it means in play")),
    )
