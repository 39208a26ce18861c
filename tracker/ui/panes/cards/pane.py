"""The cards pane: the party and then the foes, each under its own heading, with the fallen on one line."""

from typing import NamedTuple

from tracker.ui.drawing.columns import join_columns, rule_line
from tracker.ui.drawing.spans import ClickSpot, Line, Picture
from tracker.ui.panes.cards.boxes import BoxDrawer
from tracker.ui.panes.cards.fallen_line import fallen_line
from tracker.ui.panes.cards.lines import ShortCardDrawer, TableDrawer
from tracker.ui.panes.cards.style import LEAST_BOX_WIDTH, LEAST_TABLE_WIDTH, CardStyle
from tracker.ui.panes.cards.views import CardCache, CardView, card_view
from tracker.ui.panes.cards.windows import Band, Window, windows_in_view
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import has_member

_TITLES = {"party": "Party", "foe": "Foes"}

# These are the cards of one side, band by band.
_SideViews = list[list[CardView]]


class _BandView(NamedTuple):
    """The cards of one band, and what draws them."""

    views: list[CardView]
    drawer: BoxDrawer | TableDrawer

    @property
    def id(self) -> str:
        return self.views[0].id


def draw_cards(
    controller: Controller, cache: CardCache, style: CardStyle, chosen_id: str, width: int, height: int
) -> Picture:
    rows = controller.selection.rows(controller.scene)
    if not rows:
        return Picture([[(" Nobody is here yet.", "muted")]], "Combatants")
    most_columns = width // (LEAST_BOX_WIDTH if style.is_boxes else LEAST_TABLE_WIDTH)
    style = style._replace(
        columns=max(min(style.columns, most_columns), 1), short_columns=max(width // LEAST_TABLE_WIDTH, 1)
    )
    # The first heading is drawn in the pane's border, and so takes none of its height.
    room = height + 1
    windows = windows_in_view(controller, rows, style, chosen_id, room)

    def views_of(bands: list[Band]) -> _SideViews:
        return [[card_view(controller, cache, row, has_member(row, chosen_id)) for row in band] for band in bands]

    full = [views_of(window.bands) for window in windows]
    short = [views_of(window.short_bands) for window in windows]
    bands_by_side = _band_views(full, short, style, width)
    spare = room - sum(window.height(style) for window in windows)
    extra_lines = _share_spare_lines([band for bands in bands_by_side for band in bands], spare)

    lines: list[Line] = []
    spots: list[ClickSpot] = []
    for window, bands in zip(windows, bands_by_side, strict=True):
        lines.append(_heading(window, bands, style, width))
        for band in bands:
            band_lines, band_spots = _draw_band(band, extra_lines[band.id], len(lines) - 1)
            lines += band_lines
            spots += band_spots
        if window.side.fallen:
            line, fallen_spots = fallen_line(controller, window.side.fallen, chosen_id, width, len(lines) - 1)
            lines.append(line)
            spots += fallen_spots
    return Picture(lines[1:room], _TITLES[windows[0].side.name], _marked_note(controller), spots, lines[0])


def _band_views(full: list[_SideViews], short: list[_SideViews], style: CardStyle, width: int) -> list[list[_BandView]]:
    """Each side's full cards and then its short ones. The sides share their drawers, so that their columns agree."""
    card_width = width // style.columns
    full_views = [view for bands in full for band in bands for view in band]
    short_views = [view for bands in short for band in bands for view in band]
    drawer = BoxDrawer(style, card_width) if style.is_boxes else TableDrawer(full_views, card_width)
    short_drawer = ShortCardDrawer(short_views, width // style.short_columns)
    return [
        [_BandView(band, drawer) for band in full_bands] + [_BandView(band, short_drawer) for band in short_bands]
        for full_bands, short_bands in zip(full, short, strict=True)
    ]


def _draw_band(band: _BandView, extra_lines: int, top: int) -> tuple[list[Line], list[ClickSpot]]:
    width = band.drawer.width
    cards = [band.drawer.draw(view, extra_lines) for view in band.views]
    spots = []
    for column, (view, card) in enumerate(zip(band.views, cards, strict=True)):
        spots += [ClickSpot(top + y, column * width, (column + 1) * width, view.id) for y in range(len(card))]
    return join_columns(cards, width), spots


def _share_spare_lines(bands: list[_BandView], spare: int) -> dict[str, int]:
    """Give the bands more lines for their tags, one each in turn."""
    given = {band.id: 0 for band in bands}
    wanted = {band.id: max(map(band.drawer.extra_lines_wanted, band.views)) for band in bands}
    while spare > 0 and given != wanted:
        for id in given:
            if spare and given[id] < wanted[id]:
                given[id] += 1
                spare -= 1
    return given


def _heading(window: Window, bands: list[_BandView], style: CardStyle, width: int) -> Line:
    side = window.side
    members = [who for row in (*side.standing, *side.fallen) for who in row]
    up = sum(who.state == "up" for who in members)
    standing = f" {up} of {len(members)} up" if up < len(members) else ""
    caption = [(_TITLES[side.name], f"{side.name} bold"), (standing, side.name)]
    ending: Line = [(f" {window.note} ", "bold")] if window.note else []
    if bands and not style.is_boxes and isinstance(table := bands[0].drawer, TableDrawer):
        return table.heading(caption, bands[0].views, side.name, ending, width)
    return rule_line(caption, width, side.name, ending)


def _marked_note(controller: Controller) -> str:
    marked = controller.selection.marked
    return f"{len(marked)} marked · Esc clears" if marked else ""
