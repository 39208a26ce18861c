"""The focus panel: what the GM needs to play the acting combatant, and to attack the selected one."""

from collections.abc import Callable
from typing import Any, TypeVar

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_focus, full_sheet
from tracker.rules.ruleset import Scene
from tracker.rules.views import ESSENTIAL, Focus
from tracker.ui.drawing.columns import put_beside, rule_line
from tracker.ui.drawing.spans import ClickSpot, Line, Picture, fit_line, shorten_name, width_of
from tracker.ui.panes.facts import FittedFacts, fit_briefs, fit_facts
from tracker.ui.panes.figure import FIGURE_HEIGHT, FIGURE_WIDTH, figure_lines
from tracker.ui.panes.sheet_lines import section_lines
from tracker.ui.panes.sizes import STRIP_HEIGHT
from tracker.ui.panes.spotlight import Spotlight, Subject

_LEAST_WIDTH_BESIDE_FIGURE = 36
# The sheet is worked out only for a panel that is this tall.
_HEIGHT_FOR_EXTRACTS = 15
_NAME_WIDTH = 16
_MORE: Line = [(" …", "muted")]

T = TypeVar("T")


class FocusCache:
    """A fact may depend on anything in the fight, so what is worked out holds only until the fight changes."""

    def __init__(self) -> None:
        self._scene: Scene[Any] | None = None
        self._kept: dict[object, Any] = {}

    def get(self, scene: Scene[Any], key: object, make: Callable[[], T]) -> T:
        if scene is not self._scene:
            self._scene = scene
            self._kept = {}
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    def focus(self, scene: Scene[Any], who: Combatant) -> Focus:
        return self.get(scene, who.id, lambda: full_focus(scene, who))


# A panel for each of the two, in a wide terminal


def draw_focus_panel(scene: Scene[Any], cache: FocusCache, subject: Subject, width: int, height: int) -> Picture:
    who = subject.who
    lines, cut = cache.get(scene, (who.id, width, height), lambda: _panel_lines(scene, cache, who, width - 2, height))
    state = "" if who.state == "up" else f" · {who.state_word}"
    caption = [*_name_line(subject, width // 2), (f" · {subject.reason}{state}", "muted")]
    heading = rule_line(caption, width, who.side, [(f" HP {who.hp}/{who.max_hp} ", "bold"), ("─", who.side)])
    spots = [ClickSpot(y, 0, width, who.id) for y in range(height)]
    padded = [[(" ", ""), *line] for line in lines]
    return Picture(padded, who.name, "… more on its sheet" if cut else "", spots, heading, edge=who.side)


def _panel_lines(scene: Scene[Any], cache: FocusCache, who: Combatant, width: int, height: int) -> FittedFacts:
    """The facts come first. The figure and then the grids of the sheet are added only if that cuts none of them."""
    focus = cache.focus(scene, who)
    lines, cut = fit_facts(focus.facts, width, height)
    if cut:
        return FittedFacts(lines, cut)
    facts_width = width - FIGURE_WIDTH - 2
    if focus.body and height >= FIGURE_HEIGHT and facts_width >= _LEAST_WIDTH_BESIDE_FIGURE:
        narrower = fit_facts(focus.facts, facts_width, height)
        if not narrower.cut:
            lines = put_beside(narrower.lines, facts_width + 2, figure_lines(focus.body))
    if height >= _HEIGHT_FOR_EXTRACTS:
        lines = lines + _sheet_extracts(scene, who, width, height - len(lines))
    return FittedFacts(lines, 0)


def _sheet_extracts(scene: Scene[Any], who: Combatant, width: int, height: int) -> list[Line]:
    """The sheet's grids of numbers, and then what is worn, as far as they fit. The facts have told the rest."""
    sections = full_sheet(scene, who)
    grids = [section._replace(lines=()) for section in sections if section.cells]
    worn = [section._replace(body=None) for section in sections if section.body and section.lines]
    lines: list[Line] = []
    for section in grids + worn:
        block = [[], *section_lines(section, width, "muted")]
        if len(lines) + len(block) <= height:
            lines += block
    return lines


def _name_line(subject: Subject, width: int) -> Line:
    name = (shorten_name(subject.who.name, width), f"{subject.who.side} bold")
    return [(f"{subject.mark} ", "accent"), name] if subject.mark else [name]


# A few lines for both, in a narrow terminal


def draw_focus_strip(scene: Scene[Any], cache: FocusCache, spotlight: Spotlight, width: int, height: int) -> Picture:
    """The acting one gets a line, and the chosen one the rest. Lines that are left say more about the chosen one."""
    subjects = _in_the_strip(spotlight)
    if not subjects:
        return Picture([])

    def lines_for(subject: Subject, room: int) -> list[Line]:
        key = (subject.who.id, subject.mark, width, room)
        return cache.get(scene, key, lambda: _strip_lines(cache.focus(scene, subject.who), subject, width, room))

    chosen = subjects[-1]
    if len(subjects) > 1 and height > 1 and not _crowds_out_the_actor(scene, cache, subjects, width):
        chosen_lines = lines_for(chosen, height - 1)
        lines = lines_for(subjects[0], height - len(chosen_lines)) + chosen_lines
    else:
        lines = lines_for(chosen, height)
    facts = cache.focus(scene, chosen.who).facts
    untold = [fact for fact in facts if fact.needs_explaining] + [fact for fact in facts if not fact.brief]
    more: list[Line] = [[(f"   {fact.label}  ", fact.tone or "muted"), (fact.text, "")] for fact in untold]
    return Picture([*lines, *more][:height])


def strip_lines_needed(scene: Scene[Any], cache: FocusCache, spotlight: Spotlight, width: int) -> int:
    """The lines for the chosen one's essential facts, and one for another who is acting.

    That passes the strip's usual height only when both are foes, since the GM has no other place to see their numbers.
    """
    subjects = _in_the_strip(spotlight)
    if not subjects:
        return 0
    lines = _essential_lines(scene, cache, subjects[-1], width) + len(subjects) - 1
    return lines if all(map(_is_played_by_the_gm, subjects)) else min(lines, STRIP_HEIGHT)


def _crowds_out_the_actor(scene: Scene[Any], cache: FocusCache, subjects: list[Subject], width: int) -> bool:
    """A player's character gives up its line to a foe whose essential facts fill the strip."""
    actor, chosen = subjects
    is_foe_before_player = _is_played_by_the_gm(chosen) and not _is_played_by_the_gm(actor)
    return is_foe_before_player and _essential_lines(scene, cache, chosen, width) >= STRIP_HEIGHT


def _is_played_by_the_gm(subject: Subject) -> bool:
    return subject.who.true_side != "party"


def _essential_lines(scene: Scene[Any], cache: FocusCache, subject: Subject, width: int) -> int:
    def count() -> int:
        essentials = [fact for fact in cache.focus(scene, subject.who).facts if fact.priority <= ESSENTIAL]
        return len(fit_briefs(essentials, _strip_width(width), STRIP_HEIGHT, _name_line(subject, _NAME_WIDTH)).lines)

    return cache.get(scene, ("essential lines", subject.who.id, subject.mark, width), count)


def _in_the_strip(spotlight: Spotlight) -> list[Subject]:
    return [each for each in (spotlight.actor, spotlight.other) if each and each.mark]


def _strip_width(width: int) -> int:
    """A space goes before each line, and the mark of a cut may follow it."""
    return width - 1 - width_of(_MORE)


def _strip_lines(focus: Focus, subject: Subject, width: int, height: int) -> list[Line]:
    lines, cut = fit_briefs(focus.facts, _strip_width(width), height, _name_line(subject, _NAME_WIDTH))
    if cut:
        lines[-1] = [*lines[-1], *_MORE]
    return [fit_line([(" ", ""), *line], width) for line in lines]
