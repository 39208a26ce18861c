"""How a prompt shows what its command would do."""

from attrs import evolve

from tracker.dice.asks import Roll
from tracker.dice.results import result_of, result_text
from tracker.model.log import Entry
from tracker.play.rehearsal import Trial
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.panes.log.full_lines import entry_lines

_MOST_REFUSAL_LINES = 3
_KINDS_WHOSE_SUMS_MATTER_MOST = ("damage", "stamina")


def result_lines(trial: Trial, width: int, height: int) -> list[Line]:
    """Show the log with all its sums if it fits, or else with the sums of damage, or else its last lines with none."""
    if trial.refusal:
        return wrap_line([(trial.refusal, "bad")], width)[:_MOST_REFUSAL_LINES][-height:]
    # An entry takes at least one line, so the older ones could never be seen.
    entries = _without_typed_totals(trial.log[-3 * height :], trial)
    lines = entry_lines(entries, width)
    if len(lines) > height:
        lines = entry_lines(_with_sums_only_of(_KINDS_WHOSE_SUMS_MATTER_MOST, entries), width)
    if len(lines) > height:
        lines = entry_lines(_with_sums_only_of((), entries), width)
    if len(lines) > height > 1:
        return [[("…", "muted")], *lines[1 - height :]]
    return lines[-height:]


def _without_typed_totals(entries: list[Entry], trial: Trial) -> list[Entry]:
    """A total that the GM typed has no sum to show, and the prompt shows it above already."""
    typed_totals = set()
    for step in trial.steps:
        if isinstance(step.ask, Roll):
            result = result_of(step.ask, step.answer)
            if result.is_typed_total:
                typed_totals.add(result_text(step.ask, result))
    return [evolve(entry, steps=tuple(text for text in entry.steps if text not in typed_totals)) for entry in entries]


def _with_sums_only_of(kinds: tuple[str, ...], entries: list[Entry]) -> list[Entry]:
    return [entry if entry.kind in kinds else evolve(entry, steps=()) for entry in entries]
