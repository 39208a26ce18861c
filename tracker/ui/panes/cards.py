"""The cards: boxes when all of them fit, and otherwise a line each."""

from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card, Meter, Tag
from tracker.ui.drawing.spans import (
    Line,
    Picture,
    Spot,
    fitted,
    padded,
    shortened,
    width_of,
    window,
    with_role,
    wrapped,
)
from tracker.ui.panes.initiative import group_name
from tracker.ui.panes.meters import bar, tag_lines
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Row

_BOX_WIDTH = 25
_BOX_HEIGHT = 6
_THIN, _THICK = "╭╮╰╯─│", "┏┓┗┛━┃"
_EMPTY = "Nobody is here yet. + adds monsters, C makes a character, L opens the bestiary and your library."


class Shown(NamedTuple):
    id: str
    handle: str
    name: str
    card: Card
    acting: bool
    selected: bool
    marked: bool
    gone: bool


class CardCache:
    """A combatant is immutable, so its card holds until it is replaced."""

    def __init__(self) -> None:
        self._cards: dict[str, tuple[Combatant, Card]] = {}
        self._made_under: tuple[object, ...] = ()

    def card(self, scene: Scene[Any], who: Combatant) -> Card:
        if (under := (scene.content, scene.head.settings)) != self._made_under:
            self._cards, self._made_under = {}, under
        cached = self._cards.get(who.id)
        if cached is None or cached[0] is not who:
            cached = self._cards[who.id] = who, full_card(scene, who)
        return cached[1]


def picture(controller: Controller, cache: CardCache, width: int, height: int, roomy_height: int) -> Picture:
    rows = controller.selection.rows(controller.scene)
    if not rows:
        return Picture(wrapped([(_EMPTY, "muted")], width), "Combatants")
    at, columns = controller.selection.index_in(rows), max(width // _BOX_WIDTH, 1)

    def shown(place: int) -> Shown:
        return _shown(controller, cache, rows[place], place == at)

    marks = f"{len(controller.selection.marked)} marked · Esc clears" if controller.selection.marked else ""
    if len(rows) <= columns * (roomy_height // _BOX_HEIGHT):
        return _boxes(controller, [shown(place) for place in range(len(rows))], columns, width, height)._replace(
            subtitle=marks
        )
    # Only those that can be seen are worked out, however large the fight.
    room = max(height - 1, 1)
    acting = next(
        (place for place, row in enumerate(rows) if any(who.id == controller.scene.head.acting for who in row)), at
    )
    top = window(controller.tops["cards"], acting, acting + room // 3, room - 2, len(rows)) if len(rows) > room else 0
    top = controller.tops["cards"] = window(top, at, at, room - 2, len(rows)) if len(rows) > room else 0
    places = list(range(top, min(top + room, len(rows))))
    if len(rows) > room > 4 and not top <= acting < top + room - 2:
        # The acting one is pinned above the rest, wherever the selection has gone.
        places = [acting, *(place for place in places[at != top :] if place != acting)]
    lines, spots = _lines([shown(place) for place in places], width, room)
    below = len(rows) - top - len({spot.value for spot in spots})
    more = " ".join(filter(None, (f"↑{top}" * bool(top), f"↓{below}" * bool(below))))
    return Picture(lines, "Combatants", " · ".join(filter(None, (marks, more))), spots)


def _shown(controller: Controller, cache: CardCache, row: Row, selected: bool) -> Shown:
    who, acting = row[0], any(each.id == controller.scene.head.acting for each in row)
    marked, gone = any(each.id in controller.selection.marked for each in row), all(each.gone for each in row)
    if len(row) == 1:
        return Shown(who.id, who.handle, who.name, cache.card(controller.scene, who), acting, selected, marked, gone)
    total = Meter("HP", sum(max(each.hp, 0) for each in row if not each.gone), sum(each.max_hp for each in row))
    members = (Tag(f"{each.handle} {each.hp}", "warn" if each.effects else "") for each in row if not each.gone)
    return Shown(
        who.id,
        "+",
        group_name(row),
        Card((total,), (), (Tag("all fallen", "muted"),) if gone else tuple(members)),
        acting,
        selected,
        marked,
        gone,
    )


def _boxes(controller: Controller, cards: list[Shown], columns: int, width: int, height: int) -> Picture:
    each_width = width // columns
    lines: list[Line] = []
    spots, span = [], (0, 0)
    for start in range(0, len(cards), columns):
        row = cards[start : start + columns]
        insides = [_inside(card, each_width - 4) for card in row]
        tallest = max(map(len, insides))
        boxes = [
            _box(card, inside + [[]] * (tallest - len(inside)), each_width)
            for card, inside in zip(row, insides, strict=True)
        ]
        if any(card.selected for card in row):
            span = len(lines), len(lines) + tallest + 1
        for parts in zip(*boxes, strict=True):
            spots += [Spot(len(lines), x * each_width, (x + 1) * each_width, card.id) for x, card in enumerate(row)]
            lines.append([piece for part in parts for piece in part])
    top = controller.tops["boxes"] = window(controller.tops["boxes"], *span, height, len(lines))
    return Picture(lines[top : top + height], "Combatants", "", [spot._replace(row=spot.row - top) for spot in spots])


def _inside(shown: Shown, width: int) -> list[Line]:
    lines = []
    for place, meter in enumerate(shown.card.meters[:1] if shown.gone else shown.card.meters):
        numbers = f"{meter.value}/{meter.maximum}".rjust(6)
        label = [(f"{meter.label[:4]:<4}", "muted")]
        line = [*label, *bar(meter, width - 5 - len(numbers), not place), (f" {numbers}", "" if place else "bold")]
        lines.append([(text, "muted") for text, _ in line] if shown.gone else line)
    tags = [span for tag in shown.card.tags for span in ((" · ", "muted"), (tag.text, tag.tone))][1:]
    return lines + (wrapped(tags, width) if tags else [])


def _box(shown: Shown, inside: list[Line], width: int) -> list[Line]:
    top_left, top_right, bottom_left, bottom_right, across, down = tuple(_THICK if shown.selected else _THIN)
    edge = "accent" if shown.acting else "info bold" if shown.selected else "muted"
    marks = "▶" * shown.acting + "●" * shown.marked
    name = shortened(shown.name, width - 7 - len(shown.handle) - len(marks))
    title = [
        (f"{marks} ", "accent"),
        (shown.handle, "info"),
        (" ", ""),
        (name, "gone" if shown.gone else "bold"),
        (" ", ""),
    ]
    figures = f" {' '.join(shown.card.figures)} "[: width - 3] if shown.card.figures else ""
    return [
        [(top_left, edge), *title, (across * (width - 2 - width_of(title)) + top_right, edge)],
        *([(f"{down} ", edge), *fitted(line, width - 4), (f" {down}", edge)] for line in inside),
        [(bottom_left + across * (width - 3 - len(figures)), edge), (figures, "muted"), (across + bottom_right, edge)],
    ]


def _lines(cards: list[Shown], width: int, room: int) -> tuple[list[Line], list[Spot]]:
    name_width = min(max(max(cell_len(card.name) for card in cards), 6), max(width // 4, 8))
    labels = list(dict.fromkeys(meter.label for card in cards for meter in card.card.meters[1:]))
    bar_width = 10 if width >= 70 else 6
    heading = f"{'':<{name_width + 6}}{'HP':<{bar_width + 8}}" + "".join(
        f"{label:>{len(label) + 1}}" for label in labels
    )
    lines: list[Line] = [[(heading, "muted")]]
    spots: list[Spot] = []
    spare = max(room - len(cards), 0)
    for shown in cards:
        line = _line(shown, name_width, bar_width, labels)
        left = width - width_of(line)
        beside, under = _tags_placed(shown, left, width, max(spare, 2 * shown.selected))
        spare = max(spare - len(under), 0)
        for each in (line + beside, *under):
            if len(lines) <= room:
                spots.append(Spot(len(lines), 0, width, shown.id))
                lines.append(with_role(fitted(each, width), "selected") if shown.selected else each)
    return lines, spots


def _tags_placed(shown: Shown, left: int, width: int, rows: int) -> tuple[Line, list[Line]]:
    """Beside the numbers if they fit, or else on lines beneath. A + shows that some are left out."""
    tags = [*shown.card.tags, *(Tag(figure, "muted") for figure in shown.card.figures)]
    beside = next(iter(tag_lines(tags, max(left, 1))), [])
    if sum(cell_len(tag.text) + 3 for tag in shown.card.tags) - 3 <= left:
        return beside, []
    if not rows:
        return [*fitted(beside, left - 2), (" +", "warn")], []
    under = [[(" " * 5, ""), *line] for line in tag_lines(tags, width - 7)]
    if len(under) > rows:
        under[rows - 1].append((" +", "warn"))
    return [], under[:rows]


def _line(shown: Shown, name_width: int, bar_width: int, labels: list[str]) -> Line:
    health, values = shown.card.meters[0], {meter.label: meter for meter in shown.card.meters[1:]}
    line = [
        ("›" if shown.selected else "▶" if shown.acting else " ", "accent"),
        ("●" if shown.marked else " ", "accent"),
        (f"{shown.handle:<2} ", "info"),
        (
            padded(shortened(shown.name, name_width), name_width),
            "gone" if shown.gone else "accent" if shown.acting else "",
        ),
        (" ", ""),
        *bar(health, bar_width, True),
        (f"{health.value:>4}", "muted" if shown.gone else "bold"),
        (f"/{health.maximum:<3}", "muted"),
    ]
    for label in labels:
        meter = values.get(label)
        line.append(
            (
                f"{meter.value if meter else '':>{len(label) + 1}}",
                "" if meter and meter.value < meter.maximum else "muted",
            )
        )
    return [*line, (" ", "")]
