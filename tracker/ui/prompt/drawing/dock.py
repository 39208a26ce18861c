"""How the parts of a prompt share the dock."""

from tracker.play.rehearsal import Trial
from tracker.ui.drawing.spans import Picture, pad_lines
from tracker.ui.prompt.drawing.chips import stack_pictures
from tracker.ui.prompt.drawing.preview import error_lines, preview_lines
from tracker.ui.prompt.drawing.result import result_lines
from tracker.ui.prompt.drawing.rolls import draw_rolls
from tracker.ui.prompt.drawing.words import draw_words
from tracker.ui.prompt.odds.sampled import DockOdds
from tracker.ui.prompt.rolls.stage import RollsForm
from tracker.ui.prompt.words.stage import WordsForm

_TALL_DOCK = 10


def _lines_for_fields(max_height: int) -> int:
    return 3 if max_height >= _TALL_DOCK else 2


def draw_words_stage(
    words: WordsForm, trial: Trial | None, hides_dice: bool, error: str, width: int, max_height: int
) -> Picture:
    height = _lines_for_fields(max_height)
    if words.shows_rare_params:
        height += 2
    form = draw_words(words, width, height)
    if error or trial is None:
        below = error_lines(words, error, width)
    else:
        below = preview_lines(words, trial, hides_dice, width, max_height - len(form.lines))
    return stack_pictures(form, Picture(below))


def draw_rolls_stage(rolls: RollsForm, error: str, width: int, max_height: int) -> Picture:
    form, trial = draw_rolls(rolls, width, _lines_for_fields(max_height) + 1, error)
    return stack_pictures(form, Picture(result_lines(trial, width, max(max_height - len(form.lines), 1))))


def with_odds(picture: Picture, odds: DockOdds, width: int, least_height: int, max_height: int) -> Picture:
    # The odds' own lines stand just above the border, but take no room from the command itself.
    below, figures = odds.for_dock(width, max(max_height - len(picture.lines), 0))
    lines = [*pad_lines(picture.lines, min(least_height, max_height) - len(below)), *below]
    return Picture(lines, "", figures, picture.spots)
