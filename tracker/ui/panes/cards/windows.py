"""Which cards are in view. Each side scrolls by itself, and only the cards in view are worked out."""

from math import ceil
from typing import NamedTuple

from tracker.ui.drawing.spans import out_of_view_note, scroll_to_show
from tracker.ui.panes.cards.style import SIDES, CardStyle
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, has_member

_LEAST_BANDS_TO_PIN = 2

# A band is the cards that stand side by side.
Band = list[Members]


class Side(NamedTuple):
    name: str
    bands: list[Band]
    fallen: list[Members]

    @property
    def standing(self) -> list[Members]:
        return [row for band in self.bands for row in band]

    def height_of_bands(self, style: CardStyle, count: int) -> int:
        """The lines for so many bands, with the heading and the line of the fallen."""
        return 1 + count * style.card_height + bool(self.fallen)

    def height(self, style: CardStyle, count: int) -> int:
        """The lines for so many bands, and for a short card for each one who is left without a box."""
        if not style.is_boxes or count == len(self.bands):
            return self.height_of_bands(style, count)
        # The last band may be the shortest, and may be among those in view.
        fewest_boxes = (count - 1) * style.columns + len(self.bands[-1]) if count else 0
        total = (len(self.bands) - 1) * style.columns + len(self.bands[-1])
        return self.height_of_bands(style, count) + ceil((total - fewest_boxes) / style.short_columns)


class Window(NamedTuple):
    """The part of a side that is in view."""

    side: Side
    bands: list[Band]
    # These have no room for a box, and get a line each beneath the boxes.
    short_bands: list[Band]
    # This counts those who are out of view.
    note: str

    def height(self, style: CardStyle) -> int:
        return self.side.height_of_bands(style, len(self.bands)) + len(self.short_bands)


def windows_in_view(
    controller: Controller, rows: list[Members], style: CardStyle, chosen_id: str, room: int
) -> list[Window]:
    """A side may take half of the room, and whatever the other side does not need."""
    sides = _sides(rows, style.columns)
    first, last = sides[0], sides[-1]
    if first is last:
        return [_window(controller, first, style, chosen_id, room)]
    share = max((room + 1) // 2, room - last.height(style, len(last.bands)))
    above = _window(controller, first, style, chosen_id, share)
    return [above, _window(controller, last, style, chosen_id, room - above.height(style))]


def _sides(rows: list[Members], columns: int) -> list[Side]:
    sides = []
    for name in SIDES:
        standing: list[Members] = []
        fallen: list[Members] = []
        for row in rows:
            if row[0].side == name:
                (fallen if all(who.gone for who in row) else standing).append(row)
        if standing or fallen:
            sides.append(Side(name, _in_bands(standing, columns), fallen))
    return sides


def _in_bands(rows: list[Members], columns: int) -> list[Band]:
    return [rows[start : start + columns] for start in range(0, len(rows), columns)]


def _window(controller: Controller, side: Side, style: CardStyle, chosen_id: str, room: int) -> Window:
    shown = _bands_in_view(controller, side, chosen_id, _bands_that_fit(side, style, room))
    standing = side.standing
    places = [place for place in range(len(standing)) if place // style.columns in shown]
    short_places = []
    if style.is_boxes:
        count = max(room - side.height_of_bands(style, len(shown)), 0) * style.short_columns
        short_places = _places_for_short_cards(standing, places, (chosen_id, controller.scene.head.acting), count)
    in_view = places + short_places
    above = max(in_view, default=-1) + 1 - len(in_view)
    return Window(
        side,
        bands=[side.bands[index] for index in shown],
        short_bands=_in_bands([standing[place] for place in short_places], style.short_columns),
        note=out_of_view_note(above, len(standing) - len(in_view) - above),
    )


def _bands_that_fit(side: Side, style: CardStyle, room: int) -> int:
    """Boxes give way until everybody has at least a line. The last band of them stays, if a line is left beside it."""
    most = min(max((room - side.height_of_bands(style, 0)) // style.card_height, 0), len(side.bands))
    for count in range(most, 0, -1):
        if side.height(style, count) <= room:
            return count
    return 1 if most and side.height_of_bands(style, 1) < room else 0


def _places_for_short_cards(standing: list[Members], boxed: list[int], ids: tuple[str, str], count: int) -> list[int]:
    """The combatants with these ids come first, and then those who are nearest to the boxes."""

    def rank(place: int) -> tuple[bool, int]:
        is_wanted = any(has_member(standing[place], id) for id in ids)
        return not is_wanted, abs(place - (boxed[-1] if boxed else 0))

    unboxed = [place for place in range(len(standing)) if place not in boxed]
    return sorted(sorted(unboxed, key=rank)[:count])


def _bands_in_view(controller: Controller, side: Side, chosen_id: str, count: int) -> list[int]:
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


def _band_of(side: Side, id: str) -> int | None:
    return next((index for index, band in enumerate(side.bands) if any(has_member(row, id) for row in band)), None)
