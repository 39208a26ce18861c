"""What a ruleset has to say about a combatant, in terms that any screen can draw."""

from typing import Literal, NamedTuple

Tone = Literal["", "good", "warn", "bad", "info", "muted"]
# Each line is a label and the text beside it.
Lines = tuple[tuple[str, str], ...]


class Meter(NamedTuple):
    label: str
    value: int
    maximum: int


class Tag(NamedTuple):
    text: str
    tone: Tone = ""
    # The players do not see a private tag, nor one that is about a hidden combatant.
    is_private: bool = False
    about: str = ""


class Stat(NamedTuple):
    """A number that a card always shows, such as AC. Those with the same label share a column."""

    label: str
    value: int
    # This says where it holds, if that is not everywhere.
    where: str = ""

    @property
    def text(self) -> str:
        return f"{self.label} {self.value} ({self.where})" if self.where else f"{self.label} {self.value}"


class Card(NamedTuple):
    # Hit points come first.
    meters: tuple[Meter, ...]
    stats: tuple[Stat, ...] = ()
    # A game gives its wounds and the like. `summary.full_card` adds the effects and the state.
    tags: tuple[Tag, ...] = ()

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(stat.text for stat in self.stats)


class BodyPart(NamedTuple):
    # The screen draws the head, torso and tail, and a right or left arm, leg or limb. It lists any other part.
    name: str
    # A game gives armor as a number, or in words.
    armor: int | None = None
    worn: str = ""
    wounds: tuple[Tag, ...] = ()


class Body(NamedTuple):
    plan: Literal["humanoid", "monster"]
    parts: tuple[BodyPart, ...]
    # This says what the parts' numbers are, such as "SP".
    armor_label: str = ""


class Section(NamedTuple):
    title: str
    lines: Lines = ()
    # Each cell is a short label and a short value. They stand in a grid, above the lines.
    cells: Lines = ()
    body: Body | None = None


# A fact's priority is one of these, or any number between. A small panel keeps the facts with the lowest numbers.
ESSENTIAL = 10
IMPORTANT = 20
USEFUL = 30
BACKGROUND = 40


class Fact(NamedTuple):
    """One line of the focus panel."""

    label: str
    text: str
    priority: int = USEFUL
    # These few words stand in for the label and the text where room is short. With none, the fact is left out there.
    brief: str = ""
    tone: Tone = ""
    # Its brief is only a name, as of an effect or a wound.
    needs_explaining: bool = False


class Focus(NamedTuple):
    """What a GM needs to play a combatant, or to attack it. The facts are drawn in this order."""

    facts: tuple[Fact, ...]
    body: Body | None = None
