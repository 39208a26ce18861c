"""Whether the cards are boxes or the lines of a table, and how much room they need."""

from math import ceil
from typing import Any, NamedTuple

from tracker.rules.ruleset import Scene

SIDES = ("party", "foe")
LEAST_BOX_WIDTH = 26
LEAST_TABLE_WIDTH = 54
_MOST_BOX_WIDTH = 60
# In a lower pane, the first reinforcements would push most boxes out of view.
_LEAST_HEIGHT_FOR_BOXES = 16
# A box has two borders, a line for hit points and a line for its tags.
_PLAIN_BOX_HEIGHT = 4


class CardStyle(NamedTuple):
    columns: int = 1
    # A card is this many lines high, if its tags fit. In a table it is one.
    card_height: int = 1
    # A roomy box has a bar for each meter, and its stats inside it.
    is_roomy: bool = False
    # Those who are left without a box stand in this many columns.
    short_columns: int = 1

    @property
    def is_boxes(self) -> bool:
        return self.card_height > 1

    def height_for(self, counts: list[int]) -> int:
        """The lines that sides of these sizes need. The first heading is in the border, so the dead have one."""
        return sum(1 + ceil(count / self.columns) * self.card_height for count in counts if count)


def side_counts(scene: Scene[Any]) -> list[int]:
    """The dead count too, so that a death does not move the panes."""
    party = sum(who.side == "party" for who in scene.combatants)
    return [party, len(scene.combatants) - party]


def box_styles(scene: Scene[Any], width: int) -> list[CardStyle]:
    """Every way to draw boxes at this width, from the most spacious to the tightest."""
    other_meters = len(scene.viewer.pools) - 1
    most_columns = max(width // LEAST_BOX_WIDTH, 1)
    fewest_columns = max(min(ceil(width / _MOST_BOX_WIDTH), most_columns, max(side_counts(scene))), 1)
    column_counts = range(fewest_columns, most_columns + 1)
    roomy = [CardStyle(count, _PLAIN_BOX_HEIGHT + max(other_meters, 1), is_roomy=True) for count in column_counts]
    return roomy + [CardStyle(count, _PLAIN_BOX_HEIGHT + min(other_meters, 1)) for count in column_counts]


class StyleChooser:
    """Once a fight has begun, its cards stay boxes or stay a table until the terminal is resized."""

    def __init__(self) -> None:
        self._chosen_for: object = None
        self._uses_boxes = False

    def choose(self, scene: Scene[Any], fight_and_terminal: object, width: int, height: int) -> CardStyle:
        counts = side_counts(scene)
        boxes = box_styles(scene, width)
        fitting = next((style for style in boxes if style.height_for(counts) <= height), None)
        if not scene.round or fight_and_terminal != self._chosen_for:
            self._chosen_for = fight_and_terminal
            self._uses_boxes = fitting is not None and height >= _LEAST_HEIGHT_FOR_BOXES
        if self._uses_boxes:
            return fitting or boxes[-1]
        is_too_long = CardStyle().height_for(counts) > height
        return CardStyle(max(width // LEAST_TABLE_WIDTH, 1) if is_too_long else 1)
