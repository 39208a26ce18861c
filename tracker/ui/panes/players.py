"""The players' screen: whose turn it is, the party's hit points, how the foes look, and the log."""

from rich.cells import cell_len

from tracker.play.players.view import PlayersView, Seen
from tracker.rules.views import Card
from tracker.text import sentence_case
from tracker.ui.drawing.big_text import LARGE_HEIGHT, SMALL_HEIGHT, big_text
from tracker.ui.drawing.boxes import BORDER, PADDED_BORDER, Block, add_border, place_side_by_side, stack_blocks
from tracker.ui.drawing.columns import centered
from tracker.ui.drawing.spans import (
    DOT,
    Line,
    Picture,
    align_ends,
    chip_lines_around,
    fit_line,
    fit_text,
    indent_line,
    lay_out_chips,
    out_of_view_note,
    pad_lines,
    scroll_to_show,
    shorten_name,
    width_of,
)
from tracker.ui.panes.log.full_lines import entry_lines
from tracker.ui.panes.meters import cut_tag_lines, health_tone

# A foe's bar has only these few lengths, so it tells no more than the word beside it.
_CONDITIONS = {"unhurt": (1.0, "good"), "hurt": (0.66, "warn"), "badly hurt": (0.33, "bad")}
_OUT_OF_THE_FIGHT = ("down", "fled", "surrendered", "vanished")
_LONGEST_CONDITION = len("surrendered")
_HEIGHT_FOR_SMALL_BANNER = 18
_HEIGHT_FOR_LARGE_BANNER = 32
_MOST_LINES_FOR_ONE = 11
_WIDTH_FOR_BIG_NUMBERS = 40


def draw_players_view(view: PlayersView, width: int, height: int) -> Block:
    turn = _draw_turn(view, width - PADDED_BORDER, _banner_height(height))
    turn_height = min(len(turn.lines) + BORDER, height)
    room = height - turn_height
    party_width = width * 11 // 20
    side_width = width - party_width
    party = [seen for seen in view.order if seen.card]
    foes = [seen for seen in view.order if not seen.card]
    most_foe_lines = max(room // 2 - BORDER, 1)
    foes_picture = _draw_foes(foes, side_width - PADDED_BORDER, most_foe_lines)
    foes_height = min(len(foes_picture.lines) + BORDER, room) if foes else 0
    log_lines = max(room - foes_height - BORDER, 1)
    log = Picture(entry_lines(view.log[-log_lines:], side_width - PADDED_BORDER)[-log_lines:], "Log")
    return stack_blocks(
        _box(turn, width, turn_height),
        place_side_by_side(
            _box(_draw_party(party, party_width - PADDED_BORDER, room - BORDER), party_width, room),
            stack_blocks(_box(foes_picture, side_width, foes_height), _box(log, side_width, room - foes_height)),
        ),
    )


def _box(picture: Picture, width: int, height: int) -> Block:
    return add_border("", picture._replace(lines=[indent_line(line, 1) for line in picture.lines]), width, height)


# Whose turn it is


def _banner_height(height: int) -> int:
    if height >= _HEIGHT_FOR_LARGE_BANNER:
        return LARGE_HEIGHT
    return SMALL_HEIGHT if height >= _HEIGHT_FOR_SMALL_BANNER else 1


def _draw_turn(view: PlayersView, width: int, banner_height: int) -> Picture:
    acting = next((seen for seen in view.order if seen.is_acting), None)
    words = acting.name if acting else sentence_case(view.stage)
    rows = big_text(words, width, banner_height) or [*[""] * (banner_height // 2), words]
    banner = pad_lines([_centered([(row, "accent")], width) for row in rows], banner_height)
    standing = [seen for seen in view.order if seen.is_acting or seen.condition not in _OUT_OF_THE_FIGHT]
    chips = [[(f"▶ {seen.name}", "accent")] if seen.is_acting else [(seen.name, _name_role(seen))] for seen in standing]
    order = chip_lines_around(chips, standing.index(acting) if acting else 0, width, 1)
    gap: list[Line] = [[]] if banner_height == LARGE_HEIGHT else []
    subtitle = next((f"next: {seen.name}" for seen in view.order if seen.is_next), "")
    return Picture([*banner, *gap, *(_centered(line, width) for line in order)], "Order", subtitle)


def _centered(line: Line, width: int) -> Line:
    return centered([line], width_of(line), width)[0]


def _name_role(seen: Seen) -> str:
    if seen.is_acting:
        return "accent"
    return "party bold" if seen.card else "foe"


def _around_the_acting(blocks: list[list[Line]], shown: list[Seen], height: int, title: str) -> Picture:
    """If they do not all fit, each has one line, so the lines out of view are so many combatants."""
    lines = [line for block in blocks for line in block]
    place = next((place for place, seen in enumerate(shown) if seen.is_acting), 0)
    top = scroll_to_show(0, place, place, height, len(lines))
    return Picture(lines[top : top + height], title, out_of_view_note(top, max(len(lines) - top - height, 0)))


# The party


def _draw_party(party: list[Seen], width: int, height: int) -> Picture:
    each = min(max(height // max(len(party), 1), 1), _MOST_LINES_FOR_ONE)
    blocks = [pad_lines(_member_lines(seen, seen.card, width, each), each) for seen in party if seen.card]
    return _around_the_acting(blocks, party, height, "Party")


def _member_lines(seen: Seen, card: Card, width: int, height: int) -> list[Line]:
    """With more room come a thick bar, then large hit points, and then a large name."""
    health, *others = card.meters
    share, tone = min(max(health.value / health.maximum, 0), 1), health_tone(health)
    name = [(shorten_name(seen.name, width // 2), _name_role(seen))]
    points = [(f" {health.label} ", "muted"), (f"{health.value}/{health.maximum}", f"{tone} bold")]
    tags = [span for tag in card.tags for span in ((DOT, "muted"), (tag.text, tag.tone))]
    figures = [*(f"{meter.label} {meter.value}/{meter.maximum}" for meter in others), *card.figures]
    if height == 1:
        return [align_ends([*name, *tags], points, width)]
    # A blank line parts one from the next, where it can be spared.
    is_parted = height > SMALL_HEIGHT
    height -= 1 if is_parted else 0
    number_width = width // 3 if height >= LARGE_HEIGHT else width // 4
    # Large numbers with no line between them would run together.
    has_big_number = is_parted and width >= _WIDTH_FOR_BIG_NUMBERS
    number = big_text(str(health.value), number_width, height) if has_big_number else []
    left_width = width - number_width - 2 if number else width
    big_name = big_text(seen.name, left_width, SMALL_HEIGHT) if height >= SMALL_HEIGHT + 4 else []
    lines = [[(row, _name_role(seen))] for row in big_name]
    lines.append(align_ends(name, points, left_width))
    # Where there is room for only one of them, wounds and effects matter more than the other numbers.
    tag_line = cut_tag_lines(card.tags, left_width, 1) if card.tags else []
    figure_line = lay_out_chips([[(figure, "muted")] for figure in figures], left_width, DOT).lines[:1]
    is_afflicted = any(tag.tone in ("bad", "warn") for tag in card.tags)
    beneath = tag_line + figure_line if is_afflicted else figure_line + tag_line
    lines += [_bar(share, tone, left_width)] * min(max(height - len(lines) - len(beneath), 1), 3)
    lines += beneath
    lines = lines[:height]
    rows = [*[""] * ((len(lines) - len(number)) // 2), *number]
    return [
        [*fit_line(line, left_width), (rows[y].rjust(width - left_width) if y < len(rows) else "", tone)]
        for y, line in enumerate(pad_lines(lines, len(rows)))
    ]


def _bar(share: float, tone: str, width: int) -> Line:
    filled = max(round(share * width), 1) if share else 0
    return [("█" * filled, tone), ("░" * (width - filled), "muted")]


# The foes


def _draw_foes(foes: list[Seen], width: int, height: int) -> Picture:
    name_width = min(max((cell_len(seen.name) for seen in foes), default=0), width // 2)
    is_spaced = 2 * len(foes) - 1 <= height
    blocks: list[list[Line]] = []
    for seen in foes:
        share, tone = _CONDITIONS.get(seen.condition, (0.0, "muted"))
        name = fit_text(shorten_name(seen.name, name_width), name_width + 1)
        line = [
            (name, _name_role(seen) if share else "muted"),
            *_bar(share, tone, max(width - name_width - _LONGEST_CONDITION - 2, 0)),
            (f" {seen.condition}", tone),
        ]
        blocks.append([[], line] if is_spaced and blocks else [line])
    return _around_the_acting(blocks, foes, height, "Foes")
