"""The cards pane: the party and then the foes, each under its own heading, with the fallen on one line."""

from typing import NamedTuple

from tracker.ui.drawing.columns import join_columns, rule_line
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    out_of_view_note,
    scroll_to_show,
    wrap_line,
)
from tracker.ui.panes.card_boxes import BoxDrawer
from tracker.ui.panes.card_lines import TableDrawer
from tracker.ui.panes.card_style import LEAST_BOX_WIDTH, LEAST_TABLE_WIDTH, SIDES, CardStyle
from tracker.ui.panes.card_views import CardCache, CardView, card_view
from tracker.ui.panes.folded_line import folded_line
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, has_member

_TITLES = {"party": "Party", "foe": "Foes"}
_NOBODY = "Nobody is here yet. + adds monsters, C makes a character, L opens the bestiary and your library."
_LEAST_BANDS_TO_PIN = 2

# A band is the cards that stand side by side.
_Band = list[Members]


class _Side(NamedTuple):
    name: str
    bands: list[_Band]
    fallen: list[Members]

    def height(self, style: CardStyle, bands_shown: int) -> int:
        has_folded_line = bool(self.fallen) or (style.is_boxes and bands_shown < len(self.bands))
        return 1 + bands_shown * style.card_height + has_folded_line


class _Window(NamedTuple):
    """The part of a side that is in view. Only its cards are worked out, however large the fight is."""

    side: _Side
    bands: list[list[CardView]]
    # These get a name on the side's last line, in place of a card.
    folded: list[Members]
    note: str
    # These have no room for a box, but do for a line.
    table_lines: tuple[CardView, ...] = ()


def draw_cards(
    controller: Controller, cache: CardCache, style: CardStyle, chosen_id: str, width: int, height: int
) -> Picture:
    rows = controller.selection.rows(controller.scene)
    if not rows:
        return Picture(wrap_line([(_NOBODY, "muted")], width), "Combatants")
    most_columns = width // (LEAST_BOX_WIDTH if style.is_boxes else LEAST_TABLE_WIDTH)
    style = style._replace(columns=max(min(style.columns, most_columns), 1))
    # The first heading is drawn in the pane's border, and so takes none of its height.
    room = height + 1
    windows = _windows(controller, cache, _sides(rows, style.columns), style, chosen_id, room)
    card_width = width // style.columns
    views = [view for window in windows for band in window.bands for view in band]
    drawer = BoxDrawer(style, card_width) if style.is_boxes else TableDrawer(views, card_width)
    spare = room - sum(window.side.height(style, len(window.bands)) for window in windows)
    for index, window in enumerate(windows):
        windows[index] = _with_table_lines(controller, cache, window, chosen_id, spare)
        spare -= len(windows[index].table_lines) + bool(windows[index].folded) - bool(window.folded)
    extra_lines = _share_spare_lines(windows, drawer, spare)

    lines: list[Line] = []
    spots: list[ClickSpot] = []
    for window in windows:
        lines.append(_heading(window, drawer, width))
        for band in window.bands:
            cards = [drawer.draw(view, extra_lines[band[0].id]) for view in band]
            for column, (view, card) in enumerate(zip(band, cards, strict=True)):
                start = column * card_width
                spots += [ClickSpot(len(lines) + y - 1, start, start + card_width, view.id) for y in range(len(card))]
            lines += join_columns(cards, card_width)
        table = TableDrawer(list(window.table_lines), width, has_columns=False)
        for view in window.table_lines:
            spots.append(ClickSpot(len(lines) - 1, 0, width, view.id))
            lines += table.draw(view, 0)
        if window.folded:
            line, folded_spots = folded_line(controller, window.folded, chosen_id, width, len(lines) - 1)
            lines.append(line)
            spots += folded_spots
    first_side = windows[0].side.name
    return Picture(lines[1:room], _TITLES[first_side], _marked_note(controller), spots, lines[0])


def _sides(rows: list[Members], columns: int) -> list[_Side]:
    sides = []
    for name in SIDES:
        standing: list[Members] = []
        fallen: list[Members] = []
        for row in rows:
            if row[0].side == name:
                (fallen if all(who.gone for who in row) else standing).append(row)
        if standing or fallen:
            bands = [standing[start : start + columns] for start in range(0, len(standing), columns)]
            sides.append(_Side(name, bands, fallen))
    return sides


def _windows(
    controller: Controller, cache: CardCache, sides: list[_Side], style: CardStyle, chosen_id: str, room: int
) -> list[_Window]:
    """Each side scrolls by itself. It may take half of the room, and whatever the other side does not need."""
    first, last = sides[0], sides[-1]
    if first is last:
        shares = [room]
    else:
        first_height = max(_fitted_height(first, style, (room + 1) // 2), room - last.height(style, len(last.bands)))
        shares = [first_height, room - _fitted_height(first, style, first_height)]
    return [
        _window(controller, cache, side, style, chosen_id, _bands_that_fit(side, style, share))
        for side, share in zip(sides, shares, strict=True)
    ]


def _bands_that_fit(side: _Side, style: CardStyle, room: int) -> int:
    if side.height(style, len(side.bands)) <= room:
        return len(side.bands)
    return max((room - side.height(style, 0)) // style.card_height, 0)


def _fitted_height(side: _Side, style: CardStyle, room: int) -> int:
    return side.height(style, _bands_that_fit(side, style, room))


def _window(
    controller: Controller, cache: CardCache, side: _Side, style: CardStyle, chosen_id: str, count: int
) -> _Window:
    shown = _bands_in_view(controller, side, chosen_id, count)
    bands = [
        [card_view(controller, cache, row, has_member(row, chosen_id)) for row in side.bands[index]] for index in shown
    ]
    unseen = [(index, row) for index, band in enumerate(side.bands) if index not in shown for row in band]
    if style.is_boxes:
        return _Window(side, bands, [row for _, row in unseen] + side.fallen, "")
    last_shown = max(shown, default=0)
    above = sum(index < last_shown for index, _ in unseen)
    return _Window(side, bands, side.fallen, out_of_view_note(above, len(unseen) - above))


def _with_table_lines(controller: Controller, cache: CardCache, window: _Window, chosen_id: str, spare: int) -> _Window:
    """Lines that are too few for more boxes go to those whose box is out of view."""
    unseen_count = len(window.folded) - len(window.side.fallen)
    frees_folded_line = not window.side.fallen and unseen_count <= spare + 1
    count = unseen_count if frees_folded_line else max(min(unseen_count, spare), 0)
    views = [card_view(controller, cache, row, has_member(row, chosen_id)) for row in window.folded[:count]]
    return window._replace(table_lines=tuple(views), folded=window.folded[count:])


def _bands_in_view(controller: Controller, side: _Side, chosen_id: str, count: int) -> list[int]:
    """Scroll to the acting one, and then, which matters more, to the chosen one. If they are far apart, both show."""
    total = len(side.bands)
    if count in (0, total):
        return list(range(count))
    acting = _band_of(side, controller.scene.head.acting)
    chosen = _band_of(side, chosen_id)
    top = min(controller.scroll[side.name], total - count)
    if acting is not None:
        top = scroll_to_show(top, acting, acting + count // 3, count, total)
    if chosen is not None:
        top = scroll_to_show(top, chosen, chosen, count, total)
    controller.scroll[side.name] = top
    shown = list(range(top, top + count))
    if acting is not None and acting not in shown and count >= _LEAST_BANDS_TO_PIN:
        shown[-1 if shown[0] == chosen else 0] = acting
    return sorted(shown)


def _band_of(side: _Side, id: str) -> int | None:
    return next((index for index, band in enumerate(side.bands) if any(has_member(row, id) for row in band)), None)


def _share_spare_lines(windows: list[_Window], drawer: BoxDrawer | TableDrawer, spare: int) -> dict[str, int]:
    """Give the bands more lines for their tags, one each in turn. A band is known by the id of its first card."""
    bands = [band for window in windows for band in window.bands]
    given = {band[0].id: 0 for band in bands}
    wanted = {band[0].id: max(map(drawer.extra_lines_wanted, band)) for band in bands}
    while spare > 0 and given != wanted:
        for id in given:
            if spare and given[id] < wanted[id]:
                given[id] += 1
                spare -= 1
    return given


def _heading(window: _Window, drawer: BoxDrawer | TableDrawer, width: int) -> Line:
    side = window.side
    members = [who for rows in (*side.bands, side.fallen) for row in rows for who in row]
    up = sum(who.state == "up" for who in members)
    title = [(_TITLES[side.name], f"{side.name} bold")]
    standing = f" {up} of {len(members)} up" if up < len(members) else ""
    caption = [*title, (standing, side.name)]
    ending: Line = [(f" {window.note} ", "bold")] if window.note else []
    if isinstance(drawer, TableDrawer) and window.bands:
        return drawer.heading(caption, window.bands[0], side.name, ending, width)
    return rule_line(caption, width, side.name, ending)


def _marked_note(controller: Controller) -> str:
    marked = controller.selection.marked
    return f"{len(marked)} marked · Esc clears" if marked else ""
