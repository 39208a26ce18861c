"""The log pane. It reads the history from the newest action backward, and only as far as can be seen."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tracker.ui.drawing.spans import ClickSpot, Line, Picture
from tracker.ui.panes.first_steps import legend_lines
from tracker.ui.panes.log.full_lines import entry_lines
from tracker.ui.panes.log.short_lines import Passage, Reading, acting_after, passages_of, short_lines
from tracker.ui.state.controller import Controller, LogClick

_MOST_CACHED_PASSAGES = 400


class _Found(NamedTuple):
    # This many actions came after the passage's own.
    depth: int
    passage: Passage


class _Drawn(NamedTuple):
    depth: int
    line: Line


class LogCache:
    def __init__(self) -> None:
        self._lines: dict[object, list[Line]] = {}

    def lines(self, controller: Controller, passage: Passage, reading: Reading) -> list[Line]:
        scene = controller.scene
        ids = {id for entry in passage for id in (entry.actor, entry.target)}
        names = {who.id: who.name for who in map(scene.find, ids) if who}
        key = (passage, frozenset(names.items()), reading, controller.shows_every_sum)
        lines = self._lines.get(key)
        if lines is None:
            if len(self._lines) > _MOST_CACHED_PASSAGES:
                self._lines.clear()
            if controller.shows_every_sum:
                lines = entry_lines(passage, reading.width)
            else:
                lines = short_lines(passage, names, reading)
            self._lines[key] = lines
        return lines


def draw_log(controller: Controller, cache: LogCache, width: int, height: int) -> Picture:
    wanted = controller.scroll["log"] + height
    drawn = _last_lines(controller, cache, wanted, width, height)[-wanted:]
    lines_back = max(len(drawn) - height, 0)
    controller.scroll["log"] = lines_back
    shown = drawn[:height]
    spots = [ClickSpot(y, 0, width, LogClick(each.depth)) for y, each in enumerate(shown)]
    lines = [each.line for each in shown]
    if controller.scene.combatants and not controller.scene.round and not controller.scene.head.ended:
        lines += legend_lines(width, height - len(lines), is_beneath_entries=bool(lines))
    return Picture(lines, "Log", _subtitle(controller, lines_back) if drawn else "", spots)


def _subtitle(controller: Controller, lines_back: int) -> str:
    if lines_back:
        return f"{lines_back} more below: PgDn"
    return "Tab hides the sums" if controller.shows_every_sum else "Tab shows every sum"


def _last_lines(controller: Controller, cache: LogCache, wanted: int, width: int, height: int) -> list[_Drawn]:
    """At least the wanted number of lines, if the log has them. Every passage takes a line or more."""
    found = list(islice(_passages_newest_first(controller), wanted))[::-1]
    readings = []
    acting = ""
    for each in found:
        readings.append(Reading(width, acting))
        acting = acting_after(each.passage, acting)
    lines = [cache.lines(controller, each.passage, reading) for each, reading in zip(found, readings, strict=True)]

    # The newest action shows its sums, from its last blow backward, for as long as all of it stays in view.
    newest = [index for index, each in enumerate(found) if each.depth == found[-1].depth]
    spare = height - sum(len(lines[index]) for index in newest)
    for index in reversed(newest):
        with_sums = cache.lines(controller, found[index].passage, readings[index]._replace(with_sums=True))
        spare -= len(with_sums) - len(lines[index])
        if spare < 0:
            break
        lines[index] = with_sums
    return [_Drawn(each.depth, line) for each, own in zip(found, lines, strict=True) for line in own[-wanted:]]


def _passages_newest_first(controller: Controller) -> Iterator[_Found]:
    for depth, action in enumerate(controller.session.actions()):
        for passage in reversed(passages_of(action.log)):
            yield _Found(depth, passage)
